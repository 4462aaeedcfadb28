//! The rules of the program, worked out cube by cube for boxes on a small lattice. No planes, no cutting.

use std::collections::{BTreeMap, BTreeSet};

use glam::IVec3;

pub const SIDE: i32 = 9;

/// A box of whole cubes, from 1 to `SIDE - 1` so that rock is all round.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub is_air: bool,
    pub low: IVec3,
    pub high: IVec3,
}

/// In cubes, and squares.
#[derive(Debug, Default, PartialEq)]
pub struct Answer {
    /// In order of size.
    pub rooms: Vec<i64>,
    /// The area of each, and the sizes of its two rooms; in order.
    pub doorways: Vec<[i64; 3]>,
    /// By the place in the program of the block that they wear.
    pub walls: BTreeMap<usize, i64>,
}

type Cube = [i32; 3];

/// Numbers the connected sets of `nodes`.
fn flood<T: Copy + Ord>(nodes: &BTreeSet<T>, neighbours: impl Fn(T) -> Vec<T>) -> BTreeMap<T, usize> {
    let mut sets = BTreeMap::new();
    for (number, &start) in nodes.iter().enumerate() {
        let mut pending = vec![start];
        while let Some(node) = pending.pop() {
            if nodes.contains(&node) && !sets.contains_key(&node) {
                sets.insert(node, number);
                pending.extend(neighbours(node));
            }
        }
    }
    sets
}

fn step(mut cube: Cube, axis: usize, by: i32) -> Cube {
    cube[axis] += by;
    cube
}

fn sizes<T>(sets: &BTreeMap<T, usize>) -> BTreeMap<usize, i64> {
    let mut sizes = BTreeMap::new();
    sets.values().for_each(|&set| *sizes.entry(set).or_default() += 1);
    sizes
}

pub fn solve(blocks: &[Block]) -> Answer {
    let holds = |index: usize, cube: Cube| {
        blocks[index].low.cmple(cube.into()).all() && blocks[index].high.cmpgt(cube.into()).all()
    };
    let latest = |is_it: &dyn Fn(usize) -> bool| (0..blocks.len()).rev().find(|&index| is_it(index));
    let is_open = |a: Cube, b: Cube| {
        let last_solid = latest(&|index| !blocks[index].is_air && (holds(index, a) || holds(index, b)));
        latest(&|index| blocks[index].is_air && holds(index, a) && holds(index, b)) > last_solid
    };
    let cubes = || (0..SIDE.pow(3)).map(|n| [n % SIDE, n / SIDE % SIDE, n / SIDE / SIDE]);
    let air: BTreeSet<Cube> =
        cubes().filter(|&cube| latest(&|index| holds(index, cube)).is_some_and(|index| blocks[index].is_air)).collect();
    let around = |cube: Cube| (0..3).flat_map(move |axis| [-1, 1].map(|by| step(cube, axis, by)));
    let rooms = flood(&air, |cube| around(cube).filter(|&other| is_open(cube, other)).collect());

    let (mut answer, mut squares) = (Answer::default(), BTreeSet::new());
    for (a, axis) in cubes().flat_map(|cube| (0..3).map(move |axis| (cube, axis))) {
        let b = step(a, axis, 1);
        match (rooms.get(&a), rooms.get(&b)) {
            (Some(&behind), Some(&front)) if !is_open(a, b) => drop(squares.insert((a, axis, [behind, front]))),
            (Some(_), None) | (None, Some(_)) => {
                *answer.walls.entry(latest(&|index| holds(index, a) || holds(index, b)).unwrap()).or_default() += 1;
            }
            _ => {}
        }
    }
    let doorways = flood(&squares, |(cube, axis, sides)| {
        around(cube).filter(|other| other[axis] == cube[axis]).map(|other| (other, axis, sides)).collect()
    });
    let (volumes, areas) = (sizes(&rooms), sizes(&doorways));
    let sides: BTreeMap<usize, [usize; 2]> = doorways.iter().map(|(square, &doorway)| (doorway, square.2)).collect();
    for (doorway, rooms) in sides {
        let [a, b] = rooms.map(|room| volumes[&room]);
        answer.doorways.push([areas[&doorway], a.min(b), a.max(b)]);
    }
    answer.rooms = volumes.into_values().collect();
    answer.rooms.sort();
    answer.doorways.sort();
    answer
}
