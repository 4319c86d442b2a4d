//! What is timed. A call is one that is not inlined, with the mode as an argument.

use std::fmt::{Display, Write};
use std::hint::black_box;
use std::time::{Duration, Instant};

use floatty::format::Format;
use floatty::value::{
    Flags, Fp128, Number, NumberFormat, PpcFp128, Round, Value, X86Fp80, bf16, convert_slice,
    convert_slice_unflagged, f16,
};
use half::slice::HalfFloatSliceExt;
use rustc_apfloat::ieee::{self, IeeeFloat, Semantics};
use rustc_apfloat::{Float, FloatConvert, Round::NearestTiesToEven, ppc};

use crate::data::Data;
use crate::softfloat;

const ELEMENTS: usize = 16_384;
const TEXTS: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contender {
    Typed,
    Value,
    Slice,
    Unflagged,
    Text,
    ApFloat,
    SoftFloat,
    Half,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Work {
    Convert(Format, Format),
    Parse(Format),
    Print(Format),
}

/// Makes so many passes over the data, and gives the time of each.
pub type Passes = Box<dyn FnMut(u64) -> Vec<Duration>>;

pub struct Case {
    pub work: Work,
    pub data: Data,
    pub elements: usize,
    pub contenders: Vec<(Contender, Passes)>,
}

impl Case {
    pub fn name(&self) -> String {
        match self.work {
            Work::Convert(from, to) => format!("{from} to {to}, {:?}", self.data),
            Work::Parse(format) => format!("parse {format}, {:?}", self.data),
            Work::Print(format) => format!("print {format}, {:?}", self.data),
        }
    }
}

/// One of our types, and APFloat's for the same format.
trait Type: Number + Into<Value> + 'static {
    type Peer: Float + From<IeeeFloat<Self::Semantics>> + Into<IeeeFloat<Self::Semantics>>;
    type Semantics: Semantics;

    fn new(bits: u128) -> Self;

    fn format() -> Format {
        Self::default().into().format()
    }
}

macro_rules! types {
    ($($type:ty: $peer:ty, $semantics:ty;)*) => {
        $(impl Type for $type {
            type Peer = $peer;
            type Semantics = $semantics;

            #[inline]
            fn new(bits: u128) -> Self {
                Self::from_bits(bits as _)
            }
        })*

        fn conversions_from<S: Type>() -> [fn(Data) -> Case; 7] {
            [$(conversion::<S, $type>),*]
        }

        /// Every case, each made when it is asked for.
        pub fn all() -> impl Iterator<Item = Case> {
            let texts = [[$(parsing::<$type> as fn(_) -> _),*], [$(printing::<$type>),*]];
            let makers = [$(conversions_from::<$type>()),*].into_iter().chain(texts).flatten();
            makers.flat_map(|make| [Data::Ordinary, Data::Mixed].map(make)).map(with_other_peers)
        }
    };
}

types! {
    f16: ieee::Half, ieee::HalfS;
    bf16: ieee::BFloat, ieee::BFloatS;
    f32: ieee::Single, ieee::SingleS;
    f64: ieee::Double, ieee::DoubleS;
    X86Fp80: ieee::X87DoubleExtended, ieee::X87DoubleExtendedS;
    Fp128: ieee::Quad, ieee::QuadS;
    PpcFp128: ppc::DoubleDouble, ppc::FallbackS<ieee::Double>;
}

fn timed(mut pass: Box<dyn FnMut()>) -> Passes {
    Box::new(move |count| {
        let time = |_| {
            let start = Instant::now();
            pass();
            start.elapsed()
        };
        (0..count).map(time).collect()
    })
}

fn slices<S: Type, T: Type, R>(
    encodings: &[u128],
    pass: impl Fn(&[S], &mut [T]) -> R + 'static,
) -> Passes {
    let source: Vec<S> = encodings.iter().map(|&bits| S::new(bits)).collect();
    let mut target = vec![T::default(); source.len()];
    timed(Box::new(move || drop(black_box(pass(black_box(&source), black_box(&mut target))))))
}

fn calls<S: Type, T: Type, M: Copy + 'static, F: Default + std::ops::BitOrAssign + 'static>(
    encodings: &[u128],
    mode: M,
    convert: impl Fn(S, M) -> (T, F) + Copy + 'static,
) -> Passes {
    #[inline(never)]
    fn call<S, T, M, F>(convert: impl Fn(S, M) -> (T, F), number: S, mode: M, result: &mut T) -> F {
        let (value, flags) = convert(number, mode);
        *result = value;
        flags
    }
    slices(encodings, move |source, target| {
        let (mode, mut flags) = (black_box(mode), F::default());
        for (&number, result) in source.iter().zip(target) {
            flags |= call(convert, number, mode, result);
        }
        flags
    })
}

