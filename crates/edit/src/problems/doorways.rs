//! Doorways that are too small, and names that are on no doorway or on several.

use std::collections::BTreeMap;

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, Doorway, Edit, FaceId, Owner, Polygon, Value, World, keys::PORTAL_NAME};

use super::register::{Register, Users};
use super::{Changes, Finding, is_lived_in};
use crate::length_text;

/// On a face that a doorway is cut from: nobody is meant to walk through it.
pub const WINDOW: &str = "portal/window";
/// The width and height of the smallest doorway that a player walks through.
const LEAST: [f64; 2] = [32.0, 56.0];

#[derive(Default)]
pub struct Doorways {
    small: Vec<(Bounds, Finding)>,
    /// For each name, the faces that give it to a doorway, and where that is.
    names: Register<(FaceId, DVec3)>,
    lost_names: BTreeMap<BrushId, Vec<Finding>>,
}

impl Doorways {
    pub fn follow(&mut self, changes: &Changes) {
        let places = [changes.places.clone(), changes.regrouped()].concat();
        let near = |world: &World| places.iter().flat_map(|it| world.doorways_touching(*it)).collect::<Vec<_>>();
        let (before, now) = (near(changes.old), near(changes.new));
        let stale: Vec<Bounds> = before.iter().chain(&now).map(|doorway| doorway.bounds).collect();
        self.small.retain(|(bounds, _)| !changes.reaches(bounds) && !stale.contains(bounds));
        self.small.extend(now.iter().filter_map(|doorway| Some((doorway.bounds, too_small(doorway)?))));
        let order = |(bounds, _): &(Bounds, Finding)| [bounds.min, bounds.max].map(|corner| corner.to_array());
        self.small.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
        self.small.dedup();

        let mut brushes = changes.brushes_near();
        brushes.extend(before.iter().chain(&now).flat_map(|doorway| &doorway.faces).map(|face| face.brush));
        brushes.into_iter().for_each(|id| self.read_names(changes.new, id));
        self.names.judge(used_twice);
    }

    fn read_names(&mut self, world: &World, id: BrushId) {
        let (mut given, mut lost) = (Vec::new(), Vec::new());
        let faces = world.map().brush(id).into_iter().flat_map(|brush| brush.faces.iter().zip(0..));
        for (face, at) in faces.map(|(face, index)| (face, FaceId { brush: id, index })) {
            let Some(name) = face.properties.text(PORTAL_NAME) else { continue };
            let polygon = world.shape(id).and_then(|shape| shape.face_on(&face.plane));
            let mut doorways = polygon.as_ref().map_or_else(Vec::new, |it| world.doorways_touching(it.bounds()));
            doorways.retain(|doorway| doorway.faces.contains(&at));
            if doorways.is_empty() {
                let message = format!("the doorway name {name:?} is on a face of brush {id} that has no doorway.");
                let finding = Finding::warning(message, [id.0], polygon.as_ref().map(Polygon::centre));
                lost.push(finding.fixed_by("Remove name", Some(set_on(vec![at], PORTAL_NAME, None))));
            }
            doorways.retain(|doorway| naming_face(world, doorway) == Some(at));
            given.extend(doorways.iter().map(|doorway| (name, (at, doorway.bounds.centre()))));
        }
        self.names.set(id.0, given);
        if lost.is_empty() {
            self.lost_names.remove(&id)
        } else {
            self.lost_names.insert(id, lost)
        };
    }

    pub fn findings<'a>(&'a self, world: &World) -> impl Iterator<Item = &'a Finding> {
        let is_in_the_level =
            |bounds: &Bounds| world.room_at(bounds.centre()).is_none() || is_lived_in(world, bounds.centre());
        let small = self.small.iter().filter(move |(bounds, _)| is_in_the_level(bounds)).map(|(_, finding)| finding);
        self.names.findings().chain(self.lost_names.values().flatten()).chain(small)
    }
}

fn naming_face(world: &World, doorway: &Doorway) -> Option<FaceId> {
    let is_named = |id: &FaceId| world.map().face(*id).is_some_and(|face| face.properties.text(PORTAL_NAME).is_some());
    doorway.faces.iter().copied().find(is_named)
}

fn set_on(faces: Vec<FaceId>, key: &str, value: Option<Value>) -> Edit {
    Edit::SetProperty { owners: faces.into_iter().map(Owner::Face).collect(), key: key.into(), value }
}

fn used_twice(name: &str, users: &Users<(FaceId, DVec3)>) -> Option<Finding> {
    let doorways: Vec<&(FaceId, DVec3)> = users.values().flatten().collect();
    let (first, others) = doorways.split_first().filter(|(_, others)| !others.is_empty())?;
    let renamed = others.iter().filter(|(face, _)| *face != first.0).zip(2..);
    let renames: Vec<Edit> = renamed
        .map(|((face, _), number)| set_on(vec![*face], PORTAL_NAME, Some(format!("{name} {number}").into())))
        .collect();
    let message =
        format!("{} doorways are named {name:?}, so a game would open and shut them together.", doorways.len());
    let finding = Finding::warning(message, users.keys().copied(), Some(others[0].1));
    Some(finding.fixed_by("Number them", (!renames.is_empty()).then_some(Edit::All(renames))))
}

fn too_small(doorway: &Doorway) -> Option<Finding> {
    let normal = doorway.plane.normal();
    let is_hatch = normal.y.abs() > 0.7;
    let across = if is_hatch { DVec3::X.reject_from(normal) } else { DVec3::Y.cross(normal) }.normalize();
    let [width, height] = [across, normal.cross(across)].map(|axis| {
        let places = doorway.outline.as_flattened().iter().map(|corner| corner.dot(axis));
        places.clone().fold(f64::MIN, f64::max) - places.fold(f64::MAX, f64::min)
    });
    let least = if is_hatch { [LEAST[0]; 2] } else { LEAST };
    let fits = width > least[0] - 1e-6 && height > least[1] - 1e-6 && doorway.area > least[0] * least[1] - 1e-3;
    if fits || doorway.properties.flag(WINDOW) == Some(true) {
        return None;
    }
    let subject = doorway.name.as_ref().map_or("a doorway".into(), |name| format!("the doorway {name:?}"));
    let [width, height, least_width, least_height] = [width, height, least[0], least[1]].map(length_text);
    let message = format!(
        "{subject} is {width} by {height}, too small to walk through: a player needs {least_width} by {least_height}."
    );
    let ids = doorway.faces.iter().map(|face| face.brush.0);
    let mark = set_on(doorway.faces.iter().take(1).copied().collect(), WINDOW, Some(true.into()));
    Some(Finding::warning(message, ids, Some(doorway.bounds.centre())).fixed_by("Mark as a window", Some(mark)))
}
