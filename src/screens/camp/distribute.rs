//! Sharing out all the party's items at once.

use crate::content::Colour;
use crate::game::{self, Member, Share, sharing};
use crate::hardware::keyboard::Key;
use crate::rules::{Item, ItemTraits, Refusal, equipment};
use crate::screens::canvas::{SIDE, VIEW, VIEW_LIST};
use crate::screens::widgets::{Confirm, LOWER_SIDE, List, draw_item, name_member};
use crate::screens::{Canvas, Flow, Input, Response, Screen, ScreenName, Session};

#[derive(Clone)]
pub(super) struct Distribution {
    pool: Vec<Share>,
    list: List,
}

impl Distribution {
    pub fn new(session: &Session) -> Self {
        Self {
            pool: sharing::pool(session.game.party(), session.game.rules()),
            list: List::default(),
        }
    }

    fn finish(&self, session: &mut Session) -> Response {
        let holders: Vec<_> = self.pool.iter().map(|share| share.holder).collect();
        let discards = holders.iter().filter(|holder| holder.is_none()).count();
        let share_out =
            move |session: &mut Session| Flow::close_after(session.game.distribute(&holders));
        let room = |who| session.game.member(who).pack.size(session.rules());
        match Member::all().find(|&who| self.load(who) > room(who)) {
            Some(who) => {
                Err(game::Refusal::Overloaded(session.game.member(who).name.clone(), room(who))
                    .into())
            }
            None if discards == 0 => share_out(session),
            None => {
                let question = format!("Share out, and discard {discards} for good?");
                let unfinished = self.clone();
                let go_back = move |_: &mut Session| Ok(Flow::swap(unfinished.clone()));
                Ok(Flow::swap(Confirm::either(question, share_out, go_back).warily()))
            }
        }
    }

    /// How much each member would carry, and whether the highlighted item suits them.
    fn draw_loads(&self, session: &Session, canvas: &mut Canvas, item: Option<Item>) {
        let top = SIDE.corner().moved(8, 8);
        canvas.text(top, format!("{:<19}Items  Can use", "Member"), Colour::Cyan);
        for who in Member::all() {
            let (member, load) = (session.game.member(who), self.load(who));
            let suits = item
                .is_some_and(|item| equipment::check_suits(member, session.rules(), item).is_ok());
            let suits = if suits { "yes" } else { "-" };
            let number = who.number();
            let room = member.pack.size(session.rules());
            let text = format!("{number} {:<17}{load:>2}/{room}  {suits}", member.name);
            let at = top.moved(0, 24).cell(0, who.index());
            canvas.text(at, text, if load > room { Colour::Red } else { Colour::White });
            canvas.hotspot(at.span(SIDE.columns() - 2), Input::Member(who));
        }
    }

    fn load(&self, who: Member) -> usize {
        self.pool.iter().filter(|share| share.holder == Some(who)).count()
    }
}

impl Screen for Distribution {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Distribute
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        let at = self.list.at(self.pool.len());
        let Some(share) = self.pool.get_mut(at) else { return Ok(Flow::Close) };
        let mut holder = share.holder.unwrap_or_default();
        match input {
            Input::Key(Key::Esc) => return Ok(Flow::Close),
            Input::Key(Key::Enter) => return self.finish(session),
            Input::Key(Key::Left) => share.holder = Some(holder.previous()),
            Input::Key(Key::Right) => share.holder = Some(holder.next()),
            Input::Key(key) if key.shortcut() == Some('d') => {
                if share.item.is(session.rules(), ItemTraits::QUEST) {
                    return Err(Refusal::QuestItem.into());
                }
                share.holder = None;
            }
            _ if name_member(&mut holder, input) => share.holder = Some(holder),
            _ => _ = self.list.handle(input, self.pool.len()),
        }
        Ok(Flow::Stay)
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let rules = session.rules();
        canvas.stage(session);
        canvas.frame(LOWER_SIDE);
        canvas.heading(VIEW, "Distribute Items");
        let row = |share: &Share| match share.holder {
            Some(who) => (
                Colour::Grey,
                format!("{:<27.26}{}", share.item.name(rules), session.game.member(who).name),
            ),
            None => (Colour::Red, format!("{:<27.26}(discard)", share.item.name(rules))),
        };
        self.list.draw(canvas, VIEW_LIST, self.pool.iter().map(row));
        let item = self.list.pick(&self.pool).map(|share| share.item);
        self.draw_loads(session, canvas, item);
        if let Some(item) = item {
            draw_item(rules, canvas, item);
        }
        canvas.prompt("What stays with its holder stays readied.");
        canvas.hints(&[
            ("↑↓", "item"),
            ("←→ 1-6", "holder"),
            ("D", "discard"),
            ("Enter", "share out"),
            ("Esc", "cancel"),
        ]);
    }
}
