//! Rooms and doorways as a designer meets them: listed, selected and named.

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::{Bounds, BrushId, Doorway, Edit, FaceId, Owner, Room, UNITS_PER_METRE, World, keys};

use crate::{Editor, Object, Selection};

/// A room or a doorway.
#[derive(Clone, Debug, PartialEq)]
pub struct Space {
    /// The name that it was given.
    pub name: Option<String>,
    /// Its name, or else words that tell it from others.
    pub title: String,
    /// Its volume or its area, in words.
    pub measure: String,
    /// The box round it.
    pub bounds: Bounds,
    /// What it is.
    pub kind: SpaceKind,
}

/// What a [`Space`] is, and what it is made of.
#[derive(Clone, Debug, PartialEq)]
pub enum SpaceKind {
    /// Air that is joined by open surfaces.
    Room {
        /// Its air brushes.
        brushes: Vec<BrushId>,
        /// Whether it is under the sky.
        exterior: bool,
    },
    /// An opening between rooms.
    Doorway {
        /// The faces that it was cut from.
        faces: Vec<FaceId>,
    },
}

fn title_of(room: &Room) -> String {
    room.name.clone().unwrap_or_else(|| format!("Room {}", room.id.brush()))
}

impl Space {
    pub(crate) fn of_room(room: &Room) -> Self {
        Self {
            name: room.name.clone(),
            title: title_of(room),
            measure: format!("{:.0} m³", room.volume / UNITS_PER_METRE.powi(3)),
            bounds: room.bounds,
            kind: SpaceKind::Room { brushes: room.brushes.clone(), exterior: room.exterior },
        }
    }

    /// `None` in the void. This walks the level once for each world.
    pub(crate) fn of_doorway(world: &World, doorway: &Doorway) -> Option<Self> {
        let [a, b] = doorway.rooms.map(|id| Some(&world.rooms()[world.room_index(id)?]).filter(|room| !room.void));
        let between = format!("{} – {}", title_of(a?), title_of(b?));
        let area = format!("{:.1} m²", doorway.area / UNITS_PER_METRE.powi(2));
        Some(Self {
            name: doorway.name.clone(),
            title: doorway.name.clone().unwrap_or(between),
            measure: if doorway.is_loop() { format!("loop · {area}") } else { area },
            bounds: doorway.bounds,
            kind: SpaceKind::Doorway { faces: doorway.faces.clone() },
        })
    }

    /// Whether the selection has its first brush, or one of its faces.
    pub fn is_in(&self, selection: &Selection) -> bool {
        match &self.kind {
            SpaceKind::Room { brushes, .. } => brushes.first().is_some_and(|&id| selection.contains(Object::Brush(id))),
            SpaceKind::Doorway { faces } => faces.iter().any(|face| selection.faces.contains(face)),
        }
    }
}

/// Whether `point` is air that is part of the level, and not the void round it.
pub(crate) fn is_lived_in(world: &World, point: DVec3) -> bool {
    world.room_at(point).is_some_and(|room| !world.is_void_room(room))
}

/// A point of the room's air, near its middle.
pub(crate) fn middle_of_room(world: &World, room: &Room) -> DVec3 {
    let centre = room.bounds.centre();
    if world.room_at(centre) == Some(room.id) {
        return centre;
    }
    let cells = world.cells_touching(room.bounds).into_iter().filter(|it| world.room_of_cell(it.id) == Some(room.id));
    cells.map(|cell| cell.shape).max_by(|a, b| a.volume().total_cmp(&b.volume())).map_or(centre, |cell| cell.centre())
}

fn listed(world: &World, query: &str) -> Vec<Space> {
    let rooms = world.rooms().iter().filter(|room| !room.void).map(Space::of_room);
    let doorways = world.doorways().iter().filter_map(|doorway| Space::of_doorway(world, doorway));
    let mut spaces: Vec<Space> = rooms.chain(doorways).filter(|it| it.title.to_lowercase().contains(query)).collect();
    spaces.sort_by_key(|space| (matches!(space.kind, SpaceKind::Doorway { .. }), space.name.is_none()));
    spaces
}

impl Editor {
    /// The rooms and then the doorways whose titles hold `query`, the named ones first. It follows in the background.
    pub fn spaces(&mut self, query: &str) -> Arc<Vec<Space>> {
        self.derive(self.world().clone(), query.trim().to_lowercase(), |world, query| listed(world, query))
    }

    /// Selects a room's air, or the face that bears a doorway's name.
    pub fn select_space(&mut self, space: &Space) {
        self.select(match &space.kind {
            SpaceKind::Room { brushes, .. } => {
                Selection::of(brushes.iter().map(|&id| Object::Brush(id)).filter(|brush| brush.is_in(self.map())))
            }
            SpaceKind::Doorway { faces } => Selection::of_faces(self.naming_face(faces)),
        });
    }

    /// Takes the name off every brush or face of `space`, and unless `name` is empty puts that on one.
    pub fn rename_space(&mut self, space: &Space, name: &str) {
        let (key, owners, bearer): (_, Vec<Owner>, _) = match &space.kind {
            SpaceKind::Room { brushes, .. } => {
                let owners = brushes.iter().copied().map(Owner::Brush);
                (keys::ROOM_NAME, owners.clone().collect(), owners.clone().next())
            }
            SpaceKind::Doorway { faces } => {
                let owners = faces.iter().copied().map(Owner::Face);
                (keys::PORTAL_NAME, owners.collect(), self.naming_face(faces).map(Owner::Face))
            }
        };
        let set = |owners, value| Edit::SetProperty { owners, key: key.into(), value };
        let value = (!name.is_empty()).then(|| name.into());
        self.apply("Rename", &Edit::All(vec![set(owners, None), set(bearer.into_iter().collect(), value)]));
    }
}
