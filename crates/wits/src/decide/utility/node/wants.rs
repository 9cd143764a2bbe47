//! A node's `wants` and its options' `gives`: an option scores by how much want it relieves.

use super::super::Consideration;
use super::explain::tidy;
use crate::brain::{
    Assignments, Compiler, Context, Explanation, Expr, Function, Shape, Spec, Type, fields,
};
use crate::decide::scoring::formula::{curve, curve_shape, range, read};

/// How much the agent minds each value of one key.
#[derive(Clone)]
pub(super) struct Want {
    key: Expr,
    ends: [Expr; 2],
    response: Consideration,
    weight: Option<Expr>,
}

/// A want, and the value that an option would leave its key at.
pub(super) struct Relief {
    want: Want,
    after: Expr,
}

impl Want {
    pub fn shape() -> Shape {
        Shape::fields(fields![
            /// The value at which it wants nothing; a bounded key's `min`, or 0, unless given.
            optional "from": Shape::Expr,
            /// The value at which it wants most; a bounded key's `max`, or 1, unless given.
            optional "to": Shape::Expr,
            /// The response, as in `score`; a straight rise unless given.
            optional "curve": curve_shape(),
            /// A factor on the response; 1 unless given.
            optional "weight": Shape::Expr,
        ])
    }

    pub fn compile((name, spec): &(Spec, Spec), compiler: &mut Compiler) -> Self {
        compiler.check_name(name);
        let key = compiler.any_expression(name);
        if !key.is_broken() && !key.ty().is_numeric() && key.ty() != Type::Bool {
            let message = format!("`{name}` is {}, and a want needs a number or a bool", key.ty());
            compiler.problems().add(name, message);
        }
        Self {
            ends: range(&key, spec, compiler),
            key,
            response: Consideration::new(curve(&spec["curve"], compiler)),
            weight: spec["weight"].given().map(|weight| compiler.steady(weight, Type::Number)),
        }
    }
}

impl Relief {
    /// One for each key of `gives` that is wanted.
    pub fn compile(gives: &Spec, wants: &[Want], compiler: &mut Compiler) -> Vec<Self> {
        let relief = |(name, gift): &(Spec, Spec)| {
            let want = wants.iter().find(|want| want.key.text() == name.word())?.clone();
            Some(Self { after: value_after(&want.key, gift, compiler), want })
        };
        gives.entries().iter().filter_map(relief).collect()
    }

    /// Negative if the option adds to the want.
    pub fn score(&self, context: &Context) -> f32 {
        let Want { key, ends, response, weight } = &self.want;
        let [from, to] = ends.each_ref().map(|end| read(end, context));
        let want = |value| response.score((read(value, context) - from) / (to - from));
        let weight = weight.as_ref().map_or(1.0, |weight| read(weight, context));
        (want(key) - want(&self.after)) * weight
    }

    pub fn describe(&self, context: &Context, option: &mut Explanation) {
        let row = option.add_row(self.want.key.text());
        row.add("input", tidy(read(&self.want.key, context)));
        row.add("after", tidy(read(&self.after, context))).add("score", tidy(self.score(context)));
    }
}

/// What an option writes when it succeeds. A derived value under `gives` is only a prediction.
pub(super) fn writes(gives: &Spec, compiler: &mut Compiler) -> Assignments {
    let write = |(name, gift): &(Spec, Spec)| {
        if compiler.is_derived(name.word()) {
            return None;
        }
        let key = compiler.key(name)?;
        Some((key, value_after(&Expr::key(key), gift, compiler)))
    };
    gives.entries().iter().filter_map(write).collect()
}

fn value_after(key: &Expr, gift: &Spec, compiler: &mut Compiler) -> Expr {
    let Some(amount) = gift["add"].given() else {
        let value = compiler.written_to(key, gift);
        compiler.refuse_random(gift, &value);
        return value;
    };
    if !key.ty().is_numeric() {
        compiler.problems().add(amount, format!("this adds to {}, and needs a number", key.ty()));
    }
    let (min, max) = key.as_key().map_or((f64::MIN, f64::MAX), |key| key.bounds().into_inner());
    let sum = Function::new("sum", &[], key.ty(), move |call| {
        (call.number(0) + call.number(1)).clamp(min, max).into()
    });
    Expr::call(sum, &[key.clone(), compiler.steady(amount, key.ty())])
}
