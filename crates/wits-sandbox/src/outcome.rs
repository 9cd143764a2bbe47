//! Expectations that are expressions: `always`, `eventually` and `at_end`.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use wits::node::Spec;
use wits::{
    EntityId, Explanation, Expression, FileError, Reading, Subject, Tick, Type, Why, World,
};

use crate::expectation::{Verdict, window};
use crate::formulas::{self, Formulas};
use crate::{trace, values};

/// The keys that hold an expectation's expression.
pub(crate) const KINDS: [&str; 3] = ["always", "eventually", "at_end"];

pub(crate) struct Outcome {
    spec: Spec,
    kind: &'static str,
    /// As last compiled. None while a game has yet to spawn the agent.
    expression: Option<Arc<Expression>>,
    pub progress: Progress,
}

/// What a run has seen of an outcome so far. The names of its fields are part of the save format.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Progress {
    /// The first and the last tick on which the expression was read.
    read: Option<(Tick, Tick)>,
    /// The entities that it names and that have been there.
    present: BTreeSet<String>,
    /// What decided it for good.
    settled: Option<Finding>,
}

/// What one tick showed.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub tick: Tick,
    pub holds: bool,
    /// Why the expression could not be read.
    pub trouble: Option<String>,
    pub values: Option<Explanation>,
    pub why: Option<Why>,
}

impl Outcome {
    /// None for a line that is about an event.
    pub fn new(spec: &Spec) -> Option<Self> {
        let kind = KINDS.into_iter().find(|kind| spec[kind].is_given())?;
        Some(Self { spec: spec.clone(), kind, expression: None, progress: Progress::default() })
    }

    /// The line as it was written.
    pub fn text(&self) -> String {
        self.spec.to_string()
    }

    /// Compiles the expression before the run, and gives its warnings.
    pub fn check(&mut self, formulas: &mut Formulas) -> Result<Vec<String>, FileError> {
        let label = self.spec["agent"].word().to_string();
        let brain = formulas.scope.brain(&label).cloned();
        let subject = match &brain {
            Some(brain) => Subject::Agent(brain),
            None if label.is_empty() => Subject::Nobody,
            None if formulas.scope.has(&label) => Subject::Entity(&label),
            None => return Ok(Vec::new()),
        };
        let expression = self.compile(subject, formulas)?;
        Ok(formulas::clashes(&self.spec[self.kind], &expression))
    }

    fn compile(
        &mut self,
        subject: Subject,
        formulas: &mut Formulas,
    ) -> Result<Arc<Expression>, FileError> {
        let spec = &self.spec[self.kind];
        self.expression = None;
        let expression = formulas.get((spec, Some(Type::Bool)), subject, ("", &[]))?;
        if expression.is_random() {
            return Err(FileError::at(spec, "an expectation cannot be random"));
        }
        Ok(self.expression.insert(expression).clone())
    }

    /// The one who reads it: no entity if the line names none, and nothing if that one is not there.
    fn agent(&self, world: &World) -> Option<EntityId> {
        self.spec["agent"].text().map_or(Some(EntityId::NONE), |label| world.find(label))
    }

    /// Reads the expression after the step of `tick`.
    pub fn observe(&mut self, tick: Tick, world: &World, formulas: &mut Formulas) {
        let agent = self.agent(world);
        let mut trouble = None;
        if let Some(id) = agent.filter(|_| self.progress.settled.is_none()) {
            let brain = world.mind(id).ok().map(|mind| mind.brain());
            if !self.expression.as_ref().is_some_and(|it| it.is_for(brain)) {
                world.add_to_scope(&mut formulas.scope);
                trouble = self.compile(formulas::subject(world, id), formulas).err();
            }
        }
        let named = self.expression.iter().flat_map(|it| it.entities());
        let new =
            named.filter(|it| !self.progress.present.contains(*it) && world.find(it).is_some());
        self.progress.present.extend(new.cloned().collect::<Vec<_>>());
        if let Some(error) = trouble {
            let trouble = Some(error.problems()[0].summary());
            self.progress.settled = Some(Finding { trouble, ..self.find(tick, world) });
        }

        let window = window(&self.spec, world.tick_rate());
        let is_last = tick == *window.end();
        let is_due = window.contains(&tick) && (self.kind != "at_end" || is_last);
        // With no `after`, the time starts when the agent is spawned.
        let is_awaited = agent.is_none() && self.progress.read.is_none();
        let waits = is_awaited && (self.kind != "always" || !self.spec["after"].is_given());
        if self.progress.settled.is_some() || !is_due || waits && !is_last {
            return;
        }
        self.progress.read = Some((self.progress.read.map_or(tick, |(first, _)| first), tick));
        let holds = self.holds(tick, world);
        if is_last || holds == (self.kind == "eventually") {
            self.progress.settled = Some(self.find(tick, world));
        }
    }

