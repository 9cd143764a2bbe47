//! One run of a scenario: setting it up, and the sandbox's part of each tick.

mod save;
mod show;
mod stand_ins;

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet};

use wits::node::Problems;
use wits::{Name, Rng, Settings, World};

use crate::expectation::{ByAgent, Expectation};
use crate::game::AnyGame;
use crate::outcome::{Outcome, check_agent};
use crate::overrides::{self, Overrides};
use crate::play::Input;
use crate::scenario::{Script, add_bands, cast, multiply, populate};
use crate::{Action, Error, Game, Metrics, Scenario, Stage, Verdict, settings};

pub use save::RunSnapshot;
use stand_ins::StandIn;

/// The most agents that a run may be asked for.
const MOST_AGENTS: usize = 1_000_000;
const MOST_WARNINGS: usize = 100;

/// What the user changes about a scenario for one run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// In place of the scenario's own.
    pub seed: Option<u64>,
    /// Threads for the step; 0 for all.
    pub threads: usize,
    /// Thinks for every agent on every tick.
    pub always_awake: bool,
    /// The population.
    pub agents: Option<usize>,
    /// Each as `BRAIN_OR_AGENT.KEY=VALUE` or `game.KEY=VALUE`.
    pub set: Vec<String>,
}

/// A scenario under way.
pub struct Run {
    /// The world and what lies around it.
    pub stage: Stage,
    game: Option<Box<dyn AnyGame>>,
    name: String,
    /// Whether pictures show the time of day.
    has_clock: bool,
    /// The name of the game's rules; empty without any.
    rules: &'static str,
    /// The user's `--set`, after those of a save that was loaded.
    set: Vec<String>,
    script: Script,
    stand_ins: BTreeMap<Name, StandIn>,
    expectations: Vec<Expectation>,
    by_agent: ByAgent,
    /// The expectations that are expressions, each with its place among all.
    outcomes: Vec<(usize, Outcome)>,
    /// The names that the scenario may spawn.
    later: BTreeSet<String>,
    warnings: Vec<String>,
    /// What a person does on the next tick.
    input: Option<Input>,
}

impl Run {
    /// Sets a run up, and reports every mistake in the scenario that needs a world to be found.
    pub fn new(scenario: &Scenario, options: &Options) -> Result<Self, Error> {
        if options.agents.is_some_and(|count| count > MOST_AGENTS) {
            return Err(Error::Other(format!("a run may have at most {MOST_AGENTS} agents")));
        }
        let spec = &scenario.spec;
        let set = options
            .set
            .iter()
            .map(|setting| overrides::split(setting))
            .collect::<Result<Vec<_>, _>>()?;
        let (for_game, for_agents): (Vec<_>, Vec<_>) =
            set.into_iter().partition(|(owner, ..)| *owner == "game" && scenario.game.is_some());
        let mut stage = empty_stage(scenario, options)?;
        stage.overrides = Overrides::new(for_agents.into_iter(), &stage.brains, &mut stage.world)?;

        let (mut problems, mut warnings) = (Problems::default(), Vec::new());
        crate::scenario::clock::set(&spec["clock"], &mut stage.world, &mut problems);
        let agents = match options.agents.filter(|_| scenario.game.is_none()) {
            Some(count) => multiply(spec["agents"].items(), count, &mut stage)?,
            None => spec["agents"].items().to_vec(),
        };
        populate(scenario, &agents, &mut stage, &mut problems)?;
        warnings.append(&mut stage.warnings);
        warnings.extend(crate::scenario::placement::warnings(&stage));
        let mut game = None;
        if let Some((kind, start)) = scenario.game.and_then(|kind| Some((kind, kind.start?))) {
            let mut values = (kind.default_settings)();
            scenario
                .settings
                .iter()
                .try_for_each(|layer| settings::merge(&mut values, layer, true))?;
            for_game
                .iter()
                .try_for_each(|(_, path, value)| settings::set(&mut values, path, value))?;
            game = Some(start(values, options.agents, &mut stage)?);
        }
        warnings.extend(crate::scenario::spelling::warnings(scenario, &mut stage));
        add_bands(&spec["lod"], &mut stage.world, &mut problems);
        let later = cast::gather(spec, &mut stage);
        let script = Script::new(&spec["script"], &mut stage, &mut problems);
        let stand_ins = stand_ins::read(&spec["stand_ins"], &mut stage, &mut problems);
        warnings.append(&mut stage.warnings);
        let (mut expectations, mut outcomes) = (Vec::new(), Vec::new());
        for (place, line) in spec["expect"].items().iter().enumerate() {
            if problems.is_full() {
                break;
            }
            // A game may spawn the agent later.
            if let Some(agent) = line["agent"].given().filter(|_| game.is_none()) {
                check_agent(agent, &stage.formulas).unwrap_or_else(|error| problems.merge(error));
            }
            let Some(mut outcome) = Outcome::new(line) else {
                expectations.push(Expectation::new(line, scenario.rate));
                continue;
            };
            match outcome.check(&mut stage.formulas) {
                Ok(clashes) => warnings.extend(clashes),
                Err(error) => problems.merge(error),
            }
            outcome.begin(&stage.world);
            outcomes.push((place, outcome));
        }
        problems.finish(())?;
        warnings.extend(crate::scenario::spelling::of_expressions(scenario, &stage));
        warnings.truncate(MOST_WARNINGS);
        stage.overrides.open(&stage.brains, &mut stage.world)?;

        stage.world.set_explaining(!outcomes.is_empty());
        stage.world.set_tracing(!expectations.is_empty());
        Ok(Self {
            stage,
            game,
            name: scenario.name().into(),
            has_clock: spec["clock"].is_given(),
            rules: scenario.game.map_or("", |kind| kind.name),
            set: options.set.clone(),
            script,
            stand_ins,
            by_agent: ByAgent::new(&expectations),
            expectations,
            outcomes,
            later,
            warnings,
            input: None,
        })
    }

