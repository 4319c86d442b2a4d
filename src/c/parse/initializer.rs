//! Initializers: following the current object through braces, elided braces and designators.

use super::declarator::Declarator;
use super::{Parsed, Parser};
use crate::c::error::{Expected, NESTING_LIMIT, SemaErrorKind};
use crate::c::sema::{ConstantInitializer, ObjectRepresentation, Reference};
use crate::dialect::Compiler;
use crate::ir::{
    ConversionContext, ExprId, ExprKind, Length, RecordKind, TypeId, TypeKind, TypeOrigin,
};
use crate::source::{Location, Token, TokenKind};
use crate::types::{Type, VectorKind};

/// An object's type, with an array's length filled in, and its value if that can be folded.
type Initialized = (TypeId, Option<ConstantInitializer>);

/// An object inside the one being initialized.
#[derive(Clone, Copy)]
struct Subobject {
    ty: TypeId,
    /// In bytes, from the start of the whole; absent where its value is not to be folded.
    offset: Option<u64>,
}

/// An aggregate that has been entered, and the position of its next element.
#[derive(Clone, Copy)]
struct Level {
    aggregate: Subobject,
    index: u64,
}

/// The state of one pair of braces.
struct InitializerList<'i> {
    /// The braces' own object first, then those entered without braces. Empty once the position
    /// is not known.
    levels: Vec<Level>,
    /// One more than the highest position that the outermost level has reached.
    length: u64,
    brace: Location,
    /// How many of `levels` the current element's designators select.
    designated_depth: usize,
    /// Whether an element without designators has been inside elided braces.
    has_elided_braces: bool,
    /// The bytes of the whole object, while it can be folded.
    image: &'i mut Option<ObjectRepresentation>,
}

impl Parser<'_, '_> {
    /// initializer := assignment | list
    pub(super) fn parse_initializer(
        &mut self,
        ty: TypeId,
        reference: Option<Reference>,
        name: Location,
    ) -> Parsed<Initialized> {
        if self.starts_braced_string(ty) {
            self.bump();
            let string = self.parse_initializer(ty, reference, name)?;
            self.eat(TokenKind::Comma);
            return self.expect(TokenKind::RBrace).map(|_| string);
        }
        if self.is_token(TokenKind::LBrace) {
            let mut image = ty.is_const().then(ObjectRepresentation::default);
            let length =
                self.parse_initializer_list(Subobject { ty, offset: Some(0) }, &mut image)?;
            let constant_initializer = image.and_then(|image| {
                image
                    .into_constant_initializer(self.sema.dialect, self.sema.ir.types.arithmetic(ty))
            });
            return Ok((self.complete_array_type(ty, length), constant_initializer));
        }
        self.parse_full_expression(|parser| {
            let value = parser.parse_assignment()?;
            reference.inspect(|&reference| parser.sema.check_binding(reference, ty, value));
            let value =
                parser.sema.convert_for_assignment(ty, value, ConversionContext::Initializer, name);
            parser.record_destination(value);
            let length = parser.array_length_of(value);
            Ok((parser.complete_array_type(ty, length), parser.sema.fold_initializer(ty, value)))
        })
    }

    /// Parses the initializer of an object whose type `origin` determines.
    pub(super) fn with_destination<T>(
        &mut self,
        origin: TypeOrigin,
        parse: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = std::mem::replace(&mut self.destination_start, self.destination.len());
        self.destination.push(origin);
        let parsed = parse(self);
        self.destination.truncate(std::mem::replace(&mut self.destination_start, outer));
        parsed
    }

    /// Records what `value` initializes and, if it is converted, the origins of that type.
    fn record_destination(&mut self, value: ExprId) {
        self.record_initialization(value);
        if let ExprKind::Conversion { reason: ConversionContext::Initializer, conversion, .. } =
            self.sema.ir.arena[value].kind
            && conversion.from.is_floating()
        {
            let origins = &self.destination[self.destination_start..];
            origins.iter().for_each(|&origin| self.sema.ir.add_type_origin(value, origin));
        }
    }

    fn record_initialization(&mut self, value: ExprId) {
        let mut origins = self.destination[self.destination_start..].iter().rev();
        if let Some(&TypeOrigin::Declaration(declaration)) =
            origins.find(|origin| matches!(origin, TypeOrigin::Declaration(_)))
        {
            self.sema.ir.add_initialization(declaration, value);
        }
    }

