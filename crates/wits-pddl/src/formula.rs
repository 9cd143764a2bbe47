//! Reads actions, conditions and effects.

use wits::plan::MAX_COST;

use crate::Error;
use crate::lifted::{EQUALS, Lifted, Literal, Names, OBJECT, Pattern, Schema, Symbols, Term};
use crate::syntax::{Expr, typed_list};

pub const MAX_PARAMETERS: usize = 64;
pub const TOTAL_COST: &str = "total-cost";

pub fn unsupported(item: &Expr, what: &str, requirement: &str) -> Error {
    item.error(format!("`{what}` is not supported; it belongs to `{requirement}`"))
}

pub fn number(item: &Expr) -> Result<f64, Error> {
    let word = item.word().ok_or_else(|| item.expected("a number"))?;
    match word.parse::<f64>() {
        Ok(value) if (0.0..=MAX_COST).contains(&value) => Ok(value),
        Ok(_) => Err(item.error(format!("a cost is from 0 to {MAX_COST:e}, and `{word}` is not"))),
        Err(_) if word.contains(',') => Err(item.error(format!(
            "`{word}` is not a number; write a point for decimals and no other separator"
        ))),
        Err(_) => Err(item.expected("a number")),
    }
}

pub fn is_total_cost(item: &Expr) -> bool {
    matches!(item.head(), Some((TOTAL_COST, []))) || item.word() == Some(TOTAL_COST)
}

/// The names that a formula can use.
pub struct Scope<'s, 'a> {
    pub lifted: &'s Lifted<'a>,
    pub parameters: Names<'a>,
}

impl Scope<'_, '_> {
    pub fn condition(&self, item: &Expr, literals: &mut Vec<Literal>) -> Result<(), Error> {
        match item.head() {
            Some(("and", parts)) => {
                parts.iter().try_for_each(|part| self.condition(part, literals))
            }
            None if matches!(item.list(), Some([])) => Ok(()),
            _ => self.literal(item).map(|literal| literals.push(literal)),
        }
    }

    pub fn literal(&self, item: &Expr) -> Result<Literal, Error> {
        let (head, rest) =
            item.head().ok_or_else(|| item.expected("a fact such as `(at ball room)`"))?;
        let nested = rest.iter().any(|part| part.list().is_some());
        let requirement = match (head, rest) {
            ("not", [inner]) => {
                return self.literal(inner).map(|(pattern, value)| (pattern, !value));
            }
            ("not", _) => return Err(item.error("`not` takes exactly one fact")),
            ("and", [only]) => return self.literal(only),
            _ if !nested && !self.is_operator(head, rest) => {
                return Ok((self.pattern(item, &self.lifted.predicates, "predicate")?, true));
            }
            ("and", _) => {
                return Err(unsupported(item, "(not (and ...))", ":disjunctive-preconditions"));
            }
            ("or" | "imply", _) => ":disjunctive-preconditions",
            ("exists", _) => ":existential-preconditions",
            ("forall", _) => ":universal-preconditions",
            ("preference", _) => ":preferences",
            ("<" | "<=" | "=" | ">=" | ">", _) => ":numeric-fluents",
            _ => {
                return Err(item.error(format!(
                    "`{head}` takes names, not lists; is a `)` or an `and` missing?"
                )));
            }
        };
        Err(unsupported(item, head, requirement))
    }

    /// Whether a list of plain words is a formula all the same, such as `(or)` or `(> fuel 3)`.
    fn is_operator(&self, head: &str, rest: &[Expr]) -> bool {
        let is_function = |part: &Expr| {
            part.word().is_some_and(|word| {
                self.lifted.functions.names.has(word) && !self.lifted.objects.has(word)
            })
        };
        match head {
            "=" => rest.iter().any(is_function),
            "or" | "and" | "<" | "<=" | ">=" | ">" => !self.lifted.predicates.names.has(head),
            _ => false,
        }
    }

    pub fn pattern(&self, item: &Expr, symbols: &Symbols, what: &str) -> Result<Pattern, Error> {
        let Some([head, arguments @ ..]) = item.list() else {
            return Err(item.expected(&format!("a {what} in `()`")));
        };
        let symbol = symbols.names.find(head, what)?;
        let (name, arity) = (symbols.names.list[symbol as usize], symbols.arities[symbol as usize]);
        if arguments.len() != arity {
            let plural = if arity == 1 { "" } else { "s" };
            return Err(item.error(format!(
                "`{name}` takes {arity} argument{plural}, not {}",
                arguments.len()
            )));
        }
        let term = |argument: &Expr| match argument.word() {
            Some(word) if word.starts_with('?') => {
                Ok(Term::Parameter(self.parameters.find(argument, "parameter")? as usize))
            }
            _ => self.lifted.objects.find(argument, "object").map(Term::Object),
        };
        Ok(Pattern { symbol, terms: arguments.iter().map(term).collect::<Result<_, _>>()? })
    }

