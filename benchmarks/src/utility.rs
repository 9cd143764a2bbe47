//! The `utility` workload: 10,000 agents each choose among 12 options of 4 considerations.

use std::hint::black_box;
use std::sync::Arc;

use telic::planning::utility::{ResponseCurve, UtilityAction, best_action};
use wits::Rng;
use wits::utility::{Combine, Consideration, Curve, Scorer, best_scorer};

use crate::harness::{Row, Workload, timed};

const AGENTS: usize = 10_000;
const OPTIONS: usize = 12;
const INPUTS: usize = 16;

type Inputs = [f32; INPUTS];

pub fn workloads() -> Vec<Workload> {
    vec![Workload::new("utility", 4.0, || Ok(run()))]
}

/// The same consideration for both sides, over inputs from 0 to 100. The kinds are the ones that
/// `telic` has built in, and a square.
fn consideration(rng: &mut Rng) -> (Consideration, ResponseCurve) {
    let (low, high) = (rng.between(0.0, 20.0), rng.between(80.0, 100.0));
    let over = |curve, from, to| Consideration::new(curve).with_range(from, to).unwrap();
    let linear = |from: f32, to: f32| {
        (
            over(Curve::default(), from, to),
            ResponseCurve::Linear { min: from.into(), max: to.into() },
        )
    };
    match rng.below(4) {
        0 => linear(low, high),
        1 => linear(high, low),
        2 => (
            over(Curve::step(low / 100.0).unwrap(), 0.0, 100.0),
            ResponseCurve::Threshold { threshold: low.into() },
        ),
        _ => (
            over(Curve::power(2.0).unwrap(), 0.0, 100.0),
            ResponseCurve::Custom(Arc::new(|input| input * input * 1e-4)),
        ),
    }
}

fn run() -> Row {
    let mut rng = Rng::new(1);
    let agents: Vec<Inputs> =
        (0..AGENTS).map(|_| std::array::from_fn(|_| rng.between(0.0, 100.0))).collect();
    let (mut options, mut actions) = (Vec::new(), Vec::new());
    for _ in 0..OPTIONS {
        let reads: [usize; 4] = std::array::from_fn(|_| rng.below(INPUTS));
        let (mut ours, mut action) = (Vec::new(), UtilityAction::new("option"));
        for read in reads {
            let (consideration, curve) = consideration(&mut rng);
            ours.push(consideration);
            action =
                action.consider("input", move |inputs: &Inputs| inputs[read].into(), curve, 1.0);
        }
        options.push((Scorer::new(Combine::Product, ours), reads));
        actions.push(action);
    }
    let (options, actions) = black_box((options, actions));

    let wits = |inputs: &Inputs| {
        best_scorer(options.iter().map(|(scorer, reads)| (scorer, |at: usize| inputs[reads[at]])))
    };
    let telic = |inputs: &Inputs| {
        best_action(&actions, inputs).filter(|&(score, _)| score > 0.0).map(|(_, index)| index)
    };
    assert!(agents.iter().all(|inputs| wits(inputs) == telic(inputs)), "the choices differ");
    Row::best_of(30, "ns", || time_each(&agents, wits), || time_each(&agents, telic))
}

fn time_each(agents: &[Inputs], choose: impl Fn(&Inputs) -> Option<usize>) -> f64 {
    let (_, seconds) = timed(|| black_box(agents).iter().filter_map(choose).sum::<usize>());
    seconds * 1e9 / agents.len() as f64
}
