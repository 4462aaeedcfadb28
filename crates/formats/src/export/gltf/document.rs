//! A glTF that is being put together: its lists, and the one buffer behind them.

use std::collections::{BTreeMap, BTreeSet};

use glam::Vec3;
use serde::Serialize;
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
    lists: BTreeMap<&'static str, List>,
    /// The lists of extensions, by extension and name.
    extension_lists: BTreeMap<&'static str, BTreeMap<&'static str, List>>,
    used: BTreeSet<&'static str>,
    samplers: BTreeMap<Sampling, usize>,
    buffer: Vec<u8>,
}

/// Items are kept as text, since their [`Value`]s are many times as large.
#[derive(Default)]
struct List {
    text: String,
    length: usize,
}

impl List {
    fn push(&mut self, item: &impl Serialize) -> usize {
        self.text.push(if self.length == 0 { '[' } else { ',' });
        self.text += &serde_json::to_string(item).expect("every key is text");
        self.length += 1;
        self.length - 1
    }
}

fn closed(lists: BTreeMap<&'static str, List>) -> BTreeMap<&'static str, String> {
    lists.into_iter().map(|(name, list)| (name, list.text + "]")).collect()
}

/// The text of an object, from that of its values.
fn object(fields: BTreeMap<&str, String>) -> String {
    let parts = fields
        .iter()
        .enumerate()
        .flat_map(|(at, (key, value))| [if at == 0 { "\"" } else { ",\"" }, key, "\":", value]);
    ["{"].into_iter().chain(parts).chain(["}"]).collect::<Vec<_>>().concat()
}

impl Document {
    /// Adds `item` to a top-level list, and returns its index there.
    pub fn push(&mut self, list: &'static str, item: impl Serialize) -> usize {
        self.lists.entry(list).or_default().push(&item)
    }

    pub fn push_to_extension(&mut self, extension: &'static str, list: &'static str, item: Value) -> usize {
        self.used.insert(extension);
        self.extension_lists.entry(extension).or_default().entry(list).or_default().push(&item)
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
            self.lists.entry("samplers").or_default().push(&sampler)
        });
        self.push("textures", json!({"source": image, "sampler": sampler}))
    }

    /// The bytes of the `.glb`, unless they are more than its header can count.
    pub fn finish(mut self, scene: impl Serialize) -> Option<Vec<u8>> {
        self.push("scenes", scene);
        if !self.buffer.is_empty() {
            self.push("buffers", json!({"byteLength": self.buffer.len()}));
        }
        let mut root = closed(self.lists);
        root.insert("asset", json!({"version": "2.0", "generator": "Hammerite"}).to_string());
        root.insert("scene", "0".into());
        if !self.used.is_empty() {
            root.insert("extensionsUsed", json!(self.used).to_string());
        }
        if !self.extension_lists.is_empty() {
            let extensions = self.extension_lists.into_iter().map(|(name, lists)| (name, object(closed(lists))));
            root.insert("extensions", object(extensions.collect()));
        }
        let mut text = object(root).into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        glb(&text, self.buffer)
    }
}

/// The buffer is most of a file, so the rest is put in front of it where it lies.
fn glb(json: &[u8], mut buffer: Vec<u8>) -> Option<Vec<u8>> {
    let word = |length: usize| u32::try_from(length).ok().map(u32::to_le_bytes);
    let binary_head = if buffer.is_empty() { Vec::new() } else { [word(buffer.len())?, *b"BIN\0"].concat() };
    let length = 20 + json.len() + binary_head.len() + buffer.len();
    let head = [*b"glTF", word(2)?, word(length)?, word(json.len())?, *b"JSON"];
    buffer.reserve_exact(length - buffer.len());
    buffer.splice(..0, head.as_flattened().iter().chain(json).chain(&binary_head).copied());
    Some(buffer)
}
