//! Register traces, against results recorded from QEMU and DOSBox.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::Path;

use crate::{complaint, freedom, stdout};

/// The top six bits of every channel, which are what the DAC holds.
fn dac_values(path: &Path) -> Vec<u8> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    bytes.into_iter().map(|channel| channel >> 2).collect()
}

#[test]
fn every_trace_agrees() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("frame.png");
    let paths = fs::read_dir("tests/vga").unwrap().map(|entry| entry.unwrap().path());
    let traces: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == "trace"))
        .collect();
    assert_eq!(traces.len(), 40);
    for trace in traces {
        let report = stdout(&freedom(
            &["vga", trace.to_str().unwrap(), "--png", picture.to_str().unwrap()],
            "",
        ));
        assert_eq!(
            report,
            fs::read_to_string(trace.with_extension("out")).unwrap(),
            "{}",
            trace.display()
        );
        let expected = trace.with_extension("png");
        assert!(
            !expected.exists() || dac_values(&expected) == dac_values(&picture),
            "{}",
            expected.display()
        );
    }
}

#[test]
fn a_trace_that_runs_off_the_segment_is_refused() {
    let trace = tempfile::NamedTempFile::new().unwrap();
    fs::write(&trace, "wr 0 1\nfill FFFF 2 0\n").unwrap();
    let message = complaint(&freedom(&["vga", trace.path().to_str().unwrap()], ""));
    assert!(message.ends_with(":2: 2 bytes from FFFF run past offset FFFF"), "{message}");
}

#[test]
fn the_beam_comes_round_once_a_frame_and_leaves_the_picture_on_each_line() {
    let mut vga = freedom::Vga::new();
    let reads: Vec<_> = (0..2 * 16_800).map(|_| vga.read_port(0x3DA)).collect();
    let rises = |bit: u8| reads.windows(2).filter(|it| it[0] & bit < it[1] & bit).count();
    assert_eq!((rises(8), rises(1)), (2, 2 * 480));
    vga.write_port(0x3DA, 2);
    assert_eq!([vga.read_port(0x3C2), vga.read_port(0x3CA)], [0x10, 2]);
}

#[test]
fn the_picture_goes_while_the_screen_is_off_or_the_palette_is_open() {
    let mut vga = freedom::Vga::new();
    vga.write(0, 0xFF);
    let mut after = |writes: &[(u16, u8)]| {
        writes.iter().for_each(|&(port, value)| vga.write_port(port, value));
        vga.frame().rgb(0, 0).unwrap()
    };
    assert_eq!(after(&[(0x3C4, 1), (0x3C5, 0x21)]), [0; 3]);
    assert_eq!(after(&[(0x3C5, 0x01)]), [0xFF; 3]);
    assert_eq!(after(&[(0x3C0, 0x11), (0x3C0, 4)]), [0xAA, 0, 0]);
    assert_eq!(after(&[(0x3C0, 0x20)]), [0xFF; 3]);
}
