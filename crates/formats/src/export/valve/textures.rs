//! What each texture is called in a `.map`, and which pictures go with it in a WAD.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::{DVec2, UVec2};
use hammerite_core::{Look, is_sky_texture};
use hammerite_material::{Library, Texture};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

/// Bytes in the name of a texture in a WAD.
const NAME_BYTES: usize = 15;
/// The sides of a picture in a WAD are multiples of this.
const SIDE_STEP: u32 = 16;
/// A larger picture is scaled down to this.
const LONGEST_SIDE: u32 = 1024;

/// The textures of a level, by our names.
pub(super) struct Wardrobe<'a>(BTreeMap<&'a str, Worn>);

struct Worn {
    /// As one word of the file.
    name: String,
    /// Unless it was not found.
    texture: Option<Arc<Texture>>,
    /// A face that is all open, or all buried, is never written.
    is_written: AtomicBool,
}

impl<'a> Wardrobe<'a> {
    pub fn of(looks: impl Iterator<Item = &'a Look>, library: &Library) -> Self {
        let names: BTreeSet<&str> = looks.filter(|look| !look.hidden).map(|look| &*look.texture).collect();
        let find = |name: &str| {
            // A liquid was given its `*` on the way here.
            let known = [name, name.trim_start_matches('*')].into_iter().find(|name| library.contains(name))?;
            Some(library.get(known)).filter(|texture| !name.is_empty() && texture.missing.is_none())
        };
        let found: Vec<_> = names.into_par_iter().map(|name| (name, quakes_name(name), find(name))).collect();
        // One that was not found keeps its whole name, since the reader may have it.
        let mut taken: FxHashSet<_> =
            found.iter().filter(|(.., texture)| texture.is_none()).map(|(_, name, _)| name.to_lowercase()).collect();
        let wear = |(ours, name, texture): (_, String, Option<_>)| {
            let name = if texture.is_some() { lump_name(&name, &mut taken) } else { word(&name) };
            (ours, Worn { name, texture, is_written: AtomicBool::new(false) })
        };
        Self(found.into_iter().map(wear).collect())
    }

    /// The name to write for `look`, and how many texels of that texture make one of ours.
    pub fn worn(&self, look: &Look) -> (&str, DVec2) {
        let Some(Worn { name, texture, is_written }) = self.0.get(&*look.texture).filter(|_| !look.hidden) else {
            return ("skip", DVec2::ONE);
        };
        is_written.store(true, Relaxed);
        let stretch = |texture: &Arc<Texture>| size_in_wad(texture).as_dvec2() / texture.colour.size().as_dvec2();
        (name, texture.as_ref().map_or(DVec2::ONE, stretch))
    }

    /// The textures that were found and written, each with its name in the file.
    pub fn found(&self) -> Vec<(&str, &Texture)> {
        let written = self.0.values().filter(|worn| worn.is_written.load(Relaxed));
        written.filter_map(|worn| Some((&*worn.name, worn.texture.as_deref()?))).collect()
    }
}

pub(super) fn size_in_wad(texture: &Texture) -> UVec2 {
    texture.colour.size().map(|side| side.next_multiple_of(SIDE_STEP).min(LONGEST_SIDE))
}

/// The name with Quake's prefixes in place of ours.
fn quakes_name(ours: &str) -> String {
    let (folder, file) = ours.split_at(ours.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let begins_as_sky = |name: &str| name.get(..3).is_some_and(|start| start.eq_ignore_ascii_case("sky"));
    match file.strip_prefix('!') {
        _ if ours.is_empty() => "__TB_empty".into(),
        // Quake knows a sky only by how its whole name begins.
        _ if is_sky_texture(file) => file[if begins_as_sky(&file[4..]) { 4 } else { 0 }..].into(),
        Some(rest) => format!("{{{folder}{rest}"),
        None if begins_as_sky(ours) => format!("_{ours}"),
        None => ours.into(),
    }
}

/// `name`, or the nearest to it that fits a WAD and is not `taken`.
fn lump_name(name: &str, taken: &mut FxHashSet<String>) -> String {
    let fits = |c: char| c.is_ascii_alphanumeric() || "_-+*{~.#".contains(c);
    let plain: String = name.chars().map(|c| if fits(c) { c } else { '_' }).collect();
    let mut endings = [String::new()].into_iter().chain((2..).map(|number| format!("~{number}")));
    let free = |ending: String| {
        Some(format!("{plain:.0$}{ending}", NAME_BYTES - ending.len())).filter(|name| taken.insert(name.to_lowercase()))
    };
    word(&endings.find_map(free).unwrap_or_default())
}

fn word(name: &str) -> String {
    let name = name.replace(|c: char| c.is_control() || c == '"', "_").replace('\\', "/");
    let is_one_word = !name.contains(char::is_whitespace) && !name.starts_with(['/', ';', '(', '}']) && name != "{";
    if is_one_word { name } else { format!("\"{name}\"") }
}
