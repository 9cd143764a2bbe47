//! A color and its blends.

use serde::{Deserialize, Serialize};

/// Red, green, blue and opacity, in sRGB and not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Color(pub [u8; 4]);

impl Color {
    /// An opaque color from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue, 255])
    }

    /// The same color with an opacity from 0 to 1.
    pub const fn alpha(self, opacity: f32) -> Self {
        let [red, green, blue, _] = self.0;
        Self([red, green, blue, (opacity * 255.0 + 0.5) as u8])
    }

    /// The color `share` of the way from this one to `other`.
    pub fn mix(self, other: Self, share: f32) -> Self {
        Self(std::array::from_fn(|at| {
            let (from, to) = (f32::from(self.0[at]), f32::from(other.0[at]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }
}
