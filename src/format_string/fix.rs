//! Corrected directives, and casts where no directive fits.

use alloc::format;
use alloc::string::{String, ToString};

use super::directive::{Conversion, Directive, DirectiveFlags, Length, Source};
use super::expected::{Expected, is_char};
use super::rules::{DefaultCharWidth, Rules};
use super::{Alias, Argument, Base, Form};
use crate::types::{Integer, Real, Scalar, Type};

impl Rules<'_> {
    /// The directive that is nearest to `directive`, is valid and takes `argument`.
    pub fn correct_directive(
        &self,
        format: &[u8],
        directive: &Directive,
        argument: Option<&Argument>,
    ) -> Option<String> {
        let argument = argument.filter(|argument| argument.base != Base::Unknown);
        let kept = Some(*directive).filter(|directive| self.fits(directive, argument));
        let fixed = kept.or_else(|| self.retype_directive(directive, argument?))?;
        self.remove_invalid_parts(format, directive, fixed, argument)
    }

    /// What a correct directive would be changed to if its type were wrong, such as `%zu` for a
    /// `%lu` that prints a `size_t`.
    pub fn respell_directive(
        &self,
        format: &[u8],
        directive: &Directive,
        argument: &Argument,
    ) -> Option<String> {
        self.remove_invalid_parts(
            format,
            directive,
            self.retype_directive(directive, argument)?,
            Some(argument),
        )
    }

    fn fits(&self, directive: &Directive, argument: Option<&Argument>) -> bool {
        let takes = |argument| {
            self.expected(directive).is_some_and(|expected| self.accepts(expected, argument))
                && !self.prints_truth_as_character(directive, argument)
        };
        self.takes_length(directive) && argument.is_none_or(takes)
    }

    /// The directive with another length modifier or conversion, so that it takes `argument`.
    fn retype_directive(&self, directive: &Directive, argument: &Argument) -> Option<Directive> {
        // No other conversion does the job of `%n`, and `quadmath_snprintf` has only one.
        if directive.conversion == Conversion::Count || self.quadmath {
            return None;
        }
        self.build_candidates(directive, argument)?
            .into_iter()
            .find(|candidate| self.fits(candidate, Some(argument)))
    }

    /// The text of `fixed` without the parts that its conversion does not take.
    fn remove_invalid_parts(
        &self,
        format: &[u8],
        directive: &Directive,
        mut fixed: Directive,
        argument: Option<&Argument>,
    ) -> Option<String> {
        fixed.flags = fixed.flags.without(self.invalid_flags(&fixed));
        fixed.precision = fixed.precision.filter(|_| self.takes_precision(&fixed));
        fixed.width = fixed
            .width
            .filter(|width| self.takes_width(&fixed) && width.source != Source::Digits(0));
        fixed.flags = fixed.flags.without(self.ignored_flags(&fixed));
        let is_equivalent = fixed.takes_argument() == directive.takes_argument()
            && fixed.stars().count() == directive.stars().count();
        is_equivalent.then(|| self.spell(format, directive, &fixed, argument))
    }

    pub fn prints_truth_as_character(&self, directive: &Directive, argument: &Argument) -> bool {
        directive.conversion == Conversion::Char
            && self.checks_unpromoted_type
            && !self.scans
            && (argument.form == Form::Truth || argument.value() == Some(Integer::Bool.into()))
    }

    /// The cast that makes `argument` right, if it is a number that no directive takes.
    pub fn suggest_cast(&self, expected: Expected, argument: &Argument) -> Option<Type> {
        let is_scalar = |ty: &Type| matches!(ty, Type::Scalar(_));
        argument.value().filter(is_scalar).and(self.name(expected).value()).filter(is_scalar)
    }

    /// Directives for `argument`: one that keeps the conversion, then the type's own.
    fn build_candidates(
        &self,
        directive: &Directive,
        argument: &Argument,
    ) -> Option<[Directive; 2]> {
        let with = |letter, length, lanes| Directive {
            conversion: self.conversion(letter),
            letter,
            length,
            lanes,
            allocation: None,
            ..*directive
        };
        let pointers = argument.pointers.checked_sub(self.scans.into())?;
        let ty = argument.base.arithmetic();
        let character = ty.and_then(Type::integer).and_then(|ty| self.text_length(ty, argument));
        let is_array = matches!(argument.form, Form::Array(_));
        let is_string = match self.scans {
            true => pointers == 0 && (is_array || directive.conversion.is_text()),
            false => pointers == 1,
        };
        if let Some(length) = character.filter(|_| is_string) {
            let kept =
                if self.scans && directive.conversion.is_text() { directive.letter } else { b's' };
            return Some([with(kept, length, None), with(b's', length, None)]);
        }
        if pointers > 0 || argument.base == Base::NullPointer {
            return Some([with(b'p', Length::None, None); 2]);
        }
        let (letter, length, lanes) = self.default_conversion(argument)?;
        let kept = match (directive.conversion, letter) {
            (Conversion::Unsigned, b'd') if !self.scans => b'd',
            (Conversion::Signed, b'u')
                if !self.scans && !directive.flags.has(DirectiveFlags::PLUS) =>
            {
                b'u'
            }
            _ if directive.conversion.is_text() => letter,
            _ => directive.letter,
        };
        let is_letter = !self.scans && lanes.is_none() && argument.alias.is_none();
        let own = match character {
            Some(length) if is_letter => with(b'c', length, None),
            _ => with(letter, length, lanes),
        };
        let keeps_kind =
            directive.conversion.is_integer() || directive.conversion == Conversion::Real;
        Some([if keeps_kind { with(kept, length, lanes) } else { own }, own])
    }

    /// The length modifier with which `%s` takes characters of type `ty`, if they are characters.
    fn text_length(&self, ty: Integer, argument: &Argument) -> Option<Length> {
        if ty == Integer::WChar || argument.alias == Some(Alias::WChar) {
            return Some(Length::Long);
        }
        let narrow = if self.default_char_width == DefaultCharWidth::Wide {
            Length::Short
        } else {
            Length::None
        };
        (is_char(ty) || argument.form == Form::Character).then_some(narrow)
    }

    /// The letter, length modifier and lanes that belong to the type of a number.
    fn default_conversion(&self, argument: &Argument) -> Option<(u8, Length, Option<u16>)> {
        if let Base::Decimal(decimal) = argument.base {
            return self.glibc_lengths.then_some((b'f', Length::Decimal(decimal), None));
        }
        let ty = match (argument.base.arithmetic()?, argument.form) {
            (ty, Form::BitField(_)) if !self.scans => self.promoted(ty, argument.form),
            (ty, _) => ty,
        };
        let lanes = ty.vector().filter(|_| self.vectors).map(|vector| vector.lanes);
        let (letter, length) = match ty.element() {
            Scalar::Real(real) => (b'f', self.real_length(real, lanes.is_some())),
            Scalar::Integer(integer) => {
                let is_signed = integer == Integer::Bool || self.dialect.is_signed(integer);
                let length = integer_length(integer, argument.alias, lanes.is_some());
                (if is_signed { b'd' } else { b'u' }, length)
            }
        };
        Some((letter, length, lanes))
    }

    fn real_length(&self, real: Real, is_vector: bool) -> Length {
        match real {
            Real::Half if is_vector => Length::Short,
            Real::Float if is_vector => Length::Lane32,
            Real::Double if is_vector || self.scans => Length::Long,
            Real::Half | Real::Fp16 | Real::Float | Real::Double => Length::None,
            _ => Length::LongDouble,
        }
    }

    /// The text of `fixed`, whose unchanged parts are copied from `original`.
    fn spell(
        &self,
        format: &[u8],
        original: &Directive,
        fixed: &Directive,
        argument: Option<&Argument>,
    ) -> String {
        let copy = |start: usize, end: usize| String::from_utf8_lossy(&format[start..end]);
        let mut text = fixed.position.map_or("%".into(), |position| format!("%{position}$"));
        let mut left = fixed.flags;
        let flags = format[original.start + 1..original.flags_end].rsplit(|&byte| byte == b'$');
        for &byte in flags.take(1).flatten() {
            if left.has(DirectiveFlags::from_byte(byte)) {
                left = left.without(DirectiveFlags::from_byte(byte));
                text.push(byte.into());
            }
        }
        match argument.map(|argument| argument.form) {
            // A string that is new to scanf must not overrun its array.
            Some(Form::Array(size @ 2..))
                if self.scans && fixed.letter == b's' && original.letter != b's' =>
            {
                text += &(size - 1).to_string();
            }
            _ => text.extend(fixed.width.map(|width| copy(width.start, width.end))),
        }
        text.extend(fixed.precision.map(|precision| copy(precision.start, precision.end)));
        text.extend(fixed.lanes.map(|lanes| format!("v{lanes}")));
        text.extend(fixed.allocation.map(char::from));
        text += &fixed.length.to_string();
        match fixed.conversion {
            Conversion::Set => text += &copy(original.letter_offset, original.end),
            _ => text.push(fixed.letter.into()),
        }
        text
    }
}

fn integer_length(integer: Integer, alias: Option<Alias>, is_vector: bool) -> Length {
    match (alias, integer.to_signed()) {
        (Some(Alias::Size), _) => Length::Size,
        (Some(Alias::PtrDiff), _) => Length::PtrDiff,
        (Some(Alias::IntMax), _) => Length::IntMax,
        (_, Integer::SignedChar) => Length::Char,
        (_, Integer::Short) => Length::Short,
        (_, Integer::Int) if is_vector => Length::Lane32,
        (_, Integer::Long) => Length::Long,
        (_, Integer::LongLong) => Length::LongLong,
        _ => Length::None,
    }
}
