//! `hammerite generate`

use std::path::{Path, PathBuf};

use glam::IVec3;
use hammerite_core::dungeon::Area;
use hammerite_formats::{FileError, read_recipe, save_map};
use hammerite_generate::{BUILT_IN, Layout, Recipe, lay_out};
use serde::Serialize;

use crate::Common;
use crate::common::count;

/// Lay out a dungeon, and write it as a map
#[derive(clap::Args)]
pub struct Arguments {
    /// A recipe's file, or one that is built in: crypt, keep or caves
    #[arg(default_value = BUILT_IN[0].0)]
    recipe: PathBuf,
    /// Decides every random choice [default: the recipe's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Exactly how many rooms to make [default: the recipe's]
    #[arg(long, value_name = "N")]
    rooms: Option<u32>,
    /// The map to write
    #[arg(long, short, value_name = "MAP")]
    output: PathBuf,
}

#[derive(Serialize)]
struct Report<'a> {
    clusters: Vec<Cluster<'a>>,
    rooms: Vec<Room<'a>>,
    corridors: Vec<Corridor>,
}

#[derive(Serialize)]
struct Cluster<'a> {
    tag: &'a str,
    source: &'a str,
    bounds: Area,
    fog_of_war: Area,
    easing: Area,
}

#[derive(Serialize)]
struct Room<'a> {
    centre: IVec3,
    tag: &'a str,
    source: &'a str,
    cluster: usize,
    order_on_longest_path: i32,
    consume_once: bool,
    doors: Vec<Door>,
}

#[derive(Serialize)]
struct Door {
    position: IVec3,
    edge: Area,
    corridor: usize,
}

#[derive(Serialize)]
struct Corridor {
    rooms: [usize; 2],
    r#loop: bool,
}

pub fn run(Arguments { recipe: path, seed, rooms, output }: Arguments, common: &Common) -> anyhow::Result<()> {
    let recipe = find_recipe(&path)?;
    if output.canonicalize().is_ok_and(|output| path.canonicalize().is_ok_and(|path| path == output)) {
        anyhow::bail!(FileError::new(&output, "is the recipe, and the map would replace it. Choose another name"));
    }
    let recipe = Recipe { seed: seed.unwrap_or(recipe.seed), rooms: rooms.or(recipe.rooms), ..recipe };
    let layout = lay_out(&recipe).map_err(|why| FileError::new(&path, why))?;
    save_map(&output, &layout.to_map())?;
    common.print(&report(&layout), || {
        let rooms = count(layout.rooms.len(), "room", "rooms");
        let clusters = count(layout.clusters.len(), "cluster", "clusters");
        let corridors = count(layout.corridors.len(), "corridor", "corridors");
        format!("{}: {rooms} in {clusters}, {corridors}", output.display())
    })
}

fn find_recipe(path: &Path) -> Result<Recipe, FileError> {
    let names = BUILT_IN.map(|(name, _)| name).join(", ");
    match path.to_str().and_then(Recipe::built_in) {
        Some(recipe) if !path.is_file() => Ok(recipe),
        _ if !path.exists() => Err(FileError::new(path, format!("is neither a file nor a built-in recipe ({names})"))),
        _ => read_recipe(path),
    }
}

fn report(layout: &Layout) -> Report<'_> {
    let clusters = layout.clusters.iter().enumerate().map(|(index, cluster)| {
        let (kind, bounds) = (layout.cluster_kind(index), cluster.bounds.area());
        Cluster {
            tag: &kind.tag,
            source: kind.source(),
            bounds,
            fog_of_war: bounds.fog_of_war(),
            easing: bounds.easing(),
        }
    });
    let rooms = layout.rooms.iter().zip(layout.orders_on_longest_path()).map(|(room, order_on_longest_path)| {
        let kind = layout.room_kind(room);
        let doors =
            room.doors.iter().map(|it| Door { position: it.position, edge: it.edge.area(), corridor: it.corridor });
        Room {
            centre: room.centre(),
            tag: &kind.tag,
            source: kind.source(),
            cluster: room.cluster,
            order_on_longest_path,
            consume_once: kind.consume_once,
            doors: doors.collect(),
        }
    });
    let corridors = layout.corridors.iter().map(|it| Corridor { rooms: it.rooms, r#loop: it.is_loop });
    Report { clusters: clusters.collect(), rooms: rooms.collect(), corridors: corridors.collect() }
}