    fn effect(&self, item: &Expr, schema: &mut Schema) -> Result<(), Error> {
        // A predicate may have the name of an operator, but it takes no lists.
        let operator = item.head().filter(|(head, rest)| {
            !self.lifted.predicates.names.has(head) || rest.iter().any(|part| part.list().is_some())
        });
        match (item.head(), operator) {
            (Some(("and", parts)), _) => {
                return parts.iter().try_for_each(|part| self.effect(part, schema));
            }
            (None, _) if matches!(item.list(), Some([])) => {}
            (Some(("increase", [target, amount])), _) if is_total_cost(target) => {
                match amount.head() {
                    None => schema.fixed_cost += number(amount)?,
                    Some((head @ ("+" | "-" | "*" | "/" | TOTAL_COST), _)) => {
                        return Err(unsupported(amount, head, ":numeric-fluents"));
                    }
                    Some(_) => schema.cost_terms.push(self.pattern(
                        amount,
                        &self.lifted.functions,
                        "function",
                    )?),
                }
            }
            (_, Some((head @ ("when" | "forall"), _))) => {
                return Err(unsupported(item, head, ":conditional-effects"));
            }
            (_, Some((head @ "oneof", _))) => {
                return Err(unsupported(item, head, ":non-deterministic"));
            }
            (_, Some((head @ "probabilistic", _))) => {
                return Err(unsupported(item, head, ":probabilistic-effects"));
            }
            (
                _,
                Some((head @ ("increase" | "decrease" | "assign" | "scale-up" | "scale-down"), _)),
            ) => {
                return Err(unsupported(item, head, ":numeric-fluents"));
            }
            _ => match self.literal(item)? {
                (Pattern { symbol: EQUALS, .. }, _) => {
                    return Err(item.error("an effect cannot change `=`"));
                }
                literal => schema.effects.push(literal),
            },
        }
        Ok(())
    }
}

/// Reads what follows `:action` in `item`.
pub fn action<'a>(
    lifted: &Lifted<'a>,
    item: &Expr<'a>,
    body: &[Expr<'a>],
) -> Result<Schema<'a>, Error> {
    let name = body.first().and_then(Expr::word).filter(|name| !name.starts_with(':'));
    let mut schema = Schema {
        name: name.ok_or_else(|| item.error("the action has no name"))?,
        ..Schema::default()
    };
    let mut parts = [None; 3];
    for pair in body[1..].chunks(2) {
        let keys = [":parameters", ":precondition", ":effect"];
        let Some(slot) = keys.iter().position(|&key| pair[0].word() == Some(key)) else {
            return Err(pair[0].expected("`:parameters`, `:precondition` or `:effect`"));
        };
        let value = pair
            .get(1)
            .ok_or_else(|| pair[0].error(format!("a list must follow `{}`", keys[slot])))?;
        if parts[slot].replace(value).is_some() {
            return Err(pair[0].error(format!("`{}` is given twice", keys[slot])));
        }
    }
    let [parameters, precondition, effect] = parts;
    let mut scope = Scope { lifted, parameters: Names::default() };
    if let Some(parameters) = parameters {
        for group in
            typed_list(parameters.list().ok_or_else(|| parameters.expected("parameters in `()`"))?)?
        {
            let types = type_set(lifted, group.types)?;
            for parameter in group.names {
                let name = variable(parameter)?;
                if (scope.parameters.add(name) as usize) < schema.parameters.len() {
                    return Err(
                        parameter.error(format!("the parameter `{name}` is declared twice"))
                    );
                }
                if schema.parameters.len() == MAX_PARAMETERS {
                    return Err(parameter.error(format!(
                        "the action passes the limit of {MAX_PARAMETERS} parameters"
                    )));
                }
                schema.parameters.push(types.clone());
            }
        }
    }
    precondition
        .map_or(Ok(()), |precondition| scope.condition(precondition, &mut schema.preconditions))?;
    effect.map_or(Ok(()), |effect| scope.effect(effect, &mut schema))?;
    Ok(schema)
}

pub fn variable<'a>(item: &Expr<'a>) -> Result<&'a str, Error> {
    item.word()
        .filter(|word| word.len() > 1 && word.starts_with('?'))
        .ok_or_else(|| item.expected("a `?parameter`"))
}

pub fn type_set(lifted: &Lifted, types: &[Expr]) -> Result<Vec<u32>, Error> {
    if types.is_empty() {
        return Ok(vec![OBJECT]);
    }
    types.iter().map(|kind| lifted.types.find(kind, "type")).collect()
}
