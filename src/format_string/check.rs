//! Checks a call's directives and arguments.

use alloc::collections::BTreeSet;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::ControlFlow::{self, Break, Continue};
use core::ops::Range;

use super::directive::{Amount, Conversion, Directive, DirectiveFlags, Length, Source};
use super::expected::Expected;
use super::parse::{Malformed, Parser};
use super::rules::Rules;
use super::{Argument, Arguments, FormatProblem, Kind};

/// The problems of one call, and what a tool that edits the call needs besides.
#[cfg_attr(not(feature = "check"), expect(dead_code))]
pub(crate) struct FormatCheckResult<'a> {
    pub problems: Vec<FormatProblem<'a>>,
    /// The format was read to its end, so unused arguments are known.
    pub is_complete: bool,
    /// If asked for: for each correct directive, the spelling that follows its argument's type.
    pub respellings: Option<Vec<(Range<usize>, String)>>,
}

pub(super) fn check<'a>(
    rules: &Rules,
    format: &[u8],
    arguments: Arguments<'_, 'a>,
    respells: bool,
) -> FormatCheckResult<'a> {
    let mut checker = FormatChecker {
        rules,
        format,
        arguments,
        next: 0,
        uses_positions: None,
        used: UsedArguments::default(),
        problems: Vec::new(),
        respellings: respells.then(Vec::new),
    };
    let is_complete = checker.run().is_continue();
    FormatCheckResult { problems: checker.problems, is_complete, respellings: checker.respellings }
}

struct FormatChecker<'w, 'a> {
    rules: &'w Rules<'w>,
    format: &'w [u8],
    arguments: Arguments<'w, 'a>,
    /// The argument that the next directive without a position takes.
    next: usize,
    /// Whether directives have positions, once one has shown it.
    uses_positions: Option<bool>,
    used: UsedArguments,
    respellings: Option<Vec<(Range<usize>, String)>>,
    problems: Vec<FormatProblem<'a>>,
}

impl<'w, 'a> FormatChecker<'w, 'a> {
    fn run(&mut self) -> ControlFlow<()> {
        if self.format.is_empty()
            && (self.rules.checks_redundant_parts || self.argument_count() != Some(0))
        {
            self.report_call(Kind::Empty, None);
            return Break(());
        }
        if self.rules.quadmath {
            self.check_single_quad_directive()?;
        }
        let mut parser = Parser::new(self.rules, self.format);
        while let Some(parsed) = parser.next() {
            match parsed {
                Ok(directive) => {
                    if let Some(word) = &parser.privacy {
                        self.report(&directive, Kind::Annotation, word.start, None);
                    }
                    self.check_directive(&directive)?;
                }
                Err(malformed) => {
                    let Malformed { kind, span, caret } = *malformed;
                    self.problems.push(FormatProblem {
                        kind,
                        span,
                        caret,
                        argument: None,
                        fix: None,
                    });
                    return Break(());
                }
            }
        }
        let unused = self.used.first_gap();
        let is_unused = match self.argument_count() {
            Some(count) => unused < count,
            None => self.rules.checks_redundant_parts && self.used.has_gap(),
        };
        if is_unused {
            self.report_call(Kind::UnusedArgument, Some(unused));
        }
        Continue(())
    }

    #[inline]
    fn check_directive(&mut self, directive: &Directive) -> ControlFlow<()> {
        let is_unknown = directive.conversion == Conversion::Unknown;
        // Clang knows `%@` and `%P` from other families, so it gives them an argument.
        if is_unknown && !(self.rules.annotations && matches!(directive.letter, b'@' | b'P')) {
            self.next += directive.stars().filter(|(_, position)| position.is_none()).count();
            return self.report_unknown_conversion(
                directive,
                directive.position.map_or(0, |position| position - 1),
            );
        }
        if is_unknown || directive.takes_argument() {
            self.check_positional_consistency(directive, directive.position)?;
        }
        if directive.width.is_some() || directive.precision.is_some() {
            directive.stars().try_for_each(|(amount, position)| {
                self.check_star_amount(directive, amount, position)
            })?;
        }
        if is_unknown {
            let index = self.take_argument_index(directive.position);
            return self.report_unknown_conversion(directive, index);
        }
        if let Some(Amount { source: Source::Digits(0), start, .. }) = directive.width {
            self.report(directive, Kind::ZeroWidth, start, None);
        }
        if !directive.takes_argument() {
            self.check_directive_without_argument(directive);
            return Continue(());
        }
        let index = self.take_argument_index(directive.position);
        let is_repeated = !self.used.insert(index) && directive.position.is_some();
        if is_repeated && self.rules.scans && self.rules.checks_redundant_parts {
            self.report(directive, Kind::RepeatedPosition, directive.start, Some(index));
        }
        if directive.conversion == Conversion::Count && self.rules.forbids_count {
            self.report(directive, Kind::ForbiddenCount, directive.letter_offset, Some(index));
        }
        if directive.conversion == Conversion::Described {
            return self.check_described_value(directive, index);
        }
        let first = self.problems.len();
        self.check_parts(directive);
        let argument = self.require_argument(directive, index, directive.letter_offset)?;
        if let Some(argument) = argument {
            self.check_argument_type(directive, index, argument);
        }
        if !self.rules.can_correct(directive) {
            return Continue(());
        }
        if self.problems.len() > first {
            self.attach_fix(directive, argument, first);
        } else if let (Some(respellings), Some(argument)) = (&mut self.respellings, argument) {
            let respelled = self.rules.respell_directive(self.format, directive, argument);
            respellings.extend(respelled.map(|text| (directive.span(), text)));
        }
        Continue(())
    }

