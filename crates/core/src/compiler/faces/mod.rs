//! Stage four: which parts of each brush's faces are walls, and which are openings into other air.
//!
//! A face is judged in its own plane, against the brushes that touch it, so the work needs nothing from other stages.

mod cover;
mod rules;

use std::cmp::Reverse;

use glam::{DVec3, IVec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::blocks::{Blocks, clip_to_block};
use super::jobs;
use super::program::{Dirty, Program, Role, Shape};
use crate::geometry::Spot;
use crate::{Bounds, BrushId, ChunkKey, FaceId, Map, Polygon, keys};
pub use cover::Cover;
use cover::Holds;
use rules::{Fate, Known, Verdict};

/// The faces of one brush within one block.
pub struct Job<'a> {
    shape: &'a Shape,
    block: IVec3,
    /// The changed shapes near it, if the brush itself is unchanged. Only faces that they touch are redone.
    causes: Option<SmallVec<&'a Shape, 2>>,
}

/// The outcome of a [`Job`].
pub struct Carved<'a> {
    pub key: ChunkKey,
    pub shape: &'a Shape,
    /// The indices of the faces that were redone, unless all were.
    pub redone: Option<SmallVec<u32, 8>>,
    pub faces: Vec<WallFace<'a>>,
    causes: SmallVec<&'a Shape, 2>,
    pub openings: Vec<Opening>,
}

/// What is wall of one face.
pub struct WallFace<'a> {
    pub id: FaceId,
    /// Convex pieces, which face out of the brush.
    pub fragments: Vec<Polygon>,
    /// Every brush that may touch the face.
    pub covers: Vec<Cover<'a>>,
    /// Whether a brush's edge lies across it, so that one connected wall may be in two rooms.
    pub is_scored: bool,
}

/// A convex piece of an air brush's face, with one connected part of an earlier brush's air beyond it.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    pub face: u32,
    pub beyond: BrushId,
    /// In the air beyond.
    pub spot: Spot,
    /// Its shape, if it is part of a doorway.
    pub aperture: Option<Box<Aperture>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Aperture {
    pub polygon: Polygon,
    /// The faces that it was cut from, latest brush first.
    pub faces: SmallVec<FaceId, 2>,
    /// Whether those faces say that it joins its rooms after all.
    pub is_open: bool,
}

impl Aperture {
    pub fn is_open_in(faces: &[FaceId], map: &Map) -> bool {
        faces.iter().find_map(|&id| map.face(id)?.properties.flag(keys::PORTAL_OPEN)).unwrap_or(false)
    }
}

impl Opening {
    pub fn joins_rooms(&self) -> bool {
        self.aperture.as_ref().is_none_or(|aperture| aperture.is_open)
    }
}

impl Carved<'_> {
    /// Whether `face` is just the walls that it was, given a point of each. It is, if no changed brush touches what is
    /// wall now, or can have swallowed one of those whole.
    pub fn has_same_walls(&self, face: &WallFace, mut old_points: impl Iterator<Item = DVec3>) -> bool {
        let touches = |fragment: &Polygon| {
            let bounds = fragment.bounds();
            self.causes.iter().any(|cause| Cover::of(cause, fragment, &bounds).is_some())
        };
        let is_near = |point| {
            let holds =
                |cause: &&Shape| cause.convex.planes().iter().all(|plane| plane.distance_to(point) < Bounds::SLACK);
            self.causes.iter().any(holds)
        };
        !self.causes.is_empty() && !face.fragments.iter().any(touches) && !old_points.any(is_near)
    }

    /// How many faces were judged.
    pub fn count(&self) -> usize {
        self.redone.as_ref().map_or(self.shape.convex.planes().len(), SmallVec::len)
    }
}

/// The jobs that `dirty` calls for.
pub fn plan(dirty: &Dirty) -> Vec<Job<'_>> {
    let mut jobs = Vec::with_capacity(dirty.new.len());
    for shape in dirty.new.iter().filter(|shape| shape.role != Role::Marker) {
        Blocks::of(&shape.convex).each_on(&shape.convex, &mut |block| jobs.push(Job { shape, block, causes: None }));
    }
    let mut by_block: FxHashMap<IVec3, SmallVec<&Shape, 2>> = FxHashMap::default();
    for (shape, causes) in &dirty.reached {
        for cause in causes
            .iter()
            .map(|cause| &*cause.shape)
            .filter(|cause| cause.bounds().touches(&shape.bounds().grown(Bounds::SLACK)))
        {
            let blocks = Blocks::of(&shape.convex).intersection(Blocks::touching(&cause.bounds()));
            blocks.each_on(&shape.convex, &mut |block| by_block.entry(block).or_default().push(cause));
        }
        jobs.extend(by_block.drain().map(|(block, causes)| Job { shape, block, causes: Some(causes) }));
    }
    jobs
}

pub fn carve<'a>(jobs: &[Job<'a>], program: &'a Program, dirty: &Dirty, map: &Map) -> Vec<Carved<'a>> {
    jobs::each(jobs, dirty.is_large(), |job| job.run(program, map))
}

