//! A person plays each game, through inputs alone.

mod arena;
mod caravan;
mod dungeon;
mod outpost;
mod overlays;
mod squad;
mod stealth;
mod town;

use std::collections::{BTreeMap, VecDeque};

use wits::{EntityId, Level, Rng, Vec2};
use wits_games::GAMES;
use wits_sandbox::play::{Input, Key};
use wits_sandbox::{Options, Run, Scenario};

/// One tick with a person at the controls.
pub fn play(run: &mut Run, input: &Input) {
    run.control(Some(input));
    run.step().unwrap();
}

/// A game that a person has just taken over.
fn start(name: &str, seed: u64, set: &[&str]) -> Run {
    let kind = GAMES.iter().find(|kind| kind.name == name).unwrap();
    let set = set.iter().map(|setting| setting.to_string()).collect();
    let options = Options { seed: Some(seed), set, threads: 1, ..Options::default() };
    let mut run = Run::new(&Scenario::of_game(kind).unwrap(), &options).unwrap();
    play(&mut run, &Input::default());
    run
}

fn keep_up(run: &mut Run, input: &Input, seconds: f64) {
    (0..run.stage.world.tick_rate().ticks(seconds)).for_each(|_| play(run, input));
}

fn holding(keys: &[Key], movement: Vec2) -> Input {
    Input { movement, held: keys.iter().copied().collect(), ..Input::default() }
}

fn pressing(key: Key) -> Input {
    Input { pressed: [key].into_iter().collect(), ..Input::default() }
}

fn right_click(at: Vec2) -> Input {
    Input { right_click: Some(at), ..Input::default() }
}

/// Plays until the game ends, and says whether it was won; none if it goes on for longer.
fn play_out(run: &mut Run, seconds: f64, mut person: impl FnMut(&Run) -> Input) -> Option<bool> {
    (0..run.stage.world.tick_rate().ticks(seconds)).find_map(|_| {
        let input = person(run);
        play(run, &input);
        run.hud().outcome.map(|outcome| outcome.is_won)
    })
}

fn player(run: &Run) -> (EntityId, Vec2) {
    let hud = run.hud();
    (hud.player.unwrap(), hud.position.unwrap())
}

fn put(run: &mut Run, id: EntityId, at: Vec2) {
    run.stage.world.teleport(id, wits::lift(at, 0.0)).unwrap();
}

fn bar(run: &Run, name: &str) -> f32 {
    run.hud().bars.iter().find(|bar| bar.name == name).unwrap().share
}

/// The number that a counter starts with.
fn counter(run: &Run, name: &str) -> u32 {
    let (_, text) = run.hud().counters.into_iter().find(|(known, _)| *known == name).unwrap();
    text.split(' ').next().unwrap().parse().unwrap()
}

fn is_in(run: &Run, id: EntityId, state: &str) -> bool {
    run.stage.world.mind(id).is_ok_and(|mind| mind.states().any(|known| known == state))
}

/// The direction in which the player should walk to reach a point, round the walls.
fn way_to(run: &Run, goal: Vec2) -> Vec2 {
    let (level, at) = (run.stage.world.level().unwrap(), player(run).1);
    let mut next = BTreeMap::from([(Level::cell_at(goal), goal)]);
    let mut waiting = VecDeque::from([Level::cell_at(goal)]);
    while !next.contains_key(&Level::cell_at(at))
        && let Some((x, z)) = waiting.pop_front()
    {
        for cell in [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)] {
            if !level.is_solid(cell.0, cell.1) && !next.contains_key(&cell) {
                next.insert(cell, Level::center(x, z));
                waiting.push_back(cell);
            }
        }
    }
    (next.get(&Level::cell_at(at)).unwrap_or(&goal) - at).normalize_or_zero()
}

/// Anything at all, on and off the level.
fn mashing(rng: &mut Rng) -> Input {
    const KEYS: [Key; 5] = [Key::Shift, Key::Space, Key::C, Key::E, Key::Q];
    let point = |rng: &mut Rng| match rng.below(20) {
        0 => Vec2::splat([f32::NAN, f32::INFINITY, -1e30, 1e12][rng.below(4)]),
        _ => rng.in_disc() * 25.0 + 18.0,
    };
    Input {
        movement: point(rng) - 18.0,
        held: KEYS.into_iter().filter(|_| rng.chance(0.3)).collect(),
        pressed: KEYS.into_iter().filter(|_| rng.chance(0.03)).collect(),
        pointer: Some(point(rng)),
        click: rng.chance(0.02).then(|| point(rng)),
        right_click: rng.chance(0.05).then(|| point(rng)),
        dragged: rng.chance(0.05).then(|| (point(rng), point(rng))),
    }
}

#[test]
fn kept_inputs_lead_from_a_snapshot_or_a_save_to_the_same_state() {
    for kind in GAMES {
        let (mut run, mut rng) = (start(kind.name, 1, &[]), Rng::new(5));
        // The script has every fourth second.
        let inputs: Vec<_> =
            (0..900).map(|tick| (tick / 60 % 4 != 3).then(|| mashing(&mut rng))).collect();
        let replay = |run: &mut Run, inputs: &[Option<Input>]| {
            for input in inputs {
                run.control(input.as_ref());
                run.step().unwrap();
            }
            (run.state_hash(), run.hud())
        };
        replay(&mut run, &inputs[..330]);
        let (snapshot, save) = (run.snapshot(), run.save().unwrap());
        let end = replay(&mut run, &inputs[330..]);
        run.restore(&snapshot);
        assert_eq!(replay(&mut run, &inputs[330..]), end, "{}", kind.name);
        run.load(&save).unwrap();
        assert_eq!(replay(&mut run, &inputs[330..]), end, "{}", kind.name);
    }
}

#[test]
fn the_player_passes_between_a_person_and_the_script() {
    for name in ["stealth", "arena", "dungeon", "outpost", "town"] {
        let mut run = start(name, 2, &[]);
        let id = player(&run).0;
        for _ in 0..2 {
            let before = player(&run).1;
            keep_up(&mut run, &Input::default(), 0.5);
            assert_eq!(player(&run), (id, before), "{name}");
            let strayed = (0..60 * 15).any(|_| {
                run.step().unwrap();
                player(&run).1.distance(before) > 1.5
            });
            assert!(strayed, "{name}");
            play(&mut run, &Input::default());
        }
        assert!(!run.hud().aim.is_empty() && !run.hud().controls.is_empty());
    }
}

#[test]
fn a_game_goes_on_when_the_player_is_removed() {
    for name in ["stealth", "arena", "dungeon", "town"] {
        let (mut run, mut rng) = (start(name, 0, &[]), Rng::new(1));
        run.stage.world.despawn(player(&run).0).unwrap();
        assert_eq!(run.hud().position, None);
        (0..60).for_each(|_| play(&mut run, &mashing(&mut rng)));
    }
}
