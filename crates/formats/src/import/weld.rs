//! Makes planes that are all but the same exactly the same, so that faces which were meant to meet do.

use glam::DVec3;
use hammerite_core::{Convex, Plane, WELD_REACH};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::boxes::Boxes;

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
            if let Some(target) =
                targets.find(|target| plane.weld_onto(target, &faces.corners).is_some() && is_free(target))
            {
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

/// Lower for simpler planes.
fn rank(plane: &Plane) -> (i64, Plane) {
    (plane.whole_normal().abs().element_sum(), plane.unsigned())
}

/// All but the planes at a whole distance along an axis, which stay where they are.
fn loose_planes(solids: &[&Convex]) -> FxHashMap<Plane, Loose> {
    let faces_of = |solid: &&Convex| -> Vec<_> {
        let loose = solid.planes().iter().filter(|plane| !plane.is_on_grid());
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
    let own_rank = rank(plane);
    let neighbours = faces.solids.iter().flat_map(|&solid| boxes.touching(solids[solid].bounds().grown(WELD_REACH)));
    let planes = neighbours.flat_map(|neighbour| solids[neighbour].planes());
    let mut choices: Vec<Plane> = planes
        .filter(|other| rank(other) < own_rank)
        .filter_map(|other| plane.weld_onto(other, &faces.corners))
        .collect();
    choices.sort_unstable_by_key(rank);
    choices.dedup();
    choices
}
