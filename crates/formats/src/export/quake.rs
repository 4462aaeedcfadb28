//! Valve 220 `.map`, for Quake's compilers and for TrenchBroom.

use std::collections::BTreeMap;
use std::f64::consts::PI;
use std::fmt::Write;
use std::path::Path;

use glam::{DVec3, DVec4};
use hammerite_bake::{
    Beam, DEFAULT_INTENSITY, DEFAULT_SUN_INTENSITY, SUN_CLASS, is_light, is_quake_light, keys as light_keys,
};
use hammerite_core::{
    Brush, BrushKind, Convex, Entity, EntityId, Face, Group, GroupId, Look, Map, Patch, Plane, Polygon, Properties,
    TexelMap, Value, World, is_mask_texture, keys,
};
use rayon::prelude::*;

use super::Output;
use super::rock::{self, Block};
use crate::import::{self, entities::rotation_by_keys};
use crate::space::{rotation_to_quake, to_quake};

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

pub(super) fn write(world: &World, path: &Path) -> Output {
    let map = world.map();
    let mut homes = BTreeMap::<Home, Vec<String>>::new();
    let blocks = blocks(world);
    for (home, text) in blocks.par_iter().map(|(home, block)| (*home, brush_text(block))).collect::<Vec<_>>() {
        homes.entry(home).or_default().push(text);
    }
    let mut file = File { text: "// Game: Quake\n// Format: Valve\n".into(), map, entities: 0 };
    let mut take = |home| homes.remove(&home).unwrap_or_default();
    let mut world_keys = map.properties.clone().with("mapversion", 220.0);
    world_keys.remove(import::keys::FOLDER);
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
    let mut warnings = Vec::new();
    if !map.terrains.is_empty() {
        warnings.push("a .map has no terrain, so it was left out".into());
    }
    if !map.decals.is_empty() {
        warnings.push("a .map has no decals, so they were left out".into());
    }
    if !map.entities.iter().any(|entity| entity.position.is_some_and(|at| world.is_air(at))) {
        warnings.push("no entity is in the air, so Quake's compilers cannot tell the inside from the outside".into());
    }
    Output { files: vec![(path.into(), file.text.into())], warnings }
}

fn blocks(world: &World) -> Vec<(Home, Block)> {
    let map = world.map();
    let known =
        |group: Option<GroupId>| group.filter(|&group| map.groups.get(group).is_some_and(|group| is_exported(group)));
    let owner =
        |entity: Option<EntityId>| entity.filter(|&entity| map.entities.get(entity).is_some()).map(Home::Entity);
    let mut blocks: Vec<_> =
        rock::blocks(world).into_iter().map(|block| (Home::World(known(block.group)), block)).collect();
    for brush in map.brushes().filter(|brush| !brush.kind.is_structural()) {
        let Some(shape) = world.shape(brush.id) else { continue };
        let (mut block, group) = (Block::of(brush, shape), known(brush.group));
        let is_world = brush.kind == BrushKind::Volume && dress_volume(brush, &mut block);
        let class = if brush.kind == BrushKind::Detail { "func_detail" } else { "trigger_volume" };
        blocks.push((
            owner(brush.entity).unwrap_or(if is_world { Home::World(group) } else { Home::Made(class, group) }),
            block,
        ));
    }
    for patch in map.patches.iter().filter(|patch| !patch.look.hidden) {
        let home = owner(patch.entity).unwrap_or(Home::Made("func_detail_wall", known(patch.group)));
        blocks.extend(patch.triangles.iter().filter_map(|triangle| Some((home, wedge(patch, *triangle)?))));
    }
    blocks
}

