//! `formation`.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::slots::SHAPES;
use super::{LEAST_SPACING, MOST_CATCH_UP, MOST_LENGTH};
use crate::base::{EntityId, MinMax, Name, Tick, Type, Value, ground, lift};
use crate::brain::{
    Behavior, Child, Compiler, Context, Explanation, Expr, Failure, Hold, Intent, Motion, MoveKind,
    Registry, Shape, Spec, Status, Target, fields,
};
use crate::scene::{Duty, Enlistment, Formation, Offset, Pattern, Scene, Size};

pub(super) const KIND: &str = "formation";
/// Seconds after which a follower that found no path looks again.
const RETRY: f64 = 0.5;

pub(in crate::sim) fn register(registry: &mut Registry) {
    let settings = Shape::fields(fields![
        /// `wedge`, `line`, `column` or `ring`, or an expression that gives one; `wedge` unless given.
        optional "shape": Shape::Expr,
        /// In place of a shape: the followers' slots, each as `[right, ahead]` of the leader.
        optional "offsets": Shape::list(Shape::Position),
        /// The distance between neighbors; five times the agent's radius unless given.
        optional "spacing": Shape::Expr,
        /// Who may take part; the agent's group unless given.
        optional "members": Shape::Expr,
        /// Whom the others follow. Unless given: the group's leader, or the first of `members`.
        optional "leader": Shape::Expr,
        /// Where the leader marches. All succeed once they stand there in their slots.
        optional "to": Shape::Expr,
        /// How near to that the leader must come.
        optional "range": Shape::Expr,
        /// In place of `to`: what the leader does. All end as that does.
        optional "do": Shape::Node,
        /// A factor on a follower's speed while it is behind; 1.25 unless given.
        optional "catch_up": Shape::Expr,
    ]);
    let about = "Keeps a slot around a leader, or leads at a pace that the others can keep. Each member runs it.";
    registry.node(KIND, about, Shape::Expr.or(settings), FormationNode::new);
}

struct FormationNode {
    shape: Option<Expr>,
    offsets: Option<Arc<[Offset]>>,
    spacing: Option<Expr>,
    members: Option<Expr>,
    leader: Option<Expr>,
    catch_up: Option<Expr>,
    to: Option<Expr>,
    range: Option<Expr>,
    /// What the leader does: `do`, or a move to `to`.
    child: Option<Child>,
}

#[derive(Clone, Copy, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C, packed(4))]
struct Marching {
    hold: Hold,
    /// 1 once the child has failed, and 2 once it has succeeded.
    outcome: u32,
    /// On the agent's own clock, plus one. 0 unless it waits to look for a path again.
    failed_at: u64,
}

impl FormationNode {
    fn new(spec: &Spec, compiler: &mut Compiler) -> Self {
        let shape = spec.short_for("shape");
        for (one, other) in [("shape", "offsets"), ("to", "do")] {
            if spec[one].is_given() && spec[other].is_given() {
                compiler
                    .problems()
                    .add(&spec[other], format!("give `{one}` or `{other}`, not both"));
            }
        }
        if spec["range"].is_given() && !spec["to"].is_given() {
            compiler.problems().add(&spec["range"], "`range` needs `to` beside it");
        }
        for (key, least, most) in
            [("spacing", LEAST_SPACING, MOST_LENGTH), ("catch_up", 1.0, MOST_CATCH_UP)]
        {
            if spec[key].number().is_some_and(|it| !(least..=most).contains(&(it as f32))) {
                compiler
                    .problems()
                    .add(&spec[key], format!("`{key}` must be from {least} to {most}"));
            }
        }
        let offsets = spec["offsets"].items().iter().filter_map(Spec::position);
        let offsets: Arc<[_]> = offsets.map(|it| Vec2::new(it.x, 0.0 - it.z)).collect();
        if offsets.len() > Formation::MOST_MEMBERS
            || offsets.iter().any(|it| it.abs().max_element() > MOST_LENGTH)
        {
            let message = format!(
                "give up to {} offsets, each within {MOST_LENGTH}",
                Formation::MOST_MEMBERS
            );
            compiler.problems().add(&spec["offsets"], message);
        }
        let mut steady = |spec: &Spec, ty| spec.given().map(|spec| compiler.steady(spec, ty));
        let mut node = Self {
            shape: steady(shape, Type::Name),
            offsets: spec["offsets"].given().map(|_| offsets),
            spacing: steady(&spec["spacing"], Type::Number),
            members: steady(&spec["members"], Type::List),
            leader: steady(&spec["leader"], Type::Entity),
            catch_up: steady(&spec["catch_up"], Type::Number),
            to: steady(&spec["to"], Type::Position),
            range: steady(&spec["range"], Type::Number),
            child: spec["do"].given().map(|child| compiler.child(child)),
        };
        let fixed = node.shape.as_ref().and_then(|shape| shape.as_constant()?.name());
        if fixed.is_some_and(|name| !SHAPES.map(Name::new).contains(&name)) {
            compiler.problems().unknown(shape, "shape", SHAPES);
        }
        SHAPES.into_iter().for_each(|word| _ = compiler.name(word));
        // A mistake in these has been reported once already.
        if node.to.is_some() && node.to.iter().chain(&node.range).all(|it| !it.is_broken()) {
            let given = ["to", "range"].into_iter().filter(|key| spec[*key].is_given());
            let settings = given.fold(Spec::map(), |map, key| map.with(key, spec[key].clone()));
            node.child =
                Some(compiler.child(&Spec::map().with("move_to", settings.with("track", true))));
        }
        node
    }

