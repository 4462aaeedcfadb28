//! glTF's materials from our textures, and its lightmap images from a bake.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};
use hammerite_bake::{Lightmap, LitChart};
use hammerite_core::PAGE_SIZE;
use hammerite_material::{Maps, Metal, Picture, Rgba, Texture, srgb};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::document::{Document, Sampling};
use crate::FileError;
use crate::export::pieces::Piece;
use crate::textures::encode_png;

/// How much of a liquid is seen, and not what is behind it.
pub(super) const LIQUID_OPACITY: f32 = 0.6;
/// Light brighter than this is clipped, so that eight bits are left for the shadows.
const BRIGHTEST: f32 = 8.0;

/// How a piece covers what is behind it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cover {
    Opaque,
    Masked,
    Liquid,
    /// A layer of terrain over others.
    Blend,
    Decal,
}

impl Cover {
    pub fn of(piece: &Piece) -> Self {
        match piece.decal {
            Some(_) => Self::Decal,
            None if piece.opacities().is_some() => Self::Blend,
            None if piece.is_liquid() => Self::Liquid,
            None if piece.surface.look.is_mask() => Self::Masked,
            None => Self::Opaque,
        }
    }

    /// A material that covers so, and has no pictures yet.
    pub fn material(self, name: &str) -> Value {
        let mode = match self {
            Self::Opaque => "OPAQUE",
            Self::Masked => "MASK",
            Self::Liquid | Self::Blend | Self::Decal => "BLEND",
        };
        let mut material = json!({"name": name, "alphaMode": mode, "pbrMetallicRoughness": {"metallicFactor": 0}});
        if self == Self::Liquid {
            material["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 1, 1, LIQUID_OPACITY]);
            material["doubleSided"] = true.into();
        }
        material
    }
}

/// The images of one texture.
#[derive(Clone, Copy)]
pub(super) struct Images {
    colour: Option<usize>,
    emission: Option<usize>,
    normal: Option<usize>,
    /// Occlusion, roughness and metalness.
    finish: Option<usize>,
}

impl Images {
    /// Adds the pictures of every texture to `document`.
    pub fn add_all<'a>(
        textures: &BTreeMap<&'a str, Arc<Texture>>,
        document: &mut Document,
        path: &Path,
    ) -> Result<BTreeMap<&'a str, Self>, FileError> {
        let encoded = textures.par_iter().map(|(&name, texture)| Ok((name, encode_all(texture, path)?)));
        let encoded = encoded.collect::<Result<Vec<_>, FileError>>()?;
        let add = |(name, pictures): (&'a str, [Option<Vec<u8>>; 4])| {
            let mut endings = ["", "_emission", "_normal", "_orm"].into_iter();
            let [colour, emission, normal, finish] = pictures.map(|bytes| {
                let name = crate::export::names::plain(name) + endings.next()?;
                Some(document.image(&name, &bytes?))
            });
            (name, Self { colour, emission, normal, finish })
        };
        Ok(encoded.into_iter().map(add).collect())
    }

    pub fn material(&self, name: &str, cover: Cover, document: &mut Document) -> Value {
        let mut material = cover.material(name);
        let sampling = if cover == Cover::Decal { Sampling::Clamped } else { Sampling::Tiled };
        let mut texture = |image: Option<usize>| image.map(|image| json!({"index": document.texture(image, sampling)}));
        let surface = &mut material["pbrMetallicRoughness"];
        match texture(self.colour) {
            Some(colour) => surface["baseColorTexture"] = colour,
            None => {
                surface["baseColorFactor"] =
                    json!([0.5, 0.5, 0.5, if cover == Cover::Liquid { LIQUID_OPACITY } else { 1.0 }])
            }
        }
        if let (Some(normal), Some(finish)) = (texture(self.normal), texture(self.finish)) {
            (surface["metallicRoughnessTexture"], surface["metallicFactor"]) = (finish.clone(), 1.into());
            (material["normalTexture"], material["occlusionTexture"]) = (normal, finish);
        }
        if let Some(emission) = texture(self.emission) {
            (material["emissiveTexture"], material["emissiveFactor"]) = (emission, json!([1, 1, 1]));
        }
        material
    }
}

