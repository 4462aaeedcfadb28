//! Moving, fitting and squaring up the textures of faces. A face's pin stays where it is on the wall.

use glam::{BVec2, DAffine2, DMat2, DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::{FaceShape, UvNumber, UvNumbers};
use crate::{EditError, Face, FaceId, Map, Motion, TexelMap, Uv, turn};

/// A way to lay a face's texture anew. Its *pivot* is its pin, or without one the middle of the face.
/// With `as_one`, several faces are laid as if they were one face, mapped as the first is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[allow(missing_docs, reason = "each variant's comment explains its fields")]
pub enum Alignment {
    /// Adds to every texel on the face, so the texture slides the other way.
    Shift(DVec2),
    /// Multiplies every texel's distance from the pivot by a matrix: a scale, a shear or a mirror.
    Stretch(DMat2),
    /// Turns the texture on the wall about the pivot, anticlockwise, by some degrees.
    Turn(f64),
    /// Sets one number. A pin keeps its texel; without one the other numbers stay.
    Set(UvNumber, f64),
    /// The plain projection along a world axis.
    Reset,
    /// The plain projection along the face's own normal, which does not stretch on a slope.
    Flatten,
    /// Makes the texture span `size` texels from edge to edge, `across`, `down` or both.
    Fit { size: DVec2, across: bool, down: bool, as_one: bool },
    /// Slides a texture of `size` against one `edge` of the face.
    Justify { edge: Edge, size: DVec2, as_one: bool },
    /// Turns the texture until its top lies along the face's next edge, starting from that edge's corner.
    NextEdge,
    /// Fills the face with the rectangle from `min` to `max` of a trim sheet, square to the longest edge.
    Hotspot { min: DVec2, max: DVec2, turned: bool, mirrored: bool },
    /// Puts the pin on a texel, or takes it out.
    Pin(Option<DVec2>),
}

/// Where a texture is justified to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
    Centre,
}

pub(crate) fn align(map: &mut Map, faces: &[FaceId], how: &Alignment) -> Result<(), EditError> {
    let mut seen = rustc_hash::FxHashSet::default();
    let faces: Vec<FaceId> = faces.iter().copied().filter(|&id| seen.insert(id)).collect();
    faces.iter().try_for_each(|&id| map.face(id).map(drop).ok_or(EditError::MissingFace(id)))?;
    let shapes = map.face_shapes(&faces);
    let whole = matches!(how, Alignment::Fit { as_one: true, .. } | Alignment::Justify { as_one: true, .. })
        .then(|| as_one(map, &shapes))
        .flatten();
    for (id, shape) in &shapes {
        let face = map.edit_face(*id)?;
        if let Alignment::Pin(pin) = how {
            EditError::unless_finite(pin.is_none_or(DVec2::is_finite))?;
            face.anchor = *pin;
            continue;
        }
        let own = face.look.uv.texel_map(&shape.seen);
        let (mapping, range) = whole.unwrap_or_else(|| (own, shape.texel_range(&own)));
        let uv = how.laid(face, shape, &mapping, range);
        lay(face, shape, uv)?;
    }
    Ok(())
}

/// Gives `face` a new mapping, and keeps its pin where it is on the wall.
pub(super) fn lay(face: &mut Face, shape: &FaceShape, uv: Uv) -> Result<(), EditError> {
    if !uv.affine().is_finite() || !uv.affine().inverse().is_finite() || uv.affine().matrix2.determinant().abs() < 1e-12
    {
        return Err(EditError::refused("that would squash the texture flat"));
    }
    if let Some(pin) = face.anchor {
        let moved = shape.point_at(&face.look.uv, pin).map(|point| uv.texel(&shape.seen, point));
        face.anchor = moved.map(|moved| if moved.distance(pin) < 1e-4 { pin } else { moved });
    }
    face.look.uv = uv;
    Ok(())
}

/// The first face's mapping, and the range that it has over all of them.
fn as_one(map: &Map, shapes: &[(FaceId, FaceShape)]) -> Option<(TexelMap, [DVec2; 2])> {
    let (first, shape) = shapes.first()?;
    let mapping = map.face(*first)?.look.uv.texel_map(&shape.seen);
    let ranges = shapes.iter().map(|(_, shape)| shape.texel_range(&mapping));
    Some((mapping, ranges.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?))
}

/// `uv`, followed by `change` to its texels.
pub(super) fn then(uv: Uv, change: DAffine2) -> Uv {
    Uv::from_affine(change * uv.affine())
}

/// The change to texels that multiplies their distance from `from` by `matrix`, and takes `from` to `to`.
pub(super) fn taking(from: DVec2, to: DVec2, matrix: DMat2) -> DAffine2 {
    DAffine2::from_mat2_translation(matrix, to - matrix * from)
}