    /// Adds the members that `list` has entered to the destination.
    fn push_members(&mut self, list: &mut InitializerList<'_>) {
        list.has_elided_braces |= list.levels.len() > list.designated_depth.max(1);
        let types = &self.sema.ir.types;
        for (depth, level) in list.levels.iter().enumerate() {
            let TypeKind::Record(tag) = types.kind(level.aggregate.ty) else { continue };
            let field = types.fields(tag).and_then(|fields| fields.get(level.index as usize));
            self.destination
                .extend(field.and_then(|field| field.declaration).map(TypeOrigin::Declaration));
            if depth >= list.designated_depth && list.has_elided_braces {
                // The position also depends on the sizes of the members before this one.
                self.destination.push(TypeOrigin::TypeName(None));
            } else if depth >= list.designated_depth {
                let (left_brace, right_brace) = types.braces(tag);
                self.destination.push(TypeOrigin::List(left_brace, right_brace));
                self.destination.push(TypeOrigin::List(list.brace, self.sema.ir.last_token));
            }
        }
    }

    /// Whether "{" string+ ","? "}" follows, and means for `ty` what the string alone would.
    fn starts_braced_string(&mut self, ty: TypeId) -> bool {
        if !self.is_token(TokenKind::LBrace) || !self.takes_string(ty) {
            return false;
        }
        let strings =
            (1..).take_while(|&lookahead| self.peek(lookahead).kind == TokenKind::String).count();
        let commas = usize::from(self.peek(strings + 1).kind == TokenKind::Comma);
        strings > 0 && self.peek(strings + commas + 1).kind == TokenKind::RBrace
    }

    /// The initializer of an object that takes its type from it.
    pub(super) fn parse_inferred_initializer(
        &mut self,
        &Declarator { ty: declared, reference, .. }: &Declarator,
        is_direct: bool,
    ) -> Parsed<Initialized> {
        self.parse_full_expression(|parser| {
            let value = if is_direct {
                parser.parse_enclosed_value()?
            } else {
                parser.parse_assignment()?
            };
            let ty = match reference {
                Some(_) => parser.sema.ir.type_of(value),
                None => parser.sema.ir.value_type(value),
            };
            let ty = ty.with(declared.qualifiers());
            if reference == Some(Reference::Lvalue) {
                parser.sema.check_binding(Reference::Lvalue, ty, value);
            }
            parser.record_initialization(value);
            // A node that names the type shows clients that the type is observed.
            let start = parser.sema.ir.arena[value].start;
            parser.sema.ir.push(ExprKind::TypeTrait(Some(value)), TypeId::VOID, start, start);
            Ok((ty, parser.sema.fold_initializer(ty, value)))
        })
    }

    /// The `initializer` of a `constexpr` object, which must be constant and, in C, exact.
    pub(super) fn parse_constexpr_initializer(
        &mut self,
        initializer: impl FnOnce(&mut Self) -> Parsed<Initialized>,
    ) -> Parsed<Initialized> {
        self.parse_full_expression(|parser| {
            let (found, first) = (parser.token, parser.sema.ir.arena.nodes.len() as u32);
            let (ty, constant_initializer) = initializer(parser)?;
            if !parser.sema.follows_cxx() {
                let ids = (first..parser.sema.ir.arena.nodes.len() as u32).map(ExprId);
                ids.for_each(|id| parser.sema.check_narrowing(id));
            }
            let is_scalar = matches!(parser.sema.ir.types.arithmetic(ty), Some(Type::Scalar(_)));
            if is_scalar && constant_initializer.is_none() {
                let expected = Expected::Phrase("a constant expression");
                parser
                    .sema
                    .report_if_strict(found.location, SemaErrorKind::Syntax { expected, found });
            }
            Ok(match constant_initializer {
                Some(ConstantInitializer::Scalar(value)) => {
                    (ty, Some(ConstantInitializer::Constexpr(value)))
                }
                _ => (ty, constant_initializer),
            })
        })
    }

    /// The list of a compound literal, which gives its type.
    pub(super) fn parse_compound_literal(&mut self, ty: TypeId) -> Parsed<TypeId> {
        let length = self.parse_initializer_list(Subobject { ty, offset: None }, &mut None)?;
        Ok(self.complete_array_type(ty, length))
    }

