//! Hands each edit to the code that makes it.

use glam::{DAffine3, DVec3};

use super::{Edit, EditError, Motion, Objects, copies, flip, objects, resize, transform};
use crate::{Bounds, Map, Stand, grouping, modelling};

impl Map {
    /// The map after `edit`, which applies whole or not at all.
    pub fn apply(&self, edit: &Edit) -> Result<Self, EditError> {
        let mut map = self.clone();
        edit.change(&mut map)?;
        grouping::follow_links(&mut map, self)?;
        crate::dungeon::follow_bounds(&mut map, self);
        crate::terrain::follow_skies(&mut map, self);
        Ok(map)
    }
}

impl Edit {
    fn change(&self, map: &mut Map) -> Result<(), EditError> {
        match self {
            Self::Translate { brushes, entities, by, lock } => {
                transform::apply(map, &Objects::of(brushes, entities), &Motion::translation(*by), *lock)
            }
            Self::Rotate { brushes, entities, axis, degrees, about, lock } => transform::apply(
                map,
                &Objects::of(brushes, entities),
                &Motion::rotation(*axis, *degrees, *about)?,
                *lock,
            ),
            Self::Scale { brushes, entities, by, about, lock } => {
                let motion = Motion::about(DAffine3::from_scale(*by).matrix3, *about);
                transform::apply(map, &Objects::of(brushes, entities), &motion, *lock)
            }
            Self::Transform { objects, motion, lock } => transform::apply(map, objects, motion, *lock),
            Self::Flip { objects, across, about } => flip::apply(map, objects, *across, *about),
            Self::MoveFaces { faces, by } => resize::move_faces(map, faces, *by),
            Self::Duplicate { objects, step, count, lock } => copies::duplicate(map, objects, step, *count, *lock),
            Self::AddGroup { name, members } => copies::add_group(map, name, members),
            Self::Delete { brushes, entities, decals, patches } => {
                let (decals, patches) = (decals.clone(), patches.clone());
                objects::delete(map, &Objects { decals, patches, ..Objects::of(brushes, entities) })
            }
            Self::AddBrush { brush, place } => objects::add_brush(map, brush, *place),
            Self::SetBrush(brush) => objects::set_brush(map, brush),
            Self::AddEntity(entity) => objects::add_entity(map, entity),
            Self::SetEntity(entity) => objects::set_entity(map, entity),
            Self::AddDecal(decal) => objects::add_decal(map, decal),
            Self::SetDecal(decal) => objects::set_decal(map, decal),
            Self::SetKind { brushes, kind } => {
                brushes.iter().try_for_each(|&id| map.edit_brush(id).map(|brush| brush.kind = *kind))
            }
            Self::Reorder { brushes, place } => objects::reorder(map, brushes, *place),
            Self::SetTexture { faces, texture } => {
                let texture = std::sync::Arc::<str>::from(texture.as_str());
                faces.iter().try_for_each(|&id| map.edit_face(id).map(|face| face.look.texture = texture.clone()))
            }
            Self::SetLook { faces, look } => {
                EditError::unless_finite(look.is_finite())?;
                faces.iter().try_for_each(|&id| map.edit_face(id).map(|face| face.look = look.clone()))
            }
            Self::Align { faces, how } => crate::faces::align(map, faces, how),
            Self::CopyLook { from, onto } => crate::faces::copy_look(map, *from, onto),
            Self::WrapLook { from, onto, repeat } => crate::faces::wrap_look(map, *from, onto, *repeat),
            Self::SetProperty { owners, key, value } => objects::set_property(map, owners, key, value.as_ref()),
            Self::Terrain(edit) => edit.change(map),
            Self::AddShape { shape, kind, from, to, up, ahead, texture } => {
                let pieces = shape.pieces(&Stand::filling(Bounds::new(*from, *to), *up, *ahead)?, *kind)?;
                modelling::add_pieces(map, shape.name(), pieces, *kind, texture)
            }
            Self::AddPrism { outline, kind, bottom, top, texture } => {
                let upright = DAffine3::from_cols(DVec3::X, DVec3::Z, DVec3::Y, DVec3::ZERO.with_y(*bottom));
                modelling::add_pieces(
                    map,
                    "Polygon",
                    modelling::prisms(outline, top - bottom, &upright)?,
                    *kind,
                    texture,
                )
            }
            Self::Clip { brushes, plane, keep } => modelling::clip(map, brushes, *plane, *keep),
            Self::Divide { brushes, plane } => modelling::divide(map, brushes, *plane),
            Self::Join { brushes } => modelling::join(map, brushes),
            Self::Merge { brushes } => modelling::merge(map, brushes),
            Self::Intersect { brushes } => modelling::intersect(map, brushes),
            Self::Subtract { brushes, cutters } => modelling::subtract(map, brushes, cutters),
            Self::Hollow { brushes, thickness } => modelling::hollow(map, brushes, *thickness),
            Self::Extrude { faces, by } => modelling::extrude(map, faces, *by),
            Self::Bevel { brushes, edges, width, segments } => modelling::bevel(map, brushes, edges, *width, *segments),
            Self::MoveVertices { brushes, vertices, by, lock } => {
                modelling::move_vertices(map, brushes, vertices, *by, *lock)
            }
            Self::AddVertex { brushes, at } => modelling::add_vertex(map, brushes, *at),
            Self::RemoveVertices { brushes, vertices } => modelling::remove_vertices(map, brushes, vertices),
            Self::SnapVertices { brushes, grid } => modelling::snap_vertices(map, brushes, *grid),
            Self::Group { objects, name } => grouping::group(map, objects, name).map(drop),
            Self::Ungroup { groups } => grouping::ungroup(map, groups),
            Self::AddLayer { name } => grouping::add_layer(map, name),
            Self::RenameGroup { group, name } => map.groups.edit("group", *group).map(|it| it.name.clone_from(name)),
            Self::MoveInto { objects, group } => grouping::move_into(map, objects, *group),
            Self::Link { objects } => grouping::link(map, objects),
            Self::Unlink { groups } => grouping::unlink(map, groups),
            Self::Paste { scrap, motion, name } => grouping::paste(map, scrap, motion, name.as_deref()),
            Self::MakeEntity { brushes, class, kind } => grouping::make_entity(map, brushes, class.as_deref(), *kind),
            Self::Within { group, edit } => {
                let before = map.clone();
                edit.change(map).map(|()| grouping::file_additions(map, &before, *group))
            }
            Self::All(edits) => edits.iter().try_for_each(|edit| edit.change(map)),
        }
    }
}
