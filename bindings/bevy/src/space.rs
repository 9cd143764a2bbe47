//! Maps a game's coordinates to those of Wits, whose ground is x and z.

use bevy_math::{Quat, Vec3};

/// How the game's coordinates lie in Wits.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Space {
    /// 3D: the coordinates are the same, and an entity looks along its -z.
    #[default]
    Xz,
    /// 2D: the game's y is z in Wits, its z is left alone, and an entity looks along its +x.
    Xy {
        /// The length of one unit of a brain file, and of one cell of a level. Above 0.
        pixels_per_unit: f32,
    },
}

impl Space {
    /// A position or a velocity of the game's, as Wits takes it.
    pub fn to_wits(self, vector: Vec3) -> Vec3 {
        match self {
            Self::Xz => vector,
            Self::Xy { pixels_per_unit } => Vec3::new(vector.x, 0.0, vector.y) / pixels_per_unit,
        }
    }

    /// A position or a velocity from Wits, as the game takes it.
    pub fn to_game(self, vector: Vec3) -> Vec3 {
        match self {
            Self::Xz => vector,
            Self::Xy { pixels_per_unit } => Vec3::new(vector.x, vector.z, 0.0) * pixels_per_unit,
        }
    }

    pub(crate) fn forward(self) -> Vec3 {
        match self {
            Self::Xz => Vec3::NEG_Z,
            Self::Xy { .. } => Vec3::X,
        }
    }

    /// The upright rotation that looks along `facing`, which is in the game's coordinates.
    pub(crate) fn rotation(self, facing: Vec3) -> Quat {
        match self {
            Self::Xz => Quat::from_rotation_y(bevy_math::ops::atan2(-facing.x, -facing.z)),
            Self::Xy { .. } => Quat::from_rotation_z(bevy_math::ops::atan2(facing.y, facing.x)),
        }
    }
}
