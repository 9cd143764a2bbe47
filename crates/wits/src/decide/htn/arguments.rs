//! Evaluates a task's expressions for given arguments.

use super::{Call, Method, Network, Task};
use crate::base::StateHasher;
use crate::brain::{Context, Key, Value};
use crate::decide::steps::allows;

/// Tells apart the uses of one task.
#[inline]
pub(super) fn digest(arguments: &[Value]) -> u64 {
    if arguments.is_empty() { 0 } else { StateHasher::of(&arguments) }
}

/// Writes a local, which nothing watches.
fn write(key: &Key, value: Value, context: &mut Context) {
    let (now, rate) = (context.now(), context.tick_rate());
    key.write(context.memory, value, now, rate);
}

/// The same task may be running, so its locals get their values back.
fn lend<T>(
    takes: &[(String, Key)],
    values: &[Value],
    context: &mut Context,
    read: impl FnOnce(&Context) -> T,
) -> T {
    let ([(_, key), takes @ ..], [value, values @ ..]) = (takes, values) else {
        return read(context);
    };
    let own = key.read(context.memory, context.now(), context.tick_rate());
    write(key, *value, context);
    let result = lend(takes, values, context, read);
    write(key, own, context);
    result
}

impl Task {
    /// Gives a step its arguments for as long as it runs.
    #[inline]
    pub fn bind(&self, values: &[Value], context: &mut Context) {
        self.takes.iter().zip(values).for_each(|((_, key), value)| write(key, *value, context));
    }

    pub fn with_arguments<T>(
        &self,
        values: &[Value],
        context: &mut Context,
        read: impl FnOnce(&Context) -> T,
    ) -> T {
        lend(&self.takes, values, context, read)
    }

    /// Whether a step's `when` holds.
    pub fn is_allowed(&self, values: &[Value], context: &mut Context) -> bool {
        let Some(when) = self.step.as_ref().and_then(|step| step.when.as_ref()) else {
            return true;
        };
        self.with_arguments(values, context, |context| context.truth(when))
    }
}

impl Network {
    /// `values` are the task's arguments, and then `it` if the method has `each`.
    fn within<T>(
        &self,
        method: &Method,
        values: &[Value],
        context: &mut Context,
        read: impl FnOnce(&Context) -> T,
    ) -> T {
        self.tasks[method.task as usize].with_arguments(values, context, |context| {
            match values.last().filter(|_| method.each.is_some()) {
                Some(it) => context.with_it(*it, || read(context)),
                None => read(context),
            }
        })
    }

    /// Whether a method's `when` holds.
    pub(super) fn allows(&self, method: &Method, values: &[Value], context: &mut Context) -> bool {
        method.when.is_none() || self.within(method, values, context, |it| allows(&method.when, it))
    }

    /// Puts a subtask's arguments in `out`, from the `values` of the method that lists it.
    pub(super) fn pass(
        &self,
        call: &Call,
        values: &[Value],
        out: &mut Vec<Value>,
        context: &mut Context,
    ) {
        out.clear();
        let mut read = |context: &Context| {
            out.extend(call.with.iter().map(|argument| context.value(argument).sanitized()));
        };
        match self.methods.get(call.owner as usize) {
            Some(method) => self.within(method, values, context, read),
            None => read(context),
        }
    }
}
