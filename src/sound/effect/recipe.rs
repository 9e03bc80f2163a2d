//! Reads the recipes for effects, and mixes their layers into 8-bit samples.

use super::layer::{Layer, Modulation, Oscillator, RATE};
use super::recording::Block;
use crate::hardware::dsp::{Encoding, MIDPOINT};
use crate::sound::note::Note;
use crate::text::{Line, Parsed, Position, TextFile};

/// With repeats counted. It keeps four effects at once far inside real time.
const LAYER_LIMIT: usize = 32;
const MILLISECONDS_LIMIT: u16 = 10_000;
/// An instant start would click.
const DEFAULT_ATTACK: f32 = 0.002;

#[derive(Clone, Copy, Debug, strum::Display, strum::VariantArray)]
enum Setting {
    At,
    Level,
    Attack,
    Hold,
    Vibrato,
    Tremolo,
    Fm,
    Repeat,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Recipe {
    layers: Vec<Layer>,
}

impl Recipe {
    /// Every recipe in `file`, with its name and where it starts.
    pub(in crate::sound) fn parse_all(file: &TextFile) -> Parsed<Vec<(String, Position, Self)>> {
        let mut recipes = Vec::new();
        for mut line in file.lines() {
            if line.eat("effect") {
                recipes.push((line.name("the effect's name")?, line.position(), Self::default()));
            } else if let Some((.., recipe)) = recipes.last_mut() {
                recipe.add_layers(&mut line)?;
            } else {
                line.expect("effect")?;
            }
            line.finish()?;
        }
        match recipes.iter().find(|(.., recipe)| recipe.layers.is_empty()) {
            Some((name, position, _)) => Err(position.error(format!("`{name}` has no layers"))),
            None => Ok(recipes),
        }
    }

    pub(super) fn block(&self) -> Block {
        let length = self.layers.iter().map(Layer::end).max().unwrap_or_default();
        Block { rate: RATE, encoding: Encoding::Pcm, length }
    }

    /// The same every time, and silence for ever after the last layer.
    pub(super) fn samples(&self) -> impl Iterator<Item = u8> + use<> {
        let seeded = self.layers.iter().zip(1..);
        let mut layers: Vec<_> =
            seeded.map(|(&layer, seed)| Oscillator::new(layer, seed)).collect();
        (0..).map(move |index| {
            let sum: f32 = layers.iter_mut().map(|layer| layer.sample(index)).sum();
            ((1.0 + sum) * f32::from(MIDPOINT)).round() as u8
        })
    }

