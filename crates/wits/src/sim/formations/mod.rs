//! Formations: keeps each one's members and slots, and paces its leader. The `formation` node of each
//! follower then holds the move that it is given. Formations lie in the scene, where nodes can read them.

mod march;
mod node;
mod slots;
mod spine;

pub(super) use node::register;

use self::march::{Follower, March};
use self::spine::{Leader, MOST_TRAIL, Spine};
use super::check::{LoadResult, is_increasing, positions, require};
use super::locomotion::MoveState;
use super::{Minds, Movers, Senses, Step, View};
use crate::base::{MinMax, is_finite};
use crate::brain::Output;
use crate::scene::{Enlistment, Formation, Member, Offset, Pattern, Scene};

/// Seconds for which a formation with no members keeps its trail, as they go from one node to the next.
const GRACE: f32 = 1.0;
/// No spacing or offset is greater.
const MOST_LENGTH: f32 = 1e6;
const LEAST_SPACING: f32 = 1e-3;
const MOST_CATCH_UP: f32 = 10.0;

#[derive(Default)]
pub(crate) struct Scratch {
    followers: Vec<Follower>,
    spine: Spine,
    taken: Vec<(Offset, Offset, f32)>,
}

/// Call it after brains think. Takes in what their nodes have said.
pub(crate) fn enlist(scene: &mut Scene, output: &mut Output) {
    for enlistment in output.enlistments.drain(..) {
        let (Enlistment { agent, leader, .. }, all) = (enlistment.clone(), &mut scene.formations);
        for other in all.iter_mut().filter(|it| it.leader != leader) {
            if let Ok(at) = other.find(agent) {
                other.members.remove(at);
                other.pattern = None;
            }
        }
        let at = all.binary_search_by_key(&leader, |it| it.leader).unwrap_or_else(|at| {
            all.insert(at, Formation { leader, ..Formation::default() });
            at
        });
        let formation = &mut all[at];
        formation.is_settled = false;
        match formation.find(agent) {
            Ok(at) => {
                let member = &mut formation.members[at];
                (member.enlistment, member.ending) = (enlistment, None);
            }
            Err(at) if formation.members.len() < Formation::MOST_MEMBERS => {
                formation.members.insert(at, Member { enlistment, ..Member::default() });
                formation.pattern.take_if(|_| agent != leader);
            }
            Err(_) => {}
        }
    }
}

/// Call it once a frame, before brains think.
pub(crate) fn run(
    step: &Step,
    schedule: &super::Schedule,
    senses: &Senses,
    minds: &Minds,
    scene: &mut Scene,
    movers: &mut Movers,
    scratch: &mut Scratch,
) {
    if scene.formations.is_empty() {
        return;
    }
    let mut all = std::mem::take(&mut scene.formations);
    all.retain_mut(|formation| {
        let (leader, limit) = (formation.leader, formation.speed_limit);
        let view = View { step, scene, schedule };
        let mut has_news = drop_absent(formation, minds);
        let lives = scene.body(leader).is_some();
        has_news |= !lives || march(formation, &view, senses, minds, movers, scratch);
        if formation.speed_limit != limit
            && let Some(mut mover) = movers.get_mut(leader.index())
        {
            mover.avoider.stop_cruising();
        }
        if end(formation) | has_news {
            scene.mark_topic(Formation::topic(leader));
        }
        let is_empty = formation.members.is_empty();
        formation.empty_for =
            if is_empty { formation.empty_for + step.frame_seconds() } else { 0.0 };
        lives && formation.empty_for < GRACE
    });
    scene.formations = all;
}

/// Drops those who were despawned or whose nodes have ended, and says whether there were any.
fn drop_absent(formation: &mut Formation, minds: &Minds) -> bool {
    let before = formation.members.len();
    formation.members.retain(
        |Member { enlistment: Enlistment { agent, leader, node, .. }, .. }| {
            let mind = minds.get(agent.index()).filter(|mind| mind.id == *agent);
            let stays = mind.is_some_and(|mind| {
                let outline = mind.brain.program().outline.get(*node as usize);
                outline.is_some_and(|it| it.kind == node::KIND)
                    && mind.running().any(|(running, _)| running.index == *node)
            });
            formation.pattern.take_if(|_| !stays && agent != leader);
            stays
        },
    );
    formation.members.len() < before
}