    fn complete_array_type(&mut self, ty: TypeId, length: Length) -> TypeId {
        match self.sema.ir.types.kind(ty) {
            TypeKind::Array { element, length: Length::Unknown } => {
                self.sema.ir.types.array_of(element.with(ty.qualifiers()), length)
            }
            _ => ty,
        }
    }

    fn array_length_of(&self, value: ExprId) -> Length {
        match self.sema.ir.types.kind(self.sema.ir.type_of(value)) {
            TypeKind::Array { length, .. } => length,
            _ => Length::Unreadable,
        }
    }

    /// list := "{" (designation? (list | assignment) ("," | &"}"))* "}"
    ///
    /// Returns the number of elements.
    fn parse_initializer_list(
        &mut self,
        aggregate: Subobject,
        image: &mut Option<ObjectRepresentation>,
    ) -> Parsed<Length> {
        let brace = self.expect(TokenKind::LBrace)?;
        let mut list = InitializerList {
            levels: vec![Level { aggregate, index: 0 }],
            length: 0,
            brace,
            designated_depth: 0,
            has_elided_braces: false,
            image,
        };
        while !self.is_token(TokenKind::RBrace) {
            list.designated_depth = 0;
            if self.starts_designation() {
                self.parse_designation(aggregate, &mut list)?;
                list.designated_depth = list.levels.len();
            }
            self.parse_nested(|parser| parser.parse_initializer_element(&mut list))?;
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::RBrace)?;
        if let [Level { index, .. }] = list.levels[..] {
            self.sema.check_lane_count(aggregate.ty, index, brace);
        }
        Ok(if list.levels.is_empty() { Length::Unreadable } else { Length::Fixed(list.length) })
    }

    fn parse_initializer_element(&mut self, list: &mut InitializerList<'_>) -> Parsed<()> {
        let subobject = self.find_current_subobject(list);
        if subobject.is_none() && self.sema.follows_cxx() && self.has_excess_elements(list) {
            return Err(self.report_expected("`}`"));
        }
        if let Some(outermost) = list.levels.first() {
            list.length = list.length.max(outermost.index.saturating_add(1));
        }
        let mut filled = 1;
        if self.is_token(TokenKind::LBrace) {
            let origin_count = self.destination.len();
            self.push_members(list);
            let parsed = self.parse_initializer_list(
                subobject.unwrap_or(Subobject { ty: TypeId::POISON, offset: None }),
                list.image,
            );
            self.destination.truncate(origin_count);
            parsed?;
        } else {
            filled = self.parse_full_expression(|parser| {
                let value = parser.parse_assignment()?;
                let subobject = parser.find_complex_subobject(list).or(subobject);
                Ok(subobject
                    .map_or(1, |subobject| parser.initialize_subobject(value, subobject, list)))
            })?;
        }
        if let Some(level) = list.levels.last_mut() {
            level.index = self.next_index(*level, filled);
        }
        Ok(())
    }

    /// The real or imaginary part that the element just read initializes, in `{re, im}`.
    fn find_complex_subobject(&mut self, list: &mut InitializerList<'_>) -> Option<Subobject> {
        let [Level { aggregate, index: index @ (0 | 1) }] = list.levels[..] else { return None };
        let ty = self.sema.ir.types.arithmetic(aggregate.ty).filter(|ty| ty.is_complex())?;
        let is_pair = index == 1
            || (self.is_token(TokenKind::Comma) && self.peek(1).kind != TokenKind::RBrace);
        // GCC's C takes the first element for the whole value.
        let takes_pair = self.sema.follows_cxx() || self.sema.dialect.compiler() == Compiler::Clang;
        (is_pair && takes_pair).then(|| {
            *list.image = None;
            Subobject { ty: self.sema.ir.types.intern_arithmetic(ty.element()), offset: None }
        })
    }

    /// Whether a list that has no subobject left is too long. A complex value takes a second element.
    fn has_excess_elements(&self, list: &InitializerList<'_>) -> bool {
        list.levels.first().is_some_and(|&Level { aggregate, index }| {
            index > 1 || !self.sema.ir.types.arithmetic(aggregate.ty).is_some_and(Type::is_complex)
        })
    }

