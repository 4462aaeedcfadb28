//! What the doorways do to sound, and which of them a game has opened or shut.

use std::sync::Arc;

use hammerite_core::{AirGraph, FaceId, Map, NodeId, keys::PORTAL_NAME};
use rustc_hash::FxHashMap;

use crate::keys;

/// A doorway, as the map has it.
#[derive(Clone, Debug)]
pub struct Door {
    pub name: Option<Arc<str>>,
    blocking: f64,
}

impl Door {
    /// `faces` has the latest brush first, and the latest that has a value gives it.
    fn cut_from(faces: &[FaceId], map: &Map) -> Self {
        let properties = || faces.iter().filter_map(|&id| map.face(id)).map(|face| &face.properties);
        Self {
            name: properties().find_map(|it| it.text(PORTAL_NAME)).map(Arc::from),
            blocking: properties().find_map(|it| it.number(keys::BLOCKING)).unwrap_or(0.0),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Doors {
    /// For the cells that have been asked about, the doorway at each link.
    found: FxHashMap<NodeId, Vec<Option<Door>>>,
    /// The blocking that a game has set.
    pub set: FxHashMap<String, f64>,
}

impl Doors {
    /// An edit anywhere can join two rooms, and so change which pieces of opening make one doorway.
    pub fn forget_the_map(&mut self) {
        self.found = FxHashMap::default();
    }

    /// The doorway at one link of an opened cell.
    pub fn at(&mut self, graph: &AirGraph, node: NodeId, link: usize) -> Option<&Door> {
        Self::look_up(&mut self.found, graph, node, link)
    }

    /// The share of sound that passes one link of an opened cell.
    #[inline]
    pub fn gain(&mut self, graph: &AirGraph, node: NodeId, link: usize) -> f64 {
        Self::look_up(&mut self.found, graph, node, link).map_or(1.0, |door| {
            let set = door.name.as_deref().and_then(|name| self.set.get(name));
            1.0 - set.unwrap_or(&door.blocking).clamp(0.0, 1.0)
        })
    }

    #[inline]
    fn look_up<'a>(
        found: &'a mut FxHashMap<NodeId, Vec<Option<Door>>>,
        graph: &AirGraph,
        node: NodeId,
        link: usize,
    ) -> Option<&'a Door> {
        if !graph.node(node).links[link].joins_brushes {
            return None;
        }
        found.entry(node).or_insert_with(|| doors_of(graph, node))[link].as_ref()
    }
}

#[cold]
fn doors_of(graph: &AirGraph, node: NodeId) -> Vec<Option<Door>> {
    let (world, node) = (graph.world(), graph.node(node));
    let portals = world.portals_of(node.cell);
    let door = |to: NodeId| {
        let portal = portals.iter().find(|portal| portal.to == graph.cell_of(to))?;
        portal.is_doorway.then(|| Door::cut_from(&portal.faces, world.map()))
    };
    node.links.iter().map(|link| door(link.to)).collect()
}
