//! What each name means at this point of the source.

use rustc_hash::FxHashMap;

use super::keyword::Keyword;
use crate::ir::{DeclarationId, FunctionId, TypeId};
use crate::source::Symbol;

/// The meaning of an identifier. Keywords are bindings too, so one lookup classifies a token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Binding {
    #[default]
    Unbound,
    Keyword(Keyword),
    Typedef(TypeId),
    Variable(TypeId, DeclarationId),
    /// An enumerator or a constant object, by its index among the constant bindings of `Sema`.
    Constant(u32),
    Function(FunctionId),
}

/// A tag's type and the depth of the scope that declared it.
type Tag = (TypeId, usize);

/// What an inner declaration hides.
enum Hidden {
    Ordinary(Symbol, Binding),
    Tag(Symbol, Option<Tag>),
}

/// The visible meaning of every name, and a log from which outer meanings are restored.
#[derive(Default)]
pub struct Scopes {
    ordinary: Vec<Binding>,
    tags: FxHashMap<Symbol, Tag>,
    hidden: Vec<Hidden>,
    /// For each open scope but the file's, the length of `hidden` when it opened.
    starts: Vec<usize>,
}

impl Scopes {
    /// 0 at file scope.
    pub fn depth(&self) -> usize {
        self.starts.len()
    }

    pub fn enter(&mut self) {
        self.starts.push(self.hidden.len());
    }

    /// Closes scopes until `depth` are open.
    pub fn leave_to(&mut self, depth: usize) {
        let Some(&start) = self.starts.get(depth) else { return };
        self.starts.truncate(depth);
        for hidden in self.hidden.drain(start..).rev() {
            match hidden {
                Hidden::Ordinary(name, binding) => self.ordinary[name.index()] = binding,
                Hidden::Tag(name, Some(tag)) => drop(self.tags.insert(name, tag)),
                Hidden::Tag(name, None) => drop(self.tags.remove(&name)),
            }
        }
    }

    #[inline]
    pub fn get(&self, name: Symbol) -> Binding {
        self.ordinary.get(name.index()).copied().unwrap_or_default()
    }

    pub fn bind(&mut self, name: Symbol, binding: Binding) {
        if name.index() >= self.ordinary.len() {
            self.ordinary.resize((name.index() + 1).next_power_of_two(), Binding::Unbound);
        }
        let outer = std::mem::replace(&mut self.ordinary[name.index()], binding);
        if self.depth() > 0 {
            self.hidden.push(Hidden::Ordinary(name, outer));
        }
    }

    pub fn tag(&self, name: Symbol) -> Option<TypeId> {
        self.tags.get(&name).map(|tag| tag.0)
    }

    /// The tag, only if the innermost scope declared it.
    pub fn innermost_scope_tag(&self, name: Symbol) -> Option<TypeId> {
        self.tags.get(&name).filter(|tag| tag.1 == self.depth()).map(|tag| tag.0)
    }

    pub fn bind_tag(&mut self, name: Symbol, ty: TypeId) {
        let outer = self.tags.insert(name, (ty, self.depth()));
        if self.depth() > 0 {
            self.hidden.push(Hidden::Tag(name, outer));
        }
    }
}
