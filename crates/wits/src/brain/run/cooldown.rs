//! A rest after something ends, for the `cooldown` node and a state's `cooldown`.

use super::Context;
use crate::base::Tick;
use crate::brain::{Compiler, Edit, Expr, Key, Spec, Type};

/// It runs on through a stun, and outlives its node's runs.
pub(crate) struct Cooldown {
    duration: Expr,
    /// One more than the tick on which the last rest began, or 0 if none has.
    ended: Key,
    /// The duration as evaluated at the start. None if only tuning can change the duration.
    drawn: Option<Key>,
}

impl Cooldown {
    pub fn compile(duration: &Spec, compiler: &mut Compiler) -> Self {
        let duration = compiler.duration(duration);
        Self {
            ended: compiler.local("ended", Type::Int),
            drawn: (!duration.is_tunable()).then(|| compiler.local("for", Type::Duration)),
            duration,
        }
    }

    pub fn begin(&self, context: &mut Context) {
        context.set(&self.ended, context.now().0 as f64 + 1.0);
        self.draw(context);
    }

    /// When the rest ends, if it lasts. The agent wakes then.
    pub fn ready_at(&self, context: &Context) -> Option<Tick> {
        let read = |key: &Key| context.get(key).number().unwrap_or_default();
        let ended = (read(&self.ended) as u64).checked_sub(1)?;
        let seconds = self.drawn.as_ref().map_or_else(|| context.number(&self.duration), read);
        let ready = Tick(ended).plus(context.tick_rate().ticks(seconds));
        (context.now() < ready).then_some(ready).inspect(|ready| context.wake_at(*ready))
    }

    /// A rest that began with a fixed duration has drawn none.
    pub fn adapt(&self, edit: &Edit, context: &mut Context) {
        if edit.has_new_settings() {
            self.draw(context);
        }
    }

    fn draw(&self, context: &mut Context) {
        if let Some(drawn) = &self.drawn {
            context.set(drawn, context.number(&self.duration));
        }
    }
}
