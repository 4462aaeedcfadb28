//! A persistent spatial index: a trie over the Morton codes of boxes, which needs no rebalancing.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::{Bounds, WORLD_EDGE};

const LEAF_SIZE: usize = 12;
const DIGIT_BITS: u32 = 3;

/// Items by the boxes that they fill. A clone is cheap, and a change copies one path.
#[derive(Clone, Debug)]
pub struct Index<T>(Arc<Node<T>>);

#[derive(Clone, Debug)]
enum Node<T> {
    Leaf(Vec<(Bounds, T)>),
    /// The codes below agree with `code` above the digit at `shift`, which chooses the child.
    Branch {
        code: u64,
        shift: u32,
        children: Vec<Child<T>>,
    },
}

#[derive(Clone, Debug)]
struct Child<T> {
    bounds: Bounds,
    digit: u8,
    node: Arc<Node<T>>,
}

impl<T> Default for Index<T> {
    fn default() -> Self {
        Self(Arc::new(Node::Leaf(Vec::new())))
    }
}

impl<T: Clone> Index<T> {
    pub fn insert(&mut self, bounds: Bounds, item: T) {
        Arc::make_mut(&mut self.0).insert(code_of(&bounds), bounds, item);
    }

    /// Takes out the item that was inserted with `bounds` and for which `is_it` holds.
    pub fn remove(&mut self, bounds: &Bounds, is_it: impl Fn(&T) -> bool) {
        Arc::make_mut(&mut self.0).remove(code_of(bounds), &is_it);
    }

    pub fn bounds(&self) -> Bounds {
        self.0.bounds()
    }

    /// Visits the items that touch `bounds`, in no fixed order.
    #[inline]
    pub fn touching<'a>(&'a self, bounds: &Bounds, mut visit: impl FnMut(&'a T)) {
        self.any_touching(bounds, |item| {
            visit(item);
            false
        });
    }

    /// Whether `holds` for an item that touches `bounds`. It stops at the first.
    #[inline]
    pub fn any_touching<'a>(&'a self, bounds: &Bounds, mut holds: impl FnMut(&'a T) -> bool) -> bool {
        let roomy = bounds.grown(Bounds::SLACK);
        self.0.search(&roomy, &mut holds).is_break()
    }

    /// Visits items roughly nearest first, skipping those whose box is further than the best so far.
    /// `distance` says how far a box is at least, and `visit` returns the best distance found yet.
    pub fn nearest<'a>(&'a self, distance: impl Fn(&Bounds) -> Option<f64>, mut visit: impl FnMut(&'a T) -> f64) {
        self.0.approach(&distance, &mut visit, &mut f64::MAX.clone());
    }
}

impl<T: Clone> Node<T> {
    fn bounds(&self) -> Bounds {
        match self {
            Self::Leaf(items) => items.iter().fold(Bounds::EMPTY, |all, (bounds, _)| all.union(bounds)),
            Self::Branch { children, .. } => children.iter().fold(Bounds::EMPTY, |all, child| all.union(&child.bounds)),
        }
    }

    fn insert(&mut self, new_code: u64, bounds: Bounds, item: T) {
        match self {
            Self::Leaf(items) => {
                items.push((bounds, item));
                // A leaf of equal codes cannot split, so it is looked at ever more rarely.
                if items.len() == LEAF_SIZE + 1 || (items.len() > LEAF_SIZE && items.len().is_power_of_two()) {
                    self.split();
                }
            }
            Self::Branch { code, shift, .. } if (*code ^ new_code) >> *shift >> DIGIT_BITS != 0 => {
                let (code, shift) = (*code, shift_of(*code ^ new_code));
                let old = std::mem::replace(self, Self::Leaf(Vec::new()));
                let child = Child { bounds: old.bounds(), digit: digit_of(code, shift), node: Arc::new(old) };
                *self = Self::Branch { code, shift, children: vec![child] };
                self.insert(new_code, bounds, item);
            }
            Self::Branch { shift, children, .. } => {
                let digit = digit_of(new_code, *shift);
                match children.iter_mut().find(|child| child.digit == digit) {
                    Some(child) => {
                        child.bounds = child.bounds.union(&bounds);
                        Arc::make_mut(&mut child.node).insert(new_code, bounds, item);
                    }
                    None => children.push(Child { bounds, digit, node: Arc::new(Self::Leaf(vec![(bounds, item)])) }),
                }
            }
        }
    }

