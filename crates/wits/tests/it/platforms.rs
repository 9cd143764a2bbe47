//! Levels seen from the side, checked against a stepping box-against-tiles physics.

use wits::navigate::{
    Jump, JumpKind, Jumper, LinkId, MeshError, MeshSearch, Path, PathQuery, Platforms,
};
use wits::{Level, Material, MaterialId, Rng, Vec3};

fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

/// Rows of `#` for wall, `-` for platform and `H` for ladder.
struct Tiles(Vec<Vec<u8>>);

/// How a game steps its physics.
#[derive(Clone, Copy, Debug)]
struct Engine {
    hertz: f64,
    is_exact: bool,
    moves_x_first: bool,
}

fn engines() -> impl Iterator<Item = Engine> {
    let rates = [(30.0, false), (60.0, false), (120.0, false), (30.0, true), (240.0, true)];
    rates.into_iter().flat_map(|(hertz, is_exact)| {
        [true, false].map(|moves_x_first| Engine { hertz, is_exact, moves_x_first })
    })
}

/// A launch, with the z of the feet.
#[derive(Clone, Copy)]
struct Throw {
    x: f64,
    feet: f64,
    velocity: [f64; 2],
    drops_through: bool,
    /// The height of the feet at which the body grabs a ladder.
    grabs_at: Option<f64>,
}

/// The cells that an interval overlaps by more than rounding.
fn cells(from: f64, to: f64) -> std::ops::Range<i32> {
    (from + 1e-5).floor() as i32..(to - 1e-5).ceil() as i32
}

impl Tiles {
    fn new(text: &str) -> Self {
        Self(text.split_whitespace().map(|row| row.bytes().collect()).collect())
    }

    fn random(rng: &mut Rng, width: usize, depth: usize, cells_per_piece: usize) -> Self {
        let mut rows = vec![vec![b'.'; width]; depth];
        for _ in 0..width * depth / cells_per_piece {
            let (x, z, length) = (rng.below(width), rng.below(depth), 1 + rng.below(7));
            let pieces =
                [(b'#', length, 1), (b'#', length, 2), (b'-', length, 1), (b'-', length, 1)];
            let uprights = [(b'#', 1, length), (b'H', 1, length)];
            let (tile, across, down) =
                pieces.into_iter().chain(uprights).nth(rng.below(6)).unwrap();
            for row in rows.iter_mut().skip(z).take(down) {
                row.iter_mut().skip(x).take(across).for_each(|cell| *cell = tile);
            }
        }
        Self(rows)
    }

    fn level(&self) -> Level {
        let mut level = Level::new(self.0[0].len() as u32, self.0.len() as u32).unwrap();
        let [ladder, platform] =
            ["ladder", "platform"].map(|name| level.define(Material::new(name)).unwrap());
        for (row, z) in self.0.iter().zip(0..) {
            for (tile, x) in row.iter().zip(0..) {
                let material = match tile {
                    b'#' => MaterialId::WALL,
                    b'H' => ladder,
                    b'-' => platform,
                    _ => MaterialId::GROUND,
                };
                level.set(x, z, material).unwrap();
            }
        }
        level
    }

    fn get(&self, x: i32, z: i32) -> u8 {
        self.0.get(z as usize).and_then(|row| row.get(x as usize)).copied().unwrap_or(b'#')
    }

    /// Whether a box of left, right, top and bottom overlaps a tile of this kind.
    fn touches(&self, tile: u8, [left, right, top, bottom]: [f64; 4]) -> bool {
        cells(top, bottom).any(|z| cells(left, right).any(|x| self.get(x, z) == tile))
    }

    fn carries(&self, left: f64, right: f64, z: i32, drops_through: bool) -> bool {
        cells(left, right).any(|x| match self.get(x, z) {
            b'-' => !drops_through,
            b'H' => self.get(x, z - 1) != b'H',
            tile => tile == b'#',
        })
    }

