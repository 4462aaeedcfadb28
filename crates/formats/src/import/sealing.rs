//! Plugs the pinholes between an imported level and the outside.

use glam::DVec3;
use hammerite_core::{
    AirOnly, Brush, BrushKind, Cell, CellId, Convex, Entity, Group, Look, Map, Plane, Polygon, Properties,
    keys as core_keys,
};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Leak, Warning, is_hull, keys};

/// An opening narrower than this, in units, is a flaw of rounding and not a hole.
const PINHOLE: f64 = 1.0 / 8.0;
const PLUG_DEPTH: f64 = 1.0 / 16.0;
const PLUG_LAYER: &str = "Pinhole plugs";

/// Plugs the pinholes of `map`, unless it has a real hole.
pub(super) fn seal(map: &mut Map, warnings: &mut Vec<Warning>) -> Option<Leak> {
    let air = AirOnly::of(map);
    let occupied: FxHashSet<CellId> = occupants(&air).map(|(_, _, cell)| cell.id).collect();
    if occupied.is_empty() {
        return None;
    }
    let (outside, pinholes) = flood_outside(&air);
    if !outside.is_disjoint(&occupied) {
        return Leak::through(&air);
    }
    let mut inside = Inside { air: &air, outside: &outside, occupied: &occupied, known: FxHashMap::default() };
    let plugs: Vec<_> =
        pinholes.iter().filter(|pinhole| inside.holds(pinhole.inner)).filter_map(Pinhole::plug).collect();
    if let Some(DVec3 { x, y, z }) = plugs.first().map(Convex::centre) {
        let message = format!(
            "gaps to the outside under 1/8 unit wide were closed by the brushes of the layer \"{PLUG_LAYER}\": {}, \
             the first at {x:.0},{y:.0},{z:.0}",
            plugs.len()
        );
        warnings.push(Warning { line: None, message });
        add_plugs(map, &plugs);
    }
    None
}

/// The cells that reach the hull's own faces.
pub(super) fn rim(air: &AirOnly) -> Vec<Cell<'_>> {
    let hulls = air.map().brushes().filter(|brush| is_hull(brush));
    let planes: Vec<Plane> = hulls.flat_map(|hull| &hull.faces).map(|face| face.plane).collect();
    air.cells().filter(|cell| cell.shape.planes().iter().any(|plane| planes.contains(plane))).collect()
}

/// The entities that must be inside, each with its position and the cell that it is in.
pub(super) fn occupants(air: &AirOnly) -> impl Iterator<Item = (&Entity, DVec3, Cell<'_>)> {
    let counted =
        air.map().entities.iter().filter(|entity| entity.properties.flag(core_keys::EDITOR_IGNORED) != Some(true));
    counted.filter_map(|entity| Some((&**entity, entity.position?, air.cell_at(entity.position?)?)))
}

pub(super) fn is_wide(opening: &Polygon) -> bool {
    if opening.area() >= PINHOLE * opening.bounds().size().length() {
        return true;
    }
    let corners = opening.corners();
    let is_wide_from = |(&a, &b): (&DVec3, &DVec3)| {
        corners
            .iter()
            .any(|&corner| (corner - a).cross(b - a).length_squared() >= PINHOLE * PINHOLE * a.distance_squared(b))
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).all(is_wide_from)
}

/// A narrow opening out of the outside.
struct Pinhole<'a> {
    outer: Cell<'a>,
    inner: Cell<'a>,
    /// Faces the outer cell.
    plane: Plane,
}

/// The cells that wide openings join to the rim, and the narrow openings from them to other cells.
fn flood_outside(air: &AirOnly) -> (FxHashSet<CellId>, Vec<Pinhole<'_>>) {
    let (mut front, mut pinholes) = (rim(air), Vec::new());
    let mut outside: FxHashSet<CellId> = front.iter().map(|cell| cell.id).collect();
    while !front.is_empty() {
        let onward = front.par_iter().flat_map_iter(|&outer| {
            let neighbours = air.neighbours(outer, |cell| !outside.contains(&cell)).into_iter();
            neighbours.map(move |(inner, opening)| {
                (is_wide(&opening), Pinhole { outer, inner, plane: opening.plane().flipped() })
            })
        });
        let onward: Vec<_> = onward.collect();
        front.clear();
        for (is_wide, opening) in onward {
            if !is_wide {
                pinholes.push(opening);
            } else if outside.insert(opening.inner.id) {
                front.push(opening.inner);
            }
        }
    }
    pinholes.retain(|pinhole| !outside.contains(&pinhole.inner.id));
    (outside, pinholes)
}

/// Which cells an entity can reach without going outside. Only as much is walked as it takes to tell.
struct Inside<'a> {
    air: &'a AirOnly,
    outside: &'a FxHashSet<CellId>,
    occupied: &'a FxHashSet<CellId>,
    known: FxHashMap<CellId, bool>,
}

impl<'a> Inside<'a> {
    fn holds(&mut self, start: Cell<'a>) -> bool {
        let (mut seen, mut pending) = (FxHashSet::from_iter([start.id]), std::collections::VecDeque::from([start]));
        let verdict = loop {
            let Some(cell) = pending.pop_front() else { break false };
            if let Some(verdict) =
                self.occupied.contains(&cell.id).then_some(true).or(self.known.get(&cell.id).copied())
            {
                break verdict;
            }
            let next = self.air.neighbours(cell, |cell| !self.outside.contains(&cell) && !seen.contains(&cell));
            pending.extend(next.into_iter().map(|(next, _)| next).filter(|next| seen.insert(next.id)));
        };
        self.known.extend(seen.into_iter().map(|cell| (cell, verdict)));
        verdict
    }
}

impl Pinhole<'_> {
    /// A thin plate over it. It lies in the outer cell, so it takes nothing from the level.
    fn plug(&self) -> Option<Convex> {
        let back = self.plane.pushed(PLUG_DEPTH).ok()?;
        let sides = self.inner.shape.planes().iter().filter(|&&plane| plane != self.plane);
        sides.chain([&back]).try_fold(self.outer.shape.clone(), Convex::clipped)
    }
}

fn add_plugs(map: &mut Map, plugs: &[Convex]) {
    let (id, properties) = (map.new_id(), Properties::default().with(keys::PLUG, true));
    map.groups.set(Group { id, name: PLUG_LAYER.into(), layer: true, properties: properties.clone(), group: None });
    for plug in plugs {
        let brush =
            Brush::new(BrushKind::Solid, plug.planes().iter().copied(), &Look { hidden: true, ..Look::default() });
        map.push_brush(Brush { group: Some(id), properties: properties.clone(), ..brush });
    }
}
