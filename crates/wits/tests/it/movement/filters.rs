//! Each agent's own costs and closed materials, and ways that open.

use wits::navigate::NavMesh;
use wits::{Brain, Level, Material, MaterialId, Registry, Spawn, Vec3, ground};

use super::{arrivals, on_grid_and_mesh, once, painted, reason, send};
use crate::host::{Host, at, brain, file};

/// From the left to the right: a moat, a door, a rat's hole, and a long way through mud.
const CASTLE: [&str; 11] = [
    ".....#.....",
    ".....~.....",
    ".....#.....",
    ".....D.....",
    ".....#.....",
    ".....o.....",
    ".....#.....",
    ".....#.....",
    ".....#.....",
    ".....#.....",
    ".....,.....",
];
const MOVE: &str = "move_to: { to: goal, reason: why }";

/// The level's cells as the game's own mesh, which is made for walkers with no width.
fn squares(level: &Level) -> NavMesh {
    let (width, depth) = (level.width(), level.depth());
    let corners = (0..=depth).flat_map(|z| (0..=width).map(move |x| at(x as f32, z as f32)));
    let cells = (0..depth).flat_map(|z| (0..width).map(move |x| (x, z)));
    let cells =
        Vec::from_iter(cells.filter(|&(x, z)| level.get(x as i32, z as i32) != MaterialId::WALL));
    let square =
        |&(x, z): &(u32, u32)| [0, 1, width + 2, width + 1].map(|it| z * (width + 1) + x + it);
    let mut mesh = NavMesh::new(&Vec::from_iter(corners), cells.iter().map(square)).unwrap();
    for (x, z) in cells.iter().map(|&(x, z)| (x as i32, z as i32)) {
        let material = mesh.define(level.material(x, z).clone()).unwrap();
        let outline = [[0, 0], [1, 0], [1, 1], [0, 1]]
            .map(|[dx, dz]| ground(at((x + dx) as f32, (z + dz) as f32)));
        if material != MaterialId::GROUND {
            mesh.mark(&outline, -1.0..=1.0, material).unwrap();
        }
    }
    mesh
}

fn on_every_ground(level: &Level) -> Vec<Host> {
    let mut own = Host::new();
    own.world.set_navmesh(squares(level), 0.0).unwrap();
    on_grid_and_mesh(level, 0.3).into_iter().chain([own]).collect()
}

/// Runs for some seconds, and gives the row in which each agent crossed the middle column.
fn crossings(host: &mut Host, seconds: u32) -> Vec<Option<i32>> {
    let agents = Vec::from_iter(host.world.agents());
    let mut rows = vec![None; agents.len()];
    for _ in 0..seconds * 60 {
        host.run(1);
        for (row, agent) in rows.iter_mut().zip(&agents) {
            let (x, z) = Level::cell_at(ground(host.position(*agent)));
            *row = if x == 5 { Some(z) } else { *row };
        }
    }
    rows
}

#[test]
fn a_swimmer_a_key_holder_and_a_rat_go_different_ways() {
    let bodies = [
        ("costs: { water: 1.5 }", Some(1)),
        ("costs: { door: true }", Some(3)),
        ("radius: 0.1, costs: { hole: true }", Some(5)),
        ("", Some(10)),
        ("costs: { water: 50 }", Some(10)),
        ("costs: { water: 50, mud: 100 }", Some(1)),
        ("costs: { mud: false }", None),
    ];
    for mut host in on_every_ground(&painted(&CASTLE)) {
        let mut last = None;
        for (number, (body, _)) in bodies.iter().enumerate() {
            let walker = once(&format!("walker{number}"), body, MOVE);
            last = Some(send(&mut host, &walker, at(1.5, 1.5), at(9.5, 1.5)));
        }
        assert_eq!(crossings(&mut host, 10), bodies.map(|(_, row)| row));
        assert_eq!((arrivals(&host), reason(&host, last.unwrap())), (6, Some("unreachable")));
    }
}

#[test]
fn a_key_counts_for_the_very_next_move_and_losing_it_turns_the_agent_away() {
    let text = "
        memory: { has_key: false }
        body: { costs: { door: has_key, mud: not has_key } }
        behavior:
          sequence: [ { set: { has_key: true } }, { move_to: [9.5, 3.5] }, { cue: arrived }, { wait: 99s } ]";
    for (loses_key, row) in [(false, 3), (true, 10)] {
        for mut host in on_every_ground(&painted(&CASTLE)) {
            let agent = host.spawn(Spawn::agent(&brain("holder", text)).at(at(0.5, 3.5)));
            host.run(30);
            assert!(host.position(agent).distance(at(2.0, 3.5)) < 0.1);
            host.world.set(agent, "has_key", !loses_key).unwrap();
            assert_eq!((crossings(&mut host, 10), arrivals(&host)), (vec![Some(row)], 1));
        }
    }
}

