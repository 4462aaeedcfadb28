//! Closes the hairline gaps that rounding leaves between what an edit moved and what it did not.

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Brush, BrushId, Convex, Map, Plane, World};

/// No corner of a face is further than this, in units, from the plane that it is welded to.
pub const WELD_REACH: f64 = 1.0 / 64.0;
/// The cosine of the most that a weld may turn a face. It matters only for faces that are tiny.
const PARALLEL: f64 = 0.9995;

impl Plane {
    /// `other`, facing as this plane does, if faces of this plane that have `corners` may be welded to it.
    pub fn weld_onto(&self, other: &Self, corners: &[DVec3]) -> Option<Self> {
        let is_near = corners.iter().all(|&corner| other.distance_to(corner).abs() <= WELD_REACH);
        let cosine = is_near.then(|| self.normal().dot(other.normal())).filter(|cosine| cosine.abs() > PARALLEL)?;
        Some(if cosine > 0.0 { *other } else { other.flipped() })
    }

    /// Whether it lies along an axis at a whole distance. Such a plane is never welded to another.
    pub fn is_on_grid(&self) -> bool {
        self.whole_normal().abs().element_sum() == 1
    }
}

/// The faces that an edit put on one new plane.
#[derive(Default)]
struct Loose {
    brushes: Vec<usize>,
    corners: Vec<DVec3>,
}

impl World {
    /// `edited`, which is this world's map after an edit, with each plane that the edit made moved onto that of an
    /// unchanged neighbour within [`WELD_REACH`]. A plane moves as a whole, so faces that abut go on abutting.
    pub fn weld(&self, edited: &Map) -> Map {
        let changes: Vec<_> = edited.brush_table().changes_since(self.map.brush_table()).collect();
        let changed: FxHashSet<BrushId> = changes.iter().map(|change| change.id).collect();
        let (mut moved, mut loose) = (Vec::new(), FxHashMap::<Plane, Loose>::default());
        for (old, new) in changes.iter().filter_map(|change| Some((change.old, change.new?))) {
            let is_loose = |plane: &Plane| !plane.is_on_grid() && old.is_none_or(|old| old.face_on(plane).is_none());
            let Some(Ok(shape)) = new.faces.iter().any(|face| is_loose(&face.plane)).then(|| new.shape()) else {
                continue;
            };
            for face in shape.polygons().filter(|face| is_loose(face.plane())) {
                let entry = loose.entry(face.plane().unsigned()).or_default();
                entry.brushes.push(moved.len());
                entry.corners.extend(face.corners());
            }
            moved.push((new, self.planes_near(&shape, &changed)));
        }
        let welds: FxHashMap<Plane, Plane> = (loose.iter())
            .filter_map(|(plane, faces)| {
                let nearby = faces.brushes.iter().flat_map(|&index| &moved[index].1).copied().flatten();
                let targets = nearby.filter_map(|other| plane.weld_onto(other, &faces.corners));
                let best =
                    targets.min_by_key(|target| (target != plane, target.whole_normal().abs().element_sum(), *target));
                Some((*plane, best.filter(|target| target != plane)?))
            })
            .collect();
        let mut map = edited.clone();
        moved.iter().filter_map(|(brush, _)| welded(brush, &welds)).for_each(|brush| map.set_brush(brush));
        map
    }

    fn planes_near(&self, shape: &Convex, changed: &FxHashSet<BrushId>) -> Vec<&[Plane]> {
        let mut planes = Vec::new();
        self.program.index.touching(&shape.bounds().grown(WELD_REACH), |other| {
            planes.extend((!changed.contains(&other.id)).then(|| other.convex.planes()));
        });
        planes
    }
}

/// `brush` on its welded planes, if any moved and it still has a volume. Its textures stay where they were.
fn welded(brush: &Brush, welds: &FxHashMap<Plane, Plane>) -> Option<Brush> {
    brush.faces.iter().find(|face| welds.contains_key(&face.plane.unsigned()))?;
    let mut brush = brush.clone();
    for face in &mut brush.faces {
        let Some(target) = welds.get(&face.plane.unsigned()) else { continue };
        let texels = face.look.uv.texel_map(&brush.kind.seen(&face.plane));
        face.plane = if face.plane == face.plane.unsigned() { *target } else { target.flipped() };
        face.look.uv = texels.on(&brush.kind.seen(&face.plane));
    }
    brush.shape().is_ok().then_some(brush)
}
