//! Hashes what was written for each node, so that a load or a reload can tell what was edited.
//!
//! Saves hold these hashes. Changing how they are made would restart all that runs in older ones.

use super::Compiler;
use crate::base::Name;
use crate::brain::{Child, Form, Spec};

impl Compiler<'_> {
    /// `first_link` is where the node's children begin among those linked.
    pub(super) fn fingerprint(&mut self, node: Child, settings: &Spec, first_link: usize) {
        let mut children = self.linked.split_off(first_link);
        children.sort_unstable();
        let outlines = &mut self.program.outline;
        let outline = &outlines[node.0 as usize];
        let settings = mix(Name::new(&outline.kind).0, hash(settings, &children));
        let below = outline.children.iter().map(|(child, _)| outlines[*child].contents);
        let contents = below.fold(settings, mix);
        let outline = &mut outlines[node.0 as usize];
        (outline.settings, outline.contents) = (settings, contents);
    }
}

fn hash(spec: &Spec, children: &[*const Spec]) -> u64 {
    if children.binary_search(&std::ptr::from_ref(spec)).is_ok() {
        return 0;
    }
    let part = |spec| hash(spec, children);
    match &spec.form {
        Form::Missing | Form::Empty => 1,
        Form::Text(text) => Name::new(text.trim()).0,
        Form::List(items) => items.iter().map(part).fold(2, mix),
        Form::Map(entries) => {
            entries.iter().map(|(key, value)| mix(part(key), part(value))).fold(3, mix)
        }
    }
}

fn mix(hash: u64, word: u64) -> u64 {
    (hash.rotate_left(27) ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
