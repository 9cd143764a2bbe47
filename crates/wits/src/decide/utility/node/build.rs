//! Reads a `utility` from its definition.

use super::{Choice, Commit, Formula, Picker, Relief, Restart, Targets, Utility, Want, wants};
use crate::brain::{Compiler, Expr, Field, Registry, Shape, Spec, Type, fields};
use crate::decide::scoring::formula::or_report;

const MOST_FACTORS: usize = 256;

pub(crate) fn register(registry: &mut Registry) {
    let about = "Runs the option that scores best. It succeeds when that does, and fails when no option is left.";
    registry.node("utility", about, shape(), build);
}

fn shape() -> Shape {
    let expr = |key, about| Field::optional(key, Shape::Expr, about);
    let [score, combine] = Formula::fields();
    let score = Field { required: false, ..score };
    let gift = Shape::fields([Field::required("add", Shape::Expr, "A number to add.")]);
    let gives = "Written to memory when it succeeds. The `wants` that this relieves, added up, are a factor on its score.";
    let offers = Shape::fields([
        expr("from", "Where to look: `all`, `known`, or a list; `all` unless given."),
        expr("when", "Only objects, called `it`, for which this holds."),
        Field {
            about: "A factor on each offer's relief; one that falls with distance unless given."
                .into(),
            ..score.clone()
        },
        combine.clone(),
        expr("commit", "The `commit` of each offer; `true` unless given."),
    ]);
    let option = Shape::fields([
        score,
        combine,
        Field::optional("gives", Shape::map(Shape::Expr.or(gift)), gives),
        Field::required("do", Shape::Node, "Its behavior."),
        expr("each", "A list. Each of its entities is a candidate, called `it`."),
        expr("when", "It scores 0 unless this holds."),
        expr("commit", "Once chosen, it runs at least this long; `true` for until it finishes."),
        Field::optional(
            "urgent",
            Shape::Flag,
            "If it beats the running option, it breaks that one's `commit`.",
        ),
        expr(
            "retry",
            "How long it is left out after it fails; unless given, 1s, doubling with each failure up to 32s.",
        ),
    ]);
    Shape::fields(fields![
        /// The options, by name. The first wins a tie.
        optional "options": Shape::map(option),
        /// How much the agent minds each value of these keys.
        optional "wants": Shape::map(Want::shape()),
        /// Adds an option for each offer of a smart object that gives something wanted.
        optional "offers": Shape::Expr.or(offers),
        /// Named scores that later factors and the options can read.
        optional "factors": Shape::map(Shape::fields(Formula::fields()).or(Shape::Expr)),
        ..expr("inertia", "A rival must beat the running option by more than this; 0 unless given."),
        ..expr("commit", "The `commit` of each option that has none."),
        ..expr("retry", "The `retry` of each option that has none."),
        ..expr("every", "The time between looks at the scores while an option runs."),
        /// Picks at random, by score, among the options that reach this share of the best.
        optional "among_best": Shape::Number,
    ])
}

