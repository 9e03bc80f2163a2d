//! A character's pack: Ready, Use, Drop and Trade.

use strum::{Display, VariantArray};

use super::pick_item::PickItem;
use super::spells::{self, wield};
use super::widgets::{Confirm, LOWER_SIDE, List, Menu, PickMember, draw_party, pick_member};
use super::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName, canvas::VIEW};
use crate::content::Colour;
use crate::game::dungeon::Whence;
use crate::game::{Halt, Member, Refusal};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::magic::Source;
use crate::rules::{Bonus, Item, ItemTraits, Rules, Sort};

#[derive(Clone, Copy, PartialEq, Display)]
enum Action {
    Ready,
    Use,
    Drop,
    Trade,
    Anoint,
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
    pub fn new(desk: &Desk, who: Member, halt: Halt) -> Self {
        let mut actions = vec![Action::Ready, Action::Use, Action::Drop, Action::Trade];
        actions.extend(desk.rules().item_with(ItemTraits::WATER).map(|_| Action::Anoint));
        actions.extend(desk.game.role_underfoot().altar().map(|_| Action::Offer));
        actions.push(Action::Exit);
        Self { who, halt, list: List::default(), menu: Menu::bar(&actions, Action::Exit) }
    }

    pub fn to_offer(desk: &Desk, who: Member) -> Self {
        let mut items = Self::new(desk, who, Halt::Standing);
        items.menu.point_at(Action::Offer);
        items
    }

    /// Food is eaten, and a book is opened.
    fn put_to_use(&self, desk: &mut Desk, slot: usize) -> Response {
        match desk.game.member(self.who).pack.get(slot)?.sort(desk.rules()) {
            Some(Sort::Food) => desk.game.eat_item(self.who, Whence::Pack(slot))?,
            Some(Sort::Book) => return spells::list(desk, self.who, self.halt).map(Flow::Open),
            _ => return wield(desk, self.who, Source::Item(slot), self.halt),
        }
        Ok(Flow::Stay)
    }

    fn anoint(&self, desk: &Desk, water: usize) -> Response {
        let who = self.who;
        if !desk.game.member(who).pack.get(water)?.is(desk.rules(), ItemTraits::WATER) {
            return Err(Refusal::NotWater.into());
        }
        let others = desk
            .game
            .holdings()
            .map(|(holder, slot, _)| (holder, slot))
            .filter(|&it| it != (who, water));
        let pour = move |desk: &mut Desk, holder, slot| desk.game.anoint(who, water, holder, slot);
        PickItem::new("Pour it on what?", others.collect(), pour).map(Flow::open)
    }

    fn act(&self, desk: &mut Desk, action: Action, slot: usize) -> Response {
        let who = self.who;
        Ok(match action {
            Action::Ready => {
                desk.game.toggle_ready(who, slot)?;
                Flow::Stay
            }
            Action::Use if desk.game.present_item(who, slot)? => Flow::Home,
            Action::Use => self.put_to_use(desk, slot)?,
            Action::Anoint => self.anoint(desk, slot)?,
            Action::Offer => confirm_offering(desk, who, Whence::Pack(slot))?,
            // It can be picked up again, so there is no need to ask.
            Action::Drop if desk.game.world().has_floors() => {
                desk.game.drop_item(who, slot)?;
                Flow::Stay
            }
            Action::Drop => {
                let item = desk.game.member(who).pack.disposable(desk.rules(), slot)?;
                let question = format!("Drop the {} for good?", item.name(desk.rules()));
                Flow::open(
                    Confirm::new(question, move |desk| {
                        Flow::close_after(desk.game.drop_item(who, slot))
                    })
                    .warily(),
                )
            }
            Action::Trade => {
                let question = format!(
                    "Give the {} to whom?",
                    desk.game.tradable(who, slot)?.name(desk.rules())
                );
                Flow::open(PickMember::new(question, who.next(), move |desk, to| {
                    Flow::close_after(desk.game.trade(who, slot, to))
                }))
            }
            Action::Exit => Flow::Close,
        })
    }
}

pub(super) fn confirm_offering(desk: &Desk, who: Member, whence: Whence) -> Response {
    let (rules, member) = (desk.rules(), desk.game.member(who));
    let side = member.side(rules).map(|side| side.to_string().to_lowercase()).unwrap_or_default();
    let question = format!(
        "{} is {side}. Offer the {}?",
        member.name,
        desk.game.own_item(who, whence)?.noun(rules)
    );
    Ok(Flow::open(Confirm::new(question, move |desk| {
        Flow::close_after(desk.game.sacrifice(who, whence))
    })))
}

impl Screen for Items {
    fn name(&self, _: &Desk) -> ScreenName {
        ScreenName::Items
    }

