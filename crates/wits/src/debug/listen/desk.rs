//! Where the listener's thread and the game leave things for each other.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::messages::{Ask, Report};

/// How many viewers a game serves at once.
pub const MOST_VIEWERS: usize = 4;

/// One viewer's place. It holds one ask or one report, so nothing can pile up.
pub(super) struct Seat {
    /// No two connections of a listener share one.
    pub number: u64,
    pub ask: Option<Ask>,
    pub report: Option<Report>,
}

#[derive(Default)]
pub(super) struct Desk {
    seats: Mutex<Vec<Seat>>,
    /// Raised with the first seat, and lowered by the game once it has seen the last one go.
    /// Written only while the seats are locked.
    pub is_busy: AtomicBool,
    pub is_closed: AtomicBool,
}

impl Desk {
    /// For the game, which never waits.
    pub fn seats_if_free(&self) -> Option<MutexGuard<'_, Vec<Seat>>> {
        self.seats.try_lock().ok()
    }

    fn seats(&self) -> MutexGuard<'_, Vec<Seat>> {
        self.seats.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// False when all seats are taken.
    pub fn seat(&self, number: u64) -> bool {
        let mut seats = self.seats();
        let has_room = seats.len() < MOST_VIEWERS;
        if has_room {
            seats.push(Seat { number, ask: None, report: None });
            self.is_busy.store(true, Relaxed);
        }
        has_room
    }

    pub fn unseat(&self, number: u64) {
        self.seats().retain(|seat| seat.number != number);
    }

    pub fn leave_ask(&self, number: u64, ask: Ask) {
        if let Some(seat) = self.seats().iter_mut().find(|seat| seat.number == number) {
            seat.ask = Some(ask);
        }
    }

    pub fn take_report(&self, number: u64) -> Option<Report> {
        self.seats().iter_mut().find(|seat| seat.number == number)?.report.take()
    }
}