impl Alignment {
    /// `mapping` is the one to fit or justify, and `[low, high]` its range.
    fn laid(&self, face: &Face, shape: &FaceShape, mapping: &TexelMap, [low, high]: [DVec2; 2]) -> Uv {
        let (uv, seen) = (face.look.uv, &shape.seen);
        let pin = face.anchor.and_then(|pin| shape.point_at(&uv, pin));
        let pivot = pin.unwrap_or_else(|| shape.centroid());
        let pivot_texel = uv.texel(seen, pivot);
        match *self {
            Self::Shift(by) => then(uv, DAffine2::from_translation(by)),
            Self::Stretch(matrix) => then(uv, taking(pivot_texel, pivot_texel, matrix)),
            Self::Turn(degrees) => mapping.moved(&Motion::about(turn(seen.normal(), degrees), pivot).affine).on(seen),
            Self::Set(number, value) => {
                let set = UvNumbers::of(&uv).with(number, value).uv();
                let holds = pin.is_some() && !matches!(number, UvNumber::OffsetU | UvNumber::OffsetV);
                if holds { then(set, DAffine2::from_translation(pivot_texel - set.texel(seen, pivot))) } else { set }
            }
            Self::Reset => Uv::IDENTITY,
            Self::Flatten => shape.flat_mapping(shape.across()).on(seen),
            Self::Fit { size, across, down, .. } => {
                let axes = BVec2::new(across, down);
                let scale = DMat2::from_diagonal(DVec2::select(axes, size / (high - low), DVec2::ONE));
                then(shared_or(uv, mapping, shape), taking(low, DVec2::select(axes, DVec2::ZERO, low), scale))
            }
            Self::Justify { edge, size, .. } => {
                let by = match edge {
                    Edge::Left => DVec2::X * -low.x,
                    Edge::Right => DVec2::X * (size.x - high.x),
                    Edge::Top => DVec2::Y * -low.y,
                    Edge::Bottom => DVec2::Y * (size.y - high.y),
                    Edge::Centre => (size - low - high) / 2.0,
                };
                then(shared_or(uv, mapping, shape), DAffine2::from_translation(by))
            }
            Self::NextEdge => along_next_edge(shape, &uv),
            Self::Hotspot { min, max, turned, mirrored } => filled_with(shape, [min, max], turned, mirrored),
            Self::Pin(_) => uv,
        }
    }
}

/// `mapping` on the face, unless the face is edge-on to it and would wear streaks.
fn shared_or(own: Uv, mapping: &TexelMap, shape: &FaceShape) -> Uv {
    Some(mapping.on(&shape.seen)).filter(|uv| uv.affine().matrix2.determinant().abs() > 1e-9).unwrap_or(own)
}

fn along_next_edge(shape: &FaceShape, uv: &Uv) -> Uv {
    let normal = shape.seen.normal();
    // Clockwise as seen, so that the face lies below its top edge.
    let edges = shape.edges().map(|[from, to]| if shape.seen == shape.plane { [to, from] } else { [from, to] });
    let now = [DVec2::ZERO, DVec2::X, DVec2::Y].map(|texel| shape.point_at(uv, texel));
    let [Some(origin), Some(right), Some(down)] = now else { return *uv };
    let (right, down) = (right - origin, down - origin);
    let angle = |[from, to]: &[DVec3; 2]| {
        let degrees = libm::atan2(right.cross(*to - *from).dot(normal), right.dot(*to - *from)).to_degrees();
        (degrees - 0.01).rem_euclid(360.0)
    };
    let Some([from, to]) = edges.min_by(|a, b| angle(a).total_cmp(&angle(b))) else { return *uv };
    let along = (to - from).normalize();
    let below = along.cross(normal) * right.cross(down).dot(-normal) / right.length();
    let points = [from, from + along * right.length(), from + below];
    TexelMap::through(points, [DVec2::ZERO, DVec2::X, DVec2::Y]).map_or(*uv, |mapping| mapping.on(&shape.seen))
}

fn filled_with(shape: &FaceShape, [min, max]: [DVec2; 2], turned: bool, mirrored: bool) -> Uv {
    let mapping = shape.squared_mapping();
    let [low, high] = shape.texel_range(&mapping);
    let quarter = if turned { DMat2::from_cols(DVec2::NEG_Y, DVec2::X) } else { DMat2::IDENTITY };
    let size = (max - min) * DVec2::new(if mirrored { -1.0 } else { 1.0 }, 1.0);
    let matrix = DMat2::from_diagonal(size) * quarter * DMat2::from_diagonal((high - low).recip());
    then(mapping.on(&shape.seen), taking((low + high) / 2.0, (min + max) / 2.0, matrix))
}
