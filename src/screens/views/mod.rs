//! Pictures of the world, for the view box and beside it.

mod bearings;
mod chart;
mod contents;
mod description;
mod first_person;
mod instruments;
mod landmarks;
mod marks;
mod overland;
mod stride;
mod weather;

pub(super) use bearings::{bearings_page, directions, offset, ways};
pub(super) use chart::{Discovery, Knowledge, MapView};
pub(super) use contents::{band_name, known_contents};
pub(super) use instruments::draw_instruments;
pub(super) use landmarks::{LandmarkKind, landmark_at, landmarks};
pub(super) use marks::{Mark, Marks, Symbol};
pub(super) use overland::{SIGHT, area_in_view, draw_terrain};
pub(super) use stride::Stride;

use super::canvas::VIEW;
use super::widgets::draw_party;
use super::{Canvas, Moment, Session};
use crate::content::Colour;
use crate::content::art::{ArtKind, Cycle};
use crate::game::{Encounter, Game, Phase, Portrait, Setting, Temper};
use crate::gfx::{Figure, GLYPH_WIDTH, Rect};
use crate::rules::ArtId;

const PLATE_HEIGHT: i32 = 22;
/// Where someone stands who faces the party.
const FOREGROUND: Rect = Rect::new(VIEW.x + 48, VIEW.y + 76, 240, 240);
/// The same for one who has followers, and for them.
const FRONT_RANK: Rect = Rect { y: VIEW.y + 136, ..VIEW.centre(192, 192) };
const LEFT_FLANK: Rect = Rect::new(VIEW.x, VIEW.y + 120, 144, 144);
const RIGHT_FLANK: Rect = Rect { x: VIEW.right() - LEFT_FLANK.width, ..LEFT_FLANK };
/// The head and shoulders of someone who is talking.
const CLOSE_UP: Rect = Rect { y: VIEW.bottom() - 320, ..VIEW.centre(320, 320) };
/// For how long they talk after each key.
const SPEECH: Moment = Moment(25);

/// The whole adventuring screen, but for its menu.
pub(super) fn draw_adventure(session: &Session, canvas: &mut Canvas) {
    match session.stride {
        Some(stride) => stride.draw(&session.game, canvas),
        None => draw_view(&session.game, canvas),
    }
    canvas.stage(session);
    draw_party(canvas, &session.game, Some(session.active));
    draw_instruments(session, canvas);
    if canvas.is_narrated && session.game.is_roaming() {
        let surroundings = bearings::surroundings(&session.game, &canvas.looks.gallery);
        canvas.description.splice(..0, surroundings);
    }
}

/// The surroundings, and whatever the story or an encounter puts before them.
pub(super) fn draw_view(game: &Game, canvas: &mut Canvas) {
    if let Phase::Encounter(encounter) = game.phase() {
        let mut kinds: Vec<_> =
            encounter.monsters.iter().map(|monster| monster.art(game.rules())).collect();
        kinds.dedup();
        draw_backdrop(game, canvas);
        return draw_band(game, canvas, &kinds, encounter);
    }
    match game.portrait() {
        Some(portrait) => draw_portrait(game, canvas, portrait),
        None if game.map().setting == Setting::Outdoors => overland::draw(game, canvas),
        None => first_person::draw(game, canvas, first_person::Focus::Distance),
    }
}

/// The surroundings, with room in the middle for a figure.
fn draw_backdrop(game: &Game, canvas: &mut Canvas) {
    match game.site().terrain(game.state().place.at) {
        Some(terrain) => canvas.picture(terrain.backdrop, VIEW),
        None => first_person::draw(game, canvas, first_person::Focus::Figure),
    }
}

fn draw_portrait(game: &Game, canvas: &mut Canvas, portrait: &Portrait) {
    let art = portrait.art;
    match canvas.looks.gallery.kind(art) {
        ArtKind::Pictures => canvas.group_picture(art, game.rules(), &game.party().members),
        kind => {
            draw_backdrop(game, canvas);
            let figure = match canvas.looks.gallery.face_of(art) {
                Some(face) => Figure::new(face, CLOSE_UP),
                None if matches!(kind, ArtKind::Props | ArtKind::Walls) => {
                    Figure::new(art, standing(canvas, art))
                }
                None => Figure::new(art, FOREGROUND),
            };
            let cycle = if canvas.moment < SPEECH { Cycle::Talk } else { Cycle::Idle };
            canvas.acting(figure, cycle, canvas.moment);
        }
    }
    if let Some(caption) = &portrait.caption {
        draw_caption(canvas, caption);
    }
}

/// Where a prop goes when it is looked at closely: as large as fits, on the ground.
pub(super) fn standing(canvas: &Canvas, art: ArtId) -> Rect {
    let size = canvas.looks.gallery.label(art).size;
    let scale = (320.0 / size.x).min(300.0 / size.y);
    let area = VIEW.centre((size.x * scale) as i32, (size.y * scale) as i32);
    Rect { y: FOREGROUND.bottom() - area.height, ..area }
}

/// A name on a plate at the foot of the view.
pub(super) fn draw_caption(canvas: &mut Canvas, caption: &str) {
    draw_plate(canvas, VIEW.bottom() - PLATE_HEIGHT - 2, caption);
}

/// The same at its head.
pub(super) fn draw_headline(canvas: &mut Canvas, headline: &str) {
    draw_plate(canvas, VIEW.y + 2, headline);
}

fn draw_plate(canvas: &mut Canvas, y: i32, words: &str) {
    // Half a word may be another word.
    let lines = textwrap::wrap(words, VIEW.columns() - 2);
    let caption = lines.first().map_or("", |it| it.trim_end_matches(','));
    let width = (caption.chars().count() as i32 + 2) * GLYPH_WIDTH;
    let plate = Rect { y, ..VIEW.centre(width, PLATE_HEIGHT) };
    canvas.fill(plate, Colour::Black);
    canvas.border(plate, 1, Colour::Yellow);
    canvas.centred(plate.inset(0, 3), caption, Colour::White);
}

/// The first kind in front, and up to two more of the band behind it. In the dark they are shapes.
fn draw_band(game: &Game, canvas: &mut Canvas, kinds: &[ArtId], encounter: &Encounter) {
    let is_dark = game.map().setting == Setting::Dungeon && game.senses().is_dark();
    let (count, silhouette) = (encounter.monsters.len(), is_dark.then_some(Colour::Black));
    let followers = kinds.iter().cycle().skip(1).take(count.saturating_sub(1));
    for (&art, (area, mirrored)) in followers.zip([(LEFT_FLANK, false), (RIGHT_FLANK, true)]) {
        canvas.figure(Figure { mirrored, silhouette, ..Figure::new(art, area) });
    }
    let is_peaceful = game.met_band().is_some_and(|(_, band)| band.temper == Temper::Peaceful);
    let cycle = if encounter.alert && !is_peaceful { Cycle::Threaten } else { Cycle::Idle };
    if let Some(&art) = kinds.first() {
        let figure = Figure::new(art, if count > 1 { FRONT_RANK } else { FOREGROUND });
        canvas.acting(Figure { silhouette, ..figure }, cycle, canvas.moment);
    }
}
