//! What is left of one brush, or of the bedrock, when the brushes that win over it are taken out.

use smallvec::SmallVec;

use super::program::{Cause, Program, Role, Shape};
use super::region::Region;
use crate::{Bounds, BrushId, Convex};

/// How thick the rock round an air brush is, at least, for collision.
const BEDROCK_THICKNESS: i32 = 16;
/// A tile is split while the boxes of other brushes have more corners in it than this. Counting corners, and not
/// contacts, keeps the number of tiles in step with the number of brushes.
const MOST_CORNERS: i32 = 192;
/// Tiles of bedrock need not be joined to each other, so smaller ones cost less.
const MOST_BEDROCK_CORNERS: i32 = 48;
const NARROWEST_TILE: i32 = 32;

pub struct Body<'a> {
    program: &'a Program,
    /// `None` for the bedrock, which loses to every brush.
    owner: Option<&'a Shape>,
    region: Region,
}

/// What is left within one tile.
pub struct Remains {
    /// The body's brush. For bedrock, the latest air brush that needs it.
    pub brush: BrushId,
    pub pieces: Vec<Convex>,
}

impl<'a> Body<'a> {
    pub fn brush(program: &'a Program, owner: &'a Shape) -> Self {
        Self { program, owner: Some(owner), region: Region::around(&owner.bounds()) }
    }

    /// Endless rock needs no pieces, so each tile of it is only the box round the air that is there.
    pub fn bedrock(program: &'a Program) -> Self {
        Self { program, owner: None, region: Region::WORLD }
    }

    pub fn region(&self) -> Region {
        self.region
    }

    #[inline]
    pub fn yields_to(&self, shape: &Shape) -> bool {
        shape.role.is_structural() && self.owner.is_none_or(|owner| shape.order > owner.order)
    }

    #[inline]
    fn is_bedrock_to(&self, shape: &Shape) -> bool {
        self.owner.is_none() && shape.role == Role::Air
    }

    /// The box within which `shape` may change this body.
    pub fn reach_of(&self, shape: &Shape) -> Bounds {
        self.footprint(shape).roomy_bounds()
    }

    #[inline]
    fn footprint(&self, shape: &Shape) -> Region {
        Region::around(&shape.bounds()).grown(if self.is_bedrock_to(shape) { BEDROCK_THICKNESS } else { 0 })
    }

    /// How much `shape` crowds `region`.
    #[inline]
    pub fn corners_in(&self, region: &Region, shape: &Shape) -> i32 {
        let footprint = self.footprint(shape).intersection(&self.region);
        footprint.map_or(0, |footprint| region.count_corners(&footprint))
    }

    /// The largest crowd that a tile of this size may have.
    pub fn most_corners(&self, region: &Region) -> i32 {
        match self.owner {
            _ if (region.max - region.min).max_element() <= NARROWEST_TILE => i32::MAX,
            Some(_) => MOST_CORNERS,
            None => MOST_BEDROCK_CORNERS,
        }
    }

    /// The brush's part in `region`.
    fn stock(&self, owner: &Shape, region: &Region) -> Option<Convex> {
        region.planes_within(self.region).try_fold(owner.convex.clone(), |rest, plane| rest.clipped(&plane))
    }

    /// Whether what is left within `region` may differ because of `causes`, which are near it.
    pub fn is_changed_by(&self, region: &Region, causes: &[&Cause]) -> bool {
        let Some(owner) = self.owner else { return true };
        self.stock(owner, region)
            .is_some_and(|stock| causes.iter().any(|cause| !stock.is_apart_from(&cause.shape.convex)))
    }

    /// The crowd in `region` and what is left there; or `None` if it is too crowded for one tile.
    pub fn carve(&self, region: &Region) -> Option<(i32, Remains)> {
        let (mut near, mut crowd, most) = (SmallVec::<&Shape, 64>::new(), 0, self.most_corners(region));
        let search = region.grown(if self.owner.is_none() { BEDROCK_THICKNESS + 1 } else { 1 }).bounds();
        let is_crowded = self.program.index.any_touching(&search, |shape| {
            if self.yields_to(shape) {
                near.push(shape);
                crowd += self.corners_in(region, shape);
            }
            crowd > most
        });
        if is_crowded {
            return None;
        }
        let (brush, stock) = match self.owner {
            Some(owner) => (owner.id, self.stock(owner, region)),
            None => self.bedrock_stock(region, &near),
        };
        Some((crowd, Remains { brush, pieces: stock.map_or_else(Vec::new, |stock| remainder(stock, &near)) }))
    }

    fn bedrock_stock(&self, region: &Region, near: &[&Shape]) -> (BrushId, Option<Convex>) {
        let air = near.iter().filter(|shape| shape.role == Role::Air);
        let needs =
            air.filter_map(|shape| Some(((shape.order, shape.id), self.footprint(shape).intersection(region)?)));
        let all = needs.reduce(|(a, first), (b, second)| (a.max(b), first.union(second)));
        all.map_or((BrushId(0), None), |((_, latest), stock)| (latest, Some(stock.solid())))
    }
}

/// The largest bites come first, which leaves the fewest pieces to cut further.
fn remainder(stock: Convex, cutters: &[&Shape]) -> Vec<Convex> {
    let whole = stock.bounds();
    let overlapping = cutters.iter().filter(|shape| shape.bounds().touches(&whole));
    let bite = |shape: &Shape| shape.bounds().intersection(&whole).size().element_product();
    let mut cutters: SmallVec<(f64, &Shape), 64> = overlapping.map(|&shape| (bite(shape), shape)).collect();
    cutters.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.order.cmp(&b.1.order)));
    let (mut pieces, mut offcuts) = (vec![stock], Vec::new());
    for (_, cutter) in cutters {
        let (bounds, mut index) = (cutter.bounds().grown(Bounds::SLACK), 0);
        while let Some(piece) = pieces.get(index) {
            if piece.bounds().meets(&bounds) && piece.subtract(&cutter.convex, &mut offcuts) {
                pieces.swap_remove(index);
            } else {
                index += 1;
            }
        }
        pieces.append(&mut offcuts);
    }
    pieces
}
