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
    assert_eq!(traces.len(), 38);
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
