//! The baked look, painted into an atlas. An unlit material has one picture, so texture and light must share it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use glam::{DVec2, DVec3, UVec2, Vec2};
use hammerite_bake::Lightmap;
use hammerite_core::Observer;
use hammerite_material::{Picture, Texture};
use image::codecs::jpeg::JpegEncoder;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::document::{Document, Sampling};
use super::materials::Cover;
use super::painter::Painter;
use crate::FileError;
use crate::export::pieces::Piece;
use crate::textures::encode_png;

const PAGE: u32 = 2048;
const BORDER: u32 = 2;
/// A level that would need more texels than this to show all of its textures' detail is painted coarser.
const BUDGET: f64 = 48e6;
const JPEG_QUALITY: u8 = 90;

/// A piece's rectangle in the atlas.
struct Patch {
    /// The world directions of its columns and rows, each as long as there are texels to a unit.
    axes: [DVec3; 2],
    /// Where its first texel's corner is, along `axes`.
    start: DVec2,
    size: UVec2,
    page: usize,
    corner: UVec2,
}

pub(super) struct Atlas {
    patches: Vec<Patch>,
    /// How each page covers, and how many of its rows are used.
    pages: Vec<(Cover, u32)>,
    textures: Vec<usize>,
}

type Textures<'a> = BTreeMap<&'a str, Arc<Texture>>;

impl Atlas {
    pub fn add(
        pieces: &[Piece],
        textures: &Textures,
        light: &Lightmap,
        document: &mut Document,
        path: &Path,
        observer: &impl Observer,
    ) -> Result<Self, FileError> {
        let lay_out = |scale: f64| -> Vec<_> {
            pieces.iter().map(|piece| Patch::new(piece, &textures[piece.texture()], scale)).collect()
        };
        let wanted: f64 = lay_out(1.0).iter().map(|patch| patch.size.as_dvec2().element_product()).sum();
        let mut atlas =
            Self { patches: lay_out((BUDGET / wanted).sqrt().min(1.0)), pages: Vec::new(), textures: Vec::new() };
        atlas.pack(pieces);
        observer.stage("painting");
        let begun = AtomicUsize::new(0);
        let encode = |page: usize| {
            observer.checkpoint().map_err(|cancelled| FileError::new(path, cancelled))?;
            observer.progress(begun.fetch_add(1, Relaxed) as f32 / atlas.pages.len() as f32);
            let picture = atlas.paint(page, pieces, textures, light);
            if matches!(atlas.pages[page].0, Cover::Opaque | Cover::Liquid) {
                encode_jpeg(path, &picture)
            } else {
                encode_png(path, &picture)
            }
        };
        for (page, bytes) in
            (0..atlas.pages.len()).into_par_iter().map(encode).collect::<Result<Vec<_>, _>>()?.iter().enumerate()
        {
            let image = document.image(&format!("baked_{page}"), bytes);
            atlas.textures.push(document.texture(image, Sampling::Atlas));
        }
        Ok(atlas)
    }

    /// In rows, the tallest first. Pieces that cover differently go on different pages.
    fn pack(&mut self, pieces: &[Piece]) {
        let mut order: Vec<_> = (0..pieces.len()).collect();
        order.sort_by_key(|&index| (Cover::of(&pieces[index]), std::cmp::Reverse(self.patches[index].size.y)));
        let mut at = UVec2::ZERO;
        for index in order {
            let (cover, patch) = (Cover::of(&pieces[index]), &mut self.patches[index]);
            // Whole JPEG blocks, so that no colour bleeds in from a neighbour. Slivers are not worth that.
            let room = if patch.size.min_element() > 16 {
                patch.size.map(|side| side.next_multiple_of(8))
            } else {
                patch.size
            };
            if at.x + room.x > PAGE {
                at = UVec2::new(0, self.pages.last().map_or(0, |page| page.1));
            }
            if self.pages.last().is_none_or(|page| page.0 != cover) || at.y + room.y > PAGE {
                self.pages.push((cover, 0));
                at = UVec2::ZERO;
            }
            (patch.page, patch.corner) = (self.pages.len() - 1, at);
            self.pages[patch.page].1 = self.pages[patch.page].1.max(at.y + room.y);
            at.x += room.x;
        }
    }

