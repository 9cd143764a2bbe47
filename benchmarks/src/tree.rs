//! The `tree` workloads: 10,000 agents run one behavior tree on every tick, with no world.

use std::cell::Cell;
use std::ops::Range;

use bonsai_bt::{BT, Event, UpdateArgs};
use wits::build::{BrainBuilder, Node};
use wits::node::{Behavior, Context, Shape};
use wits::{Brain, Mind, Output, Registry, Status, Tick};

use crate::harness::{Row, Workload, timed};
use crate::heap::bytes_held;

const AGENTS: u32 = 10_000;
const TICKS: u32 = 448;
/// Each side runs this many ticks in its turn. The game's inputs repeat their pattern within it.
const ROUND: u32 = 16;

pub fn workloads() -> Vec<Workload> {
    vec![
        Workload::new("tree/reactive", 15.0, || Ok(time(true, 3_678_692_584))),
        Workload::new("tree/memory", 10.0, || Ok(time(false, 2_782_978_124))),
        Workload::new("tree/bytes", 16.0, || Ok(bytes())),
    ]
}

#[derive(Clone, Copy)]
enum Leaf {
    Check(u32),
    Instant(u32),
    Act(u32),
}

enum Tree {
    Selector(Vec<Tree>),
    Sequence(Vec<Tree>),
    Invert(Box<Tree>),
    Leaf(Leaf),
}

fn tree() -> Tree {
    use Tree::{Invert, Selector, Sequence};
    let [c, i, a] =
        [Leaf::Check, Leaf::Instant, Leaf::Act].map(|leaf| move |k| Tree::Leaf(leaf(k)));
    let second =
        vec![Sequence(vec![Invert(c(3).into()), a(2)]), Sequence(vec![c(4), i(3), a(4)]), a(5)];
    Selector(vec![
        Sequence(vec![c(0), Selector(vec![Sequence(vec![c(1), a(0)]), a(1)])]),
        Sequence(vec![c(2), Selector(second)]),
        Sequence(vec![c(5), i(6), a(7)]),
        Sequence(vec![c(6), a(8)]),
        Sequence(vec![i(9), a(10)]),
    ])
}

/// What the game keeps for one agent. Both sides' leaves call the same methods.
#[derive(Default)]
struct Character {
    flags: u32,
    is_done: bool,
    sum: Cell<u32>,
}

impl Character {
    fn sense(&mut self, agent: u32, tick: u32) {
        let mut x = agent * 7919 + (tick + agent) / 16;
        x = (x ^ x >> 16).wrapping_mul(0x7feb_352d);
        x = (x ^ x >> 15).wrapping_mul(0x846c_a68b);
        (self.flags, self.is_done) = (x ^ x >> 16, (tick + agent).is_multiple_of(8));
    }

    fn check(&self, k: u32) -> bool {
        (self.flags >> (4 * k)) & 15 < [1, 8, 3, 12, 8, 3, 2][k as usize]
    }

    /// Adds to the sum, and says whether a long action would be done.
    fn act(&self, k: u32) -> bool {
        self.sum.set(self.sum.get().wrapping_mul(31).wrapping_add(k + 1));
        self.is_done
    }
}

struct Check(u32);

impl Behavior for Check {
    type State = ();

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        context.game::<Character>().is_some_and(|character| character.check(self.0)).into()
    }
}

struct Act<const IS_INSTANT: bool>(u32);

impl<const IS_INSTANT: bool> Behavior for Act<IS_INSTANT> {
    type State = ();

    fn resume(&self, _: &mut (), context: &mut Context) -> Status {
        let is_done = context.game::<Character>().is_some_and(|character| character.act(self.0));
        if is_done || IS_INSTANT { Status::Success } else { Status::Running }
    }
}

struct Ours(Vec<(Mind, Character)>);

impl Ours {
    fn node(tree: &Tree, is_reactive: bool) -> Node {
        let all = |trees: &[Tree]| -> Vec<_> {
            trees.iter().map(|tree| Self::node(tree, is_reactive)).collect()
        };
        match tree {
            Tree::Selector(trees) if is_reactive => Node::reactive_selector(all(trees)),
            Tree::Sequence(trees) if is_reactive => Node::reactive_sequence(all(trees)),
            Tree::Selector(trees) => Node::selector(all(trees)),
            Tree::Sequence(trees) => Node::sequence(all(trees)),
            Tree::Invert(tree) => Node::invert(Self::node(tree, is_reactive)),
            Tree::Leaf(Leaf::Check(k)) => Node::new("check", *k),
            Tree::Leaf(Leaf::Instant(k)) => Node::new("instant", *k),
            Tree::Leaf(Leaf::Act(k)) => Node::new("act", *k),
        }
    }

