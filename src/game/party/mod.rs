//! The party: its six members, their formation, allies and pets, and what they own together.
//!
//! Code here touches the [`Party`] alone, and does not know where it is.

mod allies;
mod difficulty;
mod effects;
pub(crate) mod growth;
mod member;
mod pet;
mod pets;
mod pickup;
pub(crate) mod prices;
mod purse;
pub(crate) mod raising;
pub(crate) mod recovery;
pub(crate) mod stealth;

use std::ops::{Index, IndexMut};

pub(crate) use allies::{ALLY_LIMIT, Allies};
pub(crate) use difficulty::Difficulty;
pub(crate) use effects::{PARTY_EFFECT_LIMIT, PartyEffects};
pub(crate) use member::Member;
pub(crate) use pet::{Keeping, Pet};
pub(crate) use pets::{PET_LIMIT, Pets};
pub(crate) use pickup::{Pickup, PickupRules};
pub(crate) use purse::{GOLD_LIMIT, Purse};

use super::Climb;
use crate::game::context::Context;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::{PARTY_SIZE, World};
use crate::rules::combat::ai::StandingOrders;
use crate::rules::combat::{Ally, Battle, FORMATION_SIZE, Part};
use crate::rules::magic::{self, Caster, FighterEffect, Outcome, Power};
use crate::rules::settings::Bounty;
use crate::rules::{
    self, Calling, Conduct, Creature, Failing, Id, Intrinsics, Item, ItemKind, ItemTraits, Monster,
    Rng, Rules, Skill, Status, failing, health, kit,
};

/// Three in front, and three close behind.
const FIRST_FORMATION: [u8; PARTY_SIZE] = [0, 1, 2, 3, 5, 4];
/// The gold that a character brings who owns nothing, and one who comes with a kit.
const FULL_PURSE: u32 = 250;
const SPENT_PURSE: u32 = 30;
/// The squares that a lamp lights, and a halo.
const LAMP_REACH: u8 = 3;
const HALO_REACH: u8 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Party {
    /// In marching order.
    pub members: [Creature; PARTY_SIZE],
    /// Each member's place in the 3x3 formation. No two are the same.
    pub formation: [u8; PARTY_SIZE],
    /// Each member's, for when the tactician plays it.
    pub orders: [StandingOrders; PARTY_SIZE],
    pub allies: Allies,
    pub pets: Pets,
    pub difficulty: Difficulty,
    pub pickup: PickupRules,
    pub purse: Purse,
    /// Items for which no pack had room. They move into packs as room is made.
    pub bundle: Vec<Item>,
    pub effects: PartyEffects,
}

impl Index<Member> for Party {
    type Output = Creature;

    fn index(&self, who: Member) -> &Creature {
        &self.members[who.index()]
    }
}

impl IndexMut<Member> for Party {
    fn index_mut(&mut self, who: Member) -> &mut Creature {
        &mut self.members[who.index()]
    }
}

impl Party {
    /// Gives each member its kit, and pools their gold.
    pub fn outfitted(mut members: [Creature; PARTY_SIZE], rules: &Rules, rng: &mut Rng) -> Self {
        let outfit = |member: &mut Creature| {
            let own = kit::cash(member, rules) + kit::outfit(member, rules, rng);
            own + if member.pack.items().is_empty() { FULL_PURSE } else { SPENT_PURSE }
        };
        let gold = members.iter_mut().map(outfit).sum::<u32>().min(GOLD_LIMIT);
        Self {
            pets: Pets::first(&members, rules, rng),
            members,
            formation: FIRST_FORMATION,
            orders: Default::default(),
            allies: Allies::default(),
            difficulty: Difficulty::default(),
            pickup: PickupRules::default(),
            purse: Purse { gold, bank: 0 },
            bundle: Vec::new(),
            effects: PartyEffects::default(),
        }
    }

