//! The `jobs` node, and what serves it: claims, the sphere sense, status effects and activities.

mod claims;
mod effects;
mod files;
mod needs;
mod reactions;
mod sleep;
mod sphere;

use wits::Detail;

use crate::host::Host;

/// Each failed job as its name and then its details, between spaces.
fn failures(host: &Host) -> Vec<String> {
    let text = |(_, detail): &(_, Detail)| match detail {
        Detail::Text(text) => format!(" {text}"),
        other => format!(" {other:?}"),
    };
    let entries = host.trace.iter().filter(|entry| entry.event == "job_failed");
    entries
        .map(|entry| entry.name.clone() + &entry.details.iter().map(text).collect::<String>())
        .collect()
}
