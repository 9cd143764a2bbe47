//! Tries nodes in a brain without adding them to it.

use super::Compiler;
use crate::brain::{FileError, Registry, Spec};

/// Compiles each node among the file's declarations, and gives the problems of each.
pub(crate) fn try_nodes(
    file: &Spec,
    registry: &Registry,
    nodes: &[Spec],
) -> Vec<Option<FileError>> {
    let mut compiler = Compiler::new(file, registry, Default::default());
    compiler.declare(file);
    compiler.problems = Default::default();
    let problems = |node| {
        compiler.child(node);
        std::mem::take(&mut compiler.problems).finish(()).err()
    };
    nodes.iter().map(problems).collect()
}
