//! Runs each part alone, with no `World`.

use glam::{Vec2, Vec3};

use super::perception::Noise;
use super::schedule::Lod;
use super::*;
use crate::base::{Level, MaterialId, Tick, WorkerPool};
use crate::brain::{Brain, Output};

/// Two agents of one brain, a unit apart, both facing +x.
fn pair(rest: &str) -> (Sim, [EntityId; 2]) {
    let mut registry = Registry::empty();
    register(&mut registry);
    let brain = Brain::parse("a.yaml", &format!("{{ wits: 1, brain: a, {rest} }}"), &registry);
    let (brain, mut sim) = (brain.unwrap(), Sim::default());
    for x in [0.5, 1.5] {
        let spawn = Spawn::agent(&brain).at(Vec3::new(x, 0.0, 0.5));
        sim.spawn(Some(&brain), spawn.settings).unwrap();
    }
    (sim, [0, 1].map(|index| EntityId::new(index, 1)))
}

fn tick<T>(sim: &mut Sim, run: impl FnOnce(&mut Sim, &Step, &mut Outboxes) -> T) -> T {
    let (settings, mut outboxes) = (&sim.settings.clone(), Outboxes::default());
    let (now, rate, workers) = (sim.clock.tick, settings.tick_rate, &WorkerPool::Alone);
    outboxes.prepare(sim.scene.bodies.len(), false);
    run(sim, &Step { settings, now, rate, ticks: 1, game: None, workers }, &mut outboxes)
}

fn think(sim: &mut Sim, step: &Step, outboxes: &mut Outboxes) -> u64 {
    let Sim { scene, minds, schedule, perception, locomotion, .. } = sim;
    minds.update_keys(step, perception, scene);
    minds.run(
        step,
        schedule,
        perception,
        scene,
        &mut locomotion.movers,
        outboxes,
        &mut Output::default(),
    )
}

fn steer(sim: &mut Sim, step: &Step, outboxes: &mut Outboxes) {
    let Sim { scene, minds, schedule, perception, pathing, avoidance, .. } = sim;
    sim.locomotion.run(step, scene, schedule, perception, pathing, minds, avoidance, outboxes);
}

fn velocity(sim: &Sim, id: EntityId) -> Vec2 {
    sim.locomotion.movers.get(id.index()).unwrap().velocity
}

#[test]
fn a_mind_sleeps_until_it_is_borrowed_and_woken() {
    let (mut sim, [ann, _]) = pair("behavior: { seek: [9, 0] }");
    assert_eq!([tick(&mut sim, think), tick(&mut sim, think)], [2, 0]);
    sim.minds.edit(ann, Tick(0)).unwrap().wake();
    assert_eq!(tick(&mut sim, think), 1);
}

#[test]
fn the_schedule_keeps_a_stunned_or_distant_agent_from_thinking() {
    let (mut sim, [ann, bo]) = pair("behavior: { seek: [9, 0] }");
    let Sim { scene, minds, schedule, locomotion, settings, .. } = &mut sim;
    schedule.stun(ann, 2, Tick(0), minds);
    let (lod, movers) = (Some(Lod::every(1.0)), &mut locomotion.movers);
    schedule.set_lod(bo, lod, settings.tick_rate, scene, minds, movers).unwrap();
    let thinks = |now: &u64| {
        sim.clock.tick = Tick(*now);
        tick(&mut sim, think) > 0
    };
    assert_eq!(Vec::from_iter((0..100).filter(thinks)), [2, 59]);
}

#[test]
fn an_agent_sees_who_is_ahead_and_hears_who_is_behind() {
    let (mut sim, [ann, bo]) = pair(
        "senses: { sight: { range: 5, cone: 90 }, hearing: { range: 5 } }, behavior: { seek: [9, 0] }",
    );
    sim.perception.add_noise(Noise { maker: ann, position: Vec3::ZERO, loudness: 1.0 }).unwrap();
    tick(&mut sim, |sim, step, outboxes| {
        sim.perception.run(
            step,
            &sim.scene,
            &sim.schedule,
            &mut sim.minds,
            outboxes,
            &mut Output::default(),
        )
    });
    let sees = |who: EntityId, other| {
        sim.perception.contacts(who.index()).contact(other).unwrap().is_visible
    };
    assert_eq!([sees(ann, bo), sees(bo, ann)], [true, false]);
}

