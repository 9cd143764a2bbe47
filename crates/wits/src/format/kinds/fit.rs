//! Decides which offers are for a brain: those that name nothing that it lacks.

use super::Offer;
use crate::brain::{FileError, Kinds, Problem, Problems, Registry, Spec, nearest_typo, try_nodes};

/// Keeps the offers that fit. Of the rest, it warns of those that look misspelled.
pub(super) fn fitting<'a>(
    offers: Vec<Offer<'a>>,
    file: &Spec,
    registry: &Registry,
    kinds: &mut Kinds,
    warnings: &mut Vec<Problem>,
    problems: &mut Problems,
) -> Vec<Offer<'a>> {
    let sections = ["params", "stats", "memory", "derived", "behaviors"];
    let own = sections.iter().flat_map(|section| file[*section].entries()).map(|it| it.0.word());
    let known: Vec<_> = own.chain(registry.functions.keys().map(String::as_str)).collect();
    let mut fitting = Vec::new();
    for (error, offer) in trials(&offers, file, registry).into_iter().zip(offers) {
        let Some(error) = error else {
            fitting.push(offer);
            continue;
        };
        let Some((word, place)) = error.problems().iter().find_map(Problem::undeclared) else {
            problems.merge(error);
            continue;
        };
        let (label, lack) = (offer.label(), format!("`{}` has no `{word}`", file["brain"]));
        match nearest_typo(word, known.iter().copied()) {
            Some(near) => {
                let message = format!("the brain {lack}, so `{label}` is not for it");
                warnings.push(Problem::warning(place, message, format!("did you mean `{near}`?")));
            }
            None => _ = kinds.refused.insert(label, offer.refusal(place, lack)),
        }
    }
    fitting
}

/// Reports the mistakes that the offers would have in any brain.
pub(super) fn check(offers: &[Offer], file: &Spec, registry: &Registry, problems: &mut Problems) {
    for error in trials(offers, file, registry).into_iter().flatten() {
        for problem in error.problems().iter().filter(|problem| problem.undeclared().is_none()) {
            problems.add_problem(problem.clone());
        }
    }
}

fn trials(offers: &[Offer], file: &Spec, registry: &Registry) -> Vec<Option<FileError>> {
    try_nodes(file, registry, &offers.iter().map(Offer::trial).collect::<Vec<_>>())
}
