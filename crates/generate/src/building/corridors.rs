//! A corridor's air, steps and lamps. Its pieces overlap each other, and abut the two rooms.

use std::cmp::Reverse;
use std::ops::Range;

use glam::{IVec2, IVec3};
use hammerite_core::dungeon::keys;
use hammerite_core::{Brush, BrushKind, Face};

use super::Site;
use super::sides::{Looks, brush, cuboid, side};
use crate::floors::{RISE, Stretch, TREAD};
use crate::layout::lifted;
use crate::{Climb, Corridor, Corridors, Rect};

/// How far a slope's air reaches into the level air at each end.
const OVERLAP: i32 = 16;
/// The longest way from one lamp to the next.
const LAMP_SPACING: i32 = 384;

impl Site<'_> {
    pub(super) fn carve_corridors(&mut self) {
        let layout = self.layout;
        let (style, looks) = (&layout.recipe.corridors, Looks::of(&layout.recipe.corridors.textures));
        for (index, corridor) in layout.corridors.iter().enumerate() {
            let flights = flights(corridor, corridor.rooms.map(|room| layout.rooms[room].floor), style, &looks);
            let mut air: Vec<Brush> = flights.iter().flat_map(Flight::air).collect();
            let last = air.len() - 1;
            for (room, (piece, end)) in corridor.rooms.into_iter().zip([(0, 0), (last, 1)]) {
                air[piece].faces[end].properties = self.door_properties(room, index);
            }
            air[0].properties.set(keys::CORRIDOR, index as f64);
            air[0].properties.set(keys::LOOP, corridor.is_loop);
            let steps = flights.iter().filter(|_| style.climb == Climb::Stairs).flat_map(Flight::steps);
            air.into_iter().chain(steps).for_each(|brush| self.add_brush(brush));
            lamps(&flights).for_each(|at| self.add_lamp(at, style.light, style.height));
        }
    }
}

/// A stretch, with the part of its corridor's climb that it makes.
struct Flight<'a> {
    stretch: Stretch,
    /// The floor at its start.
    floor: i32,
    /// Negative if they go down.
    steps: i32,
    style: &'a Corridors,
    looks: &'a Looks,
}

/// The longest stretches take the steps, so that there are few flights.
fn flights<'a>(corridor: &Corridor, [from, to]: [i32; 2], style: &'a Corridors, looks: &'a Looks) -> Vec<Flight<'a>> {
    let level = |stretch| Flight { stretch, floor: from, steps: 0, style, looks };
    let mut flights: Vec<Flight> = corridor.stretches(style.width).map(level).collect();
    let (mut by_length, mut left) = (Vec::from_iter(&mut flights), (to - from) / RISE);
    by_length.sort_by_key(|flight| Reverse(flight.stretch.most_steps()));
    for flight in by_length {
        flight.steps = left.clamp(-flight.stretch.most_steps(), flight.stretch.most_steps());
        left -= flight.steps;
    }
    flights.iter_mut().fold(from, |floor, flight| {
        flight.floor = floor;
        floor + flight.steps * RISE
    });
    flights
}

/// Evenly along the whole corridor.
fn lamps(flights: &[Flight]) -> impl Iterator<Item = IVec3> {
    let length: i32 = flights.iter().map(|flight| flight.stretch.length).sum();
    let count = (length + LAMP_SPACING - 1) / LAMP_SPACING;
    (0..count).filter_map(move |number| {
        let mut along = length * (2 * number + 1) / (2 * count);
        flights.iter().find_map(|flight| {
            let lamp = (along <= flight.stretch.length).then(|| flight.at(along, 0, flight.style.height - 28));
            along -= flight.stretch.length;
            lamp
        })
    })
}

