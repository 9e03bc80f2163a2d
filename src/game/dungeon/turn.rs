//! What each turn outside combat does to the party.

use crate::game::{Game, Member, Mood, Noise};
use crate::rules::magic::{Outcome, study};
use crate::rules::{
    Condition, Creature, Exertion, Hunger, Intrinsics, ItemTraits, POINT_PARTS, Pool, TurnContext,
    experience, health, regrowth, turn,
};
use crate::text::listed;

const VISION_INTERVAL: u32 = 15;
const VISION_ODDS: u16 = 2;
const TELEPORTITIS_ODDS: u16 = 300;
/// The most turns that are waited out for a party in which no one can move.
const HELPLESS_LIMIT: u32 = 2000;

impl Game {
    /// Lets a turn go by in a world that counts them. `exertion` says how each member spends it.
    pub(in crate::game) fn live(&mut self, exertion: impl Fn(Member) -> Exertion) {
        if !self.world.has_floors() {
            for who in Member::all() {
                self.befall(who, |member, rules, _| turn::pass_conditions(member, rules));
            }
            return;
        }
        self.state.delve.turn = self.state.delve.turn.saturating_add(1);
        let is_night = self.state.time.is_night();
        for who in Member::all() {
            let moment = TurnContext { exertion: exertion(who), is_night };
            let (member, rules, rng) = self.subject(who);
            let mut outcomes = turn::pass(member, rules, rng, moment);
            if self.nibble(who) {
                outcomes.retain(|outcome| !matches!(outcome, Outcome::Hungered(_)));
            }
            self.recount(who, &outcomes);
        }
        self.take_stock();
        if self.state.delve.turn.is_multiple_of(VISION_INTERVAL)
            && self.party_has(Intrinsics::CLAIRVOYANCE)
            && self.state.rng.one_in(VISION_ODDS)
        {
            self.have_vision();
        }
        let is_restless = |it: &Creature| {
            let has = it.intrinsics(self.rules());
            has.contains(Intrinsics::TELEPORTITIS) && !has.contains(Intrinsics::INVULNERABILITY)
        };
        if self.depth() > 0
            && self.living().any(is_restless)
            && self.state.rng.one_in(TELEPORTITIS_ODDS)
        {
            self.teleport(i32::MAX);
        }
        self.count_down_recall();
    }

    /// Ends a command that takes a turn in a world that counts them, and frees the party.
    pub(in crate::game) fn spend_turn(&mut self) {
        if self.world.has_floors() {
            self.take_turn(1);
        }
        self.roam();
        self.look_around();
        if self.is_roaming() && self.depth() > 0 {
            self.meet_wanderers(1);
        }
    }

    /// Brings levels, spells and mana into line with what has changed.
    pub(in crate::game) fn take_stock(&mut self) {
        let mut news: Vec<_> = Member::all()
            .map(|who| {
                let (member, rules, rng) = self.subject(who);
                experience::reconcile(member, rules, rng)
            })
            .collect();
        // They earn together, so they mostly rise together, and one line will do for that.
        let rise = news.iter().flatten().copied().find(|it| matches!(it, Outcome::Rose(_)));
        let risers: Vec<_> = Member::all()
            .filter(|who| rise.is_some_and(|it| news[who.index()].contains(&it)))
            .collect();
        if let (Some(rise @ Outcome::Rose(level)), 2..) = (rise, risers.len()) {
            let names = listed(risers.iter().map(|&who| self.member(who).name.clone()), "and");
            self.tell(Mood::Good, format!("{names} reach level {level}."));
            self.sound(Noise::LevelUp);
            news.iter_mut().for_each(|outcomes| outcomes.retain(|&it| it != rise));
        }
        Member::all().for_each(|who| self.recount(who, &news[who.index()]));
    }

    /// As [`Game::take_stock`], after a change of attributes that may have made room for spells.
    pub(in crate::game) fn take_stock_of_studies(&mut self, who: Member, could_study: bool) {
        self.take_stock();
        self.befall(who, |member, rules, _| study::news(member, rules, could_study));
    }

    /// The hungry help themselves to plain food from any pack. Tells whether this one has.
    fn nibble(&mut self, who: Member) -> bool {
        if self.member(who).hunger() < Some(Hunger::Hungry) || !self.member(who).is_living() {
            return false;
        }
        let larder = [who].into_iter().chain(Member::all()).find_map(|holder| {
            let pack = &self.member(holder).pack;
            pack.find(self.rules(), ItemTraits::STAPLE)
                .map(|slot| (holder, slot, pack.items()[slot]))
        });
        let Some((holder, slot, food)) = larder else { return false };
        self.state.party[holder.index()].pack.expend(&self.world.rules, slot);
        self.swallow(who, food);
        true
    }

    /// Does what time and amulets can for a party in which no one can move, and tells whether
    /// someone now can.
    pub(in crate::game) fn come_round(&mut self) -> bool {
        self.wait_out_helplessness();
        self.rally();
        !self.is_helpless()
    }

    /// Lets turns go by for as long as no one can move but someone soon will.
    fn wait_out_helplessness(&mut self) {
        let is_stalled = |game: &Self| {
            game.is_helpless() && game.state.party.iter().any(|it| it.conditions.is_held())
        };
        if is_stalled(self) {
            self.tell(Mood::Plain, "No one can move. Time passes.");
        }
        for _ in 0..HELPLESS_LIMIT {
            if !is_stalled(self) {
                break;
            }
            self.take_turn(1);
        }
    }

    /// A helpless party is as good as dead, so an amulet of life saving does its work now.
    fn rally(&mut self) {
        for who in Member::all() {
            if self.is_helpless() {
                self.befall(who, |member, rules, _| health::cheat_death(member, rules));
            }
        }
    }

    pub fn failing_member(&self) -> Option<Member> {
        self.failing_members().next()
    }

    /// Those for whom time is running out, and who would only be the worse for resting.
    pub fn failing_members(&self) -> impl Iterator<Item = Member> {
        Member::all().filter(|&who| {
            let member = self.member(who);
            member.is_living()
                && (member.conditions.is_fatal() || member.hunger() >= Some(Hunger::Weak))
        })
    }

    /// The turns of rest that a member with a calling needs, to be as well as rest can make it.
    pub(in crate::game) fn turns_to_recover(&self, member: &Creature) -> u32 {
        let refill = |pool: Pool| {
            (pool.missing().unsigned_abs() * POINT_PARTS).div_ceil(regrowth::parts_per_turn(
                member,
                self.rules(),
                pool.most,
                Exertion::Resting,
            ))
        };
        let ills =
            member.conditions.counted().filter(|it| it.is_harmful() || *it == Condition::Praying);
        ills.map(|ill| u32::from(member.conditions.turns(ill)))
            .chain([refill(member.health), refill(member.magic)])
            .max()
            .unwrap_or(0)
    }
}