    /// None if there is nobody to follow, or the agent is not among the members.
    fn leader(&self, scene: &Scene, context: &Context) -> Option<EntityId> {
        let (me, entities) = (context.me(), context.entities());
        let given = self
            .leader
            .as_ref()
            .map(|it| context.value(it).entity().filter(|id| entities.exists(*id)));
        let of_group = || {
            let group = entities.exists(me).then(|| scene.groups.membership(me))??.group;
            entities.exists(group).then(|| scene.groups.get(group))?.map(|it| it.leader)
        };
        let Some(members) = &self.members else { return given.unwrap_or_else(of_group) };
        let (usual, mut first, mut has_me, mut has_usual) = (of_group(), None, false, false);
        context.each(members, |id| {
            first = first.or_else(|| entities.exists(id).then_some(id));
            (has_me, has_usual) = (has_me || id == me, has_usual || Some(id) == usual);
        });
        let leader = given.flatten().or(usual.filter(|_| has_usual)).or(first);
        leader.filter(|leader| has_me || *leader == me)
    }

    fn enlistment(&self, leader: EntityId, state: &Marching, context: &Context) -> Enlistment {
        let number = |expr: &Option<Expr>| expr.as_ref().map(|it| context.number(it) as f32);
        let usual = || {
            1.5 * Size::of(context.reader().body(context.me()).map_or(0.0, |it| it.radius)).meter
        };
        let shape = self.shape.as_ref().and_then(|it| context.value(it).name()).unwrap_or_default();
        let spacing = number(&self.spacing)
            .unwrap_or_else(usual)
            .at_least(LEAST_SPACING)
            .at_most(MOST_LENGTH);
        Enlistment {
            agent: context.me(),
            leader,
            node: context.node,
            pattern: Pattern { shape, spacing, offsets: self.offsets.clone() },
            catch_up: number(&self.catch_up).unwrap_or(1.25).at_least(1.0).at_most(MOST_CATCH_UP),
            outcome: (state.outcome > 0).then_some(state.outcome == 2),
        }
    }

    fn run(&self, state: &mut Marching, is_starting: bool, context: &mut Context) -> Status {
        let (me, Some(scene)) = (context.me(), context.frame.env.scene) else {
            context.holds().note_failure(Failure::NoWorld);
            return Status::Failure;
        };
        if scene.is_group(me) {
            context
                .warn(KIND, "a group has no body to march with: have its members run `formation`");
            return Status::Failure;
        }
        let Some(leader) = self.leader(scene, context) else {
            context.remark(|_, out| _ = out.add("reason", "no leader, or not a member"));
            return Status::Failure;
        };
        let formation = scene.formation(leader);
        let member = formation.and_then(|it| it.member(me));
        context.frame.watch.topic(Formation::topic(leader));
        if member.is_none()
            && formation.is_some_and(|it| it.members.len() >= Formation::MOST_MEMBERS)
        {
            context.remark(|_, out| _ = out.add("reason", "the formation is full"));
            return Status::Failure;
        }
        if let Some(ending) =
            member.and_then(|it| it.ending).filter(|_| !is_starting && self.child.is_some())
        {
            return ending.into();
        }
        if leader == me {
            context.holds().release(state.hold);
            if let Some(child) = self.child.filter(|_| state.outcome == 0) {
                state.outcome = match context.run_once(child) {
                    Status::Running => 0,
                    Status::Failure => 1,
                    Status::Success => 2,
                };
            }
        } else {
            self.child.into_iter().for_each(|child| context.cancel(child));
            state.outcome = 0;
            if member.is_some()
                && !is_starting
                && formation.is_some_and(|it| self.has_arrived(it, context))
            {
                return member.is_some_and(|it| !it.is_cut_off()).into();
            }
            let catch_up = member.map_or(1.0, |it| it.enlistment.catch_up);
            member
                .and_then(|it| it.duty)
                .into_iter()
                .for_each(|it| follow(it, catch_up, state, context));
        }
        let enlistment = self.enlistment(leader, state, context);
        if is_starting || member.is_none_or(|it| it.enlistment != enlistment) {
            if is_starting || member.is_none() {
                let name = context.is_tracing().then(|| scene.entities.describe(leader));
                context.trace(KIND, &name.unwrap_or_default());
            }
            context.effects += 1;
            context.output.enlistments.push(enlistment);
            context.stay_awake();
        }
        Status::Running
    }

