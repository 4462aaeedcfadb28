//! Open ground over the rooms: its sky, its hills, and the way down.

use glam::{I64Vec2, IVec2, IVec3};
use hammerite_core::keys::TERRAIN_CUT;
use hammerite_core::sculpting::{Dab, DabKind, Falloff, Grid, Mask, Noise};
use hammerite_core::{Brush, BrushKind, Look, Terrain};

use super::Site;
use super::sides::{Looks, cuboid, side};
use crate::floors::{RISE, TREAD};
use crate::layout::lifted;
use crate::{Layout, Rect, Relief, Room};

/// The rock between the highest ceiling and the floor of the sky, and the earth between that and the lowest ground.
const COVER: i32 = 64;
/// The sky over the highest ground.
const HEADROOM: i32 = 1024;
/// The most cells along the terrain's side.
const MOST_CELLS: i32 = 256;
/// Values along the side of the mask of all the ground, and of a cluster's.
const MASK_SIDES: [i32; 2] = [129, 41];
const HILLTOPS: u8 = 1;
const TRODDEN: u8 = 2;

impl Layout {
    /// The height of the lowest ground.
    fn surface(&self) -> i32 {
        let ceiling = self.rooms.iter().map(|room| room.floor + room.height).max().unwrap_or_default();
        (ceiling + COVER - 1).div_euclid(COVER) * COVER + 2 * COVER
    }

    /// The trench that slopes down from the west to the room `mouth`.
    fn way_down(&self, mouth: &Room) -> Rect {
        let (half, run) = (self.recipe.cell * 3 / 4, (self.surface() - mouth.floor) * TREAD / RISE);
        let foot = mouth.rect.centre().with_x(mouth.rect.min.x);
        Rect { min: foot - IVec2::new(run, half), max: foot + IVec2::new(0, half) }
    }
}

impl Site<'_> {
    pub(super) fn lay_ground(&mut self) {
        let layout = self.layout;
        let (Some(ground), Some(mouth)) = (&layout.recipe.ground, layout.mouth()) else { return };
        let (mouth, mut plot) = (&layout.rooms[mouth], Plot::within(layout.extent(), layout.surface()));
        let noise = |relief: Relief, number: usize| Noise {
            seed: layout.recipe.seed.wrapping_mul(0x10_0001).wrapping_add(16 * number as u64),
            wavelength: relief.wavelength as u32,
            octaves: relief.octaves as u32,
        };
        let all =
            plot.masked(plot.rect, sampled(plot.rect, MASK_SIDES[0], |at| share(noise(ground.noise, 0).at(at.into()))));
        plot.apply(Dab {
            kind: DabKind::Stamp,
            falloff: Falloff::Constant,
            strength_mm: mm(ground.noise.amplitude) as i32,
            ..all
        });
        for (index, cluster) in layout.clusters.iter().enumerate() {
            let kind = layout.cluster_kind(index);
            let Some(height) = kind.height_noise else { continue };
            let shift = |at: I64Vec2, axis: usize| {
                let by =
                    |relief: Relief| noise(relief, 3 * index + 2 + axis).at(at.into()) * i64::from(relief.amplitude);
                kind.shift_noise.map_or(0, by) / Noise::ONE
            };
            let shifted =
                |at: I64Vec2| share(noise(height, 3 * index + 1).at([0, 1].map(|axis| at[axis] + shift(at, axis))));
            plot.raise_hills(cluster.easing(), height.amplitude, shifted);
        }
        plot.clear(Rect::around([mouth.rect, layout.way_down(mouth)]));

        let (mut terrain, sky) = (plot.terrain, Look::textured(ground.sky.as_str()));
        let floor = &layout.room_kind(mouth).textures.floor;
        terrain.layers = [&ground.texture, &ground.hilltops, floor].map(|name| name.as_str().into()).into();
        let heights =
            [layout.surface() - COVER, terrain.bounds(terrain.grid().all()).max.y as i32 / COVER * COVER + HEADROOM];
        self.add_brush(cuboid(BrushKind::Air, plot.rect, heights, [&sky; 3]));
        let id = self.map.new_id();
        self.map.terrains.set(Terrain { id, group: Some(self.group), ..terrain });
    }

    /// Makes a pit of the room, and digs a trench down to it. Both are one room with the open air.
    pub(super) fn open_mouth(&mut self, room: &Room, plain: Brush, looks: &Looks) {
        let (heights, worn) = ([room.floor, self.layout.surface() + COVER], [&looks.wall, &looks.wall, &looks.floor]);
        let way_down = self.layout.way_down(room);
        let overlapping = Rect { min: way_down.min - IVec2::X * TREAD, max: way_down.max + IVec2::X * TREAD };
        let mut trench = cuboid(BrushKind::Air, overlapping, heights, worn);
        trench.faces.push(side(IVec3::new(-RISE, -TREAD, 0), lifted(way_down.max, room.floor), &looks.floor));
        let pit = Brush { properties: plain.properties, ..cuboid(BrushKind::Air, room.rect, heights, worn) };
        for mut air in [trench, pit] {
            air.properties.set(TERRAIN_CUT, true);
            self.add_brush(air);
        }
    }
}

