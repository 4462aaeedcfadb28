//! Planes with whole-number coefficients.

use std::fmt;

use glam::{DVec3, I64Vec3, IVec3};
use num_integer::Integer;
use serde::{Deserialize, Serialize};
use thiserror::Error;

/// `a·x + b·y + c·z = d`, in lowest terms, so that two planes are the same exactly when they are equal.
/// The normal points to its front, which is out of a brush.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "(i64, i64, i64, i64)", into = "(i64, i64, i64, i64)")]
pub struct Plane {
    d: i64,
    normal: [i32; 3],
}

/// Why four numbers are not a plane.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum PlaneError {
    /// It faces nowhere.
    #[error("the plane's normal is zero")]
    ZeroNormal,
    /// Exact arithmetic on it would overflow.
    #[error("the plane's normal is too large: each part must be under {}", Plane::NORMAL_LIMIT)]
    OversizedNormal,
    /// Its distance does not fit, or is not a number.
    #[error("the plane is too far from the origin")]
    TooFar,
}

impl Plane {
    /// Each part of a normal is smaller than this, which keeps every test on a point of the world within `i128`.
    pub const NORMAL_LIMIT: i64 = 1 << 26;

    /// The plane `a·x + b·y + c·z = d`.
    pub fn new(a: i64, b: i64, c: i64, d: i64) -> Result<Self, PlaneError> {
        Self::reduced([a.into(), b.into(), c.into()], d.into())
    }

    /// Divides out the common factor, and checks what is left.
    pub(crate) fn reduced(normal: [i128; 3], d: i128) -> Result<Self, PlaneError> {
        let common = normal.iter().fold(0, |common, part| part.gcd(&common));
        let divisor = match common {
            0 => return Err(PlaneError::ZeroNormal),
            1 => 1,
            _ => (d % common).gcd(&common),
        };
        let (normal, d) = if divisor == 1 { (normal, d) } else { (normal.map(|part| part / divisor), d / divisor) };
        if normal.iter().any(|part| part.abs() >= Self::NORMAL_LIMIT.into()) {
            return Err(PlaneError::OversizedNormal);
        }
        if d.abs() >= 1 << 62 {
            return Err(PlaneError::TooFar);
        }
        Ok(Self { normal: normal.map(|part| part as i32), d: d as i64 })
    }

    /// The plane on which coordinate `axis` is `at`, facing the positive way.
    #[inline]
    pub fn across(axis: usize, at: i32) -> Self {
        Self { normal: IVec3::AXES[axis].to_array(), d: at.into() }
    }

    /// `[a, b, c, d]`.
    pub fn coefficients(&self) -> [i64; 4] {
        let n = self.whole_normal();
        [n.x, n.y, n.z, self.d]
    }

    /// `(a, b, c)`.
    #[inline]
    pub fn whole_normal(&self) -> I64Vec3 {
        IVec3::from_array(self.normal).as_i64vec3()
    }

    #[inline]
    pub(crate) fn d(&self) -> i64 {
        self.d
    }

    /// `(a, b, c)`, which floats hold exactly.
    #[inline]
    pub(crate) fn long_normal(&self) -> DVec3 {
        IVec3::from_array(self.normal).as_dvec3()
    }

    /// The normal, one unit long.
    pub fn normal(&self) -> DVec3 {
        let long = self.long_normal();
        long / long.length()
    }

    /// How far along its normal the plane is from the origin.
    pub fn distance(&self) -> f64 {
        self.d as f64 / self.long_normal().length()
    }

    /// How far `point` is in front of the plane; negative behind it.
    pub fn distance_to(&self, point: DVec3) -> f64 {
        let long = self.long_normal();
        (long.dot(point) - self.d as f64) / long.length()
    }

    /// The point of the plane that is nearest to `point`.
    pub fn project(&self, point: DVec3) -> DVec3 {
        point - self.normal() * self.distance_to(point)
    }

    /// The same plane, facing the other way.
    #[inline]
    pub fn flipped(&self) -> Self {
        Self { normal: (-IVec3::from_array(self.normal)).to_array(), d: -self.d }
    }

    /// Whichever of this plane and its flip sorts later: one name for both ways of facing.
    #[inline]
    pub fn unsigned(&self) -> Self {
        let [a, b, c] = self.normal;
        if (a, b, c) > (0, 0, 0) { *self } else { self.flipped() }
    }

    /// The axis that the normal lies along, if it does.
    #[inline]
    pub fn axis(&self) -> Option<usize> {
        match self.normal {
            [_, 0, 0] => Some(0),
            [0, _, 0] => Some(1),
            [0, 0, _] => Some(2),
            _ => None,
        }
    }

    /// The axis that the normal is nearest to. Ties go to Y, then X.
    pub fn nearest_axis(&self) -> usize {
        let [x, y, z] = IVec3::from_array(self.normal).abs().to_array();
        if y >= x && y >= z {
            1
        } else if x >= z {
            0
        } else {
            2
        }
    }
}

impl TryFrom<(i64, i64, i64, i64)> for Plane {
    type Error = PlaneError;

    fn try_from((a, b, c, d): (i64, i64, i64, i64)) -> Result<Self, PlaneError> {
        Self::new(a, b, c, d)
    }
}

impl From<Plane> for (i64, i64, i64, i64) {
    fn from(plane: Plane) -> Self {
        plane.coefficients().into()
    }
}

impl fmt::Debug for Plane {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d] = self.coefficients();
        write!(formatter, "({a}, {b}, {c}, {d})")
    }
}
