//! Bad input, on its way to standard error and exit status 2.

/// One or more complete messages, each beginning with `error:`.
pub struct Failure(String);

pub type Outcome<T = std::process::ExitCode> = Result<T, Failure>;

impl Failure {
    /// A message of one line. Control characters in users' text are made harmless.
    pub fn new(cause: impl std::fmt::Display) -> Self {
        Self(format!("error: {}", wits_sandbox::trace::printable(&cause.to_string())))
    }
}

impl std::fmt::Display for Failure {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.0)
    }
}

impl From<wits_sandbox::Error> for Failure {
    fn from(error: wits_sandbox::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<wits::FileError> for Failure {
    fn from(error: wits::FileError) -> Self {
        Self(error.to_string())
    }
}

impl From<wits_levels::Error> for Failure {
    fn from(error: wits_levels::Error) -> Self {
        Self::new(error)
    }
}

/// Makes a [`Failure`] from a format string.
macro_rules! failure {
    ($($message:tt)*) => { $crate::failure::Failure::new(format_args!($($message)*)) };
}

/// Returns a [`Failure`] from a format string.
macro_rules! bail {
    ($($message:tt)*) => { return Err($crate::failure::failure!($($message)*)) };
}

pub(crate) use {bail, failure};
