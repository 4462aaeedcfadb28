//! The shapes that fill a box: wedges, cylinders, cones, spheres, arches and stairs.
//!
//! Each is made in a box of its own, from the origin to `size`, with Y up and Z ahead. Its corners are on a fine grid,
//! so its planes are exact and its pieces abut exactly.

use std::f64::consts::{PI, TAU};

use glam::{DAffine3, DMat3, DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::floor_plan::walls_of;
use super::positive;
use crate::{Bounds, BrushKind, Convex, EditError, Plane, ShapeError};

/// The least thickness of the rock between two turns of a spiral of air.
const SLAB: f64 = 8.0;

/// A shape that fills a box.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Primitive {
    /// The box itself.
    Box,
    /// A ramp that rises ahead. As air, it is the space over the ramp.
    Wedge,
    /// An upright cylinder. Its `sides` face the axes if they are a multiple of four.
    Cylinder { sides: u32 },
    /// An upright cone.
    Cone { sides: u32 },
    /// A ball with `sides` round its equator.
    Sphere { sides: u32 },
    /// Piers and a round head of `segments`, `thickness` thick. As air, it is the whole passage.
    Arch { segments: u32, thickness: f64 },
    /// Steps about `rise` high that climb ahead. As air, it is the `headroom` over them.
    Stairs { rise: f64, headroom: f64 },
    /// Steps that turn left by `degrees`, or right if negative, round a newel of radius `newel`. They fit a cylinder
    /// of as many `sides` exactly.
    Spiral { rise: f64, headroom: f64, degrees: f64, newel: f64, sides: u32 },
}

/// Where a [`Primitive`] stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stand {
    /// Its width, height and length.
    pub size: DVec3,
    /// From its own box to the world.
    pub to_world: DAffine3,
}

impl Stand {
    /// Filling `bounds`, with its top toward the axis `up` and its far end toward the axis `ahead`.
    pub fn filling(bounds: Bounds, up: DVec3, ahead: DVec3) -> Result<Self, EditError> {
        let is_axis = |way: DVec3| DVec3::AXES.contains(&way.abs());
        if !is_axis(up) || !is_axis(ahead) || up.dot(ahead) != 0.0 {
            return Err(EditError::refused("up and ahead must be two different axes, such as (0, 1, 0) and (0, 0, 1)"));
        }
        let axes = DMat3::from_cols(up.cross(ahead), up, ahead);
        let size = (axes.transpose() * bounds.size()).abs();
        Ok(Self { size, to_world: DAffine3::from_mat3_translation(axes, bounds.centre() - axes * size / 2.0) })
    }
}

type Pieces = Result<Vec<Vec<Plane>>, EditError>;

impl Primitive {
    /// The most sides round a cylinder, a cone or a spiral.
    pub const MOST_SIDES: u32 = 256;
    /// The most sides round a sphere, and the most segments of an arch.
    pub const MOST_FACETS: u32 = 64;
    /// The most steps of a stair.
    pub const MOST_STEPS: u32 = 256;

    /// What it is called.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Box => "Box",
            Self::Wedge => "Wedge",
            Self::Cylinder { .. } => "Cylinder",
            Self::Cone { .. } => "Cone",
            Self::Sphere { .. } => "Sphere",
            Self::Arch { .. } => "Arch",
            Self::Stairs { .. } => "Stairs",
            Self::Spiral { .. } => "Spiral stairs",
        }
    }

    /// The planes of its convex pieces, in the world. Some planes may cut nothing off.
    pub fn pieces(&self, stand: &Stand, kind: BrushKind) -> Pieces {
        let (size, is_air) = (stand.size, kind == BrushKind::Air);
        size.to_array().into_iter().try_for_each(|length| positive("a shape's size", length).map(drop))?;
        let air = |headroom: f64| is_air.then(|| positive("the headroom", headroom)).transpose();
        let pieces = match *self {
            Self::Box => vec![cuboid(DVec3::ZERO, size)?],
            Self::Wedge => vec![wedge(size, is_air)?],
            Self::Cylinder { sides } => vec![lathe(size, sides, &[(1.0, 0.0), (1.0, size.y)])?],
            Self::Cone { sides } => vec![lathe(size, sides, &[(1.0, 0.0), (0.0, size.y)])?],
            Self::Sphere { sides } => vec![sphere(size, counted("sides", sides, 3, Self::MOST_FACETS)?)?],
            Self::Arch { segments, thickness } => {
                let segments = counted("segments", segments, 2, Self::MOST_FACETS)?;
                arch(size, segments, (!is_air).then_some(thickness))?
            }
            Self::Stairs { rise, headroom } => stairs(size, &treads(size.y, rise, 1.0)?, air(headroom)?)?,
            Self::Spiral { rise, headroom, degrees, newel, sides } => {
                positive("a spiral's turn", degrees.abs())?;
                let treads = treads(size.y, rise, (degrees.abs() / 60.0).ceil())?;
                spiral(size, &treads, air(headroom)?, degrees, newel, sides)?
            }
        };
        let placed = |plane: Plane| Ok(plane.transformed(&stand.to_world, size / 2.0)?);
        pieces.into_iter().map(|planes| planes.into_iter().map(placed).collect()).collect()
    }
}

