//! Choosing one of the party's items for something to be done to.

use super::canvas::{Canvas, VIEW};
use super::desk::Desk;
use super::items::draw_item;
use super::screen::{Flow, Input, Response, Screen, ScreenName};
use super::widgets::{List, draw_party};
use crate::content::Colour;
use crate::game::{Member, Reply};
use crate::gfx::Rect;

const ROWS: Rect = Rect { y: 44, height: 288, ..VIEW };

type Then = Box<dyn Fn(&mut Desk, Member, usize) -> Reply + Send>;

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
        then: impl Fn(&mut Desk, Member, usize) -> Reply + Send + 'static,
    ) -> Response<Self> {
        if choices.is_empty() {
            return Err("The party carries nothing that it would work on.".into());
        }
        Ok(Self { question: question.into(), choices, list: List::default(), then: Box::new(then) })
    }
}

impl Screen for PickItem {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::PickItem
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        match self.list.handle(input, self.choices.len()).map(|row| self.choices[row]) {
            Some((holder, slot)) => Flow::close_after((self.then)(desk, holder, slot)),
            None => Ok(Flow::close_on_esc(input)),
        }
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        let item = |&(holder, slot): &(Member, usize)| desk.game.member(holder).pack.get(slot).ok();
        let row = |choice: &(Member, usize)| {
            let (name, is_readied) =
                item(choice).map(|it| (it.name(desk.rules()), it.readied)).unwrap_or_default();
            let text =
                format!("{} {}{name}", choice.0.index() + 1, if is_readied { '•' } else { ' ' });
            (if is_readied { Colour::White } else { Colour::Grey }, text)
        };
        let chosen = self.list.pick(&self.choices);
        canvas.stage(desk);
        draw_party(canvas, &desk.game, chosen.map(|&(holder, _)| holder));
        canvas.heading(VIEW, "The party's things");
        self.list.draw(canvas, ROWS, &self.choices.iter().map(row).collect::<Vec<_>>());
        if let Some(item) = chosen.and_then(item) {
            draw_item(desk.rules(), canvas, item);
        }
        canvas.prompt(&format!("{} A dot marks what is readied.", self.question));
        canvas.hints(&[("↑↓", "item"), ("Enter", "choose"), ("Esc", "cancel")]);
    }
}
