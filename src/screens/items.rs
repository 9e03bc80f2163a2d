//! A character's pack: Ready, Use, Drop and Trade.

use strum::Display;

use super::canvas::VIEW;
use super::hints::Hint;
use super::pick_item::PickItem;
use super::spells::{self, invoke};
use super::widgets::{
    Confirm, List, Menu, PickMember, carried_row, draw_item, draw_item_stage, name_member,
};
use super::{Canvas, Flow, Input, Response, Screen, ScreenName, Session, hints, writing};
use crate::content::Colour;
use crate::game::{Halt, ItemPlace, Member, Refusal, dipping};
use crate::gfx::{GLYPH_HEIGHT, Point, Rect};
use crate::rules::magic::Source;
use crate::rules::settings::Dropped;
use crate::rules::{Creature, Gear, Item, ItemTraits, Sort, load, meal};

const HEADER: Point = VIEW.corner().moved(16, 32);
const ROWS: Rect = Rect::new(16, 58, 328, 192);
/// The figures that readying changes, under a rule.
const PROFILE: Rect = Rect { y: ROWS.bottom() + 16, ..VIEW };
const BUNDLE: Rect = Rect::new(16, 290, 320, 48);

#[derive(Clone, Copy, PartialEq, Display)]
enum Action {
    Ready,
    Use,
    Drop,
    Trade,
    Anoint,
    Hurl,
    Offer,
    Exit,
}

pub(super) struct Items {
    who: Member,
    halt: Halt,
    list: List,
    menu: Menu<Action>,
}

impl Items {
    pub fn new(session: &Session, who: Member, halt: Halt) -> Self {
        let mut actions = vec![Action::Ready, Action::Use, Action::Drop, Action::Trade];
        if session.rules().item_with(ItemTraits::WATER).is_some() {
            actions.extend([Action::Anoint, Action::Hurl]);
        }
        actions.extend(session.game.site().role_underfoot().altar().map(|_| Action::Offer));
        actions.push(Action::Exit);
        Self { who, halt, list: List::default(), menu: Menu::bar(&actions, Action::Exit) }
    }

    pub fn to_offer(session: &Session, who: Member) -> Self {
        let mut items = Self::new(session, who, Halt::Standing);
        items.menu.point_at(Action::Offer);
        items
    }

    /// Food is eaten, and a book is opened.
    fn put_to_use(&self, session: &mut Session, slot: usize) -> Response {
        let item = session.game.member(self.who).pack.get(slot)?;
        let is_light = item.gear(session.rules()) == Some(Gear::Light);
        match item.sort(session.rules()) {
            _ if item.is(session.rules(), ItemTraits::BLANK) => {
                return writing::write_scroll(session, self.who, slot);
            }
            _ if meal::eats_jewel(session.game.member(self.who), session.rules(), item) => {
                let who = self.who;
                let eat = move |session: &mut Session| {
                    Flow::close_after(session.game.eat_item(who, ItemPlace::Pack(slot)))
                };
                return Ok(Flow::open(
                    Confirm::new(format!("Eat the {}?", item.noun(session.rules())), eat).warily(),
                ));
            }

            None if is_light && session.game.is_roaming() => {
                session.game.strike_light(self.who, slot)?
            }
            Some(Sort::Food) => return eat(session, self.who, ItemPlace::Pack(slot)),
            Some(Sort::Book) => return spells::list(session, self.who, self.halt).map(Flow::Open),
            _ => return invoke(session, self.who, Source::Item(slot), self.halt),
        }
        Ok(Flow::Stay)
    }

    fn anoint(&self, session: &Session, water: usize) -> Response {
        let who = self.who;
        if !dipping::is_liquid(session.rules(), session.game.member(who).pack.get(water)?) {
            return Err(Refusal::NotWater.into());
        }
        let others = session
            .game
            .party()
            .holdings()
            .map(|(holder, slot, _)| (holder, slot))
            .filter(|&it| it != (who, water));
        let pour = move |session: &mut Session, holder, slot| {
            session.game.anoint(who, water, holder, slot)
        };
        PickItem::new("Pour it on what?", others.collect(), pour).map(Flow::open)
    }

    fn act(&self, session: &mut Session, action: Action, slot: usize) -> Response {
        let who = self.who;
        Ok(match action {
            Action::Ready => {
                session.game.toggle_ready(who, slot)?;
                Flow::Stay
            }
            Action::Use if session.game.present_item(who, slot)? => Flow::Home,
            Action::Use => self.put_to_use(session, slot)?,
            Action::Anoint => self.anoint(session, slot)?,
            Action::Hurl => invoke(session, who, Source::Hurled(slot), self.halt)?,
            Action::Offer => confirm_offering(session, who, ItemPlace::Pack(slot))?,
            // It can be picked up again, so there is no need to ask.
            Action::Drop if session.game.rules().settings.dropped == Dropped::OnGround => {
                session.game.drop_item(who, slot)?;
                Flow::Stay
            }
            Action::Drop => {
                let item = session.game.member(who).pack.disposable(session.rules(), slot)?;
                let question = format!("Drop the {} for good?", item.name(session.rules()));
                Flow::open(
                    Confirm::new(question, move |session| {
                        Flow::close_after(session.game.drop_item(who, slot))
                    })
                    .warily(),
                )
            }
            Action::Trade => {
                let question = format!(
                    "Give the {} to whom?",
                    session.game.tradable(who, slot)?.name(session.rules())
                );
                Flow::open(PickMember::new(question, who.next(), move |session, to| {
                    Flow::close_after(session.game.trade(who, slot, to))
                }))
            }
            Action::Exit => Flow::Close,
        })
    }
}

