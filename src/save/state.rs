//! The game's state, to and from a save's sections.

use super::flaw::{Blame, Checked, each, ensure, within};
use super::ids::{all_known, check_distinct, known, numbers};
use super::item::{are_plain, loose};
use super::layout::depths::{ArticleRecord, DelveRecord};
use super::layout::records::{
    CharacterRecord, EaseRecord, GameRecord, HeadRecord, ItemRecord, PartyFlags, SpellRecord,
};
use super::layout::{Bits, Ordinal, Sections, halves, whole};
use super::{allies, atlas, delve, floors, orders, party, pets, spots};
use crate::game::{
    Clock, Difficulty, Journal, March, Party, PartyEffects, Phase, Place, Purse, State, Time, World,
};
use crate::rules::combat::FORMATION_SIZE;
use crate::rules::{Item, Rng, Rules, Square};

impl Sections {
    /// All but the scene.
    pub fn of(state: &State, world: &World, head: HeadRecord) -> Self {
        let State { party: Party { members: party, bundle, .. }, atlas, delve, .. } = state;
        let party_effects = state.party.effects.turns_left.iter().filter(|&(_, &turns)| turns > 0);
        let (plain, articles) = bundle.split_at(if are_plain(bundle) { bundle.len() } else { 0 });
        Self {
            head,
            playthrough: None,
            made_with: None,
            game: GameRecord::of(state),
            party: party.each_ref().map(CharacterRecord::of),
            bundle: plain.iter().map(ItemRecord::of).collect(),
            blessings: party_effects
                .map(|(party_effect, &turns)| SpellRecord {
                    blessing: Ordinal(party_effect),
                    turns,
                })
                .collect(),
            flags: numbers(&state.journal.flags),
            clues: numbers(&state.journal.clues),
            bestiary: numbers(&state.journal.bestiary),
            charts: atlas::charts(atlas),
            edges: atlas::edges(atlas, world),
            traps: atlas::traps(atlas),
            notes: atlas::notes(atlas),
            delve: DelveRecord::if_needed(delve, world),
            guises: delve::appearances(delve),
            artifacts: numbers(&delve.artifacts),
            uniques: numbers(&delve.uniques),
            vocations: party::vocations(party),
            practice: party::practice(party),
            memory: party::memory(party),
            conditions: party::conditions(party),
            gifts: party::gifts(party),
            forms: party::forms(party),
            packs: party::packs(party),
            articles: articles.iter().map(ArticleRecord::of).collect(),
            floors: floors::floors(atlas, world),
            surveys: floors::surveys(atlas),
            fixtures: floors::features(atlas, |chart| &chart.fixtures),
            rooms: floors::features(atlas, |chart| &chart.rooms),
            heaps: floors::heaps(atlas),
            loot: floors::loot(atlas),
            lurkers: floors::bands(atlas),
            troops: floors::troops(atlas),
            allies: allies::records(&state.party.allies),
            orders: orders::records(&state.party.orders),
            studied: numbers(&state.journal.studied),
            ease: (state.party.difficulty != Difficulty::Standard)
                .then_some(EaseRecord { difficulty: Ordinal(state.party.difficulty) }),
            pets: pets::records(&state.party.pets),
            survivors: floors::survivors(atlas),
            vows: party::vows(party),
            dues: party::dues(party),
            sold: delve::sales(delve),
            pickup: orders::pickup_records(&state.party.pickup),
            scene: None,
        }
    }

