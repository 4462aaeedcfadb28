//! What a game means by a texture's name, a face's flags and an entity's class.

use std::sync::Arc;

use hammerite_core::{BrushKind, is_sky_texture};

use super::source::{Flags, Game};

/// What a face says its brush is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Matter {
    /// Caulk, nodraw and skip go along with the other faces.
    Unsaid,
    Rock,
    /// Drawn, but seals nothing.
    Detail,
    Liquid,
    /// Clip, trigger and the like.
    Marker,
    /// Hints and portals, which count on any one face.
    Divider,
}

/// What a face is here.
#[derive(Clone)]
pub(super) struct Meaning {
    pub texture: Arc<str>,
    pub matter: Matter,
    pub hidden: bool,
}

const UNDRAWN: [&str; 6] = ["skip", "null", "bevel", "invisible_solid", "shadow", "bevelhint"];
const MARKERS: [&str; 19] = [
    "trigger",
    "aaatrigger",
    "trigmulti",
    "trigonce",
    "origin",
    "ladder",
    "invisibleladder",
    "invisible",
    "donotenter",
    "nodrop",
    "lightgrid",
    "fog",
    "occluder",
    "blocklight",
    "block_los",
    "blockbullets",
    "cushion",
    "slick",
    "aasobstacle",
];
const DIVIDERS: [&str; 7] = ["hint", "hintskip", "hintlocal", "areaportal", "clusterportal", "antiportal", "visportal"];
const LIQUIDS: [&str; 3] = ["water", "slime", "lava"];

/// Quake 2's bits. Of these, Quake 3's compiler reads only `DETAIL` from a map.
mod bits {
    pub const WINDOW_OR_MIST: u32 = 0x2 | 0x40;
    pub const LIQUID: u32 = 0x8 | 0x10 | 0x20;
    pub const AREA_PORTAL: u32 = 0x8000;
    pub const CLIP_OR_ORIGIN: u32 = 0x1_0000 | 0x2_0000 | 0x100_0000;
    pub const DETAIL: u32 = 0x800_0000;
    pub const SKY: u32 = 0x4;
    pub const TRANSLUCENT: u32 = 0x10 | 0x20;
    pub const NO_DRAW_OR_SKIP: u32 = 0x80 | 0x200;
    pub const HINT: u32 = 0x100;
}

pub(super) fn meaning(game: Game, texture: &str, flags: Flags) -> Meaning {
    let lower = texture.to_ascii_lowercase().replace('\\', "/");
    let (folder, file) = lower.rsplit_once('/').unwrap_or(("", &lower));
    let Flags { contents, surface, .. } = match game {
        Game::Quake2 => flags,
        _ => Flags { contents: flags.contents & bits::DETAIL, ..Flags::default() },
    };
    let tool = match game {
        Game::Source => file.strip_prefix("tools").filter(|_| folder == "tools").unwrap_or_default(),
        _ => file,
    };
    let is_sky = surface & bits::SKY != 0 || is_sky(game, folder, file);
    let is_undrawn = UNDRAWN.contains(&tool) || tool.contains("caulk") || tool.starts_with("nodraw");
    let matter = if DIVIDERS.contains(&tool) || surface & bits::HINT != 0 || contents & bits::AREA_PORTAL != 0 {
        Matter::Divider
    } else if is_marker(game, folder, tool) || contents & bits::CLIP_OR_ORIGIN != 0 {
        Matter::Marker
    } else if is_liquid(game, folder, file) || contents & bits::LIQUID != 0 {
        Matter::Liquid
    } else if contents & (bits::DETAIL | bits::WINDOW_OR_MIST) != 0 || surface & bits::TRANSLUCENT != 0 {
        Matter::Detail
    } else if is_undrawn {
        Matter::Unsaid
    } else {
        Matter::Rock
    };
    let hidden = is_undrawn
        || matter >= Matter::Marker
        || matter == Matter::Liquid && file.ends_with("skip")
        || surface & bits::NO_DRAW_OR_SKIP != 0;
    Meaning { texture: our_name(texture, is_sky).into(), matter, hidden: hidden && !is_sky }
}