/// Asks first if it would be cannibalism.
pub(super) fn eat(session: &mut Session, who: Member, from: ItemPlace) -> Response {
    let member = session.game.member(who);
    if !meal::is_cannibalism(member, session.rules(), from.item(session.game.site(), member)?) {
        session.game.eat_item(who, from)?;
        return Ok(Flow::Stay);
    }
    let question = format!("That was one of {}'s own kind. Eat it?", member.name);
    let dine = move |session: &mut Session| Flow::close_after(session.game.eat_item(who, from));
    Ok(Flow::open(Confirm::new(question, dine).warily()))
}

pub(super) fn confirm_offering(session: &Session, who: Member, from: ItemPlace) -> Response {
    let (rules, member) = (session.rules(), session.game.member(who));
    let side = member.side(rules).map(|side| side.to_string().to_lowercase()).unwrap_or_default();
    let question = format!(
        "{} is {side}. Offer the {}?",
        member.name,
        from.item(session.game.site(), member)?.noun(rules)
    );
    Ok(Flow::open(Confirm::new(question, move |session| {
        Flow::close_after(session.game.sacrifice(who, from))
    })))
}

/// What a member's gear comes to, and anything that is waiting for room in a pack.
fn draw_foot(session: &Session, canvas: &mut Canvas, member: &Creature) {
    let (rules, profile) = (session.rules(), member.profile(session.rules()));
    let summary =
        format!("Armor {}  To-Hit {}  Damage {}", profile.armor, profile.to_hit, profile.damage);
    canvas.rule(Rect { y: PROFILE.y - 8, ..PROFILE });
    canvas.centred(PROFILE, summary, Colour::White);
    if let Some(capacity) = load::capacity(member, rules) {
        let (carried, burden) = (load::carried(member, rules), load::burden(member, rules));
        let verdict = burden.map(|it| format!(": {it}")).unwrap_or_default();
        let line = format!("Carrying {} of {} lb{verdict}", (carried + 9) / 10, capacity / 10);
        canvas.centred(
            PROFILE.below(GLYPH_HEIGHT),
            line,
            if burden.is_some() { Colour::Yellow } else { Colour::Grey },
        );
    }
    let bundle: Vec<_> = session.game.party().bundle.iter().map(|item| item.name(rules)).collect();
    if !bundle.is_empty() {
        let waiting = format!("Waiting for room: {}.", bundle.join(", "));
        let area = if member.career.is_some() { BUNDLE.below(GLYPH_HEIGHT) } else { BUNDLE };
        canvas.paragraph(area, &waiting, Colour::Yellow);
    }
}

impl Screen for Items {
    fn name(&self, _: &Session) -> ScreenName {
        ScreenName::Items
    }

    fn input(&mut self, session: &mut Session, input: Input) -> Response {
        if session.game.battle().is_none() {
            name_member(&mut self.who, input);
        }
        let count = session.game.member(self.who).pack.items().len();
        let chosen = self.menu.handle_with(&mut self.list, count, input);
        chosen.map_or(Ok(Flow::Stay), |(action, slot)| self.act(session, action, slot))
    }

    fn draw(&self, session: &Session, canvas: &mut Canvas) {
        let (rules, member) = (
            session.rules(),
            session.game.party().effects.ward(session.game.member(self.who).clone()),
        );
        let items = member.pack.items();
        let title =
            format!("{}'s pack: {} of {}", member.name, items.len(), member.pack.size(rules));
        draw_item_stage(session, canvas, &title, Some(self.who));
        canvas.text(HEADER, "Ready  Item", Colour::Cyan);
        let row = |&item: &Item| {
            carried_row(rules, item, &format!("{:<7}", if item.readied { "Yes" } else { "No" }))
        };
        self.list.draw(canvas, ROWS, items.iter().map(row));
        draw_foot(session, canvas, &member);
        if let Some(&item) = self.list.pick(items) {
            draw_item(rules, canvas, item);
        }
        self.menu.draw_bar(canvas);
        let works = |&(keys, _): &Hint| keys != "1-6" || session.game.battle().is_none();
        canvas.hints(&Vec::from_iter(hints::ITEM_MENU.into_iter().filter(works)));
    }
}
