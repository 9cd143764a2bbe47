//! Takes a game's reports into the history and the activity log.

use wits::debug::protocol::Report;
use wits::debug::{ActivitySummary, Frame};
use wits::{EntityId, Tick};

use super::Live;
use super::history::{History, Moment};
use crate::source::{ActivityLog, News, frames};

/// A report takes about this many times its size on the way, once it is unpacked.
const GROWTH: usize = 2;

impl Live {
    pub(super) fn take(&mut self, connection_number: u64, report: Report, news: &mut Vec<News>) {
        if let Some(former) = self.connection_number.replace(connection_number)
            && former != connection_number
        {
            (self.history, self.activity_log) = (History::default(), ActivityLog::default());
            (self.bounds, self.sought) = (None, None);
            news.push(News::Note("Attached again".into()));
        }
        let Report { tick, frame, agent_view, .. } = report;
        let latest = self.history.latest().map_or(tick, |moment| moment.tick);
        let went_to = report.went_to.unwrap_or(tick).min(tick);
        if went_to < latest {
            self.history.cut_after(went_to);
            self.activity_log.cut_after(went_to);
        }
        for change in report.changes {
            self.activity_log.note(change.agent, change.tick, &change.doing);
        }
        self.note_states(&frame, tick, report.followed);
        (self.rate, self.bounds, self.has_heard) =
            (report.rate, frames::bounds(&frame, self.bounds), true);
        if let Some((hit, agent)) = report.hit.filter(|_| self.history.held.is_none()) {
            let is_it = |breakpoint: &&super::Breakpoint| {
                (&breakpoint.at.path, &breakpoint.at.branch) == (&hit.path, &hit.branch)
                    && breakpoint.is_on
            };
            if let Some(breakpoint) = self.breakpoints.iter().find(is_it) {
                self.history.held = Some(tick);
                news.push(breakpoint.halt(agent, &frames::name(&frame, agent)));
            }
        }
        self.history.add(Moment { tick, frame, agent_view, bytes: report.bytes * GROWTH });
        news.extend(report.notes.into_iter().map(News::Trouble));

        let [sum, whole] = &mut self.profiles;
        sum.0 += &report.profile.0;
        sum.1 = sum.1.saturating_add(report.profile.1);
        if sum.1 >= self.rate.per_second().into() {
            *whole = std::mem::take(sum);
        }
    }

    /// The followed agent's own changes tell more, and to the tick.
    fn note_states(&mut self, frame: &Frame, tick: Tick, followed: Option<EntityId>) {
        let styles = frame.styles.iter();
        let doings: Vec<_> = styles
            .map(|style| ActivitySummary {
                states: style.states.clone(),
                ..ActivitySummary::default()
            })
            .collect();
        for (entity, _) in frame.agents().filter(|(entity, _)| Some(entity.id) != followed) {
            self.activity_log.note(entity.id, tick, &doings[entity.style as usize]);
        }
        let former = self.history.latest().into_iter().flat_map(|moment| moment.frame.agents());
        for (entity, _) in former.filter(|(entity, _)| frame.entity(entity.id).is_none()) {
            self.activity_log.note(entity.id, tick, &ActivitySummary::default());
        }
    }
}
