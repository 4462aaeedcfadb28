//! Faces that almost meet, and so leave a crack, a skin of rock or a sliver of wall.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;
use hammerite_core::{Brush, BrushId, Convex, Edit, Plane, Polygon, World};
use rayon::prelude::*;

use super::{Changes, Finding, is_lived_in};

/// Faces that are closer than this, in units, were meant to meet.
pub const NEAR: f64 = 1.0 / 8.0;
/// The cosine of the widest angle at which two faces are taken as parallel.
const PARALLEL: f64 = 0.9999;
/// Faces that share less than this, in square units, only graze each other.
const LEAST_AREA: f64 = 1.0;

#[derive(Default)]
pub struct NearMisses(BTreeMap<[BrushId; 2], Vec<Miss>>);

struct Miss {
    finding: Finding,
    /// Between the two faces, and on each side of them. A miss that no air is beside does no harm.
    probes: [DVec3; 3],
}

impl NearMisses {
    pub fn follow(&mut self, changes: &Changes) {
        let world = changes.new;
        self.0.retain(|pair, _| !pair.iter().any(|id| changes.brushes.contains(id)));
        let pairs_of = |&id: &BrushId| {
            let near = structural(world, id).map(|shape| world.brushes_touching(shape.bounds().grown(NEAR)));
            near.into_iter()
                .flatten()
                .filter(move |&other| other != id)
                .map(move |other| [id.min(other), id.max(other)])
        };
        let pairs: BTreeSet<[BrushId; 2]> = changes.brushes.par_iter().flat_map_iter(pairs_of).collect();
        let found = pairs.into_par_iter().map(|pair| (pair, misses(world, pair)));
        self.0.par_extend(found.filter(|(_, misses)| !misses.is_empty()));
    }

    pub fn findings<'a>(&'a self, world: &World) -> impl Iterator<Item = &'a Finding> {
        let matters = |miss: &&Miss| miss.probes.iter().any(|&point| is_lived_in(world, point));
        self.0.values().flatten().filter(matters).map(|miss| &miss.finding)
    }
}

fn structural(world: &World, id: BrushId) -> Option<&Convex> {
    world.shape(id).filter(|_| world.map().brush(id).is_some_and(|brush| brush.kind.is_structural()))
}

fn misses(world: &World, mut pair: [BrushId; 2]) -> Vec<Miss> {
    pair.sort_by_key(|&id| world.map().order_of(id));
    let [Some(earlier), Some(later)] = pair.map(|id| structural(world, id)) else { return Vec::new() };
    let normals: Vec<DVec3> = earlier.planes().iter().map(Plane::normal).collect();
    let mut found = Vec::new();
    for own in later.planes() {
        let normal = own.normal();
        let parallel = earlier.planes().iter().zip(&normals).filter(|(_, other)| other.dot(normal).abs() > PARALLEL);
        for (other, _) in parallel.filter(|(other, _)| other.unsigned() != own.unsigned()) {
            found.extend(shared_part([later, earlier], [own, other]).map(|part| miss(world, pair, &part, other)));
        }
    }
    found
}

/// The part of one brush's face that lies over the other's, if all of that is near.
fn shared_part([shape, beside]: [&Convex; 2], [own, other]: [&Plane; 2]) -> Option<Polygon> {
    let overlap = shape.bounds().grown(NEAR).intersection(&beside.bounds().grown(NEAR));
    if other.distance_to(own.project(overlap.centre())).abs() > NEAR + 0.02 * overlap.size().length() {
        return None;
    }
    let mut sides = beside.planes().iter().filter(|plane| *plane != other);
    let part = sides.try_fold(shape.face_on(own)?, Polygon::clipped)?;
    (part.area() >= LEAST_AREA && widest(&part, other).abs() < NEAR - 1e-9).then_some(part)
}

/// How far in front of `plane` the furthest corner of `part` is.
fn widest(part: &Polygon, plane: &Plane) -> f64 {
    let heights = part.corners().into_iter().map(|corner| plane.distance_to(corner));
    heights.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
}

fn miss(world: &World, [earlier, later]: [BrushId; 2], part: &Polygon, other: &Plane) -> Miss {
    let (own, width) = (part.plane(), widest(part, other));
    let faces_it = own.normal().dot(other.normal()) < 0.0;
    let size = format!("{:.*} units", (1.0 - width.abs().log10()).clamp(2.0, 12.0) as usize + 1, width.abs());
    let fault = match (faces_it, width > 0.0) {
        (true, true) => format!("have a gap of {size} between them"),
        (true, false) => format!("overlap by only {size}"),
        (false, _) => format!("have faces that are {size} out of line"),
    };
    let between = part.centre().midpoint(other.project(part.centre()));
    let snapped = world.map().brush(later).and_then(|brush| {
        let mut brush = Brush::clone(brush);
        let face = brush.face_on(own)?;
        brush.faces[face].plane = if faces_it { other.flipped() } else { *other };
        brush.shape().is_ok().then_some(Edit::SetBrush(brush))
    });
    let message = format!("brushes {earlier} and {later} {fault}; they were probably meant to meet.");
    Miss {
        finding: Finding::warning(message, [earlier.0, later.0], Some(between)).fixed_by("Make them meet", snapped),
        probes: [0.0, NEAR, -NEAR].map(|off| between + own.normal() * off),
    }
}
