//! Errors and numbers, as the designer reads them.

/// An error as a sentence.
pub fn sentence(error: &impl ToString) -> String {
    let text = error.to_string();
    let mut letters = text.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// A number with its noun: `1 room`, `2 brushes`.
pub fn counted(count: usize, noun: &str) -> String {
    match noun.strip_suffix("ty") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ties"),
        None => format!("{count} {noun}{}", if noun.ends_with(['h', 's']) { "es" } else { "s" }),
    }
}

/// A length as it is shown: whole when it is, and otherwise to two places.
pub fn length_text(units: f64) -> String {
    format!("{}", (units * 100.0).round() / 100.0 + 0.0)
}

/// A change of length as it is shown, with its sign.
pub fn signed_length_text(units: f64) -> String {
    format!("{}{}", if units > 0.0 { "+" } else { "" }, length_text(units))
}
