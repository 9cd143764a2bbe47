//! Finds jumps by following all the launches of one arc from a ledge at once, as a beam that walls
//! cut and ledges catch. Only the upward speed is sampled.

use glam::Vec3;

use super::arc::{Arc, STAGES_AFTER_AIR, Stage, Test, arcs};
use super::beam::Beam;
use super::choice::Choice;
use super::space::{ROUNDING, Space};
use super::spans::Span;
use super::{Jump, JumpKind, Jumper};
use crate::base::MinMax;
use crate::navigate::{MeshError, NavMesh};

/// A unit of work is about one beam tested against one span.
const MAX_WORK: u64 = 40_000_000;
/// The most cells between the starts that are tried from one beam.
const SPACING: f64 = 2.0;

/// Where and how the bodies of a beam set off.
#[derive(Clone, Copy)]
struct Launch<'a> {
    arc: &'a Arc,
    kind: JumpKind,
    row: i32,
    from: Span,
    /// 1 or -1 for a run off the right or the left end of a ledge, and otherwise 0.
    run: f64,
}

struct Tracer<'a> {
    space: &'a Space,
    jumper: Jumper,
    /// Beams, each with its next stage.
    waiting: Vec<(usize, Beam)>,
    choice: Choice,
    work: u64,
}

/// The jumps from every ledge and ladder.
pub(super) fn jumps(space: &Space, jumper: Jumper) -> Result<Vec<Jump>, MeshError> {
    let arcs = arcs(space, jumper);
    let mut tracer = Tracer { space, jumper, waiting: vec![], choice: Choice::default(), work: 0 };
    let mut jumps = Vec::new();
    let mut collect = |choice: &mut Choice| {
        jumps.extend(choice.drain());
        if jumps.len() > NavMesh::MAX_LINKS {
            return Err(MeshError::TooLarge { what: "jumps", limit: NavMesh::MAX_LINKS as u64 });
        }
        Ok(())
    };
    for (row, &ledge) in space.ledges.iter() {
        tracer.leave_ledge(&arcs, row, ledge)?;
        collect(&mut tracer.choice)?;
    }
    for (ladder, strip) in space.ladders.iter().zip(space.ledges.count()..) {
        let rung = Span { strip, ..Span::new(ladder.x, ladder.x) };
        tracer.leave_ladder(&arcs, [ladder.top, ladder.bottom], rung)?;
        collect(&mut tracer.choice)?;
    }
    Ok(jumps)
}

