//! `NAME.light`, the bake beside a map.
//!
//! It is a signature, a checksum of the rest, the digest of what was baked, and then each chart's light in the order of
//! [`Lightmap::charts`]. Numbers are little-endian. The charts' shapes and places follow from the map, so are left out.

use std::path::{Path, PathBuf};

use glam::Vec3;
use half::f16;
use hammerite_bake::{ChartLight, Lightmap, Probe, Slot, Source, Texel, digest};
use hammerite_core::World;
use hammerite_material::Library;
use xxhash_rust::xxh3::xxh3_64;

use crate::{FileError, read_limited, save_atomically};

/// Its last byte counts the changes to the layout.
const SIGNATURE: &[u8; 8] = b"HAMLITE\x01";

/// More than the largest bake with every slot in use.
const LARGEST: u64 = 2 << 30;

/// Why a map's bake cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unusable {
    /// There is no file.
    #[error("the map has not been baked")]
    Missing,
    /// It cannot be read, or is not what was written.
    #[error("{0}")]
    Damaged(FileError),
    /// The geometry, looks, textures or lights have changed since.
    #[error("the map or its textures have changed since it was baked")]
    Stale,
}

/// Where the bake of the map at `map` is kept.
pub fn path_beside(map: &Path) -> PathBuf {
    map.with_extension("light")
}

/// Saves a bake of `world` beside the map at `map`.
pub fn write(map: &Path, world: &World, library: &Library, lightmap: &Lightmap) -> Result<(), FileError> {
    let mut file = Writer([*SIGNATURE, [0; 8]].concat());
    file.bytes(digest(world, library).to_le_bytes());
    lightmap.charts().for_each(|(_, lit)| file.chart(&lit.light));
    let checksum = xxh3_64(&file.0[16..]);
    file.0[8..16].copy_from_slice(&checksum.to_le_bytes());
    save_atomically(&path_beside(map), &file.0)
}

/// Reads the bake beside the map at `map`, if it is a bake of `world`.
pub fn read(map: &Path, world: &World, library: &Library) -> Result<Lightmap, Unusable> {
    let path = path_beside(map);
    if !path.exists() {
        return Err(Unusable::Missing);
    }
    let bytes = read_limited(&path, LARGEST).map_err(Unusable::Damaged)?;
    let damaged = || Unusable::Damaged(FileError::new(&path, "is damaged, or is not a bake; bake the map again"));
    let mut file = Reader(bytes.strip_prefix(SIGNATURE).ok_or_else(damaged)?);
    if file.bytes().map(u64::from_le_bytes) != Some(xxh3_64(file.0)) {
        return Err(damaged());
    }
    if file.bytes().map(u128::from_le_bytes) != Some(digest(world, library)) {
        return Err(Unusable::Stale);
    }
    Lightmap::restore(world, |texels| file.chart(texels)).filter(|_| file.0.is_empty()).ok_or_else(damaged)
}

/// Deletes the bake beside the map at `map`, if there is one.
pub fn remove(map: &Path) -> Result<(), FileError> {
    let path = path_beside(map);
    match std::fs::remove_file(&path) {
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => {
            Err(FileError::new(path, format!("cannot be deleted: {error}")))
        }
        _ => Ok(()),
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn bytes<const COUNT: usize>(&mut self, bytes: [u8; COUNT]) {
        self.0.extend_from_slice(&bytes);
    }

    fn point(&mut self, point: Vec3) {
        point.to_array().into_iter().for_each(|part| self.bytes(part.to_le_bytes()));
    }

    fn texels(&mut self, texels: &[Texel]) {
        texels.as_flattened().iter().for_each(|part| self.bytes(part.to_le_bytes()));
    }

    fn chart(&mut self, light: &ChartLight) {
        self.bytes([light.slots.len() as u8, light.crowded.into()]);
        self.bytes((light.probes.len() as u32).to_le_bytes());
        self.texels(&light.texels);
        self.0.extend_from_slice(bytemuck::cast_slice(&light.directions));
        for slot in &light.slots {
            self.bytes(slot.source.0.to_le_bytes());
            self.point(slot.position);
            self.texels(&slot.texels);
        }
        for probe in &light.probes {
            self.bytes([probe.slots.len() as u8]);
            self.point(probe.position);
            self.texels(&probe.sides);
            for (source, sides) in &probe.slots {
                self.bytes(source.0.to_le_bytes());
                self.texels(sides);
            }
        }
    }
}

struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn bytes<const COUNT: usize>(&mut self) -> Option<[u8; COUNT]> {
        self.0.split_off(..COUNT)?.try_into().ok()
    }

    fn list<T>(&mut self, count: usize, item: impl Fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..count).map(|_| item(self)).collect()
    }

    fn point(&mut self) -> Option<Vec3> {
        Some(Vec3::from([self.bytes()?, self.bytes()?, self.bytes()?].map(f32::from_le_bytes)))
            .filter(|point| point.is_finite())
    }

    fn texel(&mut self) -> Option<Texel> {
        Some([self.bytes()?, self.bytes()?, self.bytes()?].map(f16::from_le_bytes))
            .filter(|texel| texel.iter().all(|part| part.is_finite()))
    }

    fn source(&mut self) -> Option<Source> {
        self.bytes().map(u64::from_le_bytes).map(Source)
    }

    fn sides(&mut self) -> Option<[Texel; 6]> {
        self.list(6, Self::texel)?.try_into().ok()
    }

    fn probe(&mut self) -> Option<Probe> {
        let [slots] = self.bytes()?;
        let (position, sides) = (self.point()?, self.sides()?);
        Some(Probe { position, sides, slots: self.list(slots.into(), |file| Some((file.source()?, file.sides()?)))? })
    }

    fn chart(&mut self, texels: usize) -> Option<ChartLight> {
        let ([slots, crowded], probes) = (self.bytes()?, u32::from_le_bytes(self.bytes()?));
        let slot = |file: &mut Self| {
            Some(Slot { source: file.source()?, position: file.point()?, texels: file.list(texels, Self::texel)? })
        };
        Some(ChartLight {
            texels: self.list(texels, Self::texel)?,
            directions: self.list(texels, |file| Some(file.bytes()?.map(u8::cast_signed)))?,
            slots: self.list(slots.into(), slot)?,
            crowded: crowded != 0,
            probes: self.list(probes as usize, Self::probe)?,
        })
    }
}