    /// The x, the feet and the time at which a flight ends, or `None` if it hits a wall or ceiling.
    fn fly(&self, body: Jumper, engine: Engine, throw: Throw) -> Option<[f64; 3]> {
        let Throw { mut x, mut feet, velocity: [across, mut down], .. } = throw;
        let [radius, height, gravity] = [body.radius, body.height, body.gravity].map(f64::from);
        let (step, start) = (1.0 / engine.hertz, feet.round());
        let mut has_left = down < 0.0;
        for tick in 1..100_000 {
            for moves_x in [engine.moves_x_first, !engine.moves_x_first] {
                let (old_x, old_feet) = (x, feet);
                let mut is_down = false;
                if moves_x {
                    x += across * step;
                } else {
                    feet +=
                        (down + gravity * step * if engine.is_exact { 0.5 } else { 1.0 }) * step;
                    down += gravity * step;
                    let mut rows = (old_feet - 1e-9).ceil() as i32..=feet.floor() as i32;
                    let stop = rows.find(|&z| {
                        let drops_through = throw.drops_through && f64::from(z) == start;
                        throw.grabs_at == Some(z.into())
                            || self.carries(x - radius, x + radius, z, drops_through)
                    });
                    if let Some(z) = stop {
                        (feet, down, is_down) = (z.into(), 0.0, true);
                    }
                    has_left |= feet > start;
                }
                let [left, right] = [x.min(old_x) - radius, x.max(old_x) + radius];
                if self
                    .touches(b'#', [left, right, feet.min(old_feet) - height, feet.max(old_feet)])
                {
                    return None;
                }
                if is_down && has_left {
                    return Some([x, feet, f64::from(tick) * step]);
                }
            }
        }
        None
    }
}

fn random_case(seed: u64) -> (Tiles, Jumper) {
    let mut rng = Rng::new(seed);
    let density = 12 + rng.below(30);
    let tiles = Tiles::random(&mut rng, 26, 18, density);
    let radius = [0.5, 0.4, rng.between(0.1, 0.5), rng.between(0.3, 1.2)][rng.below(4)];
    let height = [2.0 * radius, 1.0, 2.0, rng.between(0.3, 2.6)][rng.below(4)];
    let jump_height = if rng.chance(0.15) { 0.0 } else { rng.between(0.5, 6.0) };
    let body = Jumper::new(radius, rng.between(2.0, 12.0), jump_height, rng.between(8.0, 80.0));
    (tiles, body.with_height(height).with_climbing(rng.chance(0.7)))
}

fn feet(body: Jumper, center: Vec3) -> f64 {
    f64::from(center.z + body.height / 2.0).round()
}

fn path(platforms: &Platforms, from: Vec3, to: Vec3) -> Option<Path> {
    let mut path = Path::default();
    MeshSearch::default().find(platforms.mesh(), PathQuery::new(from, to), &mut path).ok()?;
    Some(path)
}

fn assert_lands(tiles: &Tiles, body: Jumper, platforms: &Platforms, jump: &Jump, seed: u64) {
    let (radius, height) = (f64::from(body.radius), f64::from(body.height));
    let target = feet(body, jump.to);
    let offsets = [[0.0, 0.0], [-0.04, 0.0], [0.04, 0.0], [0.04, -0.04]];
    for (engine, [aside, below]) in engines().flat_map(|it| offsets.map(|offset| (it, offset))) {
        let below = if jump.kind == JumpKind::Jump { below } else { 0.0 };
        let throw = Throw {
            x: f64::from(jump.from.x) + aside * radius,
            feet: feet(body, jump.from) + below * radius,
            velocity: [jump.velocity.x.into(), jump.velocity.z.into()],
            drops_through: jump.kind == JumpKind::DropThrough,
            grabs_at: jump.grabs_ladder.then_some(target),
        };
        let case = || format!("seed {seed}: {jump:?} of {body:?} in {engine:?}, off by {aside}");
        let [x, z, seconds] =
            tiles.fly(body, engine, throw).unwrap_or_else(|| panic!("{}", case()));
        assert_eq!(z, target, "{}", case());
        if jump.grabs_ladder {
            assert!(tiles.touches(b'H', [x - radius, x + radius, z - height, z]), "{}", case());
        } else {
            let landed = platforms.ground_under(jump.to.with_x(x as f32)).unwrap();
            assert!(platforms.mesh().is_clear(landed, jump.to), "{}", case());
        }
        if engine.hertz == 240.0 && [aside, below] == [0.0; 2] {
            assert!((seconds as f32 - jump.seconds).abs() < 0.02, "{}", case());
            assert!((x as f32 - jump.to.x).abs() < 0.02 * body.speed, "{}", case());
        }
    }
}

