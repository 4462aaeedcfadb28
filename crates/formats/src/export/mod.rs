//! Writes a level for other programs. The same level always gives the same bytes.

mod gltf;
mod ground;
mod names;
mod obj;
mod pieces;
mod rooms;
mod valve;

use std::path::{Path, PathBuf};

use hammerite_bake::Lightmap;
use hammerite_core::{Brush, Observer, World};
use hammerite_material::Library;

use crate::disk::save_together;
use crate::{FileError, extension_of};

/// The kinds of file that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Binary glTF.
    Gltf(Preset),
    /// OBJ, with an MTL and a folder of textures beside it.
    Obj,
    /// Valve 220 `.map`, with a WAD beside it.
    Quake,
    /// The rooms and doorways, as JSON.
    RoomGraph,
}

/// Whom a glTF is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Preset {
    /// PBR materials, with the bake as `MOZ_lightmap`.
    #[default]
    Standard,
    /// The baked look, painted into unlit materials, for any viewer.
    Unlit,
    /// As the standard one, with collision and occluders named for Godot's importer.
    Godot,
    /// The baked look, with Godot's collision and occluders.
    GodotUnlit,
}

impl Preset {
    fn is_unlit(self) -> bool {
        matches!(self, Self::Unlit | Self::GodotUnlit)
    }

    fn is_for_godot(self) -> bool {
        matches!(self, Self::Godot | Self::GodotUnlit)
    }
}

impl Format {
    /// The format that the ending of `path` stands for.
    pub fn of(path: &Path, preset: Preset) -> Result<Self, FileError> {
        let formats = [Self::Gltf(preset), Self::Obj, Self::Quake, Self::RoomGraph];
        let found = formats.into_iter().find(|format| format.extensions()[0] == extension_of(path));
        found.ok_or_else(|| FileError::new(path, "an export's name must end in .glb, .obj, .map or .json"))
    }

    /// The ending of its files, as a file dialog wants it.
    pub fn extensions(self) -> &'static [&'static str] {
        match self {
            Self::Gltf(_) => &["glb"],
            Self::Obj => &["obj"],
            Self::Quake => &["map"],
            Self::RoomGraph => &["json"],
        }
    }

    /// Whether it holds the bake.
    pub fn carries_light(self) -> bool {
        matches!(self, Self::Gltf(_))
    }
}

/// What is exported.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    /// The compiled map.
    pub world: &'a World,
    /// Its textures.
    pub library: &'a Library,
    /// Its bake, if there is a current one.
    pub light: Option<&'a Lightmap>,
    /// The file that it was read from, which an export never replaces.
    pub source: Option<&'a Path>,
}

/// The files of an export, and what to tell the user.
#[derive(Default)]
struct Output {
    files: Vec<(PathBuf, Vec<u8>)>,
    warnings: Vec<String>,
}

/// Writes `level` at `path`, whole or not at all. Returns what had to be left out or changed.
pub fn export(level: Level, format: Format, path: &Path, observer: &impl Observer) -> Result<Vec<String>, FileError> {
    observer.stage("writing");
    if path.canonicalize().is_ok_and(|path| level.source.and_then(|source| source.canonicalize().ok()) == Some(path)) {
        return Err(FileError::new(path, "is the file that this level was opened from. Export under another name"));
    }
    if matches!(format, Format::Gltf(_) | Format::Obj) {
        ground::check_size(level.world).map_err(|cause| FileError::new(path, cause))?;
    }
    let Output { files, warnings } = match format {
        Format::Gltf(preset) => gltf::write(level, preset, path, observer)?,
        Format::Obj => obj::write(level, path)?,
        Format::Quake => valve::write(level, path)?,
        Format::RoomGraph => rooms::write(level.world, path)?,
    };
    observer.checkpoint().map_err(|cancelled| FileError::new(path, cancelled))?;
    save_together(&files).map(|()| warnings)
}

/// Whether the name of any of its textures holds `word`, which is how Quake's tool brushes are known.
fn wears(brush: &Brush, word: &str) -> bool {
    brush.faces.iter().any(|face| face.look.texture.to_lowercase().contains(word))
}
