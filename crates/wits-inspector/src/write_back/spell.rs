//! Reads a plain value as a file spells it, and spells another in the same manner.

use wits::{Type, Value};

/// `ms` comes before `s`, which it ends in.
const UNITS: [&str; 4] = ["ms", "min", "s", ""];

/// The value and the unit of `2s`, `-0.5` or `true`. None for anything that needs working out.
pub(super) fn read(text: &str) -> Option<(Value, &str)> {
    if let Ok(flag) = text.to_ascii_lowercase().parse::<bool>() {
        return Some((flag.into(), ""));
    }
    let (digits, unit) = UNITS.iter().find_map(|unit| Some((text.strip_suffix(unit)?, *unit)))?;
    let number = digits.trim_end().parse().ok().filter(|number: &f64| number.is_finite())?;
    let seconds = match unit {
        "ms" => number / 1000.0,
        "min" => number * 60.0,
        _ => number,
    };
    Some((seconds.into(), unit))
}

/// Spells `value` for the place of `old`, in its unit where three decimals say it exactly.
pub(super) fn like(old: &str, value: Value) -> String {
    let Some(number) = value.number() else {
        let word = (value == true.into()).to_string();
        return match old {
            "TRUE" | "FALSE" => word.to_uppercase(),
            "True" | "False" => word[..1].to_uppercase() + &word[1..],
            _ => word,
        };
    };
    let (unit, scaled) = match read(old).map_or("", |(_, unit)| unit) {
        "" => return number.to_string(),
        "ms" => ("ms", number * 1000.0),
        "min" => ("min", number / 60.0),
        _ => ("s", number),
    };
    let kept = format!("{}{unit}", (scaled * 1000.0).round() / 1000.0);
    if read(&kept).is_some_and(|(read, _)| read == value) { kept } else { format!("{number}s") }
}

/// Spells a value where the file had none.
pub(super) fn fresh(ty: Type, value: Value) -> String {
    like(if ty == Type::Duration { "0s" } else { "" }, value)
}
