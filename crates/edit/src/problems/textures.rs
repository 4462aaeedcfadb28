//! Textures that are used, and are nowhere to be found.

use hammerite_core::{BrushId, Look, World};
use hammerite_material::Library;

use super::register::{Register, Users};
use super::{Changes, Finding, MOST_NAMED};
use crate::counted;

#[derive(Default)]
pub struct Textures {
    library: Library,
    register: Register<()>,
}

fn shown(look: &Look) -> Option<(&str, ())> {
    (!look.hidden && !look.texture.is_empty()).then_some((&*look.texture, ()))
}

impl Textures {
    pub fn follow(&mut self, changes: &Changes, library: &Library) {
        let (before, map) = (changes.old.map(), changes.new.map());
        for &id in &changes.brushes {
            let faces = map.brush(id).into_iter().flat_map(|brush| &brush.faces);
            self.register.set(id.0, faces.filter_map(|face| shown(&face.look)));
        }
        for change in map.patches.changes_since(&before.patches) {
            self.register.set(change.id.0, change.new.and_then(|patch| shown(&patch.look)));
        }
        for change in map.decals.changes_since(&before.decals) {
            self.register.set(change.id.0, change.new.map(|decal| (decal.texture.as_str(), ())));
        }
        if !self.library.is_same(library) {
            self.library = library.clone();
            self.register.doubt_all();
        }
        self.register.judge(|name, users| (!library.contains(name)).then(|| missing(changes.new, name, users)));
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.register.findings()
    }
}

fn missing(world: &World, name: &str, users: &Users<()>) -> Finding {
    let ids = users.keys().copied().take(MOST_NAMED);
    let surfaces = ids.clone().flat_map(|id| world.chunks_of(BrushId(id))).flat_map(|chunk| &chunk.surfaces);
    let wall = surfaces.filter(|surface| *surface.look.texture == *name).find(|surface| world.is_drawn(surface));
    let position = wall.and_then(|wall| wall.corners().next()).map(|[a, b, c]| (a + b + c) / 3.0);
    let message = format!("the texture {name:?} is missing; it is on {}.", counted(users.len(), "object"));
    Finding::warning(message, ids, position).helped_by("Add textures…", "file.add_textures")
}