/// A terrain, with where it lies in the plan.
struct Plot {
    terrain: Terrain,
    rect: Rect,
    spacing: i32,
}

impl Plot {
    fn within(extent: Rect, surface: i32) -> Self {
        let spacing = (extent.size().max_element() / MOST_CELLS / 64 + 1) * 64;
        let cells = extent.size() / spacing;
        // The way down is at the west, so what is left over is taken from the east.
        let min = extent.min + IVec2::Y * (extent.size().y % spacing / 128 * 64);
        let rect = Rect { min, max: min + cells * spacing };
        let grid = Grid::new((cells + 1).as_uvec2().into(), mm(spacing) as u32).expect("it has 2 to 257 posts a side");
        Self { terrain: Terrain::new(lifted(rect.min.with_y(rect.max.y), surface).as_dvec3(), grid), rect, spacing }
    }

    fn apply(&mut self, dab: Dab) {
        self.terrain.sculpture.apply(&[dab]).expect("a dab within the world keeps to the limits");
    }

    fn centred_on(&self, rect: Rect) -> Dab {
        let centre = rect.centre();
        Dab { centre_mm: (mm(centre.x - self.rect.min.x), mm(self.rect.max.y - centre.y)), ..Dab::default() }
    }

    /// A dab that covers `rect`, with a square mask of `values`.
    fn masked(&mut self, rect: Rect, values: Vec<u16>) -> Dab {
        let (size, side) = (rect.size().as_i64vec2(), values.len().isqrt() as u32);
        let mask = Mask::new([side; 2], values).expect("it has a value for each point");
        self.terrain.sculpture.add_mask(&mask);
        Dab {
            // A little more, so that no rounding of the aspect leaves an edge out.
            radius_mm: (mm(rect.size().max_element()) * 65 / 128).min(DabKind::Stamp.largest_radius_mm().into()) as u32,
            mask_hash: mask.hash(),
            mask_flags: Dab::SQUARE | Dab::BICUBIC,
            mask_aspect_q8: (256 * size.x / size.y).clamp(1, u16::MAX.into()) as u16,
            ..self.centred_on(rect)
        }
    }

    /// They have their full height over the middle third of `easing`, which is the cluster, and none at its edge.
    fn raise_hills(&mut self, easing: Rect, amplitude: i32, height: impl Fn(I64Vec2) -> u16) {
        let heights = sampled(easing, MASK_SIDES[1], height);
        let tops = self.masked(easing, heights.iter().map(|it| it.saturating_sub(36_000).saturating_mul(6)).collect());
        let hills = Dab { falloff_start_q16: u16::MAX / 3, ..self.masked(easing, heights) };
        self.apply(Dab { kind: DabKind::Stamp, strength_mm: mm(amplitude) as i32, ..hills });
        let radius_mm = tops.radius_mm.min(DabKind::Paint.largest_radius_mm());
        self.apply(Dab { kind: DabKind::Paint, paint_layer: HILLTOPS, radius_mm, mask_flags: Dab::SQUARE, ..tops });
    }

    /// Levels all of `rect` to the lowest ground, in a hollow that is three times as wide.
    fn clear(&mut self, rect: Rect) {
        let radius = rect.size().as_i64vec2().length_squared().isqrt() as i32 / 2;
        let (level, most) = (mm(radius + 2 * self.spacing), i64::from(DabKind::Flatten.largest_radius_mm()));
        let radius_mm = (3 * level).min(most);
        self.apply(Dab {
            kind: DabKind::Flatten,
            radius_mm: radius_mm as u32,
            falloff_start_q16: ((level << 16) / radius_mm).min(u16::MAX.into()) as u16,
            strength_mm: i32::MAX,
            ..self.centred_on(rect)
        });
        self.apply(Dab {
            kind: DabKind::Paint,
            paint_layer: TRODDEN,
            radius_mm: mm(radius * 3 / 2) as u32,
            ..self.centred_on(rect)
        });
    }
}

/// `value` at `side` by `side` points of `rect`, in the order of a mask.
fn sampled(rect: Rect, side: i32, value: impl Fn(I64Vec2) -> u16) -> Vec<u16> {
    let (across, corner) = (rect.size().as_i64vec2() * I64Vec2::new(1, -1), rect.min.with_y(rect.max.y).as_i64vec2());
    let samples = Rect { min: IVec2::ZERO, max: IVec2::splat(side) }.cells();
    samples.map(|at| value(corner + at.as_i64vec2() * across / i64::from(side - 1))).collect()
}

/// Noise as a mask's value. It is stretched, since it seldom comes near its ends.
fn share(noise: i64) -> u16 {
    (Noise::ONE / 2 + noise).clamp(0, u16::MAX.into()) as u16
}

fn mm(units: i32) -> i64 {
    i64::from(units) * 125 / 4
}
