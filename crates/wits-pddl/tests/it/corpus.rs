//! Competition problems against their published optimal costs.

use std::fs::read_to_string;
use std::path::PathBuf;

use wits::plan::{Direction, Query, Search, Settings, Status};

use crate::validator;

fn solve_all(direction: Direction) {
    let folder =
        PathBuf::from(std::env::var_os("WITS_CORPUS").expect("set WITS_CORPUS")).join("pddl");
    let mut solved = 0;
    for row in read_to_string(folder.join("optimal.tsv")).unwrap().lines().skip(1) {
        let [name, problem, cost, backward_too] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        if direction == Direction::Backward && backward_too != "yes" {
            continue;
        }
        let files = ["domain.pddl", problem].map(|file| folder.join(name).join(file));
        let (domain, state, goal) =
            wits_pddl::read(&files[0], &files[1]).unwrap().pruned().compile().unwrap();
        let (mut search, mut settings) = (Search::new(), Settings::default());
        settings.direction = direction;
        search.start(&domain, Query::new(&state, &goal).settings(settings)).unwrap();
        assert_eq!(search.finish(), Status::Found, "{row}");
        let steps: Vec<_> =
            search.steps().iter().map(|&step| domain.action_name(step).to_owned()).collect();
        let texts = files.map(|file| read_to_string(file).unwrap());
        let optimal: f64 = cost.parse().unwrap();
        assert_eq!(
            (search.cost(), validator::replay(&texts[0], &texts[1], &steps)),
            (optimal, optimal),
            "{row}"
        );
        println!("{name} {problem} {direction:?}: {} work", search.work());
        solved += 1;
    }
    assert!(solved > 0);
}

#[test]
#[ignore = "needs WITS_CORPUS"]
fn corpus_plans_are_valid_and_optimal_forward() {
    solve_all(Direction::Forward);
}

#[test]
#[ignore = "needs WITS_CORPUS"]
fn corpus_plans_are_valid_and_optimal_backward() {
    solve_all(Direction::Backward);
}