    fn split(&mut self) {
        let Self::Leaf(items) = self else { return };
        let codes: SmallVec<u64, 16> = items.iter().map(|(bounds, _)| code_of(bounds)).collect();
        let differing = codes.iter().fold(0, |bits, code| bits | (code ^ codes[0]));
        if differing != 0 {
            let items = std::mem::take(items);
            *self = Self::Branch { code: codes[0], shift: shift_of(differing), children: Vec::new() };
            codes.into_iter().zip(items).for_each(|(code, (bounds, item))| self.insert(code, bounds, item));
        }
    }

    fn remove(&mut self, code: u64, is_it: &impl Fn(&T) -> bool) {
        match self {
            Self::Leaf(items) => items.retain(|(_, item)| !is_it(item)),
            Self::Branch { shift, children, .. } => {
                if let Some(child) = children.iter_mut().find(|child| child.digit == digit_of(code, *shift)) {
                    Arc::make_mut(&mut child.node).remove(code, is_it);
                    child.bounds = child.node.bounds();
                }
                children.retain(|child| !child.bounds.is_empty());
            }
        }
    }

    fn search<'a>(&'a self, bounds: &Bounds, holds: &mut impl FnMut(&'a T) -> bool) -> ControlFlow<()> {
        match self {
            Self::Leaf(items) => {
                let found = items.iter().any(|(own, item)| own.meets(bounds) && holds(item));
                if found { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            }
            Self::Branch { children, .. } => children
                .iter()
                .filter(|child| child.bounds.meets(bounds))
                .try_for_each(|c| c.node.search(bounds, holds)),
        }
    }

    fn approach<'a>(
        &'a self,
        distance: &impl Fn(&Bounds) -> Option<f64>,
        visit: &mut impl FnMut(&'a T) -> f64,
        best: &mut f64,
    ) {
        let mut order: SmallVec<(f64, usize), 16> = SmallVec::new();
        let mut note =
            |(index, bounds)| order.extend(distance(bounds).filter(|far| far <= best).map(|far| (far, index)));
        match self {
            Self::Leaf(items) => items.iter().map(|(bounds, _)| bounds).enumerate().for_each(&mut note),
            Self::Branch { children, .. } => children.iter().map(|child| &child.bounds).enumerate().for_each(&mut note),
        }
        order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        for (far, index) in order {
            match self {
                _ if far > *best => break,
                Self::Leaf(items) => *best = visit(&items[index].1),
                Self::Branch { children, .. } => children[index].node.approach(distance, visit, best),
            }
        }
    }
}

/// Huge boxes get a branch of their own, so that they do not swell the boxes round small ones.
fn code_of(bounds: &Bounds) -> u64 {
    let size = bounds.size().max_element();
    let class = u64::from(size > 1100.0) + u64::from(size > 8800.0);
    let cell = (bounds.centre() + WORLD_EDGE).to_array().map(|part| (part as u64).min((1 << 18) - 1));
    class << 54 | spread(cell[0]) << 2 | spread(cell[1]) << 1 | spread(cell[2])
}

/// Puts two zeros between each bit and the next.
fn spread(bits: u64) -> u64 {
    let steps = [
        (32, 0x1f00000000ffff),
        (16, 0x1f0000ff0000ff),
        (8, 0x100f00f00f00f00f),
        (4, 0x10c30c30c30c30c3),
        (2, 0x1249249249249249),
    ];
    steps.into_iter().fold(bits, |bits, (shift, mask)| (bits | bits << shift) & mask)
}

fn shift_of(differing: u64) -> u32 {
    differing.ilog2() / DIGIT_BITS * DIGIT_BITS
}

fn digit_of(code: u64, shift: u32) -> u8 {
    (code >> shift) as u8 & ((1 << DIGIT_BITS) - 1)
}
