//! Reads `--vary`, and lists every combination of its values.

use crate::failure::{Outcome, bail};

const MOST_RUNS: usize = 100_000;

/// A key and the values to try for it.
#[derive(Clone)]
pub struct Vary {
    pub key: String,
    pub values: Vec<String>,
}

/// One value for each varied key.
pub type Variant<'a> = Vec<&'a str>;

impl Vary {
    /// Reads `KEY=A,B,C`. A comma inside brackets, as in a position, belongs to its value.
    pub fn parse(text: &str) -> Result<Self, String> {
        // A name may itself begin with `=`, so the key runs at least to its first dot.
        let dot = text.find('.').unwrap_or(text.len());
        let Some(equals) = text[dot..].find('=').map(|at| dot + at) else {
            return Err("write BRAIN_OR_AGENT.KEY=A,B,C, or game.KEY=A,B,C".into());
        };
        let mut depth = 0;
        let ends_value = |letter| {
            depth += i64::from("[{".contains(letter)) - i64::from("]}".contains(letter));
            letter == ',' && depth <= 0
        };
        let values: Vec<String> =
            text[equals + 1..].split(ends_value).map(|value| value.trim().into()).collect();
        if values.iter().any(String::is_empty) {
            return Err("one of its values is empty".into());
        }
        Ok(Self { key: text[..equals].trim().into(), values })
    }

    /// What `--set` would be given for one value.
    pub fn setting(&self, value: &str) -> String {
        format!("{}={value}", self.key)
    }
}

/// Every combination, with the first key changing slowest. With no keys there is one, which is empty.
pub fn combine(vary: &[Vary], seeds: u32) -> Outcome<Vec<Variant<'_>>> {
    let runs = vary.iter().fold(seeds as usize, |runs, one| runs.saturating_mul(one.values.len()));
    if runs > MOST_RUNS {
        bail!("a sweep may have at most {MOST_RUNS} runs: use fewer seeds or values");
    }
    let mut variants = vec![Vec::new()];
    for (index, Vary { key, values }) in vary.iter().enumerate() {
        if vary[..index].iter().any(|earlier| earlier.key == *key) {
            bail!("`{key}` is varied twice: list all its values in one `--vary`");
        }
        let extended = |start: &Vec<_>| {
            values.iter().map(|value| [&start[..], &[value.as_str()]].concat()).collect::<Vec<_>>()
        };
        variants = variants.iter().flat_map(extended).collect();
    }
    Ok(variants)
}

/// `KEY=VALUE` for each key, between commas.
pub fn describe(vary: &[Vary], variant: &[&str]) -> String {
    let settings: Vec<_> =
        vary.iter().zip(variant).map(|(one, value)| one.setting(value)).collect();
    wits_sandbox::trace::printable(&settings.join(", "))
}
