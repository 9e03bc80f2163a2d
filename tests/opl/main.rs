//! The OPL2 through its public interface, mostly against `nuked-opl3` as a black box.

mod chips;
mod measure;

use std::fs;
use std::path::Path;

use chips::Log;
use freedom::Opl2;
use measure::{Detail, Distance, distance};
use nuked_opl3::Opl3Chip;
use rand::Rng;
use rand_pcg::Pcg32;

const STATUS: u16 = 0x388;
const MODULATORS: [u8; 9] = [0, 1, 2, 8, 9, 10, 16, 17, 18];

fn assert_close(name: &str, log: &Log, gain: f64, detail: Detail) {
    let limit = match detail {
        Detail::EveryBin => Distance { decibels: 1.0, spectrum: 0.15 },
        Detail::Octaves => Distance { decibels: 2.0, spectrum: 0.35 },
    };
    let found = distance(&log.play::<Opl3Chip>(), &log.play::<Opl2>(), gain, detail);
    let is_close = found.decibels <= limit.decibels && found.spectrum <= limit.spectrum;
    assert!(is_close, "{name}: {found:?}, where the limit is {limit:?}");
}

/// Channel 0's carrier holding a sine, after `extra` writes.
fn tone(extra: &[(u8, u8)]) -> Log {
    let note = [(0x23, 0x21), (0x63, 0xF0), (0xA0, 0x44), (0xB0, 0x32)];
    let writes = note.iter().chain(extra).map(|&(register, value)| (0, register, value));
    Log { writes: writes.collect(), length: 500 }
}

fn status_after(opl: &mut Opl2, samples: usize) -> u8 {
    opl.render(&mut vec![0; samples]);
    opl.read_port(STATUS)
}

#[test]
fn every_feature_sounds_like_the_reference() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/opl/logs");
    let paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 34);
    for path in paths {
        let name = path.file_name().unwrap().to_string_lossy();
        let detail = if name.contains("noisy") { Detail::Octaves } else { Detail::EveryBin };
        // The reference is a YMF262, whose cymbal is 3 dB softer than a YM3812's.
        let gain = if name.contains("cymbal") { 0.5f64.sqrt() } else { 1.0 };
        assert_close(&name, &Log::from_vgm(&fs::read(&path).unwrap()), gain, detail);
    }
}

#[test]
fn random_instruments_sound_like_the_reference() {
    for seed in 0..24 {
        let mut dice = Pcg32::new(seed, 0);
        let mut roll = |mask: u8| dice.next_u32() as u8 & mask;
        let mut writes = vec![(0, 0x01, 0x20), (0, 0x08, roll(0x40)), (0, 0xBD, roll(0xC0))];
        for (channel, modulator) in (0..).zip(MODULATORS) {
            let at = usize::from(channel) * 3000;
            for (slot, levels) in [(modulator, 0xFF), (modulator + 3, 0xCF)] {
                let masks = [(0x20, 0xFF), (0x40, levels), (0x60, 0xFF), (0x80, 0xFF), (0xE0, 3)];
                writes.extend(masks.map(|(group, mask)| (at, group + slot, roll(mask))));
            }
            let pitch = roll(0x1F);
            writes.push((at, 0xC0 + channel, roll(0x0F)));
            writes.push((at, 0xA0 + channel, roll(0xFF)));
            writes.push((at, 0xB0 + channel, pitch | 0x20));
            writes.push((at + 7000, 0xB0 + channel, pitch));
        }
        writes.sort_by_key(|&(at, ..)| at);
        assert_close(
            &format!("seed {seed}"),
            &Log { writes, length: 36_000 },
            1.0,
            Detail::Octaves,
        );
    }
}