fn encode_all(texture: &Texture, path: &Path) -> Result<[Option<Vec<u8>>; 4], FileError> {
    if texture.missing.is_some() {
        return Ok(Default::default());
    }
    let encode = |picture: Option<&Picture>| picture.map(|picture| encode_png(path, picture)).transpose();
    Ok([
        encode(Some(&texture.colour))?,
        encode(texture.emission.as_deref().filter(|_| texture.mean_glow != Vec3::ZERO))?,
        encode(texture.maps.as_ref().map(|maps| maps.normal.map(whole_normal)).as_ref())?,
        encode(texture.maps.as_ref().map(finish).as_ref())?,
    ])
}

/// Ours leaves out z, to make room for occlusion and height.
fn whole_normal([x, y, ..]: Rgba) -> Rgba {
    let slope = Vec2::new(x.into(), y.into()) / 127.5 - 1.0;
    [x, y, (127.5 + 127.5 * (1.0 - slope.length_squared()).max(0.0).sqrt()).round() as u8, 255]
}

fn finish(Maps { normal, specular }: &Maps) -> Picture {
    let size = normal.size().max(specular.size());
    Picture::from_fn(size.x, size.y, |x, y| {
        let at = |picture: &Picture| picture.stretched(x, y, size);
        let ([_, _, occlusion, _], [smoothness, substance, ..]) = (at(normal), at(specular));
        [occlusion, 255 - smoothness, if substance >= Metal::FIRST_CODE { 255 } else { 0 }, 255]
    })
}

/// A bake as textures. Each holds sRGB, which times `intensity` is what the albedo is multiplied by.
pub(super) struct LightPages {
    textures: Vec<usize>,
    rows: Vec<u32>,
    intensity: f32,
}

impl LightPages {
    pub fn add(light: &Lightmap, document: &mut Document, path: &Path) -> Result<Self, FileError> {
        let charts: Vec<_> = light.charts().map(|(_, chart)| chart).collect();
        let merged = |chart: &&LitChart| -> Vec<Vec3> {
            chart
                .merged_texels(light)
                .iter()
                .map(|[red, green, blue, _]| Vec3::new(red.to_f32(), green.to_f32(), blue.to_f32()))
                .collect()
        };
        let texels: Vec<_> = charts.par_iter().map(merged).collect();
        let intensity =
            texels.iter().flatten().fold(1.0, |most: f32, texel| most.max(texel.max_element())).min(BRIGHTEST);
        let rows: Vec<u32> = light.rows().iter().map(|rows| rows.next_multiple_of(4).max(4)).collect();
        let page = |(page, &rows): (usize, &u32)| {
            let mut picture = Picture::filled(PAGE_SIZE, rows, [0, 0, 0, 255]);
            for (LitChart { place, .. }, texels) in
                charts.iter().zip(&texels).filter(|(chart, _)| chart.place.page as usize == page)
            {
                for (row, texels) in (place.corner.y..).zip(texels.chunks(place.size.x as usize)) {
                    let line = &mut picture.texels[(row * PAGE_SIZE + place.corner.x) as usize..];
                    line.iter_mut()
                        .zip(texels)
                        .for_each(|(texel, light)| *texel = srgb::encode_rgb(light / intensity, 255));
                }
            }
            encode_png(path, &picture)
        };
        let pages = rows.par_iter().enumerate().map(page).collect::<Result<Vec<_>, _>>()?;
        let add = |(page, bytes): (usize, &Vec<u8>)| {
            let image = document.image(&format!("lightmap_{page}"), bytes);
            document.texture(image, Sampling::Atlas)
        };
        Ok(Self { textures: pages.iter().enumerate().map(add).collect(), rows, intensity })
    }

    pub fn uv(&self, chart: &LitChart, point: DVec3) -> Vec2 {
        chart.atlas_texel(point) / Vec2::new(PAGE_SIZE as f32, self.rows[chart.place.page as usize] as f32)
    }

    pub fn light(&self, material: &mut Value, page: usize, document: &mut Document) {
        document.extend(
            material,
            "MOZ_lightmap",
            json!({"index": self.textures[page], "texCoord": 1, "intensity": self.intensity}),
        );
    }
}
