//! Seeded crafting games, with rules and a Dijkstra's search of their own.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use wits::Rng;
use wits::plan::{Domain, Need, State};

/// The bound of a memory key that has none.
pub const HUGE: i32 = 200_000_000;

/// A variable and the least and most that it may be.
pub type Test = (usize, i32, i32);

#[derive(Clone, Debug, Default)]
pub struct Recipe {
    pub cost: u32,
    pub tests: Vec<Test>,
    pub adds: Vec<(usize, i32)>,
    pub sets: Vec<(usize, i32)>,
}

/// Every variable is from 0 to its `max`, and sums stop there.
#[derive(Debug, Default)]
pub struct Game {
    pub max: Vec<i32>,
    pub start: Vec<i32>,
    pub recipes: Vec<Recipe>,
    pub goal: Vec<Test>,
}

pub fn passes(tests: &[Test], values: &[i32]) -> bool {
    tests.iter().all(|&(variable, low, high)| (low..=high).contains(&values[variable]))
}

fn roll(rng: &mut Rng, low: i32, high: i32) -> i32 {
    low + rng.below((high - low + 1) as usize) as i32
}

impl Recipe {
    pub fn makes(good: usize, amount: i32, cost: i32) -> Self {
        Self { cost: cost as u32, adds: vec![(good, amount)], ..Self::default() }
    }

    pub fn from(mut self, good: usize, amount: i32) -> Self {
        if self.adds.iter().all(|add| add.0 != good) {
            self.tests.push((good, amount, HUGE));
            self.adds.push((good, -amount));
        }
        self
    }

    pub fn needs(mut self, variable: usize, value: i32) -> Self {
        self.tests.push((variable, value, value));
        self
    }

    pub fn sets(mut self, variable: usize, value: i32) -> Self {
        self.sets.push((variable, value));
        self
    }

    pub fn costs(cost: u32) -> Self {
        Self { cost, ..Self::default() }
    }
}

impl Game {
    fn variable(&mut self, max: i32) -> usize {
        self.max.push(max);
        self.start.push(0);
        self.max.len() - 1
    }

    /// Wants up to `most` each of the last `wanted` goods. The seed's low bits add other ways and by-products, tools,
    /// places, bags, trade, and exact goals.
    pub fn random(seed: u64, goods: usize, wanted: usize, most: i32) -> Self {
        let (rng, mut game) = (&mut Rng::new(seed), Self::default());
        let [ways, tools, places, bags, trade, exact] =
            [0, 1, 2, 3, 4, 5].map(|bit| seed >> bit & 1 == 1);
        let raw = (goods / 3).max(1 + usize::from(goods > 2));
        for good in 0..goods {
            let max = match good < goods - wanted {
                true if bags => roll(rng, 8, 20),
                false if bags => most + roll(rng, 8, 20),
                _ => HUGE,
            };
            game.variable(max);
            game.start[good] = if rng.chance(0.3) { roll(rng, 0, 5) } else { 0 };
            for _ in 0..1 + usize::from(ways && rng.chance(0.6)) {
                let batch = if rng.chance(0.5) { 1 } else { roll(rng, 2, 4) };
                let mut recipe = Recipe::makes(good, batch, roll(rng, 1, 6) + batch);
                for _ in 0..if good < raw { 0 } else { roll(rng, 1, 2) } {
                    recipe = recipe.from(rng.below(good), roll(rng, 1, batch.clamp(2, 3)));
                }
                let extra = rng.below(goods);
                if ways && rng.chance(0.2) && recipe.adds.iter().all(|add| add.0 != extra) {
                    recipe.adds.push((extra, 1));
                }
                game.recipes.push(recipe);
            }
        }
        for good in 0..if tools { raw.min(2.max(goods / 4)) } else { 0 } {
            let (tool, mut build) = (game.variable(1), Recipe::default());
            build = build
                .from(good, roll(rng, 1, 3))
                .from(rng.below(goods.min(raw + 2)), roll(rng, 1, 3));
            (build.cost, build.sets) = (roll(rng, 1, 6) as u32, vec![(tool, 1)]);
            let mut gather = Recipe::makes(good, roll(rng, 1, 2), 1);
            gather.tests.push((tool, 1, 1));
            game.recipes.extend([build, gather]);
        }
        if tools {
            let (bench, mut build) = (game.variable(1), Recipe::default().from(0, 2));
            (build.cost, build.sets) = (3, vec![(bench, 1)]);
            let mut last = game.recipes.iter_mut().filter(|it| it.adds[0] > (goods - 1, 0));
            last.next().expect("each good has a recipe").tests.push((bench, 1, 1));
            game.recipes.push(build);
        }
        if trade {
            let coins = game.variable(HUGE);
            game.recipes.push(Recipe::makes(coins, 1, 3));
            for _ in 0..goods.div_ceil(4) {
                game.recipes
                    .push(Recipe::makes(coins, roll(rng, 2, 6), 1).from(rng.below(goods), 1));
                game.recipes
                    .push(Recipe::makes(rng.below(goods), 1, 1).from(coins, roll(rng, 1, 5)));
            }
        }
        if places {
            game.add_places(rng, if goods > 5 { 4 } else { 3 });
        }
        for good in goods - wanted..goods {
            let count = roll(rng, (most + 1) / 2, most);
            game.goal.push((good, count, if exact && rng.chance(0.4) { count } else { HUGE }));
        }
        if exact && wanted < goods {
            game.goal.push((0, 0, roll(rng, 1, 4)));
        }
        game
    }

