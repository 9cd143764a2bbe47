//! Estimates the memory that decoding would take, without taking it.
//!
//! One byte of a file can become a whole item of a list, and DEFLATE packs a thousand such bytes
//! into one. So a length is no guide to memory, and the items have to be counted first.

use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

/// The memory limit for any input, however small its file, in bytes.
pub(crate) const MOST_MEMORY: usize = 512 << 20;
/// The estimated cost of one list item, including the list's spare capacity and a heap block.
const ITEM_BYTES: usize = 64;

/// Whether MessagePack decodes within `most` bytes of memory, itself included.
pub(crate) fn packed_fits(bytes: &[u8], most: usize) -> bool {
    fits(bytes.len(), most, |count| count.packed(bytes))
}

/// Whether JSON decodes within [`MOST_MEMORY`].
pub(crate) fn json_fits(bytes: &[u8]) -> bool {
    let read = |count: Count| count.deserialize(&mut serde_json::Deserializer::from_slice(bytes));
    fits(bytes.len(), MOST_MEMORY, |count| _ = read(count))
}

/// Malformed input is counted up to the first error, where decoding would stop too.
fn fits(length: usize, most: usize, read: impl FnOnce(Count)) -> bool {
    // Text and bytes are there twice: in the input, and copied out of it.
    let mut left = most.checked_sub(length.saturating_mul(2));
    if left.is_some_and(|left| left / ITEM_BYTES < length) {
        read(Count { left: &mut left, is_item: false, is_nested: false });
    }
    left.is_some()
}

/// Subtracts one value's memory from the limit, and stops reading when the limit is used up.
struct Count<'a> {
    left: &'a mut Option<usize>,
    /// List items are counted. Struct fields are not: a field takes about as much memory as its name
    /// takes input.
    is_item: bool,
    /// It lies in a string of bytes, as a node's state does in a save.
    is_nested: bool,
}

impl Count<'_> {
    fn packed(self, bytes: &[u8]) {
        _ = self.deserialize(&mut super::pack::reader(bytes));
    }

    fn part(&mut self, is_item: bool) -> Count<'_> {
        Count { left: self.left, is_item, is_nested: self.is_nested }
    }

    fn take<E: serde::de::Error>(&mut self, bytes: usize) -> Result<(), E> {
        *self.left = self.left.and_then(|left| left.checked_sub(bytes * usize::from(self.is_item)));
        self.left.map(drop).ok_or_else(|| E::custom("too large"))
    }
}

impl<'de> DeserializeSeed<'de> for Count<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($($type:ty)?) => $bytes:expr;)*) => {$(
        fn $method<E: serde::de::Error>(mut self, $(_: $type)?) -> Result<(), E> {
            self.take($bytes)
        }
    )*};
}

impl<'de> Visitor<'de> for Count<'_> {
    type Value = ();

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("any value")
    }

    scalars! {
        visit_unit() => ITEM_BYTES;
        visit_str(&str) => ITEM_BYTES;
        visit_bool(bool) => ITEM_BYTES / 2;
        visit_i64(i64) => ITEM_BYTES / 2;
        visit_u64(u64) => ITEM_BYTES / 2;
        visit_f64(f64) => size_of::<f64>();
    }

    /// An extension of MessagePack, which a field that is not known may hold.
    fn visit_newtype_struct<D: Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        self.deserialize(reader)
    }

    fn visit_bytes<E: serde::de::Error>(mut self, bytes: &[u8]) -> Result<(), E> {
        if !self.is_nested {
            Count { is_nested: true, ..self.part(false) }.packed(bytes);
        }
        self.take(ITEM_BYTES)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self.part(true))?.is_some() {}
        self.take(ITEM_BYTES)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<(), A::Error> {
        while fields.next_key_seed(self.part(false))?.is_some() {
            fields.next_value_seed(self.part(false))?;
        }
        self.take(ITEM_BYTES)
    }
}
