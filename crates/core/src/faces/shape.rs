//! A face's polygon, and the questions that tools and games ask of it.

use glam::{DVec2, DVec3};

use crate::{Bounds, BrushId, Convex, FaceId, Map, Plane, TEXELS_PER_UNIT, TexelMap, Uv};

/// Units within which a point counts as on a plane, or in a polygon.
const ON: f64 = 0.001;
/// Units within which two edges count as one.
const JOINED: f64 = 0.01;

/// The polygon of one face of a brush.
#[derive(Clone, Debug, PartialEq)]
pub struct FaceShape {
    /// Faces out of the brush.
    pub plane: Plane,
    /// Faces the way from which it is seen: into an air brush, and out of any other.
    pub seen: Plane,
    /// Anticlockwise about `plane`'s normal.
    pub corners: Vec<DVec3>,
}

impl Map {
    /// The polygon of a face, unless it has none: its brush is invalid, or its plane cuts nothing off.
    pub fn face_shape(&self, id: FaceId) -> Option<FaceShape> {
        self.face_shapes(&[id]).pop().map(|(_, shape)| shape)
    }

    /// The polygons of those of `faces` that have one. Consecutive faces of one brush share the work.
    pub fn face_shapes(&self, faces: &[FaceId]) -> Vec<(FaceId, FaceShape)> {
        let mut last: Option<(BrushId, Convex)> = None;
        let mut shape_of = |id: FaceId| {
            let (brush, plane) = (self.brush(id.brush)?, self.face(id)?.plane);
            if last.as_ref().is_none_or(|(known, _)| *known != id.brush) {
                last = Some((id.brush, brush.shape().ok()?));
            }
            Some(FaceShape {
                plane,
                seen: brush.kind.seen(&plane),
                corners: last.as_ref()?.1.face_on(&plane)?.corners(),
            })
        };
        faces.iter().filter_map(|&id| Some((id, shape_of(id)?))).collect()
    }
}

impl FaceShape {
    /// From each corner to the next.
    pub fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> + Clone + '_ {
        self.corners.iter().zip(self.corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
    }

