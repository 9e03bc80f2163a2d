//! Sets an arena's stage, as the story has left it.

use crate::game::journey::Journey;
use crate::game::log::Mood;
use crate::game::party::Difficulty;
use crate::game::phase::{Fight, Phase};
use crate::game::world::{Arena, Requirement};
use crate::rules::combat::{Muster, Referee, Stage};
use crate::rules::magic::Surroundings;
use crate::rules::{Id, Square};

/// `lair` is the square of the floor's band whose arena it is.
pub(crate) fn begin(journey: &mut Journey, id: Id<Arena>, lair: Option<Square>) -> Phase {
    let (world, facts) = (journey.cx.world, journey.facts());
    let (arena, party) = (&world.arenas[id], facts.party);
    let holds = |requirement: &Requirement| facts.holds(requirement);
    let mut field = arena.field.clone();
    for (_, ground, squares) in arena.fittings.iter().filter(|(it, ..)| holds(it)) {
        squares.iter().for_each(|&square| field.set(square, *ground));
    }
    let givens = arena.givens.iter().filter(|(test, _)| facts.passes(*test));
    let (switches, difficulty) = (givens.map(|&(_, switch)| switch).collect(), party.difficulty);
    let muster = Muster {
        field,
        party: party.in_formation(),
        allies: party.followers(),
        start: &arena.start,
        facing: arena.facing,
        troops: arena.troops.iter().filter(|(it, _)| holds(it)).map(|&(_, it)| it).collect(),
        stage: Stage::new(arena.plot.clone(), switches, difficulty == Difficulty::Gentle),
        purse: party.purse.gold,
        // An arena has lights of its own, until its plot puts them out.
        surroundings: Surroundings { is_dark: false, ..facts.surroundings() },
    };
    let mut battle = muster.begin(&mut Referee { rules: &world.rules, rng: journey.cx.rng });
    difficulty.temper(&mut battle);
    journey.party.name_pets(&mut battle);
    let foes = battle.roster.fighters.iter().filter(|it| it.is_principal_foe());
    journey.journal.note_monsters(foes.map(|it| &it.creature));
    journey.cx.tell(Mood::Story, &arena.about);
    journey.story.iter_mut().for_each(|story| story.portrait = None);
    Phase::Battle(Box::new(Fight { battle, lair, arena: Some(id) }))
}
