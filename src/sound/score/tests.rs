use proptest::prelude::*;

use super::arrange::arrange;
use super::time::{Ticks, WHOLE_NOTE};
use super::*;
use crate::content::Files;
use crate::sound::testing::{SECOND, amplitude, garblings, seeded, steepest};
use crate::sound::{SAMPLE_RATE, Sound};

const BAND: &str = "
    instrument pipe
      carrier 8 0 0 5 hold multiple 1 wave sine scale-level 1.5
      modulator 1 2 3 4 level 63
      feedback 0
    instrument tap
      drum snare g3
      carrier 15 7 15 7";

const EVERYTHING: &str = "
    tempo 90
    metre 3/4
    level -1
    deep-vibrato
    part a pipe gate 80 detune 3 level -2
    part b pipe voices 3 from g3
    part c pipe
    part d tap
    section one 2
      chords Dm - G/B | Bb7
      a ff c4/8. d4/16! r/4 f#4 | -/2.
      b chords
      c follow a down 12 after /8
      d repeat x/4 x x
    section two like one up 2
      tempo 100
      a use pipe
      b repeat root/4 1+2+3 fifth
      c tacet
    play one loop two one";

fn text(text: &str) -> TextFile {
    TextFile::decode("song", text.as_bytes()).unwrap()
}

fn band() -> Instruments {
    Instruments::parse(&text(BAND)).unwrap()
}

/// A score in which `;` ends a line, for part `a` of one voice and `b` of three.
fn duet(body: &str) -> TextFile {
    text(&format!("part a pipe;part b pipe voices 3;{body}").replace(';', "\n"))
}

/// What a part plays in the last section: MIDI numbers, with starts and ends in eighths.
fn notes(body: &str, part: usize) -> Vec<(i32, Ticks, Ticks)> {
    let band = band();
    let score = parse::parse(&duet(&format!("{body};play s")), &band).unwrap();
    let played = arrange(&score.parts, score.sections.last().unwrap(), part).unwrap();
    let eighth = WHOLE_NOTE / 8;
    played
        .iter()
        .map(|played| (played.note.0, played.start / eighth, played.end / eighth))
        .collect()
}

fn pitches(body: &str, part: usize) -> Vec<i32> {
    notes(body, part).into_iter().map(|(pitch, ..)| pitch).collect()
}

fn render(score: &TextFile, band: &Instruments, length: usize) -> Vec<i16> {
    let mut out = vec![0; length];
    Sound::Song(compile(score, band).unwrap().into()).unmixed()(&mut out);
    out
}

#[test]
fn lengths_carry_over_and_ties_cross_bars() {
    let found = notes("section s 2;a c4/4. d4/8 r e4 f4/4;a -/2 g4", 0);
    assert_eq!(found, [(60, 0, 3), (62, 3, 4), (64, 5, 6), (65, 6, 12), (67, 12, 16)]);
}

#[test]
fn accompaniments_follow_the_chords() {
    let section = "section s 2;chords C | G7/B";
    assert_eq!(pitches(&format!("{section};b chords"), 1), [60, 64, 67, 62, 65, 67]);
    assert_eq!(pitches(&format!("{section};a repeat 1/2 4"), 0), [60, 72, 62, 71]);
    assert_eq!(pitches(&format!("{section};a repeat root/2 fifth"), 0), [60, 67, 71, 74]);
}

#[test]
fn an_echo_is_late_and_stops_with_its_section() {
    let found = notes("section s 1;b follow a up 12 after /4;a c4/2 d4/4 e4", 1);
    assert_eq!(found, [(72, 2, 6), (74, 6, 8)]);
}

#[test]
fn a_section_inherits_what_it_does_not_replace() {
    let body = "section r 1;chords C;a c4/1;b d4/1;section s like r up 2;b root/1";
    assert_eq!([pitches(body, 0), pitches(body, 1)], [[62], [62]]);
}

#[test]
fn the_opening_is_left_out_of_the_loop() {
    let log = compile(&duet("section r 1;tempo 240;section s 1;play r loop s s"), &band()).unwrap();
    assert_eq!((log.length(), log.loop_length()), (5 * SAMPLE_RATE, 4 * SAMPLE_RATE));
}

