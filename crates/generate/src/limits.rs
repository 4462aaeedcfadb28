//! What a recipe may ask for.

use std::ops::RangeInclusive;

use hammerite_core::WORLD_EDGE;
use thiserror::Error;

use crate::{ClusterKind, Layout, Light, Recipe, Relief, RoomKind};

/// Why a recipe cannot be made, and what to change.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct Impossible(pub(crate) String);

/// The least rock between two corridors that run side by side.
const WALL: i32 = 32;
/// Left free round the rooms, for outer corridors, the way down from open ground, and some of that ground.
const MARGIN_CELLS: i32 = 8;

impl Recipe {
    /// The most rooms in one dungeon.
    pub const MOST_ROOMS: u32 = 20_000;
    /// The sides that a cell may have.
    pub const CELLS: RangeInclusive<i32> = 128..=512;
    /// The cells along a room's side.
    pub const SIZES: RangeInclusive<i32> = 2..=32;
    /// The heights of rooms and corridors.
    pub const HEIGHTS: RangeInclusive<i32> = 80..=2048;
    /// The cells between two rooms, or two clusters.
    pub const GAPS: RangeInclusive<i32> = 2..=16;
    /// How far apart floors may be.
    pub const DEPTHS: RangeInclusive<i32> = 0..=2048;

    /// The widths of a corridor that fit its cells.
    pub fn corridor_widths(&self) -> RangeInclusive<i32> {
        48..=self.cell - WALL
    }

    pub(crate) fn check(&self) -> Result<(), Impossible> {
        within("cell", self.cell, Self::CELLS, 64)?;
        within("room_gap", self.room_gap, Self::GAPS, 1)?;
        within("cluster_gap", self.cluster_gap, Self::GAPS, 1)?;
        within("depth", self.depth, Self::DEPTHS, 64)?;
        within("the corridors' width", self.corridors.width, self.corridor_widths(), 16)?;
        within("the corridors' height", self.corridors.height, Self::HEIGHTS, 16)?;
        self.corridors.light.check("the corridors'")?;
        self.ground.iter().try_for_each(|ground| ground.noise.check("the ground's noise"))?;
        self.clusters.iter().try_for_each(|cluster| cluster.check(self.corridors.height))?;
        let (rooms, most) = (self.room_count(), Self::MOST_ROOMS);
        require((0.0..=1.0).contains(&self.loops), || format!("loops is {}, and it must be from 0 to 1", self.loops))?;
        require(self.counted_rooms() > 0, || "it has no rooms: give a cluster and a kind of room a count".into())?;
        require((1..=most.into()).contains(&rooms), || format!("it asks for {rooms} rooms, and may have 1 to {most}"))
    }
}

impl ClusterKind {
    fn check(&self, corridor_height: i32) -> Result<(), Impossible> {
        require(!self.tag.is_empty(), || "a cluster has no tag".into())?;
        for (name, noise) in [("height_noise", self.height_noise), ("shift_noise", self.shift_noise)] {
            noise.iter().try_for_each(|noise| noise.check(&format!("the {name} of {:?}", self.source())))?;
        }
        self.rooms.iter().try_for_each(|room| room.check(corridor_height))
    }
}

impl RoomKind {
    fn check(&self, corridor_height: i32) -> Result<(), Impossible> {
        let name = format!("the room {:?}", self.source());
        require(!self.tag.is_empty(), || "a kind of room has no tag".into())?;
        for (field, (least, most), range, step) in
            [("size", self.size, Recipe::SIZES, 1), ("height", self.height, Recipe::HEIGHTS, 16)]
        {
            let field = format!("the {field} of {name}");
            [least, most].into_iter().try_for_each(|end| within(&field, end, range.clone(), step))?;
            require(least <= most, || format!("{field} runs from {least} down to {most}: put the least first"))?;
        }
        let lowest = self.height.0;
        require(lowest >= corridor_height, || {
            format!("{name} may be only {lowest} high, too low for the door of a corridor that is {corridor_height}")
        })?;
        self.light.check(&format!("{name}'s"))
    }
}

impl Light {
    fn check(&self, whose: &str) -> Result<(), Impossible> {
        let (red, green, blue) = self.color;
        let is_usable = [red, green, blue, self.brightness].iter().all(|part| (0.0..=100.0).contains(part));
        require(is_usable, || format!("{whose} light needs a color and a brightness from 0 to 100"))
    }
}

impl Relief {
    /// Its amplitudes.
    pub const AMPLITUDES: RangeInclusive<i32> = 0..=8192;
    /// Its wavelengths.
    pub const WAVELENGTHS: RangeInclusive<i32> = 64..=65_536;
    /// Its numbers of octaves.
    pub const OCTAVES: RangeInclusive<i32> = 1..=8;

    fn check(&self, name: &str) -> Result<(), Impossible> {
        within(&format!("the amplitude of {name}"), self.amplitude, Self::AMPLITUDES, 1)?;
        within(&format!("the wavelength of {name}"), self.wavelength, Self::WAVELENGTHS, 1)?;
        within(&format!("the number of octaves in {name}"), self.octaves, Self::OCTAVES, 1)
    }
}

impl Layout {
    /// How far from the origin anything may be built.
    pub(crate) const REACH: i32 = WORLD_EDGE as i32 - 64;

    /// How far past the rooms there is sure to be world.
    pub(crate) fn margin(&self) -> i32 {
        let tallest = self.rooms.iter().map(|room| room.height).max().unwrap_or_default();
        let way_down = self.recipe.ground.as_ref().map_or(0, |_| 2 * (self.recipe.depth + tallest));
        MARGIN_CELLS * self.recipe.cell + way_down
    }

    pub(crate) fn check_extent(&self) -> Result<(), Impossible> {
        let all = self.bounds().grown(self.margin());
        require((-all.min).max(all.max).max_element() <= Self::REACH, || {
            let width = all.size().max_element();
            format!("it is {width} units across and does not fit in the world: ask for fewer or smaller rooms")
        })
    }
}

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Impossible> {
    if holds { Ok(()) } else { Err(Impossible(otherwise())) }
}

fn within(name: &str, value: i32, range: RangeInclusive<i32>, step: i32) -> Result<(), Impossible> {
    require(range.contains(&value) && value % step == 0, || {
        let multiple = if step > 1 { format!("a multiple of {step} ") } else { String::new() };
        format!("{name} is {value}, and it must be {multiple}from {} to {}", range.start(), range.end())
    })
}
