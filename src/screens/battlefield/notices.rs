//! What an arena shows of its plot: hazards, warnings, and what there is to be done.

use super::camera::Camera;
use super::token::Token;
use crate::content::Colour;
use crate::content::art::ArtKind;
use crate::gfx::{Figure, GLYPH_HEIGHT, Rect};
use crate::rules::combat::plot::{Squares, Task};
use crate::rules::combat::{Battle, FighterId};
use crate::rules::{ArtId, Square};
use crate::screens::Canvas;
use crate::screens::canvas::VIEW;

const BADGE: i32 = 16;

#[derive(Default)]
pub(in crate::screens) struct Notices {
    hazards: Vec<(ArtId, Square)>,
    /// The squares that are to be struck, and by what.
    warnings: Vec<(Squares, String)>,
    /// The squares to stand on.
    stations: Squares,
    shunned: Squares,
    /// Those that a goal is about, each with the icon that says how.
    subjects: Vec<(FighterId, &'static str)>,
    /// The most pressing goal.
    banner: Option<String>,
}

impl Notices {
    pub fn of(battle: &Battle) -> Self {
        let (mut notices, Some(stage)) = (Self::default(), &battle.stage) else {
            return Self::default();
        };
        for hazard in stage.hazards(battle) {
            notices.hazards.extend(hazard.squares.iter().map(|&square| (hazard.art, square)));
        }
        for (warning, threat) in stage.impending(battle) {
            notices.warnings.push((warning.squares.clone(), threat.power.name.clone()));
        }
        for goal in stage.goals(battle) {
            notices.banner.get_or_insert_with(|| goal.text.clone());
            let mut mark = |kind, icon| {
                notices.subjects.extend(battle.roster.of_kind(kind).map(|(id, _)| (id, icon)));
            };
            match goal.task {
                Task::Strike(kind) => mark(kind, "goal-strike"),
                Task::Guard(kind) => mark(kind, "goal-guard"),
                Task::Spare(kind) => mark(kind, "goal-spare"),
                Task::Hold(_, ref squares) => notices.stations.extend(squares),
                Task::Shun(ref squares) => notices.shunned.extend(squares),
                Task::Heed => {}
            }
        }
        notices
    }

    /// What is about to fall on a square.
    pub fn threat_to(&self, square: Square) -> Option<&str> {
        self.warnings.iter().find(|(it, _)| it.contains(&square)).map(|(_, name)| name.as_str())
    }

    /// For the field in little.
    pub fn colour_of(&self, square: Square) -> Option<Colour> {
        let station = self.stations.contains(&square).then_some(Colour::Green);
        self.threat_to(square).map(|_| Colour::Yellow).or(station)
    }

    pub(super) fn draw_under(&self, camera: Camera, canvas: &mut Canvas) {
        for &(art, square) in &self.hazards {
            camera
                .area_of(square)
                .into_iter()
                .for_each(|area| canvas.figure(Figure::new(art, area)));
        }
        let warned: Squares = self.warnings.iter().flat_map(|(it, _)| it).copied().collect();
        let layers = [
            (&self.shunned, "mark-shun"),
            (&self.stations, "mark-hold"),
            (&warned, "mark-warning"),
        ];
        for (squares, tile) in layers {
            for area in squares.iter().filter_map(|&square| camera.area_of(square)) {
                canvas.named(ArtKind::Tiles, tile, area);
            }
        }
    }

    pub(super) fn draw_over(&self, camera: Camera, canvas: &mut Canvas, tokens: &[Token]) {
        for &(id, icon) in &self.subjects {
            let token = tokens.get(id.0).filter(|token| token.is_seen());
            let Some(area) = token.and_then(|it| camera.area_of_body(it.body())) else { continue };
            let area = area.intersection(VIEW);
            if camera.shows_all {
                canvas.border(area.inset(-1, -1), 2, Colour::Yellow);
            } else {
                canvas.named(ArtKind::Icons, icon, area.corner().sized(BADGE, BADGE));
            }
        }
    }

    /// Across the top of the view, unless that would hide the square that the player is looking at.
    pub fn draw_banner(&self, camera: Camera, canvas: &mut Canvas, focus: Square) {
        let Some(text) = &self.banner else { return };
        let top = Rect { height: GLYPH_HEIGHT, ..VIEW };
        let is_in_the_way = camera.area_of(focus).is_some_and(|area| area.overlaps(top));
        let strip = if is_in_the_way { Rect { y: VIEW.bottom() - top.height, ..top } } else { top };
        canvas.fill(strip, Colour::Black);
        canvas.centred(strip, text, Colour::Yellow);
    }
}
