//! The commands, one a file. Each has its `Arguments`, whose comment is its help, and a `run`.

mod bake;
mod check;
mod classes;
mod compile;
mod edit;
mod export;
mod generate;
mod import;
mod material;
mod merge;
mod probe;
mod render;
mod sound;
mod terrain;

use crate::Common;

/// What to do in place of opening the editor.
#[derive(clap::Subcommand)]
pub enum Command {
    Compile(compile::Arguments),
    Edit(edit::Arguments),
    Probe(probe::Arguments),
    Bake(bake::Arguments),
    Import(import::Arguments),
    Export(export::Arguments),
    Check(check::Arguments),
    Classes(classes::Arguments),
    Merge(merge::Arguments),
    Sound(sound::Arguments),
    Material(material::Arguments),
    Render(render::Arguments),
    Terrain(terrain::Arguments),
    Generate(generate::Arguments),
}

impl Command {
    /// Does it.
    pub fn run(self, common: &Common) -> anyhow::Result<()> {
        match self {
            Self::Compile(arguments) => compile::run(arguments, common),
            Self::Edit(arguments) => edit::run(arguments, common),
            Self::Probe(arguments) => probe::run(arguments, common),
            Self::Bake(arguments) => bake::run(arguments, common),
            Self::Import(arguments) => import::run(arguments, common),
            Self::Export(arguments) => export::run(arguments, common),
            Self::Sound(arguments) => sound::run(arguments, common),
            Self::Check(arguments) => check::run(arguments, common),
            Self::Render(arguments) => render::run(arguments, common),
            Self::Classes(arguments) => classes::run(arguments, common),
            Self::Merge(arguments) => merge::run(arguments, common),
            Self::Material(arguments) => material::run(arguments, common),
            Self::Generate(arguments) => generate::run(arguments, common),
            Self::Terrain(arguments) => terrain::run(arguments, common),
        }
    }
}
