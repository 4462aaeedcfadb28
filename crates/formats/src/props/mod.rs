//! Props: entities whose `model` is a glTF file.

mod checks;
mod geometry;
mod materials;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use glam::{DAffine3, DVec3};
use hammerite_core::{Entity, Map};
use hammerite_material::{Model, Prop, Props};
use rustc_hash::FxHashMap;

use crate::disk::read_named;
use crate::{FileError, extension_of, folder_of, limits};

/// The endings of models.
pub const EXTENSIONS: [&str; 2] = ["glb", "gltf"];
/// The class of an entity that is only a model.
pub const PROP_CLASS: &str = "prop";
/// On an entity: its glTF, from the map's folder.
pub const MODEL: &str = "model";
/// On an entity: how many times its own size its model is.
pub const SCALE: &str = "scale";

/// A glTF that has been read.
pub struct ModelFile {
    /// Its default scene, at rest, as the viewport draws it.
    pub model: Arc<Model>,
    /// The files that it was read from.
    pub files: Vec<PathBuf>,
    /// Each part's material, as glTF has it.
    pub(crate) materials: Vec<serde_json::Value>,
    /// Each texture's PNG or JPEG, and its sampler. One that could not be read is absent.
    pub(crate) textures: Vec<Option<(Arc<[u8]>, serde_json::Value)>>,
    /// Why some textures are absent.
    pub warnings: Vec<String>,
}

/// Whether `path` ends as a model does.
pub fn is_model(path: &Path) -> bool {
    EXTENSIONS.contains(&extension_of(path).as_str())
}

/// The glTF that an entity of a map in `folder` names.
pub fn model_path(entity: &Entity, folder: &Path) -> Option<PathBuf> {
    let path = folder.join(entity.properties.text(MODEL)?.replace('\\', "/"));
    (entity.position.is_some() && is_model(&path)).then_some(path)
}

/// How many times its own size an entity's model is.
pub fn model_scale(entity: &Entity) -> f64 {
    entity.properties.number(SCALE).filter(|scale| *scale > 0.0).map_or(1.0, |scale| scale.clamp(1e-3, 1e3))
}

/// `model`, standing as `entity` does.
pub fn placed(model: &Arc<Model>, entity: &Entity) -> Prop {
    let (scale, at) = (DVec3::splat(model_scale(entity)), entity.position.unwrap_or_default());
    Prop { model: model.clone(), to_world: DAffine3::from_scale_rotation_translation(scale, entity.orientation(), at) }
}

/// Every prop of a map in `folder`, and why some models could not be read.
pub fn read_props(map: &Map, folder: &Path) -> (Props, Vec<FileError>) {
    let (mut props, mut files) = (Props::default(), FxHashMap::default());
    for (entity, path) in map.entities.iter().filter_map(|it| Some((it, model_path(it, folder)?))) {
        if let Ok(file) = files.entry(path).or_insert_with_key(|path| read_model(path)) {
            props.insert(entity.id.0, placed(&file.model, entity));
        }
    }
    (props, files.into_values().filter_map(Result::err).collect())
}

/// Reads a `.glb` or a `.gltf`, with the files that it names.
pub fn read_model(path: &Path) -> Result<ModelFile, FileError> {
    let bytes = read_named(path, limits::MODEL_BYTES)?;
    from_bytes(&bytes, path).map_err(|cause| FileError::new(path, format!("is not a model that can be read: {cause}")))
}

fn from_bytes(bytes: &[u8], path: &Path) -> Result<ModelFile, String> {
    let bytes = bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes);
    let gltf::Gltf { document, mut blob } = checks::parse(bytes)?;
    let mut sources = Sources { folder: folder_of(path), files: vec![path.into()], left: limits::MODEL_BYTES };
    let buffer = |buffer: gltf::Buffer| match buffer.source() {
        gltf::buffer::Source::Bin => blob.take().ok_or_else(|| "its binary part is missing".to_string()),
        gltf::buffer::Source::Uri(uri) => sources.read(uri),
    };
    let buffers = document.buffers().map(buffer).collect::<Result<Vec<_>, _>>()?;
    let mut warnings = Vec::new();
    let textures = materials::textures(&document, &buffers, &mut sources, &mut warnings);
    let (mut model, used) = geometry::flattened(&document, &buffers)?;
    materials::dress(&mut model, &used, &textures);
    let materials = used.iter().map(|it| materials::as_json(&document, it)).collect();
    Ok(ModelFile { model: model.into(), files: sources.files, materials, textures, warnings })
}

/// Reads what a glTF's URIs name: data within them, or files near it. Never the network.
struct Sources<'a> {
    folder: &'a Path,
    files: Vec<PathBuf>,
    /// How many more bytes may be read.
    left: u64,
}

impl Sources<'_> {
    fn read(&mut self, uri: &str) -> Result<Vec<u8>, String> {
        if let Some((_, data)) = uri.strip_prefix("data:").and_then(|rest| rest.split_once(";base64,")) {
            return base64::prelude::BASE64_STANDARD.decode(data).map_err(|error| format!("its base64: {error}"));
        }
        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy().replace('\\', "/");
        if name.contains(':') || name.starts_with('/') {
            return Err(format!("{:?} is not a relative path", name.chars().take(80).collect::<String>()));
        }
        let bytes = read_named(self.files.push_mut(self.folder.join(name)), limits::MODEL_BYTES);
        let bytes = bytes.map_err(|error| error.to_string())?;
        self.spend(bytes.len()).map(|()| bytes)
    }

    fn spend(&mut self, bytes: usize) -> Result<(), String> {
        let left = self.left.checked_sub(bytes as u64);
        self.left = left.unwrap_or(0);
        left.map(drop).ok_or_else(|| format!("its parts pass the limit of {} MiB", limits::MODEL_BYTES >> 20))
    }
}
