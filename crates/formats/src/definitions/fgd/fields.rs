//! One property of an FGD class: `key(type) : "label" : default : "help" = [ choices ]`.

use std::collections::BTreeMap;

use hammerite_core::Value;

use super::tokens::{Token, Tokens};
use crate::TextError;
use crate::definitions::{Field, FieldKind};

pub fn number(word: &str) -> Option<f64> {
    word.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

/// There is none for Source's inputs and outputs, which are no properties.
pub fn field(tokens: &mut Tokens) -> Result<Option<Field>, TextError> {
    let is_signal = begins_signal(*tokens);
    if is_signal {
        tokens.next()?;
    }
    let key = tokens.name("a property, or the `]` that ends the class")?;
    tokens.expect('(')?;
    let kind = tokens.name("the property's type")?.trim_start_matches('*').to_lowercase();
    tokens.enclosed('(', ')')?;
    while matches!(tokens.peek()?, Token::Word("readonly" | "report" | "*")) && !begins_field(*tokens) {
        tokens.next()?;
    }
    let mut columns = columns(tokens)?.into_iter();
    let [label, default, help] = std::array::from_fn(|_| columns.next().unwrap_or_default());
    let rows = if tokens.eat('=') { rows(tokens)? } else { Vec::new() };
    let (kind, default) = match kind.as_str() {
        "flags" => bits(rows).ok_or_else(|| tokens.error(&format!("a flag of `{key}` is not a whole number")))?,
        other => {
            let kind = kind_of(key, other, &default, rows);
            let default = (!default.is_empty()).then(|| value_of(&kind, &default));
            (kind, default)
        }
    };
    Ok((!is_signal).then(|| Field { key: key.into(), label, help, kind, default, range: None }))
}

fn begins_signal(mut tokens: Tokens) -> bool {
    matches!(tokens.next(), Ok(Token::Word("input" | "output"))) && begins_field(tokens)
}

fn begins_field(mut tokens: Tokens) -> bool {
    matches!(tokens.next(), Ok(Token::Word(_))) && tokens.eat('(')
}

/// The texts that each follow a colon. Any may be left out, and `+` joins strings.
pub fn columns(tokens: &mut Tokens) -> Result<Vec<String>, TextError> {
    let mut columns = Vec::new();
    while tokens.eat(':') {
        let mut text = String::new();
        while let Token::Word(part) | Token::Quoted(part) = tokens.peek()?
            && !begins_field(*tokens)
            && !begins_signal(*tokens)
        {
            tokens.next()?;
            text += &part.replace("\\\"", "\"").replace("\r\n", "\n");
            if !tokens.eat('+') {
                break;
            }
        }
        columns.push(text);
    }
    Ok(columns)
}

/// The choices or flags: each a value, and the columns after it.
fn rows<'a>(tokens: &mut Tokens<'a>) -> Result<Vec<(&'a str, Vec<String>)>, TextError> {
    tokens.expect('[')?;
    let mut rows = Vec::new();
    while !tokens.eat(']') {
        rows.push((tokens.name("a choice, or the `]` that ends the list")?, columns(tokens)?));
    }
    Ok(rows)
}

fn bits(rows: Vec<(&str, Vec<String>)>) -> Option<(FieldKind, Option<Value>)> {
    let (mut bits, mut default) = (BTreeMap::new(), 0);
    for (bit, columns) in rows {
        let bit: u32 = bit.parse().ok()?;
        default |= if columns.get(1).and_then(|on| number(on)).is_some_and(|on| on != 0.0) { bit } else { 0 };
        bits.extend((bit != 0).then(|| (bit, columns.into_iter().next().unwrap_or_default())));
    }
    Some((FieldKind::Bits(bits.into_iter().collect()), Some(f64::from(default).into())))
}

fn kind_of(key: &str, kind: &str, default: &str, rows: Vec<(&str, Vec<String>)>) -> FieldKind {
    let choice = |(value, columns): (&str, Vec<String>)| {
        (number(value).map_or(value.into(), Value::Number), columns.into_iter().next().unwrap_or(value.into()))
    };
    match kind {
        // Games declare times and speeds as integers, and read them as numbers.
        "integer" | "float" => FieldKind::Number,
        "choices" => FieldKind::Choice(rows.into_iter().map(choice).collect()),
        // A game reads 0 and 1, not false and true.
        "boolean" => FieldKind::Choice(vec![(0.0.into(), "No".into()), (1.0.into(), "Yes".into())]),
        "color255" => FieldKind::Colour255,
        "vector" | "origin" | "angle" | "vecline" if default.split_whitespace().count() != 1 => FieldKind::Vector,
        "target_source" => FieldKind::Name,
        "target_destination" | "target_name_or_class" => FieldKind::Target,
        _ if key == "targetname" => FieldKind::Name,
        _ if key == "target" => FieldKind::Target,
        _ => FieldKind::Text,
    }
}

fn value_of(kind: &FieldKind, text: &str) -> Value {
    match (kind, text.split_whitespace().map(number).collect::<Option<Vec<f64>>>().as_deref()) {
        (FieldKind::Number | FieldKind::Choice(_), Some(&[one])) => one.into(),
        (FieldKind::Vector | FieldKind::Colour255, Some(many @ [_, _, _, ..])) => many.to_vec().into(),
        _ => text.into(),
    }
}
