//! Carries poses from transforms into the world, and steering back out.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::components::{GlobalTransform, Transform};

use crate::{Faction, FixedRotation, Kinematic, PointOfInterest, Space, Steering, Wits, WitsId};

/// Reads and writes transforms in world space. `GlobalTransform` will not do, as it is brought up to
/// date once a frame and a frame may have several steps.
#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's> {
    transforms: Query<'w, 's, &'static mut Transform>,
    parents: Query<'w, 's, &'static ChildOf>,
    fixed: Query<'w, 's, (), With<FixedRotation>>,
}

impl Poses<'_, '_> {
    /// The space that an entity's transform is in, unless that is the world's.
    fn frame(&self, entity: Entity) -> Option<GlobalTransform> {
        let above =
            self.parents.iter_ancestors(entity).map_while(|up| self.transforms.get(up).ok());
        above.map(|up| GlobalTransform::from(*up)).reduce(|inner, outer| outer * inner)
    }

    /// An entity's position, and its facing unless that is fixed.
    pub fn get(&self, entity: Entity, space: Space) -> Option<(Vec3, Option<Vec3>)> {
        let own = self.transforms.get(entity).ok()?;
        let (mut position, mut facing) = (own.translation, own.rotation * space.forward());
        if let Some(frame) = self.frame(entity) {
            position = frame.transform_point(position);
            facing = frame.affine().transform_vector3(facing);
        }
        Some((position, (!self.fixed.contains(entity)).then_some(facing)))
    }

    /// Moves an entity by `offset` and turns it. What would not change is not marked as changed.
    pub fn shift(&mut self, entity: Entity, space: Space, mut offset: Vec3, mut facing: Vec3) {
        if let Some(inverse) = self.frame(entity).map(|frame| frame.affine().inverse()) {
            offset = inverse.transform_vector3(offset);
            facing = inverse.transform_vector3(facing).normalize_or_zero();
        }
        let Ok(mut own) = self.transforms.get_mut(entity) else { return };
        if offset != Vec3::ZERO && offset.is_finite() {
            own.translation += offset;
        }
        let is_turned = (own.rotation * space.forward()).abs_diff_eq(facing, 1e-5);
        if !is_turned && facing != Vec3::ZERO && !self.fixed.contains(entity) {
            own.rotation = space.rotation(facing);
        }
    }
}

pub(crate) fn report(
    mut wits: ResMut<Wits>,
    time: Res<Time>,
    poses: Poses,
    members: Query<(NameOrEntity, &WitsId, &Steering)>,
    sides: Query<(NameOrEntity, &WitsId, &Faction), Changed<Faction>>,
) {
    let space = wits.space();
    for (who, &WitsId(id), faction) in &sides {
        if let Err(error) = wits.set_faction(id, &faction.0) {
            wits.refuse(&who, &error);
        }
    }
    for (who, &WitsId(id), steering) in &members {
        let pose = poses.get(who.entity, space).filter(|_| !wits.is_group(id));
        let Some((position, facing)) = pose else { continue };
        let facing = space.to_wits(facing.unwrap_or(steering.facing));
        let mut position = space.to_wits(position);
        // A 2D transform has no height, so Wits keeps a flyer's.
        let flight = wits.steering_of(id).ok().filter(|wish| wish.flies && space != Space::Xz);
        if let Some((wish, body)) = flight.zip(wits.body(id)) {
            position.y = body.position.y + wish.velocity.y * time.delta_secs();
        }
        if let Err(error) = wits.set_pose(id, position, facing) {
            wits.refuse(&who, &error);
        }
    }
}

/// A game that has never had the component is left to set the points itself.
pub(crate) fn report_interest(
    mut wits: ResMut<Wits>,
    poses: Poses,
    marked: Query<Entity, With<PointOfInterest>>,
    mut points: Local<Vec<Vec3>>,
) {
    if marked.is_empty() && points.is_empty() {
        return;
    }
    let space = wits.space();
    let posed = marked.iter().filter_map(|entity| poses.get(entity, space));
    points.clear();
    points.extend(posed.map(|(position, _)| space.to_wits(position)).filter(|at| at.is_finite()));
    if let Err(error) = wits.set_points_of_interest(&[], &points) {
        log::error!("a point of interest: {error}");
    }
}

pub(crate) fn steer(
    wits: Res<Wits>,
    time: Res<Time>,
    mut poses: Poses,
    mut members: Query<(Entity, &WitsId, &mut Steering, Has<Kinematic>)>,
) {
    // An observer of this step has loaded a save.
    if wits.is_replaced {
        return;
    }
    let space = wits.space();
    for (entity, &WitsId(id), mut steering, is_kinematic) in &mut members {
        let Some(body) = wits.body(id) else { continue };
        let wish = wits.steering_of(id).ok().map(|wish| (wish.velocity, wish.facing));
        let (velocity, facing) = wish.unwrap_or((Vec3::ZERO, body.facing));
        let (velocity, facing) =
            (space.to_game(velocity), space.to_game(facing).normalize_or_zero());
        steering.set_if_neq(Steering { velocity, facing });
        if is_kinematic && wish.is_some() {
            poses.shift(entity, space, velocity * time.delta_secs(), facing);
        }
    }
}
