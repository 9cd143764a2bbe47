//! What a step gives the game, as arrays that the world lends, and the answers to its requests.

use std::ffi::{CString, c_char};

use wits::{Request, World};

use crate::buffer::c_string;
use crate::effects::WitsDamage;
use crate::movement::{WitsPathRequest, WitsSteering};
use crate::pointers::{Out, array, borrow};
use crate::senses::WitsRay;
use crate::sized::{self, SizeTagged};
use crate::status::WitsStatus;
use crate::values::{WitsBool, WitsEntityId, WitsName, WitsValue, wits_name};
use crate::world::{WitsWorld, change, lend};

/// Names one request. Two tickets are the same if both fields are. It stays valid through a save.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WitsTicket {
    /// The agent that asked.
    pub agent: WitsEntityId,
    pub number: u64,
}

impl From<wits::Ticket> for WitsTicket {
    fn from(ticket: wits::Ticket) -> Self {
        let [agent, number] = ticket.into();
        Self { agent, number }
    }
}

/// An argument of a request.
#[repr(C)]
pub struct WitsArg {
    pub name: WitsName,
    pub value: WitsValue,
}

/// An action that an agent asks the game to carry out.
#[repr(C)]
pub struct WitsRequest {
    /// For wits_world_complete.
    pub ticket: WitsTicket,
    pub action: WitsName,
    /// In the order of their declaration. See wits_request_arg.
    pub args: *const WitsArg,
    pub arg_count: usize,
}

/// A request that the game should stop carrying out. Its ticket is now stale.
#[repr(C)]
pub struct WitsCancel {
    pub ticket: WitsTicket,
    pub action: WitsName,
}

/// A hint for sound, particles or animation.
#[repr(C)]
pub struct WitsCue {
    pub agent: WitsEntityId,
    pub name: WitsName,
}

/// A fault in a brain that its agent has survived. The trace says where.
#[repr(C)]
pub struct WitsWarning {
    pub agent: WitsEntityId,
    pub message: *const c_char,
}

/// All that the last step or advance gave. Handle the cancels before the requests.
#[repr(C)]
pub struct WitsOutput {
    /// Set it to sizeof(WitsOutput) first.
    pub size: u32,
    /// The tick that the next step runs.
    pub tick: u32,
    pub cancels: *const WitsCancel,
    pub cancel_count: usize,
    pub requests: *const WitsRequest,
    pub request_count: usize,
    /// For every agent, and then for those with no brain that are being knocked back.
    pub steering: *const WitsSteering,
    pub steering_count: usize,
    pub cues: *const WitsCue,
    pub cue_count: usize,
    pub damage: *const WitsDamage,
    pub damage_count: usize,
    pub warnings: *const WitsWarning,
    pub warning_count: usize,
    /// To answer before the next step, when the settings leave rays to the game. An advance that
    /// runs no tick gives the same ones again.
    pub rays: *const WitsRay,
    pub ray_count: usize,
    /// To answer now or on a later frame, when the settings leave paths to the game. Each comes once,
    /// and again after a load and with the step that follows it, unless it has been answered.
    pub path_requests: *const WitsPathRequest,
    pub path_request_count: usize,
}

unsafe impl SizeTagged for WitsOutput {
    const LAST_REQUIRED: usize = std::mem::offset_of!(Self, path_request_count);
}

/// The memory behind the arrays. They are copies, so the game can change the world as it reads them.
#[derive(Default)]
pub(crate) struct Lent {
    cancels: Vec<WitsCancel>,
    requests: Requests,
    steering: Vec<WitsSteering>,
    cues: Vec<WitsCue>,
    damage: Vec<WitsDamage>,
    warnings: Vec<WitsWarning>,
    messages: Vec<CString>,
    rays: Vec<WitsRay>,
    path_requests: Vec<WitsPathRequest>,
    open_requests: Requests,
}

#[derive(Default)]
struct Requests {
    heads: Vec<WitsRequest>,
    args: Vec<WitsArg>,
}

