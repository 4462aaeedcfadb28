//! What dragging means in the UV editor, where a face is a shape on its texture and everything is in texels.

use glam::{DMat2, DVec2, IVec2};
use hammerite_core::{Alignment, FaceId, Map};
use hammerite_material::Hotspot;

/// How near, in points, the mouse takes hold of a handle, and an edge or a corner draws it in.
const REACH: f64 = 8.0;
/// How far outside the shape's box, in points, the handles for turning and shearing stand.
const STANDOFF: f64 = 22.0;
/// Degrees within which a turn or a shear snaps to what squares an edge up.
const SQUARING: f64 = 3.0;

/// Something to take hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// The shape itself.
    Move,
    /// The pivot.
    Pin,
    /// A corner or a side of the shape's box: -1, 0 or 1 on each axis.
    Scale(IVec2),
    /// Turns the shape about its pivot.
    Turn,
    /// Slides its rows along the axis with this index.
    Shear(usize),
}

/// A face laid on its texture.
#[derive(Clone, Debug, PartialEq)]
pub struct UvSheet {
    /// The texel at each corner.
    pub corners: Vec<DVec2>,
    /// The pin, or else the middle of the face.
    pub pivot: DVec2,
    /// Whether there is a pin.
    pub is_pinned: bool,
    /// The texture's size.
    pub size: DVec2,
    /// The texture's hotspots, whose edges are snapped to as its own are.
    pub hotspots: Vec<Hotspot>,
    centre: DVec2,
    is_mirrored: bool,
}

impl UvSheet {
    /// A face of `map`, on a texture of `size`.
    pub fn new(map: &Map, id: FaceId, size: DVec2, hotspots: &[Hotspot]) -> Option<Self> {
        let (face, shape) = (map.face(id)?, map.face_shape(id)?);
        let texel = |point| face.look.uv.texel(&shape.seen, point);
        let centre = texel(shape.centroid());
        Some(Self {
            corners: shape.corners.iter().copied().map(texel).collect(),
            pivot: face.anchor.unwrap_or(centre),
            is_pinned: face.anchor.is_some(),
            size,
            hotspots: hotspots.to_vec(),
            centre,
            is_mirrored: face.look.uv.affine().matrix2.determinant() < 0.0,
        })
    }

    /// The least and the greatest texel of the shape.
    pub fn range(&self) -> [DVec2; 2] {
        [DVec2::min, DVec2::max].map(|pick| self.corners.iter().copied().reduce(pick).unwrap_or_default())
    }

    /// Each handle and its place, when a point of the screen covers `zoom` texels.
    pub fn handles(&self, zoom: f64) -> Vec<(Grip, DVec2)> {
        let [low, high] = self.range();
        let on_box = |side: IVec2| (low + high + (high - low) * side.as_dvec2()) / 2.0;
        let outside = |side: IVec2| on_box(side) + side.as_dvec2() * STANDOFF * zoom;
        let sides = (0..9).map(|index| IVec2::new(index % 3 - 1, index / 3 - 1)).filter(|&side| side != IVec2::ZERO);
        // A side that passes through the pivot cannot be moved away from it.
        let has_lever = |axis: usize, side: IVec2| (on_box(side) - self.pivot)[axis].abs() > zoom;
        let scales = sides.filter(|&side| (0..2).any(|axis| side[axis] != 0 && has_lever(axis, side)));
        let shears = [(0, IVec2::Y), (1, IVec2::X)]
            .map(|(axis, side)| (Grip::Shear(axis), outside(if has_lever(1 - axis, side) { side } else { -side })));
        let turn = on_box(IVec2::new(1, -1)) + DVec2::new(0.8, -0.8) * STANDOFF * zoom;
        let others = [(Grip::Pin, self.pivot), (Grip::Turn, turn)].into_iter().chain(shears);
        others.chain(scales.map(|side| (Grip::Scale(side), on_box(side)))).collect()
    }

    /// What a press at `at` takes hold of, and where that is.
    pub fn grip_at(&self, at: DVec2, zoom: f64) -> (Grip, DVec2) {
        self.handles(zoom)
            .into_iter()
            .find(|(_, handle)| handle.distance(at) <= REACH * zoom)
            .unwrap_or((Grip::Move, at))
    }

