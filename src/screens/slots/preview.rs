//! A saved game, as the lists show it.

use crate::content::{Colour, Content};
use crate::game::{Death, Game, Phase};
use crate::gfx::Rect;
use crate::rules::calling;
use crate::save::SavedGame;
use crate::screens::Canvas;
use crate::screens::views::draw_view;

const DETAILS: Rect = Rect::new(360, 226, 264, 116);

pub(super) struct Preview {
    /// Kept ready so that its view can be drawn.
    game: Box<Game>,
    seconds_played: u32,
    pub mod_name: Option<String>,
}

impl Preview {
    pub fn new(saved: SavedGame, content: &Content) -> Self {
        Self {
            game: Box::new(content.resume(saved.state)),
            seconds_played: saved.seconds_played,
            mod_name: saved.provenance.mod_name,
        }
    }

    pub fn day(&self) -> u32 {
        self.game.state().clock.now.day()
    }

    /// Short enough for a row of a list.
    pub fn whereabouts(&self) -> String {
        match self.game.map().depth {
            _ if !self.game.world().has_floors() => self.game.map().name.clone(),
            0 if let Some(depth) = self.game.map().off => format!("Depths: off {depth}"),
            0 => "Depths: the town".into(),
            depth => format!("Depths: floor {depth}"),
        }
    }

    /// When and where it is, and what the party is in the middle of.
    pub fn moment(&self) -> String {
        let doing = match self.game.phase() {
            Phase::Roaming => "",
            Phase::Battle(_) => ", in a fight",
            Phase::Encounter(_) => ", facing foes",
            Phase::Spoils(_) => ", after a fight",
            Phase::Shop(..) => ", in a shop",
            _ => ", in a scene",
        };
        let now = self.game.state().clock.now;
        format!("Day {}, {now}, {}{doing}", now.day(), self.whereabouts())
    }

    /// What the party sees, and who is in it.
    pub fn draw(&self, canvas: &mut Canvas) {
        let Self { game, seconds_played, .. } = self;
        draw_view(game, canvas);
        canvas.hotspots.clear();
        let played = format!("{}h {:02}m", seconds_played / 3600, seconds_played / 60 % 60);
        let label = match game.state().delve.death {
            Death::Forgiving => "Played",
            Death::Permanent => "Permanent death. Played",
        };
        canvas.entry(DETAILS.corner(), DETAILS.columns(), label, played, Colour::White);
        for (row, member) in (1..).zip(&game.party().members) {
            let rank = calling::name_or_class(member, game.rules())
                .map(|trade| format!("{trade} {:>2}", member.level))
                .unwrap_or_default();
            let at = DETAILS.corner().cell(0, row);
            canvas.entry(at, DETAILS.columns(), &member.name, rank, Colour::White);
        }
    }
}