#[test]
fn a_cost_that_drifts_changes_the_way_of_an_agent_that_sleeps() {
    let text = "
        memory: { thirst: { start: 1, rate: 40 } }
        body: { speed: 1, costs: { water: thirst } }
        behavior: { sequence: [ { move_to: [9.5, 1.5] }, { wait: 99s } ] }";
    for mut host in on_every_ground(&painted(&CASTLE)) {
        host.spawn(Spawn::agent(&brain("cat", text)).at(at(0.5, 1.5)));
        assert_eq!(crossings(&mut host, 20), [Some(10)]);
    }
}

#[test]
fn moves_with_no_path_keep_out_of_closed_ground_too() {
    for mut host in on_every_ground(&painted(&["...,...", "...,...", "...,..."])) {
        let agents =
            ["", "costs: { mud: false }", "avoid: true, costs: { mud: false }"].map(|body| {
                let walker = once(&format!("walker{}", body.len()), body, "seek: goal");
                send(&mut host, &walker, at(0.5, 0.5 + body.len() as f32 / 20.0), at(6.5, 1.5))
            });
        host.run(240);
        let [free, shy, polite] = agents.map(|agent| host.position(agent).x);
        assert!(free > 6.0 && shy < 2.71 && polite < 2.71, "{free} {shy} {polite}");
    }
}

#[test]
fn a_wide_body_takes_the_wide_door_of_the_games_mesh() {
    let rows =
        [".....#.....", "...........", ".....#.....", "...........", "...........", ".....#....."];
    let mut host = Host::new();
    host.world.set_navmesh(squares(&painted(&rows)), 0.0).unwrap();
    for radius in [0.5, 0.9, 1.1] {
        let walker = once(&format!("walker{}", radius * 10.0), &format!("radius: {radius}"), MOVE);
        send(&mut host, &walker, at(1.5, 1.5), at(9.5, 1.5));
    }
    assert_eq!((crossings(&mut host, 8), arrivals(&host)), (vec![Some(1), Some(3), None], 2));
}

#[test]
fn agents_come_to_use_a_way_that_opens() {
    for by in ["cell", "link", "prop"] {
        let mut level = painted(&CASTLE);
        level.set(5, 3, if by == "prop" { MaterialId::GROUND } else { MaterialId::WALL }).unwrap();
        for mut host in on_grid_and_mesh(&level, 0.3) {
            let plug = (by == "prop")
                .then(|| host.spawn(Spawn::prop("crate").radius(0.4).at(at(5.5, 3.5))));
            let walker = once("walker", "", MOVE);
            (0..40).for_each(|_| _ = send(&mut host, &walker, at(0.5, 0.5), at(9.5, 1.5)));
            host.run(30);

            match by {
                "cell" => host.world.set_cell(5, 3, MaterialId::GROUND).unwrap(),
                "link" => host
                    .world
                    .add_link(wits::navigate::LinkId(0), "hop", [at(4.5, 3.5), at(6.5, 3.5)], 2.0)
                    .unwrap(),
                _ => host.world.despawn(plug.unwrap()).unwrap(),
            }
            let rows = crossings(&mut host, 5);
            match by {
                "link" => assert_eq!(host.names("request").len(), 40),
                _ => assert_eq!((rows, arrivals(&host)), (vec![Some(3); 40], 40), "{by}"),
            }
        }
    }
}

#[test]
fn why_tells_of_an_agents_filter() {
    let mut host = Host::new();
    host.world.set_level(painted(&CASTLE));
    let body = "costs: { water: 2, mud: false, door: true }, links: { climb: false }";
    let agent = send(&mut host, &once("walker", body, MOVE), at(1.5, 1.5), at(9.5, 1.5));
    host.run(2);
    let why = host.world.why(agent).unwrap().to_string();
    for line in ["pays 2 for water", "keeps out of mud", "may enter door", "takes no climb links"] {
        assert!(why.contains(line), "{why}");
    }
}

#[test]
fn mistakes_in_a_filter_are_named() {
    let cases = [
        ("costs: { mud: 0 }", "a cost must be above 0"),
        ("costs: { mud: [1, 2] }", "a cost is a number"),
        ("costs: { mud: 'random(1, 2)' }", "cannot be random"),
        ("links: { climb: 3 }", "bool"),
        ("flight: { altitude: -1 }", "from 0 to"),
        ("avoid: true, platformer: { jump_height: 2, gravity: 9 }", "cannot have `avoid`"),
        ("platformer: { jump_height: 2, gravity: -9 }", "gravity must be from"),
    ];
    for (body, message) in cases {
        let text = file("a", &format!("body: {{ {body} }}\nbehavior: {{ wait: 1s }}"));
        let error = Brain::parse("a.yaml", &text, &Registry::new()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let mut host = Host::new();
    let mut level = Level::new(2, 2).unwrap();
    level.define(Material::new("water")).unwrap();
    host.world.set_level(level);
    host.spawn(Spawn::agent(&once("a", "costs: { watr: 2 }", "wait: 1s")).at(Vec3::splat(0.5)));
    let warnings = host.world.lint_ahead(Some(&[]));
    assert!(warnings.iter().any(|it| format!("{it:?}").contains("`water`")), "{warnings:?}");
}
