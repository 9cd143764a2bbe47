//! A world's calls for the clock, claims, groups and influence. An entity is given as its body.

use godot::builtin::{AnyArray, AnyDictionary};
use godot::prelude::*;
use wits::{Combine, Layer, Stamp};

use super::WitsWorld;
use crate::fault::Fallible;
use crate::space::vector;

#[godot_api(secondary)]
impl WitsWorld {
    /// Sets the hours since the start of day 0, and the seconds in a day. At 0 the clock stands still.
    #[func]
    fn set_clock(&self, hours: f64, day_length: f64) -> bool {
        self.tell(|stage| Ok(stage.world.set_clock(hours, day_length)?))
    }

    /// The hours since the start of day 0.
    #[func]
    fn get_clock(&self) -> f64 {
        self.stage().borrow().world.clock()
    }

    /// The `WitsGroup` that a body is in. It is null for none, and for one that a brain founded.
    #[func]
    fn get_group_of(&self, body: Variant) -> Option<Gd<Node>> {
        self.ask(|stage| {
            Ok(stage.world.group_of(stage.entity(&body)?).and_then(|id| stage.node_of(id)))
        })?
    }

    /// Says how many agents can claim a body's slot of this name at once, or with an empty name its
    /// unnamed slots. Those who hold one keep it.
    #[func]
    fn set_slots(&self, body: Variant, slot: String, slots: u16) -> bool {
        self.tell(|stage| Ok(stage.world.set_slots(stage.entity(&body)?, &slot, slots)?))
    }

    /// The bodies of the agents that hold a claim on this one.
    #[func]
    fn get_holders(&self, body: Variant) -> Array<Gd<Node>> {
        let holders = self.ask(|stage| Ok(stage.nodes(stage.world.holders(stage.entity(&body)?))));
        holders.unwrap_or_default()
    }

    /// The bodies of the agents that wait for a slot of this one, the first in line first.
    #[func]
    fn get_line(&self, body: Variant) -> Array<Gd<Node>> {
        let line = self.ask(|stage| Ok(stage.nodes(stage.world.line(stage.entity(&body)?))));
        line.unwrap_or_default()
    }

    /// Says how a layer of influence fades and combines. With a `half_life` of `INF` nothing fades,
    /// and `combine` is `add` or `max`.
    #[func]
    fn define_layer(
        &self,
        layer: String,
        half_life: f32,
        combine: String,
        #[opt(default = 1.0)] cell: f32,
    ) -> bool {
        self.tell(|stage| {
            let combine = match combine.as_str() {
                "add" => Combine::Add,
                "max" => Combine::Max,
                _ => return Err(format!("`{combine}` is not add or max").into()),
            };
            let half_life = Some(half_life).filter(|seconds| *seconds != f32::INFINITY);
            Ok(stage.world.define_layer(&layer, Layer::new(combine, half_life).with_cell(cell))?)
        })
    }

    /// Stamps a layer once. A stamp has `layer` and `radius`, and may have `strength`, `falloff`,
    /// `in_sight` and `cone`.
    #[func]
    fn stamp(&self, position: Variant, stamp: Variant) -> bool {
        self.tell(|stage| {
            let position = vector(&position, stage.pixels_per_unit)?;
            Ok(stage.world.stamp(position, GivenStamp::read(stamp)?.stamp())?)
        })
    }

    /// Gives a body steady stamps, which move with it, in place of those from an earlier call.
    #[func]
    fn set_stamps(&self, body: Variant, stamps: AnyArray) -> bool {
        self.tell(|stage| {
            let given = stamps.iter_shared().map(GivenStamp::read).collect::<Fallible<Vec<_>>>()?;
            let stamps: Vec<_> = given.iter().map(GivenStamp::stamp).collect();
            Ok(stage.world.set_stamps(stage.entity(&body)?, &stamps)?)
        })
    }

    /// Empties a layer of all but its steady stamps.
    #[func]
    fn clear_layer(&self, layer: String) {
        self.stage().borrow_mut().world.clear_layer(layer.as_str());
    }

    /// The value of a layer at a position. It is 0 where nothing was stamped.
    #[func]
    fn get_influence(&self, layer: String, position: Variant) -> f32 {
        let value = self.ask(|stage| {
            Ok(stage.world.influence(layer.as_str(), vector(&position, stage.pixels_per_unit)?))
        });
        value.unwrap_or_default()
    }
}

/// A dictionary with the keys of a stamp in a brain file.
struct GivenStamp {
    layer: String,
    strength: f32,
    radius: f32,
    falloff: f32,
    cone: Option<f32>,
}

impl GivenStamp {
    fn read(given: Variant) -> Fallible<Self> {
        let keys = given.try_to::<AnyDictionary>();
        let keys = keys.map_err(|_| format!("a stamp is a dictionary, and `{given}` is not"))?;
        let (mut layer, mut radius, mut in_sight) = (None, None, false);
        let (mut strength, mut falloff, mut cone) = (1.0, 1.0, 360.0);
        for (key, value) in keys.iter_shared() {
            let number =
                || value.try_to_relaxed::<f32>().map_err(|_| format!("`{value}` is not a number"));
            match key.to_string().as_str() {
                "layer" => layer = Some(value.to_string()),
                "strength" => strength = number()?,
                "radius" => radius = Some(number()?),
                "falloff" => falloff = number()?,
                "in_sight" => in_sight = value.booleanize(),
                "cone" => cone = number()?,
                _ => return Err(format!("a stamp has no `{key}`").into()),
            }
        }
        let (layer, radius) = layer.zip(radius).ok_or("a stamp needs a `layer` and a `radius`")?;
        Ok(Self { layer, strength, radius, falloff, cone: in_sight.then_some(cone) })
    }

    fn stamp(&self) -> Stamp<'_> {
        let stamp = Stamp::new(&self.layer, self.strength, self.radius).falloff(self.falloff);
        self.cone.map_or(stamp, |degrees| stamp.in_sight(degrees))
    }
}
