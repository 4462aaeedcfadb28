//! Valve 220 `.map`, for Quake's compilers and for TrenchBroom.

mod brushes;
mod entities;
mod rock;
mod textures;
mod wad;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::Path;

use hammerite_core::{
    Brush, BrushKind, Convex, EntityId, Face, Group, GroupId, Look, Map, Patch, Plane, Properties, TexelMap, Value,
    World, keys,
};
use rayon::prelude::*;

use brushes::Spelled;
use entities::{entity_keys, group_keys};
use rock::{Block, Rock};
use textures::Wardrobe;

use super::{Level, Output, wears};
use crate::{FileError, import};

/// How thick, in units, the brush behind each triangle of a patch is.
const PATCH_DEPTH: f64 = 2.0;

/// The entity of the file that a brush is written in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Home {
    /// The world, or one of TrenchBroom's groups.
    World(Option<GroupId>),
    Entity(EntityId),
    /// Detail and volumes that no entity owns need one of this class.
    Made(&'static str, Option<GroupId>),
}

pub(super) fn write(level: Level, path: &Path) -> Result<Output, FileError> {
    let (map, rock, loose) = (level.world.map(), Rock::of(level.world), loose_blocks(level.world));
    let looks = loose.iter().flat_map(|(_, block)| &block.faces).map(|face| &face.look);
    let wardrobe = Wardrobe::of(rock.looks().chain(looks), level.library);
    // The rock has many times as many blocks as the map has brushes, so only their text is kept.
    let rock = rock.blocks().map(|block| (Home::World(known(block.group, map)), brushes::text(&block, &wardrobe)));
    let loose = loose.par_iter().map(|(home, block)| (*home, brushes::text(block, &wardrobe)));
    let mut homes = BTreeMap::<Home, Vec<String>>::new();
    for (home, text) in rock.chain(loose).collect_vec_list().into_iter().flatten() {
        homes.entry(home).or_default().push(text);
    }
    let mut out = Output { files: Vec::new(), warnings: left_out(level.world) };
    let mut world_keys = map.properties.clone().with("mapversion", 220.0);
    world_keys.remove(import::keys::FOLDER);
    wad::add(&wardrobe, level, path, &mut world_keys, &mut out)?;
    out.files.push((path.into(), text(map, world_keys, homes).into()));
    Ok(out)
}

fn text(map: &Map, world_keys: Properties, mut homes: BTreeMap<Home, Vec<String>>) -> String {
    let mut file = File { text: "// Game: Quake\n// Format: Valve\n".into(), map, entities: 0 };
    file.text.reserve(homes.values().flatten().map(|brush| "// brush 1000000\n".len() + brush.len()).sum());
    let mut take = |home| homes.remove(&home).unwrap_or_default();
    file.entity("worldspawn", world_keys, None, &take(Home::World(None)));
    for group in map.groups.iter().filter(|group| is_exported(group)) {
        file.entity(
            "func_group",
            group_keys(group),
            group.group.filter(|_| !is_layer(group)),
            &take(Home::World(Some(group.id))),
        );
    }
    for entity in map.entities.iter() {
        let class = entity.properties.text(import::keys::CLASS).unwrap_or(&entity.class);
        file.entity(class, entity_keys(entity, map), entity.group, &take(Home::Entity(entity.id)));
    }
    for (home, brushes) in homes {
        if let Home::Made(class, group) = home {
            file.entity(class, Properties::default(), group, &brushes);
        }
    }
    file.text
}

fn left_out(world: &World) -> Vec<String> {
    let (map, mut warnings) = (world.map(), Vec::new());
    if !map.terrains.is_empty() {
        warnings.push("a .map has no terrain, so it was left out".into());
    }
    if !map.decals.is_empty() {
        warnings.push("a .map has no decals, so they were left out".into());
    }
    if !map.entities.iter().any(|entity| entity.position.is_some_and(|at| world.is_air(at))) {
        warnings.push("no entity is in the air, so Quake's compilers cannot tell the inside from the outside".into());
    }
    warnings
}

fn known(group: Option<GroupId>, map: &Map) -> Option<GroupId> {
    group.filter(|&group| map.groups.get(group).is_some_and(|group| is_exported(group)))
}

