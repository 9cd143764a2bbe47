//! The values that a node chooses among: the points of a grid, a ring or a route, cover, or the
//! entities of a list.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::expr::Reader;
use super::{Compiler, Context, Expr, Field, Shape, Spec, Type, Value, fields};
use crate::base::{Level, ground, lift};

/// The most points of one grid or ring.
const MOST_POINTS: f64 = 100_000.0;
const TOO_MANY: &str = "a grid or a ring needs a spacing above 0, and at most 100,000 points";
const TOO_WIDE: &str = "the circle holds too much of the level to search for cover";

/// A compiled source of candidates. It gives them in a fixed order.
pub(crate) enum Candidates {
    /// By rows: from the least z to the greatest, and within a row from the least x.
    Grid {
        circle: Circle,
        spacing: Expr,
    },
    /// From +x, turning toward +z.
    Ring {
        circle: Circle,
        count: Expr,
    },
    Cover {
        circle: Circle,
        against: Option<Expr>,
        is_high: Option<bool>,
    },
    Route(Expr),
    List(Expr),
}

pub(crate) struct Circle {
    around: Option<Expr>,
    radius: Expr,
}

impl Circle {
    fn fields() -> [Field; 2] {
        fields![
            /// The center; the agent unless given.
            optional "around": Shape::Expr,
            /// How far from the center.
            required "radius": Shape::Expr,
        ]
    }

    fn compile(spec: &Spec, compiler: &mut Compiler) -> Self {
        let radius = compiler.expression(&spec["radius"], Type::Number);
        if fixed(&radius).is_some_and(|radius| radius < 0.0) {
            compiler.problems().add(&spec["radius"], "a radius cannot be negative");
        }
        Self { around: compiler.optional(&spec["around"], Type::Position), radius }
    }

    /// None for a center that is none, and for a negative radius.
    fn read(&self, reader: &Reader) -> Option<(Vec3, f32)> {
        let center = match &self.around {
            Some(around) => around.op.value(reader).position()?,
            None => reader.pose(reader.frame.me)?.position,
        };
        Some((center, self.radius.op.number(reader) as f32)).filter(|(_, radius)| *radius >= 0.0)
    }
}

fn fixed(expr: &Expr) -> Option<f64> {
    expr.as_constant().filter(|_| !expr.is_broken())?.number()
}

/// The radius of a grid in steps, if the grid is within the limit. Rounding must not lose the
/// points that lie on the rim.
fn steps(radius: f64, spacing: f64) -> Option<f64> {
    let steps = radius / spacing * (1.0 + 1e-6);
    (spacing > 0.0 && steps * steps * std::f64::consts::PI <= MOST_POINTS).then_some(steps)
}

impl Candidates {
    pub fn shape() -> Shape {
        let within =
            |own: &[Field]| Shape::fields(Circle::fields().into_iter().chain(own.to_vec()));
        Shape::Expr.or(Shape::fields(fields![
            /// The points `around + spacing * (i, j)` within the radius and outside walls.
            optional "grid": within(&fields![
                /// Between neighbors; 1 unless given.
                optional "spacing": Shape::Expr,
            ]),
            /// Points evenly spread on a circle, outside walls.
            optional "ring": within(&fields![
                /// How many; 16 unless given.
                optional "count": Shape::Expr,
            ]),
            /// Places beside walls and props.
            optional "cover": within(&fields![
                /// A threat, as an entity or a position. The cover must lie between.
                optional "against": Shape::Expr,
                /// High cover hides, and low cover can be shot over; `any` unless given.
                optional "height": Shape::words(["high", "low", "any"]),
            ]),
            /// The points of a route.
            optional "route": Shape::Expr,
            /// The entities of a list.
            optional "list": Shape::Expr,
        ]))
    }

