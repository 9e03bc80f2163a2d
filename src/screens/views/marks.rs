//! The one glyph that a square gets on a plan, and what the legend says of it.

use std::collections::BTreeMap;

use strum::Display;

use super::contents::{HeapKind, known_fixture};
use super::landmarks::{Landmark, LandmarkKind, landmark_at};
use super::{Knowledge, MapView};
use crate::content::Colour;
use crate::content::art::Gallery;
use crate::game::{Fixture, Role, Sighting, Slope, Temper, Trade, TrapState};
use crate::rules::Square;

#[derive(Clone, Copy, PartialEq, Eq, Display)]
#[strum(serialize_all = "title_case")]
pub(in crate::screens) enum Symbol {
    StairsUp,
    StairsDown,
    Trap,
    #[strum(to_string = "Anti-magic")]
    AntiMagic,
    #[strum(to_string = "Your note")]
    Note,
    #[strum(to_string = "In your journal")]
    Quest,
    Landmark,
    /// Only Vision shows these.
    #[strum(to_string = "Something")]
    Special,
}

#[derive(Clone, PartialEq, Eq)]
pub(in crate::screens) struct Mark {
    pub glyph: char,
    pub colour: Colour,
    pub meaning: String,
    /// It is one of a kind, and its meaning is its name.
    pub is_named: bool,
}

pub(in crate::screens) type Marks = BTreeMap<Square, Mark>;

impl Mark {
    pub fn new(glyph: char, colour: Colour, meaning: impl ToString) -> Self {
        Self { glyph, colour, meaning: meaning.to_string(), is_named: false }
    }

    fn of_band(sighting: Sighting, temper: Temper) -> Self {
        match (sighting, temper) {
            (Sighting::Seen, Temper::Awake) => Self::new('☻', Colour::Red, "Monsters"),
            (Sighting::Seen, Temper::Asleep) => Self::new('z', Colour::Red, "Monsters asleep"),
            (Sighting::Seen, Temper::Peaceful) => Self::new('♥', Colour::Green, "Peaceful"),
            (Sighting::Sensed, _) => Self::new('☺', Colour::Purple, "Monsters sensed"),
            (Sighting::Warned, _) => Self::new('!', Colour::Red, "Danger"),
        }
    }

    fn of_fixture(fixture: &Fixture) -> Option<Self> {
        let name = fixture.name.as_str();
        let (colour, meaning) = match fixture.role {
            Role::Stairs(Slope::Up) => return Some(Symbol::StairsUp.into()),
            Role::Stairs(Slope::Down) => return Some(Symbol::StairsDown.into()),
            Role::Altar(_) => (Colour::White, "Altar"),
            Role::HighAltar(_) => (Colour::White, "High Altar"),
            Role::Portal | Role::Glyph | Role::Rune | Role::Ward(_) => (Colour::Purple, name),
            Role::Water | Role::Fountain | Role::Sink => (Colour::Cyan, name),
            Role::Lava | Role::Hole => (Colour::Red, name),
            Role::Shop | Role::Boulder | Role::Shaft | Role::Flats => (Colour::Yellow, name),
            Role::Scenery | Role::Trap | Role::Rubble => (Colour::Grey, name),
        };
        Some(Self::new(fixture.symbol?, colour, meaning))
    }
}

impl From<Symbol> for Mark {
    fn from(symbol: Symbol) -> Self {
        let (glyph, colour) = match symbol {
            Symbol::StairsUp => ('▲', Colour::White),
            Symbol::StairsDown => ('▼', Colour::White),
            Symbol::Trap => ('^', Colour::Yellow),
            Symbol::AntiMagic => ('≈', Colour::White),
            Symbol::Note => ('♦', Colour::Yellow),
            Symbol::Quest => ('!', Colour::Yellow),
            Symbol::Landmark => ('•', Colour::Cyan),
            Symbol::Special => ('?', Colour::Cyan),
        };
        Self::new(glyph, colour, symbol)
    }
}