impl Requests {
    fn refill<'a>(&mut self, requests: impl Iterator<Item = Request<'a>>) -> &[WitsRequest] {
        self.heads.clear();
        self.args.clear();
        for request in requests {
            let args = request.args.iter();
            self.heads.push(WitsRequest {
                ticket: request.ticket.into(),
                action: request.action.into(),
                args: std::ptr::null(),
                arg_count: args.len(),
            });
            let arg = |(name, value): (wits::Name, wits::Value)| WitsArg {
                name: name.into(),
                value: value.into(),
            };
            self.args.extend(args.map(arg));
        }
        // Only now have the arguments stopped moving.
        let mut rest = &self.args[..];
        for head in &mut self.heads {
            head.args = rest.as_ptr();
            rest = &rest[head.arg_count..];
        }
        &self.heads
    }
}

fn refill<T>(lent: &mut Vec<T>, items: impl Iterator<Item = T>) -> *const T {
    lent.clear();
    lent.extend(items);
    lent.as_ptr()
}

impl Lent {
    fn output(&mut self, world: &World) -> WitsOutput {
        let output = world.output();
        let cancels = output.cancels().iter();
        let cancels =
            cancels.map(|it| WitsCancel { ticket: it.ticket.into(), action: it.action.into() });
        let cues = output.cues().iter();
        let cues = cues.map(|it| WitsCue { agent: it.agent.into(), name: it.name.into() });
        refill(&mut self.messages, output.warnings().iter().map(|it| c_string(&it.message)));
        let warnings = output.warnings().iter().zip(&self.messages);
        let warnings = warnings
            .map(|(it, text)| WitsWarning { agent: it.agent.into(), message: text.as_ptr() });
        let path_requests = world.path_requests().iter().map(Into::into);
        WitsOutput {
            size: 0,
            tick: world.tick().0 as u32,
            cancels: refill(&mut self.cancels, cancels),
            cancel_count: self.cancels.len(),
            requests: self.requests.refill(output.requests()).as_ptr(),
            request_count: self.requests.heads.len(),
            steering: refill(&mut self.steering, world.steering().map(Into::into)),
            steering_count: self.steering.len(),
            cues: refill(&mut self.cues, cues),
            cue_count: self.cues.len(),
            damage: refill(&mut self.damage, world.damage().iter().map(Into::into)),
            damage_count: self.damage.len(),
            warnings: refill(&mut self.warnings, warnings),
            warning_count: self.warnings.len(),
            rays: refill(&mut self.rays, world.rays().iter().map(Into::into)),
            ray_count: self.rays.len(),
            path_requests: refill(&mut self.path_requests, path_requests),
            path_request_count: self.path_requests.len(),
        }
    }
}

/// Lends what the last step or advance gave. The arrays stay valid and unchanged, whatever else is
/// done to the world, until it is freed or this is called on it again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_output(
    world: *mut WitsWorld,
    output: *mut WitsOutput,
) -> WitsStatus {
    lend(world, |world, lent| {
        // The arrays of the last call must outlive a refused one.
        sized::size(output, "output")?;
        sized::write(output, "output", &lent.output(world))
    })
}

/// Lends every request that the game has yet to complete, as after loading a save. The array stays
/// valid until the world is freed or this is called on it again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_open_requests(
    world: *mut WitsWorld,
    requests: *mut *const WitsRequest,
    count: *mut usize,
) -> WitsStatus {
    lend(world, |world, lent| {
        let (requests, count) = (Out::new(requests, "requests")?, Out::new(count, "count")?);
        let open = lent.open_requests.refill(world.open_requests());
        requests.give(open.as_ptr())?;
        count.give(open.len())
    })
}

/// The argument of that name. Its kind is WITS_VALUE_NONE if there is none, or a pointer is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_request_arg(
    request: *const WitsRequest,
    name: *const c_char,
) -> WitsValue {
    let args = borrow(request, "request").and_then(|it| array(it.args, it.arg_count, "args"));
    let name = wits_name(name);
    let found = args.unwrap_or_default().iter().find(|arg| arg.name == name);
    found.map(|arg| arg.value).unwrap_or_default()
}

/// Answers a request. A stale or repeated answer does nothing, and is no error. `was_open` may be
/// null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wits_world_complete(
    world: *mut WitsWorld,
    ticket: WitsTicket,
    succeeded: WitsBool,
    was_open: *mut WitsBool,
) -> WitsStatus {
    change(world, |world| {
        let ticket = [ticket.agent, ticket.number].into();
        Out::optional(was_open, "was_open")?.give(world.complete(ticket, succeeded != 0))
    })
}