fn march(
    formation: &mut Formation,
    &View { step, scene, schedule }: &View,
    senses: &Senses,
    minds: &Minds,
    movers: &Movers,
    Scratch { followers, spine, taken }: &mut Scratch,
) -> bool {
    // The leader's settings count, or else the first follower's.
    let first = formation.member(formation.leader).or(formation.members.first());
    let (Some(first), Some(body)) = (first, scene.body(formation.leader)) else {
        formation.speed_limit = None;
        return false;
    };
    let (pattern, settings) = (first.enlistment.pattern.clone(), &step.settings.avoidance);
    let others = formation.members.iter().enumerate().filter(|(_, it)| it.id() != formation.leader);
    let is_crossing = |index: usize| {
        movers.get(index).is_some_and(|mover| matches!(mover.state, MoveState::Crossing { .. }))
    };
    // No slot can lie along a link, so the trail begins anew at its far end.
    let leader_crosses = is_crossing(formation.leader.index());
    if std::mem::replace(&mut formation.leader_crosses, leader_crosses) && !leader_crosses {
        formation.trail.clear();
    }
    followers.clear();
    followers.extend(others.filter_map(|(at, member)| {
        let index = member.id().index();
        let (mind, body) = minds.get(index).zip(scene.body(member.id()))?;
        let rules = &mind.brain.program().body;
        let [speed, acceleration] = step.read(mind, scene, senses.contacts(index), |reader| {
            [&rules.speed, &rules.acceleration]
                .map(|it| (it.op.number(reader) as f32).at_least(0.0).at_most(1e9))
        });
        let period = step.rate.step() * schedule.of(index).every.think as f32;
        Some(Follower {
            at,
            body: scene.grounded(body, settings),
            speed,
            acceleration,
            period,
            is_crossing: is_crossing(index),
            is_at_link: movers.get(index).is_some_and(|mover| mover.avoider.queue.is_at_link()),
        })
    }));
    let body = &scene.grounded(body, settings);
    let path = movers.get(body.id.index()).map_or(&[][..], |mover| mover.path.way_to_link());
    let leader =
        Leader { body, path, walkable: scene.walkable(body, settings), spacing: pattern.spacing };
    March { step, scene, leader, followers, spine, taken }.run(formation, pattern)
}

/// Ends the march once the leader has failed, or has succeeded and all stand. Says whether it did.
fn end(formation: &mut Formation) -> bool {
    let leader = formation.member(formation.leader).filter(|it| it.ending.is_none());
    let outcome = leader.and_then(|it| it.enlistment.outcome);
    let Some(succeeded) = outcome.filter(|succeeded| formation.is_settled || !succeeded) else {
        return false;
    };
    formation.members.iter_mut().for_each(|it| it.ending = Some(succeeded && !it.is_cut_off()));
    true
}

/// Refuses formations from a save that no world could have had.
pub(crate) fn check(formations: &[Formation]) -> LoadResult {
    let is_near = |offset: &Offset| offset.abs().max_element() <= 1e3 * MOST_LENGTH;
    let is_pattern = |Pattern { spacing, offsets, .. }: &Pattern| {
        (LEAST_SPACING..=MOST_LENGTH).contains(spacing)
            && offsets
                .iter()
                .all(|it| it.len() <= Formation::MOST_MEMBERS && it.iter().all(is_near))
    };
    let is_member = |Member { enlistment, slot, offset, drift, .. }: &Member| {
        is_pattern(&enlistment.pattern)
            && (0.0..=MOST_CATCH_UP).contains(&enlistment.catch_up)
            && offset.iter().chain([slot]).all(is_near)
            && drift.length() < 1e12
    };
    let is_formation = |Formation { members, trail, heading, speed_limit, .. }: &Formation| {
        members.len() <= Formation::MOST_MEMBERS
            && is_increasing(members.iter().map(Member::id))
            && members.iter().all(is_member)
            && trail.len() <= MOST_TRAIL
            && positions(trail.iter().copied()).is_ok()
            && (trail.is_empty() || heading.is_normalized())
            && speed_limit.is_none_or(|limit| limit >= 0.0)
    };
    let is_sorted = is_increasing(formations.iter().map(|it| it.leader));
    require(
        is_finite(&formations) && is_sorted && formations.iter().all(is_formation),
        "a formation is out of range",
    )
}
