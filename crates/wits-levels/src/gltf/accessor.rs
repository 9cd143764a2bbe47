//! Reads numbers out of a file's buffers. The readers of the `gltf` crate panic on a damaged file,
//! and know no quantized positions.

use gltf::json::accessor::{ComponentType, sparse};
use gltf::json::validation::Checked;

use super::file::{File, item, to_usize};

/// A list of vectors of `N` numbers, every one of which is known to lie within its buffer.
pub(super) struct Accessor<'a, const N: usize> {
    pub count: usize,
    /// Without it, all are zero.
    dense: Option<Numbers<'a>>,
    /// The places of the vectors that are replaced, in rising order, and their replacements.
    sparse: Option<[Numbers<'a>; 2]>,
    is_normalized: bool,
}

struct Numbers<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    component: ComponentType,
}

impl<'a> Numbers<'a> {
    fn new(
        (bytes, stride): (&'a [u8], Option<usize>),
        [offset, count]: [u64; 2],
        component: ComponentType,
        width: usize,
    ) -> Option<Self> {
        let (size, count) = (component.size() * width, to_usize(count));
        let stride = stride.filter(|stride| *stride != 0).unwrap_or(size);
        let length =
            count.checked_sub(1).map_or(Some(0), |it| it.checked_mul(stride)?.checked_add(size));
        let bytes = bytes.get(to_usize(offset)..)?.get(..length?)?;
        Some(Self { bytes, stride, count, component })
    }

    fn get(&self, index: usize, part: usize) -> f64 {
        let at = &self.bytes[index * self.stride + part * self.component.size()..];
        match self.component {
            ComponentType::I8 => at[0].cast_signed().into(),
            ComponentType::U8 => at[0].into(),
            ComponentType::I16 => i16::from_le_bytes([at[0], at[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([at[0], at[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([at[0], at[1], at[2], at[3]]).into(),
        }
    }

    /// Where a number is, among rising ones.
    fn search(&self, number: f64) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            (low, high) =
                if self.get(middle, 0) < number { (middle + 1, high) } else { (low, middle) };
        }
        (low < self.count && self.get(low, 0) == number).then_some(low)
    }
}

impl<'a, const N: usize> Accessor<'a, N> {
    pub fn new(file: &'a File, index: usize) -> Result<Self, String> {
        let json = item(&file.root.accessors, index, "accessor")?;
        let wrong_type = || format!("accessor {index} does not hold vectors of {N} numbers");
        let overrun = || format!("accessor {index} runs past its buffer view");
        let component = match (json.type_, json.component_type) {
            (Checked::Valid(ty), Checked::Valid(it)) if ty.multiplicity() == N => it.0,
            _ => return Err(wrong_type()),
        };
        let numbers = |view, extent, component, width| {
            Numbers::new(file.view(view)?, extent, component, width).ok_or_else(overrun)
        };
        let extent = [json.byte_offset.map_or(0, |offset| offset.0), json.count.0];
        let dense = json.buffer_view.map(|view| numbers(view, extent, component, N)).transpose()?;
        let sparse =
            json.sparse.as_ref().map(|sparse::Sparse { count, indices, values, .. }| {
                let Checked::Valid(place) = indices.component_type else {
                    return Err(wrong_type());
                };
                Ok([
                    numbers(indices.buffer_view, [indices.byte_offset.0, count.0], place.0, 1)?,
                    numbers(values.buffer_view, [values.byte_offset.0, count.0], component, N)?,
                ])
            });
        let (count, is_normalized) = (to_usize(json.count.0), json.normalized);
        Ok(Self { count, dense, sparse: sparse.transpose()?, is_normalized })
    }

    /// `index` must be below `count`.
    pub fn get(&self, index: usize) -> [f64; N] {
        let sparse = self.sparse.as_ref();
        let replaced =
            sparse.and_then(|[places, values]| Some((values, places.search(index as f64)?)));
        let Some((numbers, index)) = replaced.or(self.dense.as_ref().map(|it| (it, index))) else {
            return [0.0; N];
        };
        let greatest = match numbers.component {
            ComponentType::I8 if self.is_normalized => 127.0,
            ComponentType::U8 if self.is_normalized => 255.0,
            ComponentType::I16 if self.is_normalized => 32767.0,
            ComponentType::U16 if self.is_normalized => 65535.0,
            _ => return std::array::from_fn(|part| numbers.get(index, part)),
        };
        std::array::from_fn(|part| (numbers.get(index, part) / greatest).max(-1.0))
    }
}