    pub fn able(&self) -> impl Iterator<Item = Member> {
        Member::all().filter(|&who| self[who].can_act())
    }

    pub fn living(&self) -> impl Iterator<Item = &Creature> {
        self.members.iter().filter(|member| member.is_living())
    }

    /// Those for whom time is running out, and how.
    pub fn failing(&self) -> impl Iterator<Item = (Member, Failing)> {
        let are_last = self.able().all(|who| failing::is_ebbing(&self[who]));
        Member::all().filter_map(move |who| Some((who, Failing::of(&self[who], are_last)?)))
    }

    /// The mean level of those who can act.
    pub fn level(&self) -> u8 {
        (self.able().map(|who| usize::from(self[who].level)).sum::<usize>() / PARTY_SIZE) as u8
    }

    /// Whether it gets a monster's gold and items by beating it.
    pub fn plunders(&self, rules: &Rules, monster: &Monster) -> bool {
        // The best level counts, or leaving someone dead would make the prey worth while again.
        let level = self.members.iter().map(|member| member.level).max().unwrap_or(0);
        rules.settings.spoils == Bounty::All || !monster.is_beneath(level)
    }

    pub fn is_helpless(&self) -> bool {
        self.able().next().is_none()
    }

    /// The first member who is able to lead.
    pub fn leader(&self) -> Member {
        self.able().next().unwrap_or_default()
    }

    pub fn best_skill(&self, rules: &Rules, skill: Skill) -> i32 {
        self.able().map(|who| self[who].skill(rules, skill)).max().unwrap_or(0)
    }

    /// Of those who can act, the best at a skill.
    pub fn expert(&self, rules: &Rules, skill: Skill) -> Option<Member> {
        self.able().max_by_key(|&who| self[who].skill(rules, skill))
    }

    /// Whether any living member has one of these.
    pub fn has(&self, rules: &Rules, any: Intrinsics) -> bool {
        self.living().any(|member| member.has(rules, any))
    }

    /// Whether it has a member, of this calling if any, whom a quest would admit.
    pub fn is_worthy(&self, calling: Option<Id<Calling>>) -> bool {
        let suits = |member: &&Creature| calling.is_none_or(|it| member.follows(it));
        self.living()
            .filter(suits)
            .any(|member| member.faith.is_some_and(|faith| faith.is_worthy()))
    }

    /// The first living member of a calling.
    pub fn follower_of(&self, calling: Id<Calling>) -> Option<Member> {
        Member::all().find(|&who| self[who].is_living() && self[who].follows(calling))
    }

