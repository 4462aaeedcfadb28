//! Reads and writes every file.

mod boxes;
pub mod definitions;
mod disk;
mod edits;
mod error;
pub mod export;
mod folders;
pub mod height_map;
pub mod import;
mod keeping;
pub mod light_file;
pub mod limits;
mod native;
pub mod props;
mod recipe;
mod recording;
mod space;
mod text;
pub mod textures;

pub use disk::{extension_of, folder_of, read_limited, save_atomically};
pub use edits::{Step, read_edits};
pub use error::{FileError, TextError};
pub use folders::Folders;
pub use import::{Leak, Summary, Warning};
pub use keeping::{MapFile, Opened, Recovered, SaveError};
pub use native::{FORMAT, Loaded, Merged, finish_merge, map_from_text, map_to_text, merge, read_map, save_map};
pub use recipe::{read_recipe, save_recipe};
pub use recording::{Recording, read_recording};
pub use text::decode_text;
