//! Which option runs, and when it gives way.

use wits::{Detail, Rng, Value};

use super::Twins;

/// Options `a`, `b` and `c`, each scored by the key of its name and asking for that action.
fn three(node: &str, [a, b, c]: [&str; 3]) -> Twins {
    Twins::new(&format!(
        "
memory: {{ a: 0.5, b: 0.4, c: 0 }}
actions: {{ a: {{}}, b: {{}}, c: {{}} }}
behavior:
  machine:
    states:
      busy:
        transitions: [ {{ done: success, to: won }}, {{ done: failure, to: lost }} ]
        do:
          utility:
            {node}
            options:
              a: {{ score: a, do: {{ action: a }}, {a} }}
              b: {{ score: b, do: {{ action: b }}, {b} }}
              c: {{ score: c, do: {{ action: c }}, {c} }}
      won: {{}}
      lost: {{}}
"
    ))
}

#[test]
fn a_rival_must_beat_inertia_but_a_zero_score_has_none() {
    let mut twins = three("inertia: 0.2", [""; 3]);
    twins.run(5).set("b", 0.65).run(5).set("b", 0.75).run(5);
    twins.set("a", 0.01).set("b", 0).run(5);
    assert_eq!(twins.timed("choose"), [(0, "a"), (10, "b"), (15, "a")]);
    let at_ten = twins.lines.iter().filter(|(tick, _)| *tick == 10).map(|(_, line)| line);
    assert_eq!(at_ten.collect::<Vec<_>>(), ["cancel a", "choose b", "request b"]);
}

#[test]
fn inertia_cuts_switches_at_least_fivefold_on_noisy_near_equal_scores() {
    let switches = |node| {
        let (mut twins, mut rng) = (three(node, [""; 3]), Rng::new(3));
        for _ in 0..1000 {
            let [a, b] = [(); 2].map(|()| 0.5 + 0.06 * (rng.unit() + rng.unit() - 1.0));
            twins.set("a", a).set("b", b).run(1);
        }
        assert_eq!(twins.set("c", 0.9).run(1).timed("choose").last(), Some(&(1000, "c")));
        twins.names("choose").len()
    };
    let (without, with) = (switches(""), switches("inertia: 0.1"));
    assert!(without > 400 && with * 5 <= without, "{with} against {without}");
}

#[test]
fn it_succeeds_with_its_option_even_as_the_need_vanishes() {
    let mut twins = three("", [""; 3]);
    twins.run(2).set("a", 0).answer(true).run(2);
    assert_eq!(twins.names("enter"), ["busy", "won"]);
    assert_eq!(twins.names("choose"), ["a"]);
}

#[test]
fn a_failed_option_gives_way_and_the_node_fails_when_none_is_left() {
    let mut twins = three("", [""; 3]);
    twins.run(2).answer(false).run(59).answer(false).run(2);
    assert_eq!(twins.names("request"), ["a", "b"]);
    assert_eq!(twins.names("enter"), ["busy", "lost"]);
}

#[test]
fn the_node_fails_when_every_score_falls_to_zero() {
    let mut twins = three("", [""; 3]);
    twins.run(2).set("a", 0).set("b", -1).run(2);
    assert_eq!(twins.names("cancel"), ["a"]);
    assert_eq!(twins.names("enter"), ["busy", "lost"]);
}

#[test]
fn a_failed_option_returns_after_scoring_zero_or_after_its_retry() {
    let mut twins = three("retry: 99s", [""; 3]);
    twins.run(2).answer(false).run(98).set("a", 0).run(1).set("a", 0.5).run(1);
    assert_eq!(twins.timed("choose"), [(0, "a"), (2, "b"), (101, "a")]);

    let mut twins = three("", ["retry: 1s", "", ""]);
    twins.run(2).answer(false).run(100);
    assert_eq!(twins.timed("choose"), [(0, "a"), (2, "b"), (62, "a")]);
}

#[test]
fn a_commitment_holds_for_its_time_and_a_stun_pauses_it() {
    let mut twins = three("commit: 1s", [""; 3]);
    twins.run(10).set("b", 1).run(60).set("b", 0);
    twins.both(|world, agent| world.stun(agent, 0.5).unwrap());
    assert_eq!(twins.run(100).timed("choose"), [(0, "a"), (60, "b"), (150, "a")]);
}

