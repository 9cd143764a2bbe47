//! Seeded random networks, against a plain recursive decomposition.

use wits::{Rng, Settings, Spawn};

use super::{Stage, file_with, parse};
use crate::host::at;

const FACTS: usize = 4;
const MOST: i32 = 3;
const COMPOUND: usize = 5;
const PRIMITIVE: usize = 6;
const DEPTH: u32 = 4;
/// The orcs' places along x, in the order of their ids.
const ORCS: [i32; 3] = [2, 0, 1];

type State = [i32; FACTS];

/// A whole number, or the task's argument `n`.
#[derive(Clone, Copy)]
struct Amount(Option<i32>);

#[derive(Default)]
struct Conditions {
    /// A fact, and whether the amount is its least or its most.
    needs: Vec<(usize, bool, Amount)>,
    /// `when: n != this`.
    unless: Option<i32>,
}

struct Primitive {
    conditions: Conditions,
    /// A fact, and whether the amount is added.
    gives: Vec<(usize, bool, Amount)>,
}

struct Method {
    conditions: Conditions,
    has_each: bool,
    /// The score is this, plus the candidate's x.
    score: Option<i32>,
    /// A task, and what is added to `n` and the candidate's x for its argument, modulo 4.
    subtasks: Vec<(usize, i32)>,
}

struct Network {
    start: State,
    compound: Vec<Vec<Method>>,
    primitive: Vec<Primitive>,
}

struct Dice(Rng);

impl Dice {
    fn below(&mut self, end: usize) -> usize {
        (self.0.unit() * end as f32) as usize
    }

    fn some<T>(&mut self, [least, most]: [usize; 2], make: fn(&mut Self) -> T) -> Vec<T> {
        (0..least + self.below(most + 1 - least)).map(|_| make(self)).collect()
    }

    fn maybe(&mut self, one_in: usize) -> Option<i32> {
        (self.below(one_in) == 0).then(|| self.below(4) as i32)
    }

    fn facts(&mut self, most: usize) -> Vec<(usize, bool, Amount)> {
        let first = self.below(FACTS);
        let count = self.below(most + 1);
        let one = |at| {
            let amount = Amount((self.below(5) > 0).then(|| self.below(4) as i32));
            ((first + at) % FACTS, self.below(2) == 0, amount)
        };
        (0..count).map(one).collect()
    }

    fn conditions(&mut self) -> Conditions {
        Conditions { needs: self.facts(2), unless: self.maybe(5) }
    }

    fn method(&mut self) -> Method {
        let subtask = |it: &mut Self| (it.below(COMPOUND + PRIMITIVE), it.below(4) as i32);
        let (has_each, score) = (self.below(6) == 0, self.maybe(3));
        Method {
            conditions: self.conditions(),
            has_each,
            score,
            subtasks: self.some([1, 3], subtask),
        }
    }

    fn network(&mut self) -> Network {
        let methods = |it: &mut Self| {
            let mut methods = it.some([1, 3], Self::method);
            // One method leaves every ring.
            let leaving = it.below(methods.len());
            methods[leaving].subtasks.retain(|(task, _)| *task >= COMPOUND);
            methods
        };
        let primitive = |it: &mut Self| {
            let mut gives = it.facts(2);
            for (_, _, amount) in gives.iter_mut().filter(|(_, adds, _)| *adds) {
                amount.0 = amount.0.map(|amount| amount - 2);
            }
            Primitive { conditions: it.conditions(), gives }
        };
        let mut compound = self.some([COMPOUND; 2], methods);
        let subtasks = vec![(1, 0), (2, 1), (3, 2)];
        compound[0].insert(
            0,
            Method { conditions: Conditions::default(), has_each: false, score: None, subtasks },
        );
        let start = [0; FACTS].map(|_| self.below(4) as i32);
        Network { start, compound, primitive: self.some([PRIMITIVE; 2], primitive) }
    }
}

fn list<T>(items: &[T], write: impl Fn(&T) -> String) -> String {
    items.iter().map(write).collect::<Vec<_>>().join(", ")
}