#[test]
fn any_writes_render_the_same_in_buffers_of_any_size() {
    let mut dice = Pcg32::new(1, 1);
    let (mut whole, mut pieces) = (Opl2::new(), Opl2::new());
    for _ in 0..3000 {
        let [register, value, length, piece] = dice.next_u32().to_le_bytes();
        whole.write(register, value);
        pieces.write_port(0x388, register);
        pieces.write_port(0x389, value);
        let (mut expected, mut found) = (vec![0; length.into()], vec![0; length.into()]);
        whole.render(&mut expected);
        found.chunks_mut(usize::from(piece % 16) + 1).for_each(|chunk| pieces.render(chunk));
        assert_eq!((found, pieces.read_port(STATUS)), (expected, whole.read_port(STATUS)));
    }
}

#[test]
fn waveforms_wait_for_their_enable_bit() {
    let sine = tone(&[]).play::<Opl2>();
    assert_eq!(tone(&[(0xE3, 1)]).play::<Opl2>(), sine);
    let half_sine: Vec<_> = sine.iter().map(|&sample| sample.max(0)).collect();
    assert_eq!(tone(&[(0xE3, 1), (0x01, 0x20)]).play::<Opl2>(), half_sine);
}

#[test]
fn unused_addresses_do_nothing() {
    let unused = [0x00, 0x05, 0x1F, 0x26, 0x2F, 0x36, 0x5E, 0xA9, 0xBC, 0xC9, 0xD0, 0xF6, 0xFF];
    assert_eq!(tone(&unused.map(|at| (at, 0xFF))).play::<Opl2>(), tone(&[]).play::<Opl2>());
}

#[test]
fn a_release_and_a_press_at_one_instant_strike_the_note_again() {
    let mut log = tone(&[]);
    log.writes.extend([(250, 0xB0, 0x12), (250, 0xB0, 0x32)]);
    let samples = log.play::<Opl2>();
    assert_eq!(samples[..250], samples[250..]);
}

#[test]
fn envelope_settings_that_come_too_late_are_missed_as_in_the_reference() {
    let attack = (vec![(0x63, 0x40)], (0x63, 0xF0));
    let sustain = (vec![(0x63, 0xF5), (0x83, 0xF0)], (0x83, 0x00));
    for (settings, (register, value)) in [attack, sustain] {
        let mut log = tone(&[]);
        log.writes.splice(2..2, settings.iter().map(|&(register, value)| (0, register, value)));
        log.writes.push((6000, register, value));
        log.length = 20_000;
        assert_close(&format!("{register:02X}"), &log, 1.0, Detail::EveryBin);
    }
}

#[test]
fn a_sum_past_full_scale_clips_and_does_not_wrap() {
    let mut writes = Vec::new();
    for (channel, slot) in (0..).zip(MODULATORS) {
        writes.extend([(0x60 + slot, 0xF0), (0x63 + slot, 0xF0), (0xC0 + channel, 1)]);
        writes.push((0xB0 + channel, 0x32));
    }
    let writes = writes.into_iter().map(|(register, value)| (0, register, value)).collect();
    let half_cycle = Log { writes, length: 128 }.play::<Opl2>();
    assert!(half_cycle.contains(&i16::MAX) && half_cycle.iter().all(|&sample| sample > 0));
}

#[test]
fn the_adlib_detection_routine_finds_an_opl2() {
    let mut opl = Opl2::new();
    opl.write(0x04, 0x60);
    opl.write(0x04, 0x80);
    assert_eq!(opl.read_port(STATUS), 0x06);
    opl.write(0x02, 0xFF);
    opl.write(0x04, 0x21);
    assert_eq!([3, 1].map(|samples| status_after(&mut opl, samples)), [0x06, 0xC6]);
}

#[test]
fn a_timer_reloads_until_it_is_stopped_and_a_mask_hides_it() {
    let mut opl = Opl2::new();
    opl.write(0x03, 0xF6);
    opl.write(0x04, 0x02);
    for _ in 0..2 {
        assert_eq!([159, 1].map(|samples| status_after(&mut opl, samples)), [0x06, 0xA6]);
        opl.write(0x04, 0x80);
    }
    for control in [0x22, 0x00] {
        opl.write(0x04, control);
        assert_eq!(status_after(&mut opl, 1000), 0x06);
    }
}
