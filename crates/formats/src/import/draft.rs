//! One foreign brush, from the planes that its file spells to a brush of ours.

use glam::DVec3;
use hammerite_core::{Brush, BrushKind, Convex, Patch, Plane, Properties, ShapeError, keys as core_keys};

use super::looks::Looks;
use super::owner::Owner;
use super::source::{self, Warning};
use super::weld::Welds;
use super::{contents, meshes};
use crate::space::from_quake;

/// A brush with its planes, and the faces of the file that gave them.
pub(super) struct Draft<'a> {
    pub source: &'a source::Brush<'a>,
    pub owner: Owner<'a>,
    faces: Vec<(Plane, &'a source::Face<'a>)>,
    pub shape: Result<Convex, ShapeError>,
    pub warnings: Vec<Warning>,
}

/// What a brush of the file becomes.
pub(super) enum Made {
    Brush(Brush),
    /// Source draws only the displaced faces of a brush that has any. `None` for one that is not four-sided.
    Displacements(Vec<Option<Patch>>),
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a source::Brush<'a>, owner: Owner<'a>) -> Self {
        let mut faces: Vec<(Plane, &source::Face)> = Vec::with_capacity(source.faces.len());
        let mut warnings = Vec::new();
        for face in &source.faces {
            let plane = match face.plane {
                source::Plane::Points([a, b, c]) => Plane::through(from_quake(a), from_quake(c), from_quake(b)),
                source::Plane::Equation { normal, distance } => {
                    let point = owner.frame.transform_point3(normal * distance / normal.length_squared());
                    Plane::facing(from_quake(owner.frame.transform_vector3(normal)), from_quake(point))
                }
            };
            match plane {
                Ok(plane) if faces.iter().all(|(other, _)| *other != plane) => faces.push((plane, face)),
                Ok(_) => warnings.push(Warning::at(face.line, "this face repeats another's plane, and was left out")),
                Err(error) => warnings.push(Warning::at(face.line, format!("this face was left out: {error}"))),
            }
        }
        Self { source, owner, shape: Convex::new(faces.iter().map(|(plane, _)| *plane)), faces, warnings }
    }

    /// A sliver that welding would flatten stays as it was.
    pub fn weld(&mut self, welds: &Welds) {
        let welded = || self.faces.iter().map(|(plane, _)| welds.apply(plane));
        if self.shape.is_ok()
            && !welded().eq(self.faces.iter().map(|(plane, _)| *plane))
            && let Ok(shape) = Convex::new(welded())
        {
            self.shape = Ok(shape);
            self.faces.iter_mut().for_each(|(plane, _)| *plane = welds.apply(plane));
        }
    }

    pub fn finish(&self, looks: &Looks) -> Made {
        let displaced =
            self.faces.iter().filter_map(|&(plane, face)| Some((plane, face, face.displacement.as_deref()?)));
        let patches: Vec<_> = displaced
            .map(|(plane, face, displacement)| {
                let corners = self.shape.as_ref().ok()?.face_on(&plane)?.corners();
                let mesh = meshes::displaced(
                    displacement,
                    four_corners(corners)?,
                    plane.normal(),
                    looks.texels(face, &self.owner),
                );
                Some(Patch { look: looks.plain(face), ..mesh })
            })
            .collect();
        if !patches.is_empty() {
            return Made::Displacements(patches);
        }
        let matters = self.faces.iter().map(|(_, face)| looks.meaning(face.texture, face.flags).matter);
        let (kind, is_liquid) = match self.owner.is_omitted {
            true => (BrushKind::Volume, false),
            false => contents::kind(looks.game, self.owner.class, matters),
        };
        let mut properties: Properties = is_liquid.then_some((core_keys::VOLUME_LIQUID, true)).into_iter().collect();
        self.owner.smoothing.into_iter().for_each(|angle| properties.set(hammerite_bake::keys::SMOOTH, angle));
        Made::Brush(Brush {
            kind,
            faces: self.faces.iter().map(|(plane, face)| looks.face(*plane, face, &self.owner)).collect(),
            properties,
            entity: self.owner.entity,
            group: self.owner.group,
            ..Brush::default()
        })
    }
}

/// Rounded planes can split a corner into two that Hammer takes for one.
fn four_corners(mut corners: Vec<DVec3>) -> Option<[DVec3; 4]> {
    corners.dedup_by(|a, b| a.distance(*b) < 0.1);
    if corners.len() > 4 && corners[0].distance(corners[corners.len() - 1]) < 0.1 {
        corners.pop();
    }
    corners.try_into().ok()
}
