//! Finds cells that can be walked between, for games that place things on any level.

use std::collections::VecDeque;

use wits::Level;
use wits_sandbox::Error;

/// The cells of the largest open region.
pub(crate) fn largest_region(level: &Level) -> Result<Vec<(i32, i32)>, Error> {
    let mut visited = unvisited(level);
    let all =
        (0..level.depth() as i32).flat_map(|z| (0..level.width() as i32).map(move |x| (x, z)));
    all.map(|cell| flood(level, cell, usize::MAX, &mut visited))
        .filter(|region| !region.is_empty())
        .max_by_key(Vec::len)
        .ok_or_else(|| Error::Other("the level has no open ground".into()))
}

/// Up to `most` open cells that connect to `start`, nearest first.
pub(crate) fn around(level: &Level, start: (i32, i32), most: usize) -> Vec<(i32, i32)> {
    flood(level, start, most, &mut unvisited(level))
}

fn unvisited(level: &Level) -> Vec<bool> {
    vec![false; level.width() as usize * level.depth() as usize]
}

/// The open, unvisited cells that connect to `start`, nearest first.
fn flood(level: &Level, start: (i32, i32), most: usize, visited: &mut [bool]) -> Vec<(i32, i32)> {
    let mut enter = |&(x, z): &(i32, i32)| {
        !level.is_solid(x, z)
            && !std::mem::replace(
                &mut visited[z as usize * level.width() as usize + x as usize],
                true,
            )
    };
    let mut waiting: VecDeque<_> = [start].into_iter().filter(&mut enter).collect();
    let mut found = Vec::new();
    while let Some((x, z)) = waiting.pop_front().filter(|_| found.len() < most) {
        found.push((x, z));
        waiting.extend(
            [(x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)].into_iter().filter(&mut enter),
        );
    }
    found
}
