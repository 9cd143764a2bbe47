//! The keys of a brain's `body` that say where it can go and how: `costs`, `links`, `flight` and
//! `platformer`.

use super::BodyRules;
use crate::base::{MinMax, Name, Rounded, Value};
use crate::brain::lint::NameKind;
use crate::brain::{Compiler, Expr, Field, Reader, Shape, Spec, Type, fields};
use crate::scene::{Access, Flight, Jumping, Link, Mobility, MovementMode};

/// No length, speed or cost of a body is greater.
const MOST: f32 = 1e6;

pub(crate) struct MobilityRules {
    costs: Vec<(Name, Expr)>,
    links: Vec<(Name, Expr)>,
    has_only_these_links: bool,
    /// The altitude and the ceiling.
    flight: Option<(Expr, Option<Expr>)>,
    platformer: Option<PlatformerRules>,
}

struct PlatformerRules {
    jump_height: Expr,
    gravity: Expr,
    height: Option<f32>,
    climbs: Expr,
}

impl MobilityRules {
    pub fn fields() -> [Field; 4] {
        let flight = Shape::fields(fields![
            /// How high above the ground it cruises.
            required "altitude": Shape::Expr,
            /// How high it goes to flee or to dodge; twice the altitude unless given.
            optional "ceiling": Shape::Expr,
        ]);
        let platformer = Shape::fields(fields![
            /// How high its highest jump lifts it.
            required "jump_height": Shape::Expr,
            /// Units a second, each second, toward +z.
            required "gravity": Shape::Expr,
            /// How tall it is; twice its radius unless given.
            optional "height": Shape::Number,
            /// Whether it climbs ladders; true unless given.
            optional "climbs": Shape::Expr,
        ]);
        fields![
            /// For a material: its own cost, `false` to keep out, or `true` to enter at the usual cost.
            optional "costs": Shape::map(Shape::Expr),
            /// For an action: whether it takes such links. Or a list of the only ones that it takes, unless they are locked.
            optional "links": Shape::map(Shape::Expr).or(Shape::list(Shape::Text)),
            /// Makes it fly.
            optional "flight": flight,
            /// Makes it walk, jump and climb on a level that is seen from the side.
            optional "platformer": platformer,
        ]
    }

    /// None for a body that goes wherever the level says.
    pub fn compile(body: &Spec, compiler: &mut Compiler) -> Option<Self> {
        let [costs, links, flight, platformer] =
            ["costs", "links", "flight", "platformer"].map(|key| &body[key]);
        if [costs, links, flight, platformer].iter().all(|spec| !spec.is_given()) {
            return None;
        }
        let avoids = body["avoid"].flag().unwrap_or(body["avoid"].is_map());
        if platformer.is_given() && (flight.is_given() || avoids) {
            let message = match avoids {
                true => "a platformer cannot have `avoid`, since a ledge has no room to step aside",
                false => "a body cannot have both `flight` and `platformer`",
            };
            compiler.problems().add(platformer, message);
        }
        let costs = costs.entries().iter().map(|(material, cost)| {
            compiler.mention(NameKind::Material, material);
            (compiler.name(material.word()), compile_cost(cost, compiler))
        });
        let costs = costs.collect();
        let listed = links.items().iter().map(|action| (action, None));
        let mapped = links.entries().iter().map(|(action, may)| (action, Some(may)));
        let has_only_these_links = links.is_given() && !links.is_map();
        let links = listed.chain(mapped).map(|(action, may)| {
            compiler.mention(NameKind::Link, action);
            (compiler.name(action.word()), flag(may, compiler))
        });
        let links = links.collect();
        let flight = flight.given().map(|spec| {
            if spec["ceiling"]
                .number()
                .zip(spec["altitude"].number())
                .is_some_and(|(top, it)| top < it)
            {
                compiler
                    .problems()
                    .add(&spec["ceiling"], "the ceiling cannot be below the altitude");
            }
            let ceiling = spec["ceiling"].given().map(|it| amount(it, compiler));
            (amount(&spec["altitude"], compiler), ceiling)
        });
        let platformer = platformer.given().map(|spec| {
            // The world asks the game for these, and a game may ask for their words.
            Link::JUMPS.iter().chain(&Link::ARGUMENTS).for_each(|word| _ = compiler.name(word));
            let limits = [
                (body, "radius", 0.01, 32.0),
                (body, "speed", 0.0, 1000.0),
                (spec, "height", 0.01, 64.0),
                (spec, "jump_height", 0.0, 256.0),
                (spec, "gravity", 0.01, 1e4),
            ];
            for (map, key, least, most) in limits {
                if map[key].number().is_some_and(|it| !(least..=most).contains(&it)) {
                    let message = format!(
                        "a platformer's {key} must be from {least} to {most}; a cell is 1 wide"
                    );
                    compiler.problems().add(&map[key], message);
                }
            }
            PlatformerRules {
                jump_height: compiler.steady(&spec["jump_height"], Type::Number),
                gravity: compiler.steady(&spec["gravity"], Type::Number),
                height: spec["height"].number().map(|height| height as f32),
                climbs: flag(spec["climbs"].given(), compiler),
            }
        });
        Some(Self { costs, links, has_only_these_links, flight, platformer })
    }

