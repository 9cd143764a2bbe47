//! A domain and a problem before grounding: names are resolved to numbers, and variables are unbound.

use rustc_hash::FxHashMap;

use crate::Error;
use crate::syntax::Expr;

/// The type that every object has.
pub const OBJECT: u32 = 0;
/// The predicate `=`, which holds of each object and itself.
pub const EQUALS: u32 = 0;

/// The names of one kind of thing, numbered in the order of their declaration.
#[derive(Default)]
pub struct Names<'a> {
    pub list: Vec<&'a str>,
    numbers: FxHashMap<&'a str, u32>,
}

impl<'a> Names<'a> {
    pub fn add(&mut self, name: &'a str) -> u32 {
        *self.numbers.entry(name).or_insert_with(|| {
            self.list.push(name);
            self.list.len() as u32 - 1
        })
    }

    pub fn declare(&mut self, item: &Expr<'a>, what: &str) -> Result<u32, Error> {
        let name = item.word().filter(|name| !name.starts_with(['?', ':']) && *name != "-");
        match name.ok_or_else(|| item.expected(&format!("the name of {what}")))? {
            name if name.contains(',') => {
                Err(item.error(format!("`{name}`: separate names with spaces, not commas")))
            }
            name => Ok(self.add(name)),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.numbers.contains_key(name)
    }

    pub fn find(&self, item: &Expr, what: &str) -> Result<u32, Error> {
        let name = item.word().ok_or_else(|| item.expected(&format!("a declared {what}")))?;
        self.numbers.get(name).copied().ok_or_else(|| {
            let short =
                self.list.iter().take(10_000).filter(|known| known.len().max(name.len()) <= 64);
            let nearest = short.map(|known| (strsim::osa_distance(known, name), known)).min();
            let hint = nearest.filter(|&(distance, _)| distance <= (name.len() / 3).min(2));
            let hint =
                hint.map(|(_, known)| format!("; did you mean `{known}`?")).unwrap_or_default();
            item.error(format!("the {what} `{name}` is not declared{hint}"))
        })
    }
}

/// Predicates or functions.
#[derive(Default)]
pub struct Symbols<'a> {
    pub names: Names<'a>,
    pub arities: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Term {
    Object(u32),
    Parameter(usize),
}

/// In a binding, a parameter that has no object yet.
pub const UNBOUND: u32 = u32::MAX;

impl Term {
    pub fn value(self, binding: &[u32]) -> u32 {
        match self {
            Self::Object(object) => object,
            Self::Parameter(index) => binding[index],
        }
    }
}

/// A predicate or a function, applied to terms.
pub struct Pattern {
    pub symbol: u32,
    pub terms: Vec<Term>,
}

impl Pattern {
    /// The symbol followed by the terms' values.
    pub fn key(&self, binding: &[u32]) -> impl Iterator<Item = u32> {
        [self.symbol].into_iter().chain(self.terms.iter().map(|term| term.value(binding)))
    }
}

/// A pattern, and whether it must be true.
pub type Literal = (Pattern, bool);

/// An action with free parameters.
#[derive(Default)]
pub struct Schema<'a> {
    pub name: &'a str,
    /// For each parameter, the types that it accepts.
    pub parameters: Vec<Vec<u32>>,
    pub preconditions: Vec<Literal>,
    pub effects: Vec<Literal>,
    pub fixed_cost: f64,
    /// Functions whose values add to the cost.
    pub cost_terms: Vec<Pattern>,
}

#[derive(Default)]
pub struct Lifted<'a> {
    pub types: Names<'a>,
    /// Pairs of a type and its parent. A type may have several parents.
    pub parents: Vec<(u32, u32)>,
    pub objects: Names<'a>,
    /// Pairs of an object and one of its types.
    pub object_types: Vec<(u32, u32)>,
    pub predicates: Symbols<'a>,
    pub functions: Symbols<'a>,
    pub schemas: Vec<Schema<'a>>,
    pub initial: Vec<Pattern>,
    /// Functions' values, by [`Pattern::key`].
    pub values: FxHashMap<Vec<u32>, f64>,
    pub goal: Vec<Literal>,
    /// Whether actions cost what they add to `total-cost`, rather than 1 each.
    pub has_costs: bool,
}

impl Lifted<'_> {
    /// `head` followed by the objects' names, with `?` for an unbound parameter.
    pub fn format_call(&self, head: &str, objects: &[u32]) -> String {
        let name = |&object: &u32| self.objects.list.get(object as usize).copied().unwrap_or("?");
        [head].into_iter().chain(objects.iter().map(name)).collect::<Vec<_>>().join(" ")
    }

    pub fn format_atom(&self, key: &[u32]) -> String {
        self.format_call(self.predicates.names.list[key[0] as usize], &key[1..])
    }
}
