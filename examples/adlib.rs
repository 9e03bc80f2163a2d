//! Strikes a bell at 440 Hz on the OPL2, and writes `bell.wav`.

use freedom::Opl2;
use hound::{SampleFormat, WavSpec, WavWriter};

fn main() -> hound::Result<()> {
    let mut opl = Opl2::new();
    // The modulator runs at seven times the pitch, and both operators die away.
    let patch = [
        (0x20, 0x07),
        (0x40, 0x1C),
        (0x60, 0xF3),
        (0x80, 0xF3),
        (0x23, 0x01),
        (0x63, 0xF2),
        (0x83, 0xF2),
    ];
    let note = [(0xA0, 0x44), (0xB0, 0x32)];
    patch.into_iter().chain(note).for_each(|(register, value)| opl.write(register, value));
    let mut samples = vec![0; 2 * Opl2::SAMPLE_RATE as usize];
    opl.render(&mut samples);

    let spec = WavSpec {
        channels: 1,
        sample_rate: Opl2::SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = WavWriter::create("bell.wav", spec)?;
    samples.into_iter().try_for_each(|sample| file.write_sample(sample))?;
    file.finalize()
}
