//! The processor time of finding problems, and of playing.
//!
//! `cargo bench -p hammerite-edit --bench rooms -- MAP.ron`. Everything runs on one thread, whose own clock is read.

use std::error::Error;
use std::path::Path;

use cpu_time::ThreadTime;
use fastrand::Rng;
use glam::{DVec2, DVec3};
use hammerite_core::{Edit, World, compile, keys};
use hammerite_edit::play::{Game, Intent, Start, player_start};
use hammerite_edit::problems::Finder;
use hammerite_material::Library;

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = ThreadTime::now();
    (work(), started.elapsed().as_secs_f64() * 1000.0)
}

fn spread(mut times: Vec<f64>) -> String {
    times.sort_by(f64::total_cmp);
    let [median, slow, slowest] = [50, 95, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    format!("median {median:.2} ms, 95th percentile {slow:.2}, slowest {slowest:.2}")
}

/// Each edit moves or deletes one brush, and is then undone.
fn problems(world: &World, library: &Library) -> Result<(), Box<dyn Error + Send + Sync>> {
    let (mut finder, mut rng, mut times) = (Finder::default(), Rng::with_seed(1), Vec::new());
    let mut look = |world: &World| timed(|| (finder.follow(world, library), finder.findings([]).len()).1);
    let (found, first) = look(world);
    let is_hull = |id| world.map().brush(id).is_some_and(|brush| brush.properties.flag(keys::ROOM_VOID) == Some(true));
    let ids: Vec<_> = world.map().brush_ids().filter(|&id| !is_hull(id)).collect();
    for _ in 0..100 {
        let (brushes, entities) = (vec![*rng.choice(&ids).ok_or("the map has no brushes")?], Vec::new());
        let edit = match rng.bool() {
            true => Edit::Translate { brushes, entities, by: DVec3::X * 16.0, lock: true },
            false => Edit::Delete { brushes, entities, decals: Vec::new(), patches: Vec::new() },
        };
        times.extend([&compile(&world.map().apply(&edit)?, world), world].map(|world| look(world).1));
    }
    println!("{found} problems found in {first:.0} ms; after an edit: {}", spread(times));
    Ok(())
}

/// A minute of running about, with the doors, the triggers and the sounds.
fn playing(world: &World, folder: &Path) {
    let Some(start) = player_start(world.map()).and_then(Start::at) else { return println!("no player start") };
    let (Some(mut game), first) = timed(|| Game::new(world, start, folder)) else {
        return println!("no room to start");
    };
    let (mut rng, mut intent) = (Rng::with_seed(1), Intent { walk: DVec2::Y, run: true, ..Intent::default() });
    let frame = |number: u32| {
        if number.is_multiple_of(45) {
            intent.turn.x = (rng.f64() - 0.5) * 0.08;
        }
        timed(|| (game.advance(&intent, 1.0 / 60.0), game.prompt())).1
    };
    println!("play begins in {first:.1} ms; a frame: {}", spread((0..3600).map(frame).collect()));
}

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let path = path.unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/showcase.ron").into());
    let path = Path::new(&path);
    rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(|| {
        let world = compile(&hammerite_formats::read_map(path)?.map, &World::default());
        playing(&world, hammerite_formats::folder_of(path));
        problems(&world, &hammerite_formats::textures::open_library(Some(path), &[])?)
    })
}