fn build(spec: &Spec, compiler: &mut Compiler) -> Utility {
    let entries = spec["options"].entries();
    if entries.is_empty() && !spec["offers"].is_given() {
        let place = spec["options"].given().unwrap_or(spec);
        compiler.problems().add(place, "a utility node needs at least one option");
    }
    let picker = spec["among_best"].number().map(|share| Picker::among_best(share as f32));
    let picker = or_report(picker.unwrap_or(Ok(Picker::default())), &spec["among_best"], compiler);
    let inertia = spec["inertia"].given().map(|inertia| compiler.steady(inertia, Type::Number));
    if let Some(fixed) = inertia.as_ref().and_then(|inertia| inertia.as_constant()?.number()) {
        or_report(picker.with_inertia(fixed as f32), &spec["inertia"], compiler);
    }
    let every = spec["every"].given().map(|every| {
        compiler.duration(every);
        compiler.steady(every, Type::Duration)
    });
    let targets = entries.iter().any(|(_, option)| option["each"].is_given()).then(|| Targets {
        it: compiler.local("it", Type::Entity),
        last: compiler.local("last_target", Type::Entity),
    });
    let (mut names, mut factors) = (Vec::new(), Vec::new());
    for section in ["factors", "wants"] {
        if let Some((name, _)) = spec[section].entries().get(MOST_FACTORS) {
            compiler.problems().add(name, format!("a node has at most {MOST_FACTORS} {section}"));
        }
    }
    for (name, factor) in spec["factors"].entries().iter().take(MOST_FACTORS) {
        compiler.check_name(name);
        let formula =
            compiler.with_names(names.clone(), |compiler| Formula::compile(factor, compiler));
        names.push((name.word().to_string(), formula.to_expression()));
        factors.push((name.word().to_string(), formula));
    }
    let options: Vec<_> = compiler.with_names(names, |compiler| {
        let wants = spec["wants"].entries().iter().take(MOST_FACTORS);
        let wants: Vec<_> = wants.map(|want| Want::compile(want, compiler)).collect();
        let option = |(name, option): &(Spec, Spec)| {
            let build =
                |compiler: &mut Compiler| choice(name, option, spec, &wants, targets, compiler);
            compiler.branch(name.word(), build)
        };
        entries.iter().map(option).collect()
    });
    for (index, (_, option)) in entries.iter().enumerate() {
        let reason = option["gives"].given().unwrap_or(&option["score"]);
        compiler.arrow(None, index, &reason.to_string());
    }
    let carries_inertia = inertia.is_some() && picker == Picker::default();
    Utility {
        has_urgent: options.iter().any(|option| option.is_urgent),
        options,
        factors,
        picker,
        inertia,
        every,
        failed: compiler.storage(),
        last_option: compiler.local("last_option", Type::Int),
        targets,
        restart: carries_inertia.then(|| Restart {
            succeeded: compiler.local("succeeded", Type::Int),
            score: compiler.local("last_score", Type::Number),
        }),
    }
}

fn choice(
    name: &Spec,
    spec: &Spec,
    node: &Spec,
    wants: &[Want],
    targets: Option<Targets>,
    compiler: &mut Compiler,
) -> Choice {
    let each = compiler.optional(&spec["each"], Type::List);
    let scoring = |compiler: &mut Compiler| {
        let when = compiler.optional(&spec["when"], Type::Bool);
        let score = match spec["score"].given() {
            Some(_) => Formula::compile(spec, compiler),
            None => Formula::Plain(Expr::constant(1, Type::Number)),
        };
        (when, score, Relief::compile(&spec["gives"], wants, compiler))
    };
    let (when, score, reliefs) =
        if each.is_some() { compiler.with_it(scoring) } else { scoring(compiler) };
    if reliefs.is_empty() && !spec["score"].is_given() && spec.is_map() {
        let help = "give it a `score`, or `gives` with a key that is under the node's `wants`";
        compiler.problems().add_with_help(name, "`score` is missing here", help);
    }
    let it = targets.filter(|_| each.is_some()).map(|targets| ("it".into(), Expr::key(targets.it)));
    let inherited = |key| spec[key].given().or(node[key].given());
    compiler.with_names(it.into_iter().collect(), |compiler| Choice {
        name: name.word().into(),
        each,
        when,
        score,
        reliefs,
        gives: wants::writes(&spec["gives"], compiler),
        commit: inherited("commit").map(|commit| match compiler.any_expression(commit).ty() {
            Type::Bool => Commit::While(compiler.steady(commit, Type::Bool)),
            _ => Commit::For(compiler.duration(commit)),
        }),
        is_urgent: spec["urgent"].flag().unwrap_or(false),
        retry: inherited("retry").map(|retry| compiler.duration(retry)),
        body: compiler.alternative(&spec["do"]),
    })
}
