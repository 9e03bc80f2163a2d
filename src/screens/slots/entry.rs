//! One slot, and what it was found to hold.

use super::preview::Preview;
use crate::content::Colour;
use crate::save::{MissingMod, Slot, SlotName};
use crate::screens::canvas::VIEW;
use crate::screens::log::Line;
use crate::screens::{Canvas, Session};
use crate::text::FileError;

const ROW_COLUMNS: usize = 32;

pub(super) enum Holding {
    Empty,
    Saved { latest: Preview, safe_moment: Option<Preview> },
    NeedsMod(MissingMod),
    Damaged(FileError),
}

pub(super) struct Entry {
    pub slot: Slot,
    /// What `--load` knows it by.
    pub name: SlotName,
    pub holding: Holding,
    pub backup: Option<Preview>,
}

impl Entry {
    pub fn read(session: &mut Session, slot: Slot) -> Self {
        let (store, content) = (&mut session.store, &session.content);
        let preview = |saved| Preview::new(saved, content);
        let holding = match store.load(slot, content) {
            Ok(None) => Holding::Empty,
            Ok(Some(saved)) => Holding::Saved {
                safe_moment: saved.can_rewind().then(|| preview(saved.clone().rewound())),
                latest: preview(saved),
            },
            Err(error) => {
                store.missing_mod(slot, content).map_or(Holding::Damaged(error), Holding::NeedsMod)
            }
        };
        // Where death is permanent, a backup is only for a save that has been spoiled.
        let is_barred = slot.is_life() && !matches!(holding, Holding::Empty | Holding::Damaged(_));
        let backup = if is_barred { None } else { store.load_backup(slot, content).ok().flatten() };
        Self { slot, name: SlotName::Exact(slot), holding, backup: backup.map(preview) }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self.holding, Holding::Empty) && self.backup.is_none()
    }

    pub fn row(&self) -> Line {
        let name = format!("{:<5} ", self.name.to_string());
        let (colour, contents) = match &self.holding {
            Holding::Empty if self.backup.is_some() => (Colour::Yellow, "Only a backup".into()),
            Holding::Empty => (Colour::Grey, "-".into()),
            Holding::NeedsMod(MissingMod::Named(name)) => {
                (Colour::Yellow, format!("Needs a mod: {name}"))
            }
            Holding::NeedsMod(MissingMod::Unnamed) => (Colour::Yellow, "Needs a mod".into()),
            Holding::Damaged(_) => (Colour::Red, "Damaged".into()),
            Holding::Saved { latest, .. } => {
                let day = format!(" {:>8}", format!("Day {}", latest.day()));
                let width = ROW_COLUMNS.saturating_sub(name.len() + day.len());
                (Colour::White, format!("{:<width$.width$}{day}", latest.whereabouts()))
            }
        };
        (colour, name + &contents)
    }

    /// Shows the game, or why there is none.
    pub fn draw(&self, canvas: &mut Canvas) {
        match &self.holding {
            Holding::Empty => canvas.placeholder("Empty"),
            Holding::Saved { latest, .. } => latest.draw(canvas),
            Holding::NeedsMod(missing) => canvas.note(VIEW, "Needs a Mod", &mod_advice(missing)),
            Holding::Damaged(error) => canvas.note(VIEW, "Damaged", &error.to_string()),
        }
    }
}

pub(super) fn mod_advice(missing: &MissingMod) -> String {
    match missing {
        MissingMod::Named(name) => format!(
            "This game was saved with the mod \"{name}\". To play it, start Freedom with --roms \
             and that mod's folder, as it was then."
        ),
        MissingMod::Unnamed => "This game was saved with a mod that it does not name, or by a \
            newer Freedom. To play it, start Freedom with --roms and the mod's folder."
            .into(),
    }
}
