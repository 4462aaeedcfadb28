//! A brush level editor in which the world is solid rock.

mod commands;
mod common;
mod progress;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Context;
use clap::Parser;

use commands::Command;
use common::Common;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A brush level editor in which the world is solid rock. With no command, the editor opens.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// The map to open (.ron), or a level to import (.map, .vmf)
    map: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    common: Common,
}

fn main() -> ExitCode {
    let outcome = match Arguments::try_parse() {
        Ok(arguments) => run(arguments),
        Err(error) => {
            let _ = error.print();
            return ExitCode::from(u8::from(error.use_stderr()));
        }
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(Arguments { map, command, common }: Arguments) -> anyhow::Result<()> {
    if let Some(threads) = common.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .context("the threads could not be started")?;
    }
    match (map, command) {
        (None, Some(command)) => command.run(&common),
        (Some(map), Some(_)) => anyhow::bail!("{}: the command comes first, and then the map", map.display()),
        (map, None) => Ok(hammerite_editor::run(hammerite_editor::Options { map, textures: common.textures })?),
    }
}
