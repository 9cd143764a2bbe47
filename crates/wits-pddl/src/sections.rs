//! Reads the sections of a domain and a problem, in whatever order they were written.

use crate::Error;
use crate::formula::{self, MAX_PARAMETERS, Scope, is_total_cost, type_set, unsupported};
use crate::lifted::{EQUALS, Lifted, Names, Symbols};
use crate::syntax::{Expr, typed_list};

const DOMAIN: [&str; 6] =
    [":requirements", ":types", ":constants", ":predicates", ":functions", ":action"];
const PROBLEM: [&str; 7] =
    [":domain", ":requirements", ":objects", ":init", ":goal", ":metric", ":length"];

/// One `(define ...)`.
struct Definition<'i, 'a> {
    title: &'i Expr<'a>,
    name: &'a str,
    sections: &'i [Expr<'a>],
}

impl<'i, 'a> Definition<'i, 'a> {
    fn new(file: &'i Expr<'a>, kind: &str, keys: &[&str]) -> Result<Self, Error> {
        let shape = format!("`(define ({kind} NAME) ...)`");
        // The oldest competition files start with a line meant for Lisp.
        let mut items = file
            .list()
            .into_iter()
            .flatten()
            .filter(|item| !matches!(item.head(), Some(("in-package", _))));
        let first = items
            .next()
            .ok_or_else(|| file.error(format!("the file is empty; expected {shape}")))?;
        let Some(("define", [title, sections @ ..])) = first.head() else {
            return Err(first.expected(&shape));
        };
        if let Some(extra) = items.next() {
            return Err(extra.error(
                "this follows the end of `(define ...)`; is there a `)` too many before it?",
            ));
        }
        let name = match title.head() {
            Some((found, [name])) if found == kind => {
                name.word().ok_or_else(|| name.expected("a name"))?
            }
            Some((found @ ("domain" | "problem"), _)) if found != kind => {
                return Err(title.error(format!(
                    "this is a {found}, not a {kind}; give the domain, then the problem"
                )));
            }
            _ => return Err(title.expected(&format!("`({kind} NAME)`"))),
        };
        let definition = Self { title, name, sections };
        definition.check_requirements()?;
        for section in sections {
            match section.head() {
                Some((key, _)) if keys.contains(&key) => {}
                Some((key @ ":derived", _)) => {
                    return Err(unsupported(section, key, ":derived-predicates"));
                }
                Some((key @ ":durative-action", _)) => {
                    return Err(unsupported(section, key, ":durative-actions"));
                }
                Some((key @ (":process" | ":event"), _)) => {
                    return Err(unsupported(section, key, ":time"));
                }
                Some((key @ ":axiom", _)) => {
                    return Err(unsupported(section, key, ":domain-axioms"));
                }
                Some((key @ ":constraints", _)) => return Err(unsupported(section, key, key)),
                _ => {
                    return Err(
                        section.expected(&format!("a section of a {kind} ({})", keys.join(", ")))
                    );
                }
            }
        }
        Ok(definition)
    }

    /// Any requirement may be declared. What is not supported is refused where it is used.
    fn check_requirements(&self) -> Result<(), Error> {
        let mut items = self.all(":requirements").flat_map(|(_, body)| body);
        match items.find(|item| !item.word().is_some_and(|word| word.starts_with(':'))) {
            Some(item) => Err(item.expected("a requirement such as `:strips`")),
            None => Ok(()),
        }
    }

    /// Each section with this key, and what follows the key.
    fn all(&self, key: &str) -> impl Iterator<Item = (&'i Expr<'a>, &'i [Expr<'a>])> {
        let body = move |section: &'i Expr<'a>| {
            section.head().filter(|(found, _)| *found == key).map(|(_, body)| body)
        };
        self.sections.iter().filter_map(move |section| Some((section, body(section)?)))
    }
}