fn counted(what: &str, count: u32, least: u32, most: u32) -> Result<u32, EditError> {
    if (least..=most).contains(&count) {
        Ok(count)
    } else {
        Err(EditError::refused(format!("this shape can have {least} to {most} {what}, not {count}")))
    }
}

fn cuboid(min: DVec3, max: DVec3) -> Result<Vec<Plane>, EditError> {
    let sides = DVec3::AXES.into_iter().flat_map(|axis| [Plane::facing(axis, max), Plane::facing(-axis, min)]);
    Ok(sides.collect::<Result<_, _>>()?)
}

fn between(axis: DVec3, low: f64, high: f64) -> Result<[Plane; 2], EditError> {
    Ok([Plane::facing(axis, axis * high)?, Plane::facing(-axis, axis * low)?])
}

fn wedge(size: DVec3, is_air: bool) -> Result<Vec<Plane>, EditError> {
    let slope = Plane::through(DVec3::ZERO, size.with_x(0.0), size)?;
    Ok([cuboid(DVec3::ZERO, size)?, vec![if is_air { slope.flipped() } else { slope }]].concat())
}

fn on_circle(angle: f64) -> DVec2 {
    let (sine, cosine) = libm::sincos(angle);
    DVec2::new(cosine, sine)
}

/// A point of the unit circle, stretched by `half`, on the coarsest grid that keeps `sides` such points convex.
fn on_grid(unit: DVec2, half: DVec2, sides: u32) -> DVec2 {
    let bulge = half.min_element() * (1.0 - libm::cos(TAU / f64::from(sides)));
    let step = libm::exp2(libm::log2(bulge / 8.0).floor().clamp(-10.0, 0.0));
    // Mirror images must round alike, whatever the last bit of their sines.
    let unit = (unit * 1e9).round() / 1e9;
    DVec2::select(unit.abs().cmpeq(DVec2::ONE), unit * half, (unit * half / step).round() * step)
}

/// The polygon that fills the box from `-half` to `half`, anticlockwise.
fn ring(half: DVec2, sides: u32) -> Vec<DVec2> {
    let corners: Vec<_> = (0..sides).map(|side| on_circle(TAU * (f64::from(side) + 0.5) / f64::from(sides))).collect();
    let low = corners.iter().copied().fold(DVec2::MAX, DVec2::min);
    let high = corners.iter().copied().fold(DVec2::MIN, DVec2::max);
    corners.into_iter().map(|corner| on_grid((2.0 * corner - low - high) / (high - low), half, sides)).collect()
}

/// The solid whose section, at each `(scale, height)` of `profile`, is the box's ring at that scale.
fn lathe(size: DVec3, sides: u32, profile: &[(f64, f64)]) -> Result<Vec<Plane>, EditError> {
    let half = DVec2::new(size.x, size.z) / 2.0;
    let ring = ring(half, counted("sides", sides, 3, Primitive::MOST_SIDES)?);
    let point =
        |corner: DVec2, (scale, y): (f64, f64)| DVec3::new(half.x + corner.x * scale, y, half.y + corner.y * scale);
    let mut planes = between(DVec3::Y, 0.0, size.y)?.to_vec();
    for band in profile.windows(2) {
        for (&from, &to) in ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(from, to)| from != to) {
            let third = if band[0].0 > 0.0 { point(to, band[0]) } else { point(to, band[1]) };
            planes.push(Plane::through(point(from, band[0]), point(from, band[1]), third)?);
        }
    }
    Ok(planes)
}

/// Each band is the equator, scaled, so its facets are exactly flat.
fn sphere(size: DVec3, sides: u32) -> Result<Vec<Plane>, EditError> {
    let bands = 2 * sides.div_ceil(4);
    let level = |band: u32| {
        let unit = on_circle(PI * (f64::from(band) / f64::from(bands) - 0.5));
        ((unit.x * 256.0).round() / 256.0, size.y / 2.0 + on_grid(unit, DVec2::splat(size.y / 2.0), 2 * sides).y)
    };
    let mut profile: Vec<_> = (0..=bands).map(level).collect();
    profile.dedup();
    lathe(size, sides, &profile)
}

