//! The grammar of directives.
//!
//! ```text
//! printf := "%" position? flag* amount? ("." amount?)? ("v" digits)? length? letter
//! scanf  := "%" position? flag* digits? ("m" | "a")? length? (letter | "[" set "]")
//! strfmon := "%" ("=" byte | flag)* digits? ("#" digits)? ("." digits)? "L"? letter
//! amount := digits | "*" position?
//! position := digits "$"
//! ```

use alloc::boxed::Box;
use core::ops::Range;

use super::directive::{Amount, Conversion, Directive, DirectiveFlags, Length, Source};
use super::rules::Rules;
use super::{Decimal, Kind};

/// An error after which the rest of the format cannot be parsed.
pub(super) struct Malformed {
    pub kind: Kind<'static>,
    pub span: Range<usize>,
    pub caret: usize,
}

type Parsed<T> = Result<T, Box<Malformed>>;

/// The directives of a format, in order.
pub(super) struct Parser<'a> {
    rules: &'a Rules<'a>,
    format: &'a [u8],
    /// The offset of the `%` of the directive being read.
    start: usize,
    offset: usize,
    /// The span of the last directive's `{public}`, or the like.
    pub privacy: Option<Range<usize>>,
}

impl Iterator for Parser<'_> {
    type Item = Parsed<Directive>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next(&mut self) -> Option<Self::Item> {
        let rest = &self.format[self.offset..];
        self.start = self.offset + rest.iter().position(|&byte| byte == b'%' || byte == 0)?;
        self.offset = self.start;
        if !self.eat(b'%') {
            return Some(Err(self.nul_error()));
        }
        let mut directive = Directive::starting_at(self.start);
        Some(self.parse_directive(&mut directive).map(|()| directive))
    }
}

impl<'a> Parser<'a> {
    pub fn new(rules: &'a Rules<'a>, format: &'a [u8]) -> Self {
        Self { rules, format, start: 0, offset: 0, privacy: None }
    }

    #[inline]
    fn parse_directive(&mut self, directive: &mut Directive) -> Parsed<()> {
        self.privacy = None;
        if self.rules.monetary {
            self.parse_monetary_fields()?;
            directive.length_offset = self.offset;
            directive.length = if self.eat(b'L') { Length::LongDouble } else { Length::None };
            return self.parse_conversion(directive);
        }
        // Most directives go straight to a letter.
        if !self.peek().is_some_and(|byte| byte.is_ascii_lowercase() && byte != b'v') {
            self.parse_fields(directive)?;
        }
        directive.length_offset = self.offset;
        directive.allocation = self.parse_allocation();
        if directive.allocation.is_none() || self.rules.length_after_allocation {
            directive.length = self.parse_length();
        }
        if self.rules.annotations && self.eat(b'[') {
            return Err(self.parse_object_flags());
        }
        self.parse_conversion(directive)
    }

    #[inline]
    fn parse_conversion(&mut self, directive: &mut Directive) -> Parsed<()> {
        directive.letter_offset = self.offset;
        directive.letter = match self.peek() {
            None => return Err(self.unfinished_error()),
            Some(0) => return Err(self.nul_error()),
            Some(letter) => letter,
        };
        self.offset += 1;
        directive.conversion = self.rules.conversion(directive.letter);
        match directive.conversion {
            Conversion::Set => self.parse_scan_set()?,
            // The span must not end inside a character.
            Conversion::Unknown => self.skip_while(|byte| byte & 0xc0 == 0x80),
            _ => {}
        }
        directive.end = self.offset;
        Ok(())
    }

    /// Everything between the `%` and the length modifier.
    fn parse_fields(&mut self, directive: &mut Directive) -> Parsed<()> {
        directive.position = self.parse_position(self.start)?;
        if self.rules.annotations && self.eat(b'{') {
            self.parse_annotation()?;
        }
        while let Some(flag) = self.peek().map(DirectiveFlags::from_byte)
            && self.rules.flags.has(flag)
        {
            if directive.flags.has(flag) {
                if self.rules.scans && !self.rules.checks_redundant_parts {
                    break;
                }
                directive.repeated = directive.repeated.with(flag);
            }
            directive.flags = directive.flags.with(flag);
            self.offset += 1;
        }
        directive.flags_end = self.offset;
        let is_positional = directive.position.is_some();
        directive.width = self.parse_amount(self.offset, is_positional)?;
        if self.rules.scans
            && self.peek().is_none()
            && directive.width.is_some_and(|width| width.start > self.start + 1)
        {
            return Err(self.make_error(Kind::Unfinished, self.offset));
        }
        if !self.rules.scans && self.eat(b'.') {
            let dot = self.offset - 1;
            let empty = Amount { start: dot, caret: dot, end: self.offset, source: Source::Empty };
            directive.precision = self.parse_amount(dot, is_positional)?.or(Some(empty));
        }
        if self.rules.vectors && !self.rules.scans && self.eat(b'v') {
            let letter = self.offset - 1;
            let lanes = self.parse_digits().filter(|_| self.peek().is_some());
            let lanes = lanes.ok_or_else(|| self.make_error(Kind::Unfinished, letter))?;
            directive.lanes = Some(lanes.try_into().unwrap_or(u16::MAX));
        }
        Ok(())
    }

