//! `freedom audio`, as a user runs it.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::scratch::Scratch;

/// A sine that is switched on, and held for 560 ticks.
const IMF: &[u8] =
    &[0, 0, 0, 0, 0x23, 0x21, 0, 0, 0x63, 0xF0, 0, 0, 0xA0, 0x44, 0, 0, 0xB0, 0x32, 0x30, 0x02];
/// A tenth of a second of silence.
const VOC: &[u8] = b"Creative Voice File\x1A\x1A\0\x0A\x01\x29\x11\x03\x03\0\0\xE7\x03\x9C\0";

/// The rate and the samples.
fn render(scratch: &Scratch, words: &str) -> (u32, Vec<i16>) {
    scratch.printed(&format!("audio render {words} -o out.wav"));
    let wav = hound::WavReader::open(scratch.path("out.wav")).unwrap();
    assert_eq!((wav.spec().channels, wav.spec().bits_per_sample), (1, 16));
    (wav.spec().sample_rate, wav.into_samples().map(Result::unwrap).collect())
}

#[test]
fn list_names_songs_and_effects() {
    let listing = Scratch::with(&[]).printed("audio list");
    assert!(listing.contains("song title\n") && listing.contains("effect coins\n"));
    assert!(listing.lines().all(|line| line.starts_with("song ") || line.starts_with("effect ")));
}

#[test]
fn a_log_renders_as_the_chip_plays_it() {
    let mut opl = freedom::Opl2::new();
    IMF.chunks(4).for_each(|record| opl.write(record[0], record[1]));
    let mut second = vec![0; 49_716];
    opl.render(&mut second);
    assert_eq!(render(&Scratch::with(&[("a.imf", IMF)]), "a.imf"), (49_716, second));
}

#[test]
fn flags_set_the_rate_and_the_length() {
    let scratch = Scratch::with(&[("a.imf", IMF)]);
    for (words, expected) in [
        ("a.imf --rate 8000", (8000, 8000)),
        ("a.imf --imf-rate 280", (49_716, 99_432)),
        ("a.imf --seconds 2.5 --rate 44100", (44_100, 110_250)),
        ("Title --seconds 1", (49_716, 49_716)),
    ] {
        let (rate, samples) = render(&scratch, words);
        assert_eq!((rate, samples.len()), expected, "{words}");
        assert!(samples.iter().rev().take(500).any(|&sample| sample > 500), "{words}");
    }
}

#[test]
fn period_files_replace_the_games_own_sounds() {
    let scratch = Scratch::with(&[("mine/sounds/songs/TITLE.IMF", IMF), ("mine/hit.voc", VOC)]);
    assert_eq!(render(&scratch, "title --roms mine").1.len(), 49_716);
    assert_eq!(render(&scratch, "hit --roms mine").1, [0; 4972]);
}

#[test]
fn a_mods_sounds_have_a_limit_between_them() {
    let mut vgm = vec![0; 0x80];
    for (at, bytes) in [(0, *b"Vgm "), (8, [0x51, 1, 0, 0]), (0x34, [0x4C, 0, 0, 0])] {
        vgm[at..at + 4].copy_from_slice(&bytes);
    }
    vgm[0x50..0x54].copy_from_slice(&3_579_545_u32.to_le_bytes());
    vgm.extend([0x5A, 0x20, 1].repeat(5_000_000));
    vgm.extend([0x62, 0x66]);
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&vgm).unwrap();
    let vgz = packer.finish().unwrap();

    let scratch = Scratch::with(&[("mod/battle.vgz", &vgz), ("mod/tavern.vgz", &vgz)]);
    scratch.printed("audio list --roms mod");
    scratch.write("mod/title.vgz", vgz);
    scratch.assert_refuses("audio list --roms mod", "title.vgz: with this file, the sounds pass");
}