    /// Checks the value at `index` and the string after it, for the kernel's `%b` or `%D`.
    #[cold]
    fn check_described_value(&mut self, directive: &Directive, index: usize) -> ControlFlow<()> {
        let description_index =
            self.take_argument_index(directive.position.map(|position| position.saturating_add(1)));
        self.used.insert(description_index);
        let description =
            self.require_argument(directive, description_index, directive.letter_offset)?;
        if let Some(value) = self.require_argument(directive, index, directive.letter_offset)? {
            self.check_argument_type(directive, index, value);
        }
        if let Some(description) =
            description.filter(|found| !self.rules.accepts(Expected::DESCRIPTION, found))
        {
            let kind = self.build_mismatch(Expected::DESCRIPTION, description);
            self.report(directive, kind, directive.start, Some(description_index));
        }
        Continue(())
    }

    /// `quadmath_snprintf` fails on any other format.
    fn check_single_quad_directive(&mut self) -> ControlFlow<()> {
        if let Some(Ok(directive)) = Parser::new(self.rules, self.format).next()
            && directive.span() == (0..self.format.len())
            && (directive.length, directive.conversion) == (Length::Float128, Conversion::Real)
            && directive.position.is_none()
        {
            return Continue(());
        }
        self.report_call(Kind::NotOneQuadDirective, None);
        Break(())
    }

    /// Reports an unknown conversion, and continues as if it had used the argument at `index`.
    #[cold]
    fn report_unknown_conversion(
        &mut self,
        directive: &Directive,
        index: usize,
    ) -> ControlFlow<()> {
        let kind = Kind::UnknownConversion(directive.letter);
        self.report(directive, kind, directive.letter_offset, None);
        self.used.insert(index);
        if self.argument_count().is_none_or(|count| index < count) {
            Continue(())
        } else {
            Break(())
        }
    }

    fn check_positional_consistency(
        &mut self,
        directive: &Directive,
        position: Option<usize>,
    ) -> ControlFlow<()> {
        if *self.uses_positions.get_or_insert(position.is_some()) == position.is_some() {
            return Continue(());
        }
        self.report(directive, Kind::MixedPositions, directive.letter_offset, None);
        Break(())
    }

    fn check_star_amount(
        &mut self,
        directive: &Directive,
        amount: Amount,
        position: Option<usize>,
    ) -> ControlFlow<()> {
        if self.rules.checks_redundant_parts {
            self.check_positional_consistency(directive, position)?;
        }
        let index = self.take_argument_index(position);
        self.used.insert(index);
        match self.require_argument(directive, index, amount.caret)? {
            Some(argument) if !self.rules.accepts(Expected::AMOUNT, argument) => {
                let kind = self.build_mismatch(Expected::AMOUNT, argument);
                self.report(directive, kind, amount.caret, Some(index));
                Break(())
            }
            _ => Continue(()),
        }
    }

    /// Checks a directive that takes no argument.
    fn check_directive_without_argument(&mut self, directive: &Directive) {
        if !self.rules.checks_redundant_parts || directive.span().len() == 2 {
            return;
        }
        let first = self.problems.len();
        if directive.conversion == Conversion::Percent {
            return self.report(directive, Kind::Unfinished, directive.letter_offset, None);
        }
        self.check_parts(directive);
        match directive.position {
            _ if self.problems.len() > first => {}
            Some(_) => self.report(directive, Kind::BadPosition, directive.start, None),
            None if self.rules.scans && directive.length != Length::None => {
                self.report(directive, Kind::BadLength, directive.length_offset, None);
            }
            None => return,
        }
        let length = if self.rules.scans { Length::None } else { directive.length };
        self.attach_fix(&Directive { position: None, length, ..*directive }, None, first);
    }

    /// Checks that the conversion takes each part of the directive.
    #[inline]
    fn check_parts(&mut self, directive: &Directive) {
        let rules = self.rules;
        if let Some(width) = directive.width.filter(|_| !rules.takes_width(directive)) {
            self.report(directive, Kind::BadWidth, width.caret, None);
        }
        if let Some(precision) = directive.precision.filter(|_| !rules.takes_precision(directive)) {
            self.report(directive, Kind::BadPrecision, precision.caret, None);
        }
        if directive.flags != DirectiveFlags::NONE {
            self.report_flags(directive, rules.invalid_flags(directive), Kind::BadFlag);
            self.report_flags(directive, rules.ignored_flags(directive), Kind::IgnoredFlag);
            if rules.checks_redundant_parts {
                self.report_flags(directive, directive.repeated, Kind::RepeatedFlag);
            }
        }
        if !rules.takes_length(directive) {
            self.report(directive, Kind::BadLength, directive.length_offset, None);
        }
    }

