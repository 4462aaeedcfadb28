//! What the `gltf` crate takes on trust, and panics over if it is not so.

use gltf::accessor::DataType::{self, F32, U8, U16, U32};
use gltf::accessor::Dimensions::{self, Scalar, Vec2, Vec3, Vec4};
use gltf::buffer::View;
use gltf::{Accessor, Document, Gltf, Primitive, Semantic};

use crate::limits::MODEL_BYTES;

/// A document that is safe to walk, and its binary part.
pub(super) fn parse(bytes: &[u8]) -> Result<Gltf, String> {
    if let [b'g', b'l', b'T', b'F', _, _, _, _, ..12, 0, 0, 0, ..] = bytes {
        return Err("it says that it is shorter than its own header".into());
    }
    let Gltf { document, blob } = Gltf::from_slice_without_validation(bytes).map_err(|error| error.to_string())?;
    let root = document.into_json();
    let mut attributes = root.meshes.iter().flat_map(|mesh| &mesh.primitives).flat_map(|it| it.attributes.values());
    if let Some(index) = attributes.find(|index| root.get(**index).is_none()) {
        return Err(format!("a mesh names accessor {index}, and there is none"));
    }
    let is_lost = |it: &gltf::json::Image| it.buffer_view.map_or(it.uri.is_none(), |_| it.mime_type.is_none());
    if let Some(index) = root.images.iter().position(is_lost) {
        return Err(format!("picture {index} has neither a `uri` nor a `bufferView` and a `mimeType`"));
    }
    Ok(Gltf { document: Document::from_json(root).map_err(|error| error.to_string())?, blob })
}

/// Holds each accessor that is read from `primitive` to what glTF allows there.
pub(super) fn accessors(primitive: &Primitive) -> Result<(), String> {
    let uses: [(_, &[Dimensions], &[DataType]); _] = [
        (primitive.get(&Semantic::Positions), &[Vec3], &[F32]),
        (primitive.get(&Semantic::Normals), &[Vec3], &[F32]),
        (primitive.get(&Semantic::TexCoords(0)), &[Vec2], &[U8, U16, F32]),
        (primitive.get(&Semantic::Colors(0)), &[Vec3, Vec4], &[U8, U16, F32]),
        (primitive.indices(), &[Scalar], &[U8, U16, U32]),
    ];
    for (accessor, shapes, kinds) in uses {
        let Some(accessor) = accessor else { continue };
        if !shapes.contains(&accessor.dimensions()) || !kinds.contains(&accessor.data_type()) {
            return Err(format!("accessor {} has the wrong type for its use", accessor.index()));
        } else if !is_laid_out(&accessor) {
            return Err(format!("accessor {} is empty, or does not fit its buffer", accessor.index()));
        }
    }
    Ok(())
}

fn is_laid_out(accessor: &Accessor) -> bool {
    let holds = |view: View, offset: usize, size: usize| {
        [view.offset(), view.length(), offset].iter().all(|&bytes| bytes as u64 <= MODEL_BYTES)
            && view.stride().is_none_or(|stride| stride >= size)
    };
    let is_sparse_sound = accessor.sparse().is_none_or(|sparse| {
        let (indices, values) = (sparse.indices(), sparse.values());
        (1..=accessor.count()).contains(&sparse.count())
            && holds(indices.view(), indices.offset(), indices.index_type().size())
            && holds(values.view(), values.offset(), accessor.size())
    });
    is_sparse_sound
        && accessor.count() > 0
        && accessor.view().is_none_or(|view| holds(view, accessor.offset(), accessor.size()))
}