pub fn read<'a>(domain: &Expr<'a>, problem: &Expr<'a>) -> Result<Lifted<'a>, Error> {
    let domain = Definition::new(domain, "domain", &DOMAIN)?;
    let problem = Definition::new(problem, "problem", &PROBLEM)?;
    for (section, body) in problem.all(":domain") {
        let [name] = body else { return Err(section.error("`:domain` takes one name")) };
        if name.word() != Some(domain.name) {
            return Err(
                name.expected(&format!("the domain file's name for the domain, `{}`", domain.name))
            );
        }
    }
    let mut lifted = Lifted::default();
    lifted.types.add("object");
    lifted.predicates.names.add("=");
    lifted.predicates.arities.push(2);
    for (_, body) in domain.all(":types") {
        types(&mut lifted, body)?;
    }
    for (_, body) in domain.all(":constants").chain(problem.all(":objects")) {
        objects(&mut lifted, body)?;
    }
    for item in domain.all(":predicates").flat_map(|(_, body)| body) {
        declare(&mut lifted.predicates, item, "a predicate")?;
    }
    for (_, body) in domain.all(":functions") {
        for group in typed_list(body)? {
            if let Some(kind) = group.types.iter().find(|kind| kind.word() != Some("number")) {
                return Err(unsupported(kind, kind.word().unwrap_or("either"), ":object-fluents"));
            }
            group
                .names
                .iter()
                .try_for_each(|item| declare(&mut lifted.functions, item, "a function"))?;
        }
    }
    for (section, body) in domain.all(":action") {
        let schema = formula::action(&lifted, section, body)?;
        lifted.has_costs |= schema.fixed_cost > 0.0 || !schema.cost_terms.is_empty();
        lifted.schemas.push(schema);
    }
    for item in problem.all(":init").flat_map(|(_, body)| body) {
        initial(&mut lifted, item)?;
    }
    goal(&mut lifted, &problem)?;
    for (section, body) in problem.all(":metric") {
        lifted.has_costs = match body {
            [aim, what] if aim.word() == Some("minimize") && is_total_cost(what) => true,
            [aim, what]
                if aim.word() == Some("minimize")
                    && matches!(what.head(), Some(("total-time", []))) =>
            {
                false
            }
            _ => {
                return Err(section.error(
                    "the metric must be `minimize (total-cost)` or `minimize (total-time)`",
                ));
            }
        };
    }
    Ok(lifted)
}

fn types<'a>(lifted: &mut Lifted<'a>, body: &[Expr<'a>]) -> Result<(), Error> {
    for group in typed_list(body)? {
        for name in group.names {
            let child = lifted.types.declare(name, "a type")?;
            for parent in group.types {
                lifted.parents.push((child, lifted.types.declare(parent, "a type")?));
            }
        }
    }
    Ok(())
}

fn objects<'a>(lifted: &mut Lifted<'a>, body: &[Expr<'a>]) -> Result<(), Error> {
    for group in typed_list(body)? {
        let types = type_set(lifted, group.types)?;
        for name in group.names {
            let object = lifted.objects.declare(name, "an object")?;
            lifted.object_types.extend(types.iter().map(|&kind| (object, kind)));
        }
    }
    Ok(())
}

fn declare<'a>(symbols: &mut Symbols<'a>, item: &Expr<'a>, what: &str) -> Result<(), Error> {
    let Some([name, parameters @ ..]) = item.list() else {
        return Err(item.expected(&format!("{what} in `()`")));
    };
    let mut parameters = typed_list(parameters)?.into_iter().flat_map(|group| group.names);
    let arity = parameters
        .try_fold(0, |count, parameter| formula::variable(parameter).map(|_| count + 1))?;
    if arity > MAX_PARAMETERS {
        return Err(item.error(format!("this passes the limit of {MAX_PARAMETERS} parameters")));
    }
    let symbol = symbols.names.declare(name, what)? as usize;
    match symbols.arities.get(symbol) {
        None => symbols.arities.push(arity),
        Some(&known) if known == arity => {}
        Some(known) => {
            return Err(item.error(format!(
                "`{}` was declared with {known} parameters",
                symbols.names.list[symbol]
            )));
        }
    }
    Ok(())
}

fn initial(lifted: &mut Lifted, item: &Expr) -> Result<(), Error> {
    let scope = Scope { lifted, parameters: Names::default() };
    match item.head() {
        Some(("=", [function, value])) if is_total_cost(function) => _ = formula::number(value)?,
        Some(("=", [function, value])) if function.list().is_some() => {
            let key = scope.pattern(function, &lifted.functions, "function")?.key(&[]).collect();
            let value = formula::number(value)?;
            if let Some(earlier) =
                lifted.values.insert(key, value).filter(|&earlier| earlier != value)
            {
                return Err(item.error(format!("this was already given the value {earlier}")));
            }
        }
        Some(("at", [_, fact])) if fact.list().is_some() => {
            return Err(unsupported(item, "at", ":timed-initial-literals"));
        }
        _ => match scope.literal(item)? {
            (pattern, _) if pattern.symbol == EQUALS => {
                return Err(item.error("`:init` cannot make objects equal"));
            }
            (pattern, true) => lifted.initial.push(pattern),
            // Whatever is not listed as true is false anyway.
            (_, false) => {}
        },
    }
    Ok(())
}

fn goal(lifted: &mut Lifted, problem: &Definition) -> Result<(), Error> {
    let mut sections = problem.all(":goal");
    let (section, body) =
        sections.next().ok_or_else(|| problem.title.error("the problem has no `:goal`"))?;
    if let Some((second, _)) = sections.next() {
        return Err(second.error("`:goal` is given twice"));
    }
    let [condition] = body else {
        return Err(section.error("`:goal` takes one condition; join several with `and`"));
    };
    let mut goal = Vec::new();
    Scope { lifted, parameters: Names::default() }.condition(condition, &mut goal)?;
    lifted.goal = goal;
    Ok(())
}
