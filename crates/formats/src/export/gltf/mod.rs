//! Binary glTF, in metres: a node for each room and each entity, then the collision, with the room graph as extras.

mod document;
mod lights;
mod materials;
mod meshes;
mod painted;
mod painter;
mod physics;
mod props;
mod terrain;

use std::collections::BTreeMap;
use std::path::Path;

use glam::{DQuat, DVec3};
use hammerite_core::{Brush, BrushKind, Entity, EntityId, Observer, PatchId, Properties, SurfaceKind, World};
use serde::Serialize;
use serde_json::{Value, json};

use document::Document;
use materials::Cover;
use meshes::Mesher;
use physics::{BareMesh, Role};

use super::pieces::{self, Piece};
use super::rooms::{self, Numbered, metres};
use super::{Level, Output, Preset, names, wears};
use crate::FileError;
use crate::import::is_hull;

/// The node that something hangs on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Parent {
    Room(usize),
    /// A door or a lift, which a game moves.
    Entity(EntityId),
    Level,
}

pub(super) fn write(level: Level, preset: Preset, path: &Path, observer: &impl Observer) -> Result<Output, FileError> {
    let (world, mut warnings, mut document) = (level.world, Vec::new(), Document::default());
    let mut pieces = pieces::drawn(world);
    // A painted atlas has no place for the opacity of a terrain's layers.
    pieces.retain(|piece| !piece.surface.look.is_sky() && (!preset.is_unlit() || piece.opacities().is_none()));
    let mesher = Mesher::new(level, &pieces, preset, &mut document, path, &mut warnings, observer)?;
    let numbered = Numbered::new(world);
    let mut scene = Scene {
        world,
        preset,
        document,
        mesher,
        models: props::Models::new(level.source),
        pieces: &pieces,
        drawn: BTreeMap::new(),
        shapes: BTreeMap::new(),
    };
    scene.sort_pieces(&numbered);
    scene.add_shapes();
    for ground in world.grounds() {
        let (name, extras) =
            (format!("terrain{}", ground.terrain().id), terrain::extras(ground, &mut scene.document, path)?);
        scene.add_shape(&name, &terrain::collider(world, ground), Role::Triangles, Parent::Level, Some(extras));
    }

    let nodes = scene.roots(&numbered);
    warnings.append(&mut scene.models.warnings);
    let mut properties = world.map().properties.clone();
    properties.remove(crate::import::keys::FOLDER);
    let root = SceneRecord { extras: Extras { properties, room_graph: rooms::graph(world) }, name: "level", nodes };
    let too_large = || FileError::new(path, "would be larger than the 4 GiB that a .glb can hold");
    Ok(Output { files: vec![(path.into(), scene.document.finish(root).ok_or_else(too_large)?)], warnings })
}

#[derive(Serialize)]
struct SceneRecord<'a> {
    extras: Extras<'a>,
    name: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    nodes: Vec<usize>,
}

#[derive(Serialize)]
struct Extras<'a> {
    properties: Properties,
    room_graph: rooms::Graph<'a>,
}

/// A name that holds something which a designer typed.
fn node_name(name: &str, preset: Preset) -> String {
    if preset.is_for_godot() { names::without_godot_hints(name) } else { name.into() }
}

struct Scene<'a> {
    world: &'a World,
    preset: Preset,
    document: Document,
    mesher: Mesher<'a>,
    models: props::Models,
    pieces: &'a [Piece<'a>],
    /// The pieces that each node draws.
    drawn: BTreeMap<Parent, Vec<usize>>,
    /// The nodes that collide for each node.
    shapes: BTreeMap<Parent, Vec<usize>>,
}

