//! A character's pack: Ready, Use, Drop and Trade.

use strum::{Display, VariantArray};

use super::spells::wield;
use super::widgets::{Confirm, LOWER_SIDE, List, Menu, PickMember, draw_party, pick_member};
use super::{Canvas, Desk, Flow, Input, Response, Screen, ScreenName, canvas::VIEW};
use crate::content::Colour;
use crate::game::{Halt, Member};
use crate::gfx::Rect;
use crate::hardware::keyboard::Key;
use crate::rules::magic::Source;
use crate::rules::{Bonus, Item, ItemTraits, PACK_SIZE, Rules};

#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
enum Action {
    Ready,
    Use,
    Drop,
    Trade,
    Exit,
}

pub(super) struct Items {
    who: Member,
    halt: Halt,
    list: List,
    menu: Menu<Action>,
}

impl Items {
    pub fn new(who: Member, halt: Halt) -> Self {
        Self { who, halt, list: List::default(), menu: Menu::bar(Action::VARIANTS, Action::Exit) }
    }

    fn act(&self, desk: &mut Desk, action: Action, slot: usize) -> Response {
        let who = self.who;
        Ok(match action {
            Action::Ready => {
                desk.game.toggle_ready(who, slot)?;
                Flow::Stay
            }
            Action::Use if desk.game.present_item(who, slot)? => Flow::Home,
            Action::Use => wield(desk, who, Source::Item(slot), self.halt)?,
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
        canvas.heading(VIEW, &format!("{}'s pack: {} of {PACK_SIZE}", member.name, items.len()));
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

/// Describes an item under the party.
pub(super) fn draw_item(rules: &Rules, canvas: &mut Canvas, item: Item) {
    let kind = &rules.items[item.kind];
    let bonuses = Bonus::VARIANTS
        .iter()
        .map(|&bonus| (bonus, item.bonus(rules, bonus)))
        .filter(|&(_, amount)| amount != 0);
    // A lower to-hit score is better.
    let bonuses = bonuses.map(|(bonus, amount)| {
        format!("{bonus} {:+}", if bonus == Bonus::ToHit { -amount } else { amount })
    });
    let needs = [
        (item.strength_needed(rules) > 0)
            .then(|| format!("needs Strength {}", item.strength_needed(rules))),
        (kind.hands == 2).then(|| "two hands".into()),
        item.is(rules, ItemTraits::BLUNT).then(|| "blunt".into()),
    ];
    let facts: Vec<_> = kind
        .damage
        .map(|dice| format!("Does {dice}"))
        .into_iter()
        .chain(bonuses)
        .chain(needs.into_iter().flatten())
        .collect();
    canvas.heading(LOWER_SIDE, &item.name(rules));
    let mut area =
        Rect { y: LOWER_SIDE.y + 32, height: LOWER_SIDE.height - 34, ..LOWER_SIDE.inset(8, 0) };
    for (text, colour) in
        [(facts.join(", "), Colour::White), (kind.description.clone(), Colour::Grey)]
    {
        if !text.is_empty() {
            area = canvas.paragraph(area, &text, colour);
        }
    }
}
