//! A glTF's materials: whole for the export, and as colour and emission pictures for the viewport.

use std::sync::Arc;

use glam::{Affine2, Vec3};
use gltf::material::AlphaMode;
use gltf::{Document, Material};
use hammerite_material::{Library, Model, Picture, Shelf, Source, srgb};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Sources;
use crate::textures::picture_from_bytes;

type Textures = Vec<Option<(Arc<[u8]>, Value)>>;

pub(super) fn textures(
    document: &Document,
    buffers: &[Vec<u8>],
    sources: &mut Sources,
    warnings: &mut Vec<String>,
) -> Textures {
    let mut encoded = |image: &gltf::Image| {
        let bytes = match image.source() {
            gltf::image::Source::Uri { uri, .. } => sources.read(uri)?,
            gltf::image::Source::View { view, .. } => {
                let rest = buffers[view.buffer().index()].get(view.offset()..);
                let bytes = rest.and_then(|it| it.get(..view.length())).ok_or("it does not fit its buffer")?;
                sources.spend(bytes.len()).map(|()| bytes.to_vec())?
            }
        };
        let is_picture = bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xff\xd8");
        if is_picture { Ok(Arc::<[u8]>::from(bytes)) } else { Err("it is neither a PNG nor a JPEG".to_string()) }
    };
    let mut warn = |image: &gltf::Image, why| warnings.push(format!("picture {} is left out: {why}", image.index()));
    let images: Vec<_> = document.images().map(|it| encoded(&it).map_err(|why| warn(&it, why)).ok()).collect();
    let sampler =
        |it: &gltf::Texture| it.sampler().index().map_or(json!({}), |at| json!(document.as_json().samplers[at]));
    document.textures().map(|it| Some((images[it.source().index()].clone()?, sampler(&it)))).collect()
}

pub(super) fn as_json(document: &Document, material: &Material) -> Value {
    material.index().map_or(json!({}), |index| json!(document.as_json().materials[index]))
}

/// Gives each part its texture. Pictures are decoded when they are first drawn.
pub(super) fn dress(model: &mut Model, materials: &[Material], textures: &Textures) {
    let mut shelf = Shelf::new("model");
    let bytes = |info: Option<gltf::texture::Info>| Some(textures[info?.texture().index()].as_ref()?.0.clone());
    for (part, material) in model.parts.iter_mut().zip(materials) {
        let surface = material.pbr_metallic_roughness();
        let [red, green, blue, _] = surface.base_color_factor();
        let (colour_stamp, colour) = tinted(bytes(surface.base_color_texture()), Vec3::new(red, green, blue));
        let glow = Vec3::from(material.emissive_factor());
        let (glow_stamp, emission) = tinted(bytes(material.emissive_texture()), glow);
        let mask = if material.alpha_mode() == AlphaMode::Opaque { "" } else { "!" };
        part.texture = format!("{mask}model {colour_stamp:x} {glow_stamp:x}").into();
        shelf.add_picture(&part.texture, None, colour);
        if glow != Vec3::ZERO {
            shelf.add_picture(&format!("{}_emission", part.texture), None, emission);
        }
        part.is_two_sided = material.double_sided();
        if let Some(it) = surface.base_color_texture().and_then(|info| info.texture_transform()) {
            part.uv_map = Affine2::from_scale_angle_translation(it.scale().into(), -it.rotation(), it.offset().into());
        }
    }
    model.textures = Library::new(vec![shelf]);
}

/// A picture times a linear colour, and a number that differs when they do.
fn tinted(encoded: Option<Arc<[u8]>>, tint: Vec3) -> (u64, Source<Picture>) {
    let seed = xxh3_64_with_seed(bytemuck::bytes_of(&tint), 0);
    let stamp = xxh3_64_with_seed(encoded.as_deref().unwrap_or_default(), seed);
    let read = move || {
        let picture = encoded.as_deref().map_or(Ok(Picture::filled(4, 4, [255; 4])), picture_from_bytes)?;
        Ok(if tint == Vec3::ONE {
            picture
        } else {
            picture.map(|it| srgb::encode_rgb(srgb::decode_rgb(it) * tint, it[3]))
        })
    };
    (stamp, Source::new(stamp, read))
}