    /// Gives the next step, and only that one, what a person does. With none the script plays.
    pub fn control(&mut self, input: Option<&Input>) {
        self.input = input.map(Input::tidied);
    }

    /// Runs one tick. The world's output then holds what it gave.
    pub fn step(&mut self) -> Result<(), Error> {
        let now = self.stage.world.tick();
        self.script.play(&mut self.stage)?;
        while let Some(action) = self.stage.actions.take_due(now) {
            self.finish(&action)?;
        }
        self.stage.world.step();
        let output = self.stage.world.output();
        for entry in output.trace() {
            self.by_agent.observe(entry, &mut self.expectations);
        }
        output.cancels().iter().for_each(|cancel| _ = self.stage.actions.remove(cancel.ticket));
        for mut action in
            output.requests().map(|request| Action::new(request, now)).collect::<Vec<_>>()
        {
            let own = self
                .game
                .as_mut()
                .map(|game| game.begin(&action, &mut self.stage))
                .transpose()?
                .flatten();
            let own = own
                .or(action.jump_seconds())
                .map(|seconds| self.stage.world.tick_rate().ticks(seconds.into()));
            action.due = now.plus(
                own.or(self.stand_ins.get(&action.name).map(|stand_in| stand_in.ticks))
                    .unwrap_or(1)
                    .max(1),
            );
            self.stage.actions.add(action);
        }
        self.stage.move_bodies()?;
        self.carry_jumps()?;
        let input = self.input.take();
        if let Some(game) = &mut self.game {
            game.control(input.as_ref(), &mut self.stage)?;
            game.update(&mut self.stage)?;
        }
        for (_, outcome) in &mut self.outcomes {
            outcome.observe(now, &self.stage.world, &mut self.stage.formulas);
        }
        Ok(())
    }

    /// Moves each platformer that is in the air along its arc, unless the game refuses the jump.
    fn carry_jumps(&mut self) -> Result<(), Error> {
        let Stage { world, actions, .. } = &mut self.stage;
        let succeeds =
            |action: &&Action| self.stand_ins.get(&action.name).is_none_or(|it| it.succeeds);
        for action in actions.iter().filter(succeeds) {
            let seconds = match world.tick() {
                now if now >= action.due => f32::INFINITY,
                now => world.tick_rate().seconds(now.since(action.began)) as f32,
            };
            if let Some(at) =
                action.jump_position(seconds).filter(|_| world.body(action.agent()).is_some())
            {
                world.set_pose(
                    action.agent(),
                    at,
                    action.arg("velocity").position().unwrap_or_default().with_z(0.0),
                )?;
            }
        }
        Ok(())
    }

