//! Writes shapes as JSON Schema, for editors.

use serde_json::{Map, Value, json};

use crate::brain::{Field, Registry, Shape};

/// The JSON Schema of a brain file, with every node of the registry.
pub fn brain_schema(registry: &Registry) -> String {
    let mut kinds: Map<_, _> = registry
        .nodes
        .iter()
        .map(|(kind, node)| (kind.clone(), described(&node.shape, &node.about)))
        .collect();
    let one_kind: Vec<_> = kinds.keys().map(|kind| json!({ "required": [kind] })).collect();
    let bare: Vec<_> = kinds.keys().cloned().collect();
    kinds.insert(
        "name".into(),
        described(&Shape::Text, "A name for this node, shown in paths and pictures."),
    );
    let about = "Leaves this node out. Where a node is required, it fails.";
    kinds.entry("disabled").or_insert(described(&Shape::Flag, about));
    let node = json!({ "type": "object", "properties": kinds, "additionalProperties": false, "oneOf": one_kind });
    // A file that builds on others may leave out of any map what they give. Nodes are not merged.
    let shape = super::brain_shape();
    let mut schema = convert(&partial(shape.clone()));
    schema["if"] = json!({ "anyOf": [{ "required": ["extends"] }, { "required": ["import"] }] });
    schema["else"] = json!({ "properties": convert(&shape)["properties"] });
    // A file that extends another, or that others import, need not have a root or a name of its own.
    schema["required"] = json!(["wits"]);
    schema["definitions"] = json!({ "node": { "anyOf": [node, { "enum": bare }] } });
    finish(schema, "Wits brain")
}

/// The same shape with no key required.
fn partial(shape: Shape) -> Shape {
    match shape {
        Shape::Fields(fields) => Shape::fields(fields.into_iter().map(|field| Field {
            shape: partial(field.shape),
            required: false,
            ..field
        })),
        Shape::Map(value) => Shape::map(partial(*value)),
        Shape::Either(shapes) => Shape::Either(shapes.into_iter().map(partial).collect()),
        whole => whole,
    }
}

/// The JSON Schema of a file of some other shape, which holds no nodes.
pub fn schema(shape: &Shape, title: &str) -> String {
    finish(convert(shape), title)
}

fn finish(mut schema: Value, title: &str) -> String {
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = title.into();
    format!("{schema:#}")
}

fn described(shape: &Shape, about: &str) -> Value {
    let mut schema = convert(shape);
    schema["description"] = about.into();
    schema
}

fn convert(shape: &Shape) -> Value {
    match shape {
        Shape::Any => json!({}),
        Shape::Node => json!({ "allOf": [{ "$ref": "#/definitions/node" }] }),
        Shape::Expr => json!({ "type": ["string", "number", "boolean", "array"] }),
        Shape::Text => json!({ "type": ["string", "number", "boolean"] }),
        Shape::Number => json!({ "type": "number" }),
        Shape::Count => json!({ "type": "integer", "minimum": 0 }),
        Shape::Duration => json!({ "type": ["string", "number"] }),
        Shape::Flag => json!({ "type": "boolean" }),
        Shape::Position => {
            json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 3 })
        }
        Shape::Words(words) => json!({ "enum": words }),
        Shape::List(item) => json!({ "type": ["array", "null"], "items": convert(item) }),
        Shape::Map(value) => {
            json!({ "type": ["object", "null"], "additionalProperties": convert(value) })
        }
        Shape::Fields(fields) => {
            let properties: Map<_, _> = fields
                .iter()
                .map(|field| (field.key.clone(), described(&field.shape, &field.about)))
                .collect();
            let required: Vec<_> =
                fields.iter().filter(|field| field.required).map(|field| &field.key).collect();
            let types =
                if required.is_empty() { json!(["object", "null"]) } else { json!("object") };
            json!({ "type": types, "properties": properties, "required": required, "additionalProperties": false })
        }
        Shape::Either(shapes) => json!({ "anyOf": shapes.iter().map(convert).collect::<Vec<_>>() }),
    }
}
