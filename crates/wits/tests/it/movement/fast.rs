//! Agents that cover more than a cell in one tick.

use wits::{Spawn, TickRate};

use crate::host::{Host, at, brain, level};

#[test]
fn a_flow_field_is_followed_at_full_speed_and_round_walls() {
    let (open, wall) = (".".repeat(120), "#".repeat(115) + ".....");
    let ticks_to_arrive = |flow: bool| {
        let mut host = Host::with(|settings| settings.tick_rate = TickRate::new(10).unwrap());
        host.world.set_level(level(&[&open, &open, &open, &wall, &open, &open, &open]));
        let body = format!(
            "body: {{ speed: 45, acceleration: 10000 }}
behavior: {{ sequence: [ {{ move_to: {{ to: [1.5, 5.5], flow: {flow} }} }}, {{ cue: there }} ] }}"
        );
        let agent = host.spawn(Spawn::agent(&brain("fast", &body)).at(at(1.5, 1.5)));
        for _ in 0..300 {
            host.run(1);
            let position = host.position(agent);
            assert!(position.x > 115.0 || !(3.0..4.0).contains(&position.z), "{position}");
        }
        host.ticks("cue", "there")[0]
    };
    let (by_path, by_flow) = (ticks_to_arrive(false), ticks_to_arrive(true));
    assert!(by_flow <= by_path + 10, "{by_flow} ticks against {by_path}");
}
