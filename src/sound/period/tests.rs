use std::io::Write as _;

use flate2::Compression;
use flate2::write::GzEncoder;
use proptest::prelude::*;

use super::*;
use crate::hardware::dsp::commands::Rate;
use crate::hardware::dsp::{Encoding, Packing};
use crate::sound::SAMPLE_RATE;
use crate::sound::effect::{Block, Recording};
use crate::sound::log::Log;
use crate::sound::testing::{corruptions, seeded};

const SECOND: u32 = SAMPLE_RATE;

fn patched(mut file: Vec<u8>, offset: usize, value: u32) -> Vec<u8> {
    file[offset..][..4].copy_from_slice(&value.to_le_bytes());
    file
}

fn vgm(commands: &[u8]) -> Vec<u8> {
    let file = [b"Vgm ", &[0; 0x7C][..], commands].concat();
    [(0x08, 0x151), (0x34, 0x4C), (0x50, 3_579_545)]
        .into_iter()
        .fold(file, |file, (offset, value)| patched(file, offset, value))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn dro1(hardware: &[u8], data: &[u8]) -> Vec<u8> {
    [b"DBRAWOPL\0\0\x01\0\0\0\0\0", &(data.len() as u32).to_le_bytes()[..], hardware, data].concat()
}

/// Code 0 is register B0, and 8 and 9 are the delays.
fn dro2(hardware: u8, data: &[u8]) -> Vec<u8> {
    let pairs = (data.len() as u32 / 2).to_le_bytes();
    [&b"DBRAWOPL\x02\0\0\0"[..], &pairs, &[0, 0, 0, 0, hardware, 0, 0, 8, 9, 1, 0xB0], data]
        .concat()
}

fn voc(blocks: &[(u8, &[u8])]) -> Vec<u8> {
    let mut file = [voc::SIGNATURE, &[0x1A, 0, 0x0A, 0x01, 0x29, 0x11]].concat();
    for &(kind, data) in blocks {
        file.extend((u32::from(kind) | (data.len() as u32) << 8).to_le_bytes());
        file.extend(data);
    }
    file
}

/// One file of each kind. The music writes 32 to register B0 after a second, and lasts two.
fn samples() -> [(&'static str, Vec<u8>); 8] {
    let log = vgm(&[0x61, 0x44, 0xAC, 0x5A, 0xB0, 0x32, 0x62, 0x63, 0x7F, 0x61, 0xE3, 0xA5, 0x66]);
    [
        ("a.vgz", gzip(&log)),
        ("a.vgm", log),
        ("a.dro", dro1(&[0; 4], &[1, 0xE7, 3, 2, 0xB0, 0x32, 0, 231, 1, 0xFF, 2])),
        ("old.dro", dro1(&[0], &[1, 0xE7, 3, 4, 0xB0, 0x32, 1, 0xE7, 3])),
        ("new.dro", dro2(0, &[9, 2, 8, 231, 0, 0x32, 9, 2, 8, 231])),
        (
            "a.imf",
            [&[12, 0, 0, 0, 0, 0, 0x20, 1, 0x30, 2, 0xB0, 0x32, 0x30, 2][..], b"title"].concat(),
        ),
        ("A.WLF", vec![0, 0, 0xBC, 2, 0xB0, 0x32, 0xBC, 2]),
        ("a.voc", voc(&[(6, &[1, 0]), (1, &[156, 1, 128, 0x12]), (3, &[9, 0, 156]), (7, &[])])),
    ]
}

fn song(name: &str, bytes: &[u8], imf_rate: u16) -> Arc<Log> {
    match parse(Path::new(name), bytes, NonZeroU16::new(imf_rate)).unwrap() {
        Sound::Song(log) => log,
        Sound::Effect(_) => panic!("{name} is not music"),
    }
}

fn recording(blocks: &[(u8, &[u8])]) -> Recording {
    voc::parse(&voc(blocks)).unwrap()
}

#[track_caller]
fn assert_refused(name: &str, bytes: &[u8], cause: &str) {
    let error = parse(Path::new(name), bytes, None).unwrap_err().to_string();
    assert!(error.starts_with(name) && error.contains(cause), "{error}");
}

#[test]
fn every_music_format_keeps_its_timing() {
    for (name, bytes) in &samples()[..7] {
        let log = song(name, bytes, 0);
        let last = log.writes().last().unwrap();
        assert_eq!((last.at, last.register, last.value), (SECOND, 0xB0, 0x32), "{name}");
        assert_eq!(log.length(), 2 * SECOND, "{name}");
    }
}

#[test]
fn an_imf_rate_overrides_the_extension_and_type_0_may_open_with_a_write() {
    let records = [0x20, 0x01, 0, 0, 0xB0, 0x32, 0x18, 1];
    assert_eq!(song("a.wlf", &records, 280).length(), SECOND);
    assert_eq!(song("song.bin", &records, 140).length(), 2 * SECOND);
}

#[test]
fn a_vgm_loops_from_its_loop_offset() {
    let file = patched(vgm(&[0x62, 0x61, 0x44, 0xAC, 0x66]), 0x1C, 0x81 - 0x1C);
    assert_eq!(song("a.vgm", &file, 0).loop_length(), SECOND);
}

#[test]
fn a_vgm_for_a_faster_clock_is_retuned() {
    let file = vgm(&[0x5A, 0xA0, 0xE8, 0x5A, 0xB0, 0x33, 0x62, 0x66]);
    let log = song("a.vgm", &patched(file, 0x50, 4_000_000), 0);
    // 1000 in block 4 becomes 1117, which is 559 in block 5.
    let values: Vec<_> = log.writes()[2..].iter().map(|write| write.value).collect();
    assert_eq!(values, [0x2F, 0x36]);
}

#[test]
fn other_chips_are_refused_by_name() {
    let silent = || vgm(&[0x62, 0x66]);
    assert_refused("a.vgm", &patched(patched(silent(), 0x50, 0), 0x2C, 7_670_453), "YM2612");
    assert_refused("a.vgm", &vgm(&[0x5A, 0xB0, 0x32, 0xAA, 0xB1, 0x32, 0x62, 0x66]), "two OPL2s");
    assert_refused("a.vgm", &vgm(&[0x5F, 5, 1, 0x5E, 0xE0, 6, 0x62, 0x66]), "the OPL3");
    assert_refused("a.dro", &dro2(0, &[0, 0x32, 0x80, 0x31, 8, 9]), "two OPL2s");
}

#[test]
fn a_log_that_sounds_one_opl2_plays_whatever_its_header_says_and_however_it_was_written() {
    let for_chip =
        |commands: &[u8], field, clock| patched(patched(vgm(commands), 0x50, 0), field, clock);
    let dumped = dro1(&[0; 4], &[1, 0x20, 4, 6, 0xB0, 0x32, 1, 0xE7, 3]);
    let records = [0xB0, 0x32, 0x30, 2];
    for (name, bytes) in [
        ("dump.dro", patched(dumped, 12, 1000)),
        ("opl3.dro", dro1(&[1], &[0xB0, 0x32, 3, 0xB0, 0, 2, 1, 0xE7, 3])),
        ("second.dro", dro2(1, &[0x80, 0x32, 9, 2, 8, 231])),
        ("stereo.dro", dro2(1, &[0, 0x32, 0x80, 0x32, 9, 2, 8, 231])),
        ("opl.vgm", for_chip(&[0x5B, 0xB0, 0x32, 0x61, 0x44, 0xAC, 0x66], 0x54, 3_579_545)),
        ("opl3.vgm", for_chip(&[0x5E, 0xB0, 0x32, 0x61, 0x44, 0xAC, 0x66], 0x5C, 14_318_180)),
        (
            "reserved.vgm",
            vgm(&[0x5A, 0xB0, 0x32, 0x32, 0, 0xE2, 1, 2, 3, 4, 0x61, 0x44, 0xAC, 0x66]),
        ),
        ("short.imf", [&[0; 4][..], &records, &[0, 0]].concat()),
        ("tagged.imf", [&b"ADLIB\x01Song\0Game\0\0\x04\0\0\0"[..], &records, b"more"].concat()),
    ] {
        let log = song(name, &bytes, 0);
        assert!(
            log.writes().iter().any(|it| (it.at, it.register, it.value) == (0, 0xB0, 0x32)),
            "{name}"
        );
        assert_eq!(log.length(), SECOND, "{name}");
    }
}

#[test]
fn a_vgm_is_as_loud_as_its_header_asks() {
    let tone =
        vgm(&[0x5A, 0x23, 0x21, 0x5A, 0x63, 0xF0, 0x5A, 0xA0, 0x44, 0x5A, 0xB0, 0x32, 0x62, 0x66]);
    let peak = |volume| {
        let mut out = [0; 500];
        Sound::Song(song("a.vgm", &patched(tone.clone(), 0x7C, volume), 0)).unmixed()(&mut out);
        out.into_iter().max().unwrap()
    };
    assert_eq!([peak(0x20), peak(0xE0)], [2 * peak(0), peak(0) / 2]);
}

#[test]
fn a_voc_block_whose_length_is_eight_short_is_read_to_its_end() {
    let header = [0x11, 0x2B, 0, 0, 8, 1, 0, 0, 0, 0, 0, 0];
    let file = [voc(&[(9, &[&header[..], &[200; 2]].concat())]), vec![200; 8], vec![0]].concat();
    assert_eq!(voc::parse(&file).unwrap().bytes, [200; 10]);
}

#[test]
fn cut_off_files_say_where() {
    for (name, bytes) in samples() {
        let short = &bytes[..bytes.len() - if name == "A.WLF" { 5 } else { 6 }];
        assert_refused(
            name,
            short,
            if name == "a.vgz" { "while unpacking" } else { "cut off at byte" },
        );
    }
}

#[test]
fn nonsense_and_excess_are_refused() {
    assert_refused("a.mid", b"MThd", "not a VGM");
    assert_refused("a.imf", &[], "nothing to play");
    assert_refused("a.vgm", &vgm(&[0x62, 0x01]), "byte 129: command 01");
    assert_refused("a.dro", &dro2(0, &[5, 0]), "not in the register map");
    assert_refused("a.voc", &voc(&[(1, &[156, 6, 0])]), "codec 6");
    assert_refused("a.voc", &voc(&[(2, &[0])]), "never began");
    assert_refused("a.vgm", &vgm(&[0x61, 0xFF, 0xFF].repeat(1300)), "30 minutes");
    assert_refused("a.vgz", &gzip(&vec![0; 17 << 20]), "larger than the limit");
    let repeated = |block| voc(&[(6, &[0xFE, 0xFF]), block, (7, &[])]);
    assert_refused("a.voc", &repeated((3, &[0xFF, 0xFF, 0])), "30 minutes");
    assert_refused("a.voc", &repeated((1, &[0; 999])), "repeats unpack past the limit");
}

#[test]
fn sixteen_bit_stereo_is_reduced_even_across_blocks() {
    let header = [0x11, 0x2B, 0, 0, 16, 2, 4, 0, 0, 0, 0, 0];
    let first = [&header[..], &[0, 0x40, 0, 0x20, 0xFF]].concat();
    let found = recording(&[(9, &first), (2, &[0x7F, 0xFF, 0x7F, 0, 0x80, 0, 0x80])]);
    assert_eq!(found.bytes, [0xB0, 0xFF, 0x00]);
    assert_eq!(found.blocks[0].rate, Rate::Hertz(11_025));
}

#[test]
fn an_extended_block_overrides_the_next_format() {
    let found = recording(&[(8, &[0x00, 0xCE, 0, 1]), (1, &[0, 3, 10, 20])]);
    let block = Block { rate: Rate::Hertz(10_000), encoding: Encoding::Pcm, length: 1 };
    assert_eq!(found, Recording { blocks: vec![block], bytes: vec![15] });
}

#[test]
fn adpcm_continues_without_a_reference_and_repeats_unroll() {
    let found = recording(&[(6, &[1, 0]), (1, &[156, 2, 128, 1]), (5, b"x"), (2, &[2]), (7, &[])]);
    let encodings: Vec<_> = found.blocks.iter().map(|block| block.encoding).collect();
    let pass = [Encoding::FreshAdpcm(Packing::Three), Encoding::Adpcm(Packing::Three)];
    assert_eq!((encodings, found.bytes), (pass.repeat(2), [128, 1, 2].repeat(2)));
}

#[test]
fn a_block_too_long_for_one_command_plays_without_a_gap() {
    let data = [&[231, 0][..], &[0xC0; 100_000]].concat();
    let sound = parse(Path::new("a.voc"), &voc(&[(1, &data)]), None).unwrap();
    let length = sound.length() as usize;
    assert_eq!(length, SECOND as usize * 5 / 2);
    let mut out = vec![0; length + 9];
    sound.unmixed()(&mut out);
    assert!(out[3..length].iter().all(|&sample| sample == 0x4000));
    assert_eq!(out.last(), Some(&0));
}

proptest! {
    #![proptest_config(seeded(1024))]

    #[test]
    fn a_damaged_file_plays_or_is_refused_by_name(
        (name, bytes) in prop::sample::select(samples().to_vec())
            .prop_flat_map(|(name, bytes)| (Just(name), corruptions(bytes, any::<u8>())))
    ) {
        match parse(Path::new(name), &bytes, None) {
            Ok(sound) => {
                prop_assert!(sound.length() > 0);
                sound.unmixed()(&mut [0; 500]);
            }
            Err(error) => prop_assert!(error.to_string().starts_with(name)),
        }
    }
}
