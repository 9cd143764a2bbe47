//! Plain data to put into a file, and paths to its parts.

use wits::node::Spec;

/// A part of a file, without its spelling. Numbers and booleans are text, as in a [`Spec`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Value {
    /// A key with nothing after it.
    #[default]
    Empty,
    /// Any text. It is quoted where YAML needs that.
    Text(String),
    /// YAML's `*name`.
    Alias(String),
    /// A list.
    List(Vec<Value>),
    /// A map, in its written order.
    Map(Vec<(String, Value)>),
}

/// One step of a path from the top of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Step {
    /// The value under a key of a map.
    Key(String),
    /// An item of a list, from 0.
    Index(usize),
}

/// A path, from keys and indexes: `path!["behavior", "sequence", 0]`.
#[macro_export]
macro_rules! path {
    ($($step:expr),* $(,)?) => { ::std::vec::Vec::<$crate::Step>::from([$($crate::Step::from($step)),*]) };
}

impl Step {
    /// The key, or an empty string.
    pub fn key(&self) -> &str {
        if let Self::Key(key) = self { key } else { "" }
    }

    /// The part of `spec` that this leads to.
    pub fn of<'a>(&self, spec: &'a Spec) -> Option<&'a Spec> {
        match self {
            Self::Key(key) => spec[key].given(),
            Self::Index(index) => spec.items().get(*index),
        }
    }
}

impl From<&str> for Step {
    fn from(key: &str) -> Self {
        Self::Key(key.into())
    }
}

impl From<usize> for Step {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl Value {
    /// A map of one entry, such as a node.
    pub fn entry(key: &str, value: impl Into<Value>) -> Self {
        Self::Map(vec![(key.into(), value.into())])
    }

    /// The part at a path.
    pub fn get(&self, path: &[Step]) -> Option<&Self> {
        path.iter().try_fold(self, |value, step| value.child(value.position(step)?))
    }

    /// How many items or entries it has.
    pub fn count(&self) -> usize {
        match self {
            Self::List(items) => items.len(),
            Self::Map(entries) => entries.len(),
            _ => 0,
        }
    }

    pub(crate) fn position(&self, step: &Step) -> Option<usize> {
        match (self, step) {
            (Self::List(items), Step::Index(index)) => (*index < items.len()).then_some(*index),
            (Self::Map(entries), Step::Key(key)) => entries.iter().position(|it| it.0 == *key),
            _ => None,
        }
    }

    pub(crate) fn child(&self, index: usize) -> Option<&Self> {
        match self {
            Self::List(items) => items.get(index),
            Self::Map(entries) => entries.get(index).map(|(_, value)| value),
            _ => None,
        }
    }

    pub(crate) fn children(&self) -> impl Iterator<Item = &Self> {
        (0..).map_while(|index| self.child(index))
    }

    pub(crate) fn at(&self, indexes: &[usize]) -> Option<&Self> {
        indexes.iter().try_fold(self, |value, index| value.child(*index))
    }

    pub(crate) fn at_mut(&mut self, indexes: &[usize]) -> Option<&mut Self> {
        indexes.iter().try_fold(self, |value, index| match value {
            Self::List(items) => items.get_mut(*index),
            Self::Map(entries) => entries.get_mut(*index).map(|(_, value)| value),
            _ => None,
        })
    }

    /// `text` says what each word stands for.
    pub(crate) fn from_spec(spec: &Spec, text: fn(&str) -> Self) -> Self {
        let entry = |(key, value): &(Spec, Spec)| (key.word().into(), Self::from_spec(value, text));
        match spec.text() {
            Some(word) => text(word),
            None if spec.is_map() => Self::Map(spec.entries().iter().map(entry).collect()),
            None if spec.is_list() => {
                Self::List(spec.items().iter().map(|item| Self::from_spec(item, text)).collect())
            }
            None => Self::Empty,
        }
    }
}

impl From<&Spec> for Value {
    fn from(spec: &Spec) -> Self {
        Self::from_spec(spec, |word| word.into())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}
