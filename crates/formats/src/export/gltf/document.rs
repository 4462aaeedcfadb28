//! A glTF that is being put together: its lists, and the one buffer behind them.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const UNSIGNED_SHORT: u32 = 5123;
const UNSIGNED_INT: u32 = 5125;
const ARRAY_BUFFER: u32 = 34962;
const ELEMENT_ARRAY_BUFFER: u32 = 34963;
const LINEAR: u32 = 9729;
const LINEAR_MIPMAP_LINEAR: u32 = 9987;
const REPEAT: u32 = 10497;
const CLAMP_TO_EDGE: u32 = 33071;

/// How a picture is looked up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sampling {
    Tiled,
    /// Once, as a decal is.
    Clamped,
    /// With no mips, which would blend an atlas's charts together.
    Atlas,
}

#[derive(Default)]
pub(super) struct Document {
    lists: BTreeMap<&'static str, Vec<Value>>,
    /// The lists of extensions, by extension and name.
    extension_lists: BTreeMap<(&'static str, &'static str), Vec<Value>>,
    used: BTreeSet<&'static str>,
    samplers: BTreeMap<Sampling, usize>,
    buffer: Vec<u8>,
}

fn pushed(list: &mut Vec<Value>, item: Value) -> usize {
    list.push(item);
    list.len() - 1
}

impl Document {
    /// Adds `item` to a top-level list, and returns its index there.
    pub fn push(&mut self, list: &'static str, item: Value) -> usize {
        pushed(self.lists.entry(list).or_default(), item)
    }

    pub fn push_to_extension(&mut self, extension: &'static str, list: &'static str, item: Value) -> usize {
        self.used.insert(extension);
        pushed(self.extension_lists.entry((extension, list)).or_default(), item)
    }

    /// Gives `object` an extension.
    pub fn extend(&mut self, object: &mut Value, extension: &'static str, contents: Value) {
        self.used.insert(extension);
        object["extensions"][extension] = contents;
    }

    fn view(&mut self, bytes: &[u8], target: Option<u32>) -> usize {
        let mut view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len()});
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.push("bufferViews", view)
    }

    fn vector_accessor<const N: usize>(&mut self, vectors: &[[f32; N]]) -> Value {
        let view = self.view(bytemuck::cast_slice(vectors.as_flattened()), Some(ARRAY_BUFFER));
        json!({"bufferView": view, "componentType": FLOAT, "count": vectors.len(), "type": format!("VEC{N}")})
    }

    pub fn vectors<const N: usize>(&mut self, vectors: &[[f32; N]]) -> usize {
        let accessor = self.vector_accessor(vectors);
        self.push("accessors", accessor)
    }

    pub fn positions(&mut self, positions: &[[f32; 3]]) -> usize {
        let mut accessor = self.vector_accessor(positions);
        let points = || positions.iter().copied().map(Vec3::from);
        accessor["min"] = json!(points().fold(Vec3::MAX, Vec3::min).as_dvec3());
        accessor["max"] = json!(points().fold(Vec3::MIN, Vec3::max).as_dvec3());
        self.push("accessors", accessor)
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        // The largest value of each type means "restart the strip".
        let short: Option<Vec<u16>> =
            indices.iter().map(|&index| index.try_into().ok().filter(|&index| index < u16::MAX)).collect();
        let (bytes, kind) = match &short {
            Some(short) => (bytemuck::cast_slice(short), UNSIGNED_SHORT),
            None => (bytemuck::cast_slice(indices), UNSIGNED_INT),
        };
        let view = self.view(bytes, Some(ELEMENT_ARRAY_BUFFER));
        self.push(
            "accessors",
            json!({"bufferView": view, "componentType": kind, "count": indices.len(), "type": "SCALAR"}),
        )
    }

    /// Adds a PNG or a JPEG.
    pub fn image(&mut self, name: &str, encoded: &[u8]) -> usize {
        let (view, kind) =
            (self.view(encoded, None), if encoded.starts_with(b"\x89PNG") { "image/png" } else { "image/jpeg" });
        self.push("images", json!({"name": name, "bufferView": view, "mimeType": kind}))
    }

    pub fn texture(&mut self, image: usize, sampling: Sampling) -> usize {
        let wrap = if sampling == Sampling::Tiled { REPEAT } else { CLAMP_TO_EDGE };
        let shrink = if sampling == Sampling::Atlas { LINEAR } else { LINEAR_MIPMAP_LINEAR };
        let sampler = *self.samplers.entry(sampling).or_insert_with(|| {
            let sampler = json!({"magFilter": LINEAR, "minFilter": shrink, "wrapS": wrap, "wrapT": wrap});
            pushed(self.lists.entry("samplers").or_default(), sampler)
        });
        self.push("textures", json!({"source": image, "sampler": sampler}))
    }

    /// The bytes of the `.glb`, unless they are more than its header can count.
    pub fn finish(mut self, scene: Value) -> Option<Vec<u8>> {
        let mut root = json!({"asset": {"version": "2.0", "generator": "Hammerite"}, "scene": 0});
        self.push("scenes", scene);
        if !self.buffer.is_empty() {
            self.push("buffers", json!({"byteLength": self.buffer.len()}));
        }
        if !self.used.is_empty() {
            root["extensionsUsed"] = json!(self.used);
        }
        self.lists.into_iter().for_each(|(name, list)| root[name] = list.into());
        self.extension_lists
            .into_iter()
            .for_each(|((extension, name), list)| root["extensions"][extension][name] = list.into());
        let mut text = serde_json::to_vec(&root).ok()?;
        text.resize(text.len().next_multiple_of(4), b' ');
        let mut glb = b"glTF\x02\0\0\0\0\0\0\0".to_vec();
        for (kind, chunk) in
            [(b"JSON", text), (b"BIN\0", self.buffer)].into_iter().filter(|(_, chunk)| !chunk.is_empty())
        {
            glb.extend(u32::try_from(chunk.len()).ok()?.to_le_bytes());
            glb.extend(kind);
            glb.extend(chunk);
        }
        let length = u32::try_from(glb.len()).ok()?;
        glb[8..12].copy_from_slice(&length.to_le_bytes());
        Some(glb)
    }
}
