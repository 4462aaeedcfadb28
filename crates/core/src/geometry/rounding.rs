//! The only rounding in the geometry: making a whole-number plane from floats.
//!
//! Every function here treats a plane and its flip alike, so faces that abut go on abutting.

use glam::{DAffine3, DMat3, DVec3, I64Vec3};

use super::{Plane, PlaneError};

/// A normal this near a simple one is that one. It is the error that some dozens of turns build up.
const NORMAL_TOLERANCE: f64 = 4e-7;
const LARGEST_SIMPLE_PART: u32 = 64;
/// A plane this many units from a sixteenth of a whole distance lies on it.
const DISTANCE_TOLERANCE: f64 = 2e-5;
/// Points and transforms that are whole multiples of one part in this are carried through exactly.
const FINENESS: f64 = 1024.0;

impl Plane {
    /// The plane nearest to the one with `normal`, of any length, that lies `distance` units along it.
    pub fn nearest(normal: DVec3, distance: f64) -> Result<Self, PlaneError> {
        Self::facing(normal, normal.normalize_or_zero() * distance)
    }

    /// The plane nearest to the one through `point` with `normal`, of any length. It is truest around `point`.
    pub fn facing(normal: DVec3, point: DVec3) -> Result<Self, PlaneError> {
        let largest = normal.abs().max_element();
        if !normal.is_finite() || !largest.is_normal() {
            return Err(PlaneError::ZeroNormal);
        }
        let unit = normal / largest;
        let is_simple = |scale: &f64| (unit * *scale).round().abs_diff_eq(unit * *scale, NORMAL_TOLERANCE * scale);
        let scale = (1..=LARGEST_SIMPLE_PART).map(f64::from).find(is_simple).unwrap_or((Self::NORMAL_LIMIT - 1) as f64);
        Self::with_whole_normal((unit * scale).round().as_i64vec3(), point)
    }

    /// The plane through three points, facing the side from which they run anticlockwise.
    /// It is exact if the points are on a grid and the normal fits.
    pub fn through(a: DVec3, b: DVec3, c: DVec3) -> Result<Self, PlaneError> {
        if let [Some(a), Some(b), Some(c)] = [a, b, c].map(in_parts) {
            let (u, v) = ([0, 1, 2].map(|i| b[i] - a[i]), [0, 1, 2].map(|i| c[i] - a[i]));
            let normal = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
            match Self::reduced(normal.map(|part| part * FINENESS as i128), dot(normal, a)) {
                Err(PlaneError::OversizedNormal) => {}
                exact => return exact,
            }
        }
        Self::facing((b - a).cross(c - a), (a + b + c) / 3.0)
    }

    /// The parallel plane through `point`.
    pub fn moved_to(&self, point: DVec3) -> Result<Self, PlaneError> {
        let [a, b, c, _] = self.coefficients();
        Self::with_whole_normal(Self::new(a, b, c, 0)?.whole_normal(), point)
    }

    /// The parallel plane `distance` units further along the normal.
    pub fn pushed(&self, distance: f64) -> Result<Self, PlaneError> {
        self.moved_to(self.normal() * (self.distance() + distance))
    }

    /// The plane after `transform`. Rounding, where it is needed, is least around `pivot`.
    pub fn transformed(&self, transform: &DAffine3, pivot: DVec3) -> Result<Self, PlaneError> {
        let (m, determinant) = (transform.matrix3, transform.matrix3.determinant());
        let cofactors = DMat3::from_cols(m.y_axis.cross(m.z_axis), m.z_axis.cross(m.x_axis), m.x_axis.cross(m.y_axis));
        let normals = cofactors * determinant.signum();
        let point = transform.transform_point3(self.project(pivot));
        let Some(normal) = self.exact_normal_after(&normals) else {
            return Self::facing(normals * self.long_normal(), point);
        };
        if let (Some(shift), Some([volume, ..])) =
            (in_parts(transform.translation), in_parts(DVec3::splat(determinant)))
        {
            let fine = FINENESS as i128;
            let d = i128::from(self.d()) * volume.abs() * fine + dot(normal, shift);
            if let Ok(exact) = Self::reduced(normal.map(|part| part * fine), d) {
                return Ok(exact);
            }
        }
        match Self::reduced(normal, 0) {
            Ok(direction) => direction.moved_to(point),
            Err(_) => Self::facing(normals * self.long_normal(), point),
        }
    }

    /// `FINENESS` times the normal after `normals`, if that matrix is on the grid.
    fn exact_normal_after(&self, normals: &DMat3) -> Option<[i128; 3]> {
        let own = self.whole_normal().to_array().map(i128::from);
        let row = |index| Some(dot(in_parts(normals.row(index))?, own));
        Some([row(0)?, row(1)?, row(2)?])
    }

    /// Keeps the direction of `normal`, and lengthens it as far as it takes to pass through `point`.
    fn with_whole_normal(normal: I64Vec3, point: DVec3) -> Result<Self, PlaneError> {
        let long = normal.as_dvec3();
        let d = long.dot(point);
        if !d.is_finite() || d.abs() > 1e24 {
            return Err(PlaneError::TooFar);
        }
        let finest = 1_i64 << ((Self::NORMAL_LIMIT - 1) / normal.abs().max_element()).ilog2();
        let misses_by = |scale: i64| ((d * scale as f64).round() / scale as f64 - d).abs() / long.length();
        let scale = [1, 16].into_iter().find(|&scale| scale <= finest && misses_by(scale) <= DISTANCE_TOLERANCE);
        let scale = scale.unwrap_or(finest);
        Self::reduced((normal * scale).to_array().map(i128::from), (d * scale as f64).round() as i128)
    }
}

/// `vector` in parts of `FINENESS`, if it is a whole and modest number of them.
fn in_parts(vector: DVec3) -> Option<[i128; 3]> {
    let parts = vector * FINENESS;
    (parts == parts.round() && parts.abs().max_element() < 1e10)
        .then(|| parts.to_array().map(|part| part as i64 as i128))
}

fn dot(a: [i128; 3], b: [i128; 3]) -> i128 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}
