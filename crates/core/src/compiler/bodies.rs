//! What is left of one brush, or of the bedrock round one, when the brushes that win over it are taken out.

use std::borrow::Cow;

use glam::{DVec3, IVec3};
use smallvec::SmallVec;

use super::program::{Program, Role, Shape};
use super::tiles::Region;
use crate::{Bounds, Convex, WORLD_EDGE};

/// How thick the rock round an air brush is, at least, for collision.
const BEDROCK_THICKNESS: i32 = 16;
/// Bedrock reaches no further than this from its brush's box.
pub const BEDROCK_REACH: f64 = BEDROCK_THICKNESS as f64 + 2.0;
/// A tile is split while more brushes than this are centred in it.
const CROWD: usize = 16;

pub struct Body<'a> {
    program: &'a Program,
    owner: &'a Shape,
    /// The box of rock round `owner`, if this is its bedrock and not the brush itself.
    bedrock: Option<Convex>,
}

impl<'a> Body<'a> {
    pub fn brush(program: &'a Program, owner: &'a Shape) -> Self {
        Self { program, owner, bedrock: None }
    }

    /// Bedrock loses to every brush, and to the bedrock of earlier ones.
    pub fn bedrock(program: &'a Program, owner: &'a Shape) -> Self {
        Self { program, owner, bedrock: Some(bedrock_region(owner).solid()) }
    }

    fn stock(&self) -> &Convex {
        self.bedrock.as_ref().unwrap_or(&self.owner.convex)
    }

    pub fn region(&self) -> Region {
        if self.bedrock.is_some() { bedrock_region(self.owner) } else { Region::around(&self.owner.bounds()) }
    }

    /// The box within which `shape` may change this body, if it may at all.
    pub fn reach_of(&self, shape: &Shape) -> Option<Bounds> {
        if self.yields_to_bedrock_of(shape) {
            Some(bedrock_region(shape).bounds())
        } else {
            (self.yields_to(shape) && self.is_cut_by(shape)).then(|| shape.bounds())
        }
    }

    fn yields_to(&self, shape: &Shape) -> bool {
        shape.role.is_structural() && (self.bedrock.is_some() || shape.order > self.owner.order)
    }

    fn yields_to_bedrock_of(&self, shape: &Shape) -> bool {
        self.bedrock.is_some() && shape.role == Role::Air && shape.order < self.owner.order
    }

    /// Nothing inside an air brush can cut its bedrock, which spares a courtyard's from all its houses.
    fn is_cut_by(&self, shape: &Shape) -> bool {
        shape.bounds().touches(&self.stock().bounds())
            && !(self.bedrock.is_some() && self.owner.convex.encloses(&shape.convex))
            && !self.stock().is_apart_from(&shape.convex)
    }

    /// What is left within `region`; or `None` if it is `splittable` and too crowded for one tile.
    pub fn pieces(&self, region: &Region, splittable: bool) -> Option<Vec<Convex>> {
        let (bounds, whole) = (region.bounds().grown(2.0 * Bounds::SLACK), self.stock().bounds());
        let mut brushes: SmallVec<[&Shape; 32]> = SmallVec::new();
        let mut boxes: SmallVec<[(u64, Region); 8]> = SmallVec::new();
        let search = if self.bedrock.is_some() { bounds.grown(BEDROCK_REACH) } else { bounds };
        let mut crowd = 0;
        let is_crowded = self.program.index.any_touching(&search, |shape| {
            if self.yields_to_bedrock_of(shape) {
                boxes.push((shape.order, bedrock_region(shape)));
            } else if self.yields_to(shape) && shape.bounds().touches(&bounds) && self.is_cut_by(shape) {
                brushes.push(shape);
                // Counting centres, not contacts, keeps the number of tiles in step with the number of brushes.
                crowd += usize::from(region.holds(shape.bounds().intersection(&whole).centre()));
            }
            splittable && crowd > CROWD
        });
        if is_crowded {
            return None;
        }
        if boxes.iter().any(|(_, other)| other.bounds().encloses(&region.bounds())) {
            return Some(Vec::new());
        }
        brushes.sort_unstable_by_key(|shape| shape.order);
        boxes.sort_unstable_by_key(|(order, _)| *order);
        let start =
            region.planes_within(&self.region()).try_fold(self.stock().clone(), |rest, plane| rest.clipped(&plane));
        Some(remainder(start, self.cutters(&brushes, &boxes)))
    }

    /// Boxes are cheapest to take from boxes, so a slanted air brush leaves its own bedrock after they have.
    fn cutters(&'a self, brushes: &'a [&Shape], boxes: &'a [(u64, Region)]) -> impl Iterator<Item = Cow<'a, Convex>> {
        let own = self.bedrock.as_ref().map(|_| Cow::Borrowed(&self.owner.convex));
        let is_box = self.owner.convex.planes().iter().all(|plane| plane.axis().is_some());
        let (before, after) = if is_box { (own, None) } else { (None, own) };
        let boxes = boxes.iter().map(|(_, region)| Cow::Owned(region.solid()));
        before.into_iter().chain(boxes).chain(after).chain(brushes.iter().map(|shape| Cow::Borrowed(&shape.convex)))
    }
}

fn remainder<'a>(start: Option<Convex>, cutters: impl Iterator<Item = Cow<'a, Convex>>) -> Vec<Convex> {
    let (mut pieces, mut offcuts) = (Vec::from_iter(start), Vec::new());
    for cutter in cutters {
        let bounds = cutter.bounds().grown(Bounds::SLACK);
        pieces.retain(|piece| !(piece.bounds().meets(&bounds) && piece.subtract(&cutter, &mut offcuts)));
        pieces.append(&mut offcuts);
        if pieces.is_empty() {
            break;
        }
    }
    pieces
}

fn bedrock_region(air: &Shape) -> Region {
    let (Region { min, max }, edge) = (Region::around(&air.bounds()), DVec3::splat(WORLD_EDGE).as_ivec3());
    let margin = IVec3::splat(BEDROCK_THICKNESS);
    Region { min: (min - margin).max(-edge), max: (max + margin).min(edge) }
}