    /// What it means to drag `grip` from `from` to `to`. With `snap`, it keeps to edges, corners and whole texels;
    /// with `evenly`, a scale keeps the shape's proportions.
    pub fn dragged(&self, grip: Grip, [from, to]: [DVec2; 2], zoom: f64, snap: bool, evenly: bool) -> Alignment {
        let reach = snap.then_some(REACH * zoom);
        let (lever, pulled) = (from - self.pivot, to - self.pivot);
        match grip {
            Grip::Move => {
                let moved: Vec<DVec2> = self.corners.iter().map(|&corner| corner + to - from).collect();
                Alignment::Shift(to - from + self.pull(&moved, reach))
            }
            Grip::Pin => Alignment::Pin(Some(self.pinned(to, reach))),
            Grip::Scale(side) => {
                let is_free = side.cmpne(IVec2::ZERO) & lever.abs().cmpgt(DVec2::splat(zoom));
                let factors = DVec2::select(is_free, (pulled + self.pull(&[to], reach)) / lever, DVec2::ONE);
                let most = factors[(factors - 1.0).abs().max_position()];
                Alignment::Stretch(DMat2::from_diagonal(if evenly { DVec2::splat(most) } else { factors }))
            }
            Grip::Turn => {
                let degrees = lever.angle_to(pulled).to_degrees();
                let squaring =
                    self.edges().map(|edge| degrees - off_grid(edge.to_angle().to_degrees() + degrees, 90.0));
                let stops = squaring.chain([degrees - off_grid(degrees, 15.0)]);
                let degrees = if snap { nearest(degrees, stops, SQUARING).unwrap_or(degrees.round()) } else { degrees };
                Alignment::Turn(if self.is_mirrored { -degrees } else { degrees })
            }
            Grip::Shear(axis) => {
                let slope = (to - from)[axis] / lever[1 - axis];
                let squaring = self.edges().map(|edge| -edge[axis] / edge[1 - axis]).chain([0.0]);
                let snapped = nearest(slope, squaring, SQUARING.to_radians()).unwrap_or((slope * 64.0).round() / 64.0);
                let mut matrix = DMat2::IDENTITY;
                matrix.col_mut(1 - axis)[axis] = if snap { snapped } else { slope };
                Alignment::Stretch(matrix)
            }
        }
    }

    /// Where a pin dropped at `at` goes: on a corner, the middle or an edge of the face, or else on the texture.
    fn pinned(&self, at: DVec2, reach: Option<f64>) -> DVec2 {
        let sides = || self.corners.iter().zip(self.edges());
        let spots = sides().flat_map(|(&from, edge)| [from, from + edge / 2.0]).chain([self.centre]);
        let on_edges =
            sides().map(|(&from, edge)| from + edge * ((at - from).dot(edge) / edge.length_squared()).clamp(0.0, 1.0));
        let closest = |spots: &mut dyn Iterator<Item = DVec2>| {
            let near = spots.filter(|spot| reach.is_some_and(|reach| spot.distance(at) <= reach));
            near.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)))
        };
        closest(&mut { spots }).or_else(|| closest(&mut { on_edges })).unwrap_or(at + self.pull(&[at], reach))
    }

    /// The least move, on each axis, that puts one of `points` on an edge of the texture or of a hotspot within
    /// `reach`, or else the first on a whole texel.
    fn pull(&self, points: &[DVec2], reach: Option<f64>) -> DVec2 {
        let Some(reach) = reach else { return DVec2::ZERO };
        DVec2::from_array([0, 1].map(|axis| {
            let lines = self.hotspots.iter().flat_map(|spot| [spot.min[axis], spot.max[axis]]).chain([0.0]);
            let moves =
                lines.flat_map(|line| points.iter().map(move |point| -off_grid(point[axis] - line, self.size[axis])));
            // Seen from far away, every place would be within reach of an edge.
            nearest(0.0, moves, reach.min(self.size[axis] / 8.0)).unwrap_or(-off_grid(points[0][axis], 1.0))
        }))
    }

    fn edges(&self) -> impl Iterator<Item = DVec2> + '_ {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&from, &to)| to - from)
    }
}

/// How far `value` is past the nearest multiple of `step`.
fn off_grid(value: f64, step: f64) -> f64 {
    value - (value / step).round() * step
}

fn nearest(value: f64, stops: impl Iterator<Item = f64>, reach: f64) -> Option<f64> {
    stops.filter(|stop| (stop - value).abs() <= reach).min_by(|a, b| (a - value).abs().total_cmp(&(b - value).abs()))
}

impl Grip {
    /// What the history calls dragging it.
    pub fn label(self) -> &'static str {
        match self {
            Self::Move => "Move texture",
            Self::Pin => "Place pin",
            Self::Scale(_) => "Scale texture",
            Self::Turn => "Turn texture",
            Self::Shear(_) => "Shear texture",
        }
    }
}