#[test]
fn bad_input_gets_one_line_and_no_output_file() {
    let scratch = Scratch::with(&[
        ("cut.imf", &IMF[..19]),
        ("typo/sounds/titel.imf", IMF),
        ("twice/sounds/title.imf", IMF),
        ("twice/sounds/title.wlf", IMF),
        ("score/sounds/songs/title.txt", b"\ntempo fast"),
        ("astray/sounds/title.txt", b""),
        ("recipe/sounds/effects/zap.txt", b"effect hit\nsine 99 for 9"),
    ]);
    scratch.assert_refuses("audio render cut.imf -o out.wav", "cut.imf: cut off at byte 19");
    scratch.assert_refuses("audio render gone.vgm -o out.wav", "gone.vgm: ");
    scratch
        .assert_refuses("audio render titel -o out.wav", "titel: no such file, and no such name");
    scratch.assert_refuses("audio render hit -o nowhere/out.wav", "nowhere/out.wav: ");
    scratch.assert_refuses("audio list --roms typo", "titel.imf: music must be named after a song");
    scratch.assert_refuses("audio list --roms twice", "title.wlf: has the same name as");
    scratch
        .assert_refuses("audio list --roms score", "title.txt:2: expected a number from 20 to 400");
    scratch.assert_refuses("audio list --roms astray", "title.txt: scores belong in sounds/songs/");
    scratch.assert_refuses("audio list --roms recipe", "zap.txt:1: `hit` is an effect already");
    for flag in ["--rate=0", "--seconds=0", "--seconds=nan", "--seconds=1e9", "--imf-rate=0"] {
        assert_eq!(
            scratch.run(&format!("audio render hit -o out.wav {flag}")).status.code(),
            Some(2)
        );
    }
    assert!(!scratch.path("out.wav").exists());
}

/// The real path through rodio and ALSA, whose `file` plugin stands in for a sound card.
#[cfg(target_os = "linux")]
mod device {
    use std::fs::File;
    use std::io::{BufReader, Read};
    use std::process::{Command, Output, Stdio};
    use std::{iter, thread};

    use super::*;

    const CONFIG: &[u8] =
        br#"pcm.!default { type file; slave.pcm { type null }; file "capture"; format raw }"#;
    /// What that device takes: stereo floats at this rate.
    const RATE: usize = 48_000;

    /// Plays into a FIFO, which is closed after `limit` frames of sound. Returns the left channel.
    fn capture(words: &str, limit: usize) -> (Output, Vec<f32>) {
        let scratch = Scratch::with(&[("alsa.conf", CONFIG), ("a.imf", IMF)]);
        let fifo = scratch.path("capture");
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let reader = thread::spawn({
            let fifo = fifo.clone();
            move || {
                let mut fifo = BufReader::new(File::open(fifo).unwrap());
                let frames = iter::from_fn(|| {
                    let mut frame = [0; 8];
                    fifo.read_exact(&mut frame).ok()?;
                    frame.first_chunk().copied().map(f32::from_le_bytes)
                });
                // The device runs on silence until the program has connected its source.
                frames.skip_while(|&sample| sample == 0.0).take(limit).collect()
            }
        });
        let output = scratch.command(words).stdin(Stdio::null()).output().unwrap();
        // Frees the reader, should the program never have opened its end.
        drop(File::options().read(true).write(true).open(&fifo));
        (output, reader.join().unwrap())
    }

    #[test]
    fn a_tone_reaches_the_device_at_its_pitch_and_level() {
        let (output, samples) = capture("audio play a.imf --seconds 2", usize::MAX);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let second = &samples[RATE / 2..][..RATE];
        let cycles = second.windows(2).filter(|pair| pair[0] >= 0.0 && pair[1] < 0.0).count();
        assert_eq!(cycles, 440);
        let peak = second.iter().copied().fold(0.0, f32::max);
        assert!((peak - 0.125).abs() < 0.002, "{peak}");
    }

    #[test]
    fn a_missing_device_is_one_line() {
        Scratch::with(&[("alsa.conf", b"")]).assert_refuses("audio play hit", "no sound device");
    }

    #[test]
    fn a_device_that_vanishes_is_one_line() {
        let (output, _) = capture("audio play title --seconds 600", RATE / 4);
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert_eq!(stderr, "freedom: the sound device stopped working\n");
        assert_eq!(output.status.code(), Some(1));
    }
}
