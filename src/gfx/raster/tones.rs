//! What is added to a shape's tone at each of its pixels.

use super::mask::Mask;
use crate::gfx::grid::Span;

pub(super) struct Tones<'a> {
    pub mask: &'a Mask,
    /// Span after span.
    changes: Vec<f32>,
}

impl<'a> Tones<'a> {
    pub fn new(mask: &'a Mask) -> Self {
        Self { mask, changes: vec![0.0; mask.spans().map(Span::len).sum()] }
    }

    /// Each span, in reading order, with its pixels' changes.
    pub fn spans(&mut self) -> impl Iterator<Item = (Span, &mut [f32])> {
        let mut rest = &mut self.changes[..];
        self.mask.spans().map_while(move |span| Some((span, rest.split_off_mut(..span.len())?)))
    }
}

pub(super) fn add(tones: &mut [f32], changes: impl Iterator<Item = f32>) {
    tones.iter_mut().zip(changes).for_each(|(tone, change)| *tone += change);
}
