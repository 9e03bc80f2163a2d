//! What the party takes to be on a square: its fixture, its heap and its band.

use crate::content::art::noise;
use crate::game::{Fixture, Game, Heap, Role, Sighting, Temper, TrapState};
use crate::rules::{Condition, ItemTraits, Monster, Square};

/// A trap is hidden until it has been spotted or sprung.
pub(super) fn known_fixture(game: &Game, square: Square) -> Option<&Fixture> {
    let is_found = game.chart().traps.contains_key(&square);
    game.site().fixture(square).filter(|fixture| fixture.role != Role::Trap || is_found)
}

pub(super) fn known_heap(game: &Game, square: Square) -> Option<&Heap> {
    game.chart().heaps.get(&square).filter(|heap| heap.is_known)
}

/// What a heap looks like from afar.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display, strum::VariantArray)]
pub(super) enum HeapKind {
    Heap,
    Remains,
    Wares,
}

impl HeapKind {
    pub fn at(game: &Game, square: Square) -> Option<Self> {
        let heap = known_heap(game, square)?;
        let is_carrion =
            heap.gold == 0 && heap.items.iter().all(|it| it.is(game.rules(), ItemTraits::CORPSE));
        Some(match () {
            () if game.site().is_shop(square) => Self::Wares,
            () if is_carrion => Self::Remains,
            () => Self::Heap,
        })
    }
}

/// The kind that leads a band. While anyone hallucinates it seems another each turn, which is
/// picked by a hash so that looking never moves the rules' generator.
pub(super) fn apparent_chief(game: &Game, square: Square) -> Option<&Monster> {
    let chief = game.chart().bands.get(&square)?.chief(game.rules())?;
    if !game.party().living().any(|member| member.is(Condition::Hallucinating)) {
        return Some(chief);
    }
    let kinds = game.rules().monsters.iter().map(|(_, kind)| kind);
    let others: Vec<_> = kinds.filter(|kind| kind.name != chief.name).collect();
    let fancy = noise(square.x.into(), square.y.into(), game.state().delve.turn);
    Some(others.get((fancy * others.len() as f32) as usize).copied().unwrap_or(chief))
}

/// As much of a band as the sighting tells.
pub(in crate::screens) fn band_name(
    game: &Game,
    square: Square,
    sighting: Sighting,
) -> Option<String> {
    let (band, chief) = (game.chart().bands.get(&square)?, apparent_chief(game, square)?);
    let chiefs = match band.troops.first()? {
        (1, _) => chief.name.clone(),
        (count, _) => format!("{count} {}", chief.plural),
    };
    let escort = if band.troops.len() > 1 { " and more" } else { "" };
    let manner = match (sighting, band.temper) {
        (Sighting::Warned, _) => return Some("Something dangerous".into()),
        (Sighting::Sensed, _) => ", sensed",
        (Sighting::Seen, Temper::Asleep) => ", asleep",
        (Sighting::Seen, Temper::Peaceful) => ", peaceful",
        (Sighting::Seen, Temper::Awake) => "",
    };
    let warning = if game.senses().is_deadly(square) { "Deadly! " } else { "" };
    Some(format!("{warning}{chiefs}{escort}{manner}"))
}

pub(super) fn fixture_name(game: &Game, square: Square) -> Option<String> {
    let name = &known_fixture(game, square)?.name;
    let is_spent = game.chart().traps.get(&square) == Some(&TrapState::Gone);
    Some(if is_spent { format!("{name}, now harmless") } else { name.clone() })
}

pub(super) fn heap_name(game: &Game, square: Square) -> Option<String> {
    Some(match &known_heap(game, square)?.items[..] {
        [] => "Gold".into(),
        [only] => only.name(game.rules()),
        [first, others @ ..] => format!("{} and {} more", first.noun(game.rules()), others.len()),
    })
}

/// All that the party knows to be on a square, for the map to say.
pub(in crate::screens) fn known_contents(game: &Game, square: Square) -> Vec<String> {
    let band = game.senses().sightings().get(&square).and_then(|&how| band_name(game, square, how));
    let is_charted = game.chart().knows(square) || game.chart().traps.contains_key(&square);
    let fixture = fixture_name(game, square).filter(|_| is_charted);
    [band, fixture, heap_name(game, square)].into_iter().flatten().collect()
}
