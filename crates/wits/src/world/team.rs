//! The threads of a step. The caller is one of them, so that it never sleeps while others wake.

use crate::base::Crew;

/// The most threads that a step uses of its own.
const MOST: usize = 256;

/// The threads that help the caller.
pub(super) enum Team {
    Alone,
    #[cfg(feature = "parallel")]
    Shared,
    #[cfg(feature = "parallel")]
    Own(rayon::ThreadPool),
}

/// In what order threads take the items of a list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Order {
    FromTheFront,
    /// A thread then tends to get the same items each time, and to have them in its cache.
    FromBothEnds,
}

impl Team {
    /// `threads` is the setting of that name.
    pub fn new(threads: usize) -> Self {
        match threads {
            #[cfg(feature = "parallel")]
            0 => Self::Shared,
            // Where threads cannot be had, one gives the same result.
            #[cfg(feature = "parallel")]
            2.. => rayon::ThreadPoolBuilder::new()
                .num_threads(threads.min(MOST) - 1)
                .build()
                .map_or(Self::Alone, Self::Own),
            _ => Self::Alone,
        }
    }

    /// Works on every item, with a thread for each of the `seats`, which are their scratch space.
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    pub fn share<S: Send, T>(
        &self,
        seats: &mut [S],
        order: Order,
        items: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(T, &mut S) + Sync,
    ) {
        #[cfg(feature = "parallel")]
        if seats.len() > 1 {
            let items = std::sync::Mutex::new(items);
            let next = |number: usize| {
                let mut items = items.lock().ok()?;
                let is_at_back = order == Order::FromBothEnds && number % 2 == 1;
                if is_at_back { items.next_back() } else { items.next() }
            };
            return self.each_seat(seats, &|number, seat| {
                while let Some(item) = next(number) {
                    work(item, seat);
                }
            });
        }
        items.for_each(|item| work(item, &mut seats[0]));
    }

    #[cfg(feature = "parallel")]
    fn each_seat<S: Send>(&self, seats: &mut [S], work: &(dyn Fn(usize, &mut S) + Sync)) {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

        /// Going to sleep and being woken takes longer than a helper needs to end its last item.
        const MOST_SPINS: u32 = 4096;
        /// Enough for a helper that has ended to tell rayon so.
        const LAST_SPINS: u32 = 32;

        fn begin<'a, S: Send>(
            scope: &rayon::Scope<'a>,
            seats: &'a mut [S],
            busy: &'a AtomicUsize,
            then: fn(),
            work: &'a (dyn Fn(usize, &mut S) + Sync),
        ) {
            for (number, seat) in seats.iter_mut().enumerate().rev() {
                if number == 0 {
                    work(number, seat);
                } else {
                    scope.spawn(move |_| {
                        work(number, seat);
                        then();
                        busy.fetch_sub(1, Relaxed);
                    });
                }
            }
            let waits = (0..MOST_SPINS).take_while(|_| busy.load(Relaxed) > 0);
            waits.chain(0..LAST_SPINS).for_each(|_| std::hint::spin_loop());
        }

        let busy = &AtomicUsize::new(seats.len() - 1);
        match self {
            Self::Own(pool) => pool.in_place_scope(|scope| begin(scope, seats, busy, linger, work)),
            // The game may have other uses for these threads.
            _ => rayon::in_place_scope(|scope| begin(scope, seats, busy, || {}, work)),
        }
    }
}

impl Crew for Team {
    fn size_for(&self, items: usize) -> usize {
        match self {
            #[cfg(feature = "parallel")]
            Self::Shared if items > 1 => rayon::current_num_threads(),
            #[cfg(feature = "parallel")]
            Self::Own(pool) => pool.current_num_threads() + 1,
            _ => 1,
        }
        .min(items.max(1))
    }

    fn split<T>(
        &self,
        threads: usize,
        items: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        let seats = &mut [(); MOST][..threads.min(MOST)];
        self.share(seats, Order::FromBothEnds, items, |item, ()| work(item));
    }
}

/// Keeps this thread of a pool looking for work for a while after its job ends. Rayon would let it
/// fall asleep between two phases, and waking it takes longer than a short phase does.
#[cfg(feature = "parallel")]
fn linger() {
    use std::cell::Cell;

    /// About a tenth of a millisecond in all.
    const LOOKS: u32 = 2048;
    thread_local!(static LOOKS_LEFT: Cell<u32> = const { Cell::new(0) });

    fn look() {
        // Any thread of the pool may get this job, even one that is looking already.
        if LOOKS_LEFT.replace(LOOKS) == 0 {
            while LOOKS_LEFT.get() > 0 {
                rayon::yield_now();
                std::hint::spin_loop();
                LOOKS_LEFT.set(LOOKS_LEFT.get() - 1);
            }
        }
    }

    if LOOKS_LEFT.get() > 0 { LOOKS_LEFT.set(LOOKS) } else { rayon::spawn(look) }
}
