//! Arithmetic for inner loops. The standard library's versions see to NaN and to huge values, which
//! keeps the compiler from working on several pixels at once.

pub(super) fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

pub(super) fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Rounds down, and keeps within four million of zero.
pub(super) fn floor(value: f32) -> i32 {
    const LIMIT: f32 = (1 << 22) as f32;
    /// Floats this large are whole, so adding it rounds a value and leaves that in the low bits.
    const SHIFT: f32 = 3.0 * LIMIT;
    let value = min(max(value, -LIMIT), LIMIT);
    let nearest = (value + SHIFT).to_bits() as i32 - SHIFT.to_bits() as i32;
    nearest - i32::from(nearest as f32 > value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floor_agrees_with_the_standard_one_and_takes_any_value() {
        for whole in [-4e6, -300.0, -1.0, 0.0, 1.0, 2.0, 101.0, 4e6_f32] {
            for value in [whole.next_down(), whole, whole.next_up(), whole + 0.5] {
                assert_eq!(floor(value), value.floor() as i32, "{value}");
            }
        }
        let limit = 1 << 22;
        assert_eq!([f32::MIN, f32::NAN, f32::INFINITY].map(floor), [-limit, -limit, limit]);
    }
}
