//! Smart objects: turns the offers under a file's `kinds` into options and planner actions.
//!
//! This happens before the brain compiles, so everything after it sees only ordinary nodes.

mod expand;
mod fit;
mod offer;
mod shape;
mod state;
mod visit;

pub(super) use shape::field;

use crate::brain::{Brain, FileError, Form, Kinds, Problem, Problems, Registry, Spec};
use offer::Offer;

/// Each is compiled once to see whether it fits, and again for each node that takes it.
const MOST_OFFERS: usize = 1024;

/// Whether some node of a brain file has `offers`.
pub(super) fn takes_offers(file: &Spec) -> bool {
    fn has_taker(spec: &Spec) -> bool {
        spec.entries().iter().any(|(key, value)| is_taker(key, value) || has_taker(value))
            || spec.items().iter().any(has_taker)
    }
    has_taker(&file["behavior"]) || has_taker(&file["behaviors"])
}

fn is_taker(kind: &Spec, settings: &Spec) -> bool {
    matches!(kind.word(), "utility" | "planner") && settings["offers"].is_given()
}

/// Calls `visit` with the kind and the settings of each node that has `offers`, children first.
fn each_taker(spec: &mut Spec, visit: &mut impl FnMut(&str, &mut Spec)) {
    match &mut spec.form {
        Form::List(items) => items.iter_mut().for_each(|item| each_taker(item, visit)),
        Form::Map(entries) => {
            for (key, value) in entries {
                each_taker(value, visit);
                if is_taker(key, value) {
                    visit(key.word(), value);
                }
            }
        }
        _ => {}
    }
}

/// Compiles a brain file. In a library, which has no keys for them, offers are only checked.
pub(super) fn compile(
    mut file: Spec,
    registry: &Registry,
    mut problems: Problems,
    is_library: bool,
) -> Result<Brain, FileError> {
    let takes_offers = takes_offers(&file);
    if !file["kinds"].is_given() && !takes_offers {
        return crate::brain::compile(&file, registry, problems);
    }
    let specs = std::mem::take(file.entry("kinds"));
    file.entries_mut().retain(|(key, _)| key.word() != "kinds");
    let mut own_problems = Problems::default();
    specs.given().into_iter().for_each(|specs| shape::shape().check(specs, &mut own_problems));
    let mut offers = Offer::all(&specs, &mut own_problems);
    if let Some(extra) = offers.get(MOST_OFFERS) {
        own_problems.add(extra.name, format!("this is past the limit of {MOST_OFFERS} offers"));
    }
    if let Err(error) = own_problems.finish(()) {
        problems.merge(error);
        offers.clear();
    }

    let mut kinds = Kinds::default();
    let words = state::declare(&specs, &mut file, &mut kinds, &mut problems);
    let mut warnings = Vec::new();
    if is_library {
        fit::check(&offers, &file, registry, &mut problems);
    }
    if takes_offers {
        let fitting =
            fit::fitting(offers, &file, registry, &mut kinds, &mut warnings, &mut problems);
        let brain = file["brain"].word().to_string();
        let mut expander = expand::Expander::new(&fitting, &mut problems);
        for (_, section) in
            file.entries_mut().iter_mut().filter(|it| it.0.word().starts_with("behavior"))
        {
            each_taker(section, &mut |kind, settings| {
                if !specs.is_given() {
                    kinds.absence.get_or_insert_with(|| absence(&settings["offers"]));
                }
                expander.add_offers(kind, settings);
            });
        }
        kinds.taken = expander.taken;
        for offer in fitting.iter().filter(|offer| !kinds.taken.contains(&offer.label())) {
            let help = format!("no `wants` and no goal of `{brain}` has a use for what it gives");
            kinds.refused.insert(offer.label(), offer.refusal(&offer.name.place, help));
        }
    }
    Ok(crate::brain::compile(&file, registry, problems)?.edited(|program| {
        program.kinds = kinds;
        program.words.extend(&words);
        program.mentions.warnings.extend(warnings);
    }))
}

fn absence(offers: &Spec) -> Problem {
    let help = "list a file of them under the scenario's `kinds`, give it to the `Registry`, or `import` it";
    let message = "this takes offers, and the brain was given no `kinds`";
    Problem::warning(&offers.place, message.into(), help.into())
}
