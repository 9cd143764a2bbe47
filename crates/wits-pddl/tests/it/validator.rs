//! Replays a plan on PDDL text by substituting names. It shares no code with the reader or the grounder.

use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Node {
    word: String,
    items: Vec<Node>,
}

fn parse(text: &str) -> Node {
    let lines = text.lines().map(|line| line.split(';').next().unwrap().to_lowercase());
    let text = lines.collect::<Vec<_>>().join(" ").replace('(', " ( ").replace(')', " ) ");
    let mut stack = vec![Vec::new()];
    for word in text.split_whitespace() {
        let node = match word {
            "(" => {
                stack.push(Vec::new());
                continue;
            }
            ")" => Node { word: String::new(), items: stack.pop().unwrap() },
            _ => Node { word: word.into(), items: Vec::new() },
        };
        stack.last_mut().unwrap().push(node);
    }
    stack.remove(0).remove(0)
}

impl Node {
    fn head(&self) -> &str {
        self.items.first().map_or("", |first| &first.word)
    }

    fn section(&self, key: &str) -> &[Node] {
        self.items.iter().find(|item| item.head() == key).map_or(&[], |item| &item.items[1..])
    }

    fn after(&self, key: &str) -> &Node {
        &self.items[self.items.iter().position(|item| item.word == key).unwrap() + 1]
    }

    fn with(&self, binding: &BTreeMap<&str, &str>) -> Node {
        let word = binding.get(&*self.word).copied().unwrap_or(&self.word).into();
        Node { word, items: self.items.iter().map(|item| item.with(binding)).collect() }
    }

    fn parts(&self) -> Vec<&Node> {
        if self.head() == "and" {
            self.items[1..].iter().flat_map(Node::parts).collect()
        } else {
            vec![self]
        }
    }

    fn holds(&self, state: &BTreeSet<Node>) -> bool {
        self.parts().into_iter().all(|part| match part.head() {
            "not" => !part.items[1].holds(state),
            "=" => part.items[1] == part.items[2],
            _ => state.contains(part),
        })
    }
}

/// Each name of a typed list with its type.
fn typed(list: &[Node]) -> Vec<(&str, &str)> {
    let is_name = |&at: &usize| list[at].word != "-" && (at == 0 || list[at - 1].word != "-");
    let kind = |at: usize| {
        list[at..]
            .windows(2)
            .find(|pair| pair[0].word == "-")
            .map_or("object", |pair| &pair[1].word)
    };
    (0..list.len()).filter(is_name).map(|at| (&*list[at].word, kind(at))).collect()
}

/// The plan's cost. Panics unless every step is possible and the goal holds at the end.
pub fn replay(domain: &str, problem: &str, steps: &[String]) -> f64 {
    let (domain, problem) = (parse(domain), parse(problem));
    let parents = BTreeMap::from_iter(typed(domain.section(":types")));
    let objects = BTreeMap::from_iter(
        [domain.section(":constants"), problem.section(":objects")].map(typed).concat(),
    );
    let initial = problem.section(":init");
    let (mut state, mut cost) = (initial.iter().cloned().collect::<BTreeSet<_>>(), 0.0);
    for step in steps {
        let words: Vec<_> = step.split(' ').collect();
        let action = domain
            .items
            .iter()
            .find(|item| item.head() == ":action" && item.items[1].word == words[0])
            .unwrap();
        let parameters = typed(&action.after(":parameters").items);
        assert_eq!(parameters.len(), words.len() - 1, "{step}");
        for (&(_, kind), word) in parameters.iter().zip(&words[1..]) {
            let mut kinds =
                std::iter::successors(Some(objects[word]), |kind| parents.get(kind).copied());
            assert!(
                kind == "object" || kinds.any(|own| own == kind),
                "{step}: {word} is no {kind}"
            );
        }
        let action = action
            .with(&parameters.iter().map(|pair| pair.0).zip(words[1..].iter().copied()).collect());
        assert!(action.after(":precondition").holds(&state), "{step} is not possible");
        let effects = action.after(":effect").parts();
        effects
            .iter()
            .filter(|effect| effect.head() == "not")
            .for_each(|effect| _ = state.remove(&effect.items[1]));
        for effect in effects.into_iter().filter(|effect| effect.head() != "not") {
            if effect.head() == "increase" {
                let given = initial
                    .iter()
                    .find(|fact| fact.head() == "=" && fact.items[1] == effect.items[2]);
                cost += given.unwrap_or(effect).items[2].word.parse::<f64>().unwrap();
            } else {
                state.insert(effect.clone());
            }
        }
    }
    assert!(problem.section(":goal")[0].holds(&state), "the goal is not met");
    if problem.section(":metric").is_empty() { steps.len() as f64 } else { cost }
}
