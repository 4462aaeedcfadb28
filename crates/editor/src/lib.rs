//! The window and its panels. It is thin: it shows a [`hammerite_edit::Editor`] and forwards input to it.
//!
//! | To add | write a file in | and list it in |
//! |---|---|---|
//! | a panel | `panels/` | `PANELS`, and the edit crate's `actions/panels.rs` |
//! | an inspector section | `inspector/` | `SECTIONS` |
//! | a dialog | `dialogs/` | `DIALOGS` |
//! | a tool's options | `tool_options/` | `TOOL_OPTIONS` |

mod app;
mod banners;
mod controls;
mod dialogs;
mod dock;
mod dungeon;
mod entities;
mod icons;
mod inspector;
mod keyboard;
mod lighting;
mod menus;
mod pacing;
mod panels;
mod plan;
mod play;
mod status_bar;
mod terrain;
mod texturing;
mod theme;
mod tool_options;
mod toolbar;
mod viewport;
mod widgets;
mod window;

use std::path::PathBuf;

pub use app::App;
use hammerite_edit::Editor;
use hammerite_formats::Folders;
pub use keyboard::shortcut;
pub use panels::PANELS;

/// What the command line gives the editor.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The map to open. With none, a copy of the showcase level opens.
    pub map: Option<PathBuf>,
    /// More folders and WADs to look for textures in.
    pub textures: Vec<PathBuf>,
}

/// Why the editor could not start, or had to stop.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There is no desktop to put a window on.
    #[error("there is no display for the editor's window. The commands that `hammerite --help` lists need none")]
    NoDisplay,
    /// The desktop refused the window.
    #[error("the window could not be opened: {0}")]
    Window(String),
    /// There is nothing to draw with.
    #[error("graphics could not be started: {0}. Without a graphics card, install Mesa's Vulkan drivers")]
    Graphics(egui_wgpu::WgpuError),
    /// The map or the textures could not be read.
    #[error(transparent)]
    File(#[from] hammerite_formats::FileError),
}

/// Opens the editor, and returns when the designer quits.
pub fn run(options: Options) -> Result<(), Error> {
    let event_loop = winit::event_loop::EventLoop::with_user_event().build().map_err(|_| Error::NoDisplay)?;
    window::run(event_loop, Editor::start(Folders::of_user(), options.map.as_deref(), options.textures)?)
}
