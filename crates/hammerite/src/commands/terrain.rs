//! `hammerite terrain`

use std::path::PathBuf;
use std::time::Instant;

use hammerite_core::Terrain;
use hammerite_formats::FileError;
use serde::Serialize;

use crate::Common;
use crate::common::count;

/// Replay the dabs of each terrain, and report its digest and heights
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to read
    map: PathBuf,
    /// A post whose height to report; may be repeated
    #[arg(long = "post", value_name = "I,J", value_parser = post, allow_hyphen_values = true)]
    posts: Vec<[u32; 2]>,
}

#[derive(Serialize)]
struct Replay {
    id: u32,
    digest: String,
    /// `None` at a post that only another terrain has.
    heights_mm: Vec<Option<i32>>,
    replay_ms: f64,
    dabs: usize,
    tiles: usize,
}

pub fn run(Arguments { map: path, posts }: Arguments, common: &Common) -> anyhow::Result<()> {
    let map = common.read(&path)?;
    if let Some([i, j]) = posts.iter().find(|post| !map.terrains.iter().any(|terrain| has(terrain, **post))) {
        anyhow::bail!(FileError::new(&path, format!("no terrain has the post {i},{j}")));
    }
    let replays: Vec<Replay> = map.terrains.iter().map(|terrain| replay(terrain, &posts)).collect();
    common.print(&replays, || match &replays[..] {
        [] => format!("{}: no terrain", path.display()),
        _ => replays.iter().map(|replay| describe(replay, &posts)).collect::<Vec<_>>().join("\n"),
    })
}

fn replay(terrain: &Terrain, posts: &[[u32; 2]]) -> Replay {
    let (dabs, start) = (terrain.sculpture.dabs().len(), Instant::now());
    let sculpture = terrain.sculpture.replayed(dabs);
    let (replay_ms, field) = (start.elapsed().as_secs_f64() * 1000.0, sculpture.field());
    let heights_mm = posts.iter().map(|&post| has(terrain, post).then(|| field.height(post))).collect();
    let digest = format!("{:016x}", field.digest());
    Replay { id: terrain.id.0, digest, heights_mm, replay_ms, dabs, tiles: field.tile_count() }
}

fn describe(Replay { id, digest, heights_mm, replay_ms, dabs, tiles }: &Replay, posts: &[[u32; 2]]) -> String {
    let (dabs, tiles) = (count(*dabs, "dab", "dabs"), count(*tiles, "tile", "tiles"));
    let heights = posts.iter().zip(heights_mm).filter_map(|([i, j], mm)| Some(format!("\n  {i},{j}: {} mm", (*mm)?)));
    format!("terrain {id}: {dabs} on {tiles} in {replay_ms:.1} ms, digest {digest}{}", heights.collect::<String>())
}

fn has(terrain: &Terrain, [i, j]: [u32; 2]) -> bool {
    let [columns, rows] = terrain.grid().posts();
    i < columns && j < rows
}

fn post(text: &str) -> Result<[u32; 2], &'static str> {
    let (i, j) = text.split_once(',').unwrap_or_default();
    let post = i.trim().parse().ok().zip(j.trim().parse().ok());
    post.map(Into::into).ok_or("a post is two whole numbers from 0, as in 64,128")
}
