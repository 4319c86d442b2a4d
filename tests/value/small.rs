//! The 8-, 6- and 4-bit formats and TF32, against exact arithmetic and ml_dtypes.

use std::process::Command;

use floatty::format::Format;
use floatty::value::{
    ByteOrder, Datum, F4E2M1FN, F8E4M3FN, F8E5M2, Flags, Number, NumberFormat, Packing, Round,
    SmallFormat, SmallFormatError, Storage, Tf32, Value,
};

use crate::reference::small::{Table, list_roundings};
use crate::support::{recording, repository};

/// The encodings of `format`; a sample of those of TF32.
fn list_encodings(format: SmallFormat) -> impl Iterator<Item = Datum> {
    let stride = if format == SmallFormat::Tf32 { 511 } else { 1 };
    (0..1 << format.bits())
        .step_by(stride)
        .map(move |bits| Datum::from_bits(NumberFormat::Small(format), bits))
}

fn is_same(left: f64, right: f64) -> bool {
    left.to_bits() == right.to_bits() || left.is_nan() && right.is_nan()
}

fn to_double(datum: Datum) -> f64 {
    datum.float().unwrap().to(Round::Zero).value
}

#[test]
fn values_and_ties_round_correctly_in_every_mode() {
    crate::small_probes::check_all(4099);
}

/// `FLOATTY_RECORD=1` asks `$FLOATTY_PYTHON`, which needs ml_dtypes.
#[test]
fn values_and_ties_match_ml_dtypes() {
    let formats = SmallFormat::ALL.iter().filter(|format| format.bits() <= 8);
    let answers = recording("value/ml_dtypes.txt", || {
        let names =
            formats.clone().map(|format| format!("float{}_{}", format.bits(), &format.name()[2..]));
        let python = std::env::var_os("FLOATTY_PYTHON").unwrap_or("python3".into());
        let output = Command::new(python)
            .arg("-P")
            .arg(repository("tests/value/ml_dtypes.py"))
            .args(names)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    });
    let (lines, mut differences) = (Vec::from_iter(answers.lines().skip(1)), Vec::new());
    assert_eq!(lines.len(), formats.clone().map(|format| 1 << format.bits()).sum::<usize>());
    for (line, datum) in lines.into_iter().zip(formats.flat_map(|&format| list_encodings(format))) {
        let fields = Vec::from_iter(line.split(' '));
        assert_eq!(
            (fields[0].parse(), u128::from_str_radix(fields[1], 16)),
            (Ok(datum.format()), Ok(datum.bits()))
        );
        assert!(is_same(to_double(datum), fields[2].parse().unwrap()), "{line}");
        let [tie, expected] = fields[3..] else { continue };
        let double: f64 = tie.parse().unwrap();
        let floats = [(double as f32).next_down(), double as f32, (double as f32).next_up()]
            .map(Value::from);
        let probes = floats
            .into_iter()
            .chain([double.next_down(), double, double.next_up()].map(Value::from));
        let found = String::from_iter(probes.map(|probe| {
            format!(
                "{:02x}",
                Datum::from(probe).convert(datum.format(), Round::NearestEven).value.bits()
            )
        }));
        if found != expected {
            differences.push(format!("{line}: {found}"));
        }
    }
    assert_eq!(differences, [""; 0]);
}

#[test]
fn encodings_widen_exactly() {
    for &format in SmallFormat::ALL {
        let table = Table::new(format);
        for datum in list_encodings(format) {
            let expected = table.decode(datum.bits() as u32);
            let quiet_bit = (1 << format.precision()) >> 2;
            let signals =
                expected.is_nan() && format.has_infinity() && datum.bits() & quiet_bit == 0;
            let double = datum.convert(f64::FORMAT, Round::Up);
            assert!(is_same(to_double(double.value), expected), "{datum:?}");
            assert_eq!(
                double.flags,
                if signals { Flags::INVALID } else { Flags::NONE },
                "{datum:?}"
            );
        }
    }
}

#[test]
fn integers_and_text_round_once() {
    for &format in SmallFormat::ALL {
        let (table, to) = (Table::new(format), NumberFormat::Small(format));
        let roundings = Vec::from_iter(list_roundings()).into_iter().cycle();
        for (probe, rounding) in table
            .list_probes(table.magnitudes.len() / 20 + 1)
            .into_iter()
            .filter(|probe| !probe.is_nan())
            .zip(roundings)
        {
            let expected = table.convert(probe, rounding).map(u128::from);
            let text = Value::from(probe).exact_decimal().to_string();
            assert_eq!(
                Datum::parse(&text, to, rounding).unwrap().map(Datum::bits),
                expected,
                "{text} as {format}"
            );
            let integer = Datum::from_bits(i32::FORMAT, probe as i32 as u128);
            assert_eq!(
                integer.convert(to, rounding).map(Datum::bits),
                table.convert((probe as i32).into(), rounding).map(u128::from)
            );
        }
    }
    let above_tie = format!("1.25{}1", "0".repeat(40));
    assert_eq!(
        [above_tie.as_str(), "1.25"].map(|text| f32::from(text.parse::<F4E2M1FN>().unwrap())),
        [1.5, 1.0]
    );
}

