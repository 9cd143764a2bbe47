//! One step of a plan, and how it is carried out: move, then act.

use bytemuck::{CheckedBitPattern, NoUninit, Zeroable};
use serde::{Deserialize, Serialize};

use super::{Facts, Gift, Need, Sensor};
use crate::base::StateHasher;
use crate::brain::{Child, Compiler, Context, Expr, Spec, Status, Target, Type, Value};
use crate::scene::Size;

/// A planner's action, or a task network's primitive task.
pub(crate) struct Step {
    pub name: String,
    pub when: Option<Expr>,
    pub needs: Vec<Need>,
    pub gives: Vec<Gift>,
    pub commits: bool,
    place: Option<Place>,
    body: Option<Child>,
}

/// Where a step is done.
struct Place {
    at: Expr,
    range: Option<Expr>,
    /// The `move_to` that goes there.
    approach: Child,
}

#[derive(Clone, Copy, PartialEq, NoUninit, CheckedBitPattern, Zeroable, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[repr(u32)]
pub(crate) enum Phase {
    /// Nothing has been planned or traced yet.
    Fresh = 0,
    Idle = 1,
    /// The step has yet to start.
    Ready = 2,
    Move = 3,
    Arrived = 4,
    Act = 5,
}

/// How things stood as a step began.
#[derive(Clone, Copy)]
pub(crate) struct StepStart {
    predicted: u64,
    effects: u32,
}

/// What came of a step that succeeded as it began.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum StepResult {
    AsPlanned,
    /// The step changed none of its predicted facts, though the plan waits for such a change.
    InVain,
    /// The same, but it changed something and no other step could stand in, so it may yet get there.
    NotYet,
}

impl Phase {
    #[inline]
    pub fn has_plan(self) -> bool {
        !matches!(self, Self::Fresh | Self::Idle)
    }

    /// As the trace and explanations give it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Fresh | Self::Idle => "idle",
            Self::Move => "move",
            Self::Ready | Self::Arrived | Self::Act => "act",
        }
    }
}

impl Step {
    /// The caller has given names to `takes`, which needs and gifts may use as values.
    pub fn compile(
        name: &Spec,
        spec: &Spec,
        takes: &[(String, Type)],
        facts: &mut Facts,
        compiler: &mut Compiler,
    ) -> Self {
        let gives = spec["gives"].entries().iter();
        Self {
            name: name.word().into(),
            needs: facts.needs(&spec["needs"], takes, compiler),
            gives: gives.filter_map(|entry| facts.gift(entry, takes, compiler)).collect(),
            when: spec["when"].given().map(|when| compiler.steady(when, Type::Bool)),
            place: Place::compile(spec, compiler),
            body: spec["do"].given().map(|body| compiler.alternative(body)),
            commits: spec["commit"].flag().unwrap_or(false),
        }
    }

    /// The child that runs in a phase.
    #[inline]
    pub fn child(&self, phase: Phase) -> Option<Child> {
        match phase {
            Phase::Move => self.place.as_ref().map(|place| place.approach),
            Phase::Act => self.body,
            _ => None,
        }
    }

    /// Goes from ready or arrived to the next phase. Call [`Step::run`] next.
    #[inline]
    pub fn begin(&self, phase: &mut Phase, sensors: &[Sensor], context: &mut Context) -> StepStart {
        let is_far = |place: &Place| !context.quietly(|context| place.is_in_range(context));
        let moves = *phase == Phase::Ready && self.place.as_ref().is_some_and(is_far);
        *phase = if moves { Phase::Move } else { Phase::Act };
        if let Some(entry) = context.trace("phase", phase.word()) {
            entry.add("action", self.name.as_str());
        }
        StepStart { predicted: self.predicted(sensors, context), effects: context.side_effects() }
    }

    /// Runs the move or the act that is under way, if any. Only the act's end is a success.
    #[inline]
    pub fn run(&self, phase: &mut Phase, context: &mut Context) -> Status {
        if !matches!(phase, Phase::Move | Phase::Act) {
            return Status::Running;
        }
        match self.child(*phase).map_or(Status::Success, |child| context.run(child)) {
            Status::Success if *phase == Phase::Move => {
                *phase = Phase::Arrived;
                Status::Running
            }
            status => status,
        }
    }

