//! One formation's turn: fits its slots between the walls, and tells each member how to get to its own.

use glam::{Vec2, Vec3};

use super::slots::{RING, assign};
use super::spine::{Leader, Spine};
use crate::base::{MinMax, ground, lift};
use crate::scene::{Body, Duty, Formation, Member, Offset, Pattern, Scene, Walkable};
use crate::sim::Step;

/// The share of its distance from its place that a member makes up in a second.
const GAIN: f32 = 3.0;
/// A slot moves within the formation at this share of the slowest member's speed.
const SHIFT: f32 = 0.6;
/// The leader slows to no less than this share of that speed, and so never stops and starts.
const CRAWL: f32 = 0.2;
/// Squeezed members keep their centers apart by this many times their radii together.
const ELBOW_ROOM: f32 = 1.7;
/// Farther from its place than this many spacings, a member takes a path.
const FAR: f32 = 4.0;
/// Within this many spacings of its place, a member that is crowded out has come close enough.
const CLOSE: f32 = 2.0;
/// A member that thinks seldom needs about this many thinks to close in on its place.
const THINKS_TO_SETTLE: f32 = 6.0;

/// What a formation needs to know of a follower.
#[derive(Clone, Copy)]
pub(super) struct Follower {
    /// Its place among the members.
    pub at: usize,
    /// On the ground.
    pub body: Body,
    pub speed: f32,
    pub acceleration: f32,
    /// Seconds between its thinks.
    pub period: f32,
    /// The game is taking it over a link, or through a jump.
    pub is_crossing: bool,
    /// It has its place in the line for a link.
    pub is_at_link: bool,
}

pub(super) struct March<'a> {
    pub step: &'a Step<'a>,
    pub scene: &'a Scene,
    pub leader: Leader<'a>,
    pub followers: &'a mut [Follower],
    pub spine: &'a mut Spine,
    /// The places that those nearer to the leader have or want, each with its slot and its radius.
    pub taken: &'a mut Vec<(Offset, Offset, f32)>,
}

