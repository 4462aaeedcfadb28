//! The models of props, each written once however many entities show it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use glam::Vec3;
use hammerite_core::{Entity, UNITS_PER_METRE};
use hammerite_material::ModelPart;
use serde_json::{Value, json};

use super::document::Document;
use crate::props::{ModelFile, model_path, model_scale, read_model};

/// The extensions that a model's materials keep.
const EXTENSIONS: [&str; 10] = [
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_texture_transform",
];

pub(super) struct Models {
    folder: PathBuf,
    /// The mesh of each file, if it could be read.
    meshes: BTreeMap<PathBuf, Option<usize>>,
    pub warnings: Vec<String>,
}

impl Models {
    /// For the map at `source`.
    pub fn new(source: Option<&Path>) -> Self {
        let folder = source.and_then(Path::parent).unwrap_or(Path::new("")).into();
        Self { folder, meshes: BTreeMap::new(), warnings: Vec::new() }
    }

    /// The node that shows an entity's model, to hang on the entity's own.
    pub fn node(&mut self, entity: &Entity, document: &mut Document) -> Option<usize> {
        let mesh = self.meshes.entry(model_path(entity, &self.folder)?).or_insert_with_key(|path| {
            let file =
                read_model(path).map_err(|error| self.warnings.push(format!("a prop is left out: {error}"))).ok()?;
            self.warnings.extend(file.warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
            Some(add_mesh(&file, &path.file_stem().unwrap_or_default().to_string_lossy(), document))
        });
        let mut node = json!({"name": format!("model{}", entity.id), "mesh": (*mesh)?});
        if model_scale(entity) != 1.0 {
            node["scale"] = json!(vec![model_scale(entity); 3]);
        }
        Some(document.push("nodes", node))
    }
}

fn add_mesh(file: &ModelFile, name: &str, document: &mut Document) -> usize {
    let mut copier = Copier { file, name, document, textures: BTreeMap::new() };
    let primitive = |(part, material): (&ModelPart, &Value)| {
        let mut material = material.clone();
        copier.renumber(&mut material);
        let mut primitive = add_vertices(part, copier.document);
        primitive["material"] = copier.document.push("materials", material).into();
        primitive
    };
    let primitives: Vec<Value> = file.model.parts.iter().zip(&file.materials).map(primitive).collect();
    document.push("meshes", json!({"name": name, "primitives": primitives}))
}

fn add_vertices(part: &ModelPart, document: &mut Document) -> Value {
    let metres: Vec<[f32; 3]> = part.positions.iter().map(|point| (*point / UNITS_PER_METRE as f32).into()).collect();
    let mut attributes = json!({
        "POSITION": document.positions(&metres),
        "NORMAL": document.vectors::<3>(bytemuck::cast_slice(&part.normals)),
        "TEXCOORD_0": document.vectors::<2>(bytemuck::cast_slice(&part.uvs)),
    });
    if part.colours.iter().any(|colour| *colour != Vec3::ONE) {
        attributes["COLOR_0"] = document.vectors::<3>(bytemuck::cast_slice(&part.colours)).into();
    }
    json!({"attributes": attributes, "indices": document.indices(part.triangles.as_flattened())})
}

/// Brings the textures of a model's materials into the level's document.
struct Copier<'a> {
    file: &'a ModelFile,
    name: &'a str,
    document: &'a mut Document,
    /// From a texture's index in the model to that in the document.
    textures: BTreeMap<usize, usize>,
}

impl Copier<'_> {
    /// Points every texture within a material at its copy, and takes out what cannot be carried.
    fn renumber(&mut self, value: &mut Value) {
        let Some(object) = value.as_object_mut() else { return };
        let extensions = object.remove("extensions").unwrap_or_default();
        object.retain(|key, child| {
            self.renumber(child);
            !child.is_null() && (!key.ends_with("Texture") || self.copy_texture(child).is_some())
        });
        for (name, mut contents) in EXTENSIONS.into_iter().filter_map(|it| Some((it, extensions.get(it)?.clone()))) {
            self.renumber(&mut contents);
            self.document.extend(value, name, contents);
        }
    }

    /// Only the first set of texture coordinates is carried.
    fn copy_texture(&mut self, info: &mut Value) -> Option<()> {
        let index = info.get("index").filter(|_| info["texCoord"].as_u64().unwrap_or(0) == 0)?.as_u64()? as usize;
        let (encoded, sampler) = self.file.textures.get(index)?.as_ref()?;
        let copy = self.textures.entry(index).or_insert_with(|| {
            let image = self.document.image(&format!("{} {index}", self.name), encoded);
            let sampler = self.document.push("samplers", sampler.clone());
            self.document.push("textures", json!({"source": image, "sampler": sampler}))
        });
        info["index"] = (*copy).into();
        Some(())
    }
}