    pub fn jumps(&self) -> bool {
        self.platformer.is_some()
    }

    pub fn flies(&self) -> bool {
        self.flight.is_some()
    }

    /// Evaluates each expression, so that the reader notes what it depends on.
    pub fn watch(&self, body: &BodyRules, reader: &Reader) {
        let flight =
            self.flight.iter().flat_map(|(altitude, ceiling)| ceiling.iter().chain([altitude]));
        let jumping = self
            .platformer
            .iter()
            .flat_map(|it| [&body.speed, &it.jump_height, &it.gravity, &it.climbs]);
        let filter = self.costs.iter().chain(&self.links).map(|(_, expr)| expr);
        filter.chain(flight).chain(jumping).for_each(|expr| _ = expr.op.value(reader));
    }

    /// Writes their present values. Numbers that call for new paths are rounded, so that one which
    /// drifts does so only now and then.
    pub fn read(&self, body: &BodyRules, reader: &Reader, mobility: &mut Mobility) {
        let number = |expr: &Expr| (expr.op.number(reader) as f32).at_least(0.0).at_most(MOST);
        let is_true = |expr: &Expr| expr.op.value(reader) == Value::from(true);
        let access = |expr: &Expr| match expr.ty {
            Type::Bool if is_true(expr) => Access::Open,
            Type::Bool => Access::Closed,
            _ if expr.op.number(reader) == f64::INFINITY => Access::Closed,
            _ => Access::Cost(number(expr).rounded_up()),
        };
        mobility.materials.clear();
        mobility.materials.extend(self.costs.iter().map(|(name, expr)| (*name, access(expr))));
        mobility.links.clear();
        mobility.links.extend(self.links.iter().map(|(name, expr)| (*name, is_true(expr))));
        mobility.has_only_these_links = self.has_only_these_links;
        mobility.mode = match (&self.flight, &self.platformer) {
            (Some((altitude, ceiling)), _) => {
                let altitude = number(altitude);
                let ceiling = ceiling.as_ref().map_or(2.0 * altitude, number).at_least(altitude);
                MovementMode::Flies(Flight { altitude, ceiling, avoids: body.avoid.is_some() })
            }
            (_, Some(rules)) => {
                // The game applies the true gravity, so that alone is never rounded.
                let modest = |expr: &Expr| match expr.as_constant() {
                    Some(_) => number(expr),
                    None => number(expr).rounded_down(),
                };
                MovementMode::Jumps(Jumping {
                    height: rules.height,
                    speed: modest(&body.speed),
                    jump_height: modest(&rules.jump_height),
                    gravity: number(&rules.gravity),
                    climbs: is_true(&rules.climbs),
                })
            }
            _ => MovementMode::Walks,
        };
    }
}

fn compile_cost(spec: &Spec, compiler: &mut Compiler) -> Expr {
    let expr = compiler.any_expression(spec);
    compiler.refuse_random(spec, &expr);
    let is_too_low = expr.as_constant().and_then(|it| it.number()).is_some_and(|it| it <= 0.0);
    if is_too_low && expr.ty != Type::Bool {
        compiler.problems().add(spec, "a cost must be above 0; write `false` to keep out");
    } else if !matches!(expr.ty, Type::Bool | Type::Number | Type::Int) && !expr.info.is_broken {
        let message = format!("a cost is a number, `true` or `false`, but this is {}", expr.ty);
        compiler.problems().add(spec, message);
    }
    expr
}

fn amount(spec: &Spec, compiler: &mut Compiler) -> Expr {
    if spec.number().is_some_and(|it| !(0.0..=MOST.into()).contains(&it)) {
        compiler.problems().add(spec, format!("this must be from 0 to {MOST}"));
    }
    compiler.steady(spec, Type::Number)
}

/// True unless given.
fn flag(spec: Option<&Spec>, compiler: &mut Compiler) -> Expr {
    spec.map_or(Expr::constant(true, Type::Bool), |spec| compiler.steady(spec, Type::Bool))
}