    fn brain(is_reactive: bool) -> Brain {
        let k = |spec: &wits::node::Spec| spec.count().unwrap_or_default();
        let mut registry = Registry::new();
        registry.node("check", "A condition.", Shape::Count, move |spec, _| Check(k(spec)));
        registry
            .node("instant", "A short action.", Shape::Count, move |spec, _| Act::<true>(k(spec)));
        registry.node("act", "A long action.", Shape::Count, move |spec, _| Act::<false>(k(spec)));
        BrainBuilder::new("tree", Self::node(&tree(), is_reactive)).build(&registry).unwrap()
    }

    fn new(is_reactive: bool) -> Self {
        let brain = Self::brain(is_reactive);
        Self((0..AGENTS).map(|_| (Mind::new(&brain, 0), Character::default())).collect())
    }

    fn sum(&self) -> u32 {
        self.0.iter().map(|(_, character)| character.sum.get()).fold(0, u32::wrapping_add)
    }

    fn run(&mut self, ticks: Range<u32>) {
        let mut output = Output::default();
        for tick in ticks {
            for (agent, (mind, character)) in (0..).zip(&mut self.0) {
                character.sense(agent, tick);
                mind.think_with(Tick(tick.into()), character, &mut output);
            }
        }
    }
}

struct Bonsai(Vec<BT<Leaf, Character>>);

impl Bonsai {
    fn node(tree: &Tree, is_reactive: bool) -> bonsai_bt::Behavior<Leaf> {
        let all = |trees: &[Tree]| trees.iter().map(|tree| Self::node(tree, is_reactive)).collect();
        match tree {
            Tree::Selector(trees) => bonsai_bt::Select(all(trees)).memory(!is_reactive),
            Tree::Sequence(trees) => bonsai_bt::Sequence(all(trees)).memory(!is_reactive),
            Tree::Invert(tree) => bonsai_bt::Invert(Self::node(tree, is_reactive).into()),
            Tree::Leaf(leaf) => bonsai_bt::Action(*leaf),
        }
    }

    fn new(is_reactive: bool) -> Self {
        let root = Self::node(&tree(), is_reactive);
        Self((0..AGENTS).map(|_| BT::new(root.clone(), Character::default())).collect())
    }

    fn sum(&self) -> u32 {
        self.0.iter().map(|tree| tree.blackboard().sum.get()).fold(0, u32::wrapping_add)
    }

    fn run(&mut self, ticks: Range<u32>) {
        use bonsai_bt::Status::{Failure, Running, Success};
        let event: Event = UpdateArgs { dt: 1.0 }.into();
        for tick in ticks {
            for (agent, tree) in (0..).zip(&mut self.0) {
                tree.blackboard_mut().sense(agent, tick);
                tree.tick(&event, &mut |args, character| match *args.action {
                    Leaf::Check(k) => (if character.check(k) { Success } else { Failure }, args.dt),
                    Leaf::Instant(k) => {
                        character.act(k);
                        (Success, args.dt)
                    }
                    Leaf::Act(k) => (if character.act(k) { Success } else { Running }, args.dt),
                });
                if tree.is_finished() {
                    tree.reset_bt();
                }
            }
        }
    }
}

fn time(is_reactive: bool, expected: u32) -> Row {
    let (mut ours, mut theirs) = (Ours::new(is_reactive), Bonsai::new(is_reactive));
    let next_round = |tick: &mut u32, run: &mut dyn FnMut(Range<u32>)| {
        *tick += ROUND;
        timed(|| run(*tick - ROUND..*tick)).1 * 1e9 / f64::from(AGENTS * ROUND)
    };
    let (mut our_tick, mut their_tick) = (0, 0);
    let row = Row::best_of(
        (TICKS / ROUND) as usize,
        "ns",
        || next_round(&mut our_tick, &mut |ticks| ours.run(ticks)),
        || next_round(&mut their_tick, &mut |ticks| theirs.run(ticks)),
    );
    assert_eq!([ours.sum(), theirs.sum()], [expected; 2], "the sums differ");
    row
}

/// All that the running agents hold: their array, the game's data and the shared brain included.
/// The peer is measured with resuming composites, its default.
fn bytes() -> Row {
    let (mut our_sum, mut their_sum) = (0, 0);
    let wits = bytes_held(|| {
        let mut ours = Ours::new(false);
        ours.run(0..ROUND);
        our_sum = ours.sum();
        ours
    });
    let baseline = bytes_held(|| {
        let mut theirs = Bonsai::new(false);
        theirs.run(0..ROUND);
        their_sum = theirs.sum();
        theirs
    });
    assert_eq!(our_sum, their_sum, "the sums differ");
    Row { unit: "bytes", wits: wits / f64::from(AGENTS), baseline: baseline / f64::from(AGENTS) }
}
