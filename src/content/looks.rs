//! Everything that decides how the game looks.

use std::collections::BTreeMap;

use super::art::{ArtKind, Gallery};
use super::records::records;
use super::{Files, Font, Palette, Style};
use crate::rules::ArtId;
use crate::text::{FileError, Parsed};

#[derive(Debug)]
pub(crate) struct Looks {
    pub font: Font,
    pub gallery: Gallery,
    pub styles: Vec<Style>,
    palettes: BTreeMap<String, Palette>,
}

impl Looks {
    pub fn load(files: &Files) -> Parsed<Self> {
        let gallery = Gallery::load(files)?;
        let palettes: BTreeMap<_, _> = files
            .with_extension("palettes", "pal")
            .map(|file| Ok((file.stem().to_owned(), Palette::parse(&file.text()?)?)))
            .collect::<Parsed<_>>()?;
        let styles = records(&files.texts("roms/styles")?, "style")?
            .iter()
            .map(|it| it.whole(|it| Style::parse(it, &gallery, |name| palettes.contains_key(name))))
            .collect::<Parsed<_>>()?;
        let looks =
            Self { font: Font::parse(&files.text("roms/font.txt")?)?, gallery, styles, palettes };
        // A player's own files are checked now, so that a mistake stops nothing in mid-game.
        looks.gallery.overrides().try_for_each(|art| looks.check_drawing(art))?;
        Ok(looks)
    }

    /// The palette of this name, or else the everyday one.
    pub fn palette(&self, name: Option<&str>) -> Palette {
        name.and_then(|name| self.palettes.get(name))
            .or(self.palettes.get("day"))
            .copied()
            .unwrap_or_default()
    }

    /// The palette that a drawing asks for.
    pub fn palette_of(&self, art: ArtId) -> Palette {
        self.palette(self.gallery.label(art).palette.as_deref())
    }

    /// Parses every drawing of a kind, which play would put off until each is shown.
    pub fn check(&self, kind: ArtKind) -> Parsed<()> {
        self.gallery.of_kind(kind).try_for_each(|art| self.check_drawing(art))
    }

    pub fn check_drawing(&self, art: ArtId) -> Parsed<()> {
        match &self.gallery.check(art)?.palette {
            Some(name) if !self.palettes.contains_key(name) => Err(FileError::new(
                self.gallery.file(art).shown_path(),
                format!("no palette is called `{name}`"),
            )),
            _ => Ok(()),
        }
    }
}