    fn report_flags(
        &mut self,
        directive: &Directive,
        invalid: DirectiveFlags,
        kind: fn(char) -> Kind<'a>,
    ) {
        if invalid == DirectiveFlags::NONE {
            return;
        }
        for flag in invalid.bytes() {
            let last = self.format[..directive.flags_end].iter().rposition(|&byte| byte == flag);
            self.report(directive, kind(flag.into()), last.unwrap_or(directive.start), None);
        }
    }

    #[inline]
    fn check_argument_type(
        &mut self,
        directive: &Directive,
        index: usize,
        argument: &Argument<'a>,
    ) {
        let Some(expected) = self.rules.expected(directive) else { return };
        if self.rules.prints_truth_as_character(directive, argument) {
            self.report(directive, Kind::TruthAsCharacter, directive.start, Some(index));
        } else if !self.rules.accepts(expected, argument) {
            let kind = self.build_mismatch(expected, argument);
            self.report(directive, kind, directive.start, Some(index));
        }
    }

    #[cold]
    fn build_mismatch(&self, expected: Expected, argument: &Argument<'a>) -> Kind<'a> {
        let cast = self.rules.suggest_cast(expected, argument);
        Kind::Mismatch { expected: self.rules.name(expected), found: *argument, cast }
    }

    /// Gives one corrected directive to the problems from `first` on.
    #[cold]
    fn attach_fix(&mut self, directive: &Directive, argument: Option<&Argument>, first: usize) {
        let Some(fix) = self.rules.correct_directive(self.format, directive, argument) else {
            return;
        };
        for problem in &mut self.problems[first..] {
            if let Kind::Mismatch { cast, .. } = &mut problem.kind {
                *cast = None;
            }
            problem.fix = Some(fix.clone());
        }
    }

    fn argument_count(&self) -> Option<usize> {
        match self.arguments {
            Arguments::Listed(arguments) => Some(arguments.len()),
            Arguments::VaList => None,
        }
    }

    /// The index of the argument at `position`, or else of the next in order.
    fn take_argument_index(&mut self, position: Option<usize>) -> usize {
        position.unwrap_or_else(|| {
            self.next += 1;
            self.next
        }) - 1
    }

    /// The argument at `index`, unless it is hidden in a `va_list`.
    fn require_argument(
        &mut self,
        directive: &Directive,
        index: usize,
        caret: usize,
    ) -> ControlFlow<(), Option<&'w Argument<'a>>> {
        let Arguments::Listed(arguments) = self.arguments else { return Continue(None) };
        if index < arguments.len() {
            return Continue(Some(&arguments[index]));
        }
        self.report(directive, Kind::MissingArgument, caret, Some(index));
        Break(())
    }

    #[cold]
    fn report(
        &mut self,
        directive: &Directive,
        kind: Kind<'a>,
        caret: usize,
        argument: Option<usize>,
    ) {
        self.problems.push(FormatProblem {
            kind,
            span: directive.span(),
            caret,
            argument,
            fix: None,
        });
    }

    #[cold]
    fn report_call(&mut self, kind: Kind<'a>, argument: Option<usize>) {
        let span = 0..self.format.len();
        self.problems.push(FormatProblem { kind, span, caret: 0, argument, fix: None });
    }
}

/// A set of argument indices that allocates only for one that is far past the first gap.
#[derive(Default)]
struct UsedArguments {
    /// Every index below this is in the set, and this one is not.
    run: usize,
    /// Bit `n` stands for `run + n`.
    near: u128,
    far: BTreeSet<usize>,
}

impl UsedArguments {
    /// Adds `index`, and says whether it is new.
    #[inline]
    fn insert(&mut self, index: usize) -> bool {
        if index == self.run && self.near == 0 && self.far.is_empty() {
            self.run += 1;
            return true;
        }
        self.insert_out_of_order(index)
    }

    fn insert_out_of_order(&mut self, index: usize) -> bool {
        let Some(distance) = index.checked_sub(self.run) else { return false };
        if distance >= u128::BITS as usize || self.far.contains(&index) {
            return self.far.insert(index);
        }
        let is_new = self.near >> distance & 1 == 0;
        self.near |= 1 << distance;
        while self.near & 1 == 1 || self.far.contains(&self.run) {
            self.near >>= 1;
            self.run += 1;
        }
        is_new
    }

    fn first_gap(&self) -> usize {
        self.run
    }

    fn has_gap(&self) -> bool {
        self.near != 0 || self.far.last() > Some(&self.run)
    }
}
