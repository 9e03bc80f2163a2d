//! How a battle begins.

use super::field;
use crate::game::journey::Journey;
use crate::game::log::Mood;
use crate::game::party::Member;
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
    if attitude == Attitude::Peaceful {
        if let Some(chief) = monsters.first().and_then(|it| it.monster(rules)) {
            journey.party.judge(&mut journey.cx, Conduct::Angering(chief));
        }
        journey.party.judge(&mut journey.cx, Conduct::StrikingPeaceful);
    }
    if surprised == Some(Side::Monsters) {
        journey.cx.tell(Mood::Good, "You take them by surprise!");
    }
    if let Some(story) = journey.story {
        story.portrait = None;
    }
    journey.journal.note_monsters(&monsters);
    // The party has turned to face a band of the floor, unless it was caught unawares.
    let is_faced = lair.is_some() && surprised != Some(Side::Party);
    let (party, site) = (&*journey.party, journey.atlas.site(journey.cx.world, *journey.place));
    let setup = Setup {
        approach: if is_faced { Approach::Ahead } else { Approach::Any },
        field: field::survey(site, journey.cx.rng),
        party: Member::all().map(|who| party.warded(who)).zip(party.formation).collect(),
        allies: party.allies.0.clone(),
        facing: site.place.facing,
        monsters,
        surprised,
        purse: party.purse.gold,
        surroundings: journey.facts().surroundings(),
        attitude,
    };
    let battle = setup.begin(&mut Referee { rules, rng: journey.cx.rng });
    Phase::Battle(Box::new(Fight { battle, lair }))
}