impl<'a> Job<'a> {
    fn run(&self, program: &'a Program, map: &Map) -> Carved<'a> {
        let key = ChunkKey { brush: self.shape.id, block: self.block.to_array() };
        let redone = self.causes.as_ref().map(|_| SmallVec::new());
        let causes = self.causes.clone().unwrap_or_default();
        let mut carved = Carved { key, shape: self.shape, redone, causes, faces: Vec::new(), openings: Vec::new() };
        let mut neighbours = None;
        for (side, polygon) in self.shape.convex.polygons().enumerate() {
            let Some(polygon) = clip_to_block(polygon, self.block) else { continue };
            if let (Some(causes), Some(redone)) = (&self.causes, &mut carved.redone) {
                let bounds = polygon.bounds();
                if !causes.iter().any(|cause| Cover::of(cause, &polygon, &bounds).is_some()) {
                    continue;
                }
                redone.push(self.shape.face(side).index);
            }
            let neighbours = neighbours.get_or_insert_with(|| self.neighbours(program));
            carved.judge(self.shape.face(side), polygon, neighbours, map);
        }
        carved
    }

    /// In the order in which they have their say: detail first, and then the program backwards.
    fn neighbours(&self, program: &'a Program) -> Vec<&'a Shape> {
        let bounds = self.shape.bounds().intersection(&Blocks::one(self.block).bounds()).grown(1.0 / 64.0);
        let mut found: Vec<&Shape> = Vec::with_capacity(16);
        program.index.touching(&bounds, |other| {
            if other.id != self.shape.id && other.role.shapes(self.shape.role) {
                found.push(other);
            }
        });
        found.sort_unstable_by_key(|other| (other.role.is_structural(), Reverse(other.order)));
        found
    }
}

impl<'a> Carved<'a> {
    fn judge(&mut self, id: FaceId, polygon: Polygon, neighbours: &[&'a Shape], map: &Map) {
        let Some(mut covers) = covers_of(self.shape, &polygon, neighbours) else { return };
        largest_losses_first(self.shape, &mut covers);
        let scores: SmallVec<_, 2> = covers.iter().filter_map(|cover| cover.score(polygon.plane())).collect();
        let mut fragments = Vec::new();
        sort_out(self.shape, polygon, &covers, &mut |piece, fate| {
            cover::split_at(piece, &scores, &mut |piece| match fate {
                Fate::Nothing => {}
                Fate::Wall => fragments.push(piece),
                Fate::Opening { beyond, is_doorway } => {
                    let spot = Spot::before(&piece);
                    let aperture = is_doorway.then(|| Box::new(aperture(id, piece, &covers, map)));
                    self.openings.push(Opening { face: id.index, beyond, spot, aperture });
                }
            });
        });
        if !fragments.is_empty() {
            self.faces.push(WallFace { id, fragments, covers, is_scored: !scores.is_empty() });
        }
    }
}

/// The brushes that touch a face of `subject`; or `None` as soon as it is clear that nothing is left of the face.
fn covers_of<'a>(subject: &Shape, face: &Polygon, neighbours: &[&'a Shape]) -> Option<Vec<Cover<'a>>> {
    let (bounds, mut covers, mut only_losses) = (face.bounds(), Vec::with_capacity(neighbours.len().min(16)), true);
    for cover in neighbours.iter().filter_map(|shape| Cover::of(shape, face, &bounds)) {
        match rules::hear(subject, &cover, Known::default()) {
            Verdict::Settled(Fate::Nothing) if only_losses && cover.crossing.is_empty() => return None,
            Verdict::Settled(Fate::Nothing) | Verdict::Silent => {}
            _ => only_losses = false,
        }
        covers.push(cover);
    }
    Some(covers)
}

/// The covers that lead the list and only take away may be heard in any order. Those that need the fewest cuts tend
/// to take the most, and leave the fewest pieces.
fn largest_losses_first(subject: &Shape, covers: &mut [Cover]) {
    let is_loss = |cover: &&Cover| subject.role.is_structural() && cover.shape.order > subject.order;
    let losses = covers.iter().take_while(is_loss).count();
    covers[..losses].sort_by_key(|cover| cover.crossing.len());
}

/// Cuts `face` into convex pieces that each have one fate, and hands over those that have any.
fn sort_out(subject: &Shape, face: Polygon, covers: &[Cover], settle: &mut impl FnMut(Polygon, Fate)) {
    let covers = &covers[..rules::last_word(subject, covers)];
    let mut pending: SmallVec<(Polygon, Known, usize), 8> = SmallVec::new();
    let mut outside = Vec::new();
    pending.push((face, Known::default(), 0));
    while let Some((mut piece, mut known, first)) = pending.pop() {
        let (mut bounds, mut fate) = (piece.bounds(), None);
        for (index, cover) in covers.iter().enumerate().skip(first) {
            let verdict = rules::hear(subject, cover, known);
            if verdict == Verdict::Silent || !cover.may_reach(&bounds) || !cover.trim(&mut piece, &mut outside) {
                continue;
            }
            pending.extend(outside.drain(..).map(|rest| (rest, known, index + 1)));
            match verdict {
                Verdict::Settled(settled) => {
                    fate = Some(settled);
                    break;
                }
                Verdict::Learned(more) => (known, bounds) = (more, piece.bounds()),
                Verdict::Silent => {}
            }
        }
        match fate.unwrap_or_else(|| rules::at_last(subject, known)) {
            Fate::Nothing => {}
            fate => settle(piece, fate),
        }
    }
}

fn aperture(own: FaceId, polygon: Polygon, covers: &[Cover], map: &Map) -> Aperture {
    let mut faces = SmallVec::from([own]);
    for cover in covers.iter().filter(|cover| cover.shape.role == Role::Air) {
        if let Holds::Inside(side) | Holds::Outside(side) = cover.holds
            && cover.trim(&mut polygon.clone(), &mut Vec::new())
        {
            faces.push(cover.shape.face(side));
        }
    }
    Aperture { polygon, is_open: Aperture::is_open_in(&faces, map), faces }
}
