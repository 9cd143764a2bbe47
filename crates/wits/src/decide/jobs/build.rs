//! Reads a `jobs` node from its definition.

use std::collections::BTreeMap;

use super::{FollowUp, JobCall, Jobs, Kind, Need, Placement, Reaction};
use crate::brain::{ClaimCall, Compiler, Expr, Field, Registry, Shape, Spec, Status, Type, fields};

pub(crate) fn register(registry: &mut Registry) {
    let about = "A queue of jobs that events add to. It sleeps while the queue is empty.";
    registry.node("jobs", about, shape(), build);
}

/// A job with its arguments, and `more` keys.
fn call_fields(more: impl IntoIterator<Item = Field>) -> Shape {
    let call = [
        Field::required("job", Shape::Text, "One of the `kinds`.").naming("kinds"),
        Field::optional("with", Shape::map(Shape::Expr), "Its arguments."),
    ];
    Shape::fields(call.into_iter().chain(more))
}

fn shape() -> Shape {
    let priority = |about| Field::optional("priority", Shape::Expr, about);
    let when = || Field::optional("when", Shape::Expr, "A condition that must hold.");
    let reaction = call_fields(fields![
        /// The event.
        required "event": Shape::Text,
        ..when(),
        /// Whether the job goes first, last, or in place of the others; last unless given.
        optional "queue": Shape::words(["interrupt", "append", "replace"]),
        ..priority("How urgent the job is; 1 for an interrupt and 0 for the rest unless given."),
        /// Whether it is left out if the same job is in the queue; true unless given.
        optional "merge": Shape::Flag,
    ]);
    let need = Shape::fields(fields![
        /// What must hold.
        required "condition": Shape::Expr,
        ..Field::optional("else", Shape::Text.or(call_fields([])), "The job that brings it about. Without this the job fails.").naming("kinds"),
    ]);
    let follow_up = Shape::Text.or(call_fields(fields![
        ..when(),
        /// How this job must have ended; in success unless given.
        optional "done": Shape::words(["success", "failure", "any"]),
        /// Whether it takes this job's place or goes last; next unless given.
        optional "queue": Shape::words(["next", "append"]),
        ..priority("How urgent it is; 0 unless given, but an errand or a job of this kind inherits."),
    ]));
    let kind = Shape::fields([
        Field::optional("takes", Shape::map(Shape::words(Type::WORDS)), "Its arguments' types."),
        Field::optional("while", Shape::Expr, "It fails as soon as this does not hold."),
        Field::optional(
            "claim",
            ClaimCall::shape([]),
            "A slot or a spot to hold, errands included.",
        ),
        Field::optional("needs", Shape::list(need), "Checked in order as it starts or resumes."),
        Field::optional("do", Shape::Node, "Its behavior. Without one it succeeds at once."),
        Field::optional(
            "then",
            follow_up.clone().or(Shape::list(follow_up)),
            "The job that follows. Of several, the first that fits.",
        )
        .naming("kinds"),
    ]);
    Shape::fields(fields![
        ..Field::optional("start", Shape::Text.or(call_fields([priority("How urgent it is; 0 unless given.")])), "The first job. With this and no `idle`, the node finishes when its queue is empty.").naming("kinds"),
        /// The jobs that events bring. For each event, the first that fits.
        optional "reactions": Shape::list(reaction),
        /// The kinds of job, by name.
        required "kinds": Shape::map(kind),
        /// Runs once each time that the queue becomes empty.
        optional "idle": Shape::Node,
    ])
}

/// The kinds that a job may be of.
struct Catalog<'a> {
    by_name: BTreeMap<&'a str, usize>,
    signatures: Vec<Vec<(String, Type)>>,
}