impl March<'_> {
    /// Says whether any member has a new duty.
    pub fn run(&mut self, formation: &mut Formation, pattern: Pattern) -> bool {
        let (seconds, spacing) = (self.step.frame_seconds(), pattern.spacing);
        let is_new = formation.pattern.as_ref() != Some(&pattern);
        let count = self.followers.len();
        let slots = is_new.then(|| pattern.slots(count));
        let held = self.followers.iter().map(|it| &formation.members[it.at]);
        let places = held.flat_map(|it| it.offset.into_iter().chain([it.slot]));
        let places = places.chain(slots.iter().flatten().copied());
        let [least, most] = places.fold([Vec2::ZERO; 2], |[low, high], it| {
            [low.min(it), high.max(it.with_x(it.x.abs()))]
        });
        let margin = 1.5 * most.x + 2.0 * spacing;
        // A formation that narrows grows longer.
        let is_turned =
            self.leader.lay_trail(formation, margin + most.y + count as f32 * spacing, seconds);
        self.spine.lay(formation, &self.leader, [-least.y, most.y], margin);
        if is_new || is_turned {
            self.give_out(&slots.unwrap_or_else(|| pattern.slots(count)), is_turned, formation);
        }
        let rank = |it: &Follower| {
            let slot = formation.members[it.at].slot;
            (slot.y.abs().to_bits(), slot.x.abs().to_bits(), slot.x < 0.0, it.at)
        };
        self.followers.sort_unstable_by_key(rank);

        let counted = self
            .followers
            .iter()
            .filter(|it| it.speed > 0.0 && !formation.members[it.at].is_cut_off());
        let slowest = counted.map(|it| it.speed).reduce(f32::at_most);
        let extent = most.x + most.y - least.y + spacing;
        let to_shift = slowest.map_or(0.0, |speed| extent / (SHIFT * speed));
        self.time_settling(formation, is_new || is_turned, to_shift);
        let (mut lag, mut has_news, is_crowded) = (0.0, false, formation.is_crowded);
        self.taken.clear();
        self.taken.push((Vec2::ZERO, Vec2::ZERO, self.leader.body.radius));
        for index in 0..count {
            let follower = self.followers[index];
            let member = &mut formation.members[follower.at];
            let (duty, shift) = (member.duty, SHIFT * slowest.unwrap_or(follower.speed) * seconds);
            let behind = self.guide(member, &follower, shift, pattern.shape == RING, is_crowded);
            lag = if member.is_cut_off() { lag } else { behind.at_least(lag) };
            has_news |= member.duty != duty;
        }
        let is_settled = |it: &Follower| {
            let member = &formation.members[it.at];
            matches!(member.duty, Some(Duty::Stand(_))) || member.is_cut_off()
        };
        let is_settled = self.followers.iter().all(is_settled);
        has_news |= std::mem::replace(&mut formation.is_settled, is_settled) != is_settled;
        formation.speed_limit =
            slowest.filter(|_| formation.member(formation.leader).is_some()).map(|speed| {
                let wanted = speed * (1.125 - lag / (2.0 * spacing)).clamp(CRAWL, 1.0);
                let (old, change) = (formation.speed_limit.unwrap_or(wanted), speed * seconds);
                wanted.at_least(old - 2.0 * change).at_most(old + change)
            });
        formation.pattern = Some(pattern);
        has_news
    }

    /// Notices that there is no room for every slot, as in a small room, where followers would jostle
    /// for ever. `to_shift` is the seconds that a slot needs to move across the formation.
    fn time_settling(&self, formation: &mut Formation, has_new_slots: bool, to_shift: f32) {
        let Leader { body, walkable, .. } = &self.leader;
        // One that has arrived may still be pushed about.
        let has_ended =
            formation.member(formation.leader).is_some_and(|it| it.enlistment.outcome.is_some());
        let stands = has_ended || ground(body.velocity).length() <= walkable.size.tolerance();
        let is_on_its_way =
            |it: &Member| matches!(it.duty, Some(Duty::FindPath(_))) && !it.is_cut_off();
        if has_new_slots || !stands {
            (formation.settling_for, formation.is_crowded) = (0.0, false);
        } else if formation.is_settled {
            formation.settling_for = 0.0;
        } else if !formation.members.iter().any(is_on_its_way) {
            let period = self.followers.iter().map(|it| it.period).fold(0.0, f32::at_least);
            formation.settling_for += self.step.frame_seconds();
            formation.is_crowded |=
                formation.settling_for > Member::PATIENCE + to_shift + THINKS_TO_SETTLE * period;
        }
    }

    fn give_out(&self, slots: &[Offset], is_turned: bool, formation: &mut Formation) {
        let from = Vec::from_iter(self.followers.iter().map(|it| ground(it.body.position)));
        let to = Vec::from_iter(slots.iter().map(|slot| ground(self.locate(*slot).1)));
        for (follower, slot) in self.followers.iter().zip(assign(&from, &to)) {
            let member = &mut formation.members[follower.at];
            member.slot = slots[slot];
            if is_turned {
                (member.offset, member.point) = (None, None);
            }
        }
    }

    /// The point on the spine that a place is abreast of, the place itself, and the direction there.
    fn locate(&self, offset: Offset) -> (Vec3, Vec3, Vec2) {
        let direction = self.spine.direction(offset.y, self.leader.spacing + offset.x.abs());
        let center = self.spine.point(offset.y);
        (center, center + lift(direction.perp() * offset.x, 0.0), direction)
    }

    /// The point for a place, unless a wall or a prop parts it from the spine.
    fn open_point(&self, offset: Offset, walkable: &Walkable) -> Option<Vec3> {
        let (center, point, _) = self.locate(offset);
        let point = walkable.on_floor(point)?;
        // The leader may pass nearer to a wall than a follower can.
        let thin = Walkable { radius: walkable.radius / 4.0, props: None, ..*walkable };
        (thin.is_clear(center, point)
            && walkable.is_clear(point, point)
            && walkable.depth_in_props(point) == 0.0)
            .then_some(point)
    }

    /// The place nearest to its slot in which a member can go on, behind all those who are in its lane.
    fn wanted(&mut self, member: &Member, walkable: &Walkable) -> Offset {
        let (slot, back) = (member.slot, member.offset.unwrap_or(member.slot).y);
        let front = back.at_most(slot.y) - self.spine.lead;
        let has_lane = |side: &f32| {
            let [start, end] =
                [back, front].map(|back| self.open_point(Vec2::new(*side, back), walkable));
            start.zip(end).is_some_and(|(start, end)| walkable.is_clear(start, end))
        };
        let mut sides = [1.0, 0.75, 0.5, 0.25].map(|share| slot.x * share).into_iter();
        let side = if slot.x == 0.0 { 0.0 } else { sides.find(has_lane).unwrap_or(0.0) };
        // Those ahead of the leader move up where the others drop back.
        let away = if slot.y < 0.0 { -1.0 } else { 1.0 };
        let mut distance = slot.y.abs();
        for (other, its_slot, radius) in self.taken.iter().filter(|it| it.0.y * away >= 0.0) {
            let gap = (ELBOW_ROOM * (radius + walkable.radius)).at_most(slot.distance(*its_slot));
            let left = gap * gap - (side - other.x) * (side - other.x);
            if left > 0.0 && (side != slot.x || other != its_slot) {
                distance = distance.at_least(other.y.abs() + left.sqrt());
            }
        }
        let wanted = Vec2::new(side, distance * away);
        let places = [Some(wanted), member.offset.filter(|it| *it != wanted)];
        self.taken.extend(places.into_iter().flatten().map(|it| (it, slot, walkable.radius)));
        wanted
    }

    /// Moves a place by up to `most` along each axis. It drops back before it moves in, and moves out
    /// before it moves up, so that a file forms and opens like a zipper.
    fn shift(&self, old: Offset, wanted: Offset, most: f32) -> Offset {
        let left = wanted - old;
        let once_done = |left: f32| (1.0 - 2.0 * left.abs() / self.leader.spacing).at_least(0.0);
        let mut most = Vec2::splat(most);
        if wanted.y.abs() < old.y.abs() {
            most.y *= once_done(left.x);
        } else if wanted.x.abs() < old.x.abs() {
            most.x *= once_done(left.y);
        }
        // One who drops back stands still at worst, unless the leader does.
        let stride = ground(self.leader.body.velocity).length() * self.step.frame_seconds();
        if left.y > 0.0 && stride > 0.0 {
            most.y = most.y.at_most(stride.at_least(CRAWL * most.y));
        }
        Vec2::select(left.abs().cmple(most), wanted, old + most.copysign(left))
    }

    /// Moves a member's place on by up to `shift`, and gives it its duty. Gives how far it lags.
    fn guide(
        &mut self,
        member: &mut Member,
        follower: &Follower,
        shift: f32,
        faces_out: bool,
        is_crowded: bool,
    ) -> f32 {
        let (Follower { body, speed, .. }, seconds) = (*follower, self.step.frame_seconds());
        let walkable = self.scene.walkable(&body, &self.step.settings.avoidance);
        let wanted = self.wanted(member, &walkable);
        let offset = member.offset.map_or(wanted, |old| self.shift(old, wanted, shift));
        let (center, _, direction) = self.locate(offset);
        let mut inward =
            [1.0, 0.75, 0.5, 0.25].into_iter().map(|share| offset.with_x(offset.x * share));
        let point = inward.find_map(|it| self.open_point(it, &walkable)).unwrap_or_else(|| {
            let center = walkable.out_of_props(center);
            walkable.nearest_stand(center, self.leader.spacing).unwrap_or(center)
        });
        let (top, meter) = (speed * member.enlistment.catch_up, walkable.size.meter);
        let moved = member.point.map_or(Vec2::ZERO, |old| ground(point - old) / seconds);
        // A place that jumps is not worth running after.
        if moved.length() <= 3.0 * top {
            let drift = member.drift.lerp(moved, (12.0 * seconds).at_most(1.0));
            // A halt is not smoothed, or the member would overshoot and turn round.
            member.drift = if moved.length() < 0.01 * meter { moved } else { drift };
        }
        (member.offset, member.point) = (Some(offset), Some(point));

        let (toward, distance) = ground(point - body.position).normalize_and_length();
        let is_still = member.drift.length() < 0.05 * meter && offset == wanted;
        let near = meter * if matches!(member.duty, Some(Duty::Stand(_))) { 0.3 } else { 0.08 };
        // A body slides round a corner that it only brushes.
        let brushes = Walkable { radius: body.radius / 2.0, ..walkable };
        // Any other move than its path would cancel a crossing halfway.
        let is_direct = !follower.is_crossing
            && distance < FAR * self.leader.spacing
            && brushes.is_clear(body.position, point);
        let is_close = is_direct && distance <= CLOSE * self.leader.spacing;
        let duty = if !is_direct {
            Duty::FindPath(point)
        } else if (is_still && distance <= near) || (is_crowded && is_close) {
            let outward = ground(point - self.leader.body.position).normalize_or(direction);
            let old = member.duty.filter(|it| matches!(it, Duty::Stand(_)));
            old.unwrap_or(Duty::Stand(if faces_out { outward } else { direction }))
        } else {
            let gain = GAIN.at_most(0.5 / follower.period.at_least(seconds));
            let closing = (gain * distance).at_most((follower.acceleration * distance).sqrt());
            let velocity = (member.drift + toward * closing).clamp_length_max(top);
            Duty::Walk(if speed > 0.0 { velocity / speed } else { Vec2::ZERO })
        };
        member.duty = Some(duty);

        let velocity = ground(body.velocity);
        let progress = if is_direct && is_still { velocity.dot(toward) } else { velocity.length() };
        let is_excused = follower.is_crossing || follower.is_at_link;
        let is_stalled = !is_excused && progress <= 0.03 * speed;
        let stalled = member.stalled + if is_stalled { seconds } else { -seconds };
        member.stalled = if is_close { 0.0 } else { stalled.clamp(0.0, Member::PATIENCE + 1.0) };
        // The formation comes to one who is ahead of its place.
        let ahead = (-toward.dot(direction)).at_least(0.0);
        distance * if is_direct { 1.0 - ahead } else { 1.0 }
    }
}