    /// Initializes the first subobject of `subobject` that `value` can, and returns how many elements of the
    /// innermost level that fills.
    fn initialize_subobject(
        &mut self,
        value: ExprId,
        mut subobject: Subobject,
        list: &mut InitializerList<'_>,
    ) -> u64 {
        if let [Level { aggregate, index }] = list.levels[..] {
            if index == 0 && self.is_string_for(aggregate.ty, value) {
                if let Length::Fixed(length) = self.array_length_of(value) {
                    list.length = length;
                }
                *list.image = None;
                return u64::MAX;
            }
            if index == 0
                && self.sema.follows_cxx()
                && self.sema.have_same_type(aggregate.ty, self.sema.ir.type_of(value))
                && self.sema.ir.types.has_fields(aggregate.ty)
            {
                *list.image = None;
                return u64::MAX;
            }
            if let Some(Type::Vector(vector)) = self.sema.ir.types.arithmetic(aggregate.ty)
                && self.sema.ir.arithmetic(value).is_some_and(|ty| ty.vector().is_some())
            {
                let is_spread = vector.kind == VectorKind::Ext;
                let spread =
                    is_spread.then(|| self.sema.convert_vector_part(vector, value, list.brace));
                return spread.flatten().map_or(u64::MAX, |(_, lanes)| lanes as u64);
            }
        }
        while self.has_elided_braces(subobject.ty, value) {
            let level = Level { aggregate: subobject, index: self.skip_padding(subobject.ty, 0) };
            let is_unknown = subobject.ty.is_poison() || self.sema.ir.type_of(value).is_poison();
            // This also ends the descent into a record that contains itself.
            let is_too_deep = list.levels.len() > NESTING_LIMIT as usize;
            if is_too_deep {
                self.sema.report(list.brace, SemaErrorKind::NestingTooDeep);
            }
            let Some(first) = self.subobject_at(level).filter(|_| !is_unknown && !is_too_deep)
            else {
                // The element count is unknown, so later initializers cannot be matched to subobjects.
                list.levels.clear();
                *list.image = None;
                return 1;
            };
            list.levels.push(level);
            list.has_elided_braces = true;
            subobject = first;
        }
        let value = self.sema.initialize_element(subobject.ty, value, list.brace);
        let origin_count = self.destination.len();
        self.push_members(list);
        self.record_destination(value);
        self.destination.truncate(origin_count);
        self.sema.store_constant(list.image, subobject.ty, subobject.offset, value);
        1
    }

    /// Whether `value` initializes only the first element of an object of type `ty`.
    fn has_elided_braces(&self, ty: TypeId, value: ExprId) -> bool {
        let (types, given) = (&self.sema.ir.types, self.sema.ir.type_of(value));
        match types.kind(ty) {
            TypeKind::Poison => true,
            TypeKind::Array { .. } => !self.is_string_for(ty, value),
            TypeKind::Record(_) => types.kind(given) != types.kind(ty),
            TypeKind::Arithmetic(Type::Vector(_)) => {
                types.arithmetic(given).and_then(Type::vector).is_none()
            }
            _ => false,
        }
    }

    fn is_string_for(&self, ty: TypeId, value: ExprId) -> bool {
        let arena = &self.sema.ir.arena;
        matches!(arena[arena.ignore_parens(value)].kind, ExprKind::String(_))
            && self.takes_string(ty)
    }

    fn takes_string(&self, ty: TypeId) -> bool {
        let types = &self.sema.ir.types;
        matches!(types.kind(ty), TypeKind::Array { element, .. } if types.arithmetic(element).is_some())
    }

    /// The object that the next element initializes, after leaving the aggregates that are full.
    fn find_current_subobject(&mut self, list: &mut InitializerList<'_>) -> Option<Subobject> {
        loop {
            let level = list.levels.last_mut()?;
            level.index = self.skip_padding(level.aggregate.ty, level.index);
            let subobject = self.subobject_at(*level);
            if subobject.is_some() || list.levels.len() == 1 {
                return subobject;
            }
            list.levels.pop();
            let outer = list.levels.last_mut()?;
            outer.index = self.next_index(*outer, 1);
        }
    }

    fn next_index(&self, level: Level, filled: u64) -> u64 {
        let is_union =
            self.sema.ir.types.record_kind(level.aggregate.ty) == Some(RecordKind::Union);
        if is_union { u64::MAX } else { level.index.saturating_add(filled) }
    }

    fn skip_padding(&self, ty: TypeId, index: u64) -> u64 {
        let TypeKind::Record(tag) = self.sema.ir.types.kind(ty) else { return index };
        let rest = self.sema.ir.types.fields(tag).unwrap_or_default().iter().skip(index as usize);
        index + rest.take_while(|field| field.is_padding()).count() as u64
    }

