//! Takes a game's reports into the history and the chronicle.

use wits::inspect::Report;
use wits::internal::Doing;
use wits::{EntityId, Tick};

use super::Live;
use super::history::{History, Moment};
use crate::source::sketch::Sketch;
use crate::source::{Chronicle, News};

/// A report takes about this many times its size on the way, once it is unpacked.
const SWELLING: usize = 2;

impl Live {
    pub(super) fn take(&mut self, connection: u64, report: Report, news: &mut Vec<News>) {
        if let Some(former) = self.connection.replace(connection)
            && former != connection
        {
            (self.history, self.chronicle) = (History::default(), Chronicle::default());
            (self.bounds, self.sought) = (None, None);
            news.push(News::Note("Attached again".into()));
        }
        let Report { tick, ground, crowd, marks, rings, portrait, .. } = report;
        let latest = self.history.latest().map_or(tick, |moment| moment.tick);
        let went_to = report.went_to.unwrap_or(tick).min(tick);
        if went_to < latest {
            self.history.cut_after(went_to);
            self.chronicle.cut_after(went_to);
        }
        for turn in report.turns {
            self.chronicle.note(turn.agent, turn.tick, &turn.doing);
        }
        let sketch = Sketch { ground: ground.unwrap_or_default(), crowd, marks, rings };
        self.note_states(&sketch, tick, report.followed);
        (self.rate, self.bounds, self.has_heard) = (report.rate, sketch.bounds(self.bounds), true);
        if let Some((trap, agent)) = report.sprung.filter(|_| self.history.held.is_none()) {
            let is_it = |stop: &&super::Stop| {
                (&stop.at.path, &stop.at.branch) == (&trap.path, &trap.branch) && stop.is_on
            };
            if let Some(stop) = self.stops.iter().find(is_it) {
                self.history.held = Some(tick);
                news.push(stop.halt(agent, &sketch.name(agent)));
            }
        }
        self.history.add(Moment { tick, sketch, portrait, bytes: report.bytes * SWELLING });
        news.extend(report.notes.into_iter().map(News::Trouble));

        let [sum, whole] = &mut self.profiles;
        sum.0 += &report.profile.0;
        sum.1 = sum.1.saturating_add(report.profile.1);
        if sum.1 >= self.rate.per_second().into() {
            *whole = std::mem::take(sum);
        }
    }

    /// The followed agent's turns tell more, and to the tick.
    fn note_states(&mut self, sketch: &Sketch, tick: Tick, followed: Option<EntityId>) {
        let guises = sketch.crowd.guises.iter();
        let doings: Vec<_> = guises
            .map(|guise| Doing { states: guise.states.clone(), ..Doing::default() })
            .collect();
        for (spot, _) in sketch.agents().filter(|(spot, _)| Some(spot.id) != followed) {
            self.chronicle.note(spot.id, tick, &doings[spot.guise as usize]);
        }
        let former = self.history.latest().into_iter().flat_map(|moment| moment.sketch.agents());
        for (spot, _) in former.filter(|(spot, _)| !sketch.has(spot.id)) {
            self.chronicle.note(spot.id, tick, &Doing::default());
        }
    }
}