/// Detail, volumes and patches.
fn loose_blocks(world: &World) -> Vec<(Home, Block)> {
    let (map, mut blocks) = (world.map(), Vec::new());
    let owner =
        |entity: Option<EntityId>| entity.filter(|&entity| map.entities.get(entity).is_some()).map(Home::Entity);
    for brush in map.brushes().filter(|brush| !brush.kind.is_structural()) {
        let Some(shape) = world.shape(brush.id) else { continue };
        let (mut block, group) = (Block::of(brush, shape), known(brush.group, map));
        let is_world = brush.kind == BrushKind::Volume && dress_volume(brush, &mut block);
        let class = if brush.kind == BrushKind::Detail { "func_detail" } else { "trigger_volume" };
        blocks.push((
            owner(brush.entity).unwrap_or(if is_world { Home::World(group) } else { Home::Made(class, group) }),
            block,
        ));
    }
    for patch in map.patches.iter().filter(|patch| !patch.look.hidden) {
        let home = owner(patch.entity).unwrap_or(Home::Made("func_detail_wall", known(patch.group, map)));
        blocks.extend(patch.triangles.iter().filter_map(|triangle| Some((home, wedge(patch, *triangle)?))));
    }
    blocks
}

/// Gives a volume the textures by which Quake knows what it is. Returns whether such a brush belongs in the world.
fn dress_volume(brush: &Brush, block: &mut Block) -> bool {
    let is_liquid = brush.properties.flag(keys::VOLUME_LIQUID) == Some(true);
    let tool = brush.is_clip().then_some("clip").or(["hint", "origin"].into_iter().find(|tool| wears(brush, tool)));
    for Face { look, .. } in &mut block.faces {
        look.hidden = false;
        let name = look.texture.to_lowercase();
        look.texture = match tool {
            _ if is_liquid && name.starts_with('*') => continue,
            _ if is_liquid => format!("*{}", look.texture.trim_start_matches('!')).into(),
            Some("hint") if name.contains("skip") => "hintskip".into(),
            Some(tool) => tool.into(),
            None => "trigger".into(),
        };
    }
    is_liquid || tool.is_some()
}

/// A thin brush whose only drawn face is one triangle of a patch.
fn wedge(patch: &Patch, triangle: [u32; 3]) -> Option<Block> {
    let [a, b, c] =
        triangle.map(|corner| Some((*patch.points.get(corner as usize)?, *patch.texels.get(corner as usize)?)));
    let corners = [a?, b?, c?];
    let [a, b, c] = corners.map(|corner| corner.0);
    let top = Plane::through(a, b, c).ok()?;
    let apex = (a + b + c) / 3.0 - top.normal() * PATCH_DEPTH;
    let sides = [(b, a), (c, b), (a, c)].map(|(from, to)| Plane::through(from, to, apex).ok());
    let shape = Convex::new([top, sides[0]?, sides[1]?, sides[2]?]).ok()?;
    let look =
        Look { uv: TexelMap::through([a, b, c], corners.map(|corner| corner.1))?.on(&top), ..patch.look.clone() };
    let face = |&plane: &Plane| {
        Face::new(plane, if plane == top { look.clone() } else { Look { hidden: true, ..Look::default() } })
    };
    Some(Block { faces: shape.planes().iter().map(face).collect(), shape, group: patch.group })
}

fn is_exported(group: &Group) -> bool {
    group.properties.get(import::keys::PLUG).is_none()
}

/// TrenchBroom's layers are never inside anything.
fn is_layer(group: &Group) -> bool {
    group.layer && group.group.is_none()
}

struct File<'a> {
    text: String,
    map: &'a Map,
    entities: usize,
}

impl File<'_> {
    fn entity(&mut self, class: &str, mut keys: Properties, group: Option<GroupId>, brushes: &[String]) {
        if let Some(group) = group.and_then(|group| self.map.groups.get(group)) {
            keys.set(if is_layer(group) { "_tb_layer" } else { "_tb_group" }, f64::from(group.id.0));
        }
        let _ = writeln!(self.text, "// entity {}\n{{\n\"classname\" \"{}\"", self.entities, escaped(class));
        self.entities += 1;
        for (key, value) in keys.iter().filter(|(key, _)| !key.eq_ignore_ascii_case("classname")) {
            let value = match value {
                Value::Bool(flag) => u8::from(*flag).to_string(),
                Value::Number(number) => Spelled(&[*number]).to_string(),
                Value::Numbers(numbers) => Spelled(numbers).to_string(),
                Value::Text(text) => escaped(text),
            };
            let _ = writeln!(self.text, "\"{}\" \"{value}\"", escaped(&key.replace('\\', "/")));
        }
        for (number, brush) in brushes.iter().enumerate() {
            let _ = write!(self.text, "// brush {number}\n{brush}");
        }
        self.text.push_str("}\n");
    }
}

/// Text that ends no string and no line. Quake's tools read `\n`, but disagree about `\"`, so a quote becomes `'`.
fn escaped(text: &str) -> String {
    text.replace("\\\"", "'")
        .replace('"', "'")
        .replace("\r\n", "\n")
        .replace(['\n', '\r'], "\\n")
        .replace(char::is_control, " ")
}