    /// Writes `gives` to memory.
    pub fn give(&self, arguments: &[Value], context: &mut Context) {
        self.gives.iter().for_each(|gift| gift.write(arguments, context));
    }

    pub fn stop(&self, context: &mut Context) {
        let children = [Phase::Move, Phase::Act].into_iter().flat_map(|phase| self.child(phase));
        children.for_each(|child| context.cancel(child));
    }

    /// The gifts to derived facts.
    pub fn predictions(&self) -> impl Iterator<Item = &Gift> {
        self.gives.iter().filter(|gift| gift.key.is_none())
    }

    /// A hash of the derived facts that it predicts, as they stand.
    #[inline]
    fn predicted(&self, sensors: &[Sensor], context: &mut Context) -> u64 {
        let mut hasher = StateHasher::new();
        for sensor in self.predictions().map(|gift| &sensors[gift.fact as usize]) {
            hasher.word(context.quietly(|context| sensor.sense(context)) as u64);
        }
        hasher.finish()
    }

    /// Judges a step that has succeeded and given in the tick of its `start`. The plan waits for the
    /// facts that `matter`, and `rivals` are the other steps that it could use.
    pub fn judge<'a>(
        &self,
        (start, arguments): (StepStart, &[Value]),
        matters: impl Fn(u32) -> bool,
        rivals: impl Iterator<Item = &'a Self> + Clone,
        sensors: &[Sensor],
        context: &mut Context,
    ) -> StepResult {
        let has_moved = self.predicted(sensors, context) != start.predicted;
        let did_nothing = context.side_effects() == start.effects;
        let has_rival = |gift: &Gift| {
            rivals.clone().flat_map(|rival| &rival.gives).any(|other| other.fact == gift.fact)
        };
        let mut is_unmet = |gift: &Gift| {
            let sensor = &sensors[gift.fact as usize];
            context.quietly(|context| sensor.sense(context)) != gift.code(sensors, arguments)
        };
        let is_owed = |gift: &&Gift| matters(gift.fact) && (gift.adds || is_unmet(gift));
        let mut owed = self.predictions().filter(is_owed).peekable();
        if has_moved || owed.peek().is_none() {
            StepResult::AsPlanned
        } else if did_nothing || owed.any(has_rival) {
            StepResult::InVain
        } else {
            StepResult::NotYet
        }
    }
}

#[inline]
pub(crate) fn allows(when: &Option<Expr>, context: &Context) -> bool {
    when.as_ref().is_none_or(|when| context.truth(when))
}

impl Place {
    fn compile(spec: &Spec, compiler: &mut Compiler) -> Option<Self> {
        if !spec["at"].is_given() {
            for key in ["range", "pace", "track"] {
                compiler
                    .problems()
                    .add(&spec[key], format!("`{key}` has a meaning only with `at`"));
            }
            return None;
        }
        let at = compiler.target(&spec["at"]);
        let range = spec["range"].given().map(|range| compiler.steady(range, Type::Number));
        let mut settings = Spec::map().with("to", spec["at"].clone());
        for key in ["range", "pace"].into_iter().filter(|key| spec[key].is_given()) {
            settings = settings.with(key, spec[key].clone());
        }
        if spec["track"].flag().unwrap_or(!at.is_random() && at.as_constant().is_none()) {
            settings = settings.with("track", true);
        }
        Some(Self {
            at,
            range,
            approach: compiler.alternative(&Spec::map().with("move_to", settings)),
        })
    }

    /// False where it cannot be told, which leaves the matter to `move_to`.
    fn is_in_range(&self, context: &Context) -> bool {
        let within = || {
            let (me, target) = (context.entities().body(context.me())?, context.target(&self.at)?);
            let range = self.range.as_ref().map_or(0.0, |range| context.number(range) as f32);
            let tolerance = Size::of(me.radius).tolerance();
            let range = match target {
                _ if range > 0.0 => range,
                Target::Entity(id) => me.radius + context.entities().body(id)?.radius + tolerance,
                Target::Point(_) => tolerance,
            };
            Some(me.position.distance(context.entities().position(target)?) <= range)
        };
        !self.at.is_random() && within() == Some(true)
    }
}