impl<'a> Scene<'a> {
    /// The entity with this id, unless it is only there to mark detail.
    fn mover(&self, entity: Option<EntityId>) -> Option<&'a Entity> {
        Some(&**self.world.map().entities.get(entity?)?).filter(|entity| !entity.class.starts_with("func_detail"))
    }

    /// The parent of what belongs to `entity`, and the origin of that parent.
    fn parent(&self, entity: Option<EntityId>) -> (Parent, DVec3) {
        self.mover(entity).map_or((Parent::Level, DVec3::ZERO), |entity| {
            (Parent::Entity(entity.id), entity.position.unwrap_or_default())
        })
    }

    fn sort_pieces(&mut self, numbered: &Numbered) {
        let map = self.world.map();
        for (index, Piece { surface, .. }) in self.pieces.iter().enumerate() {
            let entity = match surface.kind {
                SurfaceKind::Wall => None,
                SurfaceKind::Patch => map.patches.get(PatchId(surface.face.brush.0)).and_then(|patch| patch.entity),
                _ => map.brush(surface.face.brush).and_then(|brush| brush.entity),
            };
            let room =
                || self.world.room_of(surface).and_then(|room| numbered.of(room)).map_or(Parent::Level, Parent::Room);
            let parent = self.mover(entity).map_or_else(room, |entity| Parent::Entity(entity.id));
            self.drawn.entry(parent).or_default().push(index);
        }
    }

    fn add_shapes(&mut self) {
        let (world, map) = (self.world, self.world.map());
        let solids = world.solids().filter(|(brush, _)| map.brush(*brush).is_none_or(|brush| !is_hull(brush)));
        for (number, (_, shape)) in solids.enumerate() {
            self.add_shape(
                &format!("rock{number}"),
                &BareMesh::of_convex(&shape, DVec3::ZERO),
                Role::Convex,
                Parent::Level,
                None,
            );
        }
        for brush in map.brushes().filter(|brush| !brush.kind.is_structural()) {
            let ((parent, origin), Some(shape), Some(role)) =
                (self.parent(brush.entity), world.shape(brush.id), self.role(brush))
            else {
                continue;
            };
            let extras = (!brush.properties.is_empty()).then(|| json!({"properties": brush.properties}));
            self.add_shape(&format!("brush{}", brush.id), &BareMesh::of_convex(shape, origin), role, parent, extras);
        }
        for patch in map
            .patches
            .iter()
            .filter(|patch| patch.triangles.iter().flatten().all(|&corner| (corner as usize) < patch.points.len()))
        {
            let ((parent, origin), mut mesh) = (self.parent(patch.entity), BareMesh::default());
            mesh.add(patch.points.iter().map(|point| point - origin), &patch.triangles);
            self.add_shape(&format!("surface{}", patch.id), &mesh, Role::Triangles, parent, None);
        }
    }

    fn role(&self, brush: &Brush) -> Option<Role> {
        let owner = brush.entity.and_then(|entity| self.world.map().entities.get(entity));
        match brush.kind {
            BrushKind::Volume if wears(brush, "hint") => None,
            BrushKind::Volume if !brush.is_clip() || owner.is_some_and(|owner| owner.class.starts_with("trigger")) => {
                Some(Role::Trigger)
            }
            _ => owner.is_none_or(|owner| !owner.class.contains("illusionary")).then_some(Role::Convex),
        }
    }

    fn add_shape(&mut self, name: &str, mesh: &BareMesh, role: Role, parent: Parent, extras: Option<Value>) {
        if let Some(mut node) = physics::node(name, mesh, role, self.preset, &mut self.document) {
            extras.into_iter().for_each(|extras| node["extras"] = extras);
            self.shapes.entry(parent).or_default().push(self.document.push("nodes", node));
        }
    }

    /// Adds the node of every room and entity, and returns those at the top.
    fn roots(&mut self, numbered: &Numbered) -> Vec<usize> {
        let rooms = (0..numbered.rooms.len()).map(|number| self.room(number, numbered)).collect();
        let entities = self.world.map().entities.iter().map(|entity| self.entity(entity)).collect();
        let collision: Vec<usize> = self.shapes.remove(&Parent::Level).unwrap_or_default();
        let has_loose = self.drawn.contains_key(&Parent::Level);
        let loose = has_loose.then(|| self.node("detail", Parent::Level, DVec3::ZERO, json!({}), Vec::new()));
        let folders = [("rooms", rooms), ("entities", entities), ("collision", collision)].into_iter();
        let add = |(name, children)| self.document.push("nodes", json!({"name": name, "children": children}));
        folders.filter(|(_, children)| !children.is_empty()).map(add).chain(loose).collect()
    }

    fn room(&mut self, number: usize, numbered: &Numbered) -> usize {
        let room = numbered.rooms[number];
        let walls = self.drawn.get(&Parent::Room(number)).into_iter().flatten().map(|&index| &self.pieces[index]);
        let walls = walls.filter(|piece| piece.surface.kind == SurfaceKind::Wall && Cover::of(piece) == Cover::Opaque);
        let occluder =
            self.preset.is_for_godot().then(|| BareMesh::of_pieces(walls).add_to(&mut self.document)).flatten();
        let occluder = occluder
            .map(|mesh| self.document.push("nodes", json!({"name": format!("walls{number}-occonly"), "mesh": mesh})));
        let node = json!({"extras": {"room": number, "name": room.name, "exterior": room.exterior, "properties": room.properties}});
        let name = room.name.clone().unwrap_or_else(|| format!("room {number}"));
        self.node(&name, Parent::Room(number), DVec3::ZERO, node, occluder.into_iter().collect())
    }

    fn entity(&mut self, entity: &Entity) -> usize {
        let (parent, origin) = (Parent::Entity(entity.id), entity.position.unwrap_or_default());
        let mut node = json!({"extras": {"id": entity.id, "class": entity.class, "properties": entity.properties}});
        let mut turn = entity.orientation();
        if let Some((light, aim)) = lights::punctual(entity, self.world.map()) {
            let light = self.document.push_to_extension("KHR_lights_punctual", "lights", light);
            self.document.extend(&mut node, "KHR_lights_punctual", json!({"light": light}));
            turn = aim;
        }
        let mut shapes = self.shapes.remove(&parent).unwrap_or_default();
        // Brushes are already turned.
        if turn != DQuat::IDENTITY && turn.is_finite() && shapes.is_empty() && !self.drawn.contains_key(&parent) {
            node["rotation"] = json!(turn.normalize().to_array());
        }
        shapes.extend(self.models.node(entity, &mut self.document));
        if origin != DVec3::ZERO {
            node["translation"] = json!(metres(origin));
        }
        let own_name = ["name", "targetname"].iter().find_map(|key| entity.properties.text(key)).map(String::from);
        self.node(&own_name.unwrap_or_else(|| format!("{} {}", entity.class, entity.id)), parent, origin, node, shapes)
    }

    /// Adds `node` with its name, its children and whatever it draws.
    fn node(&mut self, name: &str, parent: Parent, origin: DVec3, mut node: Value, children: Vec<usize>) -> usize {
        let name = node_name(name, self.preset);
        if let Some(pieces) = self.drawn.get(&parent) {
            node["mesh"] = self.mesher.mesh(&name, pieces, origin, &mut self.document).into();
        }
        if !children.is_empty() {
            node["children"] = children.into();
        }
        node["name"] = name.into();
        self.document.push("nodes", node)
    }
}
