//! One source of direct light, and how it falls off.

use std::f32::consts::PI;

use glam::Vec3;

use crate::{Source, aabb::Aabb, trace::FAR};

/// Less light than this is left out, so that a lamp does not reach the whole level.
const FAINTEST: f32 = 0.0004;

/// Quake adds its lights as the screen shows them, not as light. This power turns the sum into light.
pub(crate) const QUAKE_GAMMA: f32 = 2.2;

/// Less than this of Quake's full light is left out.
const FAINTEST_QUAKE: f32 = 1.0 / 400.0;

/// Larger numbers are read as this, so that sums of light stay finite.
pub(super) const BRIGHTEST: f64 = 1e7;

const SQUARE_METRE: f32 = 32.0 * 32.0;

/// The distance at which Quake's inverse falloffs have their full strength.
const QUAKE_UNIT: f32 = 128.0;

/// The share of its reach over which a lamp fades out.
const FADE: f32 = 0.2;

/// Quake's light keeps half its strength at the flattest angle, so a wall that lies along it would be lit or not by
/// rounding. That half fades out below these cosines. A lamp's is small, as lamps are hung very close to walls.
const GRAZING_SUN: f32 = 0.15;
const GRAZING_LAMP: f32 = 0.005;

/// How light weakens with distance. Each number scales the distance first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Falloff {
    /// `1 / (π r²)`, in metres.
    Physical,
    /// Reaches nothing at a distance of one over the number.
    Linear(f32),
    Inverse(f32),
    InverseSquare(f32),
    /// An inverse square that is never stronger than one.
    Softened(f32),
    None,
    /// No falloff, and it only raises other light to its own level.
    Least,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shape {
    Ball {
        centre: Vec3,
        radius: f32,
    },
    /// `spread` is the tangent of its angular radius.
    Sun {
        toward: Vec3,
        spread: f32,
    },
}

/// A spot light's beam. The edges are cosines of half angles.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cone {
    pub axis: Vec3,
    pub outer: f32,
    pub inner: f32,
}