#[test]
fn every_jump_lands_in_every_engine() {
    let mut counts = [0; 4];
    for seed in 0..40 {
        let (tiles, body) = random_case(seed);
        let platforms = Platforms::new(&tiles.level(), body).unwrap();
        for (jump, link) in platforms.jumps().iter().zip(platforms.mesh().links()) {
            assert_eq!(platforms.jump(link.id), Some(jump));
            assert!(link.cost >= (jump.seconds * body.speed).max(jump.from.distance(jump.to)));
            assert!(jump.velocity.x.abs() <= body.speed);
            assert!(-jump.velocity.z <= (2.0 * body.gravity * body.jump_height).sqrt() * 1.000_001);
            assert!(jump.position_at(jump.seconds * 0.999_99).distance(jump.to) < 0.01);
            assert_lands(&tiles, body, &platforms, jump, seed);
            counts[if jump.grabs_ladder { 3 } else { jump.kind as usize }] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

/// Where a throw lands in every engine, also from a little to each side and a little harder or softer.
fn lands_with_margin(tiles: &Tiles, body: Jumper, throw: Throw) -> Option<[f64; 3]> {
    let exact = Engine { hertz: 60.0, is_exact: true, moves_x_first: true };
    let end = tiles.fly(body, exact, throw)?;
    let ([across, down], aside) = (throw.velocity, 0.1 + 0.2 * f64::from(body.radius));
    // Where a run off a ledge begins does not move the fall, so that needs a margin of its own.
    for scale in [0.7, 1.08] {
        let mut other = body;
        other.radius *= scale;
        tiles.fly(other, exact, throw).filter(|other| other[1] == end[1])?;
    }
    let foot = 0.7 * f64::from(body.radius);
    if !tiles.carries(end[0] - foot, end[0] + foot, end[1] as i32, false) {
        return None;
    }
    let others = [-1.0, 1.0].into_iter().flat_map(|side| {
        let rise = (down * down / (2.0 * f64::from(body.gravity)) + 0.3 * side).max(1e-6);
        let harder = if down < 0.0 { -(2.0 * f64::from(body.gravity) * rise).sqrt() } else { 0.0 };
        let x = throw.x + side * aside;
        [Throw { x, ..throw }, Throw { velocity: [across, harder], ..throw }]
    });
    let mut flights = others.flat_map(|throw| engines().map(move |engine| (engine, throw)));
    let is_alike = |other: [f64; 3]| other[1] == end[1] && (other[0] - end[0]).abs() < 1.5;
    flights.all(|(engine, it)| tiles.fly(body, engine, it).is_some_and(is_alike)).then_some(end)
}

#[test]
fn whatever_a_brute_force_search_reaches_with_a_margin_is_reached_nearly_as_fast() {
    let (mut count, mut total, mut least) = (0, 0.0, 0.0);
    for seed in 100..130 {
        let (tiles, body) = random_case(seed);
        let platforms = Platforms::new(&tiles.level(), body).unwrap();
        let [radius, height, speed] = [body.radius, body.height, body.speed].map(f64::from);
        let center = |x: f64, feet: f64| at(x as f32, (feet - height / 2.0) as f32);
        let mut rng = Rng::new(seed);
        for _ in 0..1500 {
            let (x, row) = (f64::from(rng.between(0.0, 26.0)), 1 + rng.below(18) as i32);
            let feet = f64::from(row);
            if tiles.touches(b'#', [x - radius, x + radius, feet - height, feet])
                || !tiles.carries(x - 0.8 * radius, x + 0.8 * radius, row, false)
            {
                continue;
            }
            let rise = rng.between(-1.0, body.jump_height - 0.3).max(0.0);
            let up = f64::from(2.0 * body.gravity * rise).sqrt();
            let velocity = [speed * f64::from(rng.between(-0.95, 0.95)), -up];
            let drops_through = rise == 0.0 && rng.chance(0.5);
            let throw = Throw { x, feet, velocity, drops_through, grabs_at: None };
            let Some([end_x, end_feet, seconds]) = lands_with_margin(&tiles, body, throw) else {
                continue;
            };
            let from = center(x, feet);
            let to = platforms.ground_under(center(end_x, end_feet)).unwrap();
            if platforms.mesh().is_clear(from, to) {
                continue;
            }
            let case = format!("seed {seed}: {body:?} from {from} at {velocity:?} to {to}");
            let found = path(&platforms, from, to).unwrap_or_else(|| panic!("{case}")).cost;
            // The part before the fall, if any, can be run at full speed.
            let gravity = f64::from(body.gravity);
            let flight = (up + (up * up + 2.0 * gravity * (end_feet - feet)).sqrt()) / gravity;
            let run = (seconds - flight) * velocity[0].abs();
            let direct = (run + flight * speed).max(from.distance(to).into());
            assert!(found < 1.5 * direct + 5.0, "{case}: {found} for {direct}");
            (count, total, least) = (count + 1, total + found, least + direct);
        }
    }
    assert!(count > 1000 && total < 1.2 * least, "{count} flights: {total} for {least}");
}

#[test]
fn a_body_anywhere_on_the_mesh_stands_or_holds_a_ladder() {
    for seed in 200..260 {
        let (tiles, body) = random_case(seed);
        let platforms = Platforms::new(&tiles.level(), body).unwrap();
        let (radius, height) = (f64::from(body.radius), f64::from(body.height));
        let (mut rng, slack) = (Rng::new(seed), 0.011 * radius);
        for _ in 0..300 {
            let anywhere = at(rng.between(0.0, 26.0), rng.between(0.0, 18.0));
            let nearest = platforms.mesh().nearest_point(anywhere, 50.0).unwrap();
            assert!(
                platforms.ground_under(nearest).unwrap().distance(nearest) < 0.5,
                "seed {seed}: {nearest}"
            );
            for point in platforms.ground_under(anywhere).into_iter().chain([nearest]) {
                assert!(platforms.mesh().is_clear(point, point), "seed {seed}: {point}");
                let (x, feet) = (f64::from(point.x), f64::from(point.z) + height / 2.0);
                let inner =
                    [x - radius + slack, x + radius - slack, feet - height + slack, feet - slack];
                let stands = (feet - feet.round()).abs() < slack
                    && tiles.carries(x - radius, x + radius, feet.round() as i32, false);
                let climbs = body.climbs
                    && tiles.touches(b'H', [x - radius, x + radius, feet - height, feet]);
                assert!(!tiles.touches(b'#', inner) && (stands || climbs), "seed {seed}: {point}");
            }
        }
    }
}

/// The kinds of the jumps on the way from the cell `A` to the cell `B`.
fn route(text: &str, body: Jumper) -> Option<Vec<JumpKind>> {
    let tiles = Tiles::new(text);
    let platforms = Platforms::new(&tiles.level(), body).unwrap();
    platforms.jumps().iter().for_each(|jump| assert_lands(&tiles, body, &platforms, jump, 0));
    let [from, to] = [b'A', b'B'].map(|letter| {
        let mut rows = tiles.0.iter().zip(0..);
        let cell = rows.find_map(|(row, z)| Some((row.iter().position(|&it| it == letter)?, z)));
        let (x, z): (usize, u16) = cell.unwrap();
        platforms.ground_under(at(x as f32 + 0.5, f32::from(z) + 0.5)).unwrap()
    });
    let path = path(&platforms, from, to)?;
    Some(path.waypoints.iter().filter_map(|it| Some(platforms.jump(it.link?)?.kind)).collect())
}

fn walker() -> Jumper {
    Jumper::new(0.4, 6.0, 0.0, 30.0)
}

fn jumper(jump_height: f32) -> Jumper {
    Jumper::new(0.4, 6.0, jump_height, 30.0)
}

#[test]
fn ladders_join_the_floors_that_they_pass_for_bodies_that_climb() {
    let tower = "..... ##H## ..H.B ##H## A.H..";
    assert_eq!(route(tower, walker()), Some(vec![]));
    assert_eq!(route(tower, Jumper::new(0.5, 6.0, 0.0, 30.0)), Some(vec![]));
    assert_eq!(route(tower, walker().with_climbing(false)), None);
    let against_a_wall = "..... ...B. H.### H.... H..A.";
    assert_eq!(route(against_a_wall, Jumper::new(0.7, 6.0, 0.0, 30.0)), Some(vec![]));
    let hanging = "....B ##H## ..H.. ..H.. ..... A....";
    assert_eq!(route(hanging, jumper(2.5)), Some(vec![JumpKind::Jump]));
    assert_eq!(route(hanging, walker()), None);
}

#[test]
fn platforms_are_passed_upward_by_a_jump_and_downward_by_a_drop() {
    assert_eq!(route("... .B. --- .A.", jumper(2.5)), Some(vec![JumpKind::Jump]));
    assert_eq!(route("... .A. --- .B.", walker()), Some(vec![JumpKind::DropThrough]));
    assert_eq!(route("... .B. ### .A.", jumper(2.5)), None);
}

#[test]
fn a_body_drops_down_a_long_shaft_that_it_barely_fits() {
    let shaft = format!("A.. {} ..B", "#.# ".repeat(60));
    assert_eq!(route(&shaft, walker()), Some(vec![JumpKind::Drop]));
    assert_eq!(route(&shaft, Jumper::new(0.6, 6.0, 0.0, 30.0).with_height(0.8)), None);
}

#[test]
fn a_ledge_needs_the_spare_jump_height_that_the_manual_gives() {
    for rise in 1..=8 {
        let cliff = format!("...... ...... .....B {} A..###", "...### ".repeat(rise - 1));
        for (speed, gravity) in [(3.0, 10.0), (6.0, 30.0), (10.0, 60.0)] {
            let reaches =
                |height| route(&cliff, Jumper::new(0.4, speed, height, gravity)).is_some();
            let rise = rise as f32;
            assert!(
                reaches(rise + (2.0 * gravity * rise).sqrt() / 60.0 + 0.15),
                "{rise} {gravity}"
            );
            assert!(!reaches(rise));
        }
    }
}

#[test]
fn a_point_comes_to_rest_on_the_first_ledge_or_ladder() {
    let level = Tiles::new("....H. ....H. .--.H. ....H. #...H.").level();
    let platforms = Platforms::new(&level, walker().with_height(1.5)).unwrap();
    let ground = |x, z| platforms.ground_under(at(x, z));
    assert_eq!(ground(1.5, 1.5), Some(at(1.5, 1.25)), "the cell over a platform");
    assert_eq!(ground(1.5, 0.1), Some(at(1.5, 1.25)), "under the ceiling");
    assert_eq!(ground(2.5, 1.7), Some(at(2.5, 4.25)), "the feet have passed the platform");
    assert_eq!(ground(4.3, 2.2), Some(at(4.5, 2.2)));
    assert_eq!(ground(5.9, 1.0), Some(at(5.6, 4.25)));
    for (x, z) in [(0.5, 4.5), (-1.0, 2.0), (2.0, 9.0), (f32::NAN, 1.0), (2.0, f32::INFINITY)] {
        assert_eq!(ground(x, z), None);
    }
    assert_eq!([0, u32::MAX].map(|id| platforms.jump(LinkId(id))), [None; 2]);
}

#[test]
fn the_far_end_of_the_longest_level_works_for_a_small_body() {
    let far = |row: &str| format!("{}{row} ", "#".repeat(Level::MAX_SIDE as usize - row.len()));
    let text = ["B.....", "#H#...", ".H#...", "..#...", "....A."].map(far).concat();
    assert_eq!(route(&text, Jumper::new(0.1, 6.0, 2.5, 30.0)), Some(vec![JumpKind::Jump]));
}

#[test]
fn bad_bodies_and_oversized_levels_are_refused() {
    let level = Level::new(4, 4).unwrap();
    for bad in [f32::NAN, -1.0, f32::INFINITY] {
        let bodies = [
            Jumper::new(bad, 6.0, 2.0, 30.0),
            Jumper::new(0.4, bad, 2.0, 30.0),
            Jumper::new(0.4, 6.0, bad, 30.0),
            Jumper::new(0.4, 6.0, 2.0, bad),
            walker().with_height(bad),
        ];
        for body in bodies {
            assert!(matches!(Platforms::new(&level, body), Err(MeshError::Setting { .. })));
        }
    }
    let too_wide = Platforms::new(&level, Jumper::new(3.0, 6.0, 2.0, 30.0)).unwrap();
    assert_eq!(too_wide.ground_under(at(2.0, 2.0)), None);
    let crowded = Tiles::random(&mut Rng::new(1), 1000, 500, 30).level();
    assert!(matches!(Platforms::new(&crowded, jumper(4.0)), Err(MeshError::TooLarge { .. })));
}
