//! The figures of a game that the bot has played.

use serde::Serialize;

use super::party_level;
use crate::game::Game;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Report {
    /// `won` or `lost`.
    pub outcome: &'static str,
    /// Why the bot stopped, if it lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub day: u32,
    pub keys: u32,
    /// Including those that a reload undid.
    pub battles: u32,
    pub reloads: u32,
    pub maps_visited: usize,
    pub levels: Vec<u8>,
    /// The most that any member has.
    pub xp: u32,
    /// Carried and banked.
    pub gold: u32,
    pub hash: String,
    /// In the order reached.
    pub maps: Vec<MapReport>,
}

/// How the party stood on first reaching a map, and what befell it there in all.
#[derive(Debug, Default, Serialize)]
pub(crate) struct MapReport {
    pub map: String,
    pub day: u32,
    pub level: u8,
    pub xp: u32,
    pub gold: u32,
    pub battles: u32,
    /// Members killed or turned to stone, in battles that the party survived.
    pub deaths: usize,
    pub reloads: u32,
}

impl Report {
    /// The entry of the map that the party is on.
    pub(super) fn here(&mut self, game: &Game) -> &mut MapReport {
        let key = game.world().maps.names.key(game.state().place.map);
        let index = self.maps.iter().position(|it| it.map == key).unwrap_or_else(|| {
            self.maps.push(MapReport {
                map: key.into(),
                day: game.state().time.day(),
                level: party_level(game),
                xp: experience(game),
                gold: wealth(game),
                ..MapReport::default()
            });
            self.maps.len() - 1
        });
        &mut self.maps[index]
    }

    /// Fills in the figures of the game's end.
    pub(super) fn close(&mut self, game: &Game) {
        self.day = game.state().time.day();
        self.maps_visited = game.state().atlas.len();
        self.levels = game.state().party.iter().map(|member| member.level).collect();
        (self.xp, self.gold) = (experience(game), wealth(game));
    }
}

fn experience(game: &Game) -> u32 {
    game.state().party.iter().map(|member| member.experience).max().unwrap_or(0)
}

fn wealth(game: &Game) -> u32 {
    game.state().gold + game.state().bank
}
