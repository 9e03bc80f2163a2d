//! How a battle begins.

use super::{arena, field};
use crate::game::journey::{Journey, traps};
use crate::game::log::Mood;
use crate::game::phase::{Fight, Phase};
use crate::rules::combat::{Approach, Referee, Setup, Side};
use crate::rules::{Attitude, Conduct, Creature, Square};

/// Whom the party is to fight.
pub(crate) struct Foes {
    pub monsters: Vec<Creature>,
    pub surprised: Option<Side>,
    /// Theirs, until now. Everyone answers for attacking the peaceful.
    pub attitude: Attitude,
    /// Their square, if they are one of the floor's own bands.
    pub lair: Option<Square>,
}

impl Foes {
    pub fn hostile(monsters: Vec<Creature>, surprised: Option<Side>) -> Self {
        Self { monsters, surprised, attitude: Attitude::Hostile, lair: None }
    }

    pub fn peaceful(monsters: Vec<Creature>) -> Self {
        Self { attitude: Attitude::Peaceful, ..Self::hostile(monsters, None) }
    }
}

pub(crate) fn begin(
    journey: &mut Journey,
    Foes { monsters, surprised, attitude, lair }: Foes,
) -> Phase {
    let rules = journey.cx.rules();
    traps::pull_free(&mut journey.cx, journey.party);
    if attitude == Attitude::Peaceful {
        if let Some(chief) = monsters.first().and_then(|it| it.monster(rules)) {
            journey.party.judge(&mut journey.cx, Conduct::Angering(chief));
        }
        journey.party.judge(&mut journey.cx, Conduct::StrikingPeaceful);
    }
    if let Some(arena) = journey.cx.world.arena_of(&monsters).filter(|_| lair.is_some()) {
        return arena::begin(journey, arena, lair);
    }
    if surprised == Some(Side::Monsters) {
        journey.cx.tell(Mood::Good, "You take them by surprise!");
    }
    if let Some(story) = journey.story {
        story.portrait = None;
    }
    journey.journal.note_monsters(&monsters);
    // The party faces a band of the floor, or what the story has shown it, unless caught unawares.
    let is_faced = (lair.is_some() || journey.story.is_some()) && surprised != Some(Side::Party);
    let (party, site) = (&*journey.party, journey.atlas.site(journey.cx.world, *journey.place));
    let setup = Setup {
        approach: if is_faced { Approach::Ahead } else { Approach::Any },
        field: field::survey(site, journey.cx.rng),
        party: party.in_formation(),
        allies: party.followers(),
        facing: site.place.facing,
        monsters,
        surprised,
        purse: party.purse.gold,
        surroundings: journey.facts().surroundings(),
        attitude,
    };
    let mut battle = setup.begin(&mut Referee { rules, rng: journey.cx.rng });
    journey.party.difficulty.temper(&mut battle);
    journey.party.name_pets(&mut battle);
    Phase::Battle(Box::new(Fight { battle, lair, arena: None }))
}
