//! `hammerite classes`

use std::path::PathBuf;

use hammerite_formats::definitions::{Class, Definitions};
use serde_json::{Value, json};

use crate::Common;

/// List the entity classes that FGD or RON files define, or with no file the built-in ones
#[derive(clap::Args)]
pub struct Arguments {
    /// Files of definitions. A later class replaces an earlier one of its name
    files: Vec<PathBuf>,
}

pub fn run(Arguments { files }: Arguments, common: &Common) -> anyhow::Result<()> {
    let loaded = Definitions::read(&files);
    loaded.errors.into_iter().next().map_or(Ok(()), Err)?;
    let all = loaded.definitions.classes.values().map(|class| &**class);
    let classes: Vec<&Class> = all.filter(|class| class.source.is_some() || files.is_empty()).collect();
    let line = |class: &&Class| format!("{:32} {}", class.name, class.help.lines().next().unwrap_or_default());
    let listed: Value = classes.iter().copied().map(described).collect();
    common.print(&listed, || classes.iter().map(line).collect::<Vec<_>>().join("\n"))
}

fn described(class: &Class) -> Value {
    let Class { name, help, kind, size, colour, fields, .. } = class;
    json!({"name": name, "help": help, "kind": kind, "size": size, "colour": colour, "fields": fields})
}
