//! A set of a map's squares, as bits. Every save and checkpoint copies one for each map.

use crate::rules::Square;

/// No map is wider or taller.
const SIDE: usize = u32::BITS as usize;
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Squares([u32; SIDE]);

/// A square's row and bit, if a map could hold it.
fn locate(Square { x, y }: Square) -> Option<(usize, u32)> {
    let row = usize::try_from(y).ok().filter(|&row| row < SIDE)?;
    Some((row, 1_u32.checked_shl(x.try_into().ok()?)?))
}

impl Squares {
    pub const fn new() -> Self {
        Self([0; SIDE])
    }

    pub fn contains(&self, square: &Square) -> bool {
        locate(*square).is_some_and(|(row, bit)| self.0[row] & bit != 0)
    }

    /// A square that is off every map is left out.
    pub fn insert(&mut self, square: Square) {
        if let Some((row, bit)) = locate(square) {
            self.0[row] |= bit;
        }
    }

    pub fn remove(&mut self, square: Square) {
        if let Some((row, bit)) = locate(square) {
            self.0[row] &= !bit;
        }
    }

    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// Row by row.
    pub fn iter(&self) -> impl Iterator<Item = Square> {
        (0..).zip(&self.0).flat_map(|(y, &row)| {
            let mut row = row;
            std::iter::from_fn(move || {
                let x = (row != 0).then(|| row.trailing_zeros())?;
                row &= row - 1;
                Some(Square::new(x as i16, y))
            })
        })
    }

    /// For each `y`, a bit for each `x`, lowest first.
    pub fn rows(&self) -> [u32; SIDE] {
        self.0
    }

    pub fn from_rows(rows: [u32; SIDE]) -> Self {
        Self(rows)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        let mut set = Self::new();
        set.extend(squares);
        set
    }
}

impl Extend<Square> for Squares {
    fn extend<I: IntoIterator<Item = Square>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.insert(square));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_the_corners_and_nothing_beyond_them() {
        let square = |(x, y)| Square::new(x, y);
        let corners = [(0, 0), (31, 0), (0, 31), (31, 31)].map(square);
        let beyond = [(-1, 5), (32, 5), (5, -1), (5, 32)].map(square);
        let set: Squares = corners.into_iter().chain(beyond).collect();
        assert_eq!(set.iter().collect::<Vec<_>>(), corners);
        assert!(corners.iter().all(|corner| set.contains(corner)));
        assert!(!beyond.iter().any(|square| set.contains(square)));
    }
}
