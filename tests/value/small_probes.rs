//! Converts the values and ties of each small format through every interface.

use floatty::format::Format;
use floatty::value::paths::Path;
use floatty::value::*;

use crate::reference::small::{Table, list_roundings};

/// Checks the probes that `S` holds exactly: singly, and in slices on every path.
fn check_source<S: Number + Into<Value>, T: Number + Into<Datum>>(table: &Table, probes: &[f64]) {
    let holds = |probe: &&f64| probe.is_nan() || probe.convert::<S>(Round::Zero).flags.is_empty();
    let source = Vec::from_iter(
        probes.iter().filter(holds).map(|probe| probe.convert::<S>(Round::Zero).value),
    );
    let to_bits = |number: T| number.into().bits() as u32;
    for rounding in list_roundings() {
        let expected = Vec::from_iter(
            source.iter().map(|number| table.convert(number.convert(Round::Zero).value, rounding)),
        );
        for (&number, &expected) in source.iter().zip(&expected) {
            let value = number.into();
            assert_eq!(
                number.convert::<T>(rounding).map(to_bits),
                expected,
                "{value:?} to {}, {rounding:?}",
                table.format
            );
        }
        // Short slices show the flags of few elements; the whole one has every kind.
        for (path, length) in Path::available().flat_map(|path| [(path, 5), (path, source.len())]) {
            for (source, expected) in source.chunks(length).zip(expected.chunks(length)) {
                let [mut flagged, mut unflagged] =
                    [(); 2].map(|()| vec![T::default(); source.len()]);
                let context = || {
                    format!("{:?} to {}, {rounding:?}, {path:?}", source[0].into(), table.format)
                };
                let flags = expected.iter().fold(Flags::NONE, |flags, result| flags | result.flags);
                assert_eq!(path.convert(source, &mut flagged, rounding), flags, "{}", context());
                path.convert_unflagged(source, &mut unflagged, rounding);
                for (index, expected) in expected.iter().enumerate() {
                    assert_eq!(
                        [flagged[index], unflagged[index]].map(to_bits),
                        [expected.value; 2],
                        "element {index} of {}",
                        context()
                    );
                }
            }
        }
    }
}

fn check_type<T: Number + Into<Datum>>(stride: usize) {
    let NumberFormat::Small(format) = T::FORMAT else { panic!("{} is not small", T::FORMAT) };
    let table = Table::new(format);
    let probes = table.list_probes(stride);
    check_source::<f32, T>(&table, &probes);
    check_source::<f64, T>(&table, &probes);
    for (index, &probe) in probes.iter().enumerate() {
        let wide = Value::from(probe)
            .convert([Format::X86Fp80, Format::Fp128, Format::PpcFp128][index % 3], Round::Zero);
        for rounding in list_roundings() {
            let expected =
                table.convert(probe, rounding).map(|bits| Datum::from_bits(T::FORMAT, bits.into()));
            assert_eq!(
                Datum::from(Value::from(probe)).convert(T::FORMAT, rounding),
                expected,
                "{probe:e} {rounding:?}"
            );
            assert_eq!(
                wide.and_then(|wide| wide.to::<T>(rounding)).map(Into::into),
                expected,
                "{wide:?} {rounding:?}"
            );
        }
    }
}

/// Checks every value of the formats of at most 8 bits, and every `tf32_stride`th of TF32.
pub fn check_all(tf32_stride: usize) {
    let checks = [
        check_type::<F8E5M2>,
        check_type::<F8E4M3FN>,
        check_type::<F8E4M3>,
        check_type::<F8E3M4>,
        check_type::<F8E5M2FNUZ>,
        check_type::<F8E4M3FNUZ>,
        check_type::<F8E4M3B11FNUZ>,
        check_type::<F8E8M0FNU>,
        check_type::<F6E3M2FN>,
        check_type::<F6E2M3FN>,
        check_type::<F4E2M1FN>,
    ];
    checks.into_iter().for_each(|check| check(1));
    check_type::<Tf32>(tf32_stride);
}
