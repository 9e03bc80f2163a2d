//! `freedom roms check`: validates the content, and counts it.

use std::collections::BTreeSet;

use clap::Args;
use serde_json::{Map, Value};
use strum::VariantArray;

use crate::cli::{Common, Outcome, print};
use crate::content::art::ArtKind;
use crate::content::{Content, prove};
use crate::game::{Setting, World};
use crate::gfx::{Figure, Rect, bitmap};
use crate::rules::combat::Aura;
use crate::rules::{Intrinsics, Ruleset};
use crate::sound::Bank;
use crate::text::FileError;

#[derive(Args)]
pub(in crate::cli) struct Check {
    /// Print the counts as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, common: &Common) -> Outcome {
        let content = Content::load(common.roms.as_deref())?;
        ArtKind::VARIANTS.iter().try_for_each(|&kind| content.looks.check(kind))?;
        let bank = Bank::load(&content.files)?;
        let depths = content.world_of(Ruleset::Depths)?;
        if let Some((_, map)) = content
            .world
            .maps
            .iter()
            .chain(depths.maps.iter())
            .find(|(_, map)| !bank.has_song(&map.song))
        {
            return Err(FileError::new(
                "sounds",
                format!("{} asks for the song `{}`, and there is none", map.name, map.song),
            )
            .into());
        }
        prove(&content.world)?;
        let counts = counts(&content, depths);
        if self.json {
            let object: Map<_, _> =
                counts.into_iter().map(|(key, count)| (key.to_owned(), count.into())).collect();
            return Ok(print(&format!("{}\n", Value::Object(object)))?);
        }
        let lines: String = counts
            .iter()
            .map(|(key, count)| format!("{count:5} {}\n", key.replace('_', " ")))
            .collect();
        Ok(print(&format!(
            "{lines}The content is sound: all of it can be reached, and the game can be won.\n"
        ))?)
    }
}

/// The maps, monsters and items that are counted are The Search's, unless the key says otherwise.
fn counts(content: &Content, depths: &World) -> Vec<(&'static str, usize)> {
    let world = &content.world;
    let maps = |setting| world.maps.iter().filter(|(_, map)| map.setting == setting).count();
    vec![
        ("towns", maps(Setting::Town)),
        ("dungeon_levels", maps(Setting::Dungeon)),
        ("outdoor_areas", maps(Setting::Outdoors)),
        ("events", world.maps.iter().map(|(_, map)| map.events.len()).sum()),
        ("npcs", world.people.len()),
        ("clues", world.clues.iter().len()),
        ("items", world.rules.items.iter().len()),
        ("monsters", world.rules.monsters.iter().len()),
        ("monster_icons", distinct_icons(content)),
        ("spells", world.rules.spells.iter().len()),
        ("depths_floors", depths.floors.len()),
        ("depths_items", depths.rules.items.iter().len()),
        ("depths_monsters", depths.rules.monsters.iter().len()),
        ("book_spells", depths.rules.book_spells.iter().len()),
        ("callings", depths.rules.callings.iter().len()),
        ("intrinsics", (Intrinsics::all() - Aura::all_intrinsics()).iter().count()),
        ("auras", Aura::VARIANTS.len()),
    ]
}

/// The icons whose silhouette differs from every other's in a tenth of the pixels that either covers.
fn distinct_icons(content: &Content) -> usize {
    let arts: BTreeSet<_> =
        content.world.rules.monsters.iter().map(|(_, monster)| monster.art).collect();
    let silhouette = |art| {
        bitmap(&content.looks.gallery, Figure::new(art, Rect::new(0, 0, 48, 48)))
            .values()
            .iter()
            .map(Option::is_some)
            .collect()
    };
    let silhouettes: Vec<Vec<bool>> = arts.into_iter().map(silhouette).collect();
    let alike = |one: &[bool], other: &[bool]| {
        let count = |test: fn(bool, bool) -> bool| {
            one.iter().zip(other).filter(|&(&a, &b)| test(a, b)).count()
        };
        10 * count(|a, b| a != b) < count(|a, b| a || b)
    };
    silhouettes
        .iter()
        .filter(|one| silhouettes.iter().filter(|other| alike(one, other)).count() == 1)
        .count()
}
