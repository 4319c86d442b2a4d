//! Detects a floating-point environment in which the processor's results differ from IEEE 754's
//! defaults. Audio hosts and libraries linked with `-ffast-math` set one.

use core::hint::black_box;

/// Whether this thread rounds to nearest and flushes neither subnormal operands nor results.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn has_default_environment() -> bool {
    const OFFSET: f32 = 0.75 * f32::EPSILON;
    const TINY: f32 = f32::from_bits(1);
    const LEFT: [f32; 4] = [1.0, -1.0, TINY, 0.0];
    const RIGHT: [f32; 4] = [OFFSET, -OFFSET, TINY, 0.0];

    #[cfg_attr(not(debug_assertions), inline(always))]
    const fn add_lanes(left: &[f32; 4]) -> u128 {
        let mut sums = 0;
        let mut index = 0;
        while index < RIGHT.len() {
            sums |= ((left[index] + RIGHT[index]).to_bits() as u128) << (32 * index);
            index += 1;
        }
        sums
    }
    add_lanes(black_box(&LEFT)) == const { add_lanes(&LEFT) }
}
