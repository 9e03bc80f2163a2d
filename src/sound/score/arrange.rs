//! Works out the notes that a part plays in a section, from its figures, chords and doublings.

use std::ops::RangeInclusive;

use super::chord::Chord;
use super::model::{Music, Part, Section, Staff};
use super::phrase::{Phrase, Tone};
use super::time::Ticks;
use crate::sound::note::Note;
use crate::text::Parsed;

/// From `c0` to `f#8`, the highest that the chip can be set to.
const RANGE: RangeInclusive<Note> = Note(12)..=Note(114);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PlayedNote {
    pub note: Note,
    pub start: Ticks,
    pub end: Ticks,
    /// In decibels.
    pub level: f32,
    /// Whether it takes over from the last note of its voice without being struck.
    pub is_slurred: bool,
}

/// The notes of part number `index`, in order of time.
pub(super) fn arrange(parts: &[Part], section: &Section, index: usize) -> Parsed<Vec<PlayedNote>> {
    let (part, staff) = (&parts[index], &section.staves[index]);
    let player = Player { part, staff, section };
    let notes = match staff.music {
        Music::Tacet => Vec::new(),
        Music::Phrase(ref phrase) => player.phrase(phrase)?,
        Music::Chords => player.chords()?,
        Music::Follow { leader, delay, transpose } => {
            if let Music::Follow { .. } = section.staves[leader].music {
                return Err(staff.position.error("a part cannot follow one that follows"));
            }
            player.follow(arrange(parts, section, leader)?, delay, transpose)?
        }
    };
    if notes.iter().any(|played| !RANGE.contains(&played.note.up(staff.instrument.transpose))) {
        let name = &section.name;
        return Err(staff.position.error(format!("in `{name}` a note falls outside c0 to f#8")));
    }
    Ok(notes)
}

struct Player<'a> {
    part: &'a Part<'a>,
    staff: &'a Staff<'a>,
    section: &'a Section<'a>,
}

impl Player<'_> {
    fn phrase(&self, phrase: &Phrase) -> Parsed<Vec<PlayedNote>> {
        let length = self.section.length;
        let passes = (0..length).step_by(phrase.length as usize);
        passes
            .flat_map(|pass| {
                phrase.notes.iter().map(move |written| (pass + written.start, written))
            })
            .take_while(|&(start, _)| start < length)
            .map(|(start, written)| {
                let (note, end) = (self.resolve(written.tone, start)?, start + written.length);
                Ok(PlayedNote {
                    note,
                    start,
                    end: end.min(length),
                    level: written.level,
                    is_slurred: false,
                })
            })
            .collect()
    }

    fn chords(&self) -> Parsed<Vec<PlayedNote>> {
        let changes = || self.section.chords.iter().map(|&(start, _)| start).skip(1);
        let spans = [0].into_iter().chain(changes()).zip(changes().chain([self.section.length]));
        spans
            .flat_map(|span| (1..=self.part.voices).map(move |place| (span, Tone::Place(place))))
            .map(|((start, end), tone)| {
                Ok(PlayedNote {
                    note: self.resolve(tone, start)?,
                    start,
                    end,
                    level: 0.0,
                    is_slurred: start > 0,
                })
            })
            .collect()
    }

    fn follow(
        &self,
        mut notes: Vec<PlayedNote>,
        delay: Ticks,
        transpose: i32,
    ) -> Parsed<Vec<PlayedNote>> {
        let voices = usize::from(self.part.voices);
        if notes.chunk_by(|a, b| a.start == b.start).any(|chord| chord.len() > voices) {
            return Err(self
                .staff
                .position
                .error("the part has too few voices to follow that one"));
        }
        notes.retain_mut(|played| {
            played.note = played.note.up(transpose);
            played.start += delay;
            played.end = (played.end + delay).min(self.section.length);
            played.start < played.end
        });
        Ok(notes)
    }

    fn resolve(&self, tone: Tone, time: Ticks) -> Parsed<Note> {
        Ok(match (tone, self.staff.instrument.drum) {
            (Tone::Note(note), _) => note.up(self.section.transpose),
            (Tone::Place(place), _) => self.chord_at(time)?.tone(self.part.floor, place),
            (Tone::Degree(degree), _) => self.chord_at(time)?.degree(self.part.floor, degree),
            (Tone::Stroke, Some((_, pitch))) => pitch,
            (Tone::Stroke, None) => return Err(self.staff.position.error("only a drum plays `x`")),
        })
    }

    fn chord_at(&self, time: Ticks) -> Parsed<Chord> {
        let chords = &self.section.chords;
        let begun = &chords[..chords.partition_point(|&(start, _)| start <= time)];
        let missing = || self.staff.position.error("the section has no `chords` line to play from");
        Ok(begun.last().ok_or_else(missing)?.1.up(self.section.transpose))
    }
}
