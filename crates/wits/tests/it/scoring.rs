//! Utility scoring on its own.

use wits::Rng;
use wits::utility::{Combine, Consideration, Curve, Picker, Scorer, best, best_scorer};

#[test]
fn curves_follow_their_formulas() {
    type Formula = fn(f64) -> f64;
    let cases: [(_, Formula); 9] = [
        (Curve::linear(-2.0, 1.5), |x| (1.5 - 2.0 * x).clamp(0.0, 1.0)),
        (Curve::power(2.0), |x| x * x),
        (Curve::power(0.3), |x| x.powf(0.3)),
        (Curve::exponential(3.0), |x| (3.0 * x).exp_m1() / 3f64.exp_m1()),
        (Curve::exponential(-3.0), |x| (-3.0 * x).exp_m1() / (-3f64).exp_m1()),
        (Curve::logarithmic(9.0), |x| (1.0 + 9.0 * x).log10()),
        (Curve::logistic(8.0, 0.25), |x| 0.5 + 0.5 * (4.0 * (x - 0.25)).tanh()),
        (Curve::step(0.5), |x| f64::from(x >= 0.5)),
        (Curve::points([(0.25, 0.0), (0.5, 1.0), (0.5, 0.2)]), |x| {
            if x < 0.5 { (4.0 * x - 1.0).max(0.0) } else { 0.2 }
        }),
    ];
    for (curve, formula) in cases {
        let curve = curve.unwrap();
        for x in (0..=64).map(|step| f64::from(step) / 64.0) {
            assert!((f64::from(curve.at(x as f32)) - formula(x)).abs() < 1e-6, "{curve:?} at {x}");
        }
    }
}

#[test]
fn every_curve_that_can_be_made_stays_between_zero_and_one() {
    let wild = [0.0, 1e-45, 0.5, 1.0, -1.0, 800.0, f32::MAX, f32::MIN, f32::INFINITY, f32::NAN];
    for (a, b) in wild.into_iter().flat_map(|a| wild.map(|b| (a, b))) {
        let one =
            [Curve::power, Curve::exponential, Curve::logarithmic, Curve::step].map(|new| new(a));
        let two = [Curve::linear(a, b), Curve::logistic(a, b), Curve::points([(0.0, b), (a, 1.0)])];
        for curve in one.into_iter().chain(two).flatten() {
            assert!(a.is_finite(), "{curve:?}");
            assert!(wild.iter().all(|&x| (0.0..=1.0).contains(&curve.at(x))), "{curve:?}");
            assert_eq!(curve.at(f32::NAN), 0.0);
        }
    }
    assert_eq!(Curve::exponential(f32::MAX).unwrap().at(1.0), 1.0);
}

#[test]
fn a_bad_setting_is_named() {
    let errors = [
        (Curve::power(-1.0).err(), "exponent must be a finite number above 0, but is -1"),
        (Curve::points([(0.0, 0.0)]).err(), "at least two"),
        (Curve::points([(0.0, 0.0), (20.0, 1.0)]).err(), "(20, 1)"),
        (Curve::points([(0.6, 0.0), (0.5, 1.0)]).err(), "falls from 0.6 to 0.5"),
        (Consideration::default().with_range(3.0, 3.0).err(), "from 3 to 3"),
        (Consideration::default().with_weight(f32::NAN).err(), "weight"),
        (Picker::default().with_inertia(-0.1).err(), "inertia"),
    ];
    for (error, words) in errors {
        assert!(error.unwrap().to_string().contains(words), "{error:?}");
    }
}

#[test]
fn a_reversed_range_scores_the_near_end_highest() {
    let near = Consideration::default().with_range(20.0, 0.0).unwrap();
    let inputs = [-3.0, 0.0, 5.0, 20.0, f32::INFINITY, f32::NAN];
    assert_eq!(inputs.map(|input| near.score(input)), [1.0, 1.0, 0.75, 0.0, 0.0, 0.0]);
}

#[test]
fn more_considerations_do_not_lower_a_product_and_a_zero_vetoes() {
    assert!(Combine::Product.apply([0.9; 6]) > Combine::Product.apply([0.6]));
    for count in (1..10).chain([2000]) {
        for score in [1e-30, 0.9, 1.0, 1e30] {
            let mut scores = vec![score; count];
            assert_eq!(Combine::Product.apply(scores.clone()), score);
            scores[count - 1] = 0.0;
            assert_eq!(Combine::Product.apply(scores), 0.0);
        }
    }
}

#[test]
fn an_explanation_lists_the_parts_of_the_same_score() {
    let considerations =
        [0.5, 2.0].map(|weight| Consideration::default().with_weight(weight).unwrap());
    let inputs = [0.5, 7.0];
    for (combine, expected) in [
        (Combine::Product, 0.5f32.sqrt()),
        (Combine::Sum, 2.25),
        (Combine::Minimum, 0.25),
        (Combine::Maximum, 2.0),
    ] {
        let (scorer, mut parts) = (Scorer::new(combine, considerations.clone()), Vec::new());
        let score = scorer.explain(|at| inputs[at], |part| parts.push((part.input, part.score)));
        assert_eq!((score, scorer.score(|at| inputs[at])), (expected, expected));
        assert_eq!(parts, [(0.5, 0.25), (7.0, 2.0)]);
    }
}

