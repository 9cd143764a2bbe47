//! Expressions that the game compiles and reads, outside any brain.

use std::any::Any;

use super::World;
use crate::base::{EntityId, Name, Rng, Tick, Type, Value, with_deep_stack};
use crate::brain::{Args, Brain, Env, Explanation, FileError, Frame, Lookup, Reader, Registry};
use crate::brain::{LazyBox, Scope, Spec, Standalone, Subject, compile_outside};
use crate::sim::think::name_detail;

/// An expression in the language of brains that is no part of one: a quest's condition, a line of a
/// debug console or a test. It may name labeled entities and read any of their keys.
///
/// ```
/// use wits::{Brain, Expression, Reading, Registry, Scope, Settings, Spawn, Subject, Type, World};
///
/// let file = "{ wits: 1, brain: cat, memory: { lives: 9 }, behavior: { wait: 1s } }";
/// let cat = Brain::parse("cat.yaml", file, &Registry::new())?;
/// let (mut world, mut scope) = (World::new(Settings::default()), Scope::default());
/// let tom = world.spawn(Spawn::agent(&cat))?;
/// world.spawn(Spawn::agent(&cat).label("kit").set("lives", 2))?;
/// world.add_to_scope(&mut scope);
///
/// let text = "lives > kit.lives and distance(kit) < 3".into();
/// let test = Expression::compile(&text, Some(Type::Bool), Subject::Agent(&cat), &[], &scope)?;
/// assert_eq!(world.evaluate(&test, Reading::by(tom)), Some(true.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression {
    compiled: Standalone,
    brain: Option<Brain>,
    needs_subject: bool,
}

/// Who reads an [`Expression`], and with what. The default is nobody, with nothing.
#[derive(Default)]
#[non_exhaustive]
pub struct Reading<'a> {
    /// The entity that is `self`.
    pub subject: EntityId,
    /// The values of the arguments that it was compiled with.
    pub arguments: &'a [(Name, Value)],
    /// What its random functions draw from. It never draws from an agent's own stream.
    pub rng: Option<&'a mut Rng>,
    /// The game's own data, for the game's functions.
    pub game: Option<&'a dyn Any>,
    /// Reads the clock and drifting keys at the tick that last ran, as [`World::why`] does.
    pub at_last_tick: bool,
}

impl Reading<'_> {
    /// A reading by this entity.
    pub fn by(subject: EntityId) -> Self {
        Self { subject, ..Self::default() }
    }
}

impl Expression {
    /// Compiles an expression of the type `ty`, or with `None` of any. A name is looked up among
    /// `arguments`, then the subject's own, and then in `scope`. `entity('name')` reaches any label.
    pub fn compile(
        spec: &Spec,
        ty: Option<Type>,
        subject: Subject,
        arguments: &[(String, Type)],
        scope: &Scope,
    ) -> Result<Self, FileError> {
        let brain = if let Subject::Agent(brain) = subject { Some(brain.clone()) } else { None };
        let compiled = with_deep_stack(|| {
            let file = match &brain {
                Some(brain) => {
                    crate::format::parse_yaml(brain.name(), &brain.program().definition)?
                }
                None => Spec::map(),
            };
            compile_outside((spec, ty), (subject, &file), arguments, scope, Registry::new)
        })?;
        Ok(Self { compiled, brain, needs_subject: !matches!(subject, Subject::Nobody) })
    }

    /// The type of what it gives.
    pub fn ty(&self) -> Type {
        self.compiled.expr.ty()
    }

    /// Whether it calls a random function.
    pub fn is_random(&self) -> bool {
        self.compiled.expr.is_random()
    }

    /// The labels of the entities that it names.
    pub fn entities(&self) -> &[String] {
        &self.compiled.entities
    }

    /// The kinds that it names, as in `all(apple)`.
    pub fn kinds(&self) -> &[String] {
        &self.compiled.kinds
    }

    /// Its words that could have meant an entity, and were taken for the brain's own names.
    pub fn shadowed(&self) -> &[String] {
        &self.compiled.shadowed
    }

