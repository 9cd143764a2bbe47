//! Describes what a part of a file may hold. One description drives validation and the schema.

use serde::{Deserialize, Serialize};

use super::{Form, Problems, Spec};

const POSITION: &str = "write a position as `[x, z]` or `[x, y, z]`";

/// What a part of a file may hold.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// Any value. The code that reads the value must check it.
    Any,
    /// A behavior.
    Node,
    /// An expression, or a position written as a list.
    Expr,
    /// A name or a file's path.
    Text,
    /// A finite number.
    Number,
    /// A whole number from 0 up.
    Count,
    /// A fixed duration, such as `2s`.
    Duration,
    /// `true` or `false`.
    Flag,
    /// Two or three numbers.
    Position,
    /// One of these words.
    Words(Vec<String>),
    /// A list of one shape.
    List(Box<Shape>),
    /// A map from the user's own names to one shape.
    Map(Box<Shape>),
    /// A map with fixed keys.
    Fields(Vec<Field>),
    /// Alternatives that differ in form: text, a list or a map.
    Either(Vec<Shape>),
}

/// One fixed key of a map.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Field {
    pub(crate) key: String,
    pub(crate) shape: Shape,
    pub(crate) about: String,
    pub(crate) required: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) names: Vec<String>,
}

impl Field {
    /// A key that must be given. `about` is its line in the schema and the reference.
    pub fn required(key: &str, shape: Shape, about: &str) -> Self {
        Self { required: true, ..Self::optional(key, shape, about) }
    }

    /// A key that may be left out.
    pub fn optional(key: &str, shape: Shape, about: &str) -> Self {
        Self { key: key.into(), shape, about: about.into(), required: false, names: Vec::new() }
    }

    /// Says that a word here is one of the keys of the map `field` in the same node, as a
    /// transition's `to` is one of the `states`. Editors then complete, follow and rename it.
    pub fn naming(mut self, field: &str) -> Self {
        self.names.push(field.into());
        self
    }

    /// The maps that [`naming`](Self::naming) gave, in its order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The key as a file writes it.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// What its value may be.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// Its line in the reference.
    pub fn about(&self) -> &str {
        &self.about
    }

    /// Whether it must be given.
    pub fn is_required(&self) -> bool {
        self.required
    }
}