    /// Gives most recipes a place. Travel is from anywhere, or along roads.
    fn add_places(&mut self, rng: &mut Rng, count: i32) {
        let (at, has_roads) = (self.variable(count - 1), rng.chance(0.5));
        for recipe in &mut self.recipes {
            let place = roll(rng, 0, count - 1);
            recipe.tests.extend(rng.chance(0.7).then_some((at, place, place)));
        }
        for to in 0..count {
            for from in (0..count).filter(|from| if has_roads { *from != to } else { *from == to })
            {
                let tests = Vec::from_iter(has_roads.then_some((at, from, from)));
                let cost = roll(rng, 2, 9) as u32;
                self.recipes.push(Recipe { cost, tests, sets: vec![(at, to)], adds: Vec::new() });
            }
        }
        self.goal.extend(rng.chance(0.3).then_some((at, 0, 0)));
    }

    pub fn step(&self, recipe: &Recipe, values: &[i32]) -> Option<Vec<i32>> {
        let mut next = passes(&recipe.tests, values).then(|| values.to_vec())?;
        for &(variable, amount) in &recipe.adds {
            next[variable] = (next[variable] + amount).clamp(0, self.max[variable]);
        }
        recipe.sets.iter().for_each(|&(variable, value)| next[variable] = value);
        Some(next)
    }

    pub fn is_solved_by(&self, mut steps: impl Iterator<Item = usize>) -> bool {
        let end =
            steps.try_fold(self.start.clone(), |now, step| self.step(&self.recipes[step], &now));
        end.is_some_and(|end| passes(&self.goal, &end))
    }

    /// The least cost, which is infinite if there is no plan. None if that takes more than `states` to tell.
    pub fn dijkstra(&self, states: usize) -> Option<f64> {
        let mut open = BinaryHeap::from([Reverse((0, self.start.clone()))]);
        let mut closed = HashSet::new();
        while let Some(Reverse((cost, values))) = open.pop() {
            if passes(&self.goal, &values) {
                return Some(f64::from(cost));
            }
            if closed.len() > states {
                return None;
            }
            if closed.insert(values.clone()) {
                for recipe in &self.recipes {
                    let next = self.step(recipe, &values).filter(|next| !closed.contains(next));
                    open.extend(next.map(|next| Reverse((cost + recipe.cost, next))));
                }
            }
        }
        Some(f64::INFINITY)
    }

    pub fn compile(&self) -> (Domain, State, Vec<Need>) {
        let mut builder = Domain::builder();
        let facts: Vec<_> = self.max.iter().map(|&max| builder.int("variable", 0..=max)).collect();
        let need = |&(variable, low, high): &Test| facts[variable].between(low, high);
        for recipe in &self.recipes {
            let adds = recipe.adds.iter().map(|it| facts[it.0].adds_clamped(it.1));
            let gives = adds.chain(recipe.sets.iter().map(|it| facts[it.0].becomes(it.1)));
            builder.action("recipe", recipe.cost.into(), recipe.tests.iter().map(need), gives);
        }
        let domain = builder.build().unwrap();
        let mut state = domain.state();
        facts.iter().zip(&self.start).for_each(|(&fact, &value)| state.set(fact, value));
        (domain, state, self.goal.iter().map(need).collect())
    }
}
