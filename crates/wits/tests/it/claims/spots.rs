//! Claims on spots of the ground.

use wits::{Rng, Spawn, Vec3};

use super::{Twins, entries, thinks};
use crate::host::{Host, at, brain};

#[test]
fn spots_conflict_as_brute_force_says() {
    let claimer = brain(
        "claimer",
        "
        memory: { spot: position, room: 0, free: false }
        behavior:
          machine:
            states:
              idle: { transitions: [ { event: ask, set: { free: \"is_free(spot, room)\" }, to: asking } ] }
              asking:
                do: { claim: { target: spot, radius: room, do: { wait: 99s } } }
                transitions: [ { event: quit, to: idle }, { done: any, to: idle } ]",
    );
    let (mut rng, mut twins) = (Rng::new(3), Twins::new(&claimer));
    // Each agent with its radius, and the spot and the room that it holds.
    let mut agents = Vec::from_iter((0..40).map(|n| {
        let radius = [0.3, 0.3, 1.2][n % 3];
        let spawn = || Spawn::agent(&claimer).radius(radius).at(at(3.0 * n as f32, 99.0));
        (twins.each(|it| it.spawn(spawn()).unwrap()), radius, None::<(Vec3, f32)>)
    }));
    twins.step();
    let mut answers = [0, 0];
    for _ in 0..400 {
        let index = rng.below(40);
        let (agent, radius, held) = agents[index];
        if held.is_some() {
            twins.each(|it| it.send(agent, "quit", &[]).unwrap());
            agents[index].2 = None;
            twins.step();
            continue;
        }
        let floor = [0.0, 1.0, 3.0][rng.below(3)];
        let spot = Vec3::new(rng.unit() * 20.0 - 10.0, floor, rng.unit() * 20.0 - 10.0);
        let room = [0.0, 0.0, 2.0, 5.0, 5.0, 500.0f32][(rng.unit() * 5.1) as usize];
        let is_free = agents.iter().all(|(_, width, held)| {
            held.is_none_or(|(other, kept)| {
                (other.y - spot.y).abs() > 1.5
                    || (other - spot).with_y(0.0).length() >= room.max(kept).max(radius + width)
            })
        });
        twins.each(|it| it.set(agent, "spot", spot).and(it.set(agent, "room", room)).unwrap());
        twins.each(|it| it.send(agent, "ask", &[]).unwrap());
        twins.step();
        let world = twins.step();
        assert_eq!(world.get(agent, "free").unwrap(), is_free.into());
        assert_eq!(world.mind(agent).unwrap().states().eq(["asking"]), is_free);
        agents[index].2 = is_free.then_some((spot, room));
        answers[usize::from(is_free)] += 1;
    }
    assert!(answers.iter().all(|count| *count > 40), "{answers:?}");
}

#[test]
fn those_who_want_a_taken_spot_sleep_until_it_is_free() {
    let waits = "{ claim: { target: spot, wait: true, do: { action: stand } } }";
    let tries = "{ claim: { target: spot, do: { action: stand } } }";
    for behavior in
        [waits, tries, &format!("{{ sequence: [ {{ condition: is_free(spot) }}, {tries} ] }}")]
    {
        let body = format!(
            "memory: {{ spot: position }}\nactions: {{ stand: {{}} }}\nbehavior: {behavior}"
        );
        let (mut host, stander) = (Host::new(), brain("stander", &body));
        // The first two lie in different squares of the index.
        let agents =
            [-0.1, 0.1, 0.0].map(|x| host.spawn(Spawn::agent(&stander).set("spot", at(x, 0.0))));
        for agent in agents {
            host.run(4);
            assert_eq!(
                Vec::from_iter(host.world.open_requests().map(|it| it.ticket.agent())),
                [agent]
            );
            assert_eq!(thinks(&mut host, 20), 0, "{behavior}");
            host.world.despawn(agent).unwrap();
        }
        assert_eq!(entries(&host, "claim_granted").len(), 3);
    }
}

#[test]
fn the_worlds_floor_gap_says_which_spots_are_on_another_floor() {
    let stander =
        brain("stander", "memory: { spot: position }\nbehavior: { claim: { target: spot } }");
    for (gap, height, granted) in [(0.5, 1.0, 2), (4.0, 3.0, 1)] {
        for is_saved in [false, true] {
            let mut host = Host::with(|it| it.avoidance.floor_gap = gap);
            for spot in [Vec3::ZERO, Vec3::Y * height] {
                host.spawn(Spawn::agent(&stander).set("spot", spot));
            }
            if is_saved {
                let save = host.world.save(&[]).unwrap();
                host.world.load(&save).unwrap();
            }
            host.run(5);
            assert_eq!(entries(&host, "claim_granted").len(), granted, "{gap}");
        }
    }
}