    /// The flags, width and precisions of `strfmon`, none of which takes an argument.
    fn parse_monetary_fields(&mut self) -> Parsed<()> {
        const FLAGS: &[u8] = b"+(=^!-";
        let mut is_present = [false; FLAGS.len()];
        while let Some(index) = FLAGS.iter().position(|&flag| self.eat(flag)) {
            let (flag, caret) = (char::from(FLAGS[index]), self.offset - 1);
            if core::mem::replace(&mut is_present[index], true) {
                return Err(self.make_error(Kind::RepeatedFlag(flag), caret));
            } else if let [true, true, ..] = is_present {
                return Err(self.make_error(Kind::BadFlag(flag), caret));
            }
            // The fill character follows `=`.
            self.offset += usize::from(flag == '=' && self.peek().is_some());
        }
        self.parse_digits();
        for introducer in *b"#." {
            if self.eat(introducer) && self.parse_digits().is_none() {
                return Err(self.unfinished_error());
            }
        }
        Ok(())
    }

    /// `digits "$"`, if it comes next. An error is reported at `caret`.
    fn parse_position(&mut self, caret: usize) -> Parsed<Option<usize>> {
        let before = self.offset;
        match self.parse_digits().filter(|_| self.eat(b'$')) {
            Some(0) => Err(self.make_error(Kind::BadPosition, caret)),
            Some(position) => Ok(Some(position)),
            None => {
                self.offset = before;
                Ok(None)
            }
        }
    }

    fn parse_amount(&mut self, start: usize, is_positional: bool) -> Parsed<Option<Amount>> {
        let star = self.offset;
        let source = if self.rules.scans || !self.eat(b'*') {
            self.parse_digits().map(Source::Digits)
        } else if is_positional {
            let position = self
                .parse_position(star)?
                .ok_or_else(|| self.make_error(Kind::MixedPositions, star))?;
            Some(Source::Argument(Some(position)))
        } else if self.rules.checks_redundant_parts {
            Some(Source::Argument(self.parse_position(star)?))
        } else {
            Some(Source::Argument(None))
        };
        let caret = start + usize::from(source == Some(Source::Argument(None)));
        Ok(source.map(|source| Amount { start, caret, end: self.offset, source }))
    }

    fn parse_allocation(&mut self) -> Option<u8> {
        let letter = match self.format[self.offset..] {
            _ if !self.rules.scans => return None,
            [b'm', ..] => b'm',
            [b'a', b's' | b'S' | b'[', ..] if self.rules.a_allocates => b'a',
            _ => return None,
        };
        self.offset += 1;
        Some(letter)
    }

    #[inline]
    fn parse_length(&mut self) -> Length {
        let rules = self.rules;
        let (length, size) = match self.format[self.offset..] {
            [b'h', b'h', ..] => (Length::Char, 2),
            [b'h', b'l', ..] if rules.vectors => (Length::Lane32, 2),
            [b'h', ..] => (Length::Short, 1),
            [b'l', b'l', ..] => (Length::LongLong, 2),
            [b'l', ..] => (Length::Long, 1),
            [b'q', ..] => (Length::Quad, 1),
            [b'j', ..] => (Length::IntMax, 1),
            [b'z', ..] => (Length::Size, 1),
            [b't', ..] => (Length::PtrDiff, 1),
            [b'L', ..] => (Length::LongDouble, 1),
            [b'Q', ..] if rules.quadmath => (Length::Float128, 1),
            [b'Z' | b'H' | b'D' | b'w', ..] if rules.glibc_lengths => self.peek_glibc_length(),
            [b'I', ..] if rules.glibc_lengths => (Length::None, 0),
            [b'I', b'6', b'4', ..] => (Length::MsInt64, 3),
            // Clang's scanf knows a bare `I` only in the last two bytes of a format.
            [b'I', _, _, ..] if rules.scans && !rules.is_legacy_msvcrt => (Length::None, 0),
            [b'I', b'3', b'2', ..] => (Length::MsInt32, 3),
            [b'I', ..] => (Length::MsPointer, 1),
            [b'w', ..] => (Length::MsWide, 1),
            _ => (Length::None, 0),
        };
        self.offset += size;
        length
    }

