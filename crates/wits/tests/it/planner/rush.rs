//! Many agents that give tasks on one tick, counted by the work that is done for them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use wits::node::{Behavior, Context, Hold, Shape, Work, Worker};
use wits::{Brain, Registry, Settings, Spawn, Status, World};

/// Does as many units of work as its task says, and adds them to a count.
struct CountedWorker(Arc<AtomicU32>);

impl Worker for CountedWorker {
    type Task = u32;
    type Scratch = u32;

    fn start(&self, task: &u32, left: &mut u32) {
        *left = *task;
    }

    fn advance(&self, _: &mut u32, left: &mut u32, budget: &mut u32) -> bool {
        let done = (*left).min(*budget);
        (*left, *budget) = (*left - done, *budget - done);
        self.0.fetch_add(done, Relaxed);
        *left == 0
    }
}

struct Ask(Work<CountedWorker>, u32);

impl Behavior for Ask {
    type State = Hold;

    fn start(&self, hold: &mut Hold, context: &mut Context) -> Status {
        let Some(waiting) = context.work(&self.0, &mut { self.1 }) else { return Status::Success };
        *hold = waiting;
        Status::Running
    }

    fn resume(&self, hold: &mut Hold, context: &mut Context) -> Status {
        context.status(*hold)
    }
}

/// Runs agents that ask over and over, each group with tasks of one size. Gives the work of each
/// tick, how many answers each agent got, and the last hash.
fn rush(groups: &[(usize, u32)], threads: usize, ticks: u32) -> (Vec<u32>, Vec<f64>, u64) {
    let (count, mut registry) = (Arc::<AtomicU32>::default(), Registry::new());
    let shared = count.clone();
    registry.node("ask", "Gives a task.", Shape::Count, move |spec, compiler| {
        Ask(compiler.work(CountedWorker(shared.clone())), spec.count().unwrap())
    });
    let mut settings = Settings::default();
    settings.threads = threads;
    let (mut world, mut agents) = (World::new(settings), Vec::new());
    for (many, size) in groups {
        let behavior = format!("{{ sequence: [ {{ ask: {size} }}, {{ set: {{ n: n + 1 }} }} ] }}");
        let file =
            format!("{{ wits: 1, brain: b{size}, memory: {{ n: 0 }}, behavior: {behavior} }}");
        let brain = Brain::parse("test.yaml", &file, &registry).unwrap();
        agents.extend((0..*many).map(|_| world.spawn(Spawn::agent(&brain)).unwrap()));
    }
    let step = |_| {
        world.step();
        count.swap(0, Relaxed)
    };
    let work = (0..ticks).map(step).collect();
    let answers = agents.iter().map(|id| world.get(*id, "n").unwrap().number().unwrap());
    (work, answers.collect(), world.state_hash())
}

#[test]
fn a_thousand_small_tasks_at_once_keep_to_the_budget_on_any_threads() {
    let (work, answers, hash) = rush(&[(1000, 100)], 1, 21);
    assert_eq!(work, [Settings::default().work_budget; 21]);
    assert!(answers.iter().all(|answers| *answers >= 1.0), "someone starved");
    assert_eq!(rush(&[(1000, 100)], 3, 21), (work, answers, hash));
}

#[test]
fn small_tasks_on_every_tick_starve_no_long_one() {
    let (work, answers, _) = rush(&[(1, 50_000), (1000, 5)], 1, 11);
    assert!(work.iter().all(|work| *work <= Settings::default().work_budget));
    assert_eq!(answers[0], 1.0);
}

#[test]
fn a_few_small_tasks_cost_no_delay() {
    assert_eq!(rush(&[(40, 100)], 1, 3).1, [3.0; 40]);
}
