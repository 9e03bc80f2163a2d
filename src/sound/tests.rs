//! The synthesizer, and by measurement the game's own songs and effects.

use super::testing::{BANK, SECOND, decibels, peak, steepest};
use super::*;

const STINGS: [&str; 2] = ["victory", "defeat"];

fn song(name: &str) -> Cue {
    Cue::Song(name.into())
}

fn effect(name: &str) -> Cue {
    Cue::Effect(name.into())
}

/// Sends each group of cues, and renders so many tenths of a second after it.
fn heard(script: &[(&[Cue], usize)]) -> Vec<i16> {
    let (mut synth, mut out) = (Synth::new(BANK.clone()), Vec::new());
    for &(cues, tenths) in script {
        cues.iter().for_each(|cue| synth.cue(cue));
        let start = out.len();
        out.resize(start + tenths * SECOND / 10, 0);
        synth.render(&mut out[start..]);
    }
    out
}

fn last_tenth(samples: &[i16]) -> &[i16] {
    &samples[samples.len() - SECOND / 10..]
}

#[test]
fn songs_are_long_evenly_loud_unclipped_and_loop_without_a_click() {
    assert_eq!(BANK.song_names().count(), 21);
    for name in BANK.song_names() {
        let log = BANK.song(name).unwrap();
        let length = log.length() as usize;
        let mut samples = vec![0; length + SECOND];
        Synth::playing(Sound::Song(log.clone())).render(&mut samples);
        assert!(peak(&samples) < 16_384, "{name} peaks at {}", peak(&samples));
        if STINGS.contains(&name) {
            assert!(peak(last_tenth(&samples[..length])) < 50, "{name} is cut short");
            continue;
        }
        assert!(log.loop_length() as usize >= 45 * SECOND, "{name}");
        let level = decibels(&samples);
        assert!((-25.5..-22.5).contains(&level), "{name} is at {level:.1} dB");
        let (before, seam) = (&samples[length - SECOND..length - 8], &samples[length - 8..][..128]);
        assert!(steepest(seam) <= steepest(before), "{name} clicks");
    }
}

#[test]
fn effects_are_audible_unclipped_and_start_and_end_in_silence() {
    assert_eq!(BANK.effect_names().count(), 40);
    for name in BANK.effect_names() {
        let sound = BANK.find(name).unwrap();
        let mut samples = vec![0; sound.length() as usize];
        sound.unmixed()(&mut samples);
        assert!((4000..32_000).contains(&peak(&samples)), "{name} peaks at {}", peak(&samples));
        assert_eq!([samples[0], samples[samples.len() - 1]], [0, 0], "{name}");
    }
}

#[test]
fn a_playing_song_is_not_restarted_and_unknown_names_are_ignored() {
    let title = [song("title")];
    let noise = [song("battle"), song("title"), song("?"), effect("?"), Cue::Sting("?".into())];
    assert_eq!(heard(&[(&title, 5), (&noise, 5)]), heard(&[(&title, 5), (&[], 5)]));
}

#[test]
fn silence_fades_the_music_without_a_click() {
    let stopped = heard(&[(&[song("temple")], 5), (&[Cue::Silence], 4)]);
    let playing = heard(&[(&[song("temple")], 5), (&[], 4)]);
    assert_eq!(peak(last_tenth(&stopped)), 0);
    assert!(steepest(&stopped) <= steepest(&playing));
}

#[test]
fn a_sting_replaces_the_song_and_plays_once() {
    let samples = heard(&[(&[song("battle")], 2), (&[Cue::Sting("victory".into())], 60)]);
    assert!(peak(&samples[SECOND..2 * SECOND]) > 2000);
    assert_eq!(peak(&samples[6 * SECOND..]), 0);
}

#[test]
fn each_volume_governs_its_own_sounds() {
    let level =
        |music, effects, cue| decibels(&heard(&[(&[Cue::Volume { music, effects }, cue], 5)]));
    assert_eq!(level(0, 10, song("tavern")), f64::NEG_INFINITY);
    assert_eq!(level(10, 0, effect("bell")), f64::NEG_INFINITY);
    assert!((level(8, 0, song("tavern")) - level(4, 9, song("tavern")) - 12.0).abs() < 0.2);
    assert!((level(0, 8, effect("bell")) - level(9, 4, effect("bell")) - 12.0).abs() < 0.2);
    assert_eq!(level(255, 0, song("tavern")), level(10, 0, song("tavern")));
}

#[test]
fn effects_overlap_but_one_cued_twice_at_once_plays_once() {
    let bell = heard(&[(&[effect("bell")], 9)]);
    assert_eq!(heard(&[(&[effect("bell"), effect("bell")], 9)]), bell);
    let both = heard(&[(&[effect("bell"), effect("hit")], 9)]);
    assert_ne!(both, bell);
    assert!(peak(last_tenth(&both)).abs_diff(peak(last_tenth(&bell))) < 5);
}

#[test]
fn everything_at_once_at_full_volume_does_not_clip() {
    let mut cues = vec![Cue::Volume { music: 10, effects: 10 }, song("battle")];
    cues.extend(["bell", "bash", "explosion", "critical", "bump"].map(effect));
    assert!((24_000..=31_000).contains(&peak(&heard(&[(&cues, 5)]))));
}
