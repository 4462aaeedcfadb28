//! A bounding volume hierarchy, sixteen wide in its nodes and in its leaves.

use glam::Vec3;

use super::{LANES, quad::Quad};
use crate::{aabb::Aabb, room::make_room};

/// One number for each child of a node, or each quad of a leaf.
pub(crate) type Row = [f32; LANES];

/// Set in a reference to a child that is a leaf.
pub(super) const LEAF: u32 = 1 << 31;

/// The least x, y and z of sixteen boxes, then the greatest.
#[derive(Clone, Copy)]
pub(super) struct Boxes(pub [Row; 6]);

impl Boxes {
    fn new(boxes: impl Iterator<Item = Aabb>) -> Self {
        let mut all = Self([[0.0; LANES]; 6]);
        boxes.chain(std::iter::repeat(Aabb::EMPTY)).zip(0..LANES).for_each(|(bounds, lane)| all.set(lane, bounds));
        all
    }

    fn get(&self, lane: usize) -> Aabb {
        let corner = |first: usize| Vec3::from_array(std::array::from_fn(|axis| self.0[first + axis][lane]));
        Aabb { min: corner(0), max: corner(3) }
    }

    fn set(&mut self, lane: usize, bounds: Aabb) {
        for axis in 0..3 {
            (self.0[axis][lane], self.0[axis + 3][lane]) = (bounds.min[axis], bounds.max[axis]);
        }
    }
}

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Node {
    pub boxes: Boxes,
    pub children: [u32; LANES],
}

#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct Leaf {
    pub plane: [Row; 4],
    pub edges: [[Row; 4]; 4],
    pub owners: [u32; LANES],
    pub boxes: Boxes,
    /// A bit for each quad with an alpha mask.
    pub masked: u16,
}

impl Leaf {
    fn new(quads: &[Quad]) -> Self {
        let boxes = Boxes::new(quads.iter().map(|quad| quad.bounds));
        // A plane of zeros is met at no distance that is a number, so spare lanes are never hit.
        let mut leaf =
            Self { plane: [[0.0; LANES]; 4], edges: [[[0.0; LANES]; 4]; 4], owners: [0; LANES], boxes, masked: 0 };
        for (lane, quad) in quads.iter().enumerate() {
            for part in 0..4 {
                leaf.plane[part][lane] = quad.plane[part];
                for side in 0..4 {
                    leaf.edges[side][part][lane] = quad.edges[side][part];
                }
            }
            leaf.owners[lane] = quad.owner;
            leaf.masked |= u16::from(quad.masked) << lane;
        }
        leaf
    }
}

/// A node or leaf, and the box round everything under it.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub reference: u32,
    pub bounds: Aabb,
}

/// Storage for any number of trees.
#[derive(Default)]
pub(super) struct Forest {
    pub nodes: Vec<Node>,
    pub leaves: Vec<Leaf>,
}

impl Forest {
    pub fn plant_quads(&mut self, quads: &mut [Quad]) -> Branch {
        self.plant(quads, LANES, &|quad| quad.bounds, &|forest, quads| forest.push_leaf(Leaf::new(quads)))
    }

    /// Makes one tree of one or more.
    pub fn join(&mut self, branches: &mut [Branch]) -> Branch {
        self.plant(branches, 1, &|branch| branch.bounds, &|_, branches| branches[0].reference)
    }

    /// Copies a tree from another forest.
    pub fn transplant(&mut self, from: &Self, reference: u32) -> u32 {
        if reference & LEAF != 0 {
            return self.push_leaf(from.leaves[(reference & !LEAF) as usize].clone());
        }
        let mut node = from.nodes[reference as usize].clone();
        for lane in (0..LANES).filter(|&lane| !node.boxes.get(lane).is_empty()) {
            node.children[lane] = self.transplant(from, node.children[lane]);
        }
        self.push_node(node)
    }

    /// Puts `new` in the place of `old` somewhere under a node, and returns that node's new box.
    pub fn graft(&mut self, under: u32, old: Branch, new: Branch) -> Option<Aabb> {
        let Node { boxes, children } = self.nodes.get(under as usize)?.clone();
        let mut holders = (0..LANES).filter(|&lane| boxes.get(lane).union(old.bounds) == boxes.get(lane));
        let (lane, branch) = holders.find_map(|lane| match children[lane] {
            reference if reference == old.reference => Some((lane, new)),
            reference => Some((lane, Branch { reference, bounds: self.graft(reference, old, new)? })),
        })?;
        let node = &mut self.nodes[under as usize];
        node.children[lane] = branch.reference;
        node.boxes.set(lane, branch.bounds);
        (0..LANES).map(|lane| node.boxes.get(lane)).reduce(Aabb::union)
    }

