//! Measures the stages and the memory of a bake, how soon live light lights a level that has just opened, and how
//! soon it follows a moved lamp and a moved brush.
//!
//! `cargo run --release -p hammerite-bake --example light_speed -- bake|final|open|live MAP [TEXTURES ..]`
//!
//! Times are the processor's, summed over threads, unless they say "by the clock".

use std::{
    error::Error,
    path::{Path, PathBuf},
    sync::Mutex,
    time::{Duration, Instant},
};

use cpu_time::ProcessTime;
use glam::{DVec3, Vec3};
use hammerite_bake::{Activity, Eye, Lightmap, LitChart, LiveLight, Quality, bake, is_light};
use hammerite_core::{BrushKind, Edit, Observer, Unobserved, World, compile};
use hammerite_formats::{import, read_map, textures::open_library};
use hammerite_material::Library;
use peak_alloc::PeakAlloc;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const STAGES: [&str; 3] = ["direct light in view", "bounces in view", "the whole level"];
const PLACES: usize = 8;
const PATIENCE: Duration = Duration::from_secs(600);

#[derive(Default)]
struct Clock(Mutex<Vec<(&'static str, Duration)>>);

impl Observer for Clock {
    fn stage(&self, name: &'static str) {
        self.0.lock().unwrap().push((name, ProcessTime::now().as_duration()));
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, path, textures @ ..] = &arguments[..] else {
        return Err("give bake, final, open or live, and a map".into());
    };
    let (path, textures): (&Path, Vec<PathBuf>) = (path.as_ref(), textures.iter().map(PathBuf::from).collect());
    let map =
        if import::is_foreign(path) { import::import(path, &textures, &Unobserved)?.map } else { read_map(path)?.map };
    let (world, library) = (compile(&map, &World::default()), open_library(Some(path), &textures)?);
    match job.as_str() {
        "open" => time_opening(&world, &library),
        "live" => time_live(world, &library),
        "final" => time_bake(&world, &library, Quality::Final),
        _ => time_bake(&world, &library, Quality::Normal),
    }
}

fn time_bake(world: &World, library: &Library, quality: Quality) -> Result<(), Box<dyn Error>> {
    world.surfaces().for_each(|surface| drop(library.get(&surface.look.texture)));
    HEAP.reset_peak_usage();
    let (clock, held) = (Clock::default(), HEAP.current_usage());
    let baked = bake(world, library, quality, &clock)?;
    clock.stage("");
    let stages = clock.0.into_inner()?;
    stages.array_windows().for_each(|[stage, next]| println!("{:>14} {:8.1?}", stage.0, next.1 - stage.1));
    let (texels, charts) = (baked.lightmap.texels(), baked.lightmap.charts().count());
    let total = stages[stages.len() - 1].1 - stages[0].1;
    println!("{total:.2?} for {texels} texels on {charts} charts, with {} rays", baked.rays);
    println!("{} bytes a texel, besides the world and its textures", (HEAP.peak_usage() - held) / texels.max(1));
    let gathers = stages.array_windows().filter(|[stage, _]| stage.0 == "gather");
    let gather: Duration = gathers.map(|[stage, next]| next.1 - stage.1).sum();
    println!("{:.1} million gather rays a second", baked.gather_rays as f64 / gather.as_secs_f64() / 1e6);
    Ok(())
}

/// Lights a level from nothing, textures included, looking from where the player starts.
fn time_opening(world: &World, library: &Library) -> Result<(), Box<dyn Error>> {
    let live = LiveLight::new(|| ())?;
    let start = world.map().entities.iter().find(|entity| entity.class.starts_with("info_player"));
    let position = start.and_then(|start| start.position).unwrap_or(world.bounds().centre());
    let forward = start.map_or(DVec3::NEG_Z, |start| start.orientation() * DVec3::NEG_Z);
    live.look_from(Eye { position: position.as_vec3() + Vec3::Y * 24.0, forward: forward.as_vec3() });
    report("open", &[follow(&live, world, library)]);
    compare(&live, world, library)
}

/// Prints how far the settled light is from a fresh bake's, as a share of that.
fn compare(live: &LiveLight, world: &World, library: &Library) -> Result<(), Box<dyn Error>> {
    let (baked, live) = (bake(world, library, Quality::Normal, &Unobserved)?.lightmap, live.lightmap().ok_or("dark")?);
    let mut errors: Vec<f32> = Vec::new();
    for ((surface, baked_chart), (_, live_chart)) in baked.charts().zip(live.charts()) {
        for middle in surface.corners().map(|[a, b, c]| (a + b + c) / 3.0) {
            let light = |chart: &LitChart, lightmap: &Lightmap| chart.sample(middle, |it| lightmap.full_tint(it));
            let (wanted, got) = (light(baked_chart, &baked), light(live_chart, &live));
            errors.push(100.0 * (got - wanted).abs().element_sum() / (wanted.element_sum() + 0.005));
        }
    }
    errors.sort_by(f32::total_cmp);
    let (count, mean) = (errors.len(), errors.iter().sum::<f32>() / errors.len() as f32);
    let (most, worst) = (errors[count * 99 / 100], errors[count - 1]);
    println!("from a fresh bake, at {count} triangles: mean {mean:.2}%, 99% within {most:.1}%, worst {worst:.1}%");
    Ok(())
}

/// Stands at some of the lamps in turn, and moves the lamp and then the nearest brush that is not air.
fn time_live(mut world: World, library: &Library) -> Result<(), Box<dyn Error>> {
    let live = LiveLight::new(|| ())?;
    live.adopt(&world, library, bake(&world, library, Quality::Normal, &Unobserved)?.lightmap);
    let lamps = world.map().entities.iter().filter(|entity| is_light(entity));
    let lamps: Vec<_> =
        lamps.filter_map(|lamp| Some((lamp.id, lamp.position.filter(|&at| world.is_clear(at))?))).collect();
    let mut times = [Vec::new(), Vec::new()];
    for &(lamp, position) in lamps.iter().step_by(lamps.len().div_ceil(PLACES).max(1)) {
        let solid = world.map().brushes().filter(|brush| matches!(brush.kind, BrushKind::Solid | BrushKind::Detail));
        let centres = solid.filter_map(|brush| Some((brush.id, world.shape(brush.id)?.bounds().centre())));
        let (brush, centre) =
            centres.min_by(|a, b| a.1.distance(position).total_cmp(&b.1.distance(position))).ok_or("no brush")?;
        live.wait_for(|activity| *activity == Activity::Settled, PATIENCE);
        live.look_from(Eye {
            position: position.as_vec3(),
            forward: (centre - position).as_vec3().with_y(0.0).normalize_or(Vec3::X),
        });
        for (times, (brushes, entities)) in times.iter_mut().zip([(vec![], vec![lamp]), (vec![brush], vec![])]) {
            for by in [DVec3::new(16.0, -8.0, 0.0), DVec3::new(-16.0, 8.0, 0.0)] {
                let edit = Edit::Translate { brushes: brushes.clone(), entities: entities.clone(), by, lock: true };
                world = compile(&world.map().apply(&edit)?, &world);
                times.push(follow(&live, &world, library));
            }
        }
    }
    ["lamp", "brush"].into_iter().zip(times).for_each(|(name, times)| report(name, &times));
    compare(&live, &world, library)
}

/// For each of the stages, the processor's time and the clock's.
type Times = [[Duration; 2]; 3];

fn report(name: &str, edits: &[Times]) {
    for (index, stage) in STAGES.into_iter().enumerate() {
        let [spent, passed] = [0, 1].map(|clock| {
            let mut times: Vec<Duration> = edits.iter().map(|times| times[index][clock]).collect();
            times.sort();
            format!("median {:8.1?}, worst {:8.1?}", times[times.len() / 2], times[times.len() - 1])
        });
        println!("{name:>6}: {stage:21} {spent}; by the clock {passed}");
    }
}

fn follow(live: &LiveLight, world: &World, library: &Library) -> Times {
    let (spent, passed) = (ProcessTime::now(), Instant::now());
    live.follow(world, library);
    let until = |is_waiting: fn(&Activity) -> bool| {
        live.wait_for(|activity| !is_waiting(activity), PATIENCE);
        [spent.elapsed(), passed.elapsed()]
    };
    [
        until(|activity| matches!(activity, Activity::Working { direct_in_view: true, .. })),
        until(|activity| matches!(activity, Activity::Working { bounces_in_view: true, .. })),
        until(|activity| matches!(activity, Activity::Working { .. })),
    ]
}
