//! Reports what went wrong through Godot's errors.

use godot::prelude::*;

pub type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Pushes any error under the node's path.
pub fn report<T>(node: &Gd<Node>, result: Fallible<T>) -> Option<T> {
    result.inspect_err(|error| godot_error!("{}: {error}", describe(node))).ok()
}

pub fn describe(node: &Gd<Node>) -> String {
    match node {
        _ if !node.is_instance_valid() => "a freed node".into(),
        _ if node.is_inside_tree() => node.get_path().to_string(),
        _ => node.get_class().to_string(),
    }
}
