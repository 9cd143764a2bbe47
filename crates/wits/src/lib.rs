//! Engine-free, deterministic NPC middleware.

mod base;
mod brain;
mod decide;
pub mod format;
pub mod navigate;
pub mod sense;
mod standard;
pub mod steer;
mod world;

pub use base::{EntityId, Name, Tick, TickRate};
pub use base::{Level, LevelError, Material, MaterialId, Nearest, Rng, SpatialIndex, ground, lift};
pub use brain::{ActiveNode, Explanation, Sensed, Waking, Why};
pub use brain::{
    Args, Body, Brain, Cancel, Cue, Detail, Error, FileError, Key, Mind, Output, Registry,
};
pub use brain::{Request, Role, Status, Ticket, TraceEntry, Type, Value, Warning};
pub use decide::planner::plan;
pub use decide::utility;
pub use glam::{self, Vec2, Vec3};
pub use world::{Activity, Damage, Effect};
pub use world::{
    Answerer, Link, PathRequest, PathTicket, Ray, Settings, Snapshot, Spawn, Steering, World,
};
pub use world::{record, save};

/// Writes a brain in Rust instead of a file.
pub mod build {
    pub use crate::brain::{
        BrainBuilder, MachineBuilder, Node, Spec, StateBuilder, TransitionBuilder,
    };
}

/// What a game needs to write its own nodes and functions. The built-in ones use no more.
pub mod node {
    pub use bytemuck;

    pub use crate::brain::UnusedEvents;
    pub use crate::brain::{
        ActionCall, Assignments, Behavior, Call, Child, Compiler, Context, EventCall,
    };
    pub use crate::brain::{
        Expr, Failure, Field, Function, Gait, Hold, Intent, Motion, NodeState, Outcome,
    };
    pub use crate::brain::{Shape, Spec, StateParams, Status, Storage, Stored, Target, Timer};
    pub use crate::brain::{Work, Worker};
}