    fn peek_glibc_length(&self) -> (Length, usize) {
        let bits = |digits: &[u8]| match digits {
            [b'8', ..] => Some((8, 1)),
            [b'1', b'6', ..] => Some((16, 2)),
            [b'3', b'2', ..] => Some((32, 2)),
            [b'6', b'4', ..] => Some((64, 2)),
            _ => None,
        };
        let length = match &self.format[self.offset..] {
            [b'Z', ..] if !self.rules.scans => Some((Length::OldSize, 1)),
            [b'H', ..] => Some((Length::Decimal(Decimal::D32), 1)),
            [b'D', b'D', ..] => Some((Length::Decimal(Decimal::D128), 2)),
            [b'D', ..] => Some((Length::Decimal(Decimal::D64), 1)),
            [b'w', b'f', rest @ ..] => bits(rest).map(|(n, size)| (Length::Fast(n), size + 2)),
            [b'w', rest @ ..] => bits(rest).map(|(n, size)| (Length::Exact(n), size + 1)),
            _ => None,
        };
        length.unwrap_or((Length::None, 0))
    }

    /// The rest of a scan set, in which a leading `]` is a member.
    fn parse_scan_set(&mut self) -> Parsed<()> {
        let first = self.offset;
        self.eat(b'^');
        self.eat(b']');
        self.skip_while(|byte| byte != b']');
        if self.eat(b']') {
            return Ok(());
        }
        Err(self.make_error(Kind::UnclosedSet, first.max(self.offset - 1)))
    }

    /// The rest of an `os_log` annotation. Clang ignores the words that it does not know.
    fn parse_annotation(&mut self) -> Parsed<()> {
        let mut strictest = 0;
        loop {
            let start = self.offset;
            self.skip_while(|byte| byte != b',' && byte != b'}');
            let word = &self.format[start..self.offset];
            let known: [&[u8]; 3] = [b"public", b"private", b"sensitive"];
            if let Some(level) = known.iter().position(|known| *known == word.trim_ascii())
                && level >= strictest
            {
                strictest = level;
                self.privacy = Some(self.offset - word.trim_ascii_start().len()..self.offset);
            }
            if self.eat(b'}') {
                return Ok(());
            } else if !self.eat(b',') {
                return Err(self.unfinished_error());
            }
        }
    }

    /// The rest of Objective-C's `[flags]`, which no conversion of C takes.
    fn parse_object_flags(&mut self) -> Box<Malformed> {
        let first = self.offset;
        self.skip_while(|byte| byte != b']');
        if self.eat(b']') {
            self.make_error(Kind::Annotation, first)
        } else {
            self.unfinished_error()
        }
    }

    fn parse_digits(&mut self) -> Option<usize> {
        let mut number = None;
        while let Some(digit @ b'0'..=b'9') = self.peek() {
            let tens = number.unwrap_or(0_usize).saturating_mul(10);
            number = Some(tens.saturating_add(usize::from(digit - b'0')));
            self.offset += 1;
        }
        number
    }

    fn peek(&self) -> Option<u8> {
        self.format.get(self.offset).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.offset += usize::from(is_next);
        is_next
    }

    fn skip_while(&mut self, skips: impl Fn(u8) -> bool) {
        while self.peek().is_some_and(&skips) {
            self.offset += 1;
        }
    }

    fn nul_error(&mut self) -> Box<Malformed> {
        self.offset += 1;
        self.make_error(Kind::EmbeddedNul, self.offset - 1)
    }

    fn unfinished_error(&self) -> Box<Malformed> {
        self.make_error(Kind::Unfinished, self.start)
    }

    #[cold]
    fn make_error(&self, kind: Kind<'static>, caret: usize) -> Box<Malformed> {
        Box::new(Malformed { kind, span: self.start..self.offset, caret })
    }
}
