//! Compares frames with golden PNG files.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use crate::hardware::vga::Frame;
use crate::text::FileError;

const ACCEPT: &str = "FREEDOM_ACCEPT";
const DIFFERENCE: [u8; 3] = [255, 0, 255];

impl Frame {
    /// Checks the frame against a golden PNG, pixel for pixel.
    ///
    /// With the environment variable `FREEDOM_ACCEPT` set to 1, it writes the golden file instead.
    ///
    /// ```
    /// use freedom::{Machine, Script, Setup};
    ///
    /// let mut machine = Machine::new(&Setup::default())?;
    /// Script::parse("camp.txt", "start search\nkey e")?.run(&mut machine, std::io::sink())?;
    /// machine.frame().check_snapshot("tests/snapshots/camp.png")?;
    /// # Ok::<(), freedom::FileError>(())
    /// ```
    ///
    /// # Errors
    /// If they differ, or there is no golden file. The frame and a picture of the difference are
    /// then written beside it, as `NAME.actual.png` and `NAME.diff.png`, and the error names them.
    pub fn check_snapshot(&self, golden: impl AsRef<Path>) -> Result<(), FileError> {
        let golden = golden.as_ref();
        let (actual_path, diff_path) =
            (golden.with_extension("actual.png"), golden.with_extension("diff.png"));
        let actual: Vec<_> =
            self.indices().into_iter().map(|index| self.palette()[usize::from(index)]).collect();
        let expected = read_pixels(golden);
        let matches = expected.as_ref().is_ok_and(|expected| *expected == actual);
        if matches || std::env::var_os(ACCEPT).is_some_and(|value| value == "1") {
            // Neither need be there.
            let _ = [actual_path, diff_path].map(std::fs::remove_file);
            return if matches { Ok(()) } else { self.save_png(golden) };
        }
        self.save_png(&actual_path)?;
        let advice =
            format!("the frame is in {}; set {ACCEPT}=1 to accept it", actual_path.display());
        let expected =
            expected.map_err(|error| FileError::new(golden, format!("{error}; {advice}")))?;
        let marked = actual.iter().zip(&expected).map(|(now, before)| {
            if now == before { now.map(|channel| channel / 4) } else { DIFFERENCE }
        });
        let marked: Vec<_> = marked.collect();
        save_pixels(&diff_path, &marked).map_err(|error| FileError::new(&diff_path, error))?;
        let count = marked.iter().filter(|&&pixel| pixel == DIFFERENCE).count();
        Err(FileError::new(
            golden,
            format!("{count} pixels differ, as marked in {}; {advice}", diff_path.display()),
        ))
    }

    pub(crate) fn save_png(&self, path: &Path) -> Result<(), FileError> {
        let mut bytes = Vec::new();
        self.write_png(&mut bytes)
            .and_then(|()| std::fs::write(path, bytes))
            .map_err(|error| FileError::new(path, error))
    }
}

fn read_pixels(path: &Path) -> io::Result<Vec<[u8; 3]>> {
    let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let channels = reader.output_color_type().0.samples();
    if reader.info().size() != (Frame::WIDTH as u32, Frame::HEIGHT as u32) || channels < 3 {
        return Err(io::Error::other("not a colour picture of 640x480"));
    }
    let mut bytes = vec![0; Frame::WIDTH * Frame::HEIGHT * channels];
    reader.next_frame(&mut bytes)?;
    Ok(bytes.chunks_exact(channels).map(|pixel| [pixel[0], pixel[1], pixel[2]]).collect())
}

fn save_pixels(path: &Path, pixels: &[[u8; 3]]) -> io::Result<()> {
    write_rgb_png(File::create(path)?, Frame::WIDTH, pixels)
}

/// Writes a picture in true colour, from rows of `width` pixels.
pub(crate) fn write_rgb_png(out: impl Write, width: usize, pixels: &[[u8; 3]]) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.as_flattened())?;
    Ok(writer.finish()?)
}

/// The same for pictures that are shown one after another for ever, as an animated PNG.
pub(crate) fn write_film(
    out: impl Write,
    width: usize,
    per_second: u16,
    frames: &[Vec<[u8; 3]>],
) -> io::Result<()> {
    let stills: Vec<_> = frames.chunk_by(|a, b| a == b).collect();
    let height = frames.first().map_or(0, Vec::len) / width;
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_animated(stills.len() as u32, 0)?;
    let mut writer = encoder.write_header()?;
    for run in stills {
        writer.set_frame_delay(run.len() as u16, per_second)?;
        writer.write_image_data(run[0].as_flattened())?;
    }
    Ok(writer.finish()?)
}