fn arch(size: DVec3, segments: u32, thickness: Option<f64>) -> Pieces {
    let half = DVec2::new(size.x / 2.0, size.y.min(size.x / 2.0));
    let spring = DVec2::new(half.x, size.y - half.y);
    let curve = |half: DVec2| {
        let head = (0..=segments).map(|step| on_circle(PI * f64::from(step) / f64::from(segments)));
        let head = head.map(|unit| spring + on_grid(unit, half, 2 * segments));
        let foot = |side: f64| (spring.y > 0.0).then_some(DVec2::new(spring.x + side * half.x, 0.0));
        foot(1.0).into_iter().chain(head).chain(foot(-1.0)).collect::<Vec<_>>()
    };
    let ends = between(DVec3::Z, 0.0, size.z)?;
    let prism = |outline: &[DVec2]| Ok([walls_of(outline)?, ends.to_vec()].concat());
    let outer = curve(half);
    let Some(thickness) = thickness else { return Ok(vec![prism(&outer)?]) };
    if positive("an arch's thickness", thickness)? >= half.min_element() {
        return Err(EditError::refused("the arch is too thick to have an opening"));
    }
    let inner = curve(half - thickness);
    outer.windows(2).zip(inner.windows(2)).map(|(out, within)| prism(&[out[0], out[1], within[1], within[0]])).collect()
}

/// The end of part number `index` of `length`, in `count` parts, to an eighth of a unit.
fn share(length: f64, index: usize, count: usize) -> f64 {
    if index == count { length } else { (length * index as f64 / count as f64 * 8.0).round() / 8.0 }
}

/// The height of the ground, and then of each step.
fn treads(height: f64, rise: f64, fewest: f64) -> Result<Vec<f64>, EditError> {
    let count = (height / positive("a step's rise", rise)?).ceil().max(fewest);
    let count = counted("steps", count as u32, 1, Primitive::MOST_STEPS)? as usize;
    Ok((0..=count).map(|step| share(height, step, count)).collect())
}

fn stairs(size: DVec3, treads: &[f64], headroom: Option<f64>) -> Pieces {
    let count = treads.len() - 1;
    let step = |step: usize| {
        let (near, far, tread) = (share(size.z, step, count), share(size.z, step + 1, count), treads[step + 1]);
        let (low, high) = headroom.map_or((0.0, tread), |headroom| (tread, tread + headroom.max(2.0 * treads[1])));
        cuboid(DVec3::new(0.0, low, near), DVec3::new(size.x, high, far))
    };
    (0..count).map(step).collect()
}

fn spiral(size: DVec3, treads: &[f64], headroom: Option<f64>, degrees: f64, newel: f64, sides: u32) -> Pieces {
    let (half, count) = (DVec2::new(size.x, size.z) / 2.0, treads.len() - 1);
    if !(0.0..half.min_element()).contains(&newel) {
        return Err(EditError::refused("the newel leaves no room for the steps"));
    }
    let drum = |size: DVec3| lathe(size, sides, &[(1.0, 0.0), (1.0, size.y)]);
    let (rim, centre) = (drum(size)?.split_off(2), size.with_y(0.0) / 2.0);
    let spoke = |step: usize| {
        let way = (on_circle(degrees.to_radians() * step as f64 / count as f64) * 1024.0).round();
        DVec3::new(-way.x * degrees.signum(), 0.0, way.y * degrees.signum())
    };
    let riser = |step: usize| Plane::through(centre, centre + spoke(step) * degrees.signum(), centre + DVec3::Y);
    let between_turns = size.y * 360.0 / degrees.abs() - treads[1] - SLAB;
    let mut pieces = Vec::new();
    for step in 0..count {
        let mut planes = [&rim[..], &[riser(step)?, riser(step + 1)?.flipped()]].concat();
        let tread = treads[step + 1];
        if let Some(headroom) = headroom {
            let headroom = headroom.min(between_turns.floor()).max(2.0 * treads[1]);
            planes.extend(between(DVec3::Y, tread, tread + headroom)?);
            let [from, to] = [step, step + 1].map(|step| centre + (spoke(step) * newel / 128.0).round() / 8.0);
            let chord = Plane::through(from, to, from + DVec3::Y).ok();
            planes.extend(chord.map(|chord| if chord.distance_to(centre) > 0.0 { chord } else { chord.flipped() }));
        } else {
            planes.extend(between(DVec3::Y, treads[step.saturating_sub(1)], tread)?);
        }
        pieces.push(planes);
    }
    if headroom.is_none() && newel > 0.0 {
        let shift = DAffine3::from_translation(centre - DVec3::new(newel, 0.0, newel));
        let column = drum(DVec3::new(2.0 * newel, size.y, 2.0 * newel))?;
        pieces.push(column.iter().map(|plane| plane.transformed(&shift, centre)).collect::<Result<_, _>>()?);
    }
    Ok(pieces)
}

impl Convex {
    /// Those of `planes` that are its faces, each once, in the order given. There are none if they enclose nothing.
    pub fn needed(planes: Vec<Plane>) -> Result<Vec<Plane>, ShapeError> {
        let mut faces: rustc_hash::FxHashSet<Plane> = match Self::new(planes.iter().copied()) {
            Err(ShapeError::NoVolume) => return Ok(Vec::new()),
            shape => shape?.planes().iter().copied().collect(),
        };
        Ok(planes.into_iter().filter(|plane| faces.remove(plane)).collect())
    }
}
