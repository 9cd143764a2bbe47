//! Puts a scenario's routes, relations, agents and objects into the world.

use std::collections::BTreeMap;

use wits::node::{Problems, Spec};
use wits::sense::Relation;
use wits::{Brain, EntityId, FileError, Spawn, Vec2, Vec3, lift};

use super::labels::Labels;
use super::{Scenario, groups, influence, lod, navigation, placed};
use crate::{Error, Stage, values};

/// Adds all that the level and the scenario list. Mistakes in the scenario go to `problems`.
pub(crate) fn populate(
    scenario: &Scenario,
    agents: &[Spec],
    stage: &mut Stage,
    problems: &mut Problems,
) -> Result<(), Error> {
    let spec = &scenario.spec;
    for (name, points) in spec["routes"].entries() {
        let points: Vec<_> = points.items().iter().filter_map(Spec::position).collect();
        if let Err(error) = stage.world.set_route(name.word(), &points) {
            problems.add(name, error.to_string());
        }
    }
    for (faction, others) in spec["relations"].entries() {
        for (other, relation) in others.entries() {
            let relation = match relation.word() {
                "friendly" => Relation::Friendly,
                "neutral" => Relation::Neutral,
                _ => Relation::Hostile,
            };
            stage.world.set_relation(faction.word(), other.word(), relation);
        }
    }
    navigation::add(scenario, &mut stage.world, problems);
    influence::define_layers(&spec["influence"], &mut stage.world, problems);
    let listed = agents.iter().chain(spec["objects"].items()).map(|spec| spec["name"].word());
    let mut labels = Labels::new(stage.objects.iter().map(|object| &*object.name).chain(listed));
    let members = placed::add_objects(stage, scenario.game.is_none(), &mut labels)?;

    let named = stage.objects.iter().rev().filter(|object| !object.name.is_empty());
    let named_positions: NamedPositions =
        named.map(|object| (object.name.clone(), object.place())).collect();
    let mut spawned = Vec::new();
    let objects = spec["objects"].items().iter().map(|spec| (spec, false));
    for (spec, is_agent) in agents.iter().map(|spec| (spec, true)).chain(objects) {
        if problems.is_full() {
            break;
        }
        if labels.is_given(spec["name"].word()) {
            problems.add(&spec["name"], format!("there is already one named `{}`", spec["name"]));
        }
        let kind = spec["kind"].text().unwrap_or(spec["brain"].word());
        let label = labels.give(spec["name"].word(), kind);
        let at = start(&spec["at"], &named_positions);
        match at.and_then(|at| spawn(spec, is_agent, &label, at, stage)) {
            Ok(id) => spawned.push((id, spec)),
            Err(error) => problems.merge(error),
        }
    }
    groups::add(spec, &members, &mut spawned, &mut labels, stage, problems);
    // Values come last, as one may name an entity that is listed later.
    for (id, spec) in spawned {
        for (key, value) in spec["stats"].entries().iter().chain(spec["memory"].entries()) {
            if problems.is_full() {
                return Ok(());
            }
            let set = values::set(id, key, value, &mut stage.world);
            set.unwrap_or_else(|error| problems.merge(error));
        }
    }
    Ok(())
}

/// Where the level's named objects stand.
type NamedPositions = BTreeMap<String, Vec3>;

fn start(at: &Spec, named_positions: &NamedPositions) -> Result<Vec3, FileError> {
    let Some(name) = at.text() else { return Ok(at.position().unwrap_or_default()) };
    named_positions.get(name).copied().ok_or_else(|| {
        match named_positions.is_empty() || name.contains(',') {
            true => {
                FileError::at(at, format!("expected a position such as `[2, 3]`, found `{at}`"))
            }
            false => values::unknown(
                at,
                "object on the level",
                named_positions.keys().map(String::as_str),
            ),
        }
    })
}

pub(super) fn spawn(
    spec: &Spec,
    is_agent: bool,
    label: &str,
    at: Vec3,
    stage: &mut Stage,
) -> Result<EntityId, FileError> {
    let kind = spec["kind"].text().unwrap_or(spec["name"].word());
    let mut spawn = match spec["brain"].given() {
        Some(name) => {
            let unknown = || values::unknown(name, "brain", stage.brains.iter().map(Brain::name));
            let brain = stage.world.brain(name.word()).ok_or_else(unknown)?;
            Spawn::agent(brain).kind(spec["kind"].text().unwrap_or(brain.name()))
        }
        None if is_agent => Spawn::character(kind),
        None => Spawn::object(kind),
    };
    spawn = spawn.label(label).at(at).facing(spec["facing"].position().unwrap_or(Vec3::X));
    spawn = spawn
        .faction(spec["faction"].word())
        .visibility(spec["visibility"].number().unwrap_or(1.0) as f32);
    let size = |spec: &Spec| spec.count().map_or(1, |size| size.try_into().unwrap_or(u16::MAX));
    spawn = spawn.slots(size(&spec["slots"]));
    for (slot, count) in spec["slots"].entries() {
        spawn = spawn.named_slots(slot.word(), size(count));
    }
    if let Some(is_solid) = spec["solid"].flag() {
        spawn = spawn.solid(is_solid);
    }
    if let Some(radius) = spec["radius"].number() {
        spawn = spawn.radius(radius as f32);
    }
    let id = stage.world.spawn(spawn).map_err(|error| FileError::at(spec, error.to_string()))?;
    influence::set_stamps(id, &spec["stamps"], &mut stage.world)?;
    lod::pin(id, &spec["lod"], &mut stage.world).map(|()| id)
}

/// The scenario's agents, repeated in turn until `count` have brains. Copies are numbered and
/// scattered: over the level, or over open ground as large as they need.
pub(crate) fn multiply(
    agents: &[Spec],
    count: usize,
    stage: &mut Stage,
) -> Result<Vec<Spec>, Error> {
    let models: Vec<_> = agents.iter().filter(|agent| agent["brain"].is_given()).collect();
    if models.is_empty() || count < models.len() {
        let listed = models.len();
        return Err(Error::Other(format!(
            "`--agents` adds copies of the scenario's agents, and it lists {listed} with a brain"
        )));
    }
    let size =
        stage.world.level().map(|level| Vec2::new(level.width() as f32, level.depth() as f32));
    let size = size.unwrap_or(Vec2::splat(4.0 * (count as f32).sqrt()));
    let mut all = agents.to_vec();
    for index in models.len()..count {
        let model = models[index % models.len()];
        let point = stage
            .open_spot(Vec2::ZERO, size)
            .map(|point| lift(point, 0.0))
            .or(model["at"].position())
            .unwrap_or_default();
        let name = format!(
            "{}#{}",
            model["name"].text().unwrap_or(model["brain"].word()),
            index / models.len() + 1
        );
        let kept = model
            .entries()
            .iter()
            .filter(|(key, _)| !["name", "at"].contains(&key.word()))
            .cloned();
        let copy = Spec::map().with("name", name).with("at", Spec::list(point.to_array()));
        all.push(kept.fold(copy, |copy, (key, value)| copy.with(key, value)));
    }
    Ok(all)
}
