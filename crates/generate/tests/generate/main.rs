//! Layouts against their rules, and against what the compiler finds in the maps that they make.

mod building;
mod layouts;
mod refusals;

use fastrand::Rng;
use hammerite_generate::{BUILT_IN, Climb, Recipe, Route};

fn built_in(name: &str, seed: u64, rooms: u32) -> Recipe {
    Recipe { seed, rooms: Some(rooms), ..Recipe::built_in(name).unwrap() }
}

/// Each built-in recipe in turn: as it is for an even seed, and with its numbers changed by chance for an odd one.
fn any_recipe(seed: u64, most_rooms: u32) -> Recipe {
    let mut random = Rng::with_seed(seed);
    let mut recipe = built_in(BUILT_IN[seed as usize % 3].0, seed, random.u32(1..=most_rooms));
    if seed % 2 == 1 {
        (recipe.cell, recipe.depth) = (64 * random.i32(2..=4), 64 * random.i32(0..8));
        (recipe.room_gap, recipe.cluster_gap, recipe.loops) = (random.i32(2..=4), random.i32(2..=8), random.f64());
        recipe.corridors.width = 16 * random.i32(3..=recipe.cell / 16 - 2);
        recipe.corridors.height = 16 * random.i32(5..=8);
        recipe.corridors.arched = random.bool();
        recipe.corridors.climb = [Climb::Stairs, Climb::Ramps][random.usize(..2)];
        recipe.corridors.route = [Route::Straight, Route::LShaped, Route::Winding][random.usize(..3)];
    }
    recipe
}