#[test]
fn printing_is_shortest_and_nearest() {
    for &format in SmallFormat::ALL {
        let table = Table::new(format);
        for datum in list_encodings(format).filter(|&datum| to_double(datum).is_normal()) {
            let exact = to_double(datum);
            let reads_back = |decimal: &f64| {
                let result = table.convert(*decimal, Round::NearestEven.into());
                u128::from(result.value) == datum.bits() && !result.flags.contains(Flags::OVERFLOW)
            };
            let find_nearest = |precision: usize| {
                let text = format!("{exact:.precision$e}").replace('.', "");
                let (digits, exponent) = text.split_once('e').unwrap();
                let (digits, exponent) = (
                    digits.parse::<i64>().unwrap(),
                    exponent.parse::<i32>().unwrap() - precision as i32,
                );
                [0, -1, 1]
                    .map(|offset| format!("{}e{exponent}", digits + offset).parse().unwrap())
                    .into_iter()
                    .find(reads_back)
            };
            assert_eq!(
                datum.to_string().parse().ok(),
                (0..9).find_map(find_nearest),
                "{format} {exact}"
            );
        }
    }
}

#[test]
fn arrays_convert_as_their_elements_do() {
    let small = SmallFormat::ALL.iter().map(|&format| NumberFormat::Small(format));
    let others = ["half", "bfloat", "float", "double", "fp128", "i8", "u32", "i64"]
        .map(|name| name.parse().unwrap());
    let pairs = small.flat_map(|small| {
        others
            .into_iter()
            .chain([F8E5M2::FORMAT])
            .flat_map(move |other| [(small, other), (other, small)])
    });
    let mut rng = fastrand::Rng::with_seed(1);
    for (from, to) in pairs {
        let [from, to] = [from, to].map(|format| Storage {
            order: rng.choice([ByteOrder::Little, ByteOrder::Big]).unwrap(),
            ..Storage::new(format)
        });
        let (count, rounding) = (259, list_roundings().nth(rng.usize(..10)).unwrap());
        let (mut source, mut target) = (vec![0; count * from.size()], vec![0; count * to.size()]);
        rng.fill(&mut source);
        if from.size() == 1 {
            source.iter_mut().zip(0..=255).for_each(|(byte, bits)| *byte = bits);
        }
        let (found, mut flags) = (from.convert(&source, to, &mut target, rounding), Flags::NONE);
        for (source, target) in source.chunks(from.size()).zip(target.chunks(to.size())) {
            let (expected, mut bytes) =
                (from.read(source).convert(to.format, rounding), vec![0; to.size()]);
            to.write(expected.value.bits(), &mut bytes);
            assert_eq!(target, bytes, "{source:x?}: {from:?} to {to:?}, {rounding:?}");
            flags |= expected.flags;
        }
        assert_eq!(found, flags, "{from:?} to {to:?}, {rounding:?}");
    }
}

#[test]
fn tf32_is_stored_as_float() {
    let datum = Storage::new(Tf32::FORMAT).read(&(-1.5001f32).to_le_bytes());
    assert_eq!((datum.bits(), datum.to_string()), (0x5_fe00, "-1.5".into()));
}

#[test]
fn six_bit_elements_pack_low_bits_first() {
    let packing = Packing::new("f6e2m3fn".parse().unwrap()).unwrap();
    assert_eq!(
        packing.pack(&[0xc1, 0x3f, 0x00, 0x21, 0x2a]),
        [0b1100_0001, 0b0000_1111, 0b1000_0100, 0x2a]
    );
    let elements = Vec::from_iter(0..61);
    assert_eq!(packing.unpack(&packing.pack(&elements)), elements);
    assert_eq!(Packing::new(F8E5M2::FORMAT), None);
}

#[test]
fn names_parse_in_any_case_and_e4m3_is_ambiguous() {
    for &format in SmallFormat::ALL {
        assert_eq!(format.name().to_uppercase().parse(), Ok(NumberFormat::Small(format)));
    }
    let names = ["Float8_E4M3FN", "float8_e4m3", "e5m2", "e2m1", "e8m0"]
        .map(|name| name.parse::<SmallFormat>().unwrap().name());
    assert_eq!(names, ["f8e4m3fn", "f8e4m3", "f8e5m2", "f4e2m1fn", "f8e8m0fnu"]);
    assert_eq!("E4M3".parse::<SmallFormat>(), Err(SmallFormatError::Ambiguous));
    for name in ["", "32", "f8", "float6_e4m3fn", "é"] {
        assert_eq!(name.parse::<SmallFormat>(), Err(SmallFormatError::Unknown(name.into())));
    }
}

#[test]
fn small_types_compare_and_print_as_numbers() {
    let [zero, negative_zero, largest, nan] = [0x00, 0x80, 0x7e, 0x7f].map(F8E4M3FN::from_bits);
    assert!(zero == negative_zero && zero < largest && nan.partial_cmp(&nan).is_none());
    assert_eq!(format!("{largest} {largest:.1} {nan:?} {negative_zero:e}"), "450 448.0 nan -0e0");
}

#[test]
fn saturation_applies_to_standard_formats() {
    for format in Format::ALL {
        let result =
            Datum::parse("-inf", NumberFormat::Float(format), Round::Down.saturating()).unwrap();
        assert_eq!(
            (result.value, result.flags),
            ((-Value::largest(format)).into(), Flags::OVERFLOW | Flags::INEXACT)
        );
    }
}