    fn paint(&self, page: usize, pieces: &[Piece], textures: &Textures, light: &Lightmap) -> Picture {
        let mut picture = Picture::filled(PAGE, self.pages[page].1, [0, 0, 0, 255]);
        for (piece, patch) in pieces.iter().zip(&self.patches).filter(|(_, patch)| patch.page == page) {
            let painter = Painter::new(piece, |texel| patch.point(piece, texel), &textures[piece.texture()], light);
            for y in 0..patch.size.y {
                let line = &mut picture.texels[((patch.corner.y + y) * PAGE + patch.corner.x) as usize..];
                painter.paint_row(y, &mut line[..patch.size.x as usize]);
            }
        }
        picture
    }

    /// The page that the piece at `index` is on.
    pub fn page(&self, index: usize) -> usize {
        self.patches[index].page
    }

    pub fn uv(&self, index: usize, point: DVec3) -> Vec2 {
        let patch = &self.patches[index];
        let texel = DVec2::from(patch.axes.map(|axis| axis.dot(point))) - patch.start + patch.corner.as_dvec2();
        texel.as_vec2() / Vec2::new(PAGE as f32, self.pages[patch.page].1 as f32)
    }

    pub fn material(&self, page: usize) -> Value {
        let mut material = self.pages[page].0.material(&format!("baked_{page}"));
        material["pbrMetallicRoughness"]["baseColorTexture"] = json!({"index": self.textures[page]});
        material
    }
}

impl Patch {
    /// At `scale` times the density of its texture, as far as a page allows.
    fn new(piece: &Piece, texture: &Texture, scale: f64) -> Self {
        let (normal, anchor) = (piece.surface.normal, piece.points[0]);
        let across =
            if normal.y.abs() > 0.9 { DVec3::X.reject_from_normalized(normal) } else { DVec3::Y.cross(normal) }
                .normalize();
        let axes = [across, across.cross(normal)];
        let texel = |point| piece.uv(point, texture) * texture.colour.size().as_dvec2();
        let own =
            axes.map(|axis| texel(anchor + axis).distance(texel(anchor))).into_iter().fold(0.25, f64::max).min(4.0);
        let flat = || piece.points.iter().map(|point| DVec2::from(axes.map(|axis| axis.dot(*point))));
        let (low, high) = (flat().fold(DVec2::MAX, DVec2::min), flat().fold(DVec2::MIN, DVec2::max));
        let density = (own * scale).min(f64::from(PAGE - 2 * BORDER - 3) / (high - low).max_element());
        let start = (low * density).floor() - f64::from(BORDER);
        let size = ((high * density).ceil() + f64::from(BORDER) - start).as_uvec2();
        Self { axes: axes.map(|axis| axis * density), start, size, page: 0, corner: UVec2::ZERO }
    }

    /// The point of the piece's plane at `texel` of this rectangle.
    fn point(&self, piece: &Piece, texel: DVec2) -> DVec3 {
        let along = (texel + self.start) / self.axes[0].length_squared();
        self.axes[0] * along.x
            + self.axes[1] * along.y
            + piece.surface.normal * piece.surface.normal.dot(piece.points[0])
    }
}

fn encode_jpeg(path: &Path, picture: &Picture) -> Result<Vec<u8>, FileError> {
    let colours: Vec<u8> = picture.texels.iter().flat_map(|&[red, green, blue, _]| [red, green, blue]).collect();
    let mut bytes = Vec::new();
    let encoded = JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode(
        &colours,
        picture.width,
        picture.height,
        image::ExtendedColorType::Rgb8,
    );
    encoded.map(|()| bytes).map_err(|error| FileError::new(path, format!("cannot be saved: {error}")))
}
