//! What a scenario file may hold.

use wits::node::{Field, Shape};

use super::influence::stamp_shape;
use super::navigation::{link_shape, mesh_shape};
use super::{groups, lod};

/// The JSON Schema of a scenario file.
pub fn scenario_schema() -> String {
    wits::format::schema(&shape(), "Wits scenario")
}

/// What a scenario file may hold.
pub fn shape() -> Shape {
    let stand_in = Shape::fields([
        Field::optional("takes", Shape::Duration, "How long it takes; one tick unless given."),
        Field::optional(
            "result",
            Shape::words(["success", "failure", "never"]),
            "How it ends; success unless given.",
        ),
        Field::optional("effects", Shape::list(line(false)), "What its success does, in order."),
    ]);
    let relations = Shape::map(Shape::map(Shape::words(["friendly", "neutral", "hostile"])));
    Shape::fields([
        Field::required(
            "wits",
            Shape::Count,
            "The format's version: start the file with `wits: 1`.",
        ),
        Field::required("scenario", Shape::Text, "The scenario's name."),
        Field::optional("game", Shape::Text, "A sample game whose rules apply."),
        Field::optional("settings", values(), "That game's own settings."),
        Field::optional(
            "brains",
            Shape::Text.or(Shape::list(Shape::Text)),
            "Brain files, relative to this file.",
        ),
        Field::optional(
            "kinds",
            Shape::Text.or(Shape::list(Shape::Text)),
            "Files of smart objects, for the brains that take `offers`.",
        ),
        Field::optional("level", Shape::Text.or(level()), "A level file; open ground without it."),
        Field::optional("navmesh", mesh_shape(), "Finds paths on a navmesh, and not on the grid."),
        Field::optional("links", Shape::list(link_shape()), "Ladders, jumps and the like."),
        Field::optional("seconds", Shape::Duration, "Game time to run; 10 unless given."),
        super::clock::field(),
        Field::optional("seed", Shape::Count, "Fixes every random choice; 0 unless given."),
        Field::optional("tick_rate", Shape::Count, "Ticks in a second; 60 unless given."),
        Field::optional(
            "routes",
            Shape::map(Shape::list(Shape::Position)),
            "Named lists of points.",
        ),
        Field::optional(
            "relations",
            relations,
            "How each faction regards others; hostile unless given.",
        ),
        Field::optional(
            "influence",
            wits::Layer::shape(),
            "Layers of influence, and how each fades.",
        ),
        Field::optional("agents", Shape::list(entity(true)), "The characters."),
        Field::optional("objects", Shape::list(entity(false)), "Inert things."),
        Field::optional("groups", Shape::list(groups::shape()), "Groups that others join."),
        Field::optional(
            "stand_ins",
            Shape::map(stand_in),
            "How the game would answer each action.",
        ),
        Field::optional(
            "lod",
            lod::bands_shape(),
            "Level of detail: distant agents work less often.",
        ),
        Field::optional("script", Shape::list(line(true)), "What happens, and when."),
        Field::optional("expect", Shape::list(expectation()), "What must come true."),
    ])
}

fn values() -> Shape {
    Shape::map(Shape::Any)
}

pub(super) fn material_fields() -> [Field; 5] {
    [
        Field::optional("height", Shape::Number, "How high it stands if it is solid, for flyers."),
        Field::optional("solid", Shape::Flag, "Whether it stops movement."),
        Field::optional("cost", Shape::Number, "The cost of one unit of it; open ground is 1."),
        Field::optional(
            "sight",
            Shape::Number,
            "The share of sight range left after one unit of it.",
        ),
        Field::optional(
            "sound",
            Shape::Number,
            "The share of hearing range left after one unit of it.",
        ),
    ]
}

fn level() -> Shape {
    let material = Shape::fields(material_fields());
    let mapping = |key, about| Field::optional(key, Shape::map(Shape::Text), about);
    Shape::fields([
        Field::required("file", Shape::Text, "A text, Moving AI, Tiled, LDtk, glTF or OBJ file."),
        Field::optional("name", Shape::Text, "Which level of an LDtk project."),
        Field::optional(
            "materials",
            Shape::map(material),
            "New materials, and changes to built-in ones.",
        ),
        mapping("layers", "The material of each layer, by its name."),
        mapping("classes", "The material of each tile class or named IntGrid value."),
        mapping("values", "The material of each IntGrid value or tile id."),
    ])
}

fn entity(is_agent: bool) -> Shape {
    entity_at(is_agent, Shape::Position.or(Shape::Text))
}

