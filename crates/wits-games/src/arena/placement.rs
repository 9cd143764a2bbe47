//! Finds the start, the lap and the enemies, and places those that a level does not.

use wits::{EntityId, Spawn, Tick, Vec2, Vec3, ground, lift};
use wits_sandbox::{Error, Stage};

use super::Post;
use super::player::Player;
use crate::placing::{Area, head_count};

const ENEMIES: [&str; 4] = ["grunt", "charger", "hunter", BOSS];
const BOSS: &str = "dragon";
/// How far from the start a handful of enemies, and the lap, are scattered.
const SPREAD: f32 = 14.0;

/// Gives the start, and the part of the level in use if the level has no start of its own.
pub(super) fn start(stage: &mut Stage) -> Result<(Vec3, Area), Error> {
    let marked = stage.objects_of("start").next().map(|start| start.position);
    let start = match marked {
        Some(start) => start,
        None => {
            let (min, max) = bounds(stage, Vec2::ZERO, f32::INFINITY);
            stage
                .open_spot(min, max)
                .ok_or_else(|| Error::Other("the level has too little open ground".into()))?
        }
    };
    if stage.world.route("lap").is_empty() {
        let lap: Vec<_> = (0..6).map(|_| spot_near(stage, start, SPREAD)).collect();
        stage.world.set_route("lap", &lap)?;
    }
    Ok((lift(start, 0.0), marked.is_none().then(|| bounds(stage, start, SPREAD + 4.0))))
}

/// Makes sure of `count` enemies, or of one of each kind if there are none and no number is given.
pub(super) fn posts(
    stage: &mut Stage,
    player: &Player,
    count: Option<usize>,
) -> Result<Vec<Post>, Error> {
    let mut enemies: Vec<_> = stage.world.agents().filter(|id| *id != player.id).collect();
    let count = head_count(&mut enemies, count, ENEMIES.len(), stage)?;
    let spread = SPREAD.max(3.0 * (count as f32).sqrt());
    for index in enemies.len()..count {
        let (brain, home) =
            (ENEMIES[index % ENEMIES.len()], spot_near(stage, ground(player.start), spread));
        enemies.push(enemy(stage, brain, &format!("{brain}{}", index / ENEMIES.len() + 1), home)?);
    }
    let post = |enemy| {
        let home = add_fighter(stage, enemy)?;
        let brain = stage.world.mind(enemy)?.brain().name().to_string();
        let label = stage.world.label(enemy).unwrap_or(&brain).into();
        Ok(Post {
            is_boss: brain == BOSS,
            is_beaten: false,
            brain,
            label,
            home,
            full_health: stage.number(enemy, "health"),
            enemy,
            back_at: Tick(0),
        })
    };
    let mut posts = enemies.into_iter().map(post).collect::<Result<Vec<_>, Error>>()?;
    if posts.iter().all(|post| !post.is_boss) {
        posts.iter_mut().for_each(|post| post.is_boss = true);
    }
    Ok(posts)
}

pub(super) fn enemy(
    stage: &mut Stage,
    brain: &str,
    label: &str,
    home: Vec3,
) -> Result<EntityId, Error> {
    let id = stage.spawn(Spawn::agent(&stage.brain(brain)?).label(label).at(home))?;
    add_fighter(stage, id).map(|_| id)
}

/// Sets an enemy against the player, and gives its home, which is where it stands.
fn add_fighter(stage: &mut Stage, id: EntityId) -> Result<Vec3, Error> {
    let home = stage.world.body(id).ok_or(wits::Error::Dead(id))?.position;
    stage.world.set_faction(id, "beasts")?;
    if stage.world.get(id, "home").is_ok() {
        stage.world.set(id, "home", home)?;
    }
    Ok(home)
}

/// The square within `reach` of a point, cut to the level. Open ground counts as a large one.
fn bounds(stage: &Stage, center: Vec2, reach: f32) -> (Vec2, Vec2) {
    let size = stage.extent();
    ((center - reach).max(Vec2::ZERO), (center + reach).min(size.unwrap_or(Vec2::splat(1000.0))))
}

fn spot_near(stage: &mut Stage, center: Vec2, reach: f32) -> Vec3 {
    let (min, max) = bounds(stage, center, reach);
    lift(stage.open_spot(min, max).unwrap_or(center), 0.0)
}