fn build(spec: &Spec, compiler: &mut Compiler) -> Jobs {
    let entries = spec["kinds"].entries();
    if entries.is_empty() {
        compiler.problems().add(&spec["kinds"], "`jobs` needs at least one kind of job");
    }
    let catalog = Catalog {
        by_name: entries.iter().map(|(name, _)| name.word()).zip(0..).collect(),
        signatures: entries.iter().map(|(_, kind)| compiler.signature(&kind["takes"])).collect(),
    };
    let start = spec["start"].given().map(|start| catalog.call(start, None, "start", compiler));
    let reactions = spec["reactions"].items().iter();
    let reactions = reactions.map(|reaction| catalog.reaction(reaction, compiler)).collect();
    let kinds = entries.iter().enumerate().map(|(index, (name, kind))| {
        compiler.branch(name.word(), |compiler| catalog.kind(index, name.word(), kind, compiler))
    });
    let kinds = kinds.collect();
    let idle = spec["idle"].given();
    let idle = idle.map(|idle| compiler.branch("idle", |compiler| compiler.alternative(idle)));
    Jobs { kinds, reactions, start, idle, queue: compiler.storage() }
}

impl Catalog<'_> {
    /// `from` and `label` are for its arrow in pictures.
    fn call(
        &self,
        spec: &Spec,
        from: Option<usize>,
        label: &str,
        compiler: &mut Compiler,
    ) -> JobCall {
        let name = spec.short_for("job");
        let priority = compiler.optional(&spec["priority"], Type::Number);
        let Some(&kind) = self.by_name.get(name.word()) else {
            compiler.problems().unknown(name, "job", self.by_name.keys().copied());
            return JobCall { kind: 0, args: Vec::new(), priority };
        };
        compiler.arrow(from, kind, label);
        let args = compiler.arguments(name, &self.signatures[kind], &spec["with"]);
        JobCall { kind, args, priority }
    }

    fn reaction(&self, spec: &Spec, compiler: &mut Compiler) -> Reaction {
        compiler.on_event(&spec["event"], |compiler, event| Reaction {
            event,
            when: compiler.optional(&spec["when"], Type::Bool),
            job: self.call(spec, None, &format!("event {}", spec["event"]), compiler),
            placement: match spec["queue"].word() {
                "interrupt" => Placement::Interrupt,
                "replace" => Placement::Replace,
                _ => Placement::Append,
            },
            merges: spec["merge"].flag().unwrap_or(true),
        })
    }

    fn kind(&self, index: usize, name: &str, spec: &Spec, compiler: &mut Compiler) -> Kind {
        let takes: Vec<_> = (self.signatures[index].iter())
            .map(|(name, ty)| (name.clone(), compiler.local(name, *ty)))
            .collect();
        let names = takes.iter().map(|(name, key)| (name.clone(), Expr::key(*key))).collect();
        let then = &spec["then"];
        let follow_ups =
            if then.is_map() { std::slice::from_ref(then) } else { then.one_or_more() };
        compiler.with_names(names, |compiler| Kind {
            name: name.into(),
            takes,
            lasts_while: spec["while"].given().map(|holds| compiler.steady(holds, Type::Bool)),
            claim: spec["claim"].given().map(|claim| compiler.claim(claim)),
            needs: (spec["needs"].items().iter())
                .map(|need| self.need(need, index, compiler))
                .collect(),
            body: spec["do"].given().map(|body| compiler.alternative(body)),
            follow_ups: follow_ups
                .iter()
                .map(|follow_up| self.follow_up(follow_up, index, compiler))
                .collect(),
        })
    }

    fn need(&self, spec: &Spec, owner: usize, compiler: &mut Compiler) -> Need {
        let label = format!("unless {}", spec["condition"]);
        Need {
            condition: compiler.expression(&spec["condition"], Type::Bool),
            errand: spec["else"].given().map(|job| self.call(job, Some(owner), &label, compiler)),
        }
    }

    fn follow_up(&self, spec: &Spec, owner: usize, compiler: &mut Compiler) -> FollowUp {
        let triggers = ["done", "when"].into_iter().filter(|key| spec[key].is_given());
        let label = triggers
            .fold(String::from("then"), |label, key| format!("{label}, {key} {}", spec[key]));
        FollowUp {
            after: Status::results(spec["done"].text().unwrap_or("success")),
            when: compiler.optional(&spec["when"], Type::Bool),
            job: self.call(spec, Some(owner), &label, compiler),
            goes_last: spec["queue"].word() == "append",
        }
    }
}
