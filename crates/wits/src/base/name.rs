//! Words reduced to numbers, so that a tick never compares strings.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

/// A word, such as the name of an action, an event or a faction, as its 64-bit FNV-1a hash.
///
/// The same word gives the same name in every brain, world and release, so a game can keep its
/// names in constants and `match` on them.
///
/// ```
/// const ATTACK: wits::Name = wits::Name::new("attack");
/// assert_eq!(ATTACK, "attack".into());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
// For node states and saves.
#[derive(Pod, Zeroable, Serialize, Deserialize)]
#[serde(from = "u64", into = "u64")]
// Aligned to 4, so that the lists which each agent keeps have no padding.
#[repr(C, packed(4))]
pub struct Name(pub(crate) u64);

impl Name {
    /// No name: `none` in a brain file, and the name of the empty word.
    pub const NONE: Self = Self(0);

    /// The name of a word.
    pub const fn new(word: &str) -> Self {
        let bytes = word.as_bytes();
        if bytes.is_empty() {
            return Self::NONE;
        }
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut at = 0;
        while at < bytes.len() {
            hash = (hash ^ bytes[at] as u64).wrapping_mul(0x100_0000_01b3);
            at += 1;
        }
        Self(hash)
    }
}

impl From<&str> for Name {
    fn from(word: &str) -> Self {
        Self::new(word)
    }
}

impl From<Name> for u64 {
    fn from(name: Name) -> Self {
        name.0
    }
}

impl From<u64> for Name {
    fn from(hash: u64) -> Self {
        Self(hash)
    }
}

/// Turns names back into words.
#[derive(Clone, Debug, Default)]
pub(crate) struct Words(BTreeMap<Name, Arc<str>>);

impl Words {
    pub fn add(&mut self, word: &str) -> Name {
        let name = Name::new(word);
        self.0.entry(name).or_insert_with(|| word.into());
        name
    }

    pub fn extend(&mut self, other: &Self) {
        self.0.extend(other.0.iter().map(|(name, word)| (*name, word.clone())));
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.values().map(|word| &**word)
    }

    pub fn get(&self, name: Name) -> Option<&str> {
        self.0.get(&name).map(|word| &**word)
    }
}
