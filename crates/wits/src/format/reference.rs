//! Writes the reference of nodes and functions from a registry.

use std::fmt::Write;

use crate::brain::{Registry, Shape};

/// Every node with its keys, and every function, as Markdown tables.
pub fn reference(registry: &Registry) -> String {
    let mut out = String::from("## Nodes\n");
    for (kind, node) in &registry.nodes {
        let _ = write!(out, "\n### `{kind}`\n\n{}\n", node.about);
        let mut rows = String::new();
        keys(&node.shape, "", &mut rows);
        if !rows.is_empty() {
            let _ = write!(out, "\n| Key | Meaning |\n|---|---|\n{rows}");
        }
    }
    out += "\n## Functions\n\n| Function | Gives |\n|---|---|\n";
    for function in registry.functions() {
        let _ = writeln!(out, "| `{}` | {} |", function.usage, function.about);
    }
    out
}

fn keys(shape: &Shape, prefix: &str, rows: &mut String) {
    match shape {
        Shape::Fields(fields) => {
            for field in fields {
                let required = if field.required { " Required." } else { "" };
                let words = match &field.shape {
                    Shape::Words(words) => format!(" One of `{}`.", words.join("`, `")),
                    _ => String::new(),
                };
                let _ = writeln!(
                    rows,
                    "| `{prefix}{}` | {}{words}{required} |",
                    field.key, field.about
                );
                keys(&field.shape, &format!("{prefix}{}.", field.key), rows);
            }
        }
        Shape::List(item) => keys(item, prefix, rows),
        Shape::Map(value) => keys(value, &format!("{prefix}NAME."), rows),
        Shape::Either(shapes) => {
            // "One, or a list of them" has the same keys both ways.
            for shape in shapes {
                let mut own = String::new();
                keys(shape, prefix, &mut own);
                if !rows.ends_with(&own) {
                    *rows += &own;
                }
            }
        }
        _ => {}
    }
}
