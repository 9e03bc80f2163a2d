//! Resets the DSP, plays a block of sawtooth by DMA until it interrupts, and writes `saw.wav`.

use freedom::Dsp;
use hound::{SampleFormat, WavSpec, WavWriter};

const RESET: u16 = 0x226;
const READ: u16 = 0x22A;
const WRITE: u16 = 0x22C;

fn main() -> hound::Result<()> {
    let mut dsp = Dsp::new();
    dsp.write_port(RESET, 1);
    dsp.write_port(RESET, 0);
    assert_eq!(dsp.read_port(READ), 0xAA);
    // Speaker on, 10,000 samples a second, and play 10,000 bytes.
    for byte in [0xD1, 0x40, 156, 0x14, 0x0F, 0x27] {
        dsp.write_port(WRITE, byte);
    }
    let mut samples = vec![0; 2 * Dsp::SAMPLE_RATE as usize];
    let played = dsp.render(&mut (64..192).step_by(4).cycle(), &mut samples);
    assert!(dsp.is_interrupting());
    samples.truncate(played);

    let spec = WavSpec {
        channels: 1,
        sample_rate: Dsp::SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut file = WavWriter::create("saw.wav", spec)?;
    samples.into_iter().try_for_each(|sample| file.write_sample(sample))?;
    file.finalize()
}
