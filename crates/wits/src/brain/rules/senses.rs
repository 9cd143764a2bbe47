//! A brain's `senses`, and the events that they raise.

use crate::base::{MinMax, Name};
use crate::brain::lint::NameKind;
use crate::brain::{Compiler, Expr, Field, Reader, Shape, Spec, Type, fields};
use crate::sense::Relation;

/// How far one sense carries.
pub(crate) struct Reach {
    pub range: Expr,
    /// Materials that this agent senses through better or worse than the level says.
    pub through: Vec<(String, Expr)>,
}

pub(crate) struct SenseRules {
    pub sight: Option<Reach>,
    /// Degrees from edge to edge.
    pub cone: Expr,
    /// Of the eyes and ears, above the body's position.
    height: Option<Expr>,
    pub hearing: Option<Reach>,
    /// The range, and how much farther a target must go to be lost.
    pub sphere: Option<(Expr, Expr)>,
    /// For each second in view. It may read the target as `it`.
    pub fill: Expr,
    pub drain: Expr,
    /// What the loudest noise adds to the meter.
    pub noise: Expr,
    pub forget: Expr,
    /// The seconds after which its group knows what it has sensed.
    pub share: Option<Expr>,
    /// Seconds between looks.
    pub every: f64,
    /// Empty for all.
    pub notices: Vec<Relation>,
}

const RELATIONS: [Relation; 4] =
    [Relation::Friendly, Relation::Neutral, Relation::Hostile, Relation::Object];
const RELATION_WORDS: &[&str] = &["friendly", "neutral", "hostile", "objects"];

impl SenseRules {
    pub fn shape() -> Shape {
        let range = |about| Field::required("range", Shape::Expr, about);
        let through = || {
            let about =
                "For a material, the share of the range left after one unit of it, from 0 to 1.";
            Field::optional("through", Shape::map(Shape::Expr), about)
        };
        let [cone, margin] = fields![
            /// Degrees from edge to edge; 360 unless given.
            optional "cone": Shape::Expr,
            /// How much farther it is lost; a tenth of the range unless given.
            optional "margin": Shape::Expr,
        ];
        let meter = Shape::fields(fields![
            /// Gain for each second that `it` is in view; 1 unless given.
            optional "fill": Shape::Expr,
            /// Loss for each second out of view; 0.2 unless given.
            optional "drain": Shape::Expr,
            /// Gain from a noise at full strength; 0 unless given.
            optional "noise": Shape::Expr,
        ]);
        Shape::fields(fields![
            /// Eyes.
            optional "sight": Shape::fields([range("How far it sees."), cone, through()]),
            /// Ears.
            optional "hearing": Shape::fields([range("How far it hears a loudness of 1."), through()]),
            /// A cheap sense with no cone and no line of sight.
            optional "sphere": Shape::fields([range("Within this, everything is seen."), margin]),
            /// Of its eyes and ears, above its position; five times its radius unless given.
            optional "height": Shape::Expr,
            /// The detection meter of each target.
            optional "meter": meter,
            /// How long a contact is remembered; 10s unless given.
            optional "forget": Shape::Expr,
            /// The delay after which its group knows what it has sensed; never unless given.
            optional "share": Shape::Expr,
            /// The time between looks; every tick unless given.
            optional "every": Shape::Duration,
            /// Whom it senses; all unless given.
            optional "notices": Shape::list(Shape::words(RELATION_WORDS)),
        ])
    }

    /// A brain that names no sense sees and hears all round.
    pub fn or_standard(spec: &Spec) -> Spec {
        if ["sight", "hearing", "sphere"].into_iter().any(|sense| spec[sense].is_given()) {
            return spec.clone();
        }
        let range = || Spec::map().with("range", 20);
        spec.clone().with("sight", range()).with("hearing", range())
    }

    /// The height of the eyes and ears, if the brain sets it. It is above 0.
    pub fn height(&self, reader: &Reader) -> Option<f32> {
        let height = self.height.as_ref()?.op.number(reader) as f32;
        Some(height.at_least(1e-3).at_most(1e9))
    }

    /// The relation that a word such as `hostile` stands for.
    pub fn relation(word: &str) -> Option<Relation> {
        RELATION_WORDS.iter().position(|known| *known == word).map(|at| RELATIONS[at])
    }

