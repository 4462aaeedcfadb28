//! Makes planes that are all but the same exactly the same, so that faces which were meant to meet do.

use glam::DVec3;
use hammerite_core::{Convex, Plane};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::boxes::Boxes;

/// No corner of a face is further than this from the plane that it is welded to.
const REACH: f64 = 1.0 / 64.0;
/// The cosine of the most that a face may be turned. It matters only for faces that are tiny.
const PARALLEL: f64 = 0.9995;

/// The plane that replaces each welded one. Both are [`Plane::unsigned`], but for facing the same way.
pub(super) struct Welds(FxHashMap<Plane, Plane>);

/// A plane that might move, and every face on it.
#[derive(Default)]
struct Loose {
    solids: Vec<usize>,
    corners: Vec<DVec3>,
}

impl Welds {
    /// Each plane moves at most once, onto a simpler one that a neighbouring solid has.
    pub fn find(solids: &[&Convex]) -> Self {
        let boxes = Boxes::new(solids.iter().map(|solid| solid.bounds()));
        let mut loose: Vec<_> = loose_planes(solids).into_iter().collect();
        loose.sort_unstable_by_key(|(plane, _)| rank(plane));
        let choices: Vec<_> = loose.par_iter().map(|(plane, faces)| choices(plane, faces, solids, &boxes)).collect();
        let mut welds = Self(FxHashMap::default());
        for ((plane, faces), choices) in loose.iter().zip(choices) {
            let mut targets = choices.iter().map(|choice| welds.apply(choice));
            let is_free = |target: &Plane| {
                let flattens =
                    |own: &Plane| own.unsigned() != *plane && welds.apply(own).unsigned() == target.unsigned();
                !faces.solids.iter().any(|&solid| solids[solid].planes().iter().any(flattens))
            };
            if let Some(target) = targets.find(|target| faces.lies_on(target) && is_free(target)) {
                welds.0.insert(*plane, target);
            }
        }
        welds
    }

    pub fn apply(&self, plane: &Plane) -> Plane {
        match self.0.get(&plane.unsigned()) {
            Some(target) if plane.unsigned() == *plane => *target,
            Some(target) => target.flipped(),
            None => *plane,
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

impl Loose {
    fn lies_on(&self, plane: &Plane) -> bool {
        self.corners.iter().all(|&corner| plane.distance_to(corner).abs() <= REACH)
    }
}

/// Lower for simpler planes.
fn rank(plane: &Plane) -> (i64, Plane) {
    (plane.whole_normal().abs().element_sum(), plane.unsigned())
}

/// All but the planes at a whole distance along an axis, which stay where they are.
fn loose_planes(solids: &[&Convex]) -> FxHashMap<Plane, Loose> {
    let faces_of = |solid: &&Convex| -> Vec<_> {
        let loose = solid.planes().iter().filter(|plane| rank(plane).0 > 1);
        loose.filter_map(|plane| Some((plane.unsigned(), solid.face_on(plane)?.corners()))).collect()
    };
    let mut loose = FxHashMap::<Plane, Loose>::default();
    for (index, faces) in solids.par_iter().map(faces_of).collect::<Vec<_>>().into_iter().enumerate() {
        for (plane, corners) in faces {
            let entry = loose.entry(plane).or_default();
            entry.solids.push(index);
            entry.corners.extend(corners);
        }
    }
    loose
}

/// The simpler planes of neighbours that `faces` lie on, the simplest first, facing as `plane` does.
fn choices(plane: &Plane, faces: &Loose, solids: &[&Convex], boxes: &Boxes) -> Vec<Plane> {
    let (own_rank, normal) = (rank(plane), plane.normal());
    let neighbours = faces.solids.iter().flat_map(|&solid| boxes.touching(solids[solid].bounds().grown(REACH)));
    let planes = neighbours.flat_map(|neighbour| solids[neighbour].planes());
    let mut choices: Vec<Plane> = planes
        .filter(|other| rank(other) < own_rank && faces.lies_on(other) && other.normal().dot(normal).abs() > PARALLEL)
        .map(|other| if other.normal().dot(normal) > 0.0 { *other } else { other.flipped() })
        .collect();
    choices.sort_unstable_by_key(rank);
    choices.dedup();
    choices
}
