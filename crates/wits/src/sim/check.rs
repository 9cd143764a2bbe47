//! Checks on what a game passes in and on what a save holds.

use glam::Vec3;

use crate::base::EntityId;
use crate::brain::Error;
use crate::scene::{Body, Scene};

/// Farther out, the square of a distance would overflow.
const FARTHEST: f32 = 1e18;

#[inline]
pub(crate) fn living(scene: &Scene, id: EntityId) -> Result<&Body, Error> {
    scene.body(id).ok_or(Error::Dead(id))
}

#[inline]
pub(crate) fn finite(what: &'static str, vector: Vec3) -> Result<Vec3, Error> {
    match vector {
        _ if !vector.is_finite() => Err(Error::NotFinite(what)),
        _ if vector.abs().max_element() > FARTHEST => {
            Err(Error::OutOfRange { what, range: "within 1e18 of the origin" })
        }
        _ => Ok(vector),
    }
}

pub(crate) fn positions(points: impl IntoIterator<Item = Vec3>) -> Result<(), Error> {
    points.into_iter().try_for_each(|point| finite("a position", point).map(drop))
}

#[inline]
pub(crate) fn direction(facing: Vec3, otherwise: Vec3) -> Result<Vec3, Error> {
    // Normalizing again would move the last bits of a facing that the game only hands back.
    let is_normalized = finite("a facing", facing)?.is_normalized();
    Ok(if is_normalized { facing } else { facing.normalize_or(otherwise) })
}

pub(crate) fn amount(what: &'static str, amount: f32) -> Result<f32, Error> {
    match amount {
        _ if !amount.is_finite() => Err(Error::NotFinite(what)),
        _ if amount < 0.0 => Err(Error::OutOfRange { what, range: "0 or more" }),
        _ => Ok(amount),
    }
}

/// What is wrong with a save whose checksum is right, but which no world could have written.
pub(crate) struct Invalid(pub String);

impl<E: std::error::Error> From<E> for Invalid {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

pub(crate) type LoadResult<T = ()> = Result<T, Invalid>;

pub(crate) fn require(holds: bool, otherwise: &str) -> LoadResult {
    if holds { Ok(()) } else { Err(Invalid(otherwise.into())) }
}

/// Whether the keys are sorted, with no repeats.
pub(crate) fn is_increasing<K: PartialOrd>(keys: impl IntoIterator<Item = K>) -> bool {
    keys.into_iter().is_sorted_by(|one, next| one < next)
}
