//! `wits inspect`: a recording or a live game in the window.

use std::path::PathBuf;

use crate::failure::Outcome;
use crate::window;

#[derive(clap::Args)]
pub struct Arguments {
    /// A recording, or where a game on this computer listens, such as 7777 or localhost:7777.
    #[arg(value_name = "RECORDING_OR_ADDRESS")]
    target: PathBuf,
}

#[cfg(feature = "window")]
pub fn run(Arguments { target }: Arguments) -> Outcome {
    use wits_inspector::App;
    use wits_inspector::source::{Live, Recorded, Source, address};

    use crate::failure::{bail, failure};

    let text = target.to_string_lossy();
    let is_path = target.exists() || text.contains(['/', '\\']) && !text.contains("://");
    let is_address_like = text.contains(':') || text.chars().all(|sign| sign.is_ascii_digit());
    let refusal = |error| failure!("{text}: {error}");
    let source: Box<dyn Source> = match address(&text) {
        Ok(address) => Box::new(Live::new(address).map_err(refusal)?),
        Err(error) if is_address_like && !is_path => bail!("{text}: {error}"),
        Err(_) => {
            let name = target.file_name().unwrap_or_default().to_string_lossy().into();
            Box::new(Recorded::new(name, super::replay::open(&target)?).map_err(refusal)?)
        }
    };
    window::open(App::showing(source))
}

#[cfg(not(feature = "window"))]
pub fn run(_: Arguments) -> Outcome {
    window::missing()
}
