//! What live light costs the window's thread in each frame, at sixty a second, while it lights a level from nothing.
//!
//! `cargo bench -p hammerite-render --bench live_light -- MAP.ron [TEXTURES ..]`
//!
//! That is taking the new light, uploading its charts, and remaking the meshes that lead to them. Nothing is drawn.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::time::Duration;

use cpu_time::ThreadTime;
use hammerite_bake::{Activity, LiveLight};
use hammerite_core::{World, compile};
use hammerite_formats::textures::open_library;
use hammerite_render::{Renderer, Scene};

const FRAME: Duration = Duration::from_micros(16_667);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let path = arguments.next().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/showcase.ron").into());
    let (path, textures) = (Path::new(&path), Vec::from_iter(arguments.map(PathBuf::from)));
    let world = compile(&hammerite_formats::read_map(path)?.map, &World::default());
    let (library, mut renderer) = (open_library(Some(path), &textures)?, Renderer::headless()?);
    let unlit = Scene { world: &world, library: &library, lightmap: None, hidden: &Default::default() };
    renderer.show(&unlit);
    renderer.finish_loading();
    let (live, mut times, mut is_working) = (LiveLight::new(|| ())?, Vec::new(), true);
    live.follow(&world, &library);
    while is_working {
        std::thread::sleep(FRAME);
        is_working = matches!(live.activity(), Activity::Working { .. });
        let started = ThreadTime::now();
        renderer.show(&Scene { lightmap: live.lightmap().as_ref(), ..unlit });
        let spent = started.elapsed();
        if renderer.take_tally().charts > 0 {
            times.push(spent);
            renderer.wait()?;
        }
    }
    times.sort();
    let worst = times.last().ok_or("the level has no light")?;
    println!("{} frames took new light: median {:.2?}, worst {worst:.2?}", times.len(), times[times.len() / 2]);
    Ok(())
}
