//! One moment of a battle's animation.

use crate::content::Colour;
use crate::content::art::{ArtKind, Cycle};
use crate::game::{Mood, Noise};
use crate::gfx::Figure;
use crate::rules::Square;
use crate::rules::combat::FighterId;
use crate::rules::magic::Element;
use crate::screens::battlefield::token::{Act, Token};
use crate::screens::{Canvas, Moment, Session};
use crate::text::Keyword;

/// An icon, laid over some squares.
#[derive(Clone)]
pub(super) struct Visual {
    pub icon: String,
    pub mirrored: bool,
    pub squares: Vec<Square>,
}

impl Visual {
    pub fn burst(kind: &str, squares: Vec<Square>) -> Self {
        Self { icon: format!("burst-{kind}"), mirrored: false, squares }
    }

    pub fn bolt(element: Element) -> Self {
        Self { icon: format!("bolt-{}", element.spelling()), mirrored: false, squares: Vec::new() }
    }

    /// An arrow that points from one square to the other.
    pub fn arrow(from: Square, to: Square) -> Self {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let way = match (2 * dy.abs() <= dx.abs(), 2 * dx.abs() <= dy.abs(), dy < 0) {
            (true, ..) => "across",
            (_, true, true) => "up",
            (_, true, false) => "down",
            (_, false, true) => "rising",
            (_, false, false) => "falling",
        };
        Self { icon: format!("arrow-{way}"), mirrored: dx < 0, squares: Vec::new() }
    }

    pub fn draw(&self, session: &Session, canvas: &mut Canvas, moment: Moment) {
        let Some(art) = canvas.looks.gallery.find(ArtKind::Icons, &self.icon) else { return };
        for area in self.squares.iter().filter_map(|&square| session.camera.area_of(square)) {
            canvas.acting(
                Figure { mirrored: self.mirrored, ..Figure::new(art, area) },
                Cycle::Idle,
                moment,
            );
        }
    }
}

#[derive(Default)]
pub(super) struct Beat {
    /// In ticks for each point of message delay.
    pub length: u32,
    pub actor: Option<FighterId>,
    /// It shows only a step of a walk.
    pub is_step: bool,
    /// What the view must show.
    pub focus: Vec<Square>,
    pub visual: Option<Visual>,
    /// A fighter, and how it is shown from now on.
    pub change: Option<(FighterId, Token)>,
    /// What a fighter does for as long as this lasts.
    pub act: Option<(FighterId, Act)>,
    /// A master, who is shown large.
    pub entrance: Option<FighterId>,
    /// The damage or healing to print over that fighter.
    pub figure: Option<(String, Colour)>,
    pub words: Option<(Mood, String)>,
    pub noise: Option<Noise>,
}
