//! Under the party: the place, the day and time, the icons of spells, and the small map.

use super::weather::Weather;
use super::{Discovery, Knowledge, MapView};
use crate::content::Colour;
use crate::content::art::ArtKind;
use crate::game::{Game, LAST_DAY, Quirk, Realm, Setting, Sighting, tide};
use crate::gfx::{Point, Rect};
use crate::rules::magic::PartyEffect;
use crate::rules::settings::{Sight, Turns};
use crate::rules::{Hunger, Item, ItemTraits, Square};
use crate::screens::canvas::TILE;
use crate::screens::widgets::LOWER_SIDE;
use crate::screens::{Canvas, Session};
use crate::text::Keyword;

const FIRST_ICON: Point = LOWER_SIDE.corner().moved(4, 40);
const ICONS_ACROSS: i32 = 3;
const ICON_LIMIT: i32 = 3 * ICONS_ACROSS;
const SMALL_MAP_SQUARES: i16 = 7;
const SMALL_MAP_PITCH: i32 = 16;
const SMALL_MAP: Rect = Rect::new(504, 216, 112, 112);
/// The turns of Stop Time that each drawing of the hourglass stands for.
const TURNS_PER_GLASS: u16 = 20;

pub(in crate::screens) fn draw_instruments(session: &Session, canvas: &mut Canvas) {
    let game = &session.game;
    canvas.centred(LOWER_SIDE.inset(0, 4), whereabouts(game), Colour::Yellow);
    canvas.centred(LOWER_SIDE.inset(0, 21), clock(game), Colour::White);
    for (index, name) in (0..ICON_LIMIT).zip(icons(game)) {
        let at = FIRST_ICON.moved(index % ICONS_ACROSS * TILE, index / ICONS_ACROSS * TILE);
        canvas.named(ArtKind::Icons, &name, at.sized(TILE, TILE));
    }
    if session.options.small_map && game.map().setting != Setting::Outdoors {
        draw_small_map(game, canvas);
    }
}

fn whereabouts(game: &Game) -> String {
    let district = game.site().cell().and_then(|cell| cell.district.as_deref());
    let Some(room) = game.site().set_piece(game.state().place.at) else {
        return district.unwrap_or(&game.map().name).into();
    };
    let in_full = format!("Floor {}: {}", game.map().depth, room.name);
    if in_full.chars().count() < LOWER_SIDE.columns() { in_full } else { room.name.clone() }
}

fn clock(game: &Game) -> String {
    let (world, time) = (game.world(), game.state().clock.now);
    if let Some(Quirk::Tides) = game.site().quirk() {
        let (turn, until_flood) =
            (game.state().delve.turn, tide::until_flood(game.state().delve.turn));
        return match until_flood.checked_sub(tide::LOW_WATER_TURNS) {
            Some(until_ebb @ 1..) => format!("Turn {turn}   Ebb in {until_ebb}"),
            _ => format!("Turn {turn}   Flood in {until_flood}"),
        };
    }
    let deadline = world.has_deadline().then(|| format!(" of {LAST_DAY}"));
    let turn = (world.rules.settings.turns == Turns::Counted)
        .then(|| format!("   Turn {}", game.state().delve.turn));
    format!(
        "Day {}{}   {time}{}",
        time.day(),
        deadline.unwrap_or_default(),
        turn.unwrap_or_default()
    )
}

/// Ordinary compasses do not work underground, but those who delve carry better.
fn has_compass(game: &Game) -> bool {
    game.rules().settings.sight == Sight::ByLight
        || game.map().setting == Setting::Town
        || (game.map().setting == Setting::Dungeon
            && game.party().effects.has(PartyEffect::MagicCompass))
}

fn sky(game: &Game) -> String {
    if game.state().clock.now.is_night() {
        "moon".into()
    } else {
        Weather::of(game).map_or("sun".into(), Weather::drawing)
    }
}

fn icons(game: &Game) -> impl Iterator<Item = String> {
    let state = game.state();
    let sand = (state.party.effects.turns_left[PartyEffect::StopTime].saturating_sub(1)
        / TURNS_PER_GLASS)
        .min(4);
    let is_hungry = game.party().living().any(|member| member.hunger() >= Some(Hunger::Hungry));
    let is_warned =
        game.senses().sightings().values().any(|&sighting| sighting == Sighting::Warned);
    // A copy of the amulet passes for it until it is found out.
    let is_amulet = |item: &Item| {
        item.is(game.rules(), ItemTraits::OFFERING)
            || (item.is(game.rules(), ItemTraits::COUNTERFEIT) && item.secrets.appearance.is_some())
    };
    let icons = [
        (has_compass(game), format!("compass-{}", state.place.facing.spelling())),
        (game.map().setting != Setting::Dungeon && game.map().realm == Realm::Earth, sky(game)),
        (is_warned, "warning".into()),
        (is_hungry, "hunger".into()),
        (state.delve.recall > 0, "recall".into()),
        (state.party.items().any(is_amulet), "amulet".into()),
        (game.party().carries(game.rules(), ItemTraits::PASSPORT), "bell".into()),
        (game.senses().light() > 0, "light".into()),
        (state.march.searching, "search".into()),
        (game.party().effects.has(PartyEffect::Sanctuary), "shield".into()),
        (game.party().effects.has(PartyEffect::DetectTraps), "eye-green".into()),
        (game.party().effects.has(PartyEffect::SenseSpecial), "eye-purple".into()),
        (game.party().effects.has(PartyEffect::StopTime), format!("hourglass-{sand}")),
    ];
    icons.into_iter().filter_map(|(shown, name)| shown.then_some(name))
}

/// It shows which way the party faces only when a compass would.
fn draw_small_map(game: &Game, canvas: &mut Canvas) {
    let place = game.state().place;
    let first = Square::new(place.at.x - SMALL_MAP_SQUARES / 2, place.at.y - SMALL_MAP_SQUARES / 2);
    let view = MapView {
        game,
        knowledge: Knowledge::Explored,
        corner: SMALL_MAP.corner(),
        first,
        across: SMALL_MAP_SQUARES,
        pitch: SMALL_MAP_PITCH,
    };
    canvas.border(SMALL_MAP.inset(-6, -6), 1, Colour::Ash);
    view.draw(canvas, &view.marks(&canvas.looks.gallery), |canvas, area, how| {
        canvas.dither(area, Colour::Blue, if how == Discovery::Walked { 25 } else { 7 });
    });
    let marker =
        if has_compass(game) { ['▲', '►', '▼', '◄'][place.facing as usize] } else { '*' };
    MapView::stamp(canvas, view.area_of(place.at), marker, Colour::Yellow);
}