impl Amount {
    fn text(self) -> String {
        self.0.map_or("n".into(), |amount| amount.to_string())
    }
}

impl Conditions {
    fn text(&self) -> String {
        let needs = list(&self.needs, |(fact, is_least, amount)| {
            format!(
                "f{fact}: {{ at_{}: {} }}",
                if *is_least { "least" } else { "most" },
                amount.text()
            )
        });
        let when = self.unless.map_or(String::new(), |unless| format!(", when: n != {unless}"));
        format!("needs: {{ {needs} }}{when}")
    }

    fn hold(&self, state: State, n: i32) -> bool {
        self.unless != Some(n)
            && self.needs.iter().all(|&(fact, is_least, Amount(amount))| {
                let amount = amount.unwrap_or(n);
                if is_least { state[fact] >= amount } else { state[fact] <= amount }
            })
    }
}

impl Method {
    fn text(&self) -> String {
        let (each, x) =
            if self.has_each { (", each: all(orc)", "round(it.position.x)") } else { ("", "0") };
        let score = self.score.map_or(String::new(), |score| format!(", score: {score} + {x}"));
        let subtasks = list(&self.subtasks, |(task, more)| {
            format!("{{ task: t{task}, with: {{ n: (n + {more} + {x}) % 4 }} }}")
        });
        format!("{{ {}{each}{score}, do: [ {subtasks} ] }}", self.conditions.text())
    }
}

impl Network {
    fn text(&self) -> String {
        let methods =
            self.compound.iter().map(|it| format!("methods: [ {} ]", list(it, Method::text)));
        let steps = self.primitive.iter().map(|step| {
            let gives = list(&step.gives, |(fact, adds, amount)| match adds {
                true => format!("f{fact}: {{ add: {} }}", amount.text()),
                false => format!("f{fact}: {}", amount.text()),
            });
            format!("{}, gives: {{ {gives} }}", step.conditions.text())
        });
        let tasks: Vec<_> = methods.chain(steps).enumerate().collect();
        let tasks =
            list(&tasks, |(at, task)| format!("\n t{at}: {{ takes: {{ n: int }}, {task} }}"));
        let memory = list(&Vec::from_iter(0..FACTS), |at| {
            format!("f{at}: {{ type: int, start: {}, min: 0, max: {MOST} }}", self.start[*at])
        });
        let root = format!("root: {{ task: t0, with: {{ n: 1 }} }}, depth: {DEPTH}");
        file_with(
            &format!("memory: {{ {memory}, is_over: false }}"),
            &format!(
                "{{ sequence: [ {{ always_succeed: {{ htn: {{ {root}, tasks: {{ {tasks} }} }} }} }},
                   {{ set: {{ is_over: true }} }}, {{ wait: 99min }} ] }}"
            ),
        )
    }

    /// `agenda` holds each task with its argument and depth. Gives the steps and the last state.
    fn decompose(
        &self,
        agenda: &[(usize, i32, u32)],
        mut state: State,
        calls: &mut u32,
    ) -> Option<(Vec<String>, State)> {
        *calls += 1;
        let Some((&(task, n, depth), rest)) = agenda.split_first() else {
            return Some((Vec::new(), state));
        };
        let Some(methods) = self.compound.get(task) else {
            let step =
                Some(&self.primitive[task - COMPOUND]).filter(|it| it.conditions.hold(state, n))?;
            for &(fact, adds, Amount(amount)) in &step.gives {
                state[fact] =
                    (amount.unwrap_or(n) + if adds { state[fact] } else { 0 }).clamp(0, MOST);
            }
            let (steps, state) = self.decompose(rest, state, calls)?;
            return Some(([vec![format!("t{task}")], steps].concat(), state));
        };
        let mut options = Vec::new();
        for group in methods.chunk_by(|a, b| a.score.is_some() && b.score.is_some()) {
            let first = options.len();
            for method in group.iter().filter(|it| depth < DEPTH && it.conditions.hold(state, n)) {
                for &x in if method.has_each { &ORCS[..] } else { &[0] } {
                    options.push((method.score.map_or(1, |score| score + x), method, x));
                }
            }
            options[first..].sort_by_key(|(score, ..)| -score);
        }
        options.into_iter().filter(|(score, ..)| *score > 0).find_map(|(_, method, x)| {
            let subtasks =
                method.subtasks.iter().map(|(task, more)| (*task, (n + more + x) % 4, depth + 1));
            self.decompose(&subtasks.chain(rest.iter().copied()).collect::<Vec<_>>(), state, calls)
        })
    }
}

