//! Reads the world: terrain, maps, the story's names, and the campaign.

mod arena;
mod branches;
mod campaign;
mod clutter;
mod dungeon;
mod epilogue;
mod fixtures;
mod grid;
mod map;
mod outline;
mod plot;
mod quests;
mod realms;
mod scope;
mod shop;
mod statement;
mod story;
mod terrain;

use std::collections::BTreeMap;

use outline::Outline;
use scope::Scope;
use strum::{Display, VariantArray};

use super::Looks;
use super::art::ArtKind;
use super::records::declare;
use super::rules::Powers;
use crate::content::{ContentFile, GameFiles};
use crate::game::{Clue, Flag, Person, World};
use crate::rules::{Catalog, Names, Rules};
use crate::text::{Line, Parsed};

/// The lines of a file that are still to be read.
type Lines<'a> = std::iter::Peekable<std::vec::IntoIter<Line<'a>>>;

#[derive(Clone, Copy, Display, VariantArray)]
enum Declaration {
    Flag,
    Clue,
    Person,
}

/// What `roms/story/` declares for the maps to use.
struct Cast {
    flags: Names<Flag>,
    clues: Catalog<Clue>,
    people: BTreeMap<String, Person>,
}

pub(super) fn load(
    game_files: GameFiles,
    looks: &Looks,
    rules: Rules,
    powers: &Powers,
) -> Parsed<World> {
    let terrains = terrain::load(game_files, &looks.gallery)?;
    let fixtures = fixtures::load(game_files, &looks.gallery, powers, &rules.monsters.names)?;
    let cast = cast(game_files, looks)?;
    let map_files = game_files.texts("maps")?;
    // Every map's grid and arrivals are read first, so that any map may lead to any other.
    let mut map_names = Names::new();
    let outlines: BTreeMap<_, _> = map_files
        .iter()
        .map(|file| Outline::read(file, &mut map_names, &terrains))
        .collect::<Parsed<_>>()?;
    let arena_files = game_files.texts_by_origin("arenas")?;
    let arena_names = arena::names(&arena_files)?;
    let scope = Scope {
        arena_names: &arena_names,
        looks,
        songs: game_files.files.songs().map(ContentFile::stem).collect(),
        rules: &rules,
        powers,
        cast: &cast,
        fixtures: &fixtures,
        map_names: &map_names,
        outlines: &outlines,
    };
    let campaign = campaign::load(game_files, &scope)?;
    let (mut maps, mut entrances) = (BTreeMap::new(), Vec::new());
    for &id in outlines.keys() {
        let (map, own) = map::read(&scope, id, campaign.quest)?;
        maps.insert(id, map);
        entrances.extend(own);
    }
    branches::add_campaigns_quest(campaign.quest, &fixtures, &mut maps, &mut entrances);
    let climb = branches::climb(game_files, &scope)?;
    let mut all_names = map_names.clone();
    let floors = dungeon::floors(game_files, &scope, &mut all_names, &mut maps)?;
    let set_pieces = dungeon::set_pieces(game_files, &scope)?;
    let maps = Catalog::new(all_names, maps);
    let arenas = arena::load(&arena_files, &scope, &maps)?;
    let clutter = clutter::load(game_files.files, &scope)?;
    let quests = quests::load(game_files, &scope, &maps)?;
    let epilogue = epilogue::load(game_files, &scope)?;
    let Cast { flags, clues, people } = cast;
    let (people, traps) = (people.into_values().collect(), powers.traps.clone());
    Ok(World {
        ruleset: game_files.ruleset,
        rules,
        maps,
        arenas,
        clutter,
        floors,
        entrances,
        climb,
        fixtures,
        set_pieces,
        terrains,
        flags,
        clues,
        people,
        traps,
        campaign,
        quests,
        epilogue,
    })
}

fn cast(game_files: GameFiles, looks: &Looks) -> Parsed<Cast> {
    let (mut flags, mut clue_names) = (Names::new(), Names::new());
    let (mut clues, mut people) = (BTreeMap::new(), BTreeMap::new());
    for file in game_files.texts("story")? {
        for mut line in file.lines() {
            match line.keyword()? {
                Declaration::Flag => _ = declare(&mut flags, &mut line)?,
                Declaration::Clue => {
                    _ = clues.insert(declare(&mut clue_names, &mut line)?, Clue(line.text(300)?))
                }
                Declaration::Person => {
                    // The key also names the drawing, so it is read from a copy of the line.
                    let key = { line }.name("a key")?;
                    let person = Person {
                        art: looks.gallery.read(ArtKind::People, &mut line)?,
                        name: line.text(30)?,
                    };
                    if people.insert(key, person).is_some() {
                        return Err(line.error("another person has this key"));
                    }
                }
            }
            line.finish()?;
        }
    }
    Ok(Cast { flags, clues: Catalog::new(clue_names, clues), people })
}