    /// The state without its scene, provided that it keeps every promise that the game relies on.
    pub fn restore(&self, world: &World) -> Checked<State> {
        let (game, rules) = (&self.game, &world.rules);
        game.check(world).field("game")?;
        let (place, atlas) = (game.place(world).field("game")?, atlas::restore(self, world)?);
        let here = &world.maps[place.map];
        let is_dug = atlas.get(place.map).is_some_and(|chart| !chart.is_walled_in(place.at));
        ensure(here.depth == 0 || is_dug, format_args!("{} is solid rock", place.at))
            .field("game")?;
        Ok(State {
            ruleset: world.ruleset,
            delve: delve::restore(self, world, here)?,
            rng: Rng::resume(whole(game.dice)),
            party: Party {
                members: party::restore(self, rules)?,
                formation: game.formation,
                orders: orders::restore(&self.orders).field("orders")?,
                allies: allies::restore(&self.allies, rules).field("allies")?,
                pets: pets::restore(&self.pets, world).field("pets")?,
                difficulty: self.ease.as_ref().map(|it| it.difficulty.0).unwrap_or_default(),
                pickup: orders::restore_pickup(&self.pickup).field("pickup")?,
                purse: Purse { gold: game.gold, bank: game.bank },
                bundle: self.whole_bundle(rules)?,
                effects: party_effects(&self.blessings).field("blessings")?,
            },
            place,
            clock: Clock { now: Time(game.time), latest: Time(game.latest) },
            march: March {
                steps: game.steps,
                calm: game.calm,
                searching: game.flags.0.contains(PartyFlags::SEARCHING),
                lodged: game.flags.0.contains(PartyFlags::LODGED),
                ..March::default()
            },
            journal: Journal {
                studied: all_known(&rules.monsters.names, "monster", &self.studied)
                    .field("studied")?,
                flags: all_known(&world.flags, "flag", &self.flags).field("flags")?,
                clues: all_known(&world.clues.names, "clue", &self.clues).field("clues")?,
                bestiary: all_known(&rules.monsters.names, "monster", &self.bestiary)
                    .field("bestiary")?,
            },
            atlas,
            phase: Phase::Roaming,
            story: None,
        })
    }

    fn whole_bundle(&self, rules: &Rules) -> Checked<Vec<Item>> {
        let plain = each(&self.bundle, |it| it.restore(rules).and_then(loose)).field("bundle")?;
        let rest =
            each(&self.articles, |it| it.restore(rules).and_then(loose)).field("articles")?;
        Ok([plain, rest].concat())
    }
}

impl GameRecord {
    fn of(state: &State) -> Self {
        let Place { map, at, facing } = state.place;
        let mut flags = PartyFlags::empty();
        flags.set(PartyFlags::SEARCHING, state.march.searching);
        flags.set(PartyFlags::LODGED, state.march.lodged);
        Self {
            ruleset: Ordinal(state.ruleset),
            dice: halves(state.rng.state()),
            map: map.number(),
            x: at.x,
            y: at.y,
            facing: Ordinal(facing),
            time: state.clock.now.0,
            latest: state.clock.latest.0,
            gold: state.party.purse.gold,
            bank: state.party.purse.bank,
            steps: state.march.steps,
            calm: state.march.calm,
            flags: Bits(flags),
            formation: state.party.formation,
        }
    }

    fn check(&self, world: &World) -> Checked<()> {
        let Self { time, latest, .. } = self;
        if world.has_deadline() {
            within(*latest, 0..=Time::TURNING.0 - 1).field("latest")?;
        }
        ensure(time <= latest, format_args!("{time} is after `latest`, {latest}")).field("time")?;
        each(self.formation, |post| within(post, 0..=FORMATION_SIZE - 1)).field("formation")?;
        check_distinct(self.formation).field("formation")
    }

    fn place(&self, world: &World) -> Checked<Place> {
        let map = known(&world.maps.names, "map", self.map).field("map")?;
        let at = spots::on_map(&world.maps[map], Square::new(self.x, self.y))?;
        Ok(Place { map, at, facing: self.facing.0 })
    }
}

fn party_effects(records: &[SpellRecord]) -> Checked<PartyEffects> {
    let mut party_effects = PartyEffects::default();
    each(records, |&SpellRecord { blessing: Ordinal(party_effect), turns }| {
        let earlier = std::mem::replace(&mut party_effects.turns_left[party_effect], turns);
        ensure(earlier == 0, format_args!("{party_effect} is there twice"))
    })?;
    Ok(party_effects)
}
