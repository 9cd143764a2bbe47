//! A radix heap: a priority queue for costs that never fall below the last one taken.

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The bits of a cost, which order as the cost does because it is not negative.
    key: u64,
    item: u32,
    next: u32,
}

/// Of items at the present cost, the one pushed last comes first, so a search dives toward its goal.
#[derive(Clone, Debug)]
pub(super) struct Queue {
    entries: Vec<Entry>,
    /// Bucket 0 lists the keys equal to `last`; bucket `b`, those whose highest bit to differ from it is `b - 1`.
    heads: [u32; 64],
    lowest: [u64; 64],
    /// The buckets that hold something. The others' heads and lowest keys are stale.
    filled: u64,
    /// The filled buckets that hold more than one key.
    mixed: u64,
    last: u64,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            heads: [END; 64],
            lowest: [0; 64],
            filled: 0,
            mixed: 0,
            last: 0,
        }
    }
}

impl Queue {
    pub fn clear(&mut self) {
        self.entries.clear();
        (self.filled, self.mixed, self.last) = (0, 0, 0);
    }

    pub fn bytes(&self) -> u64 {
        (self.entries.len() * size_of::<Entry>()) as u64
    }

    /// A cost below the last one taken counts as that one.
    #[inline(always)]
    pub fn push(&mut self, cost: f64, item: u32) {
        let key = cost.abs().to_bits().max(self.last);
        let next = self.link(key, self.entries.len() as u32);
        self.entries.push(Entry { key, item, next });
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(f64, u32)> {
        if self.filled & 1 == 0 {
            if self.filled == 0 {
                return None;
            }
            self.spread();
        }
        let Entry { key, item, next } = self.entries[self.heads[0] as usize];
        self.heads[0] = next;
        self.filled &= !u64::from(next == END);
        Some((f64::from_bits(key), item))
    }

    /// Makes `entry` the head of its bucket and returns the former head.
    #[inline(always)]
    fn link(&mut self, key: u64, entry: u32) -> u32 {
        let bucket = (64 - (key ^ self.last).leading_zeros() as usize) % 64;
        let next = std::mem::replace(&mut self.heads[bucket], entry);
        if self.filled >> bucket & 1 == 0 {
            self.filled |= 1 << bucket;
            self.lowest[bucket] = key;
            return END;
        }
        if key != self.lowest[bucket] {
            self.mixed |= 1 << bucket;
            self.lowest[bucket] = self.lowest[bucket].min(key);
        }
        next
    }

    /// Advances to the lowest key and files its bucket's entries anew.
    #[inline(always)]
    fn spread(&mut self) {
        let bucket = self.filled.trailing_zeros() as usize % 64;
        self.filled &= !(1 << bucket);
        self.last = self.lowest[bucket];
        let mut entry = self.heads[bucket];
        if self.mixed >> bucket & 1 == 0 {
            (self.heads[0], self.lowest[0], self.filled) = (entry, self.last, self.filled | 1);
            return;
        }
        self.mixed &= !(1 << bucket);
        while entry != END {
            let Entry { key, next, .. } = self.entries[entry as usize];
            self.entries[entry as usize].next = self.link(key, entry);
            entry = next;
        }
    }
}
