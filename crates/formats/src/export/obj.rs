//! Wavefront OBJ in metres, with its materials and their pictures.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use glam::Vec3;
use hammerite_core::UNITS_PER_METRE;
use hammerite_material::{Picture, Texture};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::names::{PlainNames, plain};
use super::pieces::{self, Piece};
use super::{Level, Output};
use crate::FileError;
use crate::textures::encode_png;

pub(super) fn write(level: Level, path: &Path) -> Result<Output, FileError> {
    let mut out = Output::default();
    let mut pieces = pieces::drawn(level.world);
    // There is no opacity by vertex, so each triangle of a terrain has only its main layer.
    pieces.retain(|piece| piece.opacities().is_none());
    let textures = pieces::textures(&pieces, level.library, &mut out.warnings);
    // Readers split these two lines at spaces.
    let stem =
        path.file_stem().unwrap_or_default().to_string_lossy().replace(|c: char| c.is_whitespace() || c == '#', "_");
    let mut by_texture = BTreeMap::<&str, Vec<&Piece>>::new();
    pieces.iter().for_each(|piece| by_texture.entry(piece.texture()).or_default().push(piece));

    let mut mesh = Mesh { text: format!("mtllib {stem}.mtl\no {}\n", plain(&stem)), ..Mesh::default() };
    let mut materials = Materials { folder: format!("{}_textures", plain(&stem)), ..Materials::default() };
    for (name, pieces) in by_texture {
        let material = materials.add(&textures[name]);
        let _ = writeln!(mesh.text, "usemtl {material}");
        pieces.into_iter().for_each(|piece| mesh.add(piece, &textures[name]));
    }
    let encode = |(file, picture): (String, &Picture)| Ok((path.with_file_name(file), encode_png(path, picture)?));
    out.files = materials.pictures.into_par_iter().map(encode).collect::<Result<Vec<(PathBuf, _)>, FileError>>()?;
    out.files.push((path.with_file_name(format!("{stem}.mtl")), materials.text.into()));
    out.files.push((path.into(), mesh.text.into()));
    Ok(out)
}

#[derive(Default)]
struct Mesh {
    text: String,
    /// Surfaces share their corners, so that the mesh is closed for a reader that goes by index.
    positions: FxHashMap<[u64; 3], usize>,
    uvs: usize,
    normals: usize,
}

impl Mesh {
    fn add(&mut self, piece: &Piece, texture: &Texture) {
        let flat = [piece.surface.normal.as_vec3()];
        let mut normals = piece.earth.as_ref().map_or(&flat[..], |earth| &earth.normals).iter();
        let mut corners = Vec::with_capacity(piece.points.len());
        for &point in piece.points.iter() {
            if let Some(Vec3 { x, y, z }) = normals.next().map(|normal| normal + 0.0) {
                let _ = writeln!(self.text, "vn {x} {y} {z}");
                self.normals += 1;
            }
            let (metres, next) = (point / UNITS_PER_METRE + 0.0, self.positions.len() + 1);
            let position = *self.positions.entry(metres.to_array().map(f64::to_bits)).or_insert(next);
            if position == next {
                let _ = writeln!(self.text, "v {} {} {}", metres.x, metres.y, metres.z);
            }
            let uv = piece.uv(point, texture);
            let _ = writeln!(self.text, "vt {} {}", uv.x as f32 + 0.0, (1.0 - uv.y) as f32);
            self.uvs += 1;
            corners.push(format!(" {position}/{}/{}", self.uvs, self.normals));
        }
        for [a, b, c] in piece.triangles.iter().map(|triangle| triangle.map(|corner| corners[corner as usize].as_str()))
        {
            self.text.extend(["f", a, b, c, "\n"]);
        }
    }
}

#[derive(Default)]
struct Materials<'a> {
    text: String,
    folder: String,
    names: PlainNames,
    files: PlainNames,
    pictures: Vec<(String, &'a Picture)>,
}

impl<'a> Materials<'a> {
    /// Returns the material's name.
    fn add(&mut self, texture: &'a Texture) -> String {
        let name = self.names.give(&texture.name);
        let _ = writeln!(self.text, "newmtl {name}\nKs 0 0 0\nillum 1");
        if texture.missing.is_some() || texture.name.is_empty() {
            self.text.push_str("Kd 0.5 0.5 0.5\n\n");
            return name;
        }
        let colour = self.picture(&name, &texture.colour);
        let _ = writeln!(self.text, "Kd 1 1 1\nmap_Kd {colour}");
        if texture.is_masked() {
            let _ = writeln!(self.text, "map_d {colour}");
        }
        if let Some(emission) = texture.emission.as_ref().filter(|_| texture.mean_glow != Vec3::ZERO) {
            let emission = self.picture(&format!("{name}_emission"), emission);
            let _ = writeln!(self.text, "Ke 1 1 1\nmap_Ke {emission}");
        }
        self.text.push('\n');
        name
    }

    fn picture(&mut self, name: &str, picture: &'a Picture) -> String {
        let file = format!("{}/{}.png", self.folder, self.files.give(name));
        self.pictures.push((file.clone(), picture));
        file
    }
}
