//! The figures of a game that the bot has played.

use serde::Serialize;

use super::party_level;
use crate::game::{Game, PARTY_SIZE};
use crate::rules::{Creature, Rules};

#[derive(Debug, Default, Serialize)]
pub(crate) struct Report {
    /// `won` or `lost`.
    pub outcome: &'static str,
    /// Why the bot stopped, if it lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The key of the ending that it came to, in a game that has several.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<String>,
    pub day: u32,
    pub keys: u32,
    /// Including those that a reload undid.
    pub battles: u32,
    pub reloads: u32,
    pub maps_visited: usize,
    /// The lowest floor reached, in a game that has floors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deepest: Option<u8>,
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
    /// For each member, the latest book from which they know a spell, or 0. Left out if none does.
    #[serde(skip_serializing_if = "is_unread")]
    pub books: [u8; PARTY_SIZE],
    /// The best alignment record in the party, where there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piety: Option<i32>,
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
                day: game.state().clock.now.day(),
                level: party_level(game),
                xp: experience(game),
                gold: wealth(game),
                books: game.party().members.each_ref().map(|it| latest_book(game.rules(), it)),
                piety: game.party().members.iter().filter_map(|it| Some(it.faith?.record)).max(),
                ..MapReport::default()
            });
            self.maps.len() - 1
        });
        &mut self.maps[index]
    }

    /// Fills in the figures of the game's end.
    pub(super) fn close(&mut self, game: &Game) {
        self.day = game.state().clock.now.day();
        self.deepest = game.world().has_floors().then_some(game.state().delve.deepest);
        self.maps_visited = game.state().atlas.iter().count();
        self.levels = game.party().members.iter().map(|member| member.level).collect();
        (self.xp, self.gold) = (experience(game), wealth(game));
    }
}

fn latest_book(rules: &Rules, member: &Creature) -> u8 {
    member.spellbook.learnt().iter().map(|it| rules.book_spells[it.spell].volume).max().unwrap_or(0)
}

fn is_unread(books: &[u8; PARTY_SIZE]) -> bool {
    *books == [0; PARTY_SIZE]
}

fn experience(game: &Game) -> u32 {
    game.party().members.iter().map(|member| member.experience).max().unwrap_or(0)
}

fn wealth(game: &Game) -> u32 {
    game.party().purse.gold + game.party().purse.bank
}