#[test]
fn an_urgent_option_that_wins_breaks_a_commitment() {
    let mut twins = three("inertia: 0.1", ["commit: true", "", "urgent: true"]);
    twins.run(5).set("b", 0.8).run(5).set("b", 0).set("c", 0.55).run(5).set("c", 0.9).run(5);
    assert_eq!(twins.timed("choose"), [(0, "a"), (15, "c")]);
}

#[test]
fn with_commit_an_option_finishes_though_it_clears_the_noise_that_scored_it() {
    let requests = |commit| {
        let mut twins = Twins::new(&format!(
            "
memory: {{ noise: 1 }}
actions: {{ report: {{}} }}
behavior:
  utility:
    options:
      look:
        score: noise
        commit: {commit}
        do: {{ sequence: [ {{ set: {{ noise: 0 }} }}, {{ wait: 1s }}, {{ action: report }} ] }}
      idle: {{ score: 0.2, do: {{ wait: 99s }} }}
"
        ));
        twins.run(70).names("request").len()
    };
    assert_eq!(["false", "0.5s", "2s", "true"].map(requests), [0, 0, 1, 1]);
}

const FORAGER: &str = "
others: { worth: number }
actions: { eat: { food: entity } }
behavior:
  utility:
    inertia: 0.1
    options:
      eat:
        each: visible.objects
        when: it.worth > 0.1
        score: [ it.worth, { of: distance(it), from: 20, to: 0 } ]
        do:
          sequence: [ { move_to: { to: it, range: 1 } }, { action: { name: eat, with: { food: it } } } ]
      idle: { score: 0.05, do: { wait: 99s } }
";

#[test]
fn much_better_food_on_the_way_takes_over_the_walk() {
    let mut twins = Twins::new(FORAGER);
    twins.food("crumb", 9.0, 0.3);
    twins.food("stone", 1.0, 0.05);
    twins.run(30);
    let cake = twins.food("cake", 5.0, 1.0);
    twins.run(400);
    assert_eq!(twins.names("choose"), ["eat crumb", "eat cake"]);
    assert!((3.9..5.0).contains(&twins.position().x), "{}", twins.position());
    let request = twins.worlds[0].open_requests().next().unwrap();
    assert_eq!(request.args.get("food"), Value::from(cake));
}

#[test]
fn a_failed_target_gives_way_to_the_next_and_explains_itself() {
    let mut twins = Twins::new(FORAGER);
    twins.food("plum", 1.0, 0.95);
    twins.food("pear", 1.0, 0.38);
    twins.food("stone", 1.0, 0.05);
    twins.run(9).answer(false).run(9);
    assert_eq!(twins.names("choose"), ["eat plum", "eat pear"]);
    assert_eq!(
        twins.worlds[0].why(twins.agent).unwrap().active[0].reasons.to_string(),
        "utility: option eat, target pear, inertia 0.1, committed false
  eat: target plum, score 0.95, status failed
    it.worth: input 0.95, score 0.95
    distance(it): input 1, score 0.95
  eat: target pear, score 0.601, status running
    it.worth: input 0.38, score 0.38
    distance(it): input 1, score 0.95
  eat: target stone, score 0, unmet it.worth > 0.1
  idle: score 0.05
"
    );
}

#[test]
fn six_considerations_of_point_nine_beat_one_of_point_six_and_a_zero_vetoes() {
    let mut twins = Twins::new(
        "
memory: { last: 0.9 }
behavior:
  utility:
    options:
      one: { score: [ { of: 0.6 } ], do: { wait: 9s } }
      six: { score: [ 0.9, 0.9, 0.9, 0.9, 0.9, { of: last } ], do: { wait: 9s } }
",
    );
    twins.run(1);
    let details = &twins.worlds[0].output().trace()[0].details;
    assert_eq!(details, &[("score", Detail::Value(0.9.into()))]);
    assert_eq!(twins.set("last", 0).run(1).names("choose"), ["six", "one"]);
}