    pub fn compile(spec: &Spec, compiler: &mut Compiler) -> Self {
        let Some((kind, settings)) = spec.entries().first() else {
            return Self::of_expression(spec, compiler);
        };
        if let Some((second, _)) = spec.entries().get(1) {
            compiler.problems().add(second, format!("there is one source, and it is `{kind}`"));
        }
        let number = |key, ty, usual: f32, compiler: &mut Compiler| {
            compiler.optional(&settings[key], ty).unwrap_or(Expr::constant(usual, ty))
        };
        let (candidates, fits) = match kind.word() {
            "grid" => {
                let circle = Circle::compile(settings, compiler);
                let spacing = number("spacing", Type::Number, 1.0, compiler);
                let radius = fixed(&circle.radius).unwrap_or_default();
                let fits = fixed(&spacing).is_none_or(|spacing| steps(radius, spacing).is_some());
                (Self::Grid { circle, spacing }, fits)
            }
            "ring" => {
                let circle = Circle::compile(settings, compiler);
                let count = number("count", Type::Int, 16.0, compiler);
                let fits = fixed(&count).is_none_or(|count| count <= MOST_POINTS);
                (Self::Ring { circle, count }, fits)
            }
            "cover" => {
                let circle = Circle::compile(settings, compiler);
                let against = settings["against"].given().map(|threat| compiler.target(threat));
                let height = settings["height"].text().filter(|height| *height != "any");
                (Self::Cover { circle, against, is_high: height.map(|it| it == "high") }, true)
            }
            "route" => (Self::Route(compiler.expression(settings, Type::Route)), true),
            "list" => (Self::List(compiler.expression(settings, Type::List)), true),
            // The shape has reported it.
            _ => (Self::List(Expr::broken(Type::List)), true),
        };
        if !fits {
            compiler.problems().add(kind, TOO_MANY);
        }
        candidates
    }

    fn of_expression(spec: &Spec, compiler: &mut Compiler) -> Self {
        let expr = compiler.any_expression(spec);
        match expr.ty() {
            _ if expr.is_broken() => Self::List(expr),
            Type::List => Self::List(expr),
            Type::Route | Type::Name => Self::Route(compiler.expression(spec, Type::Route)),
            found => {
                let message = format!("expected a list or a route, found {found}");
                let help = "for the points around it, write `{ grid: { around: .., radius: 5 } }`";
                compiler.problems().add_with_help(spec, message, help);
                Self::List(Expr::broken(Type::List))
            }
        }
    }

    /// All that it evaluates.
    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let (circle, own) = match self {
            Self::Grid { circle, spacing: own } | Self::Ring { circle, count: own } => {
                (Some(circle), Some(own))
            }
            Self::Cover { circle, against, .. } => (Some(circle), against.as_ref()),
            Self::Route(own) | Self::List(own) => (None, Some(own)),
        };
        circle.into_iter().flat_map(|it| it.around.iter().chain([&it.radius])).chain(own)
    }

    /// The type of each candidate: an entity or a position.
    pub fn ty(&self) -> Type {
        if matches!(self, Self::List(_)) { Type::Entity } else { Type::Position }
    }

    /// Whether it stands in for something that has been reported, so that its type means nothing.
    pub fn is_broken(&self) -> bool {
        matches!(self, Self::List(list) if list.is_broken())
    }

    /// The circle in which it looks for cover, if it does.
    pub fn cover_circle(&self, context: &Context) -> Option<(Vec3, f32)> {
        if let Self::Cover { circle, .. } = self { circle.read(&context.reader()) } else { None }
    }

    /// Visits each candidate. A source that is too large gives none, and a warning's text.
    pub fn each(
        &self,
        context: &Context,
        mut visit: impl FnMut(Value),
    ) -> Result<(), &'static str> {
        let reader = &context.reader();
        let mut offer =
            |point| outside_walls(point, context).into_iter().for_each(|it| visit(it.into()));
        match self {
            Self::Grid { circle, spacing } => {
                let Some((center, radius)) = circle.read(reader) else { return Ok(()) };
                let spacing = context.number(spacing) as f32;
                let steps = steps(radius.into(), spacing.into()).ok_or(TOO_MANY)?;
                for row in -(steps as i32)..=steps as i32 {
                    let half = (steps * steps - f64::from(row * row)).sqrt() as i32;
                    for column in -half..=half {
                        offer(center + lift(Vec2::new(column as f32, row as f32) * spacing, 0.0));
                    }
                }
            }
            Self::Ring { circle, count } => {
                let Some((center, radius)) = circle.read(reader) else { return Ok(()) };
                let count = Some(context.number(count)).filter(|it| *it <= MOST_POINTS);
                let count = count.ok_or(TOO_MANY)? as u32;
                for index in 0..count {
                    let (sin, cos) = libm::sincosf(TAU * index as f32 / count as f32);
                    offer(center + lift(Vec2::new(cos, sin) * radius, 0.0));
                }
            }
            Self::Cover { circle, against, is_high } => {
                let threat = against.as_ref().map(|threat| context.value(threat));
                let Some(circle) = circle.read(reader) else { return Ok(()) };
                let mut points = Vec::new();
                cover(reader, circle, threat, *is_high, &mut points).ok_or(TOO_WIDE)?;
                points.into_iter().for_each(|point| visit(point.into()));
            }
            Self::Route(route) => {
                let name = context.value(route).name().unwrap_or_default();
                let points = reader.scene().map_or(&[][..], |scene| scene.route(name));
                points.iter().for_each(|point| visit((*point).into()));
            }
            Self::List(list) => context.each(list, |id| visit(id.into())),
        }
        Ok(())
    }
}

