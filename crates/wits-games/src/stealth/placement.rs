//! Places the guards, the player and their routes where a level does not.

use wits::{EntityId, Level, Spawn, Vec2, Vec3, lift};
use wits_sandbox::{Error, Stage};

use crate::open_ground;
use crate::placing::{Area, area_around, head_count};

const USUAL_GUARDS: usize = 4;
/// Open cells for each guard. On a larger level the game keeps to one part, so that they meet.
const CELLS_A_GUARD: usize = 220;
/// How far a guard's stops lie from where it starts.
const BEAT: f32 = 9.0;

/// Makes sure of a player and of `guards` guards, or of some if no number is given. Gives the
/// player, and the part of the level in use if that is not all of it.
pub(super) fn fill_in(stage: &mut Stage, guards: Option<usize>) -> Result<(EntityId, Area), Error> {
    let world = &stage.world;
    let is_sneak = |id: &EntityId| world.mind(*id).is_ok_and(|mind| mind.brain().name() == "sneak");
    let (players, mut placed): (Vec<_>, Vec<_>) = world.agents().partition(is_sneak);
    let wanted = head_count(&mut placed, guards, USUAL_GUARDS, stage)?;
    if let (Some(player), true) = (players.first(), placed.len() == wanted) {
        return Ok((*player, None));
    }

    let is_fresh = players.is_empty() && placed.is_empty();
    let cells = open_cells(
        stage,
        if is_fresh { wanted.max(USUAL_GUARDS) * CELLS_A_GUARD } else { usize::MAX },
    )?;
    let anywhere = |stage: &mut Stage| cells[stage.rng.below(cells.len())];
    for number in placed.len()..wanted {
        let start = anywhere(stage);
        let stop = |stage: &mut Stage| {
            let mut near = std::iter::repeat_with(|| start + stage.rng.in_disc() * BEAT).take(50);
            let found =
                near.find_map(|point| cells.binary_search_by(|cell| order(*cell, point)).ok());
            found.map_or(start, |at| cells[at])
        };
        let stops = [start, stop(stage), stop(stage), stop(stage)];
        add(
            stage,
            if number % 4 == 3 { "elite" } else { "guard" },
            &format!("guard{}", number + 1),
            &stops,
        )?;
    }
    let player = match players.first() {
        Some(player) => *player,
        None => {
            let stops: Vec<_> = (0..8).map(|_| anywhere(stage)).collect();
            add(stage, "sneak", "player", &stops)?
        }
    };
    Ok((player, area_around(cells.into_iter(), 4.5).filter(|_| is_fresh)))
}

fn add(stage: &mut Stage, brain: &str, name: &str, stops: &[Vec2]) -> Result<EntityId, Error> {
    let stops: Vec<Vec3> = stops.iter().map(|stop| lift(*stop, 0.0)).collect();
    let route = stage.world.set_route(name, &stops)?;
    stage.spawn(
        Spawn::agent(&stage.brain(brain)?)
            .label(name)
            .at(stops[0])
            .set("route", route)
            .set("next_stop", 1),
    )
}

fn order(one: Vec2, other: Vec2) -> std::cmp::Ordering {
    Level::cell_at(one).cmp(&Level::cell_at(other))
}

/// The centers of up to `most` connected cells around a random one of the largest open region, sorted.
fn open_cells(stage: &mut Stage, most: usize) -> Result<Vec<Vec2>, Error> {
    let level = stage
        .world
        .level()
        .ok_or_else(|| Error::Other("the game `stealth` needs a level".into()))?;
    let largest = open_ground::largest_region(level)?;
    let mut cells = open_ground::around(level, largest[stage.rng.below(largest.len())], most);
    cells.sort_unstable();
    Ok(cells.into_iter().map(|(x, z)| Level::center(x, z)).collect())
}
