//! `freedom roms check`: validates the content, and counts it.

use std::collections::BTreeSet;

use clap::Args;
use serde_json::{Map, Value};
use strum::VariantArray;

use crate::cli::common::Common;
use crate::cli::console::{Outcome, print, report, warn};
use crate::content::art::ArtKind;
use crate::content::{Content, prove};
use crate::game::{Admission, Setting, World};
use crate::gfx::{Figure, Rect, bitmap};
use crate::rules::combat::Aura;
use crate::rules::{ArtId, Intrinsics, Ruleset};
use crate::save::import::Layout;
use crate::screens::TILE;
use crate::sound::Bank;

#[derive(Args)]
pub(in crate::cli) struct Check {
    /// Print the counts as one line of JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub fn run(self, common: &Common) -> Outcome {
        let content = Content::load(common.roms.as_deref())?;
        for stray in content.files.strays() {
            let path = stray.shown_path().display();
            report(format_args!("{path}: warning: nothing reads this file"));
        }
        for &ruleset in Ruleset::VARIANTS {
            warn(&content.idle_effects(ruleset)?);
        }
        let depths = content.world_of(Ruleset::Depths)?;
        warn(&prove(depths)?);
        warn(&prove(&content.world)?);
        ArtKind::VARIANTS.iter().try_for_each(|&kind| content.looks.check(kind))?;
        Layout::known(&content)?;
        Bank::load(&content.files)?;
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
            "{lines}The content is sound: all of it can be reached, and both games can be won.\n"
        ))?)
    }
}

/// The maps, monsters and items that are counted are The Search's, unless the key says otherwise.
fn counts(content: &Content, depths: &World) -> Vec<(&'static str, usize)> {
    let (world, gallery) = (&content.world, &content.looks.gallery);
    let drawings = ArtKind::VARIANTS.iter().flat_map(|&kind| gallery.of_kind(kind));
    let maps = |setting| world.maps.iter().filter(|(_, map)| map.setting == setting).count();
    vec![
        ("towns", maps(Setting::Town)),
        ("dungeon_levels", maps(Setting::Dungeon)),
        ("outdoor_areas", maps(Setting::Outdoors)),
        ("events", world.maps.iter().map(|(_, map)| map.events.len()).sum()),
        ("npcs", world.people.len()),
        ("clues", world.clues.iter().len()),
        ("items", world.rules.items.iter().len()),
        ("monsters", world.rules.creatures().count()),
        ("monster_icons", distinct_icons(content)),
        ("animated", drawings.filter(|&art| gallery.label(art).motion.is_lively()).count()),
        ("arenas", world.arenas.iter().len() + depths.arenas.iter().len()),
        ("quests", world.quests.len()),
        ("endings", world.epilogue.victories.len().max(1)),
        ("spells", world.rules.spells.iter().len()),
        ("depths_floors", depths.floors.len()),
        ("floor_kinds", BTreeSet::from_iter(depths.floors.iter().map(|it| it.kind)).len()),
        ("depths_items", depths.rules.items.iter().len()),
        ("depths_monsters", depths.rules.creatures().count()),
        ("book_spells", depths.rules.book_spells.iter().len()),
        ("callings", depths.rules.callings.iter().len()),
        (
            "calling_quests",
            depths.entrances.iter().filter(|it| it.admits != Admission::Anyone).count(),
        ),
        ("intrinsics", (Intrinsics::all() - Aura::all_intrinsics()).iter().count()),
        ("auras", Aura::VARIANTS.len()),
    ]
}

/// The icons whose silhouette differs from every other's in a tenth of the pixels that either covers.
fn distinct_icons(content: &Content) -> usize {
    let arts: BTreeSet<_> = content.world.rules.creatures().map(|monster| monster.art).collect();
    let silhouettes: Vec<_> = arts.into_iter().map(|art| Silhouette::of(content, art)).collect();
    let lookalikes = |one: &Silhouette| silhouettes.iter().filter(|it| it.is_like(one)).count();
    silhouettes.iter().filter(|one| lookalikes(one) == 1).count()
}

/// A bit for each pixel of an icon, row by row, so that every pair can be compared quickly.
struct Silhouette(Vec<u64>);

impl Silhouette {
    fn of(content: &Content, art: ArtId) -> Self {
        let icon = bitmap(&content.looks.gallery, Figure::new(art, Rect::new(0, 0, TILE, TILE)));
        let rows = icon.values().chunks(TILE as usize);
        Self(
            rows.map(|row| row.iter().fold(0, |bits, it| bits << 1 | u64::from(it.is_some())))
                .collect(),
        )
    }

    fn is_like(&self, other: &Self) -> bool {
        let count = |mix: fn(u64, u64) -> u64| -> u32 {
            self.0.iter().zip(&other.0).map(|(&a, &b)| mix(a, b).count_ones()).sum()
        };
        10 * count(|a, b| a ^ b) < count(|a, b| a | b)
    }
}
