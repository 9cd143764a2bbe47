//! Formations: their shapes, their pace, doors, losses and leaders of every kind.

mod leaders;
mod marching;
mod obstacles;

use wits::{Brain, EntityId, Spawn, Vec2, Vec3, ground};

use crate::host::{Host, at, brain};

/// A brain that runs one `formation`, raises the cue `arrived` or `failed`, and then stands.
fn soldier(body: &str, settings: &str) -> Brain {
    let text = format!("
        stats: {{ pace: 3 }}
        memory: {{ goal: position, boss: entity, form: {{ type: name, start: wedge }} }}
        body: {{ speed: pace, {body} }}
        behavior:
          sequence:
            - selector: [ {{ sequence: [ {{ formation: {{ {settings} }} }}, {{ cue: arrived }} ] }}, {{ cue: failed }} ]
            - wait: 9999s");
    brain("soldier", &text)
}

/// A group in two files behind its leader, who comes first.
fn squad(host: &mut Host, brain: &Brain, count: usize, from: Vec3, to: Vec3) -> Vec<EntityId> {
    let group = host.spawn(Spawn::group("squad"));
    let place = |number: usize| from + at(-(number.div_ceil(2) as f32), (number % 2) as f32);
    let spawn = |number| Spawn::agent(brain).at(place(number)).set("goal", to).member_of(group);
    (0..count).map(|number| host.spawn(spawn(number))).collect()
}

/// The farthest that any of these slots, as right and ahead of the first body, is from the nearest body.
fn error(host: &Host, squad: &[EntityId], heading: Vec2, slots: &[[f32; 2]]) -> f32 {
    let miss = |[right, ahead]: &[f32; 2]| {
        let slot = ground(host.position(squad[0])) + heading * *ahead + heading.perp() * *right;
        squad.iter().map(|id| ground(host.position(*id)).distance(slot)).fold(f32::MAX, f32::min)
    };
    slots.iter().map(miss).fold(0.0, f32::max)
}

fn least_gap(host: &Host, squad: &[EntityId]) -> f32 {
    let pairs = squad
        .iter()
        .flat_map(|one| squad.iter().filter(move |it| *it < one).map(move |it| [*one, *it]));
    pairs
        .map(|[one, other]| host.position(one).distance(host.position(other)))
        .fold(f32::MAX, f32::min)
}

fn speed(host: &Host, id: EntityId) -> f32 {
    host.world.body(id).unwrap().velocity.length()
}

/// With a spacing of 1.5.
const STEP: f32 = 1.5 * std::f32::consts::FRAC_1_SQRT_2;
const WEDGE: [[f32; 2]; 4] =
    [[STEP, -STEP], [-STEP, -STEP], [2. * STEP, -2. * STEP], [-2. * STEP, -2. * STEP]];
const LINE: [[f32; 2]; 4] = [[1.5, 0.], [-1.5, 0.], [3., 0.], [-3., 0.]];
const COLUMN: [[f32; 2]; 4] = [[0., -1.5], [0., -3.], [0., -4.5], [0., -6.]];
const RING: [[f32; 2]; 4] = [[0., -1.5], [1.5, 0.], [0., 1.5], [-1.5, 0.]];
const SHAPES: [(&str, [[f32; 2]; 4]); 5] = [
    ("shape: wedge", WEDGE),
    ("shape: line", LINE),
    ("shape: column", COLUMN),
    ("shape: ring", RING),
    ("offsets: [ [1, 2], [-2, 0], [1, -1] ]", [[1., 2.], [-2., 0.], [1., -1.], [0., -2.5]]),
];
