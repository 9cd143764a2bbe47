//! The names in a brain that only a world can confirm.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::Name;
use crate::brain::{Place, Problem, Type};

/// What a word names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum NameKind {
    Kind,
    Faction,
    Effect,
    Route,
    Material,
    /// A layer of influence that is read.
    Layer,
    StampedLayer,
    DeclaredLayer,
    /// A group that a brain joins by name.
    Group,
    /// A key that a brain shares with its group.
    Shared,
    Slot,
    /// Something that two do together.
    Activity,
    /// The action of a link.
    Link,
    /// A key that is read from others.
    Key,
    /// A name that something is compared with.
    Value,
    /// An event that a brain sends.
    Sent,
    /// An event that the game sends.
    Received,
    /// A key that was read from an entity that lacks it.
    Read,
    /// The message of a warning that a brain had as it loaded.
    Loaded,
}

impl NameKind {
    /// Says that the world lacks the word.
    pub fn absence(self, word: &str) -> String {
        match self {
            Self::Kind => format!("nothing is of the kind `{word}`"),
            Self::Faction => format!("nobody is in the faction `{word}`"),
            Self::Effect => format!("nothing has had the effect `{word}`"),
            Self::Route => format!("there is no route `{word}`"),
            Self::Material => format!("the level has no material `{word}`"),
            Self::Group => format!("no group was spawned as `{word}`, so `join` founds one"),
            Self::Shared => format!("no other brain shares the key `{word}`"),
            Self::Slot => format!("nothing has the slot `{word}`"),
            Self::Activity => format!("nobody else does `{word}` together"),
            Self::Layer => format!("nothing declares or stamps the layer `{word}`"),
            Self::StampedLayer | Self::DeclaredLayer => {
                format!("nothing declares the layer `{word}`")
            }
            Self::Link => format!("no link has the action `{word}`"),
            Self::Key | Self::Read => format!("no other entity shows the key `{word}`"),
            Self::Sent | Self::Received => format!("no brain waits for the event `{word}`"),
            Self::Value | Self::Loaded => format!("nothing is set to `{word}`"),
        }
    }
}

#[derive(Default)]
pub(crate) struct Mentions {
    /// Where each word first stands.
    pub places: BTreeMap<(NameKind, String), Place>,
    /// The names that the brain may put in a key or an argument.
    pub given: BTreeSet<Name>,
    /// The slots that it claims and the activities that it asks for, which need no declaration.
    pub introduced: Vec<(NameKind, Name)>,
    /// By the id in `Op::Shown`.
    pub reads: BTreeMap<Name, KeyRead>,
    /// The names of its derived values, which it could show.
    pub derived: BTreeSet<String>,
    /// The warnings from loading the brain.
    pub warnings: Vec<Problem>,
}

/// A place where a brain reads another entity's key.
pub(crate) struct KeyRead {
    pub key: String,
    pub ty: Type,
    pub place: Place,
    /// It reads each entity of a list, where some are expected to lack the key.
    pub is_of_each: bool,
}

impl Mentions {
    /// Each one is compared with all the names of a world.
    pub const MOST: usize = 256;

    pub fn add(&mut self, name_kind: NameKind, word: &str, place: Place) {
        if self.places.len() < Self::MOST {
            self.places.entry((name_kind, word.into())).or_insert(place);
        }
    }

    pub fn words(&self, name_kind: NameKind) -> impl Iterator<Item = &str> {
        self.places
            .keys()
            .filter(move |(known, _)| *known == name_kind)
            .map(|(_, word)| word.as_str())
    }
}
