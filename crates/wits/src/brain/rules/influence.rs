//! A brain's `influence`, which declares layers, and the settings of its stamps.

use crate::base::Name;
use crate::brain::lint::NameKind;
use crate::brain::{Compiler, Expr, Field, Problems, Reader, Shape, Spec, Type, fields};
use crate::scene::{Brush, Combine, Influence, Layer};

impl Layer {
    /// The shape of a file's map from names to layers.
    #[doc(hidden)]
    pub fn shape() -> Shape {
        Shape::map(Shape::fields(fields![
            /// The time in which a value halves, or `never`; 5s unless given.
            optional "half_life": Shape::Expr,
            /// Where stamps overlap: `add` sums them, and `max` keeps the one farthest from 0; `add` unless given.
            optional "combine": Shape::words(["add", "max"]),
            /// The width of a cell on open ground or a navmesh; 1 unless given.
            optional "cell": Shape::Number,
        ]))
    }

    /// Reads one layer of a file.
    #[doc(hidden)]
    pub fn read(spec: &Spec, problems: &mut Problems) -> Self {
        let usual = Self::default();
        if spec["half_life"].word() != "never" && spec["half_life"].is_given() {
            Shape::Duration.check(&spec["half_life"], problems);
        }
        let half_life = spec["half_life"].seconds().map(|it| it as f32).or(usual.half_life);
        let layer = Self {
            half_life: half_life.filter(|_| spec["half_life"].word() != "never"),
            combine: if spec["combine"].word() == "max" { Combine::Max } else { usual.combine },
            cell: spec["cell"].number().map_or(usual.cell, |cell| cell as f32),
        };
        if let Some((key, range)) = layer.fault() {
            problems.add(&spec[key], format!("`{key}` must be {range}"));
        }
        layer
    }
}

/// Compiles a brain's `influence`.
pub(crate) fn compile_layers(spec: &Spec, compiler: &mut Compiler) -> Vec<(Name, Layer)> {
    if let Some((name, _)) = spec.entries().get(Influence::MOST_LAYERS) {
        let message = format!("this is past the limit of {} layers", Influence::MOST_LAYERS);
        compiler.problems().add(name, message);
    }
    let layer = |(name, spec): &(Spec, Spec)| {
        compiler.mention(NameKind::DeclaredLayer, name);
        (compiler.name(name.word()), Layer::read(spec, compiler.problems()))
    };
    spec.entries().iter().map(layer).collect()
}

/// One stamp, be it a node or one of a body's `stamps`.
pub(crate) struct StampRules {
    layer: Expr,
    strength: Expr,
    radius: Option<Expr>,
    falloff: Expr,
    in_sight: bool,
    cone: Option<Expr>,
}

impl StampRules {
    pub fn fields() -> [Field; 6] {
        fields![
            /// The layer's name, or an expression that gives one. None stamps nothing.
            required "layer": Shape::Expr,
            /// The value at its center, which may be negative; 1 unless given.
            optional "strength": Shape::Expr,
            /// How far it spreads, up to 64 cells. With `in_sight` it is the range of the agent's sight unless given.
            optional "radius": Shape::Expr,
            /// The share of the strength that is lost at the rim; 1 unless given, and 0 is flat.
            optional "falloff": Shape::Expr,
            /// Covers only what is in sight, and does not spread round corners.
            optional "in_sight": Shape::Flag,
            /// For `in_sight`: degrees around the agent's facing. Unless given: the cone of its sight, or 360 with `at`.
            optional "cone": Shape::Expr,
        ]
    }

    /// Compiles a body's `stamps`.
    pub fn compile_steady(specs: &Spec, compiler: &mut Compiler) -> Vec<Self> {
        if let Some(extra) = specs.items().get(Influence::MOST_STEADY) {
            let message = format!("this is past the limit of {} stamps", Influence::MOST_STEADY);
            compiler.problems().add(extra, message);
        }
        specs.items().iter().map(|spec| Self::compile(spec, true, compiler)).collect()
    }

    pub fn compile(spec: &Spec, is_steady: bool, compiler: &mut Compiler) -> Self {
        let in_sight = spec["in_sight"].flag().unwrap_or(false);
        if !in_sight && spec["cone"].is_given() {
            compiler.problems().add(&spec["cone"], "`cone` needs `in_sight: true` beside it");
        }
        if !in_sight && spec.is_map() && !spec["radius"].is_given() {
            let help = "a radius of 0 stamps one cell";
            compiler.problems().add_with_help(spec, "a stamp needs a `radius`", help);
        }
        if spec["radius"].number().is_some_and(|radius| radius < 0.0) {
            compiler.problems().add(&spec["radius"], "a radius cannot be negative");
        }
        if spec["falloff"].number().is_some_and(|share| !(0.0..=1.0).contains(&share)) {
            compiler.problems().add(&spec["falloff"], "`falloff` must be from 0 to 1");
        }
        // Where it has no radius, the agent gets the usual sight if its brain gives it none.
        compiler.uses_senses |= in_sight && !spec["radius"].is_given();
        let mut given = |key, ty| match is_steady {
            true => spec[key].given().map(|spec| compiler.steady(spec, ty)),
            false => compiler.optional(&spec[key], ty),
        };
        let constant = |number: f64| Expr::constant(number, Type::Number);
        let rules = Self {
            layer: given("layer", Type::Name).unwrap_or(Expr::broken(Type::Name)),
            strength: given("strength", Type::Number).unwrap_or(constant(1.0)),
            radius: given("radius", Type::Number),
            falloff: given("falloff", Type::Number).unwrap_or(constant(1.0)),
            in_sight,
            cone: given("cone", Type::Number).or(spec["at"].given().map(|_| constant(360.0))),
        };
        compiler.mention_names(NameKind::StampedLayer, &rules.layer);
        rules
    }

    /// Compiles the name of a layer that something else should stamp.
    pub fn layer_to_read(spec: &Spec, compiler: &mut Compiler) -> Expr {
        let layer = compiler.expression(spec, Type::Name);
        compiler.mention_names(NameKind::Layer, &layer);
        layer
    }

    pub fn read(&self, reader: &Reader) -> Brush {
        let number = |expr: &Expr| expr.op.number(reader) as f32;
        let senses = reader.frame.program.senses.as_ref();
        let sight = senses.and_then(|it| Some((&it.sight.as_ref()?.range, &it.cone)));
        let sphere = senses.and_then(|it| Some(&it.sphere.as_ref()?.0));
        let cone = || self.cone.as_ref().or(sight.map(|it| it.1)).map_or(360.0, number);
        let brush = Brush {
            layer: self.layer.op.value(reader).name().unwrap_or_default(),
            strength: number(&self.strength),
            radius: self.radius.as_ref().or(sight.map(|it| it.0)).or(sphere).map_or(0.0, number),
            falloff: number(&self.falloff),
            cone: self.in_sight.then(cone),
        };
        brush.bounded()
    }
}
