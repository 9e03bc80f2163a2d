//! Choosing one of the party's items for something to be done to.

use super::canvas::VIEW_LIST;
use super::widgets::{List, carried_row, draw_item, draw_item_stage};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};
use crate::game::{Member, Reply};

type Then = Box<dyn Fn(&mut Session, Member, usize) -> Reply + Send>;

pub(super) struct PickItem {
    question: String,
    /// Each as its holder and slot.
    choices: Vec<(Member, usize)>,
    list: List,
    then: Then,
}

impl PickItem {
    pub fn new(
        question: impl Into<String>,
        choices: Vec<(Member, usize)>,
        then: impl Fn(&mut Session, Member, usize) -> Reply + Send + 'static,
    ) -> Response<Self> {
        if choices.is_empty() {
            return Err("The party carries nothing that it would work on.".into());
        }
        Ok(Self { question: question.into(), choices, list: List::default(), then: Box::new(then) })
    }
}

impl Screen for PickItem {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::PickItem
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        match self.list.handle(input, self.choices.len()).map(|row| self.choices[row]) {
            Some((holder, slot)) => Flow::close_after((self.then)(session, holder, slot)),
            None => Ok(Flow::close_on_esc(input)),
        }
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let item =
            |&(holder, slot): &(Member, usize)| session.game.member(holder).pack.get(slot).ok();
        let row = |choice: &(Member, usize)| {
            let (item, number) = (item(choice)?, choice.0.number());
            let mark = if item.readied { '•' } else { ' ' };
            Some(carried_row(session.rules(), item, &format!("{number} {mark}")))
        };
        let chosen = self.list.pick(&self.choices);
        draw_item_stage(session, canvas, "The party's things", chosen.map(|&(holder, _)| holder));
        self.list.draw(canvas, VIEW_LIST, self.choices.iter().filter_map(row));
        if let Some(item) = chosen.and_then(item) {
            draw_item(session.rules(), canvas, item);
        }
        canvas.prompt(&format!("{} A dot marks what is readied.", self.question));
        canvas.hints(&[("↑↓", "item"), ("Enter", "choose"), ("Esc", "cancel")]);
    }
}
