//! The cheapest way between two rooms. What is cheap gives a route its character.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::IVec2;
use hammerite_core::sculpting::Noise;
use rustc_hash::FxHashSet;

use super::{Cell, DETOUR, Router};
use crate::{Rect, Route};

const WAYS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

const STEP: i32 = 10;
/// Running along a wall would block its doors.
const BESIDE_ROOM: i32 = 20;
/// For each half cell that a door is from the middle of its wall.
const OFF_CENTRE: i32 = 1;

/// A search gives up after this many steps, and as many more for each cell between the rooms.
const PATIENCE: [usize; 2] = [2000, 400];

/// What a kind of route pays for.
struct Costs {
    turn: i32,
    going_straight: i32,
    never_turning: i32,
    /// At most, for a cell of hard rock.
    hardness: i32,
}

impl Costs {
    fn of(route: Route) -> Self {
        match route {
            Route::Straight => Self { turn: 60, going_straight: 0, never_turning: 0, hardness: 0 },
            Route::LShaped => Self { turn: 60, going_straight: 0, never_turning: 120, hardness: 0 },
            Route::Winding => Self { turn: 0, going_straight: 8, never_turning: 30, hardness: 16 },
        }
    }
}

/// The tip of a corridor that is being dug.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tip {
    cell: IVec2,
    way: IVec2,
    has_turned: bool,
}

struct Search<'a> {
    router: &'a Router,
    costs: Costs,
    to: Rect,
    within: Rect,
    /// Each tip that was reached, what it cost, and the one that it came from.
    reached: Vec<(Tip, i32, Option<usize>)>,
    /// Of equally promising tips, the latest is taken.
    frontier: BinaryHeap<(Reverse<i32>, usize)>,
}

/// The cells from one just inside `from` to one just inside `to`, by A*.
pub fn cheapest_way(router: &Router, from: Rect, to: Rect) -> Option<Vec<IVec2>> {
    let (costs, within) = (Costs::of(router.route), Rect::around([from, to]).grown(DETOUR));
    let mut search = Search { router, costs, to, within, reached: Vec::new(), frontier: BinaryHeap::new() };
    for (cell, way) in from.cells().flat_map(|cell| WAYS.map(|way| (cell + way, way))) {
        search.reach(Tip { cell, way, has_turned: false }, off_centre(from, cell, way), None);
    }
    let (mut done, patience) = (FxHashSet::default(), PATIENCE[0] + PATIENCE[1] * within.size().element_sum() as usize);
    while let Some((_, index)) = search.frontier.pop().filter(|_| done.len() < patience) {
        let tip = search.reached[index].0;
        if to.holds(tip.cell) {
            return Some(search.cells_up_to(index));
        } else if done.insert(tip) {
            search.go_on_from(index);
        }
    }
    None
}

impl Search<'_> {
    fn go_on_from(&mut self, index: usize) {
        let (Tip { cell, way, has_turned }, cost, _) = self.reached[index];
        self.reach(Tip { cell: cell + way, way, has_turned }, cost + self.costs.going_straight, Some(index));
        for way in [way.perp(), -way.perp()] {
            self.reach(Tip { cell: cell + way, way, has_turned: true }, cost + self.costs.turn, Some(index));
        }
    }

    fn reach(&mut self, tip: Tip, cost: i32, from: Option<usize>) {
        if let Some(cost) = self.toll(tip).map(|toll| cost + toll) {
            self.frontier.push((Reverse(cost + self.least_left(tip)), self.reached.len()));
            self.reached.push((tip, cost, from));
        }
    }

    /// `None` where a corridor cannot go.
    fn toll(&self, Tip { cell, way, has_turned }: Tip) -> Option<i32> {
        if self.to.holds(cell) {
            return Some(STEP + off_centre(self.to, cell, way) + if has_turned { 0 } else { self.costs.never_turning });
        }
        let crowding = match self.within.holds(cell).then(|| self.router.cells[self.router.index(cell)])? {
            Cell::Rock => 0,
            Cell::BesideRoom => BESIDE_ROOM,
            Cell::Taken => return None,
        };
        let hardness = match self.costs.hardness {
            0 => 0,
            most => {
                (3 * most * self.router.hardness.at(cell.as_i64vec2().into()) as i32 / Noise::ONE as i32).clamp(0, most)
            }
        };
        Some(STEP + crowding + hardness)
    }

    /// It is never more than the truth, so the way that is found is the cheapest, and does not cross itself.
    fn least_left(&self, Tip { cell, way, .. }: Tip) -> i32 {
        let left = cell.clamp(self.to.min, self.to.max - 1) - cell;
        let (steps, must_turn) = (left.abs().element_sum(), left != IVec2::ZERO && left.signum() != way);
        STEP * steps + i32::from(must_turn) * self.costs.turn + i32::from(steps > 1) * BESIDE_ROOM
    }

    fn cells_up_to(&self, last: usize) -> Vec<IVec2> {
        let back = std::iter::successors(Some(last), |&index| self.reached[index].2);
        let mut tips: Vec<Tip> = back.map(|index| self.reached[index].0).collect();
        tips.reverse();
        [tips[0].cell - tips[0].way].into_iter().chain(tips.iter().map(|tip| tip.cell)).collect()
    }
}

fn off_centre(room: Rect, cell: IVec2, way: IVec2) -> i32 {
    OFF_CENTRE * (2 * cell + 1 - room.min - room.max).dot(way.perp()).abs()
}
