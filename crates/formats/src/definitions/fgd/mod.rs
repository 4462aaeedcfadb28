//! FGD, in the dialects of Worldcraft, Hammer and TrenchBroom.

mod fields;
mod tokens;

use std::path::Path;
use std::sync::Arc;

use glam::DVec3;

use super::records::Declared;
use super::{Class, ClassKind};
use crate::TextError;
use crate::props::is_model;
use crate::space::from_quake;
use tokens::{Token, Tokens};

pub(super) fn parse(text: &str) -> Result<Declared, TextError> {
    let (mut tokens, mut declared) = (Tokens::new(text), Declared::default());
    while tokens.peek()? != Token::End {
        tokens.expect('@')?;
        match tokens.name("a word such as `PointClass`")?.to_lowercase().as_str() {
            "include" => {
                let name = tokens.name("the name of a file")?;
                declared.includes.push((tokens.line, name.into()));
            }
            "baseclass" => declared.classes.push(class(&mut tokens, ClassKind::Base)?),
            "solidclass" => declared.classes.push(class(&mut tokens, ClassKind::Detail)?),
            word if word.ends_with("class") => declared.classes.push(class(&mut tokens, ClassKind::Point)?),
            // Such as `@mapsize` and `@AutoVisGroup`, which set up other editors.
            _ => {
                while !matches!(tokens.peek()?, Token::Mark('@') | Token::End) {
                    tokens.next()?;
                }
            }
        }
    }
    Ok(declared)
}

fn class(tokens: &mut Tokens, kind: ClassKind) -> Result<Class, TextError> {
    let mut class = Class { kind, ..Class::default() };
    while !tokens.eat('=') {
        let name = tokens.name("`=` and the name of the class")?.to_lowercase();
        let arguments = if tokens.eat('(') { tokens.enclosed('(', ')')? } else { Vec::new() };
        apply_helper(&mut class, &name, &arguments).ok_or_else(|| match name.as_str() {
            "size" => tokens.error("a size is three numbers, or two corners of three"),
            _ => tokens.error("a colour is three numbers"),
        })?;
        tokens.eat(',');
    }
    class.name = tokens.name("the name of the class")?.into();
    class.help = fields::columns(tokens)?.join(" ").trim().into();
    if kind == ClassKind::Detail && class.name.starts_with("trigger") {
        class.kind = ClassKind::Volume;
    }
    if tokens.eat('[') {
        while !tokens.eat(']') {
            class.fields.extend(fields::field(tokens)?.map(Arc::new));
        }
    }
    Ok(class)
}

/// Takes in one of the calls before a class's name. Most only concern other editors.
fn apply_helper(class: &mut Class, name: &str, arguments: &[Token]) -> Option<()> {
    let words =
        || arguments.iter().filter_map(|it| if let Token::Word(w) | Token::Quoted(w) = *it { Some(w) } else { None });
    let numbers = || words().map(fields::number).collect::<Option<Vec<f64>>>();
    match name {
        "base" => class.bases.extend(words().map(String::from)),
        "size" => {
            let [a, b] = match numbers()?.as_chunks() {
                ([size], []) => [-0.5, 0.5].map(|half| DVec3::from(*size) * half),
                (&[a, b], []) => [a, b].map(DVec3::from),
                _ => return None,
            }
            .map(from_quake);
            class.size = Some([a.min(b), a.max(b)]);
        }
        "color" => {
            let colour = *numbers()?.first_chunk::<3>()?;
            let scale = if colour.iter().all(|part| *part <= 1.0) { 255.0 } else { 1.0 };
            class.colour = Some(colour.map(|part| (part * scale).round() as u8));
        }
        "model" | "studio" | "studioprop" => {
            let model = words().rfind(|word| is_model(Path::new(word)));
            class.model = model.map(|path| path.trim_start_matches(':').into());
        }
        _ => {}
    }
    Some(())
}
