//! A point is where three planes meet. Floats answer most questions about it, and integers the rest.

use glam::DVec3;

use super::{Plane, Side};

/// The most by which an estimate, or one term of a plane's equation at it, is off anywhere in the world.
pub(crate) const ESTIMATE_ERROR: f64 = 1.0 / (1_u64 << 31) as f64;

/// Points leave the exact geometry as whole multiples of one part in this of a unit.
const OUTPUT_STEPS: i128 = 1 << 26;

/// `[x, y, z] / w`, with `w` positive. Within the world `w` is below 2^81 and the rest below 2^98.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exact {
    pub xyz: [i128; 3],
    pub w: i128,
}

impl Exact {
    /// Where three planes meet, which must be at one point of the world.
    #[inline]
    pub fn meet([p, q, r]: [&Plane; 3]) -> Self {
        let (a, b, c) = (p.whole_normal(), q.whole_normal(), r.whole_normal());
        let (bc, ca, ab) = (b.cross(c), c.cross(a), a.cross(b));
        let wide = |left: i64, right: i64| i128::from(left) * i128::from(right);
        let w = wide(a.x, bc.x) + wide(a.y, bc.y) + wide(a.z, bc.z);
        debug_assert!(w != 0, "{p:?}, {q:?} and {r:?} do not meet in a point");
        let sign = if w < 0 { -1 } else { 1 };
        let part = |i: usize| wide(p.d() * sign, bc[i]) + wide(q.d() * sign, ca[i]) + wide(r.d() * sign, ab[i]);
        Self { xyz: [part(0), part(1), part(2)], w: w.abs() }
    }

    /// 1 in front of `plane`, -1 behind it and 0 on it.
    pub fn side(&self, plane: &Plane) -> i8 {
        let normal = plane.whole_normal();
        let along: i128 = (0..3).map(|i| i128::from(normal[i]) * self.xyz[i]).sum();
        along.cmp(&(i128::from(plane.d()) * self.w)) as i8
    }
}

/// A float that is within [`ESTIMATE_ERROR`] of an exact point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub at: DVec3,
    /// A denominator of the point. It is on a plane, or else misses the plane's equation by `1 / weight` at least.
    pub weight: f64,
}

impl Estimate {
    /// Cramer's rule. The cross products are exact in floats, so only the last sums can cancel.
    #[inline]
    pub fn meet(planes @ [p, q, r]: [&Plane; 3]) -> Self {
        // Three roundings of terms that are this many times the result stay under half of `ESTIMATE_ERROR`.
        const MOST_CANCELLATION: f64 = (1 << 19) as f64;
        let (a, b, c) = (p.long_normal(), q.long_normal(), r.long_normal());
        let bc = b.cross(c);
        let (x, y, z, w) = (bc * p.d() as f64, c.cross(a) * q.d() as f64, a.cross(b) * r.d() as f64, a * bc);
        let (at, weight) = ((x + y + z) / w.element_sum(), w.element_sum().abs());
        let terms = x.abs() + y.abs() + z.abs() + (at.abs() + 1.0) * w.abs().element_sum();
        if terms.cmplt(DVec3::splat(MOST_CANCELLATION * weight)).all() {
            Self { at, weight }
        } else {
            Self::careful(planes)
        }
    }

    #[inline(never)]
    fn careful(planes: [&Plane; 3]) -> Self {
        let Exact { xyz: [x, y, z], w } = Exact::meet(planes);
        Self { at: DVec3::new(to_float(x), to_float(y), to_float(z)) / to_float(w), weight: to_float(w) }
    }

    /// The point on the output grid: the same bits whichever three planes name it.
    #[inline]
    pub fn rounded<'a>(&self, planes: impl FnOnce() -> [&'a Plane; 3]) -> DVec3 {
        const STEPS: f64 = OUTPUT_STEPS as f64;
        // Adding this pushes the fraction out of a float, which rounds it, and leaves no negative zero.
        const ROUNDER: f64 = 1.5 * (1_u64 << 52) as f64;
        let steps = self.at * STEPS;
        let nearest = steps + ROUNDER - ROUNDER;
        if (nearest - steps).abs().max_element() < 0.5 - ESTIMATE_ERROR * STEPS {
            return nearest / STEPS;
        }
        let Exact { xyz, w } = Exact::meet(planes());
        DVec3::from_array(xyz.map(|part| (2 * part * OUTPUT_STEPS + w).div_euclid(2 * w) as i64 as f64)) / STEPS
    }
}

/// Good to two units in the last place, and several times quicker than a cast.
#[inline]
pub(crate) fn to_float(value: i128) -> f64 {
    if let Ok(narrow) = i64::try_from(value) {
        return narrow as f64;
    }
    const LOW_BITS: u32 = 52;
    ((value >> LOW_BITS) as i64 as f64) * (1_u64 << LOW_BITS) as f64 + ((value as i64) & ((1 << LOW_BITS) - 1)) as f64
}

/// The least and the greatest sign of some points.
#[derive(Clone, Copy)]
pub(crate) struct Range(pub i8, pub i8);

impl Range {
    pub fn of(signs: impl Iterator<Item = i8>) -> Self {
        signs.fold(Self(1, -1), |range, sign| Self(range.0.min(sign), range.1.max(sign)))
    }

    #[inline]
    pub fn side(self) -> Side {
        match (self.0 < 0, self.1 > 0) {
            (true, true) => Side::Across,
            (false, true) => Side::Front,
            (true, false) => Side::Behind,
            (false, false) => Side::Within,
        }
    }
}

/// A plane made ready for testing many points.
#[derive(Clone, Copy)]
pub(crate) struct Knife<'a> {
    plane: &'a Plane,
    normal: DVec3,
    d: f64,
    doubt: f64,
}

impl<'a> Knife<'a> {
    #[inline]
    pub fn new(plane: &'a Plane) -> Self {
        let normal = plane.long_normal();
        Self { plane, normal, d: plane.d() as f64, doubt: normal.abs().element_sum() * ESTIMATE_ERROR }
    }

    /// 1 if the point is in front, -1 behind and 0 on the plane. `planes` are the three that make the point.
    #[inline]
    pub fn side<'p>(&self, point: &Estimate, planes: impl FnOnce() -> [&'p Plane; 3]) -> i8 {
        let sign = self.float_sign(self.normal.dot(point.at));
        if (self.doubt * point.weight < 0.4) | (sign != 0) { sign } else { self.exact_side(planes()) }
    }

    /// The least and the greatest sign of `points`, if floats can tell. It does not branch on each point.
    #[inline]
    pub fn range(&self, points: impl Iterator<Item = Estimate>) -> Option<Range> {
        let (mut least, mut greatest, mut heaviest) = (f64::MAX, f64::MIN, 0.0);
        for point in points {
            let value = self.normal.dot(point.at);
            least = if value < least { value } else { least };
            greatest = if value > greatest { value } else { greatest };
            heaviest = if point.weight > heaviest { point.weight } else { heaviest };
        }
        let range = Range(self.float_sign(least), self.float_sign(greatest));
        ((self.doubt * heaviest < 0.4) | ((range.0 != 0) & (range.1 != 0))).then_some(range)
    }

    #[inline]
    fn float_sign(&self, along_normal: f64) -> i8 {
        let value = along_normal - self.d;
        i8::from(value > self.doubt) - i8::from(value < -self.doubt)
    }

    #[inline(never)]
    fn exact_side(&self, planes: [&Plane; 3]) -> i8 {
        let own = self.plane.unsigned();
        if planes.iter().any(|plane| plane.unsigned() == own) { 0 } else { Exact::meet(planes).side(self.plane) }
    }
}
