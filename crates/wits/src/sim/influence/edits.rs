//! What the game does to the influence maps.

use std::borrow::Cow;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, Name, Tick, TickRate};
use crate::brain::Error;
use crate::scene::{Brush, Influence, Layer, Map, Mark, Scene, Source};
use crate::sim::check::{amount, finite, living};

/// Describes a stamp on a layer of influence, for [`World::stamp`](crate::World::stamp) and
/// [`World::set_stamps`](crate::World::set_stamps).
///
/// ```
/// use wits::{Settings, Stamp, Vec3, World};
///
/// let mut world = World::new(Settings::default());
/// world.stamp(Vec3::ZERO, Stamp::new("danger", 8.0, 4.0))?;
/// assert_eq!(world.influence("danger", Vec3::ZERO), 8.0);
/// assert_eq!(world.influence("danger", Vec3::new(3.0, 0.0, 0.0)), 2.0);
/// # Ok::<(), wits::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[must_use]
pub struct Stamp<'a> {
    layer: &'a str,
    strength: f32,
    radius: f32,
    falloff: f32,
    cone: Option<f32>,
}

impl<'a> Stamp<'a> {
    /// A stamp that spreads round walls, and falls from `strength` to 0 at `radius`. The strength may
    /// be negative.
    pub const fn new(layer: &'a str, strength: f32, radius: f32) -> Self {
        Self { layer, strength, radius, falloff: 1.0, cone: None }
    }

    /// The share of the strength that is lost at the rim, from 0 to 1; 1 unless given.
    pub const fn falloff(self, falloff: f32) -> Self {
        Self { falloff, ..self }
    }

    /// Makes it cover only what is in sight. A steady one covers this many degrees around its entity's
    /// facing, and any other covers all around.
    pub const fn in_sight(self, degrees: f32) -> Self {
        Self { cone: Some(degrees), ..self }
    }

    fn brush(self) -> Result<Brush, Error> {
        let Self { layer, strength, radius, falloff, cone } = self;
        amount("a stamp's strength", strength.abs())?;
        amount("a stamp's radius", radius)?;
        amount("a stamp's cone", cone.unwrap_or_default())?;
        if amount("a stamp's falloff", falloff)? > 1.0 {
            return Err(Error::OutOfRange { what: "a stamp's falloff", range: "from 0 to 1" });
        }
        Ok(Brush { layer: layer.into(), strength, radius, falloff, cone }.bounded())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Edit<'a> {
    Define(&'a str, Layer),
    Stamp(Vec3, #[serde(borrow)] Stamp<'a>),
    SetStamps(EntityId, #[serde(borrow)] Cow<'a, [Stamp<'a>]>),
    Clear(Name),
}

impl Edit<'_> {
    pub fn apply(self, scene: &mut Scene, time: (Tick, TickRate)) -> Result<(), Error> {
        match self {
            Self::Define(word, layer) => {
                if let Some((what, range)) = layer.fault() {
                    return Err(Error::OutOfRange { what, range });
                }
                check_room([word], scene)?;
                let name = scene.name(word);
                scene.influence.declare((name, layer), Map::GAME, &scene.terrain, time);
            }
            Self::Stamp(position, stamp) => {
                let (position, brush) = (finite("a position", position)?, stamp.brush()?);
                check_room([stamp.layer], scene)?;
                scene.name(stamp.layer);
                let brush = Brush { cone: brush.cone.map(|_| 360.0), ..brush };
                let mark = Mark { brush, position, facing: Vec2::X };
                scene.influence.stamp(&mark, &scene.terrain, time);
            }
            Self::SetStamps(entity, stamps) => set_stamps(entity, &stamps, scene, time)?,
            Self::Clear(layer) => _ = scene.influence.clear(layer),
        }
        Ok(())
    }
}

fn set_stamps(
    entity: EntityId,
    stamps: &[Stamp],
    scene: &mut Scene,
    time: (Tick, TickRate),
) -> Result<(), Error> {
    let body = *living(scene, entity)?;
    if stamps.len() > Influence::MOST_STEADY {
        return Err(Error::Limit { what: "stamps on one entity", limit: Influence::MOST_STEADY });
    }
    let brushes = stamps.iter().map(|stamp| stamp.brush()).collect::<Result<Vec<_>, _>>()?;
    check_room(stamps.iter().map(|stamp| stamp.layer), scene)?;
    stamps.iter().for_each(|stamp| _ = scene.name(stamp.layer));
    for number in 0..Influence::MOST_STEADY as u8 {
        let source = Source { entity, is_games: true, number };
        match brushes.get(usize::from(number)) {
            Some(&brush) => {
                scene.influence.add_emitter(source, Some(brush));
                scene.influence.place((source, brush), &body, &scene.terrain, time);
            }
            None => scene.influence.remove_emitter(source, time.0),
        }
    }
    scene.influence.settle(time.0);
    Ok(())
}

fn check_room<'a>(layers: impl IntoIterator<Item = &'a str>, scene: &Scene) -> Result<(), Error> {
    let mut count = scene.influence.maps.len();
    for layer in layers {
        if layer.is_empty() {
            return Err(Error::OutOfRange { what: "a layer's name", range: "a word" });
        }
        count += usize::from(scene.influence.map(layer.into()).is_none());
    }
    match count > Influence::MOST_LAYERS {
        true => Err(Error::Limit { what: "layers of influence", limit: Influence::MOST_LAYERS }),
        false => Ok(()),
    }
}
