//! How deep inside a shape each pixel lies, and the cushion that this is blown up into.

use super::float::{max, min};
use super::mask::Mask;
use crate::gfx::geometry::Point;
use crate::gfx::grid::{Grid, Span};

/// Each pixel's distance from the nearest one outside a mask.
pub(super) struct Depths {
    pub grid: Grid<f32>,
    /// At least 1.
    pub deepest: f32,
}

impl Depths {
    /// By two chamfer sweeps, one down and one up.
    pub fn of(mask: &Mask) -> Self {
        // With a margin, every pixel of the mask has all its neighbours.
        let mut grid = Grid::new(mask.bounds().inset(-1, -1));
        for span in mask.spans() {
            let (depths, above) = with_neighbours(&mut grid, span, -1);
            depths.iter_mut().zip(steps_from(above)).for_each(|(depth, step)| *depth = step);
            sweep(depths.iter_mut());
        }
        // Floats that are not negative sort as their bits do, and whole numbers compare faster.
        let mut deepest = 1.0_f32.to_bits();
        for span in mask.spans().rev() {
            let (depths, below) = with_neighbours(&mut grid, span, 1);
            for (depth, step) in depths.iter_mut().zip(steps_from(below)) {
                *depth = min(*depth, step);
            }
            sweep(depths.iter_mut().rev());
            deepest = depths.iter().map(|depth| depth.to_bits()).fold(deepest, u32::max);
        }
        Self { grid, deepest: f32::from_bits(deepest) }
    }

    /// The heights of `mask` as a cushion that is flat from `radius` pixels in. They reach a pixel
    /// beyond it.
    pub fn cushion(&self, mask: &Mask, radius: f32) -> Grid<f32> {
        // A box blur hides the creases that the distances leave.
        let reach = (radius / 4.0).min(6.0) as i32;
        let weight = 1.0 / (2 * reach + 1) as f32;
        let mut heights = Grid::new(self.grid.area.inset(-reach, -reach));
        for span in mask.spans() {
            for (height, &depth) in heights.along_mut(span).iter_mut().zip(self.grid.along(span)) {
                let depth = min(depth, radius);
                *height = weight * max(depth * (2.0 * radius - depth), 0.0).sqrt();
            }
        }
        if reach > 0 {
            let (reach, row) = (reach as usize, heights.area.width as usize);
            let mut across = Grid::new(heights.area);
            sum_neighbours(heights.values(), 1, reach, weight, across.values_mut());
            sum_neighbours(across.values(), row, reach, 1.0, heights.values_mut());
        }
        heights
    }
}

/// The depths along `span`, and those of the row `dy` away, a pixel longer at each end.
fn with_neighbours(grid: &mut Grid<f32>, span: Span, dy: i32) -> (&mut [f32], &[f32]) {
    let start = Point::new(span.left, span.y);
    let (own, other) = (grid.index(start), grid.index(start.moved(-1, dy)));
    let ranges = [own..own + span.len(), other..other + span.len() + 2];
    let [own, other] = grid.values_mut().get_disjoint_mut(ranges).expect("rows do not overlap");
    (own, other)
}

/// The least depths that a step from the next row gives.
fn steps_from(row: &[f32]) -> impl Iterator<Item = f32> {
    const DIAGONAL: f32 = 1.4;
    let threes = row.iter().zip(&row[1..]).zip(&row[2..]);
    threes.map(|((&left, &middle), &right)| min(min(left, right) + DIAGONAL, middle + 1.0))
}

/// Lessens each depth to a step from the one before.
fn sweep<'a>(depths: impl Iterator<Item = &'a mut f32>) {
    let mut step = 1.0;
    for depth in depths {
        // A branch, and not `min`, so that a pixel need not wait for the one before.
        if step < *depth {
            *depth = step;
        }
        step = *depth + 1.0;
    }
}

/// Sets each of `sums` to `factor` times the sum of the values up to `reach` strides either side of
/// it, but for those too near an end. The rest must fill a batch, as they do in any shape that is
/// deep enough to blur.
fn sum_neighbours(values: &[f32], stride: usize, reach: usize, factor: f32, sums: &mut [f32]) {
    /// As many sums as stay in the processor's registers.
    const BATCH: usize = 32;
    let margin = reach * stride;
    let last = values.len() - 2 * margin - BATCH;
    for start in (0..last).step_by(BATCH).chain([last]) {
        let mut batch = [0.0; BATCH];
        for neighbour in (0..=2 * reach).rev() {
            let terms = &values[start + neighbour * stride..][..BATCH];
            batch.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
        }
        sums[start + margin..][..BATCH].copy_from_slice(&batch.map(|sum| factor * sum));
    }
}
