//! What the analysis of one tree's fixes can use.

use crate::ir::Tree;
use crate::lint::files::Files;
use crate::lint::parent_map::ParentMap;

pub struct FixContext<'a, 't> {
    pub tree: Tree<'t>,
    pub parents: &'a ParentMap<'t>,
    pub files: &'a mut Files,
}
