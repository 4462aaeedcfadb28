//! The meshes that are drawn: one primitive for each material.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3};
use hammerite_bake::Lightmap;
use hammerite_core::{BrushId, Observer, SurfaceKind, UNITS_PER_METRE};
use hammerite_material::Texture;
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::document::Document;
use super::materials::{Cover, Images, LightPages};
use super::painted::Atlas;
use crate::FileError;
use crate::export::pieces::{self, Piece};
use crate::export::{Level, Preset};

/// What a material is made from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Recipe<'a> {
    Textured { texture: &'a str, cover: Cover, light_page: Option<usize> },
    Painted { page: usize },
}

enum Pictures<'a> {
    Textured(BTreeMap<&'a str, Images>, Option<(&'a Lightmap, LightPages)>),
    Painted(Atlas),
}

/// Turns pieces into meshes.
pub(super) struct Mesher<'a> {
    pieces: &'a [Piece<'a>],
    preset: Preset,
    textures: BTreeMap<&'a str, Arc<Texture>>,
    pictures: Pictures<'a>,
    materials: BTreeMap<Recipe<'a>, usize>,
    /// The sum of the normals that meet at each point of each patch.
    curved_normals: FxHashMap<(BrushId, [u64; 3]), DVec3>,
}

#[derive(Default)]
struct Vertices {
    positions: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    tangents: Vec<[f32; 4]>,
    uvs: Vec<[f32; 2]>,
    light_uvs: Vec<[f32; 2]>,
    colours: Vec<[f32; 4]>,
    indices: Vec<u32>,
}

pub(super) fn position(point: DVec3) -> [f32; 3] {
    (point / UNITS_PER_METRE).as_vec3().to_array()
}

/// The way to the right in the picture, and the sign that turns normal × that into the way up.
fn tangent(normal: [f32; 3], at: DVec3, uv: impl Fn(DVec3) -> DVec2) -> [f32; 4] {
    let normal = Vec3::from(normal).as_dvec3().normalize();
    let across = normal.any_orthonormal_vector();
    let along = normal.cross(across);
    let [first, second] = [across, along].map(|step| uv(at + step) - uv(at));
    let turn = 1_f64.copysign(first.perp_dot(second));
    let right = ((across * second.y - along * first.y) * turn).normalize_or(across);
    right.extend(-turn).as_vec4().into()
}

fn corner_of(piece: &Piece, point: DVec3) -> (BrushId, [u64; 3]) {
    (piece.surface.face.brush, point.to_array().map(f64::to_bits))
}