    /// The way up that it must take, if it has the amulet.
    pub fn climb<'w>(&self, world: &'w World) -> Option<&'w Climb> {
        world.climb.as_ref().filter(|_| self.carries(&world.rules, ItemTraits::OFFERING))
    }

    pub fn check_voice(&self, rules: &Rules) -> Reply {
        if self.has(rules, Intrinsics::SILENCE) {
            return Err(rules::Refusal::Silenced.into());
        }
        Ok(())
    }

    /// How many squares its best light reaches.
    pub fn light(&self, rules: &Rules) -> u8 {
        let mut readied = self.members.iter().flat_map(|member| member.pack.readied());
        let lamp = readied.any(|item| item.is(rules, ItemTraits::SHINING)).then_some(LAMP_REACH);
        let halo = self.has(rules, Intrinsics::HALO).then_some(HALO_REACH);
        lamp.max(halo).max(self.effects.light()).unwrap_or(0)
    }

    /// Everything that it carries.
    pub fn items(&self) -> impl Iterator<Item = &Item> {
        self.members.iter().flat_map(|member| member.pack.items()).chain(&self.bundle)
    }

    pub fn items_mut(&mut self) -> impl Iterator<Item = &mut Item> {
        self.members.iter_mut().flat_map(|member| member.pack.items_mut()).chain(&mut self.bundle)
    }

    /// Every item in a pack, with its holder and slot.
    pub fn holdings(&self) -> impl Iterator<Item = (Member, usize, Item)> {
        Member::all().flat_map(|who| {
            self[who].pack.items().iter().enumerate().map(move |(slot, &item)| (who, slot, item))
        })
    }

    pub fn has_item(&self, kind: Id<ItemKind>) -> bool {
        self.items().any(|item| item.kind == kind)
    }

    pub fn carries(&self, rules: &Rules, traits: ItemTraits) -> bool {
        self.items().any(|item| item.is(rules, traits))
    }

    pub fn leashes(&self, rules: &Rules) -> usize {
        self.items().filter(|item| item.is(rules, ItemTraits::LEASH)).count()
    }

    pub fn has_spare_leash(&self, rules: &Rules) -> bool {
        self.leashes(rules) > self.pets.leashed()
    }

    /// Exchanges two members' places in the marching order.
    pub fn swap(&mut self, one: Member, other: Member) {
        self.members.swap(one.index(), other.index());
        self.formation.swap(one.index(), other.index());
        self.orders.swap(one.index(), other.index());
    }

    /// Puts a member in a place of the formation. Anyone already there takes the place left.
    pub fn post(&mut self, who: Member, place: u8) -> Reply {
        match self.formation.iter().position(|&taken| taken == place) {
            Some(other) => self.formation.swap(who.index(), other),
            None if place < FORMATION_SIZE => self.formation[who.index()] = place,
            None => return Err(Refusal::NotNow),
        }
        Ok(())
    }

    /// A copy of a member to send into danger, under the spells that protect the whole party.
    pub fn warded(&self, who: Member) -> Creature {
        self.effects.ward(self[who].clone())
    }

    /// The members as they go into a battle, each with its place in the formation.
    pub fn in_formation(&self) -> Vec<(Creature, u8)> {
        Member::all().map(|who| self.warded(who)).zip(self.formation).collect()
    }

    /// Those who go into a battle beside the members: the allies, and then the pets.
    pub fn followers(&self) -> Vec<Ally> {
        self.allies.0.iter().copied().chain(self.pets.fighting().map(|pet| pet.body)).collect()
    }

    /// Gives the pets in a battle their own names.
    pub fn name_pets(&self, battle: &mut Battle) {
        let followers = battle.roster.fighters.iter_mut().filter(|it| it.part == Part::Ally);
        for (fighter, pet) in followers.skip(self.allies.0.len()).zip(self.pets.fighting()) {
            fighter.creature.name.clone_from(&pet.name);
        }
    }

    /// Takes a member back from danger, and ends what lasted only for that.
    pub fn take_back(&mut self, who: Member, mut member: Creature) {
        member.conditions.end_battle();
        self[who] = member;
    }

    /// Works a power on a member, and tells what came of it. Gives the effects that are left for
    /// someone who can move the party.
    pub fn undergo<'p>(
        &mut self,
        cx: &mut Context,
        power: &'p Power,
        caster: Caster,
        who: Member,
    ) -> Vec<&'p FighterEffect> {
        let mut member = self.warded(who);
        let mut applied = magic::apply(power, cx.rules(), cx.rng, caster, &mut member);
        for outcome in &mut applied.outcomes {
            if let Outcome::Robbed(gold) = outcome {
                *gold = self.purse.lose(*gold);
            }
        }
        self.take_back(who, member);
        cx.report(&self[who], &applied.outcomes);
        applied.left
    }

    pub fn wake_sleepers(&mut self) {
        self.members.iter_mut().for_each(|member| _ = health::cure(member, Status::Asleep));
    }

    /// Has everyone who could have prevented it answer for what the party did.
    pub fn judge(&mut self, cx: &mut Context, conduct: Conduct) {
        for member in self.members.iter_mut().filter(|member| member.can_act()) {
            cx.judge(member, conduct);
        }
    }
}
