//! A tile on the floor wherever a source is heard, in the colour of its loudness.

use glam::{DVec2, DVec3, Vec3Swizzles, Vec4, ivec2};
use hammerite_core::{Bounds, Surface, SurfaceKind, World};
use hammerite_sound::Acoustics;

use super::Source;
use crate::plan::is_under;
use crate::{Colour, Overlay};

/// The loudness is measured this far above the floor.
const EAR_HEIGHT: f64 = 48.0;
/// How many tiles lie between a source and the end of its range.
const TILES: f64 = 32.0;
/// The colours of loudness, from 0 dB down, in equal steps.
const SCALE: [Colour; 5] =
    [[255, 244, 170, 215], [255, 170, 60, 195], [232, 76, 96, 175], [132, 52, 170, 150], [40, 40, 130, 90]];
const DECIBELS_A_STEP: f64 = -9.0;

pub fn decibels(amplitude: f64) -> f64 {
    20.0 * amplitude.log10()
}

/// Each colour, with its level in decibels.
pub fn scale() -> impl Iterator<Item = (f64, Colour)> {
    (0..).map(|step| f64::from(step) * DECIBELS_A_STEP).zip(SCALE)
}

fn colour_of(loudness: f64) -> Colour {
    let place = (decibels(loudness) / DECIBELS_A_STEP).clamp(0.0, SCALE.len() as f64 - 1.001) as f32;
    let [from, to] = [0, 1].map(|next| Vec4::from_array(SCALE[place as usize + next].map(f32::from)));
    from.lerp(to, place.fract()).to_array().map(|part| part as u8)
}

pub fn marks(world: &World, source: &Source) -> Overlay {
    let (near, side) = (Bounds::around([source.position]).grown(source.range), source.range / TILES);
    let surfaces = world.chunks_touching(near).into_iter().flat_map(|chunk| &chunk.surfaces);
    let is_floor = |it: &&Surface| it.normal.y > 0.7 && it.kind != SurfaceKind::Liquid && world.is_drawn(it);
    let tiles = surfaces.filter(is_floor).flat_map(|floor| tiles_on(world, floor, &near, side));
    let mut acoustics = Acoustics::new(world);
    let coloured = |corners: [DVec3; 4]| {
        let mut ears = [EAR_HEIGHT, 0.0].into_iter().map(|up| corners[0].midpoint(corners[2]) + DVec3::Y * up);
        let heard = acoustics.trace(source.position, ears.find(|&ear| world.is_air(ear))?, source.range)?;
        Some((corners.into(), colour_of(heard.loudness(source.range))))
    };
    Overlay { polygons: tiles.filter_map(coloured).collect(), ..Overlay::default() }
}

/// The squares of a grid whose middles lie on `floor` and within `near`, a little above it.
fn tiles_on<'a>(
    world: &'a World,
    floor: &'a Surface,
    near: &Bounds,
    side: f64,
) -> impl Iterator<Item = [DVec3; 4]> + use<'a> {
    let on_floor = move |at: DVec2| {
        let level = DVec3::new(at.x, 0.0, at.y);
        match world.ground_of(floor) {
            Some(ground) => ground.under(level) + DVec3::Y * 3.0,
            None => level.with_y((floor.points[0] - level).dot(floor.normal) / floor.normal.y + 0.5),
        }
    };
    let (own, near) = (floor.bounds(), *near);
    let [low, high] =
        [own.min.max(near.min), own.max.min(near.max)].map(|corner| (corner.xz() / side).floor().as_ivec2());
    let squares = (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| ivec2(x, z)));
    // Nudged, so that a middle is not on the very edge between two floors.
    let middles = squares.map(move |square| (square.as_dvec2() + DVec2::new(0.5001, 0.5003)) * side);
    let is_bare = move |&at: &DVec2| {
        let point = on_floor(at);
        floor.corners().any(|corners| is_under(&corners, point)) && !world.is_under_ground(point)
    };
    let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|it| DVec2::from_array(it) * 0.46 * side);
    middles.filter(is_bare).map(move |middle| corners.map(|corner| on_floor(middle + corner)))
}