fn entity_at(is_agent: bool, at: Shape) -> Shape {
    let common = [
        Field::optional("name", Shape::Text, "What the trace, the script and `--set` call it."),
        Field::optional("kind", Shape::Text, "What it is, for `is(x, kind)`."),
        Field::optional(
            "at",
            at,
            "Where it starts: a point, or the name of an object on the level; the origin unless given.",
        ),
        Field::optional("facing", Shape::Position, "The way it looks; +x unless given."),
        Field::optional(
            "stamps",
            Shape::list(stamp_shape(true)),
            "Its steady stamps of influence.",
        ),
        Field::optional("faction", Shape::Text, "Its side."),
        Field::optional("radius", Shape::Number, "Its size on the ground."),
        Field::optional(
            "visibility",
            Shape::Number,
            "Scales the range at which it is seen; 1 unless given.",
        ),
        Field::optional(
            "solid",
            Shape::Flag,
            "Whether agents keep clear of it; unless given, all but objects.",
        ),
        Field::optional(
            "slots",
            Shape::Count.or(Shape::map(Shape::Count)),
            "How many can claim it at once, 1 unless given; or that number for each named slot.",
        ),
        Field::optional(
            "stats",
            values(),
            "Its stats. Without a brain: values that brains can read as `it.key`.",
        ),
    ];
    let own = [
        Field::optional(
            "brain",
            Shape::Text,
            "One of the brains. Without it, only the script moves it.",
        ),
        Field::optional("memory", values(), "First values for its memory."),
        Field::optional("lod", lod::own_shape(), "Its own level of detail, wherever it is."),
    ];
    let common = common.into_iter().chain(groups::member_fields());
    Shape::fields(common.chain(own.into_iter().filter(|_| is_agent)))
}

/// A line of the script, or an effect of a stand-in.
fn line(is_script: bool) -> Shape {
    let at = is_script.then(|| Field::required("at", Shape::Duration, "When."));
    let spawned = || entity_at(true, Shape::Expr);
    Shape::fields(at.into_iter().chain(groups::member_fields()).chain([
        Field::optional("agent", Shape::Text, "The agent or object that it happens to. In an effect also an argument, and the one who acts unless given."),
        Field::optional("when", Shape::Expr, "It happens only if this is true."),
        Field::optional("brain", Shape::Text, "The brain whose params `set` changes."),
        Field::optional("set", values(), "Keys to write."),
        Field::optional("add", Shape::map(Shape::Expr), "Amounts to add to keys."),
        Field::optional("send", Shape::Text, "An event to send."),
        Field::optional("event", Shape::Text, "The same as `send`."),
        Field::optional("with", values(), "The event's arguments."),
        Field::optional("teleport", Shape::Expr, "Where to put it."),
        Field::optional("facing", Shape::Expr, "The way to turn it."),
        Field::optional("faction", Shape::Text, "Its new side."),
        Field::optional("stun", Shape::Duration, "How long to stun it."),
        Field::optional(
            "knock_back",
 Shape::Expr,
            "A velocity to throw it at, for as long as `stun`.",
        ),
        Field::optional("noise", Shape::Number, "The loudness of a noise that it makes."),
        Field::optional("spawn", spawned().or(Shape::list(spawned())), "New agents and objects."),
        Field::optional("stamp", stamp_shape(false), "Stamps a layer of influence once."),
        Field::optional("despawn", Shape::Flag, "Removes it."),
        Field::optional("cell", Shape::Position, "A cell of the level to change."),
        Field::optional("material", Shape::Text, "That cell's new material."),
    ]))
}

fn expectation() -> Shape {
    Shape::fields([
        Field::optional("always", Shape::Expr, "It must be true on every tick."),
        Field::optional("eventually", Shape::Expr, "It must be true on some tick."),
        Field::optional("at_end", Shape::Expr, "It must be true when the run ends, or at `by`."),
        Field::optional("event", Shape::words(crate::trace::EVENTS), "A kind of trace event."),
        Field::optional("agent", Shape::Text, "Who reads the expression, or whose event it is."),
        Field::optional("name", Shape::Text, "The event's name."),
        Field::optional("result", Shape::words(["success", "failure"]), "The result of a `done`."),
        Field::optional("target", Shape::Text, "The target of a `choose`."),
        Field::optional("after", Shape::Duration, "Only ticks from this time on count."),
        Field::optional("by", Shape::Duration, "Only ticks up to this time count."),
        Field::optional("count", Shape::Count, "It must happen exactly this often."),
        Field::optional("never", Shape::Flag, "It must not happen."),
    ])
}
