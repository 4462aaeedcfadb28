//! The triangles of a glTF's scene, out of their nodes and into units.

use glam::{Mat4, Vec2, Vec3};
use gltf::mesh::Mode;
use gltf::{Document, Material, Primitive};
use hammerite_core::UNITS_PER_METRE;
use hammerite_material::{Model, ModelPart};

use crate::limits::MODEL_VERTICES;

/// One part for each material, and those materials.
pub(super) fn flattened<'a>(document: &'a Document, buffers: &[Vec<u8>]) -> Result<(Model, Vec<Material<'a>>), String> {
    let scene = document.default_scene().or_else(|| document.scenes().next()).ok_or("it has no scene")?;
    let in_units = Mat4::from_scale(Vec3::splat(UNITS_PER_METRE as f32));
    let mut pending: Vec<_> = scene.nodes().map(|node| (node, in_units)).collect();
    let (mut parts, mut is_seen) = (std::collections::BTreeMap::new(), vec![false; document.nodes().len()]);
    let mut left = MODEL_VERTICES;
    while let Some((node, parent)) = pending.pop() {
        if std::mem::replace(&mut is_seen[node.index()], true) {
            return Err(format!("node {} is in the scene twice, or within itself", node.index()));
        }
        let to_model = parent * Mat4::from_cols_array_2d(&node.transform().matrix());
        pending.extend(node.children().map(|child| (child, to_model)));
        let primitives = node.mesh().into_iter().flat_map(|mesh| mesh.primitives());
        for primitive in
            primitives.filter(|it| matches!(it.mode(), Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan))
        {
            let counts =
                primitive.attributes().map(|(_, it)| it.count()).chain(primitive.indices().map(|it| it.count() / 6));
            let too_many = || format!("it has more than {MODEL_VERTICES} vertices, or twice as many triangles");
            left = left.checked_sub(counts.max().unwrap_or(0).max(1)).ok_or_else(too_many)?;
            super::checks::accessors(&primitive)?;
            let material = primitive.material();
            let (part, _) = parts.entry(material.index()).or_insert((ModelPart::default(), material));
            // A skin's own node does not move it.
            let to_model = if node.skin().is_some() { in_units } else { to_model };
            append(part, read(&primitive, buffers).ok_or("a mesh does not fit its buffer")?, to_model);
        }
    }
    let (parts, materials) = parts.into_values().filter(|(part, _)| !part.triangles.is_empty()).unzip();
    let model = Model::new(parts);
    match model.parts.iter().flat_map(|part| &part.positions).all(|point| point.is_finite()) {
        _ if model.parts.is_empty() => Err("its scene has no triangles".into()),
        true => Ok((model, materials)),
        false => Err("a number in it is not finite".into()),
    }
}

fn read(primitive: &Primitive, buffers: &[Vec<u8>]) -> Option<ModelPart> {
    let reader = primitive.reader(|buffer| buffers.get(buffer.index()).map(Vec::as_slice));
    let positions: Vec<Vec3> = reader.read_positions()?.map(Vec3::from).collect();
    let count = positions.len();
    let indices: Vec<u32> = match primitive.indices() {
        Some(_) => reader.read_indices()?.into_u32().collect(),
        None => (0..count as u32).collect(),
    };
    let turned = |(at, &[a, b, c]): (usize, &[u32; 3])| if at % 2 == 0 { [a, b, c] } else { [b, a, c] };
    let triangles = match primitive.mode() {
        Mode::TriangleStrip => indices.array_windows().enumerate().map(turned).collect(),
        Mode::TriangleFan => indices.array_windows().skip(1).map(|&[b, c]| [indices[0], b, c]).collect(),
        _ => indices.as_chunks().0.to_vec(),
    };
    let uvs = reader.read_tex_coords(0).map(|uvs| uvs.into_f32().map(Vec2::from).collect());
    let colours = reader.read_colors(0).map(|colours| colours.into_rgb_f32().map(Vec3::from).collect());
    let normals: Option<Vec<Vec3>> = reader.read_normals().map(|normals| normals.map(Vec3::from).collect());
    let (uvs, colours) = (uvs.unwrap_or(vec![Vec2::ZERO; count]), colours.unwrap_or(vec![Vec3::ONE; count]));
    let lengths = [uvs.len(), colours.len(), normals.as_ref().map_or(count, Vec::len)];
    if lengths != [count; 3] || indices.iter().any(|index| *index as usize >= count) {
        return None;
    }
    let part = ModelPart { positions, uvs, colours, triangles, ..ModelPart::default() };
    Some(match normals {
        Some(normals) => ModelPart { normals, ..part },
        None => faceted(&part),
    })
}

/// glTF asks for flat shading where a mesh has no normals.
fn faceted(part: &ModelPart) -> ModelPart {
    let corners = || part.triangles.as_flattened().iter().map(|corner| *corner as usize);
    let positions: Vec<Vec3> = corners().map(|corner| part.positions[corner]).collect();
    ModelPart {
        normals: positions.as_chunks().0.iter().flat_map(|&[a, b, c]| [(b - a).cross(c - a); 3]).collect(),
        uvs: corners().map(|corner| part.uvs[corner]).collect(),
        colours: corners().map(|corner| part.colours[corner]).collect(),
        triangles: (0..positions.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect(),
        positions,
        ..ModelPart::default()
    }
}

fn append(part: &mut ModelPart, more: ModelPart, to_model: Mat4) {
    let (first, for_normals) = (part.positions.len() as u32, to_model.inverse().transpose());
    part.positions.extend(more.positions.iter().map(|point| to_model.transform_point3(*point)));
    part.normals.extend(more.normals.iter().map(|it| (for_normals * it.extend(0.0)).truncate().normalize_or(Vec3::Y)));
    part.uvs.extend(more.uvs.iter().map(|uv| if uv.is_finite() { *uv } else { Vec2::ZERO }));
    part.colours.extend(more.colours.iter().map(|colour| colour.map(|part| part.max(0.0)).min(Vec3::ONE)));
    let is_mirrored = to_model.determinant() < 0.0;
    let wound = |[a, b, c]: [u32; 3]| (if is_mirrored { [a, c, b] } else { [a, b, c] }).map(|corner| first + corner);
    part.triangles.extend(more.triangles.into_iter().map(wound));
}
