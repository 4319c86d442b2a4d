//! The JSON form of a typed expression.

use std::fmt::Display;

use floatty::format::Format;
use floatty::promote::Rule;
use floatty::types::Type;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::TypedExpression;

/// Serializes as a string, without building one.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl Serialize for TypedExpression<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let spell = |ty| Text(self.dialect.spell(ty));
        let mut object = serializer.serialize_struct("Typed", 10)?;
        object.serialize_field("type", &Text(self.name()))?;
        object.serialize_field("element", &self.element().map(Type::from).map(spell))?;
        object.serialize_field("complex", &self.arithmetic.is_some_and(Type::is_complex))?;
        let lanes = self.arithmetic.and_then(Type::vector).map(|vector| vector.lanes);
        object.serialize_field("lanes", &lanes)?;
        object.serialize_field("format", &self.format().map(Format::name))?;
        object.serialize_field("evaluation", &self.evaluation.map(|(format, _)| format.name()))?;
        match self.vararg {
            Some(vararg) => object.serialize_field("vararg", &spell(vararg.to))?,
            None => object.serialize_field("vararg", &self.other_vararg)?,
        }
        if let (Some(value), Some(bits)) = (self.value(), self.bits()) {
            object.serialize_field("value", &Text(value))?;
            object.serialize_field("bits", &Text(bits))?;
        }
        object.serialize_field("rule", &self.rule.map(Rule::id))?;
        object.end()
    }
}
