//! The threads of a step. The calling thread works too, instead of waiting for the others.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// Shares items out among threads.
pub(crate) trait Parallel {
    /// How many threads can be kept busy with so many items, the caller's included.
    fn threads_for(&self, items: usize) -> usize;

    /// Works on every item, in any order, with at most so many threads.
    fn split<T>(
        &self,
        threads: usize,
        items: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    );
}

/// Scratch memory for each thread.
#[derive(Default)]
pub(crate) struct PerThread<S>(Vec<Aligned<S>>);

/// Keeps two threads from sharing a cache line.
#[derive(Default)]
#[repr(align(128))]
struct Aligned<S>(S);

impl<S: Default> PerThread<S> {
    /// The caller's.
    pub fn own(&mut self) -> &mut S {
        &mut self.first(1)[0].0
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut S> {
        self.0.iter_mut().map(|it| &mut it.0)
    }

    fn first(&mut self, threads: usize) -> &mut [Aligned<S>] {
        self.0.resize_with(threads.max(self.0.len()), Aligned::default);
        &mut self.0[..threads]
    }
}

/// The most threads in a world's own pool.
const MOST: usize = 256;

/// The threads that help the caller.
#[derive(Default)]
pub(crate) enum WorkerPool {
    #[default]
    Alone,
    #[cfg(feature = "parallel")]
    Shared,
    #[cfg(feature = "parallel")]
    Own(rayon::ThreadPool),
}

/// In what order threads take the items of a list.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    FromTheFront,
    /// A thread then tends to get the same items each time, and to have them in its cache.
    FromBothEnds,
}

impl WorkerPool {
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

    /// Works on pages in any order, and adds up the counts that the work gives.
    pub fn run<T: Send>(
        &self,
        pages: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(T) -> u64 + Sync,
    ) -> u64 {
        // A list of nothing takes no memory.
        self.run_with(&mut PerThread::default(), pages, |page, (): &mut ()| work(page))
    }

    /// The same, with scratch memory for each thread.
    pub fn run_with<T: Send, S: Default + Send>(
        &self,
        scratches: &mut PerThread<S>,
        pages: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(T, &mut S) -> u64 + Sync,
    ) -> u64 {
        let (count, most) = (AtomicU64::new(0), pages.size_hint().1.unwrap_or(MOST));
        let (pages, has_several) = look_ahead(pages);
        let scratches = scratches.first(if has_several { self.threads_for(most) } else { 1 });
        self.share(scratches, Order::FromBothEnds, pages, |page, Aligned(scratch)| {
            count.fetch_add(work(page, scratch), Relaxed);
        });
        count.into_inner()
    }

    /// Works on every item, with a thread for each of the `scratches`.
    #[cfg_attr(not(feature = "parallel"), expect(unused_variables))]
    pub fn share<S: Send, T>(
        &self,
        scratches: &mut [S],
        order: Order,
        items: impl DoubleEndedIterator<Item = T> + Send,
        work: impl Fn(T, &mut S) + Sync,
    ) {
        #[cfg(feature = "parallel")]
        if scratches.len() > 1 {
            let items = std::sync::Mutex::new(items);
            let next = |number: usize| {
                let mut items = items.lock().ok()?;
                let is_at_back = order == Order::FromBothEnds && number % 2 == 1;
                if is_at_back { items.next_back() } else { items.next() }
            };
            return self.each_worker(scratches, &|number, scratch| {
                while let Some(item) = next(number) {
                    work(item, scratch);
                }
            });
        }
        items.for_each(|item| work(item, &mut scratches[0]));
    }

    #[cfg(feature = "parallel")]
    fn each_worker<S: Send>(&self, scratches: &mut [S], work: &(dyn Fn(usize, &mut S) + Sync)) {
        use std::sync::atomic::AtomicUsize;

        /// Going to sleep and being woken takes longer than a helper needs to end its last item.
        const MOST_SPINS: u32 = 4096;
        /// Enough for a helper that has ended to tell rayon so.
        const LAST_SPINS: u32 = 32;

        fn begin<'a, S: Send>(
            scope: &rayon::Scope<'a>,
            scratches: &'a mut [S],
            busy: &'a AtomicUsize,
            then: fn(),
            work: &'a (dyn Fn(usize, &mut S) + Sync),
        ) {
            for (number, scratch) in scratches.iter_mut().enumerate().rev() {
                if number == 0 {
                    work(number, scratch);
                } else {
                    scope.spawn(move |_| {
                        work(number, scratch);
                        then();
                        busy.fetch_sub(1, Relaxed);
                    });
                }
            }
            let waits = (0..MOST_SPINS).take_while(|_| busy.load(Relaxed) > 0);
            waits.chain(0..LAST_SPINS).for_each(|_| std::hint::spin_loop());
        }

        let busy = &AtomicUsize::new(scratches.len() - 1);
        match self {
            Self::Own(pool) => {
                pool.in_place_scope(|scope| begin(scope, scratches, busy, spin_before_sleep, work))
            }
            // The game may have other uses for these threads.
            _ => rayon::in_place_scope(|scope| begin(scope, scratches, busy, || {}, work)),
        }
    }
}

/// The same items, and whether there are two or more. One is not worth waking a thread for.
fn look_ahead<T>(
    mut items: impl DoubleEndedIterator<Item = T>,
) -> (impl DoubleEndedIterator<Item = T>, bool) {
    let (first, last) = (items.next(), items.next_back());
    let has_several = last.is_some();
    (first.into_iter().chain(items).chain(last), has_several)
}

impl Parallel for WorkerPool {
    fn threads_for(&self, items: usize) -> usize {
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
        let scratches = &mut [(); MOST][..threads.min(MOST)];
        self.share(scratches, Order::FromBothEnds, items, |item, ()| work(item));
    }
}

/// Keeps this thread of a pool looking for work for a while after its job ends. Rayon would let it
/// fall asleep between two phases, and waking it takes longer than a short phase does.
#[cfg(feature = "parallel")]
fn spin_before_sleep() {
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
