//! Sampled sound, and the driver that plays it on a DSP.

mod layer;
mod recipe;
mod recording;
mod voice;

use std::sync::Arc;

pub(super) use recipe::Recipe;
pub(super) use recording::{Block, Recording};
pub(super) use voice::Voice;

use super::SAMPLE_RATE;

#[derive(Clone, Debug)]
pub(crate) enum Effect {
    Recipe(Arc<Recipe>),
    Recording(Arc<Recording>),
}

type Dma = Box<dyn Iterator<Item = u8> + Send>;

impl Effect {
    /// In samples at [`SAMPLE_RATE`].
    pub fn length(&self) -> u64 {
        let seconds: f64 = (0..).map_while(|index| self.block(index)).map(Block::seconds).sum();
        (seconds * f64::from(SAMPLE_RATE)).round() as u64
    }

    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Recipe(a), Self::Recipe(b)) => Arc::ptr_eq(a, b),
            (Self::Recording(a), Self::Recording(b)) => Arc::ptr_eq(a, b),
            _ => false,
        }
    }

    fn block(&self, index: usize) -> Option<Block> {
        match self {
            Self::Recipe(recipe) => (index == 0).then(|| recipe.block()),
            Self::Recording(recording) => recording.blocks.get(index).copied(),
        }
    }

    /// A recipe is worked out a byte at a time as the DSP asks, so starting one costs nothing.
    fn dma(&self) -> Dma {
        match self.clone() {
            Self::Recipe(recipe) => Box::new(recipe.samples()),
            Self::Recording(recording) => {
                Box::new((0..).map_while(move |index| recording.bytes.get(index).copied()))
            }
        }
    }
}