    fn finish(&mut self, action: &Action) -> Result<(), Error> {
        let mind = self.stage.world.mind(action.agent());
        if mind.is_ok_and(|mind| mind.requests().any(|open| open.ticket == action.ticket)) {
            let stand_in = self.stand_ins.get(&action.name);
            let succeeded = stand_in
                .is_none_or(|it| it.succeeds && !it.has_lost_target(action, &self.stage.world))
                && self
                    .game
                    .as_mut()
                    .map_or(Ok(true), |game| game.finish(action, &mut self.stage))?;
            if let Some(exit) = action.link_exit(&self.stage.world).filter(|_| succeeded) {
                self.stage.world.teleport(action.agent(), exit)?;
            }
            self.stage.world.complete(action.ticket, succeeded);
            if let Some(stand_in) = stand_in.filter(|_| succeeded) {
                stand_in.take_effect(action, &mut self.stage)?;
            }
        }
        Ok(())
    }

    /// Runs for this much game time.
    pub fn run_for(&mut self, seconds: f64) -> Result<(), Error> {
        (0..self.stage.world.tick_rate().ticks(seconds)).try_for_each(|_| self.step())
    }

    /// Switches the trace on, or off unless expectations need it.
    pub fn set_tracing(&mut self, is_on: bool) {
        self.stage.world.set_tracing(is_on || !self.expectations.is_empty());
    }

    /// The game's figures so far.
    pub fn metrics(&self) -> Metrics {
        self.game.as_ref().map_or_else(Vec::new, |game| game.metrics(&self.stage))
    }

    /// One of the game's figures.
    pub fn metric(&self, name: &str) -> Option<f64> {
        self.metrics().into_iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// The game's rules, if they are a `G`, with the stage.
    pub fn game<G: Game>(&mut self) -> Option<(&mut G, &mut Stage)> {
        Some(((self.game.as_deref_mut()? as &mut dyn Any).downcast_mut()?, &mut self.stage))
    }

    /// The scenario's expectations, as they stand.
    pub fn expectations(&self) -> Vec<Verdict> {
        let mut all: Vec<_> =
            self.expectations.iter().map(|it| it.verdict(self.stage.world.tick())).collect();
        for (place, outcome) in &self.outcomes {
            all.insert(*place, outcome.verdict(&self.stage.world));
        }
        all
    }

    /// What is odd about the scenario, though it can run.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A hash of the world, the sandbox and the game.
    pub fn state_hash(&self) -> u64 {
        let own = serde_json::to_vec(&(&self.stage.rng, &self.stage.actions)).unwrap_or_default();
        let game = self.game.as_ref().and_then(|game| game.state().ok()).unwrap_or_default();
        let fold = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3);
        own.iter().chain(&game).fold(self.stage.world.state_hash(), fold)
    }
}

fn empty_stage(scenario: &Scenario, options: &Options) -> Result<Stage, Error> {
    let seed = options.seed.unwrap_or(scenario.seed());
    let mut settings = Settings::default();
    (settings.seed, settings.tick_rate) = (seed, scenario.rate);
    (settings.threads, settings.always_awake) = (options.threads, options.always_awake);
    let mut world = World::new(settings);
    scenario.map.iter().for_each(|map| world.set_level(map.level.clone()));
    world.set_geometry(scenario.model.geometry.clone());
    let objects = scenario.map.iter().flat_map(|map| &map.objects).chain(&scenario.model.objects);
    Ok(Stage {
        warnings: Vec::new(),
        brains: scenario
            .brains
            .iter()
            .map(|brain| world.add_brain(brain))
            .collect::<Result<_, _>>()?,
        world,
        rng: Rng::new(seed),
        objects: objects.cloned().collect(),
        actions: Default::default(),
        overrides: Overrides::default(),
        formulas: Default::default(),
        spawn_counts: Default::default(),
    })
}