fn conversion<S: Type, T: Type>(data: Data) -> Case {
    let (encodings, round) =
        (data.encodings(S::format(), T::format(), ELEMENTS), Round::NearestEven);
    let typed = calls(&encodings, round, |number: S, round| {
        let rounded = number.convert::<T>(round);
        (rounded.value, rounded.flags)
    });
    let dynamic = slices(&encodings, move |source: &[S], target: &mut [T]| {
        let (from, to, round) = black_box((S::format(), T::format(), round));
        source.iter().zip(target).fold(Flags::NONE, |flags, (&number, result)| {
            let rounded = Value::from_bits(from, number.into().bits()).convert(to, round);
            *result = T::new(rounded.value.bits());
            flags | rounded.flags
        })
    });
    let apfloat = calls(&encodings, NearestTiesToEven, |number: S, round| {
        let source: IeeeFloat<S::Semantics> = S::Peer::from_bits(number.into().bits()).into();
        let rounded = FloatConvert::<IeeeFloat<T::Semantics>>::convert_r(source, round, &mut false);
        (T::new(T::Peer::from(rounded.value).to_bits()), rounded.status.bits())
    });
    let contenders = vec![
        (Contender::Typed, typed),
        (Contender::Value, dynamic),
        (
            Contender::Slice,
            slices::<S, T, _>(&encodings, move |source, target| {
                convert_slice(source, target, round)
            }),
        ),
        (Contender::ApFloat, apfloat),
    ];
    Case { work: Work::Convert(S::format(), T::format()), data, elements: ELEMENTS, contenders }
}

fn unflagged<S: Type, T: Type>(
    encodings: &[u128],
    half: fn(&[S], &mut [T]),
) -> [(Contender, Passes); 2] {
    let ours = |source: &[S], target: &mut [T]| {
        convert_slice_unflagged(source, target, Round::NearestEven)
    };
    [(Contender::Unflagged, slices(encodings, ours)), (Contender::Half, slices(encodings, half))]
}

/// Adds `half` and SoftFloat to the pairs that they have.
fn with_other_peers(mut case: Case) -> Case {
    let Work::Convert(from, to) = case.work else { return case };
    let encodings = case.data.encodings(from, to, ELEMENTS);
    let half = match (from, to) {
        (Format::Float, Format::Half) => {
            Some(unflagged::<f32, f16>(&encodings, |s, t| t.convert_from_f32_slice(s)))
        }
        (Format::Double, Format::Half) => {
            Some(unflagged::<f64, f16>(&encodings, |s, t| t.convert_from_f64_slice(s)))
        }
        (Format::Half, Format::Float) => {
            Some(unflagged::<f16, f32>(&encodings, |s, t| s.convert_to_f32_slice(t)))
        }
        _ => None,
    };
    case.contenders.extend(half.into_iter().flatten());
    if std::env::var_os("FLOATTY_SOFTFLOAT").is_some() {
        let input = softfloat::Input::new(encodings.iter().map(|&bits| [bits; 3]));
        let function =
            softfloat::get_conversion_name(NumberFormat::Float(from), NumberFormat::Float(to));
        if input.measure(&function, 1).is_some() {
            case.contenders.push((
                Contender::SoftFloat,
                Box::new(move |passes| input.measure(&function, passes).unwrap()),
            ));
        }
    }
    case
}

/// Mixed texts are few: APFloat takes milliseconds over one at the end of a 15-bit exponent's range.
fn text_values(format: Format, data: Data) -> Vec<Value> {
    let count =
        if data == Data::Mixed && format.exponent_bits() == 15 { TEXTS / 16 } else { TEXTS };
    data.encodings(format, format, count)
        .into_iter()
        .map(|bits| Value::from_bits(format, bits))
        .collect()
}

fn each<I: 'static, R>(inputs: Vec<I>, mut work: impl FnMut(&I) -> R + 'static) -> Passes {
    timed(Box::new(move || inputs.iter().for_each(|input| drop(black_box(work(black_box(input)))))))
}

fn parsing<S: Type>(data: Data) -> Case {
    let texts: Vec<_> = text_values(S::format(), data).iter().map(Value::to_string).collect();
    let elements = texts.len();
    let ours = each(texts.clone(), |text| {
        Value::parse(text, black_box(S::format()), Round::NearestEven).unwrap()
    });
    let theirs = each(texts, |text| S::Peer::from_str_r(text, NearestTiesToEven).unwrap());
    Case {
        work: Work::Parse(S::format()),
        data,
        elements,
        contenders: vec![(Contender::Text, ours), (Contender::ApFloat, theirs)],
    }
}

fn printing<S: Type>(data: Data) -> Case {
    fn print_each(values: Vec<impl Display + 'static>) -> Passes {
        let mut text = String::new();
        each(values, move |value| {
            text.clear();
            write!(text, "{value}")
        })
    }
    let values = text_values(S::format(), data);
    let theirs = print_each(values.iter().map(|value| S::Peer::from_bits(value.bits())).collect());
    let elements = values.len();
    Case {
        work: Work::Print(S::format()),
        data,
        elements,
        contenders: vec![(Contender::Text, print_each(values)), (Contender::ApFloat, theirs)],
    }
}
