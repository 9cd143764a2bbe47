//! A tree of maps, lists and text that remembers where in a file each part stood.

use std::sync::Arc;

/// A file's name and text, kept so that problems can quote it.
#[derive(Debug)]
pub(crate) struct Source {
    pub name: String,
    pub text: String,
}

/// A range of bytes in a file. Definitions built in Rust have no file.
#[derive(Clone, Debug, Default)]
pub(crate) struct Place {
    pub source: Option<Arc<Source>>,
    pub start: usize,
    pub length: usize,
}

impl Place {
    /// The text as the file spells it.
    pub fn written(&self) -> &str {
        let range = self.start..self.start + self.length;
        self.source.as_ref().and_then(|source| source.text.get(range)).unwrap_or_default()
    }

    pub fn is_quoted(&self) -> bool {
        self.written().trim_start().starts_with(['\'', '"'])
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) enum Form {
    /// What looking up an absent key gives.
    #[default]
    Missing,
    /// A key with nothing after it.
    Empty,
    Text(String),
    List(Vec<Spec>),
    Map(Vec<(Spec, Spec)>),
}

/// Part of a definition: a map in its written order, a list, or text. Numbers and booleans stay
/// text until their use gives them a type.
///
/// `spec["key"]` is the value under a key of a map.
/// Reading never fails: an absent key gives a missing spec, and the wrong form gives nothing.
/// [`Shape`](super::Shape) reports both.
#[derive(Clone, Debug, Default)]
pub struct Spec {
    pub(crate) form: Form,
    pub(crate) place: Place,
}

static MISSING: Spec =
    Spec { form: Form::Missing, place: Place { source: None, start: 0, length: 0 } };

impl Spec {
    fn of(form: Form) -> Self {
        Self { form, place: Place::default() }
    }

    /// A list.
    pub fn list(items: impl IntoIterator<Item = impl Into<Spec>>) -> Self {
        Self::of(Form::List(items.into_iter().map(Into::into).collect()))
    }

    /// An empty map, to fill through [`Spec::with`].
    pub fn map() -> Self {
        Self::of(Form::Map(Vec::new()))
    }

    /// This map with one more entry. Anything but a map is replaced by one.
    pub fn with(mut self, key: impl Into<Spec>, value: impl Into<Spec>) -> Self {
        self.entries_mut().push((key.into(), value.into()));
        self
    }

    /// Whether the key that was looked up exists.
    pub fn is_given(&self) -> bool {
        !matches!(self.form, Form::Missing)
    }

    /// This spec, if the key that was looked up exists.
    pub fn given(&self) -> Option<&Self> {
        self.is_given().then_some(self)
    }

    /// Whether this is a map.
    pub fn is_map(&self) -> bool {
        matches!(self.form, Form::Map(_))
    }

    /// Whether this is a list.
    pub fn is_list(&self) -> bool {
        matches!(self.form, Form::List(_))
    }

    /// Whether this is missing, or is what follows a key that has no value.
    pub fn is_nothing(&self) -> bool {
        matches!(self.form, Form::Missing | Form::Empty)
    }

    /// The text, unless this is a map, a list or nothing.
    pub fn text(&self) -> Option<&str> {
        if let Form::Text(text) = &self.form { Some(text) } else { None }
    }

    /// The text, or an empty string.
    pub fn word(&self) -> &str {
        self.text().unwrap_or_default()
    }

