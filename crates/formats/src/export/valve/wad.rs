//! The WAD beside an exported `.map`: Quake's WAD2 if the game's palette is at hand, and otherwise Half-Life's WAD3.

use std::path::Path;

use color_quant::NeuQuant;
use glam::{IVec3, UVec2, Vec2};
use hammerite_core::Properties;
use hammerite_material::{Halving, Picture, Rgba, Texture, mip_chain};
use image::imageops::{FilterType, resize};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::textures::{Wardrobe, size_in_wad};
use crate::FileError;
use crate::export::names::plain;
use crate::export::{Level, Output};
use crate::textures::wad::{CLEAR, FIRST_FULLBRIGHT, Palette, palette_beside, read_palette, wads_named_by};

/// A texel that gives off more than this, in linear light, takes one of Quake's colours that shine.
const GLOWS: f32 = 0.002;
/// A palette is chosen from about this many of a picture's texels.
const SAMPLES: usize = 16_384;

/// Adds the WAD for the `.map` at `path` to `out`, and names it in `world_keys`.
pub(super) fn add(
    wardrobe: &Wardrobe,
    level: Level,
    path: &Path,
    world_keys: &mut Properties,
    out: &mut Output,
) -> Result<(), FileError> {
    let textures = wardrobe.found();
    if textures.is_empty() {
        return Ok(());
    }
    let named = wads_named_by(&level.world.map().properties, level.source);
    let mut near = [path].into_iter().chain(level.source).chain(named.iter().map(AsRef::as_ref));
    let palette = near.find_map(palette_beside).as_deref().map(read_palette).transpose()?;
    let name = format!("{}_textures.wad", plain(&path.file_stem().unwrap_or_default().to_string_lossy()));
    if palette.is_none() {
        out.warnings.push(format!("{name} is in Half-Life's format; for Quake's colours, put palette.lmp beside it"));
    }
    let others = world_keys.text("wad").unwrap_or_default().split(';').filter(|wad| !wad.is_empty() && *wad != name);
    world_keys.set("wad", others.chain([&*name]).collect::<Vec<_>>().join(";"));
    out.files.push((path.with_file_name(name), archive(&textures, palette.as_ref())));
    Ok(())
}

fn archive(textures: &[(&str, &Texture)], palette: Option<&Palette>) -> Vec<u8> {
    let lumps: Vec<_> = textures.par_iter().map(|(name, texture)| lump(name, texture, palette)).collect();
    let (signature, kind) = if palette.is_some() { (b"WAD2", b'D') } else { (b"WAD3", b'C') };
    let (mut directory, mut start) = (Vec::new(), 12);
    for lump in &lumps {
        directory.extend(words([start, lump.len(), lump.len(), kind.into()]));
        directory.extend(&lump[..16]);
        start += lump.len();
    }
    [signature.to_vec(), words([lumps.len(), start]), lumps.concat(), directory].concat()
}

fn words(numbers: impl IntoIterator<Item = usize>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u32).to_le_bytes()).collect()
}

/// A name, a size, where each of four mip levels starts, those levels, and in a WAD3 a palette.
fn lump(name: &str, texture: &Texture, shared: Option<&Palette>) -> Vec<u8> {
    let full = resized(&texture.colour, size_in_wad(texture));
    let palette = shared.copied().unwrap_or_else(|| palette_for(&full));
    let mut inks = Inks { texture, palette: &palette, has_fullbrights: shared.is_some(), known: FxHashMap::default() };
    let smaller = mip_chain(&full, Halving::Colour);
    let levels: Vec<_> = [&full].into_iter().chain(&smaller[..3]).map(|level| inks.indices(level)).collect();
    let starts = levels.iter().scan(40, |start, level| Some(std::mem::replace(start, *start + level.len())));
    let mut lump: Vec<u8> = name.bytes().chain([0; 16]).take(16).collect();
    lump.extend(words([full.width as usize, full.height as usize].into_iter().chain(starts)));
    lump.extend(levels.concat());
    if shared.is_none() {
        lump.extend([&256_u16.to_le_bytes()[..], &palette, &[0; 2]].concat());
    }
    lump
}

fn resized(picture: &Picture, size: UVec2) -> Picture {
    let image = image::ImageBuffer::<image::Rgba<u8>, _>::from_raw(picture.width, picture.height, picture.bytes());
    let resized = image.map(|image| resize(&image, size.x, size.y, FilterType::Triangle));
    resized.and_then(|image| Picture::from_bytes(size.x, size.y, &image)).expect("a picture has all of its texels")
}

/// Its own colours if they fit. The last is left for holes.
fn palette_for(picture: &Picture) -> Palette {
    let mut colours = picture.map(|[red, green, blue, _]| [red, green, blue, 255]).texels;
    // An odd step, so that the samples do not fall in columns.
    let samples: Vec<Rgba> = colours.iter().step_by((colours.len() / SAMPLES) | 1).copied().collect();
    colours.sort_unstable();
    colours.dedup();
    if colours.len() > CLEAR.into() {
        colours = NeuQuant::new(1, CLEAR.into(), samples.as_flattened()).color_map_rgba().as_chunks().0.into();
    }
    std::array::from_fn(|byte| colours[(byte / 3).min(colours.len() - 1)][byte % 3])
}

/// Finds the entry of a palette for each texel of a texture.
struct Inks<'a> {
    texture: &'a Texture,
    palette: &'a Palette,
    has_fullbrights: bool,
    known: FxHashMap<(Rgba, bool), u8>,
}

impl Inks<'_> {
    fn indices(&mut self, level: &Picture) -> Vec<u8> {
        let scale = self.texture.colour.size().as_vec2() / level.size().as_vec2();
        let places = (0..level.height).flat_map(|y| (0..level.width).map(move |x| UVec2::new(x, y)));
        places.map(|at| self.index(level.at(at.x, at.y), (at.as_vec2() + 0.5) * scale)).collect()
    }

    fn index(&mut self, texel: Rgba, place: Vec2) -> u8 {
        if texel[3] < 128 && self.texture.is_masked() {
            return CLEAR;
        }
        let shines = self.has_fullbrights && self.texture.glow(place).max_element() > GLOWS;
        let choice = match self.has_fullbrights {
            true if shines => FIRST_FULLBRIGHT..CLEAR,
            true => 0..FIRST_FULLBRIGHT,
            false => 0..CLEAR,
        };
        let colour = |bytes: &[u8]| IVec3::from([0, 1, 2].map(|part| bytes[part].into()));
        let distance = |index: &u8| colour(&self.palette[3 * usize::from(*index)..]).distance_squared(colour(&texel));
        *self.known.entry((texel, shines)).or_insert_with(|| choice.min_by_key(distance).unwrap_or_default())
    }
}
