//! Under the party: the place, the day and time, the icons of spells, and the small map.

use super::{Knowledge, Plan};
use crate::content::Colour;
use crate::content::art::ArtKind;
use crate::game::{Game, LAST_DAY, Realm, Setting};
use crate::gfx::Rect;
use crate::rules::Square;
use crate::rules::magic::Blessing;
use crate::screens::canvas::TILE;
use crate::screens::widgets::LOWER_SIDE;
use crate::screens::{Canvas, Desk};
use crate::text::Keyword;

const SMALL_MAP_SQUARES: i16 = 7;
const SMALL_MAP_PITCH: i32 = 16;
const SMALL_MAP: Rect = Rect::new(504, 216, 112, 112);
/// The turns of Stop Time that each drawing of the hourglass stands for.
const TURNS_PER_GLASS: u16 = 20;

pub(in crate::screens) fn draw_instruments(desk: &Desk, canvas: &mut Canvas) {
    let (game, time) = (&desk.game, desk.game.state().time);
    let district = game.cell().and_then(|cell| cell.district.as_deref());
    canvas.centred(LOWER_SIDE.inset(0, 4), district.unwrap_or(&game.map().name), Colour::Yellow);
    canvas.centred(
        LOWER_SIDE.inset(0, 21),
        format!("Day {} of {LAST_DAY}   {time}", time.day()),
        Colour::White,
    );
    for (index, name) in (0..).zip(icons(game)) {
        canvas.named(
            ArtKind::Icons,
            &name,
            LOWER_SIDE
                .corner()
                .moved(4 + index % 3 * TILE, 40 + index / 3 * TILE)
                .sized(TILE, TILE),
        );
    }
    if desk.options.small_map && game.map().setting != Setting::Outdoors {
        draw_small_map(game, canvas);
    }
}

/// Ordinary compasses do not work underground.
fn has_compass(game: &Game) -> bool {
    game.map().setting == Setting::Town
        || (game.map().setting == Setting::Dungeon && game.is_blessed(Blessing::MagicCompass))
}

fn icons(game: &Game) -> impl Iterator<Item = String> {
    let state = game.state();
    let sand = (state.blessings[Blessing::StopTime].saturating_sub(1) / TURNS_PER_GLASS).min(4);
    let icons = [
        (has_compass(game), format!("compass-{}", state.place.facing.spelling())),
        (
            game.map().setting != Setting::Dungeon && game.map().realm == Realm::Earth,
            if state.time.is_night() { "moon" } else { "sun" }.into(),
        ),
        (game.light() > 0, "light".into()),
        (state.searching, "search".into()),
        (game.is_blessed(Blessing::Sanctuary), "shield".into()),
        (game.is_blessed(Blessing::DetectTraps), "eye-green".into()),
        (game.is_blessed(Blessing::SenseSpecial), "eye-purple".into()),
        (game.is_blessed(Blessing::StopTime), format!("hourglass-{sand}")),
    ];
    icons.into_iter().filter_map(|(shown, name)| shown.then_some(name))
}

/// It shows which way the party faces only when a compass would.
fn draw_small_map(game: &Game, canvas: &mut Canvas) {
    let place = game.state().place;
    let first = Square::new(place.at.x - SMALL_MAP_SQUARES / 2, place.at.y - SMALL_MAP_SQUARES / 2);
    let plan = Plan {
        game,
        knowledge: Knowledge::Explored,
        corner: SMALL_MAP.corner(),
        first,
        across: SMALL_MAP_SQUARES,
        pitch: SMALL_MAP_PITCH,
    };
    canvas.border(SMALL_MAP.inset(-6, -6), 1, Colour::Ash);
    plan.draw(canvas, |canvas, area| canvas.dither(area, Colour::Blue, 25));
    let marker =
        if has_compass(game) { ['▲', '►', '▼', '◄'][place.facing as usize] } else { '*' };
    Plan::stamp(canvas, plan.area_of(place.at), marker, Colour::Yellow);
}
