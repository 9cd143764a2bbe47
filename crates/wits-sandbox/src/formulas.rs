//! A scenario's expressions, compiled once for each brain that reads them.

use std::collections::BTreeMap;
use std::sync::Arc;

use wits::node::Spec;
use wits::{EntityId, Expression, FileError, Scope, Subject, Type, World};

#[derive(Default)]
pub(crate) struct Formulas {
    /// Everyone who is there at the start, or whom the scenario may spawn.
    pub scope: Scope,
    /// By place in the file, and by the action whose arguments they read.
    compiled: BTreeMap<(usize, String), Vec<Compiled>>,
}

struct Compiled {
    spec: Spec,
    wanted: Option<Type>,
    /// The label of a subject with no brain. Lines that share a YAML anchor may differ in it.
    entity: Option<String>,
    expression: Arc<Expression>,
}

/// An action's name and its arguments; empty outside a stand-in.
pub(crate) type Signature<'a> = (&'a str, &'a [(String, Type)]);

impl Formulas {
    /// Each kind that an expression names, with that expression.
    pub fn kinds(&self) -> impl Iterator<Item = (&str, &Spec)> {
        let all = self.compiled.values().flatten();
        all.flat_map(|it| it.expression.kinds().iter().map(|kind| (kind.as_str(), &it.spec)))
    }

    /// Each other name that an expression spells out, with that expression.
    pub fn names(&self) -> impl Iterator<Item = (&str, &Spec)> {
        self.compiled.values().flatten().flat_map(|it| {
            let is_kind = move |word: &str| it.expression.kinds().iter().any(|kind| kind == word);
            let is_spelled = move |word: &&str| it.spec.word().contains(*word) && !is_kind(word);
            it.expression.words().filter(is_spelled).map(move |word| (word, &it.spec))
        })
    }

    /// Compiles it on first use, and again for a brain that has been reloaded.
    pub fn get(
        &mut self,
        (spec, wanted): (&Spec, Option<Type>),
        subject: Subject,
        (action, arguments): Signature,
    ) -> Result<Arc<Expression>, FileError> {
        let (brain, entity) = match subject {
            Subject::Agent(brain) => (Some(brain), None),
            Subject::Entity(label) => (None, Some(label)),
            Subject::Nobody => (None, None),
        };
        let known = self.compiled.entry((spec.offset(), action.into())).or_default();
        let fits = |it: &&Compiled| {
            it.wanted == wanted && it.entity.as_deref() == entity && it.expression.is_for(brain)
        };
        if let Some(found) = known.iter().find(fits) {
            return Ok(found.expression.clone());
        }
        let expression =
            Arc::new(Expression::compile(spec, wanted, subject, arguments, &self.scope)?);
        known.push(Compiled {
            spec: spec.clone(),
            wanted,
            entity: entity.map(Into::into),
            expression: expression.clone(),
        });
        Ok(expression)
    }
}

/// A living entity as the reader of expressions; nobody for any other id.
pub(crate) fn subject(world: &World, id: EntityId) -> Subject<'_> {
    match world.mind(id) {
        Ok(mind) => Subject::Agent(mind.brain()),
        Err(_) if world.body(id).is_some() => Subject::Entity(world.label(id).unwrap_or_default()),
        Err(_) => Subject::Nobody,
    }
}

/// A warning for each word of an expression that is both the brain's own and an entity's name.
pub(crate) fn clashes(spec: &Spec, expression: &Expression) -> Vec<String> {
    let warn = |word: &String| {
        let message =
            format!("`{word}` is the brain's own here; for the entity, write `entity('{word}')`");
        FileError::at(spec, message).problems()[0].summary()
    };
    expression.shadowed().iter().map(warn).collect()
}