    /// The words behind the names that it may give, for [`World::name`].
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.compiled.words.iter()
    }

    /// Whether it was compiled for this brain, or for none. A reloaded brain is another brain.
    pub fn is_for(&self, brain: Option<&Brain>) -> bool {
        match (&self.brain, brain) {
            (Some(own), Some(other)) => own.has_program_of(other),
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}

impl World {
    /// Adds the world's labeled entities to a scope, with its brains as they are now.
    pub fn add_to_scope(&self, scope: &mut Scope) {
        for body in self.bodies().chain(self.groups().filter_map(|id| self.body(id))) {
            let label = self.label(body.id);
            let brain = self.mind(body.id).ok().map(|mind| mind.brain());
            label.inspect(|label| scope.add_entity(label, brain));
            for (key, value) in self.scene().shown_by(body.id).iter().filter(|_| brain.is_none()) {
                // None fits several types, of which an entity is the likeliest.
                let mut types = [Type::Entity].into_iter().chain(Type::STORED);
                if let Some((key, ty)) = self.word(*key).zip(types.find(|ty| ty.holds(*value))) {
                    scope.add_key(label.unwrap_or_default(), key, ty);
                }
            }
        }
        for brain in scope.brains.values_mut() {
            self.brain(brain.name()).inspect(|present| brain.clone_from(present));
        }
    }

    /// Reads an expression between steps. It changes nothing and wakes no one. It gives nothing if
    /// the subject is gone, or is not on the brain that the expression [is for](Expression::is_for).
    pub fn evaluate(&self, expression: &Expression, reading: Reading) -> Option<Value> {
        self.read_outside(expression, reading, |reader| expression.compiled.expr.op.value(reader))
    }

    /// The same for an expression that gives a list. Any other gives an empty one.
    pub fn evaluate_list(
        &self,
        expression: &Expression,
        reading: Reading,
    ) -> Option<Vec<EntityId>> {
        self.read_outside(expression, reading, |reader| {
            let mut list = Vec::new();
            if expression.ty() == Type::List {
                expression.compiled.expr.op.each(reader, &mut |id| list.push(id));
            }
            list
        })
    }

    /// An expression's text, with the value of each key, field and call in it.
    pub fn explain(&self, expression: &Expression, reading: Reading) -> Option<Explanation> {
        let expr = &expression.compiled.expr;
        let mut explanation = Explanation::new(expr.text());
        explanation.values = self.read_outside(expression, reading, |reader| {
            let parts = expr.parts.iter();
            parts.map(|part| (part.text.to_string(), part.op.value(reader).into())).collect()
        })?;
        explanation.each_detail(&mut |detail| name_detail(self.scene(), detail));
        // `bo = bo` tells nothing.
        explanation.values.retain(|(text, value)| *value != text.as_str().into());
        Some(explanation)
    }

    fn read_outside<T>(
        &self,
        expression: &Expression,
        reading: Reading,
        read: impl FnOnce(&Reader) -> T,
    ) -> Option<T> {
        let Reading { subject, arguments, rng, game, at_last_tick } = reading;
        let mind = self.mind(subject).ok().filter(|_| expression.brain.is_some());
        let is_there = !expression.needs_subject || self.body(subject).is_some();
        if !is_there || !expression.is_for(mind.map(|mind| mind.brain())) {
            return None;
        }
        let now = Tick(self.tick().0.saturating_sub(at_last_tick.into()));
        let env = Env { now, ..self.around(subject) };
        let (brain, memory) = mind.map_or((Brain::blank(), &[][..]), |it| (it.brain(), &it.block));
        let lookup = WorldAt(self, now);
        let mut frame =
            Frame::new(brain, subject, rng.as_deref().cloned().unwrap_or_default(), env);
        frame.lookup = Some(&lookup);
        let unused = LazyBox::UNUSED;
        let dynamic = mind.map_or(&unused, |mind| &mind.dynamic);
        let reader =
            Reader { frame: &frame, memory, dynamic, event: Args(arguments), game, writes: None };
        let is_deep = brain.program().is_deep || expression.compiled.expr.info.depth > 32;
        let result = if is_deep { with_deep_stack(|| read(&reader)) } else { read(&reader) };
        if let Some(rng) = rng {
            *rng = frame.rng.take();
        }
        Some(result)
    }
}

struct WorldAt<'a>(&'a World, Tick);

impl Lookup for WorldAt<'_> {
    fn entity(&self, label: &str) -> EntityId {
        let mut departed = self.0.scene().entities.departed.iter();
        let departed = || departed.find(|(_, known)| **known == *label).map(|(id, _)| *id);
        self.0.find(label).or_else(departed).unwrap_or_default()
    }

    fn list(&self, id: EntityId, key: Name, visit: &mut dyn FnMut(EntityId)) {
        let Ok(mind) = self.0.mind(id) else { return };
        let word = mind.brain().keys().map(|(word, ..)| word).find(|word| Name::new(word) == key);
        word.and_then(|word| self.0.list(id, word).ok()).into_iter().flatten().for_each(visit);
    }

    fn key(&self, id: EntityId, key: &str) -> Option<Value> {
        let Self(world, now) = *self;
        let Ok(mind) = world.mind(id) else { return world.scene().shown(id, key.into()) };
        let program = mind.brain().program();
        mind.read(Env { now, ..world.around(id) }, None, |reader| {
            let slot = program.slots.get(key).map(|slot| reader.get(&slot.key));
            let param = || program.params.iter().position(|param| param.name == key);
            let shown = || program.shows.iter().find(|(name, _)| *name == Name::new(key));
            slot.or_else(|| param().map(|index| reader.param(index)))
                .or_else(|| shown().map(|(_, expr)| expr.op.value(reader)))
        })
    }
}
