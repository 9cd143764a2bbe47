//! Reads YAML, or JSON, into a spec that knows its places.

use std::fmt;
use std::sync::Arc;

use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_saphyr::{DuplicateKeyPolicy, Location, NonFiniteFloatPolicy, Spanned};

use crate::brain::{FileError, Form, Place, Problems, Source, Spec};

/// A node takes two levels, and a machine's state four.
const MOST_DEPTH: usize = 256;
const MOST_VALUES: usize = 2_000_000;
/// Each stray `!` costs one more reading of the file.
const MOST_READINGS: usize = 10;
/// In bytes. It keeps the mending of a value from taking quadratic time.
const MOST_REJOINED: usize = 1000;

/// Reads the text of a YAML or JSON file. `name` is what problems call the file.
///
/// Repeated keys are kept, for a [`Shape`](super::Shape) to report with everything else.
pub fn parse_yaml(name: &str, text: &str) -> Result<Spec, FileError> {
    let mut problems = Problems::default();
    let spec = parse_past_slips(name, text, &mut problems);
    problems.finish(spec.unwrap_or_default())
}

/// The same, but reads on past a slip whose meaning is plain, so that what follows is checked too.
pub(super) fn parse_past_slips(name: &str, text: &str, problems: &mut Problems) -> Option<Spec> {
    let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    let source = Arc::new(Source { name: name.into(), text: text.clone() });
    for _ in 0..MOST_READINGS {
        match serde_saphyr::from_str_with_options(&text, options()) {
            Ok(raw) => return Some(convert(raw, &source, problems)),
            Err(error) => {
                // A space in its stead keeps every other place where it was.
                let tag = report(&error, &source, &text, problems)?;
                text.replace_range(tag..=tag, " ");
            }
        }
    }
    None
}

fn options() -> serde_saphyr::Options {
    serde_saphyr::options! {
            strict_booleans: true,
            reject_unsupported_tags: true,
            duplicate_keys: DuplicateKeyPolicy::PassThrough,
            non_finite_float_policy: NonFiniteFloatPolicy::AsString,
            with_snippet: false,
            budget: serde_saphyr::budget! {
                max_depth: MOST_DEPTH,
                flow_nesting_limit: MOST_DEPTH,
                max_nodes: MOST_VALUES,
                max_events: 2 * MOST_VALUES,
                enforce_alias_anchor_ratio: false,
            },
    }
}

enum Raw {
    Null,
    /// A number or a boolean, which is taken as the file spells it.
    Typed,
    Text(String),
    List(Vec<Spanned<Raw>>),
    Map(Vec<(Spanned<Raw>, Spanned<Raw>)>),
}

struct RawVisitor;

macro_rules! typed {
    ($($method:ident($type:ty)),*) => {$(
        fn $method<E>(self, _: $type) -> Result<Raw, E> {
            Ok(Raw::Typed)
        }
    )*};
}

impl<'de> Visitor<'de> for RawVisitor {
    type Value = Raw;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a map, a list or a value")
    }

    typed!(
        visit_bool(bool),
        visit_i64(i64),
        visit_u64(u64),
        visit_i128(i128),
        visit_u128(u128),
        visit_f64(f64)
    );

    fn visit_unit<E>(self) -> Result<Raw, E> {
        Ok(Raw::Null)
    }

    fn visit_str<E>(self, text: &str) -> Result<Raw, E> {
        Ok(Raw::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose())
            .collect::<Result<_, _>>()
            .map(Raw::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Raw, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Raw::Map)
    }
}

impl<'de> Deserialize<'de> for Raw {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(RawVisitor)
    }
}

fn place(location: Location, source: &Arc<Source>) -> Place {
    let span = location.span();
    let by_characters = || {
        source
            .text
            .char_indices()
            .nth(span.offset() as usize)
            .map_or(source.text.len(), |(at, _)| at)
    };
    let start = span
        .byte_offset()
        .map_or_else(|| if span.offset() == 0 { 0 } else { by_characters() }, |at| at as usize);
    Place {
        source: Some(source.clone()),
        start,
        length: span.byte_len().unwrap_or(span.len()) as usize,
    }
}

fn written(place: &Place) -> &str {
    let text = place
        .source
        .as_ref()
        .and_then(|source| source.text.get(place.start..place.start + place.length));
    text.unwrap_or_default().trim()
}