    pub fn compile(spec: &Spec, compiler: &mut Compiler) -> Self {
        let number = |compiler: &mut Compiler, spec: &Spec, default: f64| match spec.given() {
            Some(spec) => compiler.steady(spec, Type::Number),
            None => Expr::constant(default, Type::Number),
        };
        let reach = |compiler: &mut Compiler, spec: &Spec| {
            let through = spec["through"].entries().iter().map(|(material, share)| {
                check_material(material, compiler);
                compiler.mention(NameKind::Material, material);
                (material.word().to_string(), number(compiler, share, 1.0))
            });
            let through = through.collect();
            Reach { range: number(compiler, &spec["range"], 0.0), through }
        };
        let sphere = |compiler: &mut Compiler, spec: &Spec| {
            (number(compiler, &spec["range"], 0.0), number(compiler, &spec["margin"], -1.0))
        };
        Self {
            sight: spec["sight"].given().map(|sight| reach(compiler, sight)),
            cone: number(compiler, &spec["sight"]["cone"], 360.0),
            height: spec["height"].given().map(|height| number(compiler, height, 0.0)),
            hearing: spec["hearing"].given().map(|hearing| reach(compiler, hearing)),
            sphere: spec["sphere"].given().map(|spec| sphere(compiler, spec)),
            fill: compiler.with_it(|compiler| number(compiler, &spec["meter"]["fill"], 1.0)),
            drain: number(compiler, &spec["meter"]["drain"], 0.2),
            noise: number(compiler, &spec["meter"]["noise"], 0.0),
            forget: number(compiler, &spec["forget"], 10.0),
            share: spec["share"].given().map(|delay| number(compiler, delay, 0.0)),
            every: spec["every"].seconds().unwrap_or_default(),
            notices: spec["notices"]
                .items()
                .iter()
                .filter_map(|word| Self::relation(word.word()))
                .collect(),
        }
    }
}

/// A level may define any material, so only a near miss of a built-in name counts as a typo.
fn check_material(material: &Spec, compiler: &mut Compiler) {
    let built_in = ["ground", "wall", "bush"];
    let is_typo = |known: &str| {
        let word = material.word().to_lowercase();
        word == known || word.strip_prefix(known).is_some_and(|rest| ["s", "es"].contains(&rest))
    };
    if !built_in.contains(&material.word()) && built_in.into_iter().any(is_typo) {
        compiler.problems().unknown(material, "material", built_in);
    }
}

/// The events that the senses raise. Each has `who` and `at`, and hearing adds `strength`.
pub(crate) struct SenseEvent;

impl SenseEvent {
    pub const WHO: Name = Name::new("who");
    pub const AT: Name = Name::new("at");
    pub const STRENGTH: Name = Name::new("strength");
    pub const SEEN: [Name; 5] = Self::names(Self::WORDS[0]);
    pub const LOST: [Name; 5] = Self::names(Self::WORDS[1]);
    pub const HEARD: [Name; 5] = Self::names(Self::WORDS[2]);
    pub const FORGOT: [Name; 5] = Self::names(Self::WORDS[3]);

    /// A word for each relation, in the order of `Relation`, then a word for any relation.
    const WORDS: [[&str; 5]; 4] = [
        ["seen_friendly", "seen_neutral", "seen_hostile", "seen_object", "seen"],
        ["lost_friendly", "lost_neutral", "lost_hostile", "lost_object", "lost"],
        ["heard_friendly", "heard_neutral", "heard_hostile", "heard_object", "heard"],
        ["forgot_friendly", "forgot_neutral", "forgot_hostile", "forgot_object", "forgot"],
    ];

    const fn names([a, b, c, d, any]: [&str; 5]) -> [Name; 5] {
        [Name::new(a), Name::new(b), Name::new(c), Name::new(d), Name::new(any)]
    }

    pub fn is_one(event: &str) -> bool {
        Self::WORDS.as_flattened().contains(&event)
    }

    pub fn signatures() -> impl Iterator<Item = (String, Vec<(String, Type)>)> {
        Self::WORDS.into_iter().flatten().map(|event| {
            let takes = [("who", Type::Entity), ("at", Type::Position), ("strength", Type::Number)];
            let takes = &takes[..if event.starts_with("heard") { 3 } else { 2 }];
            (event.to_string(), takes.iter().map(|(name, ty)| (name.to_string(), *ty)).collect())
        })
    }
}