/// Gives a volume the textures by which Quake knows what it is. Returns whether such a brush belongs in the world.
fn dress_volume(brush: &Brush, block: &mut Block) -> bool {
    let is_liquid = brush.properties.flag(keys::VOLUME_LIQUID) == Some(true);
    let has = |word: &str| brush.faces.iter().any(|face| face.look.texture.to_lowercase().contains(word));
    let tool = ["clip", "hint", "origin"].into_iter().find(|tool| has(tool));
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

fn brush_text(block: &Block) -> String {
    let mut text = String::from("{\n");
    let mut sides: Vec<_> = block.shape.polygons().zip(&block.faces).collect();
    // The first face says what the brush is made of.
    sides.sort_by_key(|(_, face)| (face.look.hidden, face.look.is_sky()));
    for (polygon, face) in sides {
        for point in three_points(&polygon).map(to_quake) {
            let _ = write!(text, "( {} ) ", spelled(&point.to_array()));
        }
        let texels = face.look.uv.texel_map(&face.plane);
        let [(u, u_scale), (v, v_scale)] = [texels.u, texels.v].map(axis);
        let _ = writeln!(text, "{} [ {u} ] [ {v} ] 0 {u_scale} {v_scale}", texture_name(&face.look));
    }
    text + "}\n"
}

/// An axis of unit length with its shift, and a scale.
fn axis(row: DVec4) -> (String, f64) {
    let length = Some(row.truncate().length()).filter(|length| length.is_normal()).unwrap_or(1.0);
    (spelled(&to_quake(row.truncate() / length).extend(row.w).to_array()), length.recip())
}

/// Clockwise from outside: whole corners if it has three, and otherwise points of its plane that are well apart.
fn three_points(polygon: &Polygon) -> [DVec3; 3] {
    let whole: Vec<_> = polygon.corners().into_iter().filter(|corner| *corner == corner.round()).collect();
    if whole.len() >= 3 {
        return [whole[0], whole[2 * whole.len() / 3], whole[whole.len() / 3]];
    }
    let (plane, centre) = (polygon.plane(), (polygon.centre() / 16.0).round() * 16.0);
    let (axis, normal, distance) =
        (plane.nearest_axis(), plane.whole_normal().as_dvec3(), plane.coefficients()[3] as f64);
    let on_plane = |mut point: DVec3| {
        point[axis] = 0.0;
        point[axis] = (distance - normal.dot(point)) / normal[axis];
        point
    };
    let (first, second) =
        (DVec3::AXES[(axis + 2) % 3] * 64.0, DVec3::AXES[(axis + 1) % 3] * 64.0 * normal[axis].signum());
    [centre, centre + first, centre + second].map(on_plane)
}

fn spelled(numbers: &[f64]) -> String {
    numbers.iter().map(|number| (number + 0.0).to_string()).collect::<Vec<_>>().join(" ")
}

/// The name without our prefixes, as one word.
fn texture_name(look: &Look) -> String {
    let (folder, file) = look.texture.split_at(look.texture.rfind('/').map_or(0, |slash| slash + 1));
    let was_imported_sky = look.is_sky() && file[4..].to_lowercase().starts_with("sky");
    let name = match file {
        _ if look.hidden => "skip".into(),
        _ if look.texture.is_empty() => "__TB_empty".into(),
        // Quake knows a sky only by how its whole name begins.
        _ if look.is_sky() => file[if was_imported_sky { 4 } else { 0 }..].into(),
        _ if is_mask_texture(file) && file.starts_with('!') => format!("{folder}{{{}", &file[1..]),
        _ => look.texture.to_string(),
    };
    let name = name.replace(|c: char| c.is_control() || c == '"', "_").replace('\\', "/");
    let is_one_word = !name.contains(char::is_whitespace) && !name.starts_with(['/', ';', '(', '}']) && name != "{";
    if is_one_word { name } else { format!("\"{name}\"") }
}

fn is_exported(group: &Group) -> bool {
    group.properties.get(import::keys::PLUG).is_none()
}

/// TrenchBroom's layers are never inside anything.
fn is_layer(group: &Group) -> bool {
    group.layer && group.group.is_none()
}

fn group_keys(group: &Group) -> Properties {
    let kind = if is_layer(group) { "_tb_layer" } else { "_tb_group" };
    let mut keys = group
        .properties
        .clone()
        .with("_tb_type", kind)
        .with("_tb_name", &*group.name)
        .with("_tb_id", f64::from(group.id.0));
    if keys.remove(import::keys::HIDDEN).is_some() && is_layer(group) {
        keys.set("_tb_layer_hidden", 1.0);
    }
    keys
}

fn entity_keys(entity: &Entity, map: &Map) -> Properties {
    let mut keys = entity.properties.clone();
    keys.remove(import::keys::CLASS);
    keys.remove(keys::EDITOR_IGNORED);
    let Some(position) = entity.position else { return keys };
    keys.set("origin", to_quake(position));
    if is_light(entity) {
        light_keys(entity, map, &mut keys);
    } else if entity.rotation != rotation_by_keys(&entity.class, &keys) {
        let [pitch, yaw, roll] = rotation_to_quake(entity.rotation);
        match ["mangle", "angles"].into_iter().find(|key| keys.get(key).is_some()) {
            None if pitch == 0.0 && roll == 0.0 => keys.set("angle", yaw),
            key => keys.set(key.unwrap_or("angles"), vec![pitch, yaw, roll]),
        }
    }
    keys
}

/// Quake sums light as the screen shows it, where its 1 / d is close to our 1 / d².
fn light_keys(light: &Entity, map: &Map, keys: &mut Properties) {
    let is_ours = !is_quake_light(light);
    let beam =
        Beam::of(light, map).filter(|_| is_ours || light.rotation != DVec3::ZERO && keys.get("mangle").is_some());
    if let Some(Beam { direction: Some(direction), cone, .. }) = beam {
        let (ours, theirs) = (direction.as_dvec3(), to_quake(direction.as_dvec3()));
        let angles = [theirs.y.atan2(theirs.x), theirs.z.clamp(-1.0, 1.0).asin(), 0.0];
        keys.set("mangle", angles.map(|angle| (angle.to_degrees() * 100.0).round() / 100.0).to_vec());
        if is_ours {
            keys.set(light_keys::DIRECTION, ours);
            cone.into_iter().for_each(|cone| keys.set("angle", f64::from(cone).round()));
        }
    }
    if !is_ours {
        return;
    }
    let is_sun = light.class == SUN_CLASS;
    let intensity =
        keys.number(light_keys::INTENSITY).unwrap_or(if is_sun { DEFAULT_SUN_INTENSITY } else { DEFAULT_INTENSITY });
    let shown = |linear: f64| linear.max(0.0).powf(1.0 / 2.2);
    // Quake's inverse falloff has its full strength 128 units away, which is 4 metres.
    keys.set("light", (256.0 * shown(intensity / PI / if is_sun { 1.0 } else { 16.0 })).round());
    keys.set(light_keys::INTENSITY, intensity);
    keys.set(if is_sun { "_sun" } else { "delay" }, 1.0);
    keys.set("_anglescale", 1.0);
    if let Some(colour) = keys.vector(light_keys::COLOR) {
        keys.set("_color", colour.map(|part| (shown(part.min(1.0)) * 1000.0).round() / 1000.0));
    }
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
                Value::Number(number) => spelled(&[*number]),
                Value::Numbers(numbers) => spelled(numbers),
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
