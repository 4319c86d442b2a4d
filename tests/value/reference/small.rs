//! The small formats as sorted lists of values. A conversion searches the list.
//!
//! Every value and every midpoint is exact in an `f64`, so all comparisons here are exact.

use floatty::value::{Flags, Overflow, Round, Rounded, Rounding, SmallFormat};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Ieee,
    Fn,
    Fnuz,
    Finite,
    Scale,
}

/// The name, width, fraction bits, smallest positive exponent, largest value and kind, from the OCP
/// specifications and the documentation of ml_dtypes.
const FORMATS: [(&str, u32, u32, i32, f64, Kind); 12] = [
    ("f8e5m2", 8, 2, -16, 57344.0, Kind::Ieee),
    ("f8e4m3fn", 8, 3, -9, 448.0, Kind::Fn),
    ("f8e4m3", 8, 3, -9, 240.0, Kind::Ieee),
    ("f8e3m4", 8, 4, -6, 15.5, Kind::Ieee),
    ("f8e5m2fnuz", 8, 2, -17, 57344.0, Kind::Fnuz),
    ("f8e4m3fnuz", 8, 3, -10, 240.0, Kind::Fnuz),
    ("f8e4m3b11fnuz", 8, 3, -13, 30.0, Kind::Fnuz),
    ("f8e8m0fnu", 8, 0, -127, (1u128 << 127) as f64, Kind::Scale),
    ("f6e3m2fn", 6, 2, -4, 28.0, Kind::Finite),
    ("f6e2m3fn", 6, 3, -3, 7.5, Kind::Finite),
    ("f4e2m1fn", 4, 1, -1, 6.0, Kind::Finite),
    ("tf32", 19, 10, -136, (2047u128 << 117) as f64, Kind::Ieee),
];

pub struct Table {
    pub format: SmallFormat,
    /// The magnitudes by encoding, and then the one that a wider range would have next.
    pub magnitudes: Vec<f64>,
    fraction_bits: u32,
    sign_bit: u32,
    kind: Kind,
}

impl Table {
    pub fn new(format: SmallFormat) -> Self {
        let (_, width, fraction_bits, exponent, largest, kind) =
            FORMATS.into_iter().find(|row| row.0 == format.name()).unwrap();
        let mut step = f64::from_bits(((1023 + exponent) as u64) << 52);
        let mut magnitudes = vec![if kind == Kind::Scale { step } else { 0.0 }];
        while let Some(&last) = magnitudes.last().filter(|&&last| last <= largest) {
            if last == step * f64::from(2 << fraction_bits) {
                step *= 2.0;
            }
            magnitudes.push(last + step);
        }
        let sign_bit = if kind == Kind::Scale { 0 } else { 1 << (width - 1) };
        Self { format, magnitudes, fraction_bits, sign_bit, kind }
    }

    /// The encoding after that of the largest value.
    fn end(&self) -> u32 {
        self.magnitudes.len() as u32 - 1
    }

    /// The value of an encoding. A NaN has no particular sign or payload.
    pub fn decode(&self, bits: u32) -> f64 {
        let (index, sign) =
            (bits & !self.sign_bit, if bits & self.sign_bit == 0 { 1.0 } else { -1.0 });
        match self.kind {
            Kind::Fnuz if bits == self.sign_bit => f64::NAN,
            _ if index < self.end() => sign * self.magnitudes[index as usize],
            Kind::Ieee if index == self.end() => sign * f64::INFINITY,
            _ => f64::NAN,
        }
    }