#[test]
fn a_scorer_of_any_length_agrees_with_its_considerations_one_by_one() {
    let mut rng = Rng::new(3);
    let curves = [
        Curve::power(2.0),
        Curve::step(0.0),
        Curve::step(0.3),
        Curve::logistic(4.0, 0.5),
        Ok(Curve::default()),
    ];
    for count in (1..12).cycle().take(500) {
        let (mut considerations, mut inputs, mut parts) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..count {
            let curve = curves[rng.below(curves.len())].clone().unwrap();
            let ranged = Consideration::new(curve).with_range(rng.between(7.0, 9.0), 1.0).unwrap();
            let consideration = ranged.with_weight(rng.between(0.5, 3.0)).unwrap();
            let input = if rng.chance(0.05) { f32::NAN } else { rng.between(0.0, 8.0) };
            parts.push(f64::from(consideration.score(input)));
            considerations.push(consideration);
            inputs.push(input);
        }
        for (combine, expected) in [
            (Combine::Product, parts.iter().product::<f64>().powf(1.0 / f64::from(count))),
            (Combine::Sum, parts.iter().sum()),
            (Combine::Minimum, parts.iter().copied().fold(9.0, f64::min)),
            (Combine::Maximum, parts.iter().copied().fold(0.0, f64::max)),
        ] {
            let score = Scorer::new(combine, considerations.clone()).score(|at| inputs[at]);
            assert!((f64::from(score) - expected).abs() < 1e-5, "{combine:?} of {parts:?}");
            assert_eq!(score, combine.apply(parts.iter().map(|&part| part as f32)));
        }
    }
}

#[test]
fn the_first_highest_score_above_zero_is_best() {
    assert_eq!(best([f32::NAN, 0.2, 0.7, 0.7]), Some(2));
    assert_eq!(best([0.0, -1.0, f32::NAN]), None);
}

#[test]
fn inertia_cuts_switches_fivefold_but_yields_to_a_zero() {
    let switches = |inertia| {
        let (picker, mut rng) = (Picker::default().with_inertia(inertia).unwrap(), Rng::new(1));
        let mut running = None;
        let changes = (0..2000).filter(|_| {
            let scores = [(); 3].map(|()| rng.between(0.44, 0.56));
            let next = picker.pick(&scores, running, &mut rng);
            std::mem::replace(&mut running, next) != next
        });
        changes.count()
    };
    assert!(switches(0.1) * 5 < switches(0.0));
    let stubborn = Picker::default().with_inertia(9.0).unwrap();
    assert_eq!(stubborn.pick(&[0.0, 0.01], Some(0), &mut Rng::new(1)), Some(1));
}

#[test]
fn random_picks_follow_the_scores_among_the_best_and_then_stand() {
    let (picker, mut rng) = (Picker::among_best(0.5).unwrap(), Rng::new(2));
    let (scores, mut counts) = ([0.6, 0.4, f32::NAN, 0.9], [0u32; 4]);
    for _ in 0..10_000 {
        counts[picker.pick(&scores, None, &mut rng).unwrap()] += 1;
    }
    assert!(counts[0].abs_diff(4000) < 200 && counts[0] + counts[3] == 10_000, "{counts:?}");
    let before = rng.clone();
    assert_eq!(picker.pick(&scores, Some(0), &mut rng), Some(0));
    assert_eq!(rng, before);
}

#[test]
fn the_best_scorer_has_the_best_score_even_in_ties_and_at_the_ends_of_the_range() {
    let mut rng = Rng::new(3);
    for round in 0..20_000 {
        let weight = [1.0, 1.0, 1e-44, 1e-38, f32::MAX][round % 5];
        let base = rng.unit();
        let option = |_| {
            let count = [4, 4, 4, 4, 1, 3, 6][rng.below(7)];
            let combine = if rng.chance(0.9) { Combine::Product } else { Combine::Minimum };
            let consideration = Consideration::default().with_weight(weight).unwrap();
            let input = |_| match rng.below(40) {
                0 => 0.0,
                1 => rng.unit(),
                _ => f32::from_bits(base.to_bits() + rng.below(3) as u32),
            };
            let inputs: Vec<f32> = (0..count).map(input).collect();
            (Scorer::new(combine, vec![consideration; count]), inputs)
        };
        let options: Vec<_> = (0..round % 7).map(option).collect();
        let fed = || options.iter().map(|(scorer, inputs)| (scorer, |at: usize| inputs[at]));
        let scores: Vec<_> = fed().map(|(scorer, input)| scorer.explain(input, |_| {})).collect();
        assert!(fed().map(|(scorer, input)| scorer.score(input)).eq(scores.iter().copied()));
        assert_eq!(best_scorer(fed()), best(scores.iter().copied()), "{scores:?}");
    }
}