fn convert(raw: Spanned<Raw>, source: &Arc<Source>, problems: &mut Problems) -> Spec {
    let place = place(raw.defined, source);
    let form = match raw.value {
        Raw::Null => Form::Empty,
        Raw::Typed => Form::Text(written(&place).into()),
        Raw::Text(text) => Form::Text(text),
        Raw::List(items) => {
            let items: Vec<_> =
                items.into_iter().map(|item| convert(item, source, problems)).collect();
            Form::List(items)
        }
        Raw::Map(entries) => {
            let mut converted: Vec<(Spec, Spec)> = Vec::with_capacity(entries.len());
            for (key, value) in entries {
                let (mut key, value) =
                    (convert(key, source, problems), convert(value, source, problems));
                if matches!(key.form, Form::Empty) && !written(&key.place).is_empty() {
                    key.form = Form::Text(written(&key.place).into());
                } else if key.text().is_none() {
                    problems.add(&key, "a key must be a word");
                }
                if let (Some((_, before)), Form::Empty) = (converted.last_mut(), &value.form)
                    && let Some(meant) = rejoin(before, &key, problems)
                {
                    before.form = Form::Text(meant);
                } else {
                    converted.push((key, value));
                }
            }
            Form::Map(converted)
        }
    };
    Spec { form, place }
}

/// Inside `{ }` a comma ends a value, and what follows becomes a key with nothing after it. If
/// `stray` is such a key, this reports it and gives the value that was meant.
fn rejoin(value: &Spec, stray: &Spec, problems: &mut Problems) -> Option<String> {
    let text = value.word();
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_quoted = written(&value.place).starts_with(['\'', '"']);
    if text.len() < MOST_REJOINED
        && text.matches('(').count() > text.matches(')').count()
        && !is_quoted
    {
        let help = "put the whole expression in quotes, or on a line of its own outside `{ }`";
        problems.add_with_help(value, "YAML splits this expression at its comma", help);
        Some(format!("{text}, {stray}"))
    } else if text.len() < MOST_REJOINED
        && text.ends_with(is_digit)
        && stray.word().starts_with(is_digit)
    {
        let meant = format!("{text}.{stray}");
        problems.add_with_help(
            value,
            "YAML splits this number at its comma",
            format!("write `{meant}`"),
        );
        Some(meant)
    } else {
        None
    }
}

/// What pasting from a web page leaves in a file: its offset, the cause and the fix.
fn find_pasted(text: &str) -> Option<(usize, &'static str, &'static str)> {
    let mut start = 0;
    text.split_inclusive('\n').find_map(|line| {
        let line_start = start;
        start += line.len();
        if line.starts_with("```") {
            return Some((line_start, "a Markdown fence is not YAML", "delete this line"));
        }
        let code = line.split('#').next().unwrap_or_default();
        let at = code.find(|letter: char| letter.is_whitespace() && !letter.is_ascii())?;
        Some((
            line_start + at,
            "YAML does not read a no-break or wide space as a space",
            "type a plain space",
        ))
    })
}

/// Reports why `text` did not parse, and gives the offset of the `!` if one was the cause.
fn report(
    error: &serde_saphyr::Error,
    source: &Arc<Source>,
    text: &str,
    problems: &mut Problems,
) -> Option<usize> {
    let mut place = place(error.location().unwrap_or(Location::UNKNOWN), source);

    let start = text.floor_char_boundary(place.start);
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let line = text[line_start..].lines().next().unwrap_or_default();
    let rendered = error.render_with_formatter(&serde_saphyr::UserMessageFormatter);
    let cause = rendered.lines().next().unwrap_or_default();
    let cause = cause.rsplit_once(" at line ").map_or(cause, |(cause, _)| cause);
    let tag = line.match_indices('!').map(|(at, _)| at).find(|at| !line[at + 1..].starts_with('='));
    let mut blamed_tag = None;
    let (message, help) = if let Some(tab) = line[..line.len() - line.trim_start().len()].find('\t')
    {
        (place.start, place.length) = (line_start + tab, 1);
        ("a tab cannot indent YAML".into(), Some("indent with spaces"))
    } else if let Some(at) = tag.filter(|_| cause.contains("tag")) {
        (place.start, place.length, blamed_tag) = (line_start + at, 1, Some(line_start + at));
        ("YAML reads a leading `!` as a tag".into(), Some("write `not` in its place"))
    } else if let Some((at, message, help)) = find_pasted(&text[..line_start + line.len()]) {
        (place.start, place.length) = (at, 1);
        (message.into(), Some(help))
    } else if error.budget_breach().is_some() || cause.contains("limit") {
        let limits =
            format!("nested {MOST_DEPTH} deep, and {MOST_VALUES} values once aliases are expanded");
        (format!("the file is past a limit: it may be {limits}"), None)
    } else if line.contains(['[', ']']) && line.contains('(') || line.contains(['\'', '"']) {
        (
            format!("this is not valid YAML: {cause}"),
            Some("if this is an expression, put all of it in quotes"),
        )
    } else {
        (format!("this is not valid YAML: {cause}"), None)
    };
    problems.add_at(place, message, help.map(Into::into));
    blamed_tag
}
