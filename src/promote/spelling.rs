//! Types as the dialect's language spells them.

use alloc::string::ToString;
use core::fmt;

use crate::dialect::Dialect;
use crate::types::{Integer, Scalar, Type};

impl Dialect {
    /// `ty` as Clang prints it in this language. [`Type`]'s own `Display` is for C17.
    ///
    /// ```
    /// use floatty::dialect::Dialect;
    /// use floatty::types::Integer;
    ///
    /// let c23 = Dialect::builder("x86_64-linux-gnu".parse()?).flags(["-std=c23"]).build()?;
    /// assert_eq!(c23.spell(Integer::Bool.into()).to_string(), "bool");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn spell(&self, ty: Type) -> impl fmt::Display + use<> {
        let types = self.policy.types;
        fmt::from_fn(move |f| {
            let element = ty.element();
            let is_keyword = types.has_bool_keyword && element == Scalar::Integer(Integer::Bool);
            let element: &dyn fmt::Display = if is_keyword { &"bool" } else { &element };
            match ty {
                Type::Scalar(_) => element.fmt(f),
                Type::Vector(vector) if types.has_vector_template => {
                    write!(f, "vector<{element}, {}>", vector.lanes)
                }
                _ if is_keyword => f.write_str(&ty.to_string().replace("_Bool", "bool")),
                _ => fmt::Display::fmt(&ty, f),
            }
        })
    }
}
