//! Food and wood. Each unit of them is in exactly one place: a thing's `stock`, a unit's cargo, or
//! the caravan.

use wits::{EntityId, Spawn, Vec2, Vec3, ground, lift};
use wits_sandbox::{Error, Stage};

use super::{Caravan, Due};

const SECONDS_TO_FALL: f64 = 1.5;

#[derive(Clone, Copy)]
pub(super) struct Good {
    /// The memory key for the amount of this good that a unit carries.
    pub cargo: &'static str,
    /// The kind of thing that it can be taken from.
    kind: &'static str,
}

pub(super) const FOOD: Good = Good { cargo: "cargo_food", kind: "berries" };
pub(super) const WOOD: Good = Good { cargo: "cargo_wood", kind: "log" };

impl Good {
    fn heap(self, amount: f64, at: Vec3) -> Spawn {
        Spawn::object(self.kind).at(at).set("stock", amount)
    }
}

impl Caravan {
    pub(super) fn grow_bush(&self, at: Vec3, stage: &mut Stage) -> Result<(), Error> {
        let bush = FOOD.heap(self.settings.berries.into(), at).radius(0.5).slots(2);
        stage.spawn(bush.set("regrows", true)).map(drop)
    }

    pub(super) fn grow_tree(&self, at: Vec3, stage: &mut Stage) -> Result<(), Error> {
        let tree = Spawn::object("tree").at(at).radius(0.5);
        stage.spawn(tree.set("stock", self.settings.logs)).map(drop)
    }

    /// Moves up to `most` from a thing into a unit's cargo. The thing goes when it is empty.
    pub(super) fn take(
        &mut self,
        unit: EntityId,
        thing: EntityId,
        good: Good,
        most: u32,
        stage: &mut Stage,
    ) -> Result<bool, Error> {
        let Some(&body) = stage.world.body(thing).filter(|body| body.kind == good.kind.into())
        else {
            return Ok(false);
        };
        let (stock, cargo) = (stage.number(thing, "stock"), stage.number(unit, good.cargo));
        let taken = stock.min(f64::from(most) - cargo).max(0.0);
        stage.world.set(unit, good.cargo, cargo + taken)?;
        stage.world.set(thing, "stock", stock - taken)?;
        if taken >= stock {
            if stage.flag(thing, "regrows") {
                self.schedule(self.settings.regrow, Due::Bush(body.position), stage);
            }
            stage.world.despawn(thing)?;
        }
        Ok(true)
    }

    pub(super) fn chop(&mut self, tree: EntityId, stage: &mut Stage) -> Result<bool, Error> {
        let is_tree = stage.world.body(tree).is_some_and(|body| body.kind == "tree".into());
        if is_tree && !stage.flag(tree, "is_falling") {
            stage.world.set(tree, "is_falling", true)?;
            self.schedule(SECONDS_TO_FALL, Due::Fall(tree), stage);
        }
        Ok(is_tree)
    }

    /// Lays a tree's logs out in a row, as far as the ground is open.
    pub(super) fn split_into_logs(
        &mut self,
        tree: EntityId,
        stage: &mut Stage,
    ) -> Result<(), Error> {
        let Some(stump) = stage.world.body(tree).map(|body| body.position) else { return Ok(()) };
        let step = lift([Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y][stage.rng.below(4)], 0.0);
        let mut at = stump;
        for _ in 0..stage.number(tree, "stock") as u32 {
            stage.spawn(WOOD.heap(1.0, at))?;
            if stage.is_open(ground(at + step)) {
                at += step;
            }
        }
        self.schedule(self.settings.regrow, Due::Tree(stump), stage);
        Ok(stage.world.despawn(tree)?)
    }

    pub(super) fn unload(&mut self, unit: EntityId, stage: &mut Stage) -> Result<(), Error> {
        self.note_delivery(unit, stage);
        for (good, delivered) in
            [(FOOD, &mut self.food_delivered), (WOOD, &mut self.wood_delivered)]
        {
            *delivered += stage.number(unit, good.cargo) as u64;
            stage.world.set(unit, good.cargo, 0)?;
        }
        Ok(())
    }
}

/// Leaves a fallen unit's cargo on the ground, for others to fetch.
pub(super) fn drop_cargo(unit: EntityId, stage: &mut Stage) -> Result<(), Error> {
    let at = stage.world.body(unit).map_or(Vec3::ZERO, |body| body.position);
    for good in [FOOD, WOOD] {
        let cargo = stage.number(unit, good.cargo);
        if cargo > 0.0 {
            stage.spawn(good.heap(cargo, at))?;
        }
    }
    Ok(())
}
