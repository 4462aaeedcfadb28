//! Normals that blend across the faces of a curved shape.

use glam::{DVec3, Vec3};
use hammerite_core::Surface;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Sheet;

/// The normals of the smooth surfaces that meet at each corner.
#[derive(Default)]
pub(crate) struct Smoothing {
    corners: FxHashMap<[i32; 3], SmallVec<Vec3, 4>>,
}

/// Corners of different brushes may be a rounding apart.
fn corner(point: DVec3) -> [i32; 3] {
    (point * 4.0 + 0.37).floor().as_ivec3().to_array()
}

impl Smoothing {
    pub fn add(&mut self, surface: &Surface) {
        for &point in surface.points.iter() {
            self.corners.entry(corner(point)).or_default().push(surface.normal.as_vec3());
        }
    }

    pub fn remove(&mut self, surface: &Surface) {
        for key in surface.points.iter().map(|&point| corner(point)) {
            let Some(normals) = self.corners.get_mut(&key) else { continue };
            if let Some(index) = normals.iter().position(|&normal| normal == surface.normal.as_vec3()) {
                normals.remove(index);
            }
            if normals.is_empty() {
                self.corners.remove(&key);
            }
        }
    }

    /// The normal at each of a sheet's corners; none if it is flat all over.
    pub fn normals(&self, sheet: &Sheet) -> Vec<Vec3> {
        if sheet.finish.smooth >= 1.0 {
            return Vec::new();
        }
        let own = sheet.normal();
        let blended = |point: &DVec3| {
            let mut distinct: SmallVec<Vec3, 8> = SmallVec::from([own]);
            for &normal in self.corners.get(&corner(*point)).into_iter().flatten() {
                if normal.dot(own) >= sheet.finish.smooth - 1e-4
                    && distinct.iter().all(|known| known.dot(normal) < 0.9999)
                {
                    distinct.push(normal);
                }
            }
            if distinct.len() == 1 { own } else { distinct.iter().sum::<Vec3>().normalize_or(own) }
        };
        let normals: Vec<Vec3> = sheet.surface().points.iter().map(blended).collect();
        if normals.iter().all(|&normal| normal == own) { Vec::new() } else { normals }
    }
}
