//! The commands, one a file. Each has its `Arguments`, whose comment is its help, and a `run`.

mod import;
mod material;

use crate::Common;

/// What to do in place of opening the editor.
#[derive(clap::Subcommand)]
pub enum Command {
    Import(import::Arguments),
    Material(material::Arguments),
}

impl Command {
    /// Does it.
    pub fn run(self, common: &Common) -> anyhow::Result<()> {
        match self {
            Self::Import(arguments) => import::run(arguments, common),
            Self::Material(arguments) => material::run(arguments, common),
        }
    }
}
