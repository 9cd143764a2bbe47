//! Opens the window, or says why there is none and what to do instead.

use crate::failure::{Outcome, failure};

const INSTEAD: &str = "`wits run` needs none, and draws with --png and --gif";

#[cfg(feature = "window")]
pub fn open(app: wits_inspector::App) -> Outcome {
    wits_inspector::open(app).map_err(|why| failure!("{why}; {INSTEAD}"))?;
    Ok(std::process::ExitCode::SUCCESS)
}

#[cfg(not(feature = "window"))]
pub fn missing() -> Outcome {
    Err(failure!(
        "this program was built without the `window` feature, so it has no window; {INSTEAD}"
    ))
}