impl Cone {
    /// From the full angles, in degrees.
    pub fn new(axis: Vec3, outer: f32, inner: f32) -> Self {
        let cosine = |degrees: f32| (degrees.clamp(0.0, 360.0).to_radians() / 2.0).cos();
        Self { axis, outer: cosine(outer), inner: cosine(inner).max(cosine(outer) + 1e-6) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lamp {
    pub shape: Shape,
    pub cone: Option<Cone>,
    pub falloff: Falloff,
    /// Colour and strength, before the falloff.
    pub power: Vec3,
    /// For an imported light, how much the angle of arrival counts. Such a light is summed in Quake's way.
    pub quake: Option<f32>,
    /// Where its light ends.
    pub reach: f32,
    /// Whose slots it goes into, if it is dynamic.
    pub source: Option<Source>,
}

impl Lamp {
    /// A static sun that shines along `direction` and looks `width` degrees wide.
    pub fn sun(direction: Vec3, width: f32, power: Vec3) -> Self {
        let shape = Shape::Sun { toward: -direction, spread: (width.min(90.0) / 2.0).to_radians().tan() };
        Self { shape, cone: None, falloff: Falloff::None, power, quake: None, reach: FAR, source: None }
    }

    /// The distance past which it gives nothing.
    #[inline]
    pub fn range(&self) -> f32 {
        if matches!(self.falloff, Falloff::Linear(_)) { self.reach * (1.0 - FADE) } else { self.reach }
    }

    /// Brings `reach` in to where the light is too faint to see.
    pub fn limited(self) -> Self {
        let times = self.power.abs().max_element() / if self.quake.is_some() { FAINTEST_QUAKE } else { FAINTEST };
        let natural = match self.falloff {
            Falloff::Physical => (times * SQUARE_METRE / PI).sqrt(),
            Falloff::Linear(rate) => 1.0 / rate / (1.0 - FADE),
            Falloff::Inverse(rate) => times * QUAKE_UNIT / rate,
            Falloff::InverseSquare(rate) | Falloff::Softened(rate) => times.sqrt() * QUAKE_UNIT / rate,
            Falloff::None | Falloff::Least => FAR,
        };
        Self { reach: self.reach.min(natural), ..self }
    }

    /// The same for equal lamps, in every run.
    pub fn digest(&self) -> u64 {
        let (shape, vector, size) = match self.shape {
            Shape::Ball { centre, radius } => (0.0, centre, radius),
            Shape::Sun { toward, spread } => (1.0, toward, spread),
        };
        let falloff = match self.falloff {
            Falloff::Physical => [0.0, 0.0],
            Falloff::Linear(rate) => [1.0, rate],
            Falloff::Inverse(rate) => [2.0, rate],
            Falloff::InverseSquare(rate) => [3.0, rate],
            Falloff::Softened(rate) => [4.0, rate],
            Falloff::None => [5.0, 0.0],
            Falloff::Least => [6.0, 0.0],
        };
        let cone = self.cone.unwrap_or(Cone { axis: Vec3::ZERO, outer: 0.0, inner: 0.0 });
        let numbers = [
            vector.extend(size).to_array(),
            cone.axis.extend(cone.outer).to_array(),
            self.power.extend(self.reach).to_array(),
            [falloff[0], falloff[1], cone.inner, self.quake.unwrap_or(-1.0) + 4.0 * shape],
        ];
        xxhash_rust::xxh3::xxh3_64_with_seed(bytemuck::cast_slice(&numbers), self.source.map_or(0, |source| !source.0))
    }

    /// Where the light seems to be from `point`.
    pub fn position_from(&self, point: Vec3) -> Vec3 {
        match self.shape {
            Shape::Ball { centre, .. } => centre,
            Shape::Sun { toward, .. } => point + toward * FAR,
        }
    }

    pub fn is_soft(&self) -> bool {
        matches!(self.shape, Shape::Ball { radius: size, .. } | Shape::Sun { spread: size, .. } if size > 0.0)
    }

    /// Whether any of its light could get into `bounds`, shadows aside.
    #[inline]
    pub fn is_in_range(&self, bounds: &Aabb) -> bool {
        match self.shape {
            Shape::Ball { centre, .. } => bounds.distance_squared(&Aabb::at(centre)) < self.range().powi(2),
            Shape::Sun { .. } => true,
        }
    }

    /// Round all that it can light.
    pub fn bounds(&self) -> Aabb {
        match self.shape {
            Shape::Ball { centre, .. } => Aabb::at(centre).grown(self.range()),
            Shape::Sun { .. } => Aabb::at(Vec3::ZERO).grown(FAR),
        }
    }

    /// Round all of `level` that something in `obstacle` could shade.
    pub fn shadow_of(&self, obstacle: &Aabb, level: &Aabb) -> Aabb {
        let Shape::Sun { toward, spread } = self.shape else {
            return self.bounds().intersection(obstacle.grown(self.range()));
        };
        let room = Vec3::select(toward.cmplt(Vec3::ZERO), level.max - obstacle.min, obstacle.max - level.min);
        let length = (room.max(Vec3::ONE) / (toward.abs() - spread).max(Vec3::splat(1e-6))).min_element().min(FAR);
        let end = Aabb { min: obstacle.min - toward * length, max: obstacle.max - toward * length };
        obstacle.union(end.grown(spread * length))
    }

    /// Whether something in `obstacle` could shade something in `bounds`.
    pub fn passes(&self, obstacle: &Aabb, bounds: &Aabb) -> bool {
        let margin = match self.shape {
            Shape::Ball { radius, .. } => radius,
            Shape::Sun { spread, .. } => spread * obstacle.union(*bounds).half_area().sqrt() * 2.0,
        };
        bounds.sweeps(self.position_from(bounds.centre()) - bounds.centre(), &obstacle.grown(margin))
    }

    /// The unit direction to the light, and what its power is multiplied by on a surface facing it.
    #[inline]
    pub fn arriving(&self, point: Vec3) -> (Vec3, f32) {
        let (centre, radius) = match self.shape {
            Shape::Ball { centre, radius } => (centre, radius),
            Shape::Sun { toward, .. } => return (toward, 1.0),
        };
        let distance = centre.distance(point).max(1e-3);
        let toward = (centre - point) * distance.recip();
        let strength = match self.falloff {
            Falloff::Physical => SQUARE_METRE / PI / distance.max(radius).max(1.0).powi(2),
            Falloff::Linear(rate) => (1.0 - distance * rate).max(0.0),
            Falloff::Inverse(rate) => QUAKE_UNIT / (distance * rate).max(1.0),
            Falloff::InverseSquare(rate) => (QUAKE_UNIT / (distance * rate).max(1.0)).powi(2),
            Falloff::Softened(rate) => (QUAKE_UNIT / (distance * rate + QUAKE_UNIT)).powi(2),
            Falloff::None | Falloff::Least => 1.0,
        };
        let beam =
            self.cone.map_or(1.0, |cone| ease((-toward.dot(cone.axis) - cone.outer) / (cone.inner - cone.outer)));
        (toward, strength * beam * ease((1.0 - distance / self.reach) / FADE))
    }

    /// Whether a point is inside its beam, on a surface that faces it.
    #[inline]
    pub fn may_shine(&self, point: Vec3, normal: Vec3) -> bool {
        let toward = self.position_from(point) - point;
        toward.dot(normal) > 0.0 && self.cone.is_none_or(|cone| -toward.dot(cone.axis) > cone.outer * toward.length())
    }

    /// What is left of the light on a surface that it meets at an angle with this cosine.
    #[inline]
    pub fn slanted(&self, cosine: f32) -> f32 {
        let counts = self.quake.unwrap_or(1.0);
        let grazing = if matches!(self.shape, Shape::Sun { .. }) { GRAZING_SUN } else { GRAZING_LAMP };
        (1.0 - counts) * (cosine * grazing.recip()).clamp(0.0, 1.0) + counts * cosine.max(0.0)
    }
}

/// A smooth step from 0 to 1.
#[inline]
pub(crate) fn ease(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