    fn input(&mut self, desk: &mut Desk, input: Input) -> Response {
        if desk.game.battle().is_none() && !matches!(input, Input::Key(Key::Up | Key::Down)) {
            pick_member(&mut self.who, input);
        }
        let count = desk.game.member(self.who).pack.items().len();
        let clicked = self.list.handle(input, count).map(|_| self.menu.highlighted());
        self.menu
            .handle(input)
            .or(clicked)
            .map_or(Ok(Flow::Stay), |action| self.act(desk, action, self.list.at(count)))
    }

    fn draw(&self, desk: &Desk, canvas: &mut Canvas) {
        let (rules, member) = (desk.rules(), desk.game.warded(self.who));
        let items = member.pack.items();
        canvas.stage(desk);
        draw_party(canvas, &desk.game, Some(self.who));
        canvas.heading(
            VIEW,
            &format!("{}'s pack: {} of {}", member.name, items.len(), member.pack_room(rules)),
        );
        canvas.text(VIEW.corner().moved(16, 32), "Ready  Item", Colour::Cyan);
        let row = |item: &Item| {
            (
                if item.readied { Colour::White } else { Colour::Grey },
                format!("{:<7}{}", if item.readied { "Yes" } else { "No" }, item.name(rules)),
            )
        };
        self.list.draw(
            canvas,
            Rect::new(16, 58, 328, 192),
            &items.iter().map(row).collect::<Vec<_>>(),
        );
        canvas.rule(Rect { y: 258, ..VIEW });
        let profile = member.profile(rules);
        let summary = format!(
            "Armor {}  To-Hit {}  Damage {}",
            profile.armor, profile.to_hit, profile.damage
        );
        canvas.centred(Rect { y: 266, ..VIEW }, summary, Colour::White);
        let bundle: Vec<_> = desk.game.state().bundle.iter().map(|item| item.name(rules)).collect();
        if !bundle.is_empty() {
            canvas.paragraph(
                Rect::new(16, 290, 320, 48),
                &format!("Waiting for room: {}.", bundle.join(", ")),
                Colour::Yellow,
            );
        }
        if let Some(&item) = self.list.pick(items) {
            draw_item(rules, canvas, item);
        }
        self.menu.draw_bar(canvas);
        canvas.hints(&[
            ("↑↓", "item"),
            ("←→", "option"),
            ("Enter", "choose"),
            ("1-6", "member"),
            ("Esc", "back"),
        ]);
    }
}

/// Describes an item under the party, as far as the party knows it.
pub(super) fn draw_item(rules: &Rules, canvas: &mut Canvas, item: Item) {
    let (facts, description) = match item.secrets.guise {
        Some(_) => {
            (Vec::new(), "No one knows what this is. Using it would tell, and so would Identify.")
        }
        None => (facts(rules, item.apparent()), rules.items[item.kind].description.as_str()),
    };
    canvas.heading(LOWER_SIDE, &format!("{:.1$}", item.name(rules), LOWER_SIDE.columns()));
    let mut area =
        Rect { y: LOWER_SIDE.y + 32, height: LOWER_SIDE.height - 34, ..LOWER_SIDE.inset(8, 0) };
    for (text, colour) in [(facts.join(", "), Colour::White), (description.into(), Colour::Grey)] {
        if !text.is_empty() {
            area = canvas.paragraph(area, &text, colour);
        }
    }
}

fn facts(rules: &Rules, item: Item) -> Vec<String> {
    let kind = &rules.items[item.kind];
    let bonuses = Bonus::VARIANTS
        .iter()
        .map(|&bonus| (bonus, item.bonus(rules, bonus)))
        .filter(|&(_, amount)| amount != 0);
    // A lower to-hit score is better.
    let bonuses = bonuses.map(|(bonus, amount)| {
        format!("{bonus} {:+}", if bonus == Bonus::ToHit { -amount } else { amount })
    });
    let grants = kind.grants.iter().map(|grant| grant.intrinsics.to_string());
    let rest = [
        kind.raises.map(|(attribute, _)| format!("{attribute} {:+}", item.boost(rules, attribute))),
        (item.strength_needed(rules) > 0)
            .then(|| format!("needs Strength {}", item.strength_needed(rules))),
        (kind.hands == 2).then(|| "two hands".into()),
        item.is(rules, ItemTraits::BLUNT).then(|| "blunt".into()),
        (kind.weight > 0).then(|| format!("{} lb", (kind.weight + 5) / 10)),
        (item.nutrition(rules) > 0).then(|| format!("Nutrition {}", item.nutrition(rules))),
        (item.secrets.grace || item.secrets.plus).then(|| "not fully known".into()),
    ];
    let damage = kind.damage.map(|dice| format!("Does {dice}"));
    damage.into_iter().chain(bonuses).chain(grants).chain(rest.into_iter().flatten()).collect()
}