#[test]
fn a_note_struck_over_a_ringing_one_does_not_click() {
    let samples =
        render(&duet("section s 1;a c4/8 d4 e4 f4 g4 f4 e4 d4;play s"), &band(), 5 * SECOND);
    // The slope of the highest note itself is about 200.
    assert!(steepest(&samples) < 260, "{}", steepest(&samples));
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (body, expected) in [
        ("section s 1;a c4/2 d4/4 | e4", "song:4: bar 1 is short by 1.00 quarter notes"),
        ("section s 2;a c4/1 | c4/2. d4", "song:4: bar 2 is too long at `d4`"),
        ("section s 2;a c4/1;play s", "song:4: stops after 1 of the section's 2 bars"),
        ("section s 1;chords C | C", "song:4: the section ends with bar 1"),
        ("section s 1;a c4/1;a tacet", "song:5: `a` has its music"),
        ("section s 1;a h4/1", "song:4: expected a note"),
        ("section s 1;a c4/5", "song:4: expected a length"),
        ("section s 1;chords Cx", "song:4: expected a chord"),
        ("section s 1;a c4+e4/1", "song:4: `c4+e4/1` has more notes"),
        ("section s 1;a c9/1;play s", "song:4: in `s` a note falls outside"),
        ("section s 1;a 1/1;play s", "song:4: the section has no `chords`"),
        ("section s 1;a x/1;play s", "song:4: only a drum"),
        ("section s 1;a follow a;play s", "song:4: a part cannot follow"),
        ("section s 1;a follow b;b c4+e4/1;play s", "song:4: the part has too few voices"),
        ("part c kazoo", "song:3: expected a name from instruments.txt"),
        ("part c pipe voices 3;part d tap", "song:4: the chip has 9 voices, or 6"),
        ("part c tap;part d tap", "song:4: the chip has only one snare"),
        ("tempo 20;section s 128;play s s", "song:5: plays for longer than the limit"),
        ("section s 1;play t", "song:4: expected a section"),
        ("section s 1", "song: ends without a `play` line"),
    ] {
        let error = compile(&duet(body), &band()).unwrap_err().to_string();
        assert!(error.starts_with(expected), "{body}: {error}");
    }
}

#[test]
fn too_many_notes_are_refused() {
    let bar = "c4+e4+g4/64 ".repeat(64);
    let score = duet(&format!("section s 128;b repeat {bar};play s s s s s"));
    assert!(compile(&score, &band()).unwrap_err().cause().contains("100000 notes"));
}

#[test]
fn letter_case_and_spacing_do_not_count() {
    let shouted =
        |source: &str| text(&source.to_uppercase().replace(' ', "\t").replace('\n', "\r\n\r\n"));
    let loud_band = Instruments::parse(&shouted(BAND)).unwrap();
    let expected = compile(&text(EVERYTHING), &band()).unwrap();
    assert_eq!(compile(&shouted(EVERYTHING), &loud_band), Ok(expected));
}

#[test]
fn every_instrument_of_the_game_sounds_the_written_pitch() {
    let file = Files::open(None).unwrap().text("sounds/instruments.txt").unwrap();
    let band = Instruments::parse(&file).unwrap();
    for mut line in file.lines().filter_map(|mut line| line.eat("instrument").then_some(line)) {
        let name = line.peek().unwrap();
        if band.named(&mut line).unwrap().drum.is_some() {
            continue;
        }
        for (note, hertz) in [("a3", 220.0), ("f#5", 739.99)] {
            let score = text(&format!("part a {name}\nsection s 1\na {note}/1\nplay s"));
            let samples = render(&score, &band, SECOND / 2);
            let strength = |cents: &i32| {
                let frequency = hertz * (f64::from(*cents) / 1200.0).exp2();
                amplitude(&samples, frequency / f64::from(SAMPLE_RATE)) as u32
            };
            let candidates = [-1200, -100, -12, -8, -4, 0, 4, 8, 12, 100];
            let heard = candidates.into_iter().max_by_key(strength).unwrap();
            assert!(heard.abs() <= 4, "{name} plays {note} {heard} cents off");
        }
    }
}

#[test]
fn every_song_of_the_game_has_several_sections_and_parts() {
    let files = Files::open(None).unwrap();
    let band = Instruments::parse(&files.text("sounds/instruments.txt").unwrap()).unwrap();
    for file in files.under("sounds/songs") {
        let score = parse::parse(&file.text().unwrap(), &band).unwrap();
        let is_sting = ["victory", "defeat"].contains(&file.stem());
        assert!(score.parts.len() >= 4, "{}", file.stem());
        assert!(is_sting || score.form.repeated.len() >= 3, "{}", file.stem());
    }
}

proptest! {
    #![proptest_config(seeded(2048))]

    #[test]
    fn a_garbled_score_compiles_or_names_its_file(score in garblings(EVERYTHING)) {
        match compile(&text(&score), &band()) {
            Ok(log) => prop_assert!(log.writes().last().unwrap().at <= log.length()),
            Err(error) => prop_assert!(error.to_string().starts_with("song:")),
        }
    }

    #[test]
    fn garbled_instruments_compile_or_name_their_file(band in garblings(BAND)) {
        let band = Instruments::parse(&text(&band));
        let compiled = band.and_then(|band| compile(&text(EVERYTHING), &band));
        prop_assert!(compiled.err().is_none_or(|error| error.to_string().starts_with("song:")));
    }
}
