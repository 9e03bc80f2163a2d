//! A game as it is saved: the very moment, and the last one at which the party was free.

use super::flaw::{Blame, Checked, Flaw};
use super::layout::records::HeadRecord;
use super::layout::scene::LineRecord;
use super::layout::{Ordinal, Sections, Text};
use super::provenance::{MissingMod, Provenance};
use super::{party, scene};
use crate::content::Content;
use crate::game::{Death, Mood, State, World};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SavedGame {
    pub state: State,
    pub seconds_played: u32,
    /// In the middle of a scene, the last moment at which the party was free.
    pub before: Option<State>,
    /// In the middle of a scene, what the message window says.
    pub lines: Vec<(Mood, String)>,
    /// Why this is the moment before the one that was saved, if it is.
    pub lost_scene: Option<String>,
    pub provenance: Provenance,
}

impl SavedGame {
    pub fn of(state: State, seconds_played: u32) -> Self {
        let (before, lines, lost_scene, provenance) = Default::default();
        Self { state, seconds_played, before, lines, lost_scene, provenance }
    }

    /// Whether the player may go back to the last moment at which the party was free.
    pub fn can_rewind(&self) -> bool {
        self.before.is_some() && self.state.delve.death == Death::Forgiving
    }

    /// The game at that moment, or as it is if there is no going back.
    pub fn rewound(mut self) -> Self {
        let can_rewind = self.can_rewind();
        let Some(state) = self.before.take_if(|_| can_rewind) else { return self };
        Self { state, lines: Vec::new(), ..self }
    }

    /// The mod for want of which a file does not load, if that is why.
    pub(super) fn missing_mod(bytes: &[u8], content: &Content) -> Option<MissingMod> {
        let sections = Sections::from_bytes(bytes).ok()?;
        Provenance::of(&sections).missing_mod(&Self::restore(&sections, content).err()?)
    }

    pub(super) fn from_bytes(bytes: &[u8], content: &Content) -> Checked<Self> {
        Self::restore(&Sections::from_bytes(bytes)?, content)
    }

    /// As [`SavedGame::restore`], but refuses a scene that cannot be resumed.
    pub(super) fn restore_exactly(sections: &Sections, content: &Content) -> Checked<Self> {
        let saved = Self::restore(sections, content)?;
        saved.lost_scene.as_ref().map(Flaw::new).map_or(Ok(saved), Err)
    }

    pub(super) fn restore(sections: &Sections, content: &Content) -> Checked<Self> {
        let provenance = Provenance::of(sections);
        let saved =
            Self::restore_moments(sections, content).map_err(|it| provenance.explain(it))?;
        Ok(Self { provenance, ..saved })
    }

    /// A scene that the content no longer allows gives way to the moment before it.
    fn restore_moments(sections: &Sections, content: &Content) -> Checked<Self> {
        let world = content.world_of(sections.game.ruleset.0).map_err(Flaw::new)?;
        let seconds_played = sections.head.seconds_played;
        let Some(scene) = &sections.scene else {
            return Ok(Self::of(restore_free(sections, world)?, seconds_played));
        };
        let state = sections.restore(world)?;
        let before =
            scene.before.as_ref().and_then(|it| restore_free(&sections.changed_by(it), world).ok());
        match (scene::restore(scene, sections, state, world).field("scene"), before) {
            (Ok(state), before) => {
                let line = |it: &LineRecord| (it.mood.0, it.words.as_str().to_owned());
                let lines = scene.lines.iter().map(line).collect();
                Ok(Self { before, lines, ..Self::of(state, seconds_played) })
            }
            (Err(flaw), Some(before)) => {
                Ok(Self { lost_scene: Some(flaw.to_string()), ..Self::of(before, seconds_played) })
            }
            (Err(flaw), None) => Err(flaw),
        }
    }

    pub(super) fn to_sections(&self, serial: u32, world: &World) -> Sections {
        let caption = Text::fitting(&world.maps[self.state.place.map].name);
        let head = HeadRecord { serial, seconds_played: self.seconds_played, caption };
        let mut sections = Sections::of(&self.state, world, head.clone());
        sections.scene = scene::of(&self.state, world, &sections).map(|mut scene| {
            let line = |(mood, words): &(_, String)| LineRecord {
                mood: Ordinal(*mood),
                words: Text::fitting(words),
            };
            let before = self.before.as_ref().map(|state| Sections::of(state, world, head));
            scene.lines = self.lines.iter().map(line).collect();
            scene.before = before.map(|before| Box::new(sections.changes_to(before)));
            Box::new(scene)
        });
        self.provenance.add_to(sections)
    }
}

fn restore_free(sections: &Sections, world: &World) -> Checked<State> {
    let state = sections.restore(world)?;
    party::check_goes_on(&state.party.members).map(|()| state)
}
