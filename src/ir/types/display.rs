//! Types as Clang prints them, with typedefs resolved.

use super::{Arity, Length, RecordKind, Signature, TagId, TypeId, TypeKind, Types};
use crate::source::Interner;

impl Types {
    /// The spelling of `ty`, such as `const char *` or `int (*)[3]`.
    pub(crate) fn spell(&self, ty: TypeId, names: &Interner) -> String {
        self.spell_around(String::new(), ty, names)
    }

    /// The spelling of the type that a `ty` has as a value: unqualified, and a pointer in place of
    /// an array or a function.
    pub(crate) fn spell_value(&self, ty: TypeId, names: &Interner) -> String {
        match self.kind(ty) {
            TypeKind::Array { element, .. } => {
                self.spell_around("*".into(), element.with(ty.qualifiers()), names)
            }
            TypeKind::Function(_) => self.spell_around("*".into(), ty, names),
            _ => self.spell(ty.unqualified(), names),
        }
    }

    /// A declarator grows outward from the name that is left out.
    fn spell_around(&self, mut declarator: String, mut ty: TypeId, names: &Interner) -> String {
        let base = loop {
            let kind = self.kind(ty);
            let is_suffix = matches!(kind, TypeKind::Array { .. } | TypeKind::Function(_));
            if is_suffix && declarator.starts_with('*') {
                declarator = format!("({declarator})");
            }
            match kind {
                TypeKind::Pointer(pointee) => {
                    declarator = format!("*{}{declarator}", qualifiers(ty)).trim_end().to_owned();
                    ty = pointee;
                }
                TypeKind::Array { element, length } => {
                    declarator += &match length {
                        Length::Fixed(length) => format!("[{length}]"),
                        Length::Variable => "[*]".to_owned(),
                        Length::Unknown | Length::Unreadable => "[]".to_owned(),
                    };
                    ty = element.with(ty.qualifiers());
                }
                TypeKind::Function(signature) => {
                    declarator += &self.spell_parameters(signature, names);
                    ty = signature.result;
                }
                TypeKind::Poison => break "<unknown>".to_owned(),
                TypeKind::Void => break "void".to_owned(),
                TypeKind::Arithmetic(arithmetic) => break arithmetic.to_string(),
                TypeKind::Enum { tag, .. } | TypeKind::Record(tag) => {
                    break self.spell_tag(tag, names);
                }
                TypeKind::Opaque => match self.typedefs(ty).last() {
                    Some(name) => break names.text(name).into_owned(),
                    None => break "__builtin_va_list".to_owned(),
                },
            }
        };
        let space = if declarator.is_empty() || declarator.starts_with('[') { "" } else { " " };
        format!("{}{base}{space}{declarator}", qualifiers(ty))
    }

    fn spell_parameters(&self, signature: Signature, names: &Interner) -> String {
        let mut list: Vec<_> =
            self.parameters(signature).iter().map(|&ty| self.spell(ty, names)).collect();
        match signature.arity {
            Arity::Variadic => list.push("...".to_owned()),
            Arity::Fixed if list.is_empty() => list.push("void".to_owned()),
            Arity::Fixed | Arity::Unprototyped => {}
        }
        format!("({})", list.join(", "))
    }

    fn spell_tag(&self, tag: TagId, names: &Interner) -> String {
        let record = self.record(tag);
        let keyword = match record.kind {
            RecordKind::Struct => "struct",
            RecordKind::Union => "union",
            RecordKind::Enum => "enum",
        };
        format!("{keyword} {}", record.name.map_or("(unnamed)".into(), |name| names.text(name)))
    }
}

fn qualifiers(ty: TypeId) -> &'static str {
    match (ty.is_const(), ty.is_volatile()) {
        (true, true) => "const volatile ",
        (true, false) => "const ",
        (false, true) => "volatile ",
        (false, false) => "",
    }
}