impl Tracer<'_> {
    /// Tries the quickest flights first, since those that come later must be better to be kept.
    fn leave_ledge(&mut self, arcs: &[Arc], row: i32, from: Span) -> Result<(), MeshError> {
        for rung in self.space.rungs_at(&from, row) {
            self.work += self.choice.join(rung.strip, self.space.center(rung.left, row));
        }
        let fall = Launch { arc: &arcs[0], kind: JumpKind::Drop, row, from, run: 0.0 };
        self.trace(Launch { run: -1.0, ..fall })?;
        self.trace(Launch { run: 1.0, ..fall })?;
        self.trace(Launch { kind: JumpKind::DropThrough, ..fall })?;
        arcs[1..]
            .iter()
            .try_for_each(|arc| self.trace(Launch { arc, kind: JumpKind::Jump, ..fall }))
    }

    fn leave_ladder(&mut self, arcs: &[Arc], rows: [i32; 2], from: Span) -> Result<(), MeshError> {
        let (space, x, rows) = (self.space, from.left, rows[0]..=rows[1]);
        for row in rows.clone() {
            for ledge in space.ledges_at(x, row) {
                self.work += self.choice.join(ledge.strip, space.center(x, row));
            }
        }
        // Each rung starts at another height, so few arcs are needed.
        let is_tried =
            |&(index, _): &(usize, &Arc)| [0, arcs.len() / 3, arcs.len() - 1].contains(&index);
        for (_, arc) in arcs.iter().enumerate().filter(is_tried) {
            let kind = if arc.upward_speed > 0.0 { JumpKind::Jump } else { JumpKind::Drop };
            for row in rows.clone().filter(|&row| space.ledges.near(row, x, 0.0).is_none()) {
                self.trace(Launch { arc, kind, row, from, run: 0.0 })?;
            }
        }
        Ok(())
    }

    fn first_beam(&self, Launch { from, run, .. }: Launch) -> Beam {
        let speed = f64::from(self.jumper.speed);
        if run == 0.0 {
            return Beam::new([from.left - ROUNDING, from.right + ROUNDING], [-speed, speed]);
        }
        // The fall begins where the box leaves the ledge, wherever the run began. The beam starts a
        // margin farther out, so that the wall under the ledge does not cut it.
        let end = if run < 0.0 { from.left } else { from.right };
        let x = end + run * (self.space.foothold + self.space.margin + 2.0 * ROUNDING);
        Beam::new([x - ROUNDING, x + ROUNDING], [run * speed * 1e-3, run * speed])
    }

    fn trace(&mut self, launch: Launch) -> Result<(), MeshError> {
        let (space, margin) = (self.space, self.space.margin);
        self.waiting.push((0, self.first_beam(launch)));
        while let Some((mut next, beam)) = self.waiting.pop() {
            while let Some(stage) = launch.arc.stages.get(next) {
                next += 1;
                self.spend(1)?;
                let (row, [left, right]) = (launch.row - stage.rise, beam.extent(stage.times));
                let holds_all = |spans: &[Span]| {
                    spans
                        .first()
                        .is_some_and(|it| it.left + margin <= left && right <= it.right - margin)
                };
                let spans = match stage.test {
                    Test::Air => {
                        if holds_all(space.air.between(row, left, left))
                            && space.rungs.between(row, left, right).is_empty()
                        {
                            next += STAGES_AFTER_AIR;
                        }
                        continue;
                    }
                    Test::Land(seconds) => {
                        self.land(launch, &beam, stage, seconds)?;
                        continue;
                    }
                    Test::Room => &space.room,
                    Test::Pass if launch.kind == JumpKind::DropThrough && stage.rise == 0 => {
                        &space.gaps_and_platforms
                    }
                    Test::Pass => &space.gaps,
                };
                let spans = spans.between(row, left, right);
                if !holds_all(spans) {
                    self.spend(spans.len() as u64)?;
                    for span in spans {
                        let part =
                            beam.within(stage.times, span.left + margin, span.right - margin);
                        self.waiting.extend(part.map(|part| (next, part)));
                    }
                    break;
                }
            }
        }
        Ok(())
    }

    /// Offers the parts of a beam that come down on the ledges and ladders of a row.
    fn land(
        &mut self,
        launch: Launch,
        beam: &Beam,
        stage: &Stage,
        seconds: f64,
    ) -> Result<(), MeshError> {
        let (space, margin) = (self.space, self.space.margin);
        let (row, [left, right]) = (launch.row - stage.rise, beam.extent(stage.times));
        let is_other = |span: &&Span| span.strip != launch.from.strip;
        for ledge in space.ledges.between(row, left, right).iter().filter(is_other) {
            let part = beam.within(stage.times, ledge.left + margin, ledge.right - margin);
            self.offer(launch, part, ledge.strip, row, seconds)?;
        }
        for rung in space.rungs.between(row, left, right).iter().filter(is_other) {
            // The flight aims at the ladder's strip, and any game finds the body touching the ladder.
            let (aim, half) = (rung.left + launch.run * margin, space.half_strip / 2.0);
            let (cell, reach) = (rung.left.floor(), space.radius - space.foothold);
            let part = Some(beam)
                .filter(|_| space.ledges.near(row, rung.left, space.foothold).is_none())
                .and_then(|beam| beam.within([seconds; 2], aim - half, aim + half))
                .and_then(|beam| beam.within(stage.times, cell - reach, cell + 1.0 + reach));
            self.offer(launch, part, rung.strip, row, seconds)?;
        }
        Ok(())
    }

    /// Offers a few launches from well inside a beam that ends on `strip`.
    fn offer(
        &mut self,
        launch: Launch,
        beam: Option<Beam>,
        strip: u32,
        row: i32,
        seconds: f64,
    ) -> Result<(), MeshError> {
        self.spend(1)?;
        let Some(beam) = beam else { return Ok(()) };
        let [left, right] = beam.extent([0.0; 2]);
        let starts = ((right - left) / SPACING) as u32 + 1;
        for start in 0..starts {
            let x = left + (right - left) * (f64::from(start) + 0.5) / f64::from(starts);
            let Some([least, most]) = beam.speeds_from(x) else { continue };
            let inset = 0.1 * (most - least);
            let [slow, fast] = if least + most < 0.0 {
                [most - inset, least + inset]
            } else {
                [least + inset, most - inset]
            };
            let straight = (least + inset < 0.0 && 0.0 < most - inset).then_some(0.0);
            for speed in straight.into_iter().chain([fast, slow]) {
                let jump = self.jump(launch, x, speed, strip, row, seconds);
                let work = self.choice.offer(strip, jump, jump.cost(self.jumper.speed));
                self.spend(work)?;
            }
        }
        Ok(())
    }

    fn jump(&self, launch: Launch, x: f64, speed: f64, strip: u32, row: i32, seconds: f64) -> Jump {
        let space = self.space;
        let run_seconds = if launch.run == 0.0 { 0.0 } else { space.foothold / speed.abs() };
        let x = x.at_least(launch.from.left).at_most(launch.from.right);
        Jump {
            from: space.center(x, launch.row),
            to: space.center(x + speed * (run_seconds + seconds), row),
            velocity: Vec3::new(speed as f32, 0.0, 0.0 - launch.arc.upward_speed as f32),
            seconds: (run_seconds + seconds) as f32,
            kind: launch.kind,
            grabs_ladder: strip >= space.ledges.count(),
            run_seconds: run_seconds as f32,
            gravity: self.jumper.gravity,
        }
    }

    fn spend(&mut self, work: u64) -> Result<(), MeshError> {
        self.work += work;
        if self.work > MAX_WORK {
            return Err(MeshError::TooLarge { what: "steps to find its jumps", limit: MAX_WORK });
        }
        Ok(())
    }
}
