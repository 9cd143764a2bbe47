//! Takes a search through its stages, one indivisible step at a time.
//!
//! Most game problems end within the first two stages, which prepare nothing. One that does not is analyzed, and then two
//! searches take turns: one with a cheap estimate and one with landmarks. Each is far the faster on some domains.
//! Where actions add to facts, counting takes turns with them. It may find a plan before it can prove one the cheapest.

use super::backward::Backward;
use super::blame::Blame;
use super::counting::{Counting, Verdict};
use super::domain::Tables;
use super::forward::Forward;
use super::landmarks::Landmarks;
use super::lists::contains;
use super::pairs::Pairs;
use super::relaxed::Relaxed;
use super::small;
use super::tree::{Step, Tree};
use super::{Action, Direction, Domain, Need, Query, Settings, State, Status};

/// The work before the analysis, and of each turn after it.
const TURN: u64 = 2048;
/// The work of the first turn at counting, which settles most goals that count. Later turns halve, down to `TURN`.
const COUNTING_TURN: u64 = 20 * TURN;
/// The longest plan that is cleared of needless free steps, which takes time quadratic in its length.
const MAX_TRIMMED_STEPS: usize = 256;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Stage {
    #[default]
    Small,
    First,
    Analysis,
    Counting,
    Cheap,
    Guided,
    Pairs,
    Backward,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Engine {
    pub settings: Settings,
    pub costs: Vec<f64>,
    pub steps: Vec<Action>,
    /// Counting has put a plan in `steps`, which stands if the search reaches a limit.
    pub has_fallback: bool,
    pub blame: Blame,
    /// All the work done, which may run ahead of what has been paid for.
    pub done: u64,
    start: State,
    goal: Vec<Need>,
    stage: Stage,
    /// The value of `done` at which the present turn ends.
    turn_end: u64,
    counting_turn: u64,
    cheap: Tree,
    guided: Tree,
    forward: Forward,
    backward: Backward,
    counting: Counting,
    graph: Relaxed,
    landmarks: Landmarks,
    trial: State,
    kept: Vec<Action>,
}

impl Engine {
    pub fn restart(&mut self, domain: &Tables, query: Query, costs: &[f64]) {
        self.settings = query.settings;
        self.start.clone_from(query.state);
        query.goal.clone_into(&mut self.goal);
        costs.clone_into(&mut self.costs);
        self.steps.clear();
        self.blame.chain.clear();
        (self.done, self.has_fallback) = (0, false);
        self.stage = match query.settings.direction {
            Direction::Forward => Stage::Small,
            Direction::Backward => Stage::Analysis,
        };
        if self.stage == Stage::Small {
            self.forward.aim(domain, &self.goal, costs);
        }
    }

    /// Takes one or more steps, and starts none once `done` has reached `until`. The sequence of steps is the same
    /// for any `until`.
    pub fn run(&mut self, shared: &Domain, until: u64) -> Status {
        let domain = &*shared.0;
        let bytes = self.settings.max_bytes / if self.stage == Stage::Backward { 1 } else { 2 };
        let step = match self.stage {
            Stage::Small => return self.try_small(shared),
            Stage::Analysis => return self.analyze(domain),
            Stage::Pairs => return self.pair(),
            Stage::Counting => return self.count(shared),
            Stage::First | Stage::Cheap => {
                let allowance = until.min(self.turn_end) - self.done;
                let (work, step) =
                    self.forward.run(domain, &self.costs, &mut self.cheap, allowance, bytes);
                self.done += work;
                step
            }
            Stage::Guided => self.forward.expand(
                domain,
                &self.costs,
                &mut self.guided,
                Some((&self.graph, &mut self.landmarks)),
            ),
            Stage::Backward => self.backward.expand(
                &self.graph,
                &self.costs,
                &mut self.landmarks,
                &mut self.guided,
            ),
        };
        match step {
            Step::Went(work) => {
                self.done += work;
                self.take_turns(bytes)
            }
            Step::Arrived(node) => self.arrive(shared, node),
            Step::Exhausted => self.explain(domain),
        }
    }

    fn try_small(&mut self, shared: &Domain) -> Status {
        let domain = &*shared.0;
        if let (Some(changes), Some(goal)) = (&domain.narrow, self.forward.bit_goal())
            && changes.len() <= small::MAX_ACTIONS
        {
            let (work, found) = small::search(
                domain,
                changes,
                &self.costs,
                self.start.words[0],
                goal,
                &mut self.steps,
            );
            self.done += work;
            if found {
                return self.accept(shared);
            }
        }
        self.cheap.restart(&self.start.words);
        (self.stage, self.turn_end) = (Stage::First, self.done + TURN);
        Status::Searching
    }

    fn take_turns(&mut self, bytes: u64) -> Status {
        let (cheap_full, guided_full) = (self.cheap.is_over(bytes), self.guided.is_over(bytes));
        let turn_over = self.done >= self.turn_end;
        let next = match self.stage {
            Stage::First if turn_over || cheap_full => Stage::Analysis,
            Stage::Backward if guided_full => return Status::OutOfBudget,
            Stage::Cheap | Stage::Guided if cheap_full && guided_full => {
                return Status::OutOfBudget;
            }
            Stage::Cheap | Stage::Guided
                if turn_over
                    && !self.counting.is_over()
                    && (self.stage == Stage::Cheap || cheap_full) =>
            {
                self.counting_turn = TURN.max(self.counting_turn / 2);
                (self.stage, self.turn_end) = (Stage::Counting, self.done + self.counting_turn);
                return Status::Searching;
            }
            Stage::Cheap if (turn_over || cheap_full) && !guided_full => Stage::Guided,
            Stage::Guided if (turn_over || guided_full) && !cheap_full => Stage::Cheap,
            Stage::Cheap | Stage::Guided if turn_over => self.stage,
            _ => return Status::Searching,
        };
        (self.stage, self.turn_end) = (next, self.done + TURN);
        Status::Searching
    }

    /// Switches off the actions that cannot help, and ends the search if a need is plainly out of reach.
    fn analyze(&mut self, domain: &Tables) -> Status {
        if self.is_out_of_reach(domain) {
            return Status::Impossible;
        }
        for (action, cost) in self.costs.iter_mut().enumerate() {
            if self.graph.operator(action).is_none() {
                *cost = f64::INFINITY;
            }
        }
        if self.settings.direction == Direction::Backward {
            let bytes = Pairs::bytes(self.graph.needs.len());
            if bytes > self.settings.max_bytes {
                return Status::OutOfBudget;
            }
            self.backward.prepare(domain, &self.graph, &self.start.words);
            self.done += bytes / 512;
            self.stage = Stage::Pairs;
        } else {
            self.forward.fence(domain, &self.costs);
            self.cheap.restart(&self.start.words);
            self.guided.restart(&self.start.words);
            (self.stage, self.turn_end) = (Stage::Guided, self.done + TURN);
            let (start, bytes) = (&self.start.words, self.settings.max_bytes / 4);
            self.done += self.counting.restart(domain, &self.graph, &self.costs, start, bytes);
            if !self.counting.is_over() {
                self.backward.prepare(domain, &self.graph, start);
                self.counting_turn = COUNTING_TURN;
                (self.stage, self.turn_end) = (Stage::Counting, self.done + COUNTING_TURN);
            }
        }
        Status::Searching
    }

    fn count(&mut self, domain: &Domain) -> Status {
        let (work, verdict) = self.counting.step(&self.graph, &mut self.backward, &mut self.steps);
        self.done += work;
        self.has_fallback = !self.steps.is_empty();
        match verdict {
            Verdict::Cheapest => return self.accept(domain),
            Verdict::Impossible => return self.explain(&domain.0),
            Verdict::Undecided if self.counting.is_over() || self.done >= self.turn_end => {
                (self.stage, self.turn_end) = (Stage::Guided, self.done + TURN);
            }
            Verdict::Undecided => {}
        }
        Status::Searching
    }

    fn is_out_of_reach(&mut self, domain: &Tables) -> bool {
        self.done += 1 + self.graph.build(domain, &self.goal, &self.costs) as u64 / 8;
        self.landmarks.prepare(&self.graph, &self.costs);
        self.landmarks.explore(&self.graph, self.graph.holding(&self.start.words));
        self.done += self.landmarks.take_work();
        self.blame.trace(&self.graph, |need| self.landmarks.reaches(need))
    }

    fn pair(&mut self) -> Status {
        if let Some(work) = self.backward.grow_pairs(&self.graph) {
            self.done += work;
            return Status::Searching;
        }
        self.done += 1;
        self.stage = Stage::Backward;
        if self.backward.plant(&self.graph, &mut self.guided) {
            return Status::Searching;
        }
        self.blame.trace(&self.graph, |need| contains(&self.backward.pairs.reached, need));
        Status::Impossible
    }

    /// Finds what to blame once a tree has run out of states.
    fn explain(&mut self, domain: &Tables) -> Status {
        self.done += 1;
        if self.stage == Stage::First && self.is_out_of_reach(domain) {
            return Status::Impossible;
        }
        let blamed = match self.stage {
            Stage::First | Stage::Cheap => {
                self.blame.trace_unseen(&self.graph, &self.cheap.states, domain.words())
            }
            Stage::Counting => {
                let (graph, counting) = (&self.graph, &self.counting);
                self.blame.trace(graph, |need| counting.may_reach(graph.needs[need]))
            }
            _ => false,
        };
        if !blamed && self.graph.goals == 1 {
            self.blame.chain.push(self.goal[0]);
        }
        Status::Impossible
    }

    fn arrive(&mut self, domain: &Domain, node: u32) -> Status {
        let tree = if matches!(self.stage, Stage::First | Stage::Cheap) {
            &self.cheap
        } else {
            &self.guided
        };
        self.steps.clear();
        tree.trace(node, &mut self.steps);
        self.accept(domain)
    }

    /// Puts the traced steps in order and drops the needless ones.
    fn accept(&mut self, domain: &Domain) -> Status {
        self.done += 1;
        if !matches!(self.stage, Stage::Backward | Stage::Counting) {
            self.steps.reverse();
        }
        let mut place = 0;
        while place < self.steps.len() && self.steps.len() <= MAX_TRIMMED_STEPS {
            if self.costs[self.steps[place].index()] > 0.0 || !self.drop_step(domain, place) {
                place += 1;
            }
        }
        Status::Found
    }

    /// Drops a step, and the later ones that depend on it, if the goal is met without them.
    fn drop_step(&mut self, domain: &Domain, place: usize) -> bool {
        self.done += self.steps.len() as u64 / 4;
        self.trial.clone_from(&self.start);
        self.kept.clear();
        for (index, &step) in self.steps.iter().enumerate() {
            if index != place && domain.allows(step, &self.trial) {
                domain.apply(step, &mut self.trial);
                self.kept.push(step);
            }
        }
        let met = self.trial.meets(&self.goal);
        if met {
            self.steps.clone_from(&self.kept);
        }
        met
    }
}
