//! The game's state, to and from a save's sections.

use std::collections::BTreeSet;

use enum_map::EnumMap;

use super::atlas;
use super::character::known;
use super::flaw::{Blame, Checked, each, ensure, exactly, within};
use super::layout::records::{
    CharacterRecord, GameRecord, HeadRecord, ItemRecord, PartyFlags, SpellRecord,
};
use super::layout::{Bits, Ordinal, Sections};
use crate::game::dungeon::Delve;
use crate::game::{PARTY_SIZE, Place, State, Time, World};
use crate::rules::combat::FORMATION_SIZE;
use crate::rules::magic::Blessing;
use crate::rules::{Creature, Id, Item, Names, Rng, Rules, Square, Status};

impl Sections {
    pub fn of(state: &State, head: HeadRecord) -> Self {
        let blessings = state.blessings.iter().filter(|&(_, &turns)| turns > 0);
        Self {
            head,
            game: GameRecord::of(state),
            party: state.party.each_ref().map(CharacterRecord::of),
            bundle: state.bundle.iter().map(ItemRecord::of).collect(),
            blessings: blessings
                .map(|(blessing, &turns)| SpellRecord { blessing: Ordinal(blessing), turns })
                .collect(),
            flags: state.flags.iter().map(|id| id.number()).collect(),
            clues: state.clues.iter().map(|id| id.number()).collect(),
            bestiary: state.bestiary.iter().map(|id| id.number()).collect(),
            charts: atlas::charts(&state.atlas),
            edges: atlas::edges(&state.atlas),
            traps: atlas::traps(&state.atlas),
            notes: atlas::notes(&state.atlas),
        }
    }

    /// The state, provided that it keeps every promise that the game relies on.
    pub fn restore(&self, world: &World) -> Checked<State> {
        let (game, rules) = (&self.game, &world.rules);
        game.check().field("game")?;
        let bestiary = ids(&rules.monsters.names, "monster", &self.bestiary).field("bestiary")?;
        Ok(State {
            ruleset: world.ruleset,
            delve: Delve::default(),
            rng: Rng::resume(u64::from(game.dice[1]) << u32::BITS | u64::from(game.dice[0])),
            party: party(&self.party, rules).field("party")?,
            formation: game.formation,
            gold: game.gold,
            bank: game.bank,
            bundle: each(&self.bundle, |item| bundled(item, rules)).field("bundle")?,
            place: game.place(world).field("game")?,
            time: Time(game.time),
            latest: Time(game.latest),
            steps: game.steps,
            calm: game.calm,
            searching: game.flags.0.contains(PartyFlags::SEARCHING),
            lodged: game.flags.0.contains(PartyFlags::LODGED),
            blessings: blessings(&self.blessings).field("blessings")?,
            flags: BTreeSet::from_iter(ids(&world.flags, "flag", &self.flags).field("flags")?),
            clues: ids(&world.clues.names, "clue", &self.clues).field("clues")?,
            bestiary: BTreeSet::from_iter(bestiary),
            atlas: atlas::restore(self, world)?,
        })
    }
}

impl GameRecord {
    fn of(state: &State) -> Self {
        let (dice, Place { map, at, facing }) = (state.rng.state(), state.place);
        let mut flags = PartyFlags::empty();
        flags.set(PartyFlags::SEARCHING, state.searching);
        flags.set(PartyFlags::LODGED, state.lodged);
        Self {
            ruleset: Ordinal(state.ruleset),
            dice: [dice as u32, (dice >> u32::BITS) as u32],
            map: map.number(),
            x: at.x,
            y: at.y,
            facing: Ordinal(facing),
            time: state.time.0,
            latest: state.latest.0,
            gold: state.gold,
            bank: state.bank,
            steps: state.steps,
            calm: state.calm,
            flags: Bits(flags),
            formation: state.formation,
        }
    }

    fn check(&self) -> Checked<()> {
        let Self { time, latest, .. } = self;
        ensure(time <= latest, format_args!("{time} is after `latest`, {latest}")).field("time")?;
        each(self.formation, |post| within(post, 0..=FORMATION_SIZE - 1)).field("formation")?;
        check_distinct(&self.formation).field("formation")
    }

    fn place(&self, world: &World) -> Checked<Place> {
        let map = known(&world.maps.names, "map", self.map).field("map")?;
        let at = atlas::on_map(&world.maps[map], Square::new(self.x, self.y))?;
        Ok(Place { map, at, facing: self.facing.0 })
    }
}

fn party(records: &[CharacterRecord], rules: &Rules) -> Checked<[Creature; PARTY_SIZE]> {
    let party = each(records, |member| member.restore(rules))?;
    let goes_on = party.iter().any(|member| member.can_act() || member.status == Status::Asleep);
    ensure(goes_on, "nobody can act, so the game is over")?;
    exactly(party)
}

fn bundled(record: &ItemRecord, rules: &Rules) -> Checked<Item> {
    let item = record.restore(rules)?;
    ensure(!item.readied, "only an item in a pack can be readied").map(|()| item)
}

fn blessings(records: &[SpellRecord]) -> Checked<EnumMap<Blessing, u16>> {
    let mut blessings = EnumMap::default();
    each(records, |&SpellRecord { blessing: Ordinal(blessing), turns }| {
        let earlier = std::mem::replace(&mut blessings[blessing], turns);
        ensure(earlier == 0, format_args!("{blessing} is there twice"))
    })?;
    Ok(blessings)
}

fn ids<T>(names: &Names<T>, what: &str, numbers: &[u16]) -> Checked<Vec<Id<T>>> {
    check_distinct(numbers)?;
    each(numbers, |&number| known(names, what, number))
}

fn check_distinct(numbers: &[impl Ord + std::fmt::Display]) -> Checked<()> {
    let mut seen = BTreeSet::new();
    each(numbers, |it| ensure(seen.insert(it), format_args!("{it} is there twice"))).map(drop)
}