impl<'a> Mesher<'a> {
    /// Adds every picture to `document`.
    pub fn new(
        level: Level<'a>,
        pieces: &'a [Piece<'a>],
        preset: Preset,
        document: &mut Document,
        path: &Path,
        warnings: &mut Vec<String>,
        observer: &impl Observer,
    ) -> Result<Self, FileError> {
        let textures = pieces::textures(pieces, level.library, warnings);
        let pictures = match level.light {
            Some(light) if preset.is_unlit() => {
                Pictures::Painted(Atlas::add(pieces, &textures, light, document, path, observer)?)
            }
            Some(light) => Pictures::Textured(
                Images::add_all(&textures, document, path)?,
                Some((light, LightPages::add(light, document, path)?)),
            ),
            None => Pictures::Textured(Images::add_all(&textures, document, path)?, None),
        };
        let mut curved_normals = FxHashMap::default();
        for piece in pieces.iter().filter(|piece| piece.surface.kind == SurfaceKind::Patch) {
            piece
                .points
                .iter()
                .for_each(|&point| *curved_normals.entry(corner_of(piece, point)).or_default() += piece.surface.normal);
        }
        Ok(Self { pieces, preset, textures, pictures, materials: BTreeMap::new(), curved_normals })
    }

    /// A mesh of the pieces at `indices`, with `origin` as its origin.
    pub fn mesh(&mut self, name: &str, indices: &[usize], origin: DVec3, document: &mut Document) -> usize {
        let mut by_material = BTreeMap::<Recipe, Vertices>::new();
        for &index in indices {
            self.add_vertices(index, origin, by_material.entry(self.recipe(index)).or_default());
        }
        let primitive = |(recipe, vertices): (Recipe<'a>, Vertices)| {
            let mut attributes = json!({
                "POSITION": document.positions(&vertices.positions),
                "NORMAL": document.vectors(&vertices.normals),
                "TEXCOORD_0": document.vectors(&vertices.uvs),
            });
            if !vertices.tangents.is_empty() {
                attributes["TANGENT"] = document.vectors(&vertices.tangents).into();
            }
            if !vertices.colours.is_empty() {
                attributes["COLOR_0"] = document.vectors(&vertices.colours).into();
            }
            if !vertices.light_uvs.is_empty() {
                attributes["TEXCOORD_1"] = document.vectors(&vertices.light_uvs).into();
            }
            json!({"attributes": attributes, "indices": document.indices(&vertices.indices), "material": self.material(recipe, document)})
        };
        let primitives: Vec<Value> = by_material.into_iter().map(primitive).collect();
        document.push("meshes", json!({"name": name, "primitives": primitives}))
    }

    fn recipe(&self, index: usize) -> Recipe<'a> {
        let piece = &self.pieces[index];
        match &self.pictures {
            Pictures::Painted(atlas) => Recipe::Painted { page: atlas.page(index) },
            Pictures::Textured(_, light) => {
                let light_page = light.as_ref().and_then(|(light, _)| Some(piece.chart(light)?.place.page as usize));
                Recipe::Textured { texture: piece.texture(), cover: Cover::of(piece), light_page }
            }
        }
    }

    fn add_vertices(&self, index: usize, origin: DVec3, vertices: &mut Vertices) {
        let piece = &self.pieces[index];
        let (first, flat) = (vertices.positions.len() as u32, piece.surface.normal);
        vertices.indices.extend(piece.triangles.iter().flatten().map(|corner| first + corner));
        let opacities = piece.opacities().unwrap_or_default().iter();
        vertices.colours.extend(opacities.map(|&opacity| [1.0, 1.0, 1.0, f32::from(opacity) / 255.0]));
        for (corner, &point) in piece.points.iter().enumerate() {
            let flat = piece.earth.as_ref().map_or(flat, |earth| earth.normals[corner].as_dvec3());
            let curved =
                (piece.surface.kind == SurfaceKind::Patch).then(|| self.curved_normals[&corner_of(piece, point)]);
            vertices.positions.push(position(point - origin));
            vertices.normals.push(curved.map_or(flat, |sum| sum.normalize_or(flat)).as_vec3().into());
        }
        let points = piece.points.iter().copied();
        match &self.pictures {
            Pictures::Painted(atlas) => vertices.uvs.extend(points.map(|point| atlas.uv(index, point).to_array())),
            Pictures::Textured(_, light) => {
                let texture = &self.textures[piece.texture()];
                let uv = |point| piece.uv(point, texture);
                if texture.maps.is_some() {
                    let normals = &vertices.normals[first as usize..];
                    vertices.tangents.extend(normals.iter().map(|&normal| tangent(normal, piece.points[0], uv)));
                }
                // Whole repeats are taken off, which keeps single precision enough far from the origin.
                let repeats = if piece.decal.is_some() { DVec2::ZERO } else { uv(piece.points[0]).floor() };
                vertices.uvs.extend(points.clone().map(|point| {
                    (uv(point) - repeats).clamp(DVec2::splat(-1e9), DVec2::splat(1e9)).as_vec2().to_array()
                }));
                if let Some((light, pages)) = light {
                    let chart = piece.chart(light);
                    vertices.light_uvs.extend(
                        points.map(|point| chart.map_or(Vec2::ZERO, |chart| pages.uv(chart, point)).to_array()),
                    );
                }
            }
        }
    }

    fn material(&mut self, recipe: Recipe<'a>, document: &mut Document) -> usize {
        *self.materials.entry(recipe).or_insert_with(|| {
            let mut material = match (recipe, &self.pictures) {
                (Recipe::Textured { texture, cover, light_page }, Pictures::Textured(images, light)) => {
                    let mut material =
                        images[texture].material(&super::node_name(texture, self.preset), cover, document);
                    light
                        .iter()
                        .zip(light_page)
                        .for_each(|((_, pages), page)| pages.light(&mut material, page, document));
                    material
                }
                (Recipe::Painted { page }, Pictures::Painted(atlas)) => atlas.material(page),
                _ => unreachable!("recipes are made from these pictures"),
            };
            if self.preset.is_unlit() {
                document.extend(&mut material, "KHR_materials_unlit", json!({}));
            }
            document.push("materials", material)
        })
    }
}
