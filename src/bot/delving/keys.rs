//! The keys for what can be done only in a world with floors.

use crate::bot::controls::Controls;
use crate::game::{Member, Role, Slope, Target, powers};
use crate::hardware::keyboard::Key;
use crate::rules::Attribute;
use crate::rules::magic::Source;
use crate::screens::ScreenName;

impl Controls<'_> {
    /// The seed picks among the quests, so that all are played.
    pub(super) fn take_exit(&mut self) {
        let is_up = self.game().site().role_underfoot() == Role::Stairs(Slope::Up);
        self.press(Key::Char(if is_up { '<' } else { '>' }));
        if self.screen() == ScreenName::Pick {
            let quests = self.game().facts().entrances().map_or(1, |open| open.len());
            self.highlight((self.game().state().delve.seed % quests as u64) as usize);
            self.press(Key::Enter);
        }
    }

    /// Has a member choose an option for an item in the pack.
    pub(super) fn with_item(&mut self, who: Member, slot: usize, option: &str) {
        self.activate(who);
        self.choose("Items");
        self.highlight(slot);
        self.choose(option);
    }

    /// The same, for an item on the ground.
    pub(super) fn with_find(&mut self, who: Member, index: usize, option: &str) {
        self.activate(who);
        self.choose("Ground");
        self.highlight(index);
        self.choose(option);
        self.back_out();
    }

    pub(super) fn pass_item(&mut self, from: Member, slot: usize, to: Member) {
        self.with_item(from, slot, "Trade");
        self.choose_member(to);
        self.back_out();
    }

    pub(super) fn offer(&mut self, who: Member, slot: usize) {
        self.with_item(who, slot, "Offer");
        self.choose("Yes");
        self.back_out();
    }

    pub(super) fn pray(&mut self, who: Member) {
        self.activate(who);
        self.choose("Pray");
        self.choose("Yes");
    }

    pub(super) fn improve(&mut self, who: Member, attribute: Attribute) {
        self.activate(who);
        for option in ["View", "Spend Stat Points", &attribute.to_string()] {
            self.choose(option);
        }
        self.back_out();
    }

    /// Casts a spell or learns it, or uses an item.
    pub(super) fn invoke(&mut self, who: Member, source: Source, target: Target) {
        if let Source::Item(slot) = source {
            self.with_item(who, slot, "Use");
        } else {
            let row = powers::at_hand(self.game().site(), self.game().member(who))
                .iter()
                .position(|&it| it == source);
            self.activate(who);
            self.choose("Cast");
            self.highlight(row.unwrap_or(0));
            self.press(Key::Enter);
        }
        match (self.screen(), target) {
            (ScreenName::PickMember, Target::Member(whom)) => self.choose_member(whom),
            (ScreenName::PickItem, Target::Item(holder, slot)) => {
                let choices =
                    powers::craft_targets(self.game().party(), self.game().rules(), who, source);
                self.highlight(choices.iter().position(|&it| it == (holder, slot)).unwrap_or(0));
                self.press(Key::Enter);
            }
            _ => {}
        }
        self.back_out();
    }
}