    /// Leaves are most of a small level's memory, so their room is not left to double.
    pub fn make_room_for<'a>(&mut self, others: impl Iterator<Item = &'a Self>) {
        make_room(&mut self.leaves, others.map(|other| other.leaves.len()).sum());
    }

    pub fn len(&self) -> usize {
        self.nodes.len() + self.leaves.len()
    }

    fn push_leaf(&mut self, leaf: Leaf) -> u32 {
        self.leaves.push(leaf);
        (self.leaves.len() - 1) as u32 | LEAF
    }

    fn push_node(&mut self, node: Node) -> u32 {
        self.nodes.push(node);
        (self.nodes.len() - 1) as u32
    }

    fn plant<T>(
        &mut self,
        items: &mut [T],
        leaf_size: usize,
        bounds_of: &impl Fn(&T) -> Aabb,
        leaf: &impl Fn(&mut Self, &[T]) -> u32,
    ) -> Branch {
        let around = |items: &[T]| items.iter().map(bounds_of).fold(Aabb::EMPTY, Aabb::union);
        let bounds = around(items);
        if items.len() <= leaf_size {
            return Branch { reference: leaf(self, items), bounds };
        }
        let mut parts = vec![(bounds, items)];
        while parts.len() < LANES {
            let divisible = parts.iter().enumerate().filter(|(_, (_, items))| items.len() > leaf_size);
            let largest = divisible.max_by(|a, b| a.1.0.half_area().total_cmp(&b.1.0.half_area()));
            let Some((index, _)) = largest else { break };
            let (_, items) = parts.swap_remove(index);
            let middle = divide(items, leaf_size, bounds_of);
            let (left, right) = items.split_at_mut(middle);
            parts.extend([(around(left), left), (around(right), right)]);
        }
        let mut node = Node { boxes: Boxes::new(parts.iter().map(|part| part.0)), children: [0; LANES] };
        for (child, (_, items)) in node.children.iter_mut().zip(parts) {
            *child = self.plant(items, leaf_size, bounds_of, leaf).reference;
        }
        Branch { reference: self.push_node(node), bounds }
    }
}

const BINS: usize = 16;

/// Reorders `items` into the two groups that the surface area heuristic likes best, and counts the first.
fn divide<T>(items: &mut [T], leaf_size: usize, bounds_of: &impl Fn(&T) -> Aabb) -> usize {
    let centres: Aabb = items.iter().map(|item| bounds_of(item).centre()).collect();
    let per_unit = (BINS as f32 - 0.01) / (centres.max - centres.min).max(Vec3::splat(1e-3));
    let bins_of = |bounds: Aabb| ((bounds.centre() - centres.min) * per_unit).as_uvec3();
    let mut bins = [[(Aabb::EMPTY, 0); BINS]; 3];
    for bounds in items.iter().map(bounds_of) {
        for (row, bin) in bins.iter_mut().zip(bins_of(bounds).to_array()) {
            row[bin as usize] = add(row[bin as usize], (bounds, 1));
        }
    }
    let cost = |(bounds, count): (Aabb, usize)| bounds.half_area() * count.div_ceil(leaf_size) as f32;
    let mut best = (f32::INFINITY, 0, 0);
    for (axis, row) in bins.iter().enumerate() {
        let mut after = *row;
        (1..BINS).rev().for_each(|bin| after[bin - 1] = add(after[bin - 1], after[bin]));
        let mut before = (Aabb::EMPTY, 0);
        for cut in 1..BINS {
            before = add(before, row[cut - 1]);
            let total = cost(before) + cost(after[cut]);
            if before.1 > 0 && after[cut].1 > 0 && total < best.0 {
                best = (total, axis, cut as u32);
            }
        }
    }
    let mut middle = 0;
    for index in 0..items.len() {
        if bins_of(bounds_of(&items[index]))[best.1] < best.2 {
            items.swap(index, middle);
            middle += 1;
        }
    }
    if middle == 0 { items.len() / 2 } else { middle }
}

fn add(a: (Aabb, usize), b: (Aabb, usize)) -> (Aabb, usize) {
    (a.0.union(b.0), a.1 + b.1)
}