#[test]
fn pathing_goes_round_a_wall() {
    let ((mut sim, [ann, _]), mut level) =
        (pair("behavior: { move_to: [4.5, 0.5] }"), Level::new(5, 3).unwrap());
    level.set(3, 0, MaterialId::WALL).unwrap();
    sim.scene.terrain.set_level(level);
    tick(&mut sim, |sim, step, outboxes| {
        think(sim, step, outboxes);
        let movers = &mut sim.locomotion.movers;
        sim.pathing.run(step, &sim.scene, &mut sim.minds, movers, outboxes, &mut Output::default());
    });
    let path = sim.locomotion.movers.get(ann.index()).unwrap().path.ahead();
    assert!(path[0].position.z > 1.0 && path.last().unwrap().position.x == 4.5, "{path:?}");
}

#[test]
fn locomotion_heads_for_the_target_unless_knockback_overrules_it() {
    let (mut sim, [ann, bo]) = pair("body: { speed: 2 }, behavior: { seek: [9, 0.5] }");
    tick(&mut sim, |sim, step, outboxes| {
        think(sim, step, outboxes);
        let Sim { scene, schedule, minds, knockback, .. } = sim;
        knockback.start((bo, Vec3::Z, 1.0), (step.now, step.rate), scene, schedule, minds).unwrap();
        steer(sim, step, outboxes);
        sim.knockback.run(step, &sim.scene, &mut sim.locomotion.movers, &mut sim.avoidance);
    });
    assert_eq!([velocity(&sim, ann), velocity(&sim, bo)], [Vec2::X * 2.0, Vec2::Y]);
}

#[test]
fn avoidance_holds_back_two_who_would_collide() {
    let (mut sim, [ann, bo]) =
        pair("body: { speed: 2, avoid: true }, behavior: { seek: [1, 0.5] }");
    tick(&mut sim, |sim, step, outboxes| {
        think(sim, step, outboxes);
        steer(sim, step, outboxes);
        let movers = &mut sim.locomotion.movers;
        assert_eq!(sim.avoidance.run(step, &sim.scene, &sim.schedule, &sim.minds, movers), 2);
    });
    assert!((0.0..3.0).contains(&(velocity(&sim, ann).x - velocity(&sim, bo).x)));
}

#[test]
fn planning_drops_a_task_that_nobody_waits_for() {
    let ((mut sim, [ann, _]), mut output) = (pair("behavior: { seek: [9, 0] }"), Output::default());
    let idle = StateHasher::of(&sim.planning);
    (output.quick_work, output.tasks) = (7, vec![(ann, Default::default())]);
    let work = tick(&mut sim, |sim, step, _| sim.planning.run(step, &mut sim.minds, &mut output));
    assert_eq!((work, StateHasher::of(&sim.planning)), (7, idle));
}

#[test]
fn an_effect_reports_its_damage_as_it_ends() {
    let ((mut sim, [ann, _]), mut damage) = (pair("behavior: { seek: [9, 0] }"), Vec::new());
    tick(&mut sim, |sim, step, _| {
        let burn = effects::Effect::new("burn", step.rate.step()).damage(120.0);
        effects::add(ann, burn, (step.now, step.rate), &mut sim.scene).unwrap();
        effects::run(step, &mut sim.scene, &mut damage);
    });
    assert_eq!((damage[0].target, damage[0].amount, sim.scene.effects.len()), (ann, 2.0, 0));
}

#[test]
fn a_part_that_a_save_lacks_is_told_of_living_entities_only() {
    #[derive(Clone, Default, Serialize)]
    struct Census(Vec<usize>);
    impl Part for Census {
        type Saved = ();
        fn spawn(&mut self, new: &NewEntity) {
            self.0.push(new.index)
        }
        fn despawn(&mut self, id: EntityId) {
            self.0.retain(|index| *index != id.index())
        }
        fn save(&self) {}
        fn load((): (), _: &Loading) -> LoadResult<Self> {
            Ok(Self::default())
        }
    }
    let (mut sim, [ann, bo]) = pair("behavior: { seek: [9, 0] }");
    sim.despawn(ann).unwrap();
    let loading = Loading { scene: &sim.scene, agents: &[bo], now: Tick(0) };
    assert!(loading.part::<Census>(None).is_ok_and(|census| census.0 == [bo.index()]));
}