    /// The element that `level` stands at, if there is one. A scalar is its own only element.
    fn subobject_at(&mut self, Level { aggregate, index }: Level) -> Option<Subobject> {
        let types = &self.sema.ir.types;
        let within = |bytes: Option<u64>| aggregate.offset?.checked_add(bytes?);
        match types.kind(aggregate.ty) {
            TypeKind::Array { length: Length::Fixed(length), .. } if index >= length => None,
            TypeKind::Array { element, .. } => {
                let size = || types.layout(self.sema.dialect, element).map(|layout| layout.size);
                let bytes = aggregate.offset.and_then(|_| size()?.checked_mul(index));
                Some(Subobject { ty: element, offset: within(bytes) })
            }
            TypeKind::Record(tag) => {
                let field = types.fields(tag)?.get(usize::try_from(index).ok()?)?;
                let is_plain = field.bit_width.is_none() && types.has_plain_layout(tag);
                Some(Subobject { ty: field.ty, offset: within(is_plain.then_some(field.offset)) })
            }
            TypeKind::Arithmetic(Type::Vector(vector)) => {
                (index < vector.lanes.into()).then(|| Subobject {
                    ty: self.sema.ir.types.intern_arithmetic(vector.element),
                    offset: None,
                })
            }
            _ => (index == 0).then_some(aggregate),
        }
    }

    fn starts_designation(&mut self) -> bool {
        match self.token.kind {
            TokenKind::Dot | TokenKind::LBracket => true,
            TokenKind::Identifier => self.peek(1).kind == TokenKind::Colon,
            _ => false,
        }
    }

    /// designation := ("." name | "[" constant ("..." constant)? "]")+ "="? | name ":"
    fn parse_designation(
        &mut self,
        aggregate: Subobject,
        list: &mut InitializerList<'_>,
    ) -> Parsed<()> {
        list.levels.clear();
        if let Some(name) = self.eat_name() {
            self.designate_member(aggregate, name, &mut list.levels);
            return self.expect(TokenKind::Colon).map(drop);
        }
        let mut subobject = Some(aggregate);
        while let kind @ (TokenKind::Dot | TokenKind::LBracket) = self.token.kind {
            let location = self.bump().location;
            let outer = subobject.unwrap_or(Subobject { ty: TypeId::POISON, offset: None });
            subobject = if kind == TokenKind::Dot {
                let name = self.parse_name()?;
                self.designate_member(outer, name, &mut list.levels)
            } else {
                self.designate_element(outer, location, list)?
            };
        }
        if subobject.is_none() {
            list.levels.clear();
            *list.image = None;
        }
        self.eat(TokenKind::Eq);
        Ok(())
    }

    fn designate_member(
        &mut self,
        mut aggregate: Subobject,
        name: Token,
        levels: &mut Vec<Level>,
    ) -> Option<Subobject> {
        loop {
            let member = self.sema.find_member(aggregate.ty, name.symbol, name.location)?;
            let level = Level { aggregate, index: member.index.into() };
            levels.push(level);
            let TypeKind::Record(tag) = self.sema.ir.types.kind(aggregate.ty) else { return None };
            aggregate = self.subobject_at(level)?;
            if self.sema.ir.types.fields(tag)?[member.index as usize].name.is_some() {
                return Some(aggregate);
            }
        }
    }

    fn designate_element(
        &mut self,
        aggregate: Subobject,
        location: Location,
        list: &mut InitializerList<'_>,
    ) -> Parsed<Option<Subobject>> {
        let mut index = self.parse_integer_constant()?;
        if self.eat(TokenKind::Ellipsis) {
            (index, *list.image) = (self.parse_integer_constant()?, None);
        }
        self.expect(TokenKind::RBracket)?;
        let is_array = matches!(self.sema.ir.types.kind(aggregate.ty), TypeKind::Array { .. });
        let level =
            index.and_then(|index| index.try_into().ok()).map(|index| Level { aggregate, index });
        let subobject = level.filter(|_| is_array).and_then(|level| self.subobject_at(level));
        if subobject.is_none() && index.is_some() && !aggregate.ty.is_poison() {
            self.sema.report(location, SemaErrorKind::Designator(aggregate.ty));
        }
        list.levels.extend(level);
        Ok(subobject)
    }
}