    /// Whether all stand around a leader that is at `to`, and that does not run the node to say so.
    fn has_arrived(&self, formation: &Formation, context: &Context) -> bool {
        let is_there = |to: &Expr| {
            let (to, leader) =
                (context.value(to).position()?, context.entities().body(formation.leader)?);
            let range = self.range.as_ref().map_or(0.0, |it| context.number(it) as f32);
            Some(
                leader.position.distance(to) <= range.at_least(formation.pattern.as_ref()?.spacing),
            )
        };
        formation.is_settled
            && formation.member(formation.leader).is_none()
            && self.to.as_ref().and_then(is_there) == Some(true)
    }
}

/// Holds the move or the facing that carries out a duty.
fn follow(duty: Duty, catch_up: f32, state: &mut Marching, context: &mut Context) {
    let motion = |kind, point, pace, range| {
        Intent::Move(Motion { pace, ..Motion::new(kind, Target::Point(point), range) })
    };
    let (held, outcome) = (context.intent(state.hold), context.outcome(state.hold));
    // Neighbors that merge would collide if they went straight on, so a follower dodges only what is near.
    let radius = context.reader().body(context.me()).map_or(0.0, |body| body.radius);
    let intent = match duty {
        Duty::Stand(_) if matches!(held, Some(Intent::Face(_))) => return,
        Duty::Stand(way) => {
            let Some(body) = context.entities().body(context.me()) else { return };
            let far = 1e3 * Size::of(radius).meter;
            Intent::Face(Target::Point(body.position + lift(way * far, 0.0)))
        }
        Duty::Walk(velocity) => {
            motion(MoveKind::Along, lift(velocity, 0.0), velocity.length(), 2.0 * radius)
        }
        Duty::FindPath(point) => motion(MoveKind::Path, point, catch_up, 0.0),
    };
    if let (Some(Intent::Move(old)), Intent::Move(new)) = (held, intent)
        && old.move_kind == new.move_kind
    {
        match outcome {
            None => return context.holds().update(state.hold, intent),
            Some(Ok(())) => {}
            Some(Err(_)) => {
                if state.failed_at == 0 {
                    state.failed_at = context.clock().0 + 1;
                }
                if !context.has_passed(Tick(state.failed_at - 1), context.tick_rate().ticks(RETRY))
                {
                    return;
                }
            }
        }
    }
    context.holds().release(state.hold);
    (state.hold, state.failed_at) = (context.hold(intent), 0);
}

impl Behavior for FormationNode {
    type State = Marching;
    const SLEEPS: bool = true;

    fn start(&self, state: &mut Marching, context: &mut Context) -> Status {
        self.run(state, true, context)
    }

    fn resume(&self, state: &mut Marching, context: &mut Context) -> Status {
        self.run(state, false, context)
    }

    fn explain(&self, _: &Marching, context: &mut Context, out: &mut Explanation) {
        let Some(scene) = context.frame.env.scene else { return };
        let formation = self.leader(scene, context).and_then(|leader| scene.formation(leader));
        let Some((formation, member)) =
            formation.and_then(|it| Some((it, it.member(context.me())?)))
        else {
            return;
        };
        out.add("leader", Value::from(formation.leader));
        out.add("members", Value::from(formation.members.len() as f64));
        if formation.leader == context.me() {
            formation
                .speed_limit
                .into_iter()
                .for_each(|it| _ = out.add("speed_limit", Value::from(it)));
        } else if let Some((point, body)) = member.point.zip(scene.body(context.me())) {
            out.add("slot", Value::from(point));
            out.add("off_by", Value::from(ground(point - body.position).length()));
            out.add(
                "doing",
                match member.duty {
                    _ if member.is_cut_off() => "is cut off",
                    Some(Duty::FindPath(_)) => "finds a path to its slot",
                    _ if member.offset != Some(member.slot) => "makes room",
                    Some(Duty::Stand(_)) => "stands in its slot",
                    _ => "keeps pace",
                },
            );
        }
    }
}
