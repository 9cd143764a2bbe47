//! Finds the rows of the outline that an agent is running.

use std::collections::BTreeSet;

use wits::debug::AgentView;
use wits::node::Spec;
use wits_text::path;

use super::rows::{Row, Sort, holding};
use super::shapes::{part, under};

/// Follows the compiled brain and the rows side by side, down the nodes that are active.
pub fn rows(rows: &[Row], top: &Spec, view: &AgentView) -> BTreeSet<usize> {
    let (nodes, mut lit) = (&view.blueprint.nodes, BTreeSet::new());
    let node_at = |path: &[_]| holding(rows, path).filter(|at| rows[*at].sort == Sort::Node);
    let mut pairs = Vec::from_iter(node_at(&path!["behavior"]).zip(nodes.len().checked_sub(1)));
    while let Some((at, node)) = pairs.pop() {
        let (row, node) = (&rows[at], &nodes[node]);
        let active = view.why.active.iter().find(|it| it.reasons.label == node.path);
        let Some(active) = active.filter(|_| row.title == node.kind) else { continue };
        lit.extend(std::iter::successors(Some(at), |at| rows[*at].parent));
        let (mut children, mut next) = (Vec::new(), at + 1);
        while next < row.end {
            let below = &rows[next];
            if below.sort == Sort::Branch && active.branch.as_ref() == Some(&below.title) {
                lit.insert(next);
            }
            children.extend((below.sort == Sort::Node && !below.is_disabled).then_some(next));
            next = if below.sort == Sort::Node { below.end } else { next + 1 };
        }
        if node.kind == "use" {
            let name = part(Some(top), &under(&row.path, "use")).short_for("behavior").word();
            children.extend(node_at(&path!["behaviors", name, "do"]));
        }
        for &(child, branch) in node.children.iter().filter(|it| it.0 < nodes.len()) {
            let branch = branch.and_then(|it| node.branches.get(it)).filter(|_| node.kind != "use");
            let fits = |at: &usize| {
                let mut steps = rows[*at].path.iter().skip(row.path.len() + 1);
                rows[*at].title == nodes[child].kind
                    && branch.is_none_or(|name| steps.any(|it| it.key() == name))
            };
            pairs.extend(children.iter().position(fits).map(|it| (children.remove(it), child)));
        }
    }
    lit
}
