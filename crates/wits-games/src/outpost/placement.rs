//! Puts the player at the level's camp and the defenders at its posts.

use wits::{Spawn, Vec2, Vec3, lift};
use wits_levels::{Object, Property};
use wits_sandbox::{Error, Stage};

use super::{Fighter, combat};

/// Where a level has no posts.
const USUAL_DEFENDERS: usize = 2;

/// Gives the player, and then the defenders. Those for whom the level has no place get random ones.
pub(super) fn place_fighters(
    brain: &str,
    count: Option<usize>,
    stage: &mut Stage,
) -> Result<Vec<Fighter>, Error> {
    let places = |class| -> Vec<_> { stage.objects_of(class).map(points).collect() };
    let (camps, posts) = (places("camp"), places("post"));
    let count = count.unwrap_or(if posts.is_empty() { USUAL_DEFENDERS } else { posts.len() });
    let mut fighters = vec![add_fighter("raider", "player", "raiders", camps.first(), stage)?];
    for index in 0..count {
        let name = format!("{brain}{}", index + 1);
        fighters.push(add_fighter(brain, &name, "garrison", posts.get(index), stage)?);
    }
    Ok(fighters)
}

/// An object's position, and then the points of its `route`.
fn points(object: &Object) -> Vec<Vec2> {
    let route = match object.property("route") {
        Some(Property::List(items)) => &items[..],
        _ => &[],
    };
    let point =
        |item: &Property| if let Property::Point(point) = item { Some(*point) } else { None };
    [object.position].into_iter().chain(route.iter().filter_map(point)).collect()
}

fn add_fighter(
    brain: &str,
    name: &str,
    faction: &str,
    place: Option<&Vec<Vec2>>,
    stage: &mut Stage,
) -> Result<Fighter, Error> {
    let mut points = place.cloned().unwrap_or_default();
    if points.len() < 2 {
        for _ in 0..4 {
            points.push(anywhere(stage)?);
        }
    }
    let points: Vec<_> = points.into_iter().map(|point| lift(point, 0.0)).collect();
    let (home, route) = (points[0], stage.world.set_route(name, &points[1..])?);
    let spawn = Spawn::agent(&stage.brain(brain)?).label(name).faction(faction).at(home);
    let id = stage.spawn(spawn.set("home", home).set("route", route))?;
    combat::heal(stage, id)?;
    Ok(Fighter { id, home, fell_at: None, is_outwitted: false, leap: Vec3::ZERO })
}

fn anywhere(stage: &mut Stage) -> Result<Vec2, Error> {
    (stage.extent().and_then(|size| stage.open_spot(Vec2::ZERO, size)))
        .ok_or_else(|| Error::Other("the game `outpost` needs a level with open ground".into()))
}
