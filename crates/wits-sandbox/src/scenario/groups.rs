//! A scenario's groups, and who starts in them.

use wits::node::{Field, Problems, Shape, Spec};
use wits::{Brain, EntityId, FileError, Spawn, World};

use super::cast;
use super::labels::Labels;
use crate::{Stage, values};

/// One of `groups`.
pub(super) fn shape() -> Shape {
    let own = [
        Field::required("name", Shape::Text, "What its members, the script and `join` call it."),
        Field::optional("brain", Shape::Text, "A brain that gives it orders."),
        Field::optional("faction", Shape::Text, "The side from which its brain regards others."),
        Field::optional("slots", Shape::Count, "How many can claim it at once; 1 unless given."),
        Field::optional("stats", Shape::map(Shape::Any), "Its brain's stats."),
        Field::optional("memory", Shape::map(Shape::Any), "First values for its shared keys."),
    ];
    Shape::fields(own.into_iter().chain(member_fields()))
}

pub(super) fn member_fields() -> [Field; 2] {
    [
        Field::optional("group", Shape::Text, "The group that it joins, or `none`."),
        Field::optional("role", Shape::Text, "Its role in its group, or `none`."),
    ]
}

/// Spawns the listed groups, adds them to `spawned`, and has everyone join. `placed` are the agents
/// of the level.
pub(super) fn add<'a>(
    scenario: &'a Spec,
    placed: &[(EntityId, Spec)],
    spawned: &mut Vec<(EntityId, &'a Spec)>,
    labels: &mut Labels,
    stage: &mut Stage,
    problems: &mut Problems,
) {
    for spec in scenario["groups"].items() {
        match spawn(spec, labels, stage) {
            Ok(id) => spawned.push((id, spec)),
            Err(error) => problems.merge(error),
        }
    }
    for (id, spec) in placed {
        // A level may use these names for properties of its own, so a misfit is no error.
        if let Err(error) = enroll(*id, spec, labels, stage) {
            let cause = error.problems()[0].message();
            stage.warnings.push(format!("the level's property `group` is ignored: {cause}"));
        }
    }
    for (id, spec) in spawned.iter() {
        enroll(*id, spec, labels, stage).unwrap_or_else(|error| problems.merge(error));
    }
    for line in cast::lines(scenario).chain(cast::spawns(scenario)) {
        find_or_spawn(&line["group"], labels, stage).map_or_else(|it| problems.merge(it), drop);
    }
}

fn spawn(spec: &Spec, labels: &mut Labels, stage: &mut Stage) -> Result<EntityId, FileError> {
    let name = spec.short_for("name");
    if labels.is_given(name.word()) {
        return Err(FileError::at(name, format!("there is already one named `{name}`")));
    }
    let label = labels.give(name.word(), "group");
    let spawn = match spec["brain"].given() {
        Some(name) => {
            let unknown = || values::unknown(name, "brain", stage.brains.iter().map(Brain::name));
            Spawn::group_with_brain(&label, stage.world.brain(name.word()).ok_or_else(unknown)?)
        }
        None => Spawn::group(&label),
    };
    let slots = spec["slots"].count().map_or(1, |slots| slots.try_into().unwrap_or(u16::MAX));
    let spawn = spawn.faction(spec["faction"].word()).slots(slots);
    stage.world.spawn(spawn).map_err(|error| FileError::at(spec, error.to_string()))
}

/// A group that is not listed is made with no brain. None for `none`.
fn find_or_spawn(
    name: &Spec,
    labels: &mut Labels,
    stage: &mut Stage,
) -> Result<Option<EntityId>, FileError> {
    let (Some(word), world) = (name.text().filter(|word| *word != "none"), &stage.world) else {
        return Ok(None);
    };
    if let Some(group) = world.find_group(word) {
        return Ok(Some(group));
    }
    /// Each costs an edit distance.
    const MOST_COMPARED: usize = 64;
    let known = world.groups().take(MOST_COMPARED).filter_map(|id| world.label(id));
    // `squad1` and `squad2` are both meant.
    let is_numbered = word.ends_with(|last: char| last.is_ascii_digit());
    if let Some(hint) = Problems::near_miss(word, known).filter(|_| !is_numbered) {
        let message = format!("`{word}` is a new group; {hint} If not, list it under `groups`");
        stage
            .warnings
            .extend(FileError::at(name, message).problems().iter().map(|it| it.summary()));
    }
    spawn(name, labels, stage).map(Some)
}

fn enroll(
    id: EntityId,
    spec: &Spec,
    labels: &mut Labels,
    stage: &mut Stage,
) -> Result<(), FileError> {
    match (find_or_spawn(&spec["group"], labels, stage)?, spec["role"].given()) {
        (None, None) => Ok(()),
        (None, Some(role)) => Err(FileError::at(role, "`role` needs `group` beside it")),
        _ => change(id, spec, &mut stage.world)
            .map_err(|error| FileError::at(&spec["group"], error.to_string())),
    }
}

/// Gives an entity the `group` and the `role` that `spec` has.
pub(super) fn change(id: EntityId, spec: &Spec, world: &mut World) -> Result<(), wits::Error> {
    match spec["group"].text() {
        None => {}
        Some("none") => _ = world.leave(id)?,
        Some(name) => {
            let group = world.find_group(name).map_or_else(|| world.spawn(Spawn::group(name)), Ok);
            world.join(id, group?)?;
        }
    }
    spec["role"]
        .text()
        .map_or(Ok(()), |role| world.set_role(id, if role == "none" { "" } else { role }))
}