/// An array of [`Field`]s, written like a struct: each doc comment is the field's `about`.
/// `..field` includes a field that was made elsewhere.
macro_rules! fields {
    (
        $(..$first:expr,)*
        $($(#[doc = $about:literal])+ $kind:ident $key:literal: $shape:expr, $(..$next:expr,)*)*
    ) => {[
        $($first,)*
        $($crate::brain::Field::$kind($key, $shape, concat!($($about),+).trim()), $($next,)*)*
    ]};
}

pub(crate) use fields;

impl Shape {
    /// One of `words`.
    pub fn words(words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self::Words(words.into_iter().map(|word| word.as_ref().into()).collect())
    }

    /// A list of `item`.
    pub fn list(item: Shape) -> Self {
        Self::List(Box::new(item))
    }

    /// A map from the user's own names to `value`.
    pub fn map(value: Shape) -> Self {
        Self::Map(Box::new(value))
    }

    /// A map with these keys and no others.
    pub fn fields(fields: impl IntoIterator<Item = Field>) -> Self {
        Self::Fields(fields.into_iter().collect())
    }

    /// This shape or another of a different form.
    pub fn or(self, other: Shape) -> Self {
        Self::Either(vec![self, other])
    }

    /// The alternative that `spec` is written in. If there is none, this shape itself.
    pub fn fitting(&self, spec: &Spec) -> &Self {
        let Self::Either(shapes) = self else { return self };
        shapes.iter().find(|shape| shape.has_form_of(spec)).map_or(self, |it| it.fitting(spec))
    }

    /// Reports where `spec` departs from this shape. Nodes and expressions are left to the compiler.
    pub fn check(&self, spec: &Spec, problems: &mut Problems) {
        self.check_under(spec, spec, problems);
    }

    /// `key` is where to point when the value itself is absent or spans many lines.
    pub(crate) fn check_under(&self, key: &Spec, spec: &Spec, problems: &mut Problems) {
        let is_empty = matches!(spec.form, Form::Empty);
        if !self.has_form_of(spec) {
            let (at, found) = match &spec.form {
                Form::Text(text) => (spec, format!("`{text}`")),
                Form::List(_) => (spec, "a list".into()),
                Form::Map(_) => (key, "a map".into()),
                Form::Empty | Form::Missing => (key, "nothing".into()),
            };
            let message = format!("expected {}, found {found}", self.describe());
            return problems.add_if_given(at, message, self.how_to_write(spec));
        }
        let is_valid = match self {
            Self::Any | Self::Node | Self::Expr => true,
            Self::Text => !spec.word().is_empty(),
            Self::Number => spec.number().is_some(),
            Self::Count => spec.count().is_some(),
            Self::Duration => spec.seconds().is_some(),
            Self::Flag => spec.flag().is_some(),
            Self::Position => spec.position().is_some(),
            Self::Words(words) if words.iter().any(|word| word == spec.word()) => true,
            Self::Words(words) => {
                return problems.unknown(spec, "word", words.iter().map(String::as_str));
            }
            Self::List(shape) => {
                return spec.items().iter().for_each(|it| shape.check(it, problems));
            }
            Self::Map(shape) => {
                check_repeats(spec, problems);
                return spec
                    .entries()
                    .iter()
                    .for_each(|(key, it)| shape.check_under(key, it, problems));
            }
            Self::Fields(fields) => return check_fields(fields, key, spec, problems),
            Self::Either(shapes) => {
                let shape = shapes.iter().find(|shape| shape.has_form_of(spec));
                return shape.into_iter().for_each(|shape| shape.check_under(key, spec, problems));
            }
        };
        if !is_valid && !is_empty {
            let message = format!("expected {}, found `{spec}`", self.describe());
            let decimal = spec.text().filter(|text| text.contains(','));
            let help = decimal.map(|text| format!("write `{}`", text.replace(',', ".")));
            problems.add_if_given(spec, message, help);
        }
    }

    fn has_form_of(&self, spec: &Spec) -> bool {
        match (self, &spec.form) {
            (Self::Any, _) => true,
            // Nothing at all is no likelier to be the long form than the short one.
            (Self::Either(shapes), Form::Empty) if shapes.iter().any(Self::needs_keys) => false,
            (Self::Either(shapes), _) => shapes.iter().any(|shape| shape.has_form_of(spec)),
            (Self::Node, form) => !matches!(form, Form::Empty),
            (Self::Expr, form) => matches!(form, Form::Text(_) | Form::List(_)),
            (Self::Position, form) => matches!(form, Form::List(_)),
            (Self::List(_), form) => matches!(form, Form::List(_) | Form::Empty),
            (Self::Map(_) | Self::Fields(_), form) => matches!(form, Form::Map(_) | Form::Empty),
            (_, form) => matches!(form, Form::Text(_)),
        }
    }

    /// How to put what was written into this shape's form.
    fn how_to_write(&self, spec: &Spec) -> Option<String> {
        Some(match (self, &spec.form) {
            (Self::List(_), Form::Text(text)) => format!("write `[ {text} ]`"),
            (Self::List(_), Form::Map(entries)) => match &entries[..] {
                [(key, value)] if !value.items().is_empty() => {
                    format!("leave out `{key}`, and put the list in its place")
                }
                _ => "start each item with `- `, or put the items in `[ ]`".into(),
            },
            (Self::Map(_), Form::List(items)) => match items.first()? {
                first if first.is_map() => {
                    "leave out the `- ` or the `[ ]` around the entries".into()
                }
                first => format!("make each name a key: `{{ {first}: .. }}`"),
            },
            (Self::Map(_), Form::Text(text)) => match text.split_once('=') {
                Some((key, value)) => format!("write `{{ {}: {} }}`", key.trim(), value.trim()),
                None => format!("write `{{ {text}: .. }}`"),
            },
            (Self::Fields(fields), Form::List(_)) if has_key(fields, "do") => {
                "write `do: { sequence: [ .. ] }` to give it several nodes".into()
            }
            (Self::Expr | Self::Position, Form::Map(_)) if spec["x"].is_given() => POSITION.into(),
            (Self::Expr, Form::Map(entries)) => match &entries[..] {
                [(_, value)] if value.text().is_some() => format!("write `{value}` alone"),
                _ => return None,
            },
            _ => return None,
        })
    }

    fn needs_keys(&self) -> bool {
        matches!(self, Self::Fields(fields) if fields.iter().any(|field| field.required))
    }

    /// What it is, in a few words.
    pub fn describe(&self) -> String {
        match self {
            Self::Any => "a value".into(),
            Self::Node => "a node".into(),
            Self::Expr => "an expression".into(),
            Self::Text => "a name".into(),
            Self::Number => "a number".into(),
            Self::Count => "a whole number from 0 up".into(),
            Self::Duration => "a duration such as `2s` or `250ms`".into(),
            Self::Flag => "`true` or `false`".into(),
            Self::Position => "a position such as `[2, 3]`".into(),
            Self::Words(words) => format!("one of {}", words.join(", ")),
            Self::List(_) => "a list".into(),
            Self::Map(_) => "a map".into(),
            Self::Fields(fields) => {
                let keys: Vec<_> = fields.iter().map(|field| format!("`{}`", field.key)).collect();
                if keys.is_empty() {
                    "`{}`".into()
                } else {
                    format!("a map with {}", keys.join(", "))
                }
            }
            Self::Either(shapes) => {
                shapes.iter().map(Self::describe).collect::<Vec<_>>().join(" or ")
            }
        }
    }
}

fn check_fields(fields: &[Field], at: &Spec, spec: &Spec, problems: &mut Problems) {
    check_repeats(spec, problems);
    let mut has_strays = false;
    for (key, value) in spec.entries() {
        match fields.iter().find(|field| field.key == key.word()) {
            Some(field) => field.shape.check_under(key, value, problems),
            None => {
                report_stray(key, fields, problems);
                has_strays = true;
            }
        }
    }
    // A stray key is most often the missing one misspelled, and one message is enough for that.
    let missing = fields.iter().find(|field| field.required && !spec[&field.key].is_given());
    if let Some(field) = missing.filter(|_| !has_strays) {
        problems.add_with_help(at, format!("`{}` is missing here", field.key), &field.about);
    }
}

fn has_key(fields: &[Field], key: &str) -> bool {
    fields.iter().any(|field| field.key == key)
}

fn report_stray(key: &Spec, fields: &[Field], problems: &mut Problems) {
    let known = fields.iter().map(|field| field.key.as_str());
    let fix = match key.word() {
        "x" | "y" | "z" => POSITION.into(),
        _ if has_key(fields, "with") => format!("an argument goes under `with: {{ {key}: .. }}`"),
        _ if has_key(fields, "do") => format!("a node goes under `do: {{ {key}: .. }}`"),
        _ => return problems.unknown(key, "key", known),
    };
    problems.unknown_at(key.place.clone(), key.word(), "key", known, Some(&fix));
}

/// Reports each key that a map has already had.
pub(crate) fn check_repeats(spec: &Spec, problems: &mut Problems) {
    let mut seen = std::collections::BTreeSet::new();
    for (key, _) in spec.entries() {
        if !seen.insert(key.word()) {
            problems.add_with_help(
                key,
                format!("`{key}` is repeated"),
                "a key may stand only once in a map",
            );
        }
    }
}
