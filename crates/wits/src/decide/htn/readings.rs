//! What the searches have read, so that an agent searches again only when some of it changes.
//!
//! A change that the plan's own steps did not bring is *news*. Only news can unseat a plan.

use serde::{Deserialize, Serialize};

use super::Network;
use super::arguments::digest;
use super::forecast::UNREAD;
use super::options::Alternative;
use crate::base::{StateHasher, Tick, reusable};
use crate::brain::{Context, Value};
use crate::decide::steps::Sensor;

/// Each is evaluated on every think. A search that reads more is repeated after each `retry`.
const MOST_EXPRESSIONS: usize = 256;

reusable! {
    #[derive(Default, Serialize, Deserialize)]
    pub(super) struct Readings {
        /// By fact.
        pub facts: Vec<FactReading>,
        expressions: Vec<Reading>,
        /// The arguments of `expressions`, in order.
        values: Vec<Value>,
        /// Something has changed since the last search began.
        pub is_stale: bool,
        /// The network was edited, which makes every better plan news.
        pub is_edited: bool,
        /// The last search read too many expressions to list.
        is_partial: bool,
        /// When to search again though nothing has changed, on the agent's own clock.
        pub until: Option<Tick>,
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct FactReading {
    /// Its code at the last look.
    seen: i64,
    /// The same without the news.
    pub before: i64,
}

/// Where a network evaluates expressions.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Site {
    /// The `with` of a call.
    Call(u32),
    /// The `each`, `when` and `score` of the group that starts with this method.
    Group(u32),
    /// The `when` of a primitive task.
    Step(u32),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Reading {
    site: Site,
    /// A digest of the arguments, and how many there are.
    arguments: u64,
    count: u8,
    /// A digest of what it gave.
    result: u64,
    is_news: bool,
    /// The latest search has read it.
    is_used: bool,
}

/// Room to evaluate expressions in.
#[derive(Default)]
pub(super) struct Spare {
    pub options: Vec<Alternative>,
    pub values: Vec<Value>,
}

impl Readings {
    /// Forgets all, for a search that owes nothing to an earlier one.
    #[inline]
    pub fn clear(&mut self, facts: usize) {
        self.facts.clear();
        self.facts.resize(facts, FactReading { seen: UNREAD, before: UNREAD });
        self.expressions.clear();
        self.values.clear();
        self.is_edited = false;
    }

    #[inline]
    pub fn begin_search(&mut self) {
        self.expressions.iter_mut().for_each(|reading| reading.is_used = false);
        (self.is_stale, self.is_partial, self.until) = (false, false, None);
    }

    #[inline(never)]
    pub fn read_fact(&mut self, fact: usize, sensors: &[Sensor], context: &Context) -> i64 {
        let code = sensors[fact].sense(context);
        if let Some(reading) = self.facts.get_mut(fact).filter(|it| it.seen == UNREAD) {
            *reading = FactReading { seen: code, before: code };
        }
        code
    }

    /// Says whether what the site gives is news.
    pub fn note(&mut self, site: Site, values: &[Value], result: u64) -> bool {
        let (arguments, count) = (digest(values), values.len() as u8);
        let mut known = self.expressions.iter_mut();
        if let Some(reading) = known.find(|it| it.arguments == arguments && it.site == site) {
            reading.is_used = true;
            return reading.is_news;
        }
        if self.expressions.len() >= MOST_EXPRESSIONS {
            self.is_partial = true;
            return true;
        }
        let (is_news, is_used) = (false, true);
        self.expressions.push(Reading { site, arguments, count, result, is_news, is_used });
        self.values.extend(values);
        false
    }

    #[inline]
    pub fn has_expressions(&self) -> bool {
        !self.expressions.is_empty()
    }

    pub fn wait_until(&mut self, tick: Tick) {
        self.until = Some(self.until.map_or(tick, |until| until.min(tick)));
    }

    /// Drops the expressions that the search did not read.
    fn prune(&mut self) {
        let mut values = self.expressions.iter().flat_map(|it| (0..it.count).map(|_| it.is_used));
        self.values.retain(|_| values.next() == Some(true));
        self.expressions.retain(|reading| reading.is_used);
    }
}

impl Network {
    /// Reads all again. A change is news unless `is_own` says otherwise, which is given a fact with
    /// its former and present codes, or none for an expression.
    pub(super) fn look(
        &self,
        readings: &mut Readings,
        is_own: impl Fn(Option<(usize, [i64; 2])>) -> bool,
        spare: &mut Spare,
        context: &mut Context,
    ) {
        let facts = readings.facts.iter_mut().zip(&self.facts).enumerate();
        for (fact, (reading, sensor)) in facts.filter(|(_, (it, _))| it.seen != UNREAD) {
            let (was, now) = (reading.seen, sensor.sense(context));
            if now != was {
                (reading.seen, readings.is_stale) = (now, true);
                if reading.before == was && is_own(Some((fact, [was, now]))) {
                    reading.before = now;
                }
            }
        }
        let mut rest = &readings.values[..];
        for reading in &mut readings.expressions {
            let values = rest.split_off(..usize::from(reading.count)).unwrap_or_default();
            let result = self.evaluate(reading.site, values, spare, context);
            if std::mem::replace(&mut reading.result, result) != result {
                readings.is_stale = true;
                reading.is_news |= !is_own(None);
            }
        }
        if readings.until.is_some_and(|until| context.has_passed(Tick(0), until.0)) {
            (readings.is_stale, readings.until) = (true, None);
        }
    }

    fn evaluate(
        &self,
        site: Site,
        values: &[Value],
        spare: &mut Spare,
        context: &mut Context,
    ) -> u64 {
        let result = match site {
            Site::Call(call) => self.calls.get(call as usize).map(|call| {
                self.pass(call, values, &mut spare.values, context);
                StateHasher::of(&spare.values)
            }),
            Site::Group(method) => self.methods.get(method as usize).map(|method| {
                self.rank(method, values, &mut spare.options, |_, _| {}, context).digest
            }),
            Site::Step(task) => {
                self.tasks.get(task as usize).map(|task| task.is_allowed(values, context).into())
            }
        };
        result.unwrap_or_default()
    }

    /// Ends a search. Its news is spent, unless another search is due that may yet act on it.
    #[inline]
    pub(super) fn settle(&self, readings: &mut Readings, is_fresh: bool, context: &mut Context) {
        if !is_fresh {
            readings.prune();
            if !readings.is_stale && readings.until.is_none() {
                readings.facts.iter_mut().for_each(|reading| reading.before = reading.seen);
                readings.expressions.iter_mut().for_each(|reading| reading.is_news = false);
                readings.is_edited = false;
            }
        }
        if readings.is_partial {
            let seconds = context.quietly(|context| context.number(&self.retry));
            readings.wait_until(context.clock().plus(context.tick_rate().ticks(seconds).max(1)));
        }
        let is_due = readings.until.is_some_and(|until| context.has_passed(Tick(0), until.0));
        if readings.is_stale || is_due {
            context.stay_awake();
        }
    }
}
