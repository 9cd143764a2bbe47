//! Gives entities their bodies in the world, new or from a save, and takes them away again.

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryData;
use bevy_ecs::world::DeferredWorld;
use bevy_math::Vec3;
use wits::{EntityId, Spawn};

use crate::asset::Brains;
use crate::events::word;
use crate::poses::Poses;
use crate::resource::BodyIdentity;
use crate::{Agent, Faction, Request, Steering, Stimulus, Wits, WitsId};

#[derive(QueryData)]
pub(crate) struct Member {
    who: NameOrEntity,
    agent: Option<&'static Agent>,
    stimulus: Option<&'static Stimulus>,
    faction: Option<&'static Faction>,
}

type Newcomer = (Or<(With<Agent>, With<Stimulus>)>, Without<WitsId>);

impl MemberItem<'_, '_> {
    /// None while its brain is loading.
    fn identity(&self, brains: &Brains) -> Option<BodyIdentity> {
        let kind = match self.agent {
            Some(agent) => brains.get(agent.brain.id())?.name().into(),
            None => self.stimulus?.kind,
        };
        Some((self.who.name.map(|name| name.as_str().into()), kind))
    }

    fn describe(&self, wits: &Wits, brains: &Brains, poses: &Poses) -> Option<Spawn> {
        let mut spawn = match self.agent {
            Some(agent) => {
                // A snapshot may be older than the asset.
                let brain = brains.get(agent.brain.id())?;
                let spawn = Spawn::agent(wits.brain(brain.name()).unwrap_or(brain));
                agent.values.iter().fold(spawn, |spawn, (key, value)| spawn.set(key, *value))
            }
            None => self.stimulus?.spawn.clone(),
        };
        if let Some(name) = self.who.name {
            spawn = spawn.label(name.as_str());
        }
        if let Some(faction) = self.faction {
            spawn = spawn.faction(&faction.0);
        }
        let space = wits.space();
        let (position, facing) = poses.get(self.who.entity, space)?;
        let facing = facing.unwrap_or(space.forward());
        Some(spawn.at(space.to_wits(position)).facing(space.to_wits(facing)))
    }
}

/// After a load, an entity keeps its id if the save has a body like it there. This goes first, so
/// that entities which are alike do not trade places.
pub(crate) fn rejoin(
    mut commands: Commands,
    mut wits: ResMut<Wits>,
    brains: Res<Brains>,
    mut poses: Poses,
    members: Query<(Member, &WitsId)>,
) {
    if !std::mem::take(&mut wits.is_replaced) {
        return;
    }
    for (member, former) in &members {
        let mut entity = commands.entity(member.who.entity);
        match member.identity(&brains).and_then(|like| wits.claim(&like, Some(former.0))) {
            Some(id) => take_saved(&mut entity, id, &mut wits, &mut poses),
            None => _ = entity.remove::<WitsId>(),
        }
    }
}

pub(crate) fn join(
    mut commands: Commands,
    mut wits: ResMut<Wits>,
    brains: Res<Brains>,
    mut poses: Poses,
    newcomers: Query<Member, Newcomer>,
) {
    // Ids and random streams go by this order, which should not depend on archetypes.
    let mut newcomers: Vec<_> = newcomers.iter().collect();
    newcomers.sort_unstable_by_key(|member| member.who.entity.index_u32());
    for member in newcomers {
        let Some(identity) = member.identity(&brains) else { continue };
        let mut entity = commands.entity(member.who.entity);
        if let Some(id) = wits.claim(&identity, None) {
            entity.insert(WitsId(id));
            take_saved(&mut entity, id, &mut wits, &mut poses);
        } else if let Some(spawn) = member.describe(&wits, &brains, &poses) {
            match wits.spawn(spawn) {
                Ok(id) => {
                    entity.insert(WitsId(id));
                    wits.entities.insert(id, entity.id());
                }
                Err(error) => wits.refuse(&member.who, &error),
            }
        }
    }
}

/// Makes an entity what the save says of its body.
fn take_saved(entity: &mut EntityCommands, id: EntityId, wits: &mut Wits, poses: &mut Poses) {
    let (Some(&body), space) = (wits.body(id), wits.space()) else { return };
    wits.entities.insert(id, entity.id());
    let facing = space.to_game(body.facing).normalize_or_zero();
    if let Some((position, _)) = poses.get(entity.id(), space) {
        let offset = space.to_game(body.position - space.to_wits(position));
        poses.shift(entity.id(), space, offset, facing);
    }
    entity.insert(Steering { velocity: Vec3::ZERO, facing });
    match word(wits, body.faction) {
        faction if faction.is_empty() => entity.remove::<Faction>(),
        faction => entity.insert(Faction(faction)),
    };
    if let Ok(mind) = wits.world.mind(id) {
        wits.resumed
            .extend(mind.requests().map(|open| Request::new(&wits.world, entity.id(), open)));
    }
}

/// Runs as an [`Agent`] or a [`Stimulus`] is removed or replaced, and as a stimulus becomes an agent.
pub(crate) fn drop_id(mut ecs: DeferredWorld, context: HookContext) {
    if let Some(mut wits) = ecs.get_resource_mut::<Wits>() {
        wits.refused.remove(&context.entity);
    }
    let is_agent = ecs.components().component_id::<Agent>() == Some(context.component_id);
    let entity = ecs.entity(context.entity);
    if entity.contains::<WitsId>() && (is_agent || !entity.contains::<Agent>()) {
        let mut commands = ecs.commands();
        commands.entity(context.entity).try_remove::<WitsId>().try_insert(Steering::default());
    }
}

/// No query finds a disabled entity, so its body would think on with no pose.
pub(crate) fn leave_when_disabled(disabled: On<Add<Disabled>>, mut ecs: DeferredWorld) {
    if ecs.get::<WitsId>(disabled.entity).is_some() {
        ecs.commands()
            .entity(disabled.entity)
            .try_remove::<WitsId>()
            .try_insert(Steering::default());
    }
}

/// Runs as a [`Faction`] is removed. A system would miss that while it is not run.
pub(crate) fn drop_faction(mut ecs: DeferredWorld, context: HookContext) {
    if let Some((mut wits, id)) = body_of(&mut ecs, context.entity) {
        // The next pose reports a dead id.
        _ = wits.set_faction(id, "");
    }
}

/// None if the entity's id is stale: after a load it may be another's.
fn body_of<'a>(ecs: &'a mut DeferredWorld, entity: Entity) -> Option<(Mut<'a, Wits>, EntityId)> {
    let &WitsId(id) = ecs.get(entity)?;
    let wits = ecs.get_resource_mut::<Wits>()?;
    (wits.entity(id) == Some(entity)).then_some((wits, id))
}

/// Runs as a [`WitsId`] is removed. It cancels at once: by the next step the id has no entity.
pub(crate) fn despawn_body(mut ecs: DeferredWorld, context: HookContext) {
    let Some((mut wits, id)) = body_of(&mut ecs, context.entity) else { return };
    let cancels = wits.cancels_of(wits.mind(id).into_iter().flat_map(|mind| mind.requests()));
    wits.entities.remove(&id);
    // The game may have despawned it in the world already.
    _ = wits.despawn(id);
    cancels.into_iter().for_each(|cancel| ecs.commands().trigger(cancel));
}