fn cast(text: &str, settings: Settings) -> Stage {
    let mut stage = Stage::with(&parse(text), settings);
    for world in &mut stage.worlds {
        ORCS.iter().for_each(|x| _ = world.spawn(Spawn::object("orc").at(at(*x as f32, 9.0))));
    }
    stage
}

/// So little work that every search is cut into slices.
fn starved() -> Settings {
    let mut settings = Settings::default();
    (settings.quick_work, settings.work_budget) = (0, 2);
    settings
}

fn compare(seeds: std::ops::Range<u64>) {
    let (mut planned, mut backtracked, count) = (0, 0, seeds.end - seeds.start);
    for seed in seeds {
        let (network, mut calls) = (Dice(Rng::new(seed)).network(), 0);
        let (text, expected) =
            (network.text(), network.decompose(&[(0, 1, 0)], network.start, &mut calls));
        let length = expected.as_ref().map_or(0, |(steps, _)| steps.len() as u32);
        planned += u64::from(length > 0);
        backtracked += u64::from(length > 0 && calls > 3 * length + 6);
        for settings in
            [Settings::default(), starved()].into_iter().take(if calls < 300 { 2 } else { 1 })
        {
            let mut stage = cast(&text, settings);
            let is_over = (0..2000).any(|_| stage.run(1).get("is_over") == true.into());
            assert!(is_over, "seed {seed}:\n{text}");
            let steps = Vec::from_iter(expected.as_ref().map(|(steps, _)| steps.join(" ")));
            assert_eq!(stage.steps(), steps, "seed {seed}:\n{text}");
            assert!(stage.reasons().iter().all(|reason| reason.starts_with("impossible: `")));
            let state = expected.as_ref().map_or(network.start, |(_, state)| *state);
            assert!(
                (0..FACTS).all(|at| stage.get(&format!("f{at}")) == state[at].into()),
                "seed {seed}"
            );
        }
    }
    assert!(
        planned > count / 3 && backtracked > count / 20,
        "{planned} and {backtracked} of {count}"
    );
}

#[test]
fn random_networks_give_the_plans_of_a_recursive_decomposition() {
    compare(0..120);
}

#[test]
#[ignore = "long"]
fn many_random_networks_give_the_plans_of_a_recursive_decomposition() {
    compare(120..3000);
}

/// The stage compares a sleeping agent with a waking one on every tick.
fn disturb(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let mut dice = Dice(Rng::new(seed));
        let bodies =
            ["{ wait: 0.1s }", "{ sequence: [ { wait: 0.05s }, { condition: f0 != n } ] }"];
        let text = (dice.network().text().replace("{ wait: 99min }", "{ wait: 0.05s }"))
            .replacen("gives:", &format!("do: {}, gives :", bodies[1]), 1)
            .replace("gives:", &format!("do: {}, gives:", bodies[0]));
        let settings = if seed % 2 == 0 { Settings::default() } else { starved() };
        let mut stage = cast(&text, settings);
        for _ in 0..25 {
            let fact = format!("f{}", dice.below(FACTS));
            stage.run(1 + dice.below(8) as u32).set(&fact, dice.below(4) as i32);
            if dice.below(6) == 0 {
                stage.load_first(&parse(&text));
            }
        }
    }
}

#[test]
fn random_changes_come_out_the_same_asleep_awake_and_through_saves() {
    disturb(0..20);
}

#[test]
#[ignore = "long"]
fn many_random_changes_come_out_the_same_asleep_awake_and_through_saves() {
    disturb(20..500);
}