    fn add_layers(&mut self, line: &mut Line) -> Parsed<()> {
        let mut layer = parse_sound(line)?;
        let (mut times, mut interval) = (1, 0.0);
        while !line.is_done() {
            match line.keyword()? {
                Setting::At => layer.start = seconds(line, 0)?,
                Setting::Level => layer.level = percentage(line)?,
                Setting::Attack => layer.attack = seconds(line, 0)?,
                Setting::Hold => layer.hold = seconds(line, 0)?,
                Setting::Vibrato => layer.vibrato = wobble(line)?,
                Setting::Tremolo => layer.tremolo = wobble(line)?,
                Setting::Fm => {
                    let rate = line.number(0.1..=20.0)?;
                    layer.fm = Modulation { rate, depth: line.number(0.0..=20.0)? };
                }
                Setting::Repeat => {
                    times = line.number(1..=LAYER_LIMIT)?;
                    line.expect("every")?;
                    interval = seconds(line, 1)?;
                }
            }
        }
        if layer.attack + layer.hold >= layer.length {
            return Err(line.error("the attack and the hold leave no time to die away"));
        }
        if self.layers.len() + times > LAYER_LIMIT {
            return Err(line.error(format!("more than the limit of {LAYER_LIMIT} layers")));
        }
        let start_of = |repeat: usize| layer.start + repeat as f32 * interval;
        if (start_of(times - 1) + layer.length) * 1000.0 > f32::from(MILLISECONDS_LIMIT) {
            return Err(line.error(format!("ends after the limit of {MILLISECONDS_LIMIT} ms")));
        }
        self.layers.extend((0..times).map(|repeat| Layer { start: start_of(repeat), ..layer }));
        Ok(())
    }
}

/// The words that every layer starts with: `TIMBRE PITCH [to PITCH] for MS`.
fn parse_sound(line: &mut Line) -> Parsed<Layer> {
    let timbre = line.keyword()?;
    let pitch = hertz(line)?;
    let glide = if line.eat("to") { hertz(line)? / pitch } else { 1.0 };
    line.expect("for")?;
    Ok(Layer {
        timbre,
        pitch,
        glide,
        start: 0.0,
        length: seconds(line, 5)?,
        attack: DEFAULT_ATTACK,
        hold: 0.0,
        level: 0.5,
        vibrato: Modulation::default(),
        tremolo: Modulation::default(),
        fm: Modulation::default(),
    })
}

fn hertz(line: &mut Line) -> Parsed<f32> {
    line.convert("a note or a frequency from 20 to 10000 Hz", |word| {
        let hertz = Note::parse(word).map(|note| note.hertz(0) as f32).or(word.parse().ok())?;
        (20.0..=10_000.0).contains(&hertz).then_some(hertz)
    })
}

fn seconds(line: &mut Line, least_milliseconds: u16) -> Parsed<f32> {
    Ok(f32::from(line.number(least_milliseconds..=MILLISECONDS_LIMIT)?) / 1000.0)
}

fn percentage(line: &mut Line) -> Parsed<f32> {
    Ok(f32::from(line.number(0..=100u8)?) / 100.0)
}

fn wobble(line: &mut Line) -> Parsed<Modulation> {
    // At a depth of 100% a vibrato would bring the pitch to a stop.
    Ok(Modulation { rate: line.number(0.1..=500.0)?, depth: percentage(line)?.min(0.99) })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::sound::testing::{amplitude, garblings, seeded};

    const EVERYTHING: &str = "effect a \n saw c4 to 900 for 50 at 5 level 40 attack 3 hold 9 \n \
        noise 800 for 20 vibrato 9 50 tremolo 30 100 repeat 2 every 15 \n sine 99 for 9 fm 1.5 2";

    fn parse(text: &str) -> Parsed<Vec<Recipe>> {
        let recipes = Recipe::parse_all(&TextFile::decode("fx", text.as_bytes())?)?;
        Ok(recipes.into_iter().map(|(.., recipe)| recipe).collect())
    }

    #[test]
    fn a_layer_has_its_pitch_level_and_time() {
        let recipe = &parse("EFFECT a\nSine A4 for 500 at 100 hold 400 level 50").unwrap()[0];
        let samples: Vec<_> = recipe.samples().take(recipe.block().length).collect();
        assert_eq!(samples.len(), 13_334);
        assert!(samples[..2222].iter().all(|&sample| sample == MIDPOINT));
        assert_eq!(amplitude(&samples[3000..11_000], 440.0 / RATE.hertz()).round(), 64.0);
    }

    #[test]
    fn mistakes_name_their_line_and_cause() {
        for (text, expected) in [
            ("sine 440 for 9", "fx:1: expected `effect`"),
            ("effect a\neffect b", "fx:1: `a` has no layers"),
            ("effect a\nsine 5 for 9", "fx:2: expected a note or a frequency"),
            ("effect a\nsine 99 for 9 hold 9", "fx:2: the attack and the hold"),
            ("effect a\nsine 99 for 9 repeat 3 every 5000", "fx:2: ends after the limit"),
            (
                "effect a\nsine 99 for 9\nsaw 99 for 9 repeat 32 every 1",
                "fx:3: more than the limit",
            ),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{text}: {error}");
        }
    }

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn a_garbled_recipe_ends_in_silence_or_names_its_line(text in garblings(EVERYTHING)) {
            match parse(&text) {
                Ok(recipes) => for recipe in recipes {
                    prop_assert_eq!(recipe.samples().nth(recipe.block().length), Some(MIDPOINT));
                },
                Err(error) => prop_assert!(error.to_string().starts_with("fx:")),
            }
        }
    }
}
