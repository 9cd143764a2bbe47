//! `join`, `leave`, `take_role` and `give_role`. Each asks in one think, and learns how that went in
//! the next.

use bytemuck::{Pod, Zeroable};
use serde::{Deserialize, Serialize};

use crate::base::{EntityId, Name};
use crate::brain::{
    Behavior, Child, Compiler, Context, Expr, Failure, Field, GroupRequest, Registry, Shape, Spec,
    Status, Type, Value,
};

pub(crate) fn register(registry: &mut Registry) {
    let about = "Joins the group of a name, and founds it if there is none. Given an entity, it joins that group or that entity's, and fails if there is none.";
    registry.node("join", about, Shape::Expr, |spec, compiler| Join(compiler.group(spec)));
    let about = "Leaves the agent's group, if it is in one, and succeeds.";
    registry.node("leave", about, Shape::fields([]), |_, _| Leave);

    let role = || Field::required("role", Shape::Expr, "A name, or `none`.");
    let limit = || Field::optional("limit", Shape::Expr, "The most members that may have it.");
    let child = Field::optional("do", Shape::Node, "What to do in it. The role ends with this.");
    let about = "Takes a role in the agent's group. It fails with no group or no room, and when the role is lost before its child ends.";
    let settings = Shape::Expr.or(Shape::fields([role(), limit(), child]));
    registry.node("take_role", about, settings, |spec, compiler| SetRole {
        child: spec["do"].given().map(|child| compiler.child(child)),
        ..SetRole::new(spec, compiler)
    });
    let member = Field::required("to", Shape::Expr, "A member of a group.");
    let about = "Gives a member a role. It fails if that one is in no group, or there is no room.";
    registry.node(
        "give_role",
        about,
        Shape::fields([member, role(), limit()]),
        |spec, compiler| {
            let member = Some(compiler.expression(&spec["to"], Type::Entity));
            SetRole { member, ..SetRole::new(spec, compiler) }
        },
    );
}

/// What a node has asked for.
#[derive(Clone, Copy, Default, Pod, Zeroable, Serialize, Deserialize)]
#[repr(C)]
struct Asked {
    /// The first tick on which the answer is there.
    settled_at: u64,
    entity: EntityId,
    name: Name,
}

impl Asked {
    fn ask(&mut self, request: GroupRequest, context: &mut Context) -> Status {
        context.ask_group(request);
        self.settled_at = context.now().plus(1).0;
        Status::Running
    }

    fn is_open(&self, context: &Context) -> bool {
        context.now().0 < self.settled_at
    }
}

struct Join(Expr);

impl Join {
    fn is_done(asked: &Asked, context: &Context) -> bool {
        let groups = context.frame.env.scene.map(|scene| &scene.groups);
        let own = groups.and_then(|groups| groups.get(groups.membership(context.me())?.group));
        own.is_some_and(|own| match asked.name {
            Name::NONE => own.id == asked.entity,
            name => own.name == name,
        })
    }
}

impl Behavior for Join {
    type State = Asked;
    const SLEEPS: bool = true;

    fn start(&self, asked: &mut Asked, context: &mut Context) -> Status {
        let Some(scene) = context.frame.env.scene else { return Status::Failure };
        let request = match context.value(&self.0) {
            Value::Name(name) => {
                asked.name = name;
                GroupRequest::JoinNamed(name)
            }
            other => {
                let reader = context.reader();
                let group = other.entity().and_then(|id| reader.group_around(id));
                let Some(group) = group else { return Status::Failure };
                asked.entity = group.id;
                GroupRequest::Join(group.id)
            }
        };
        if Self::is_done(asked, context) && !context.has_asked_group() {
            return Status::Success;
        }
        if scene.groups.is_within(asked.entity, context.me()) {
            // Any group between the two may leave.
            context.stay_awake();
            return Status::Failure;
        }
        asked.ask(request, context)
    }

    fn resume(&self, asked: &mut Asked, context: &mut Context) -> Status {
        let is_unfounded = || {
            let scene = context.frame.env.scene.filter(|scene| !scene.entities.is_full());
            asked.name != Name::NONE
                && scene.is_some_and(|it| it.groups.named(asked.name).is_none())
        };
        match asked.is_open(context) {
            true => Status::Running,
            false if Self::is_done(asked, context) => Status::Success,
            // A group is founded as the frame ends, and a frame may have many ticks.
            false if is_unfounded() => asked.ask(GroupRequest::JoinNamed(asked.name), context),
            false => Status::Failure,
        }
    }
}

struct Leave;

impl Behavior for Leave {
    type State = Asked;
    const SLEEPS: bool = true;

    fn start(&self, asked: &mut Asked, context: &mut Context) -> Status {
        if context.reader().membership(context.me()).is_none() && !context.has_asked_group() {
            return Status::Success;
        }
        asked.ask(GroupRequest::Leave, context)
    }

    fn resume(&self, asked: &mut Asked, context: &mut Context) -> Status {
        if asked.is_open(context) { Status::Running } else { Status::Success }
    }
}

struct SetRole {
    /// The agent itself unless given.
    member: Option<Expr>,
    role: Expr,
    limit: Option<Expr>,
    child: Option<Child>,
}

impl SetRole {
    fn new(spec: &Spec, compiler: &mut Compiler) -> Self {
        let role = compiler.role(spec.short_for("role"));
        Self {
            member: None,
            role,
            limit: compiler.optional(&spec["limit"], Type::Int),
            child: None,
        }
    }

    fn is_held(asked: &Asked, context: &Context) -> bool {
        context.reader().membership(asked.entity).is_some_and(|it| it.role == asked.name)
    }

    fn fail(member: EntityId, context: &mut Context) -> Status {
        let is_member = context.reader().membership(member).is_some();
        context.holds().note_failure(if is_member { Failure::Taken } else { Failure::NoGroup });
        Status::Failure
    }
}

impl Behavior for SetRole {
    type State = Asked;
    const SLEEPS: bool = true;

    fn start(&self, asked: &mut Asked, context: &mut Context) -> Status {
        let given = |member| context.value(member).entity().unwrap_or_default();
        let member = self.member.as_ref().map_or(context.me(), given);
        let role = context.value(&self.role).name().unwrap_or_default();
        let limit = self.limit.as_ref().map(|limit| context.number(limit) as usize);
        (asked.entity, asked.name) = (member, role);
        if !context.has_asked_group() {
            if Self::is_held(asked, context) {
                return self.resume(asked, context);
            }
            let reader = context.reader();
            let group = reader.membership(member).and_then(|it| reader.group_around(it.group));
            let scene = group.and(reader.scene());
            if !scene.is_some_and(|scene| scene.groups.has_room(member, role, limit)) {
                return Self::fail(member, context);
            }
        }
        asked.ask(GroupRequest::Role { member, role, limit }, context)
    }

    fn resume(&self, asked: &mut Asked, context: &mut Context) -> Status {
        if asked.is_open(context) {
            return Status::Running;
        }
        if !Self::is_held(asked, context) {
            return Self::fail(asked.entity, context);
        }
        let status = self.child.map_or(Status::Success, |child| context.run(child));
        if status != Status::Running {
            self.cancel(asked, context);
        }
        status
    }

    fn cancel(&self, asked: &Asked, context: &mut Context) {
        if self.child.is_some() {
            context.ask_group(GroupRequest::Release(asked.name));
        }
    }
}