    pub fn convert(&self, number: f64, Rounding { round, overflow }: Rounding) -> Rounded<u32> {
        let (negative, saturates, end) =
            (number.is_sign_negative(), overflow == Overflow::Saturate, self.end());
        let encode = |index: u32, flags| {
            let has_sign = negative && !(self.kind == Kind::Fnuz && index == 0);
            Rounded { value: index | if has_sign { self.sign_bit } else { 0 }, flags }
        };
        if number.is_nan() {
            let fraction = number.to_bits() << 12;
            let flags = if fraction >> 63 == 0 { Flags::INVALID } else { Flags::NONE };
            return match self.kind {
                Kind::Finite => Rounded { value: 0, flags: Flags::INVALID },
                Kind::Ieee => {
                    encode(end | ((fraction | 1 << 63) >> (64 - self.fraction_bits)) as u32, flags)
                }
                _ => encode(end, flags),
            };
        }
        if self.kind == Kind::Scale && (number < 0.0 || number == 0.0 && !saturates) {
            return encode(end, Flags::INVALID);
        }
        let magnitude = number.abs();
        let is_inward =
            round == Round::Zero || round == if negative { Round::Up } else { Round::Down };
        let rounds_up = |below: f64, above: f64, is_odd: bool| match round {
            Round::NearestEven if !is_odd => magnitude > (below + above) / 2.0,
            Round::NearestEven | Round::NearestAway => magnitude >= (below + above) / 2.0,
            _ => !is_inward && magnitude > below,
        };
        let mut index =
            self.magnitudes.partition_point(|&value| value <= magnitude).saturating_sub(1);
        let is_exact = self.magnitudes[index] == magnitude;
        // The significand of a power of two without fraction bits is 1, which is odd.
        if let [below, above, ..] = self.magnitudes[index..]
            && rounds_up(below, above, index % 2 == 1 || self.kind == Kind::Scale)
        {
            index += 1;
        }
        if index as u32 == end {
            let is_limited =
                saturates || self.kind == Kind::Finite || is_inward && number.is_finite();
            let is_exact = number.is_infinite() && self.kind == Kind::Ieee && !saturates;
            return encode(
                end - u32::from(is_limited),
                if is_exact { Flags::NONE } else { Flags::OVERFLOW | Flags::INEXACT },
            );
        }
        let smallest_normal =
            self.magnitudes[if self.kind == Kind::Scale { 0 } else { 1 << self.fraction_bits }];
        let predecessor = smallest_normal * (1.0 - 1.0 / f64::from(2 << self.fraction_bits));
        let is_tiny = magnitude < smallest_normal && !rounds_up(predecessor, smallest_normal, true);
        let flags = if is_tiny { Flags::UNDERFLOW | Flags::INEXACT } else { Flags::INEXACT };
        encode(index as u32, if is_exact { Flags::NONE } else { flags })
    }

    /// Every `stride`th value and all those near the ends, the midpoint above each, and their
    /// neighbors among floats and doubles; then extreme values. All have both signs.
    pub fn list_probes(&self, stride: usize) -> Vec<f64> {
        let near_end = |index: usize| {
            [0, 1 << self.fraction_bits, self.end() as usize]
                .iter()
                .any(|end| end.abs_diff(index) < 4)
        };
        let pairs = self
            .magnitudes
            .windows(2)
            .enumerate()
            .filter(|&(index, _)| index % stride == 0 || near_end(index));
        let normal =
            self.magnitudes[if self.kind == Kind::Scale { 0 } else { 1 << self.fraction_bits }];
        let tininess_limits =
            [2, 4].map(|scale| normal * (1.0 - 1.0 / f64::from(scale << self.fraction_bits)));
        let points = pairs
            .flat_map(|(_, pair)| [pair[0], (pair[0] + pair[1]) / 2.0])
            .chain(tininess_limits)
            .chain([self.magnitudes[self.end() as usize]]);
        let neighbors = |point: f64| {
            [
                point,
                point.next_down(),
                point.next_up(),
                (point as f32).next_down().into(),
                (point as f32).next_up().into(),
            ]
        };
        let nans = [0x7ff8, 0x7ff4, 0x7fff, 0x7ff1].map(|top| f64::from_bits(top << 48));
        let extremes =
            [0.0, 5e-324, 1e-300, f32::from_bits(1).into(), f32::MAX.into(), 1e300, f64::INFINITY];
        points
            .flat_map(neighbors)
            .chain(extremes)
            .chain(nans)
            .flat_map(|probe| [probe, -probe])
            .collect()
    }
}

/// Every mode, with and without saturation.
pub fn list_roundings() -> impl Iterator<Item = Rounding> {
    Round::ALL.into_iter().flat_map(|round| [round.into(), round.saturating()])
}
