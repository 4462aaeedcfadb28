//! Doorways.

use std::cmp::Reverse;

use glam::DVec3;

use crate::compiler::portals::doorways::{Finder, Piece};
use crate::compiler::walls::outline_of;
use crate::{Bounds, FaceId, Plane, Polygon, Properties, RoomId, World, keys};

/// One connected, flat opening with one room on each side.
#[derive(Clone, Debug, PartialEq)]
pub struct Doorway {
    /// The rooms behind and in front of `plane`.
    pub rooms: [RoomId; 2],
    /// Its `portal/name`.
    pub name: Option<String>,
    /// In square units.
    pub area: f64,
    /// The plane that it lies in.
    pub plane: Plane,
    /// The box round it.
    pub bounds: Bounds,
    /// Convex pieces that make it up, facing as `plane` does.
    pub polygons: Vec<Polygon>,
    /// The straight edges round it.
    pub outline: Vec<[DVec3; 2]>,
    /// The faces that it was cut from, latest brush first.
    pub faces: Vec<FaceId>,
    /// The properties of those faces. The latest that has a value gives it.
    pub properties: Properties,
}

impl Doorway {
    /// Whether it has the same room on both sides.
    pub fn is_loop(&self) -> bool {
        self.rooms[0] == self.rooms[1]
    }
}

impl World {
    /// How many doorways there are.
    pub fn doorway_count(&self) -> usize {
        self.portals.doorway_count
    }

    /// Every doorway, in an order that depends on the map alone. The first call walks the level.
    pub fn doorways(&self) -> &[Doorway] {
        self.on_demand.doorways.get_or_init(|| self.doorways_from(self.doorway_finder().all_pieces()))
    }

    /// The whole of each doorway whose box touches `bounds`.
    pub fn doorways_touching(&self, bounds: Bounds) -> Vec<Doorway> {
        let mut doorways = self.doorways_from(self.pieces_around(&bounds));
        doorways.retain(|doorway| doorway.bounds.touches(&bounds));
        doorways
    }

    pub(crate) fn doorway_finder(&self) -> Finder<'_> {
        Finder { walls: &self.walls, portals: &self.portals }
    }

    /// The faces of the doorway that `polygon` overlaps. There are none if it is all open.
    pub(super) fn doorway_faces_at(&self, polygon: &Polygon) -> Vec<FaceId> {
        let overlaps =
            |piece: &Piece| piece.plane == polygon.plane().unsigned() && piece.aperture.polygon.overlaps(polygon);
        let doorways = self.doorway_finder().group(self.pieces_around(&polygon.bounds()));
        doorways.iter().find(|pieces| pieces.iter().any(overlaps)).map_or_else(Vec::new, |pieces| self.faces_of(pieces))
    }

    /// The pieces that touch `bounds`, and all that may be in a doorway with them.
    fn pieces_around(&self, bounds: &Bounds) -> Vec<Piece<'_>> {
        let finder = self.doorway_finder();
        finder.spread(finder.pieces_touching(bounds).into_iter().map(|piece| (piece.plane, piece.bounds)))
    }

    fn faces_of(&self, pieces: &[Piece]) -> Vec<FaceId> {
        let mut faces: Vec<FaceId> = pieces.iter().flat_map(|piece| piece.aperture.faces.iter().copied()).collect();
        faces.sort_by_cached_key(|face| Reverse(self.map.order_of(face.brush)));
        faces.dedup();
        faces
    }

    fn doorways_from(&self, pieces: Vec<Piece>) -> Vec<Doorway> {
        self.doorway_finder().group(pieces).iter().filter_map(|pieces| self.doorway_from(pieces)).collect()
    }

    fn doorway_from(&self, pieces: &[Piece]) -> Option<Doorway> {
        let Piece { plane, parts, .. } = *pieces.first()?;
        let facing = |polygon: &Polygon| if *polygon.plane() == plane { polygon.clone() } else { polygon.flipped() };
        let polygons: Vec<_> = pieces.iter().map(|piece| facing(&piece.aperture.polygon)).collect();
        let faces = self.faces_of(pieces);
        let values = faces.iter().rev().filter_map(|&id| self.map.face(id)).flat_map(|face| face.properties.iter());
        let properties: Properties = values.map(|(key, value)| (key, value.clone())).collect();
        Some(Doorway {
            rooms: [self.room_of_part(&parts[0])?, self.room_of_part(&parts[1])?],
            name: properties.text(keys::PORTAL_NAME).map(str::to_owned),
            area: polygons.iter().map(Polygon::area).sum(),
            plane,
            bounds: pieces.iter().fold(Bounds::EMPTY, |all, piece| all.union(&piece.bounds)),
            outline: outline_of(&polygons),
            polygons,
            faces,
            properties,
        })
    }
}
