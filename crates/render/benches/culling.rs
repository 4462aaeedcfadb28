//! What portal culling saves, from eyes all over a level, and whether any picture differs.
//!
//! `cargo bench -p hammerite-render --bench culling -- MAP.ron [VIEWS]`

use std::error::Error;
use std::path::Path;

use cpu_time::{ProcessTime, ThreadTime};
use fastrand::Rng;
use glam::dvec3;
use hammerite_core::{World, compile};
use hammerite_formats::textures::open_library;
use hammerite_render::{Camera, Renderer, Scene, Target, View};

const SIZE: [u32; 2] = [640, 360];

/// Totals over the views.
#[derive(Default)]
struct Cost {
    triangles: usize,
    /// Choosing what to draw, and recording it.
    recording_ms: f64,
    /// On every thread, and so with a software adapter's drawing.
    processor_ms: f64,
}

/// Level looks from above floors.
fn cameras(world: &World) -> impl Iterator<Item = Camera> {
    let floors: Vec<_> = world.surfaces().filter(|it| it.normal.y > 0.7 && it.area() > 1024.0).collect();
    let mut rng = Rng::with_seed(1);
    let looks = std::iter::from_fn(move || {
        let eye = rng.choice(&floors)?.bounds().centre() + dvec3(0.0, 48.0, 0.0);
        Some((eye, dvec3(rng.f64() - 0.5, 0.2 * (rng.f64() - 0.5), rng.f64() - 0.5)))
    });
    let is_inside = |eye| world.is_clear(eye) && world.room_at(eye).is_some_and(|room| !world.is_void_room(room));
    looks.take(100_000).filter(move |(eye, _)| is_inside(*eye)).map(|(eye, ahead)| Camera::looking(eye, eye + ahead))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let path = arguments.next().unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/../../maps/showcase.ron").into());
    let (path, count) = (Path::new(&path), arguments.next().map_or(Ok(50), |count| count.parse())?);
    let world = compile(&hammerite_formats::read_map(path)?.map, &World::default());
    let (library, mut renderer) = (open_library(Some(path), &[])?, Renderer::headless()?);
    renderer.show(&Scene { world: &world, library: &library, lightmap: None, hidden: &Default::default() });
    renderer.finish_loading();
    let (mut costs, mut target, mut differing) = (<[Cost; 2]>::default(), Target::default(), 0);
    for camera in cameras(&world).take(count) {
        let mut pictures = Vec::new();
        for (cost, culling) in costs.iter_mut().zip([true, false]) {
            let view = View { culling, ..View::new(camera, SIZE) };
            // The first frame compiles shaders and learns cells.
            renderer.draw(&mut target, &view, &[]);
            renderer.wait()?;
            renderer.take_tally();
            let (process, thread) = (ProcessTime::now(), ThreadTime::now());
            renderer.draw(&mut target, &view, &[]);
            cost.recording_ms += thread.elapsed().as_secs_f64() * 1000.0;
            renderer.wait()?;
            cost.processor_ms += process.elapsed().as_secs_f64() * 1000.0;
            cost.triangles += renderer.take_tally().triangles;
            pictures.push(renderer.read(&target)?);
        }
        let changed = pictures[0].bytes().chunks(4).zip(pictures[1].bytes().chunks(4)).filter(|(a, b)| a != b).count();
        if changed > 0 {
            let toward = camera.position + camera.rotation * dvec3(0.0, 0.0, -100.0);
            println!("{changed} pixels differ from {} toward {toward}", camera.position);
            differing += 1;
        }
    }
    println!("{} triangles; {differing} of {count} pictures differ", renderer.triangle_count());
    for (Cost { triangles, recording_ms, processor_ms }, name) in costs.into_iter().zip(["with", "without"]) {
        let (triangles, [recording, all]) =
            (triangles / count.max(1), [recording_ms, processor_ms].map(|it| it / count as f64));
        println!("{name} culling: {triangles} triangles, {recording:.2} ms to record, {all:.1} ms of processor time");
    }
    Ok(())
}
