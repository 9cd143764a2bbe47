//! Variable frames, and what the world refuses.

use wits::{EntityId, Error, Spawn, Tick, Vec3};

use crate::host::{Host, brain, thinking_every};

const IDLE: &str = "memory: { health: 1, foe: entity }\nbehavior: { wait: 9s }";

#[test]
fn advance_keeps_the_rest_of_a_frame() {
    for frames_a_second in [24u16, 60, 144, 1000] {
        let (mut host, _) = Host::solo(IDLE);
        let frame = 1.0 / f32::from(frames_a_second);
        let ticks: u32 =
            (0..frames_a_second * 10).map(|_| host.world.advance(frame).unwrap()).sum();
        assert_eq!(ticks, 600, "at {frames_a_second} frames a second");
    }
}

#[test]
fn odd_frames_do_no_harm() {
    let (mut host, _) = Host::solo(IDLE);
    assert_eq!(host.world.advance(5.0), Ok(8));
    assert_eq!(host.world.advance(f32::MAX), Ok(8));
    assert_eq!(host.world.advance(0.0), Ok(0));
    for frame in [-1.0, f32::NAN, f32::INFINITY] {
        assert!(host.world.advance(frame).is_err());
    }
    assert_eq!(host.world.advance(1.0 / 60.0), Ok(1));
    assert_eq!(host.world.tick(), Tick(17));
}

#[test]
fn a_frame_of_several_ticks_hides_a_request_that_it_also_cancels() {
    let (mut host, _) = Host::solo(
        "
        actions: { aim: {}, duck: {} }
        behavior: { selector: [ { timeout: { after: 30ms, do: { action: aim } } }, { action: duck } ] }",
    );
    host.world.advance(0.1).unwrap();
    let actions: Vec<_> = host.world.output().requests().map(|request| request.action).collect();
    assert_eq!((actions, host.world.output().cancels()), (vec!["duck".into()], &[][..]));
    host.world.advance(0.0).unwrap();
    assert_eq!(host.world.output().requests().count(), 0);
}

#[test]
fn numbers_that_are_not_finite_are_refused_and_change_nothing() {
    let (mut host, agent) = Host::solo(IDLE);
    let (world, rock) = (&mut host.world, || Spawn::object("rock"));
    let (hash, known) = (world.state_hash(), world.brain("test").unwrap().clone());
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let point = Vec3::new(1.0, bad, 1.0);
        let results = [
            world.set_pose(agent, point, Vec3::X),
            world.set_pose(agent, Vec3::ONE, point),
            world.teleport(agent, point),
            world.set_visibility(agent, bad),
            world.set(agent, "health", bad),
            world.noise(agent, point, 1.0),
            world.noise(agent, Vec3::ONE, bad),
            world.stun(agent, bad),
            world.send(agent, "heard", &[("strength", bad.into())]),
            world.set_route("round", &[point]).map(drop),
            world.spawn(rock().at(point)).map(drop),
            world.spawn(rock().radius(bad)).map(drop),
            world.spawn(rock().set("weight", bad)).map(drop),
            world.spawn(Spawn::agent(&known).set("health", bad)).map(drop),
        ];
        for (index, result) in results.into_iter().enumerate() {
            assert!(matches!(result, Err(Error::NotFinite(_))), "call {index}: {result:?}");
        }
    }
    assert_eq!(world.state_hash(), hash);
}

#[test]
fn dead_and_made_up_ids_are_refused_and_the_others_go_on() {
    let (mut host, dead) = Host::solo(IDLE);
    host.world.despawn(dead).unwrap();
    host.spawn(Spawn::agent(&brain("bell", "behavior: { cue: ring }")));
    let world = &mut host.world;
    for id in [dead, EntityId::from(u64::MAX), EntityId::from(1 << 32 | 900)] {
        let results = [
            world.set_pose(id, Vec3::ONE, Vec3::X),
            world.teleport(id, Vec3::ONE),
            world.set_visibility(id, 1.0),
            world.set_faction(id, "red"),
            world.set(id, "health", 1),
            world.get(id, "health").map(drop),
            world.send(id, "heard", &[]),
            world.noise(id, Vec3::ONE, 1.0),
            world.stun(id, 1.0),
            world.set_lod(id, thinking_every(2)),
            world.steering_of(id).map(drop),
            world.despawn(id),
        ];
        assert_eq!(results.to_vec(), vec![Err(Error::Dead(id)); 12]);
    }
    assert_eq!(host.run(1), "0 cue ring");
}

#[test]
fn a_wrong_key_or_type_is_refused_with_its_cause() {
    let (mut host, agent) = Host::solo(IDLE);
    let error = host.world.set(agent, "helth", 1).unwrap_err().to_string();
    assert!(error.contains("did you mean `health`"), "{error}");
    assert!(matches!(host.world.set(agent, "foe", 1), Err(Error::WrongType { .. })));
    let foreign = brain("other", "memory: { a: 1, b: 2, c: 3 }\nbehavior: { wait: 1s }").key("c");
    assert_eq!(host.world.set_key(agent, &foreign.unwrap(), 1), Err(Error::ForeignKey));
}

#[test]
fn huge_finite_numbers_give_finite_steering() {
    for node in [
        "move_to: far",
        "seek: far",
        "arrive: far",
        "flee: { from: far, range: big }",
        "wander: { radius: big }",
        "face: far",
    ] {
        let (mut host, agent) = Host::solo(&format!(
            "
            memory: {{ far: entity, big: 1e300 }}
            body: {{ speed: big * big, acceleration: big, turn_rate: big }}
            senses: {{ sight: {{ range: big }}, hearing: {{ range: big }}, meter: {{ fill: big * big }} }}
            behavior: {{ {node} }}"
        ));
        let giant =
            Spawn::character("giant").at(Vec3::splat(-1e18)).visibility(f32::MAX).radius(1e9);
        let far = host.spawn(giant);
        host.world.set(agent, "far", far).unwrap();
        for tick in 0..10 {
            if tick == 5 {
                host.world.set_level(wits::Level::new(8, 8).unwrap());
            }
            host.world.noise(far, Vec3::splat(1e18), f32::MAX).unwrap();
            host.run(1);
            let steering = host.world.steering_of(agent).unwrap();
            assert!(steering.velocity.is_finite() && steering.facing.is_finite(), "{node}");
        }
    }
}

#[test]
fn a_steady_body_has_its_true_velocity_at_any_frame_rate() {
    for frame in [1.0 / 144.0, 1.0 / 45.0, 0.5] {
        let mut world = wits::World::new(wits::Settings::default());
        let runner = world.spawn(wits::Spawn::character("runner")).unwrap();
        for count in 1..40 {
            world.advance(frame).unwrap();
            let speed = world.body(runner).unwrap().velocity.x;
            assert!(count < 8 || (speed - 2.0).abs() < 0.01, "{speed} with frames of {frame}");
            let position = wits::Vec3::X * 2.0 * frame * count as f32;
            world.set_pose(runner, position, wits::Vec3::X).unwrap();
        }
    }
}