    /// The box round it.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.corners.iter().copied())
    }

    /// The centre of its area.
    pub fn centroid(&self) -> DVec3 {
        let first = self.corners.first().copied().unwrap_or_default();
        let (mut moment, mut area) = (DVec3::ZERO, 0.0);
        for [from, to] in self.edges().map(|edge| edge.map(|end| end - first)) {
            let weight = from.cross(to).length();
            (moment, area) = (moment + (from + to) * weight, area + weight);
        }
        first + moment / (3.0 * area).max(f64::MIN_POSITIVE)
    }

    /// Whether `point` is within a thousandth of a unit of its plane, inside the polygon or not.
    pub fn has_on_plane(&self, point: DVec3) -> bool {
        self.plane.distance_to(point).abs() <= ON
    }

    /// Whether `point`, dropped onto the plane, is inside the polygon or on its edge.
    pub fn contains(&self, point: DVec3) -> bool {
        let normal = self.plane.normal();
        self.edges().all(|[from, to]| normal.cross(to - from).normalize_or_zero().dot(point - from) >= -ON)
    }

    /// Whether `other` has exactly the same corners, in any order.
    pub fn has_same_corners(&self, other: &Self) -> bool {
        self.corners.len() == other.corners.len() && self.corners.iter().all(|corner| other.corners.contains(corner))
    }

    /// The stretch along which an edge of each lies on the other's, if there is one. A shared corner is not one.
    pub fn shared_edge(&self, other: &Self) -> Option<[DVec3; 2]> {
        self.edges().find_map(|own| other.edges().find_map(|theirs| Self::overlap(own, theirs)))
    }

    /// The stretch that two edges have in common, if there is one.
    pub fn overlap([from, to]: [DVec3; 2], other: [DVec3; 2]) -> Option<[DVec3; 2]> {
        let (along, length) = (to - from).normalize_and_length();
        let [a, b] = other.map(|end| (end - from).dot(along));
        let (start, end) = (a.min(b).max(0.0), a.max(b).min(length));
        let is_on_other = |at: f64| other[0].lerp(other[1], (at - a) / (b - a)).distance(from + along * at) <= JOINED;
        (end - start > JOINED && is_on_other(start) && is_on_other(end))
            .then(|| [from + along * start, from + along * end])
    }

    /// Whether the two face the same way, to within `degrees`, however far apart they are.
    pub fn is_parallel_to(&self, other: &Self, degrees: f64) -> bool {
        let (own, theirs) = (self.plane.normal(), other.plane.normal());
        libm::atan2(own.cross(theirs).length(), own.dot(theirs)).to_degrees() <= degrees
    }

    /// How far `point` is from the nearest corner.
    pub fn corner_distance_to(&self, point: DVec3) -> f64 {
        self.corners.iter().map(|corner| corner.distance(point)).fold(f64::INFINITY, f64::min)
    }

    /// The least distance between a corner of each.
    pub fn corner_distance_to_face(&self, other: &Self) -> f64 {
        other.corners.iter().map(|&corner| self.corner_distance_to(corner)).fold(f64::INFINITY, f64::min)
    }

    /// The point of its plane at which `uv` puts `texel`. There is none if `uv` squashes the texture flat.
    pub fn point_at(&self, uv: &Uv, texel: DVec2) -> Option<DVec3> {
        let projected = uv.affine().inverse().transform_point2(texel) / TEXELS_PER_UNIT;
        let ([s, t], dropped) = (Uv::axes(&self.seen), self.seen.nearest_axis());
        let flat = s * projected.x + t * projected.y;
        let point = flat - DVec3::AXES[dropped] * (self.seen.distance_to(flat) / self.seen.normal()[dropped]);
        point.is_finite().then_some(point)
    }

    /// The direction in its plane in which an upright texture's rows run.
    pub fn across(&self) -> DVec3 {
        let (normal, [s, _]) = (self.seen.normal(), Uv::axes(&self.seen));
        if self.seen.nearest_axis() == 1 { s.reject_from_normalized(normal) } else { DVec3::Y.cross(normal) }
            .normalize()
    }

    /// The unstretched, unmirrored mapping whose rows run along the unit vector `across`, in its plane.
    pub fn flat_mapping(&self, across: DVec3) -> TexelMap {
        let [u, v] = [across, across.cross(self.seen.normal())].map(|axis| (axis * TEXELS_PER_UNIT).extend(0.0));
        TexelMap { u, v }
    }

    /// The flat mapping that is square to its longest edge, and as near upright as that allows.
    pub fn squared_mapping(&self) -> TexelMap {
        let longest = self.edges().map(|[from, to]| to - from).max_by(|a, b| a.length().total_cmp(&b.length()));
        let (upright, along) = (self.across(), longest.and_then(DVec3::try_normalize).unwrap_or_else(|| self.across()));
        let square = along.cross(self.seen.normal());
        let across = if along.dot(upright).abs() >= square.dot(upright).abs() { along } else { square };
        self.flat_mapping(across * across.dot(upright).signum())
    }

    /// The least and the greatest texel that `mapping` puts on it.
    pub fn texel_range(&self, mapping: &TexelMap) -> [DVec2; 2] {
        let texels = self.corners.iter().map(|&corner| mapping.texel(corner));
        [texels.clone().fold(DVec2::INFINITY, DVec2::min), texels.fold(DVec2::NEG_INFINITY, DVec2::max)]
    }
}

/// The share that each corner of a triangle has in `point`. All are zero if the triangle has no area.
pub fn barycentric_weights(point: DVec3, [a, b, c]: [DVec3; 3]) -> [f64; 3] {
    let normal = (b - a).cross(c - a);
    let weights = [(b, c), (c, a), (a, b)]
        .map(|(from, to)| (from - point).cross(to - point).dot(normal) / normal.length_squared());
    if weights.iter().all(|weight| weight.is_finite()) { weights } else { [0.0; 3] }
}