    fn reading(&self, tick: Tick, world: &World) -> Option<(&Expression, Reading<'static>)> {
        let mut reading = Reading::by(self.agent(world)?);
        reading.at_last_tick = tick < world.tick();
        Some((self.expression.as_deref()?, reading))
    }

    fn holds(&self, tick: Tick, world: &World) -> bool {
        self.reading(tick, world).and_then(|(it, reading)| world.evaluate(it, reading))
            == Some(true.into())
    }

    fn find(&self, tick: Tick, world: &World) -> Finding {
        let (holds, agent) = (self.holds(tick, world), self.agent(world));
        let reading = self.reading(tick, world).filter(|_| !holds);
        Finding {
            tick,
            holds,
            trouble: agent.is_none().then(|| format!("`{}` is not there", self.spec["agent"])),
            values: reading.and_then(|(it, reading)| world.explain(it, reading)),
            why: agent.filter(|_| !holds).and_then(|id| world.why(id).ok()),
        }
    }

    /// The verdict if the run ends here.
    pub fn verdict(&self, world: &World) -> Verdict {
        let (end, rate) = (world.tick(), world.tick_rate());
        let (window, time) = (window(&self.spec, rate), |tick: Tick| rate.seconds(tick.0));
        let is_open = self.progress.settled.is_none() && end <= *window.end();
        let verdict =
            |is_met, told| Verdict { line: self.text(), is_met, is_open, told, finding: None };
        let is_short = end < *window.start() || self.spec["by"].is_given() && end < *window.end();
        let short = || format!("the run ends at {:.2}s, before that time is over", time(end));
        let finding = match (&self.progress.settled, self.progress.read) {
            (Some(finding), _) => finding.clone(),
            (None, _) if is_short && self.kind != "eventually" => return verdict(false, short()),
            (None, _) if self.kind == "at_end" && end <= *window.end() => self.find(end, world),
            (None, Some((_, last))) => self.find(last, world),
            (None, None) if self.agent(world).is_none() => self.find(end, world),
            (None, None) => return verdict(false, "no tick of the run is in that time".into()),
        };
        let mut named = self.expression.iter().flat_map(|it| it.entities());
        let absent =
            named.find(|it| !self.progress.present.contains(*it) && world.find(it).is_none());
        let at = format!("{:.2}s (tick {})", time(finding.tick), finding.tick.0);
        // A change since the last step is no tick of the run.
        let holds = match (&self.progress.settled, self.kind) {
            (None, "always") => self.progress.read.is_some(),
            (None, "eventually") => false,
            _ => finding.holds,
        };
        let told = match (&finding.trouble, self.kind, absent) {
            (_, _, Some(absent)) if holds => {
                return verdict(false, format!("`{absent}` was never there"));
            }
            (_, "always", _) if holds => {
                let first = self.progress.read.unwrap_or_default().0;
                format!("held from {:.2}s to {:.2}s", time(first), time(finding.tick))
            }
            _ if holds => format!("true at {at}"),
            (Some(trouble), "eventually", _) => format!("never true, and at {at} {trouble}"),
            (Some(trouble), ..) => format!("at {at} {trouble}"),
            (None, "eventually", _) => format!("never true, and still false at {at}"),
            (None, ..) => format!("false at {at}"),
        };
        Verdict { finding: (!holds).then_some(finding), ..verdict(holds, trace::printable(&told)) }
    }

    /// Notes who is there before the first step.
    pub fn begin(&mut self, world: &World) {
        let named = self.expression.iter().flat_map(|it| it.entities());
        self.progress.present.extend(named.filter(|it| world.find(it).is_some()).cloned());
    }
}

/// Refuses an `agent` that the scenario neither has nor spawns.
pub(crate) fn check_agent(agent: &Spec, formulas: &Formulas) -> Result<(), FileError> {
    if formulas.scope.has(agent.word()) {
        return Ok(());
    }
    Err(values::unknown(agent, "agent or object", formulas.scope.labels()))
}
