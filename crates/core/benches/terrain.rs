//! The cost of a dab with all that follows it, of a replay, and of a large terrain's memory.

use std::alloc::{GlobalAlloc, Layout};
use std::hint::black_box;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use fastrand::Rng;
use glam::DVec3;
use hammerite_core::sculpting::{Dab, DabKind, Grid, Posts, Sculpture};
use hammerite_core::{Edit, Map, Terrain, TerrainEdit, World, compile};
use mimalloc::MiMalloc;

/// Cells along the side of the squares that the viewport draws at full detail.
const SQUARE: u32 = 32;

static HELD: AtomicUsize = AtomicUsize::new(0);
static MOST_HELD: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

struct Counting;

// SAFETY: every call is passed on unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        MOST_HELD.fetch_max(HELD.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { MiMalloc.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { MiMalloc.dealloc(pointer, layout) }
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64() * 1000.0)
}

fn any_dab(kind: DabKind, radius: u32, posts: u32, random: &mut Rng) -> Dab {
    let centre_mm = [(); 2].map(|()| random.i64(i64::from(radius)..i64::from(posts - radius)) * 1000 + 321).into();
    Dab { kind, centre_mm, radius_mm: radius * 1000, paint_layer: u8::from(kind == DabKind::Paint), ..Dab::default() }
}

/// Every tile has heights of its own.
fn sculpted_all_over(posts: u32) -> World {
    let half = f64::from(posts - 1) * 16.0;
    let mut terrain = Terrain::new(DVec3::new(-half, 0.0, half), Grid::new([posts; 2], 1000).unwrap());
    let dome = Dab { kind: DabKind::Stamp, radius_mm: 1900 * posts, strength_mm: 50_000, ..Dab::default() };
    terrain.sculpture.apply(&[dome]).unwrap();
    compile(&Map::default().apply(&Edit::Terrain(TerrainEdit::Add(terrain.into()))).unwrap(), &World::default())
}

/// What the viewport makes again when it is close enough to see every post under the dab.
fn remesh(before: &World, after: &World) {
    let [was, is] = [before, after].map(|world| world.grounds().next().unwrap());
    let [old, new] = [was, is].map(|ground| ground.terrain().field());
    for tile in new.changes_since(old) {
        for quarter in [[0, 0], [1, 0], [0, 1], [1, 1]] {
            let first = [0, 1].map(|axis| tile.first[axis] + quarter[axis] * SQUARE);
            let posts = Posts { first, last: first.map(|at| at + SQUARE) };
            if !new.shows_as(old, posts.grown(1)) {
                let mesh = is.mesh(posts, 1, [1; 4]);
                black_box((mesh.normals(is), mesh.coats(is)));
            }
        }
    }
}

/// The medians of the edit, the compile and the meshes. Every version is kept, as undo keeps it.
fn dab_ms(world: &World, kind: DabKind, posts: u32) -> [f64; 3] {
    let (mut history, mut world, mut random) = (Vec::new(), world.clone(), Rng::with_seed(1));
    let terrain = world.map().terrains.iter().next().unwrap().id;
    let once = |_| {
        let dabs = vec![any_dab(kind, 64, posts, &mut random)];
        let edit = Edit::Terrain(TerrainEdit::Stroke { terrain, masks: Vec::new(), dabs });
        let (map, editing) = timed(|| world.map().apply(&edit).unwrap());
        let (next, compiling) = timed(|| compile(&map, &world));
        let ((), meshing) = timed(|| remesh(&world, &next));
        history.push(map);
        world = next;
        [editing, compiling, meshing]
    };
    let runs: Vec<[f64; 3]> = (0..301).map(once).collect();
    [0, 1, 2]
        .map(|part| *runs.iter().map(|run| run[part]).collect::<Vec<_>>().select_nth_unstable_by(150, f64::total_cmp).1)
}

fn replay_ms() -> f64 {
    let (kinds, mut random) = ([DabKind::Raise, DabKind::Lower, DabKind::Smooth, DabKind::Flatten], Rng::with_seed(2));
    let dabs: Vec<Dab> = (0..10_000).map(|number| any_dab(kinds[number % 4], 32, 2049, &mut random)).collect();
    let once = |_| timed(|| Sculpture::new(Grid::new([2049; 2], 1000).unwrap()).apply(&dabs).unwrap()).1;
    (0..5).map(once).fold(f64::MAX, f64::min)
}

fn main() {
    println!("A dab of 64 posts' radius, in ms\nposts  kind       edit  compile  meshes   total");
    for posts in [257, 1025, 4097] {
        let world = sculpted_all_over(posts);
        for kind in [DabKind::Raise, DabKind::Smooth, DabKind::Paint] {
            let [edit, compile, meshes] = dab_ms(&world, kind, posts);
            println!(
                "{posts:5}  {:8}{edit:7.3}{compile:9.3}{meshes:8.3}{:8.3}",
                format!("{kind:?}"),
                edit + compile + meshes
            );
        }
    }
    println!("The most memory held, with 301 steps to undo: {} MB", MOST_HELD.load(Relaxed) / 1_000_000);
    println!("10,000 dabs of 32 posts' radius replayed on 2049 by 2049 posts: {:.0} ms", replay_ms());
}
