//! A pick gives what reading the plain functions at every point would.

use wits::utility::{Combine, Consideration, Curve};
use wits::{Rng, Spawn, Vec3};

use super::{Ground, is_wall, open_point, outcome, picker};
use crate::host::{at, brain};

const RADIUS: i32 = 8;

struct Facts {
    point: Vec3,
    is_hidden: bool,
    length: f64,
    distance: f64,
}

/// The settings of a pick, and the score of a point that passes its tests.
type Case = (&'static str, fn(&Facts) -> Option<f32>);

fn ramp(from: f32, to: f32, input: f64) -> f32 {
    Consideration::default().with_range(from, to).unwrap().score(input as f32)
}

const CASES: [Case; 7] = [
    (
        "where: 'not in_sight(foe, it) and reachable(it)', score: [ { of: path_length(it), from: 40, to: 0 } ]",
        |it| (it.is_hidden && it.length.is_finite()).then(|| ramp(40.0, 0.0, it.length)),
    ),
    ("where: reachable(it), score: path_length(it)", |it| {
        it.length.is_finite().then_some(it.length as f32)
    }),
    ("where: path_length(it) > 9 and path_length(it) < 11, score: -distance(it)", |it| {
        (it.length > 9.0 && it.length < 11.0).then_some(-it.distance as f32)
    }),
    ("where: distance(it) > 6, score: distance(it) * 0.5 - path_length(it)", |it| {
        (it.distance > 6.0).then_some((it.distance * 0.5 - it.length) as f32)
    }),
    (
        "score: [ { of: path_length(it), from: 0, to: 20, curve: { points: [[0, 0], [0.5, 1], [1, 0]] } }, 'in_sight(foe, it)' ], combine: sum",
        |it| {
            let peak =
                Consideration::new(Curve::points([(0.0, 0.0), (0.5, 1.0), (1.0, 0.0)]).unwrap());
            let peak = peak.with_range(0.0, 20.0).unwrap().score(it.length as f32);
            Some(Combine::Sum.apply([peak, f32::from(!it.is_hidden)]))
        },
    ),
    ("where: not reachable(it) or abs(path_length(it) - 7) < 0.2", |it| {
        (it.length.is_infinite() || (it.length - 7.0).abs() < 0.2).then_some(1.0)
    }),
    ("where: distance(it) > 7, score: { of: path_length(it), from: size + 12, to: size }", |it| {
        (it.distance > 7.0).then(|| Curve::default().at(((it.length - 12.0) / -12.0) as f32))
    }),
];

/// Gives the number of picks that found something.
fn compare(seed: u64) -> usize {
    let (ground, rng) = (Ground::numbered(seed), &mut Rng::new(seed));
    let mut host = ground.host(rng);
    let [here, there] = [(); 2].map(|()| open_point(&host, rng));
    let foe = host.spawn(Spawn::character("foe").at(there));
    let body = format!("body: {{ radius: {} }}", ground.radius);
    let file = format!(
        "
        {body}
        memory: {{ p: position, foe: entity, seen: false, length: 0, away: 0, can: false }}
        behavior:
          set: {{ seen: 'in_sight(foe, p)', length: path_length(p), away: distance(p), can: reachable(p) }}
        "
    );
    let probe = host.spawn(Spawn::agent(&brain("probe", &file)).at(here));
    host.world.set(probe, "foe", foe).unwrap();
    let mut all = Vec::new();
    for (i, j) in (-RADIUS..=RADIUS).flat_map(|j| (-RADIUS..=RADIUS).map(move |i| (i, j))) {
        let point = here + at(i as f32, j as f32);
        if i * i + j * j <= RADIUS * RADIUS && !is_wall(&host, point) {
            host.world.set(probe, "p", point).unwrap();
            host.world.step();
            let flag = |key| host.world.get(probe, key).unwrap() == true.into();
            let length = Some(host.number(probe, "length")).filter(|it| *it < f64::MAX);
            assert_eq!(flag("can"), length.is_some(), "seed {seed}, {ground:?}, to {point}");
            let (length, distance) = (length.unwrap_or(f64::INFINITY), host.number(probe, "away"));
            all.push(Facts { point, is_hidden: !flag("seen"), length, distance });
        }
    }
    host.world.despawn(probe).unwrap();
    let agrees = |(settings, score): &&Case| {
        let from = format!(
            "into: spot, from: {{ grid: {{ around: self, radius: {RADIUS}, spacing: 1 }} }}"
        );
        let agent = picker(&mut host, here, &body, &format!("{from}, {settings}"));
        host.world.set(agent, "foe", foe).unwrap();
        let scored = all.iter().filter_map(|facts| Some((score(facts)?, facts.point)));
        let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
        let chosen = outcome(&mut host, agent, "spot").position();
        assert_eq!(chosen, best.map(|it| it.1), "seed {seed}, {ground:?}, {settings}");
        chosen.is_some()
    };
    CASES.iter().filter(agrees).count()
}

#[test]
fn a_pick_agrees_with_brute_force_on_random_levels() {
    assert!((0..16).map(compare).sum::<usize>() > 80);
}

#[test]
#[ignore = "long"]
fn a_pick_agrees_with_brute_force_on_many_random_levels() {
    (16..400).for_each(|seed| _ = compare(seed));
}