fn is_sky(game: Game, folder: &str, file: &str) -> bool {
    match game {
        Game::Quake | Game::Quake2 => file.starts_with("sky"),
        Game::Quake3 | Game::Doom3 => {
            let is_numbered = file.strip_prefix("sky").is_some_and(|rest| !rest.starts_with(char::is_alphabetic));
            is_numbered
                || file.contains("skybox")
                || file == "portal_sky"
                || folder.split('/').any(|part| part == "skies")
        }
        Game::Source => file.starts_with("toolsskybox"),
    }
}

fn is_marker(game: Game, folder: &str, tool: &str) -> bool {
    match game {
        Game::Quake => matches!(tool, "clip" | "trigger" | "aaatrigger" | "origin") || tool.starts_with("cliphull"),
        Game::Quake2 => matches!(tool, "clip" | "clip_mon" | "trigger" | "origin"),
        Game::Quake3 | Game::Doom3 if folder.ends_with("sfx") => tool.contains("fog") && !tool.contains("wall"),
        Game::Quake3 | Game::Doom3 if !folder.ends_with("common") && !folder.ends_with("editor") => false,
        // In Source a brush that is all skip seals nothing.
        _ => MARKERS.contains(&tool) || tool.contains("clip") || game == Game::Source && tool == "skip",
    }
}

fn is_liquid(game: Game, folder: &str, file: &str) -> bool {
    let is_named = |file: &str| LIQUIDS.iter().any(|liquid| file.starts_with(liquid));
    match game {
        // Half-Life marks its liquids with `!`.
        Game::Quake => file.starts_with(['*', '!']),
        Game::Quake2 => file.starts_with('*') || is_named(file),
        Game::Quake3 | Game::Doom3 => {
            folder.contains("liquids")
                || folder.ends_with("water_source")
                || folder.ends_with("common") && is_named(file)
        }
        Game::Source => file.starts_with("water_") || file.starts_with("dev_water") || folder == "liquids",
    }
}

/// The name with our prefixes for skies and masks.
fn our_name(texture: &str, is_sky: bool) -> String {
    let (folder, file) = texture.split_at(texture.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    match file.strip_prefix('{') {
        _ if texture == "__TB_empty" => String::new(),
        _ if is_sky && !is_sky_texture(file) => format!("{folder}sky_{file}"),
        Some(rest) => format!("{folder}!{rest}"),
        None => texture.into(),
    }
}

/// Whether the brushes of this class are part of the world.
pub(super) fn is_world(class: &str) -> bool {
    class.eq_ignore_ascii_case("worldspawn") || class.eq_ignore_ascii_case("func_group")
}

/// The kind of a brush of `class` with these faces, and whether it is a liquid.
pub(super) fn kind(game: Game, class: &str, faces: impl Iterator<Item = Matter> + Clone) -> (BrushKind, bool) {
    let strongest = faces.clone().max().unwrap_or(Matter::Unsaid);
    // Quake's compilers go by the first face that says anything. Later ones let any face decide.
    let first = faces.into_iter().find(|&matter| matter != Matter::Unsaid).unwrap_or(Matter::Unsaid);
    match if game == Game::Quake && strongest != Matter::Divider { first } else { strongest } {
        _ if class.get(..8).is_some_and(|start| start.eq_ignore_ascii_case("trigger_")) => (BrushKind::Volume, false),
        Matter::Marker | Matter::Divider => (BrushKind::Volume, false),
        Matter::Liquid => (BrushKind::Volume, true),
        _ if class.starts_with("func_water") => (BrushKind::Volume, true),
        Matter::Rock | Matter::Unsaid if is_world(class) => (BrushKind::Solid, false),
        _ => (BrushKind::Detail, false),
    }
}