#[test]
fn a_random_pick_goes_by_score_among_the_best() {
    let mut twins = Twins::new(
        "
memory: { a: 0, b: 0, c: 0 }
behavior:
  utility:
    among_best: 0.5
    options:
      a: { score: 0.9, do: { set: { a: a + 1 } } }
      b: { score: 0.6, do: { set: { b: b + 1 } } }
      c: { score: 0.4, do: { set: { c: c + 1 } } }
",
    );
    twins.run(2000);
    let count = |key| twins.worlds[0].get(twins.agent, key).unwrap().number().unwrap();
    assert!((count("a") - 1200.0).abs() < 80.0, "{}", count("a"));
    assert_eq!((count("a") + count("b"), count("c")), (2000.0, 0.0));
}

#[test]
fn a_nested_node_has_its_own_it_and_reads_the_outer_one_first() {
    let mut twins = Twins::new(
        "
others: { worth: number }
memory: { outer: entity }
behavior:
  utility:
    options:
      richest:
        each: visible.objects
        score: it.worth
        do:
          utility:
            factors: { wealth: it.worth }
            options:
              poorer: { each: visible.objects, score: wealth - it.worth, do: { wait: 9s } }
",
    );
    twins.food("rich", 2.0, 0.9);
    twins.food("poor", 3.0, 0.2);
    assert_eq!(twins.run(5).names("choose"), ["richest rich", "poorer poor"]);
}

#[test]
fn a_better_ordinary_option_neither_hides_nor_ends_an_emergency() {
    let mut twins = three("", ["commit: true", "", "urgent: true"]);
    twins.run(5).set("b", 0.9).set("c", 0.8).run(20).set("c", 0).run(5);
    assert_eq!(twins.timed("choose"), [(0, "a"), (5, "c"), (25, "b")]);
}

#[test]
fn with_no_retry_a_failed_option_returns_after_a_wait_that_doubles() {
    let mut twins = three("", [""; 3]);
    twins.run(2).answer(false).run(68).answer(false).run(130);
    assert_eq!(twins.timed("choose"), [(0, "a"), (2, "b"), (62, "a"), (70, "b"), (190, "a")]);
}

#[test]
fn the_node_fails_once_all_have_failed_though_a_wait_is_over() {
    let mut twins = three("", ["", "commit: true", ""]);
    twins.run(2).answer(false).run(600).answer(false).run(2);
    assert_eq!(twins.names("request"), ["a", "b"]);
    assert_eq!(twins.names("enter"), ["busy", "lost"]);
}

#[test]
fn inertia_outlasts_a_success_unless_the_need_is_met_or_time_passes() {
    let choices = |after: &str, a: f32, b: f32| {
        let mut twins = Twins::new(&format!(
            "
memory: {{ a: 0.5, b: 0.1 }}
behavior:
  sequence:
    - utility:
        inertia: 0.2
        commit: true
        options: {{ a: {{ score: a, do: {{ wait: 0.5s }} }}, b: {{ score: b, do: {{ wait: 0.5s }} }} }}
    - {after}
"
        ));
        twins.run(10).set("a", a).set("b", b).run(200).names("choose").join(" ")
    };
    assert_eq!(choices("{ condition: true }", 0.5, 0.51), "a");
    assert_eq!(choices("{ condition: true }", 0.5, 0.8), "a b");
    assert_eq!(choices("{ condition: true }", 0.01, 0.1), "a b");
    assert_eq!(choices("{ wait: 1s }", 0.5, 0.51), "a b");
}

#[test]
fn a_key_with_both_bounds_is_scored_over_them() {
    for rate in ["", ", rate: 0.01"] {
        let mut twins = Twins::new(&format!(
            "
memory: {{ health: {{ start: 40, min: 0, max: 100{rate} }} }}
behavior:
  utility:
    options:
      fight: {{ score: [ health ], do: {{ wait: 9s }} }}
      flee: {{ score: [ {{ of: health, from: 100 }} ], do: {{ wait: 9s }} }}
"
        ));
        assert_eq!(twins.run(2).set("health", 60).run(2).names("choose"), ["flee", "fight"]);
    }
}