impl From<Trade> for Mark {
    fn from(trade: Trade) -> Self {
        let letter = match trade {
            Trade::Armoury => 'A',
            Trade::Blacksmith => 'B',
            Trade::GeneralStore => 'G',
            Trade::Bank => '$',
            Trade::Temple => '+',
            Trade::TrainingHall => 'H',
            Trade::Inn => 'I',
            Trade::Tavern => 'T',
            Trade::MagicStore => 'M',
        };
        Self::new(letter, Colour::Yellow, trade)
    }
}

impl From<Landmark> for Mark {
    fn from(Landmark { kind, name, .. }: Landmark) -> Self {
        let named = |glyph, colour| Self { is_named: true, ..Self::new(glyph, colour, &name) };
        match kind {
            LandmarkKind::Shop(trade) => trade.into(),
            LandmarkKind::Stairs(Slope::Up) => Symbol::StairsUp.into(),
            LandmarkKind::Stairs(Slope::Down) => Symbol::StairsDown.into(),
            LandmarkKind::Portal => named('Ω', Colour::Purple),
            LandmarkKind::Person => named('☺', Colour::White),
            LandmarkKind::Creature => named('☻', Colour::Red),
            LandmarkKind::Thing => {
                Self { meaning: name, is_named: true, ..Symbol::Landmark.into() }
            }
        }
    }
}

impl From<HeapKind> for Mark {
    fn from(heap: HeapKind) -> Self {
        match heap {
            HeapKind::Heap => Self::new('■', Colour::Yellow, "Something to take"),
            HeapKind::Remains => Self::new('%', Colour::Grey, "Remains"),
            HeapKind::Wares => Self::new('£', Colour::Yellow, "For sale"),
        }
    }
}

impl MapView<'_> {
    /// The party's own square has none.
    pub fn marks(&self, gallery: &Gallery) -> Marks {
        let (game, sightings) = (self.game, self.game.senses().sightings());
        let band = |square| {
            Some(Mark::of_band(*sightings.get(&square)?, game.chart().bands.get(&square)?.temper))
        };
        let goals: Vec<_> = game.quest_squares().map(|(square, _)| square).collect();
        let goal = |square| goals.contains(&square).then(|| Symbol::Quest.into());
        self.squares()
            .filter(|&square| square != game.state().place.at)
            .filter_map(|square| {
                Some((
                    square,
                    band(square).or(goal(square)).or_else(|| self.mark(gallery, square))?,
                ))
            })
            .collect()
    }

    /// Notes, traps and heaps show even on a square that is otherwise unknown.
    fn mark(&self, gallery: &Gallery, square: Square) -> Option<Mark> {
        let (game, sees_all) = (self.game, self.knowledge == Knowledge::Everything);
        let trapped = game.chart().traps.get(&square) == Some(&TrapState::Spotted)
            || (sees_all && game.site().armed_trap(square).is_some());
        let heap = HeapKind::at(game, square).map(Mark::from);
        let fixture = known_fixture(game, square);
        let is_landmark = fixture.is_some_and(|it| it.role.is_exit() || it.role.altar().is_some());
        if game.chart().notes.contains_key(&square) {
            Some(Symbol::Note.into())
        } else if trapped {
            Some(Symbol::Trap.into())
        } else if !self.knows(square) || (heap.is_some() && !is_landmark) {
            heap
        } else {
            fixture.and_then(Mark::of_fixture).or_else(|| self.mark_of_map(gallery, square))
        }
    }

    /// What the map's own drawings and events make of a square.
    fn mark_of_map(&self, gallery: &Gallery, square: Square) -> Option<Mark> {
        let game = self.game;
        let landmark = landmark_at(game.facts(), gallery, square).map(Mark::from);
        let is_special = self.knowledge == Knowledge::Everything && game.facts().is_special(square);
        let is_dead = game.map().cell(square)?.anti_magic;
        landmark
            .or(is_dead.then(|| Symbol::AntiMagic.into()))
            .or(is_special.then(|| Symbol::Special.into()))
    }
}
