//! Finds the rings of tasks that can never end, whatever the facts.

use super::Network;
use crate::brain::{Problems, Spec};

/// A longer ring is cut short in its message.
const MOST_NAMED: usize = 12;

pub(super) fn report(network: &Network, specs: &[(Spec, Spec)], problems: &mut Problems) {
    let (tasks, ends) = (&network.tasks, can_end(network));
    let endless_subtask = |task: usize| {
        let calls = network.methods[tasks[task].methods.start as usize].calls.clone();
        let mut subtasks = calls.map(|call| network.calls[call as usize].task as usize);
        subtasks.find(|subtask| ends.get(*subtask) == Some(&false))
    };
    // Each endless task has an endless subtask, so every walk runs into a ring.
    let mut is_walked = ends.clone();
    for first in 0..tasks.len() {
        let (mut walk, mut next) = (Vec::new(), Some(first));
        while let Some(task) = next.filter(|task| !std::mem::replace(&mut is_walked[*task], true)) {
            walk.push(task);
            next = endless_subtask(task);
        }
        let Some(start) = walk.iter().position(|task| Some(*task) == next) else { continue };
        let (ring, name) = (&walk[start..], &specs[walk[start]].0);
        let mut names: Vec<_> = ring.iter().take(MOST_NAMED).map(|it| &*tasks[*it].name).collect();
        names.extend((ring.len() > MOST_NAMED).then_some(".."));
        problems.add_with_help(
            name,
            format!(
                "`{name}` can never end, as it lies in a ring: {} -> {name}",
                names.join(" -> ")
            ),
            "give one of them a method that leaves the ring, such as `{ name: done, do: [] }`",
        );
    }
}

/// By task: whether it is primitive, or has a method whose subtasks can all end.
fn can_end(Network { tasks, methods, calls, .. }: &Network) -> Vec<bool> {
    let (mut callers, mut open) = (vec![Vec::new(); tasks.len()], vec![0; methods.len()]);
    for call in calls.iter().skip(1) {
        // An unknown task has been reported.
        if let Some(callers) = callers.get_mut(call.task as usize) {
            callers.push(call.owner as usize);
            open[call.owner as usize] += 1;
        }
    }
    let primitive = (0..tasks.len()).filter(|task| tasks[*task].methods.is_empty());
    let empty = methods.iter().zip(&open).filter(|(_, open)| **open == 0);
    let mut ending: Vec<_> = primitive.chain(empty.map(|(it, _)| it.task as usize)).collect();
    let mut ends = vec![false; tasks.len()];
    while let Some(task) = ending.pop() {
        if !std::mem::replace(&mut ends[task], true) {
            for &method in &callers[task] {
                open[method] -= 1;
                ending.extend((open[method] == 0).then_some(methods[method].task as usize));
            }
        }
    }
    ends
}