    /// The text as a finite number.
    pub fn number(&self) -> Option<f64> {
        self.word().trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The text as a whole number from 0 up.
    pub fn count(&self) -> Option<u32> {
        self.number()
            .filter(|number| *number == f64::from(*number as u32))
            .map(|number| number as u32)
    }

    /// The text as `true` or `false`.
    pub fn flag(&self) -> Option<bool> {
        self.word().to_ascii_lowercase().parse().ok()
    }

    /// The text as a duration in seconds: `2s`, `250ms`, `1.5min` or a bare number, from 0 up.
    pub fn seconds(&self) -> Option<f64> {
        crate::brain::expr::literal(self)
            .map(|(seconds, _)| seconds)
            .filter(|seconds| *seconds >= 0.0)
    }

    /// A list of two numbers as a point on the ground, or of three as a point in space.
    pub fn position(&self) -> Option<glam::Vec3> {
        let numbers: Option<Vec<f32>> =
            self.items().iter().map(|item| Some(item.number()? as f32)).collect();
        match numbers?[..] {
            [x, z] => Some(glam::Vec3::new(x, 0.0, z)),
            [x, y, z] => Some(glam::Vec3::new(x, y, z)),
            _ => None,
        }
        .filter(|point| point.is_finite())
    }

    /// The items of a list.
    pub fn items(&self) -> &[Spec] {
        if let Form::List(items) = &self.form { items } else { &[] }
    }

    /// The items of a list, or a lone text as the only item.
    pub fn one_or_more(&self) -> &[Spec] {
        if self.text().is_some() { std::slice::from_ref(self) } else { self.items() }
    }

    /// The keys and values of a map, in their written order.
    pub fn entries(&self) -> &[(Spec, Spec)] {
        if let Form::Map(entries) = &self.form { entries } else { &[] }
    }

    /// The value under `key` in a map, or this spec itself when it is the short form of that map.
    pub fn short_for(&self, key: &str) -> &Spec {
        if self.is_map() { &self[key] } else { self }
    }

    /// The name and the text of the file that this was read from.
    pub fn source(&self) -> Option<(&str, &str)> {
        self.place.source.as_ref().map(|source| (&*source.name, &*source.text))
    }

    /// Where this starts in its [source](Self::source), in bytes. Quoted text starts after the quote.
    pub fn offset(&self) -> usize {
        self.place_of(0..self.word().len()).start
    }

    /// The bytes of its [source](Self::source) that spell a text, with any quotes.
    pub fn range(&self) -> std::ops::Range<usize> {
        self.place.start..self.place.start + self.place.length
    }

    /// Where one byte of its text stands in its [source](Self::source).
    pub fn offset_of(&self, index: usize) -> usize {
        self.place_of(index..index).start
    }

    /// How many values it holds, itself and keys included, and how many bytes of text.
    pub(crate) fn size(&self) -> (usize, usize) {
        let entries = self.entries().iter().flat_map(|(key, value)| [key, value]);
        let sizes = self.items().iter().chain(entries).map(Spec::size);
        sizes.fold((1, self.word().len()), |sum, size| (sum.0 + size.0, sum.1 + size.1))
    }

    pub(crate) fn entries_mut(&mut self) -> &mut Vec<(Spec, Spec)> {
        if !self.is_map() {
            self.form = Form::Map(Vec::new());
        }
        let Form::Map(entries) = &mut self.form else {
            unreachable!("the form was just made a map")
        };
        entries
    }

    /// The value under `key`, added as missing if it is not there.
    pub(crate) fn entry(&mut self, key: &str) -> &mut Spec {
        let entries = self.entries_mut();
        let at = entries.iter().position(|(known, _)| known.word() == key).unwrap_or_else(|| {
            entries.push((key.into(), Spec::default()));
            entries.len() - 1
        });
        &mut entries[at].1
    }

    pub(crate) fn push(&mut self, item: Spec) {
        match &mut self.form {
            Form::List(items) => items.push(item),
            other => *other = Form::List(vec![item]),
        }
    }

    /// The place in the file of some bytes of the text.
    pub(crate) fn place_of(&self, range: std::ops::Range<usize>) -> Place {
        let (place, written) = (self.place.clone(), self.place.written());
        let verbatim = written.find(self.word()).map(|shift| shift + range.start);
        // An expression that was put together from several is placed at one of them.
        let verbatim = verbatim.or_else(|| {
            let start = range.start.checked_sub(self.word().find(written)?);
            Some(start.filter(|start| *start < written.len()).unwrap_or(0))
        });
        match verbatim.or_else(|| find_respelled(written, self.word(), range.start)) {
            Some(shift) => Place { start: place.start + shift, length: range.len(), ..place },
            None => place,
        }
    }
}

/// Where the letter at `offset` of `text` stands in `written`, which spells it with folded lines
/// or escapes.
fn find_respelled(written: &str, text: &str, offset: usize) -> Option<usize> {
    let mut letters = written.char_indices();
    for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_whitespace()) {
        let (found, _) = letters.find(|(_, spelled)| *spelled == letter)?;
        if at >= offset {
            return Some(found);
        }
    }
    None
}

impl std::ops::Index<&str> for Spec {
    type Output = Spec;

    fn index(&self, key: &str) -> &Spec {
        self.entries()
            .iter()
            .find(|(known, _)| known.word() == key)
            .map_or(&MISSING, |(_, value)| value)
    }
}

/// One line in YAML's flow style, for labels and messages.
impl std::fmt::Display for Spec {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let joined = |parts: Vec<String>| parts.join(", ");
        match &self.form {
            Form::Missing | Form::Empty => Ok(()),
            Form::Text(text) => out.write_str(text.trim_end()),
            Form::List(items) => {
                write!(out, "[{}]", joined(items.iter().map(Spec::to_string).collect()))
            }
            Form::Map(entries) => {
                write!(
                    out,
                    "{{ {} }}",
                    joined(entries.iter().map(|(key, value)| format!("{key}: {value}")).collect())
                )
            }
        }
    }
}

macro_rules! from_text {
    ($($type:ty),*) => {$(
        impl From<$type> for Spec {
            fn from(value: $type) -> Self {
                Self::of(Form::Text(value.to_string()))
            }
        }
    )*};
}

from_text!(&str, String, bool, i32, u32, f32, f64);
