//! Giving faces another face's look: as it is, or folded round the corners between them.

use std::collections::VecDeque;

use glam::{DAffine3, DMat2, DMat3, DQuat, DVec2};

use super::FaceShape;
use super::align::{lay, taking, then};
use crate::{EditError, FaceId, Look, Map, Motion, Plane, TexelMap, Uv};

/// Texels by which a mapping may differ along an edge and still count as the same.
const SAME_TEXEL: f64 = 0.05;

pub(crate) fn copy_look(map: &mut Map, from: FaceId, onto: &[FaceId]) -> Result<(), EditError> {
    let look = map.face(from).ok_or(EditError::MissingFace(from))?.look.clone();
    map.face_shapes(onto).iter().try_for_each(|(id, shape)| dress(map, *id, shape, &look, look.uv))
}

pub(crate) fn wrap_look(map: &mut Map, from: FaceId, onto: &[FaceId], repeat: Option<DVec2>) -> Result<(), EditError> {
    let look = map.face(from).ok_or(EditError::MissingFace(from))?.look.clone();
    let faces: Vec<FaceId> = std::iter::once(from).chain(onto.iter().copied().filter(|&id| id != from)).collect();
    let shapes = map.face_shapes(&faces);
    let Some((_, source)) = shapes.first().filter(|(id, _)| *id == from) else {
        return Err(EditError::refused("the face to wrap from has no area"));
    };
    let (mappings, lap) = unfold(&shapes, look.uv.texel_map(&source.seen));
    let held = look.uv.texel(&source.seen, source.corners[0]);
    let closing = taking(held, held, lap.zip(repeat).map_or(DMat2::IDENTITY, |(lap, repeat)| closing(lap, repeat)));
    for ((id, shape), mapping) in shapes.iter().zip(mappings) {
        dress(map, *id, shape, &look, then(mapping.on(&shape.seen), closing))?;
    }
    Ok(())
}

fn dress(map: &mut Map, id: FaceId, shape: &FaceShape, look: &Look, uv: Uv) -> Result<(), EditError> {
    let face = map.edit_face(id)?;
    lay(face, shape, uv)?;
    face.look = Look { uv, ..look.clone() };
    Ok(())
}

/// Carries the first face's mapping to every other, across shared edges where there are any. Also gives the texels
/// gained in one lap, if the faces form a ring.
fn unfold(shapes: &[(FaceId, FaceShape)], first: TexelMap) -> (Vec<TexelMap>, Option<DVec2>) {
    let bounds: Vec<_> = shapes.iter().map(|(_, shape)| shape.bounds().grown(0.1)).collect();
    let mut mappings: Vec<Option<TexelMap>> = vec![None; shapes.len()];
    let mut lap = None;
    for start in 0..shapes.len() {
        if mappings[start].is_some() {
            continue;
        }
        let mapping = first.moved(&fold(&shapes[0].1.seen, &shapes[start].1.seen));
        mappings[start] = Some(mapping);
        let mut queue = VecDeque::from([(start, mapping)]);
        while let Some((at, mapping)) = queue.pop_front() {
            for next in (0..shapes.len()).filter(|&next| next != at && bounds[next].touches(&bounds[at])) {
                let Some(edge) = shapes[at].1.shared_edge(&shapes[next].1) else { continue };
                if let Some(known) = mappings[next] {
                    let [gain, at_far_end] = edge.map(|end| mapping.texel(end) - known.texel(end));
                    lap =
                        lap.or((gain.length() > SAME_TEXEL && gain.distance(at_far_end) < SAME_TEXEL).then_some(gain));
                } else {
                    let folded = mapping.moved(&fold(&shapes[at].1.seen, &shapes[next].1.seen));
                    mappings[next] = Some(folded);
                    queue.push_back((next, folded));
                }
            }
        }
    }
    (mappings.into_iter().flatten().collect(), lap)
}

/// The turn, about the line where they meet, that lays one plane on another.
fn fold(from: &Plane, to: &Plane) -> DAffine3 {
    let (normal, target) = (from.normal(), to.normal());
    let hinge = normal.cross(target);
    let (own, theirs) = (normal * from.distance(), target * to.distance());
    if hinge.length_squared() < 1e-12 {
        // They never meet. Back to back, the texture is turned over about its upright.
        let upright = Uv::axes(from)[1].reject_from_normalized(normal).normalize();
        let turned = crate::turn(upright, if normal.dot(target) < 0.0 { 180.0 } else { 0.0 });
        return DAffine3::from_mat3_translation(turned, theirs - turned * own);
    }
    let on_hinge =
        (target.cross(hinge) * from.distance() + hinge.cross(normal) * to.distance()) / hinge.length_squared();
    let turned = DQuat::from_vec4(hinge.extend(1.0 + normal.dot(target))).normalize();
    Motion::about(DMat3::from_quat(turned), on_hinge).affine
}

/// The least change to texels after which one `lap` is a whole number of the texture's `repeat`s.
fn closing(lap: DVec2, repeat: DVec2) -> DMat2 {
    let repeats = lap / repeat;
    let mut whole = repeats.round();
    if whole == DVec2::ZERO {
        let longer = repeats.abs().max_position();
        whole[longer] = repeats[longer].signum();
    }
    let change = (whole * repeat - lap) / lap.length_squared();
    DMat2::IDENTITY + DMat2::from_cols(change * lap.x, change * lap.y)
}
