//! The party's pets, and how they come to it and through a battle.

use super::pet::{Keeping, Pet};
use crate::game::context::Context;
use crate::game::log::Mood;
use crate::game::refusal::{Refusal, Reply};
use crate::game::world::Spot;
use crate::rules::combat::Ally;
use crate::rules::{Creature, Id, Monster, Pool, Rng, Rules, Status, Traits};

pub(crate) const PET_LIMIT: usize = 3;

/// In the order in which they came. All are alive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pets(pub Vec<Pet>);

impl Pets {
    /// Those that a new party brings: a pet, which the first member whose calling is the most
    /// particular chooses, and the first steed that anyone has.
    pub fn first(members: &[Creature], rules: &Rules, rng: &mut Rng) -> Self {
        let callings = || members.iter().filter_map(|member| member.calling(rules));
        let wishes = callings().map(|it| &it.pets).filter(|kinds| !kinds.is_empty());
        let pet = wishes.min_by_key(|kinds| kinds.len()).and_then(|kinds| rng.pick(kinds).copied());
        let bring = |(kind, is_saddled): (Option<_>, bool)| {
            let body = Ally { kind: kind?, health: Creature::spawn(rules, rng, kind?).health };
            Some(Pet { is_saddled, ..Pet::new(rules, rng, body, Pet::TRUSTY) })
        };
        Self(
            [(pet, false), (callings().find_map(|it| it.steed), true)]
                .into_iter()
                .filter_map(bring)
                .collect(),
        )
    }

    /// Those that go into a battle on their own feet.
    pub fn fighting(&self) -> impl Iterator<Item = &Pet> {
        self.0.iter().filter(|pet| pet.fights())
    }

    /// Those that are with the party.
    pub fn present(&self) -> impl Iterator<Item = &Pet> {
        self.0.iter().filter(|pet| pet.is_present())
    }

    pub fn get_mut(&mut self, index: usize) -> Reply<&mut Pet> {
        self.0.get_mut(index).ok_or(Refusal::NotNow)
    }

    /// The same, provided that it is with the party.
    pub fn at_hand(&mut self, index: usize) -> Reply<&mut Pet> {
        let pet = self.get_mut(index)?;
        if pet.is_present() { Ok(pet) } else { Err(Refusal::PetAway(pet.name.clone())) }
    }

    pub fn leashed(&self) -> usize {
        self.0.iter().filter(|pet| pet.keeping == Keeping::Leashed).count()
    }

    /// Keeps a monster that has been won over, unless it has a life of its own to get back to.
    pub fn adopt(&mut self, cx: &mut Context, mut stray: Creature) {
        stray.revert();
        let (rules, health) = (cx.rules(), stray.health);
        let is_free = |&kind: &Id<Monster>| {
            let Monster { office, traits, .. } = rules.monsters[kind];
            office.is_none() && !traits.intersects(Traits::UNIQUE | Traits::ROOTED)
        };
        let kind = stray.body_kind().filter(is_free).filter(|_| self.0.len() < PET_LIMIT);
        let Some(kind) = kind else {
            return cx.tell(Mood::Plain, format!("The {} goes its own way.", stray.name));
        };
        let health = Pool { now: health.now.max(1), ..health };
        self.0.push(Pet::new(rules, cx.rng, Ally { kind, health }, Pet::NEWLY_TAMED));
        cx.tell(Mood::Good, format!("The {} follows you. F shows your pets.", stray.name));
    }

    /// Takes those that were present back from a battle, and gives the ones that have died.
    /// `beaten` is the level of the strongest foe, if the party holds the field.
    pub fn take_back(
        &mut self,
        cx: &mut Context,
        mut fighters: impl Iterator<Item = Creature>,
        beaten: Option<u8>,
    ) -> Vec<Pet> {
        let has_died = |pet: &mut Pet| {
            let fighter = pet.fights().then(|| fighters.next()).flatten();
            fighter.is_some_and(|fighter| !comes_through(cx, pet, fighter, beaten))
        };
        self.0.extract_if(.., has_died).collect()
    }

    /// The party is snatched from a spot, and only the leashed go with it.
    pub fn lose(&mut self, cx: &mut Context, spot: Spot) {
        for pet in self.0.iter_mut().filter(|pet| pet.keeping == Keeping::AtHeel) {
            pet.keeping = Keeping::Lost(spot);
            cx.tell(Mood::Bad, format!("{} is left behind.", pet.name));
        }
    }

    /// The party has come to a spot, and any that it lost on that map find it.
    pub fn find(&mut self, cx: &mut Context, Spot { map, .. }: Spot) {
        for pet in &mut self.0 {
            if matches!(pet.keeping, Keeping::Lost(spot) if spot.map == map) {
                pet.keeping = Keeping::AtHeel;
                cx.tell(Mood::Good, format!("{} comes running, and forgives you.", pet.name));
            }
        }
    }
}

/// One that fell is only stunned, if it was fit to fight and the party is there to pick it up.
fn comes_through(
    cx: &mut Context,
    pet: &mut Pet,
    mut fighter: Creature,
    beaten: Option<u8>,
) -> bool {
    fighter.revert();
    if !fighter.is_living() {
        let is_stunned = beaten.is_some() && !pet.is_frail() && fighter.status() != Status::Stoned;
        if is_stunned {
            pet.body.health.now = 1;
            let news = format!("{} is breathing after all, but must mend before more.", pet.name);
            cx.tell(Mood::Clue, news);
        }
        return is_stunned;
    }
    pet.body.health.now = fighter.health.now.clamp(1, pet.body.health.most);
    if let Some(kind) = beaten.and_then(|level| pet.grow(cx.rules(), level)) {
        let kind = &cx.rules().monsters[kind].name;
        cx.tell(Mood::Good, format!("{} has grown into a {kind}!", pet.name));
    }
    true
}