impl Flight<'_> {
    /// Where its floor slopes: in the middle of where it may, on a grid of 16.
    fn slope(&self) -> Range<i32> {
        let (free, run) = (&self.stretch.free, self.steps.abs() * TREAD);
        let start = free.start + (free.end - free.start - run) / 32 * 16;
        start..start + run
    }

    /// The point that is `along` it, `aside` from its middle line and `up` from its floor.
    fn at(&self, along: i32, aside: i32, up: i32) -> IVec3 {
        let (Stretch { from, way, .. }, slope) = (&self.stretch, self.slope());
        let climbed = (along.clamp(slope.start, slope.end) - slope.start) * self.steps.signum() * RISE / TREAD;
        lifted(from + way * along + way.perp() * aside, self.floor + climbed + up)
    }

    /// The first two sides of each piece are its start and its end.
    fn air(&self) -> Vec<Brush> {
        let (air, slope) = (&self.stretch.air, self.slope());
        let level = |span: Range<i32>| self.tube(&span, [self.floor_side(span.start, 0)], self.roof(span.start, 0));
        if self.steps == 0 {
            return vec![level(air.clone())];
        }
        // It stays convex because its floor is level only at the bottom, and its roof only at the top.
        let ([bottom, top], tilt) = (self.ends_of_slope(), self.steps.signum());
        let floors = [self.floor_side(bottom, 0), self.floor_side(bottom, tilt)];
        let roofs = self.roof(top, 0).chain(self.roof(top, tilt));
        let sloping = self.tube(&(slope.start - OVERLAP..slope.end + OVERLAP), floors, roofs);
        vec![level(air.start..slope.start), sloping, level(slope.end..air.end)]
    }

    /// The lower and the upper.
    fn ends_of_slope(&self) -> [i32; 2] {
        let Range { start, end } = self.slope();
        if self.steps > 0 { [start, end] } else { [end, start] }
    }

    fn tube(
        &self,
        span: &Range<i32>,
        floors: impl IntoIterator<Item = Face>,
        roofs: impl Iterator<Item = Face>,
    ) -> Brush {
        let (way, half) = (self.stretch.way, self.style.width / 2);
        let walls = [(-way, span.start, 0), (way, span.end, 0), (way.perp(), 0, half), (-way.perp(), 0, -half)];
        let walls = walls.map(|(out, along, aside)| side(lifted(out, 0), self.at(along, aside, 0), &self.looks.wall));
        brush(BrushKind::Air, walls.into_iter().chain(floors).chain(roofs))
    }

    /// Straight up from a floor that is level, or that rises or falls as `tilt` is 1 or -1.
    fn upward(&self, tilt: i32) -> IVec3 {
        lifted(-self.stretch.way * tilt * RISE, TREAD)
    }

    fn floor_side(&self, along: i32, tilt: i32) -> Face {
        side(-self.upward(tilt), self.at(along, 0, 0), &self.looks.floor)
    }

    fn roof(&self, along: i32, tilt: i32) -> impl Iterator<Item = Face> {
        let (&Corridors { width, height, arched, .. }, look) = (self.style, &self.looks.ceiling);
        let haunch = move |hand: i32| {
            let outward = self.upward(tilt) + lifted(self.stretch.way.perp() * hand * TREAD, 0);
            side(outward, self.at(along, hand * width / 2, height - width.min(height) / 4), look)
        };
        let crown = side(self.upward(tilt), self.at(along, 0, height), look);
        [crown].into_iter().chain([1, -1].into_iter().filter(move |_| arched).map(haunch))
    }

    /// They stand on the slope, so that the air is the same with them or without.
    fn steps(&self) -> impl Iterator<Item = Brush> {
        let (slope, half, Looks { floor, trim, .. }) = (self.slope(), self.style.width / 2, self.looks);
        slope.step_by(TREAD as usize).map(move |along| {
            let (a, b) = (self.at(along, -half, 0), self.at(along + TREAD, half, 0));
            let (low, high) = (a.min(b), a.max(b));
            let rect = Rect { min: IVec2::new(low.x, low.z), max: IVec2::new(high.x, high.z) };
            cuboid(BrushKind::Detail, rect, [low.y, high.y], [trim, floor, trim])
        })
    }
}
