//! The Sound Blaster's DSP through its ports.

use std::iter;

use freedom::Dsp;
use proptest::prelude::*;

const RESET: u16 = 0x226;
const READ: u16 = 0x22A;
const WRITE: u16 = 0x22C;
const READ_STATUS: u16 = 0x22E;

fn send(dsp: &mut Dsp, bytes: &[u8]) {
    bytes.iter().for_each(|&byte| dsp.write_port(WRITE, byte));
}

fn answers(dsp: &mut Dsp) -> Vec<u8> {
    iter::from_fn(|| (dsp.read_port(READ_STATUS) & 0x80 != 0).then(|| dsp.read_port(READ)))
        .collect()
}

/// With its speaker on, playing one sample for each that it renders, after `commands`.
fn playing(commands: &[u8]) -> Dsp {
    let mut dsp = Dsp::new();
    let [high, low] = (Dsp::SAMPLE_RATE as u16).to_be_bytes();
    send(&mut dsp, &[0xD1, 0x41, high, low]);
    send(&mut dsp, commands);
    dsp
}

/// Renders until the interrupt or for `limit` samples, and gives them as unsigned bytes.
fn render(dsp: &mut Dsp, dma: &mut dyn Iterator<Item = u8>, limit: usize) -> Vec<u8> {
    let mut out = vec![0; limit];
    let written = dsp.render(dma, &mut out);
    out[..written].iter().map(|&sample| (sample / 256 + 128) as u8).collect()
}

/// All that one block plays. The output runs two samples behind the fetching.
fn block(command: u8, bytes: &[u8]) -> Vec<u8> {
    let mut dsp = playing(&[command, bytes.len() as u8 - 1, 0]);
    let mut samples = render(&mut dsp, &mut bytes.iter().copied(), 100);
    assert!(dsp.is_interrupting());
    samples.extend(render(&mut dsp, &mut iter::empty(), 2));
    samples.split_off(2)
}

#[test]
fn it_answers_a_reset_and_tells_its_version_and_state() {
    let mut dsp = playing(&[0xE1, 0xE0, 0x5A, 0xD8]);
    assert_eq!(answers(&mut dsp), [2, 1, 0xA5, 0xFF]);
    dsp.write_port(RESET, 1);
    assert_eq!(answers(&mut dsp), [0u8; 0]);
    dsp.write_port(RESET, 0);
    assert_eq!(dsp.read_port(WRITE) & 0x80, 0);
    send(&mut dsp, &[0xD8]);
    assert_eq!(answers(&mut dsp), [0xAA, 0x00]);
}

#[test]
fn the_time_constant_sets_the_rate() {
    for (constant, hertz) in [(131, 8000), (156, 10_000), (211, 22_222)] {
        let mut dsp = playing(&[0x40, constant, 0x14, 0xFF, 0xFF]);
        let mut dma = iter::repeat_n(0x80, 0x1_0000);
        render(&mut dsp, &mut dma, Dsp::SAMPLE_RATE as usize);
        assert!((0x1_0000 - dma.len()).abs_diff(hertz) <= 1, "{constant}");
    }
}

#[test]
fn nothing_is_heard_with_the_speaker_off() {
    let heard = |commands| render(&mut playing(commands), &mut iter::empty(), 2);
    assert_eq!(heard(&[0x10, 0xF0]), [0xF0; 2]);
    assert_eq!(heard(&[0x10, 0xF0, 0xD3]), [0x80; 2]);
}

#[test]
fn pcm_and_silence_play_as_given() {
    assert_eq!(block(0x14, &[0, 255, 128, 7]), [0, 255, 128, 7]);
    assert_eq!(block(0x80, &[9; 3]), [0x80; 3]);
}

#[test]
fn adpcm_adapts_its_step_and_saturates() {
    assert_eq!(block(0x75, &[100, 0x77, 0xF0, 0x19]), [100, 107, 122, 92, 96, 102, 96]);
    assert_eq!(block(0x77, &[100, 0b0111_1101]), [100, 103, 96, 106]);
    assert_eq!(block(0x17, &[100, 0b0101_1100]), [100, 101, 104, 98, 102]);
    assert_eq!(block(0x75, &[250, 0x77]), [250, 255, 255]);
    assert_eq!(block(0x74, &[0x12]), [129, 131]);
}

#[test]
fn a_pause_holds_the_transfer() {
    let mut dsp = playing(&[0x14, 9, 0, 0xD0]);
    let mut dma = 0..10;
    render(&mut dsp, &mut dma, 50);
    assert_eq!((dma.len(), dsp.is_interrupting()), (10, false));
    send(&mut dsp, &[0xD4]);
    render(&mut dsp, &mut dma, 50);
    assert_eq!((dma.len(), dsp.is_interrupting()), (0, true));
}

#[test]
fn auto_initialized_blocks_repeat_until_told_to_stop() {
    let mut dsp = playing(&[0x48, 9, 0, 0x1C]);
    let mut dma = 0..100;
    for (commands, left, interrupts) in
        [(&[][..], 90, true), (&[], 80, true), (&[0xDA], 70, true), (&[], 70, false)]
    {
        send(&mut dsp, commands);
        render(&mut dsp, &mut dma, 50);
        assert_eq!((dma.len(), dsp.is_interrupting()), (left, interrupts));
        dsp.read_port(READ_STATUS);
    }
}

proptest! {
    #[test]
    fn a_reset_recovers_from_any_commands(commands: Vec<u8>) {
        let mut dsp = Dsp::new();
        for &byte in &commands {
            send(&mut dsp, &[byte]);
            render(&mut dsp, &mut commands.iter().copied(), 16);
        }
        dsp.write_port(RESET, 1);
        dsp.write_port(RESET, 0);
        send(&mut dsp, &[0xE1]);
        prop_assert_eq!(answers(&mut dsp), [0xAA, 2, 1]);
    }
}

#[test]
fn a_single_block_ends_an_auto_init_transfer_after_the_present_block() {
    let (mut dsp, mut dma) = (playing(&[0x48, 9, 0, 0x1C]), 0..200);
    render(&mut dsp, &mut dma, 4);
    send(&mut dsp, &[0x14, 2, 0]);
    let fetched = [(); 3].map(|()| {
        render(&mut dsp, &mut dma, 50);
        dma.start
    });
    assert_eq!(fetched, [10, 13, 13]);
}

#[test]
fn high_speed_mode_takes_no_commands_until_a_reset_which_keeps_the_settings() {
    let mut dsp = playing(&[0x48, 9, 0, 0x90, 0xD3, 0xE1]);
    assert_eq!((answers(&mut dsp), dsp.read_port(WRITE) & 0x80), (vec![], 0x80));
    dsp.write_port(RESET, 1);
    dsp.write_port(RESET, 0);
    send(&mut dsp, &[0xD8, 0x91]);
    assert_eq!(answers(&mut dsp), [0xAA, 0xFF], "the speaker is still on");
    render(&mut dsp, &mut (0..200), 50);
    assert_eq!(dsp.read_port(WRITE) & 0x80, 0, "a single block ends the mode");
}
