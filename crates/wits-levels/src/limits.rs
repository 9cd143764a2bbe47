//! Limits on the size of one level, so that a small file cannot take much memory or time.

/// The most objects on one level.
pub(crate) const MAX_OBJECTS: usize = 200_000;
/// The most layers in one level.
pub(crate) const MAX_LAYERS: usize = 1000;
/// The most tilesets that one map uses.
pub(crate) const MAX_TILESETS: usize = 4096;
/// The most properties of one Tiled layer, tile or object.
pub(crate) const MAX_PROPERTIES: usize = 10_000;
/// How deep XML elements or JSON values may nest.
pub(crate) const MAX_DEPTH: usize = 64;
/// The most elements, attributes and values in one XML or JSON file. A list of numbers is one.
pub(crate) const MAX_VALUES: usize = 8_000_000;

/// The least that a file costs of [`Budget::files`]. This also limits the number of files.
pub(crate) const MIN_FILE_COST: u64 = 32 << 10;

/// An allowance of memory or work. Spend from it before allocating or doing the work.
pub(crate) struct Budget {
    left: u64,
    message: &'static str,
}

impl Budget {
    /// For the cells that layers store.
    pub fn cells() -> Self {
        Self { left: 64 << 20, message: "the layers are past the limit of 67 million cells in all" }
    }

    /// For cells visited while layers and objects are painted onto the level.
    pub fn painting() -> Self {
        let message = "the layers and objects cover more than the limit of 134 million cells";
        Self { left: 128 << 20, message }
    }

    /// For the bytes of objects and names, which templates, tiles and tags can copy many times.
    pub fn objects() -> Self {
        Self {
            left: 128 << 20,
            message: "the objects, tiles and their properties are past the limit of 128 MiB",
        }
    }

    /// For the bytes of the files that a level refers to.
    pub fn files() -> Self {
        let message = "the level refers to more than the limit of 4096 files or 128 MiB";
        Self { left: 128 << 20, message }
    }

    pub fn spend(&mut self, amount: u64) -> Result<(), &'static str> {
        self.left = self.left.checked_sub(amount).ok_or(self.message)?;
        Ok(())
    }
}
