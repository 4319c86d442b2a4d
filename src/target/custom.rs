//! Targets that users describe themselves.

use super::{DataModel, FloatLayout, Layout, Target, TargetError, Triple};
use crate::format::Format;
use crate::types::Integer;

/// Describes a target that is not in the tables, or a variant of one that they have.
///
/// ```
/// use floatty::dialect::Dialect;
/// use floatty::format::Format;
/// use floatty::target::{DataModel, FloatLayout, Target};
/// use floatty::types::Real;
///
/// let mut model = DataModel::ILP32;
/// model.double = FloatLayout::new(Format::Float, 4, 4);
/// let rx = Target::builder("rx-none-elf").data_model(model).hardware([Format::Float]).build()?;
///
/// let c = Dialect::builder(rx).build()?;
/// assert_eq!(c.format(Real::Double), Format::Float);
/// assert!(!c.computes_in_hardware(c.format(Real::LongDouble)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TargetBuilder {
    triple: Result<Triple, TargetError>,
    model: Option<DataModel>,
    hardware: Option<[bool; Format::ALL.len()]>,
}

impl Target {
    /// Starts a target named `triple`, whose architecture need not be a known one.
    ///
    /// What is not set comes from the tables. An unknown architecture starts as
    /// [`DataModel::ILP32`], little-endian and without a floating-point unit.
    pub fn builder(triple: &str) -> TargetBuilder {
        let triple = triple.parse().or_else(|_| Triple::with_custom_architecture(triple));
        TargetBuilder { triple, model: None, hardware: None }
    }
}

impl TargetBuilder {
    /// Sets the sizes, formats and typedefs.
    pub fn data_model(self, model: DataModel) -> Self {
        Self { model: Some(model), ..self }
    }

    /// Sets the formats that instructions compute in, whatever the flags say.
    pub fn hardware(self, formats: impl IntoIterator<Item = Format>) -> Self {
        let mut hardware = [false; Format::ALL.len()];
        formats.into_iter().for_each(|format| hardware[format as usize] = true);
        Self { hardware: Some(hardware), ..self }
    }

    /// Checks the description.
    ///
    /// # Errors
    ///
    /// If the name is no triple, or if no C compiler could have the data model.
    pub fn build(self) -> Result<Target, TargetError> {
        let known = Target::try_from(self.triple?)?;
        let model = self.model.unwrap_or(known.model);
        match validate_model(&model) {
            Err(requirement) => Err(TargetError::DataModel(requirement)),
            Ok(()) => Ok(Target { model, hardware: self.hardware, ..known }),
        }
    }
}

/// Returns the first requirement that `model` violates as the error.
fn validate_model(model: &DataModel) -> Result<(), &'static str> {
    let integers = [model.short, model.int, model.long, model.long_long];
    let reals = [model.float, model.double, model.long_double];
    let is_valid = |Layout { size, align, preferred_align }| {
        (1..=64).contains(&size)
            && align.is_power_of_two()
            && preferred_align.is_power_of_two()
            && align <= preferred_align
    };
    let mut layouts = integers
        .into_iter()
        .chain(reals.map(|real| real.layout))
        .chain([model.pointer, model.va_list]);
    let limits = [
        model.int128_align,
        model.float128_align,
        model.max_align,
        model.biggest_align,
        model.max_vector_align,
        model.max_bit_int_align,
    ];
    let typedefs = [
        model.size,
        model.ptrdiff,
        model.intptr,
        model.int64,
        model.intmax,
        model.wchar,
        model.wint,
        model.char32,
    ];
    let is_standard = |integer: &Integer| {
        Integer::PAIRS[..5].iter().any(|pair| pair.0 == *integer || pair.1 == *integer)
    };
    let fits = |real: &FloatLayout| real.format.bits() <= 8 * real.layout.size;
    [
        (
            layouts.all(is_valid) && limits.into_iter().all(u32::is_power_of_two),
            "sizes must be from 1 to 64 bytes, and alignments powers of two",
        ),
        (
            integers.is_sorted_by_key(|layout| layout.size)
                && integers.iter().all(|layout| matches!(layout.size, 2 | 4 | 8 | 16)),
            "`short`, `int`, `long` and `long long` must have 2, 4, 8 or 16 bytes, in ascending order",
        ),
        (typedefs.iter().all(is_standard), "a typedef must name a standard integer type"),
        (reals.iter().all(fits), "a floating type must be as large as its format"),
        (
            reals.is_sorted_by(|narrow, wide| wide.format.contains(narrow.format)),
            "`double` must represent every `float`, and `long double` every `double`",
        ),
    ]
    .into_iter()
    .find_map(|(is_met, requirement)| (!is_met).then_some(requirement))
    .map_or(Ok(()), Err)
}