/// The point, unless it is in a cell that is solid to the agent. On the game's navmesh, the point
/// of the nearest floor above or below it. For a platformer, the point at which a move there ends.
fn outside_walls(point: Vec3, context: &Context) -> Option<Vec3> {
    let point = Some(point).filter(|point| point.is_finite())?;
    let Some(scene) = context.scene() else { return Some(point) };
    let terrain = scene.terrain_of(context.me());
    match terrain.ground().floors().filter(|_| !terrain.is_seen_from_the_side()) {
        Some(mesh) => {
            let under = scene.place_under(scene.body(context.me())?, point);
            Some(point.with_y(mesh.height_at(under)?))
        }
        None => {
            let (x, z) = Level::cell_at(ground(point));
            if terrain.level.as_ref().is_some_and(|level| level.is_solid(x, z)) {
                return None;
            }
            let jumper = scene.body(context.me()).filter(|_| terrain.is_seen_from_the_side());
            Some(jumper.map_or(point, |body| scene.place_under(body, point)))
        }
    }
}

/// None if the circle is too wide. A threat that is none or despawned leaves no cover.
fn cover(
    reader: &Reader,
    (center, radius): (Vec3, f32),
    threat: Option<Value>,
    is_high: Option<bool>,
    points: &mut Vec<Vec3>,
) -> Option<()> {
    let Some((scene, body)) = reader.scene().zip(reader.pose(reader.frame.me)) else {
        return Some(());
    };
    let threat = match threat.map(|threat| reader.sight_end(threat)) {
        Some(None) => return Some(()),
        threat => threat.flatten(),
    };
    let walkable = scene.walkable(body, &reader.frame.env.avoidance());
    let fits = scene.cover_near(body, &walkable, (center, radius), |cover| {
        let shields = |(threat, eye)| {
            let heights = [eye, body.sight_height()];
            cover.faces(threat, body.radius)
                && !(cover.is_high && scene.terrain.in_sight([threat, cover.position], heights))
        };
        if is_high.is_none_or(|wanted| wanted == cover.is_high)
            && points.last() != Some(&cover.position)
            && threat.is_none_or(shields)
        {
            points.push(cover.position);
        }
    });
    fits.then_some(())
}

impl Reader<'_> {
    /// Where an entity or a position is, and the height at which a line of sight ends there. A bare
    /// position is taken as if someone like the agent stood on it.
    pub fn sight_end(&self, target: Value) -> Option<(Vec3, f32)> {
        let body = self.pose(target.entity().unwrap_or(self.frame.me));
        let position = target.position().or(target.entity().and(body).map(|it| it.position))?;
        Some((position, body.map_or(0.0, |body| body.sight_height())))
    }
}
