//! Turns a foreign level into a map: a hull of air, and then everything that the file holds, in its order.

use glam::{DAffine3, DMat3, DVec2, DVec3, DVec4};
use hammerite_core::{
    Bounds, Brush, BrushId, BrushKind, Convex, EntityId, Face, GroupId, Look, Map, Patch, Place, Plane, Properties,
    ShapeError, TexelMap, WORLD_EDGE, keys as core_keys,
};
use hammerite_material::Library;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::contents::{self, Meaning};
use super::filing::{Groups, filing_of};
use super::source::{self, Flags, Game, Level, Projection, Warning, numbers};
use super::weld::Welds;
use super::{entities, keys, lights, meshes};
use crate::space::from_quake;

/// Units of air between the level and the hull.
const HULL_MARGIN: f64 = 64.0;
/// The size taken for a texture that is laid in whole pictures and cannot be found.
const USUAL_TEXTURE_SIDE: f64 = 256.0;

/// In degrees, where a level asks for smooth light and names no angle.
const USUAL_SMOOTHING: f64 = 89.0;

pub(super) struct Converted {
    pub map: Map,
    /// The line on which each entity began.
    pub lines: FxHashMap<EntityId, usize>,
    pub warnings: Vec<Warning>,
}

/// Whose a brush or a patch is.
#[derive(Clone, Copy)]
struct Owner<'a> {
    class: &'a str,
    entity: Option<EntityId>,
    group: Option<GroupId>,
    is_omitted: bool,
    /// Up to what angle between them its faces are lit as one curve.
    smoothing: Option<f64>,
    /// From the space of Doom 3's plane equations to the level's.
    frame: DAffine3,
}

/// A brush with its planes, and the faces of the file that gave them.
struct Draft<'a> {
    source: &'a source::Brush<'a>,
    owner: Owner<'a>,
    faces: Vec<(Plane, &'a source::Face<'a>)>,
    shape: Result<Convex, ShapeError>,
    warnings: Vec<Warning>,
}

/// `library` gives the level's textures. It is asked only if their sizes matter.
pub(super) fn convert(level: &Level, library: impl FnOnce() -> Library) -> Converted {
    let mut out = Converted { map: Map::default(), lines: FxHashMap::default(), warnings: level.warnings.clone() };
    let hull = out.map.push_brush(Brush::default());
    let Owned { brushes, patches } = out.add_entities(level);
    let mut drafts: Vec<Draft> = brushes.into_par_iter().map(|(brush, owner)| Draft::new(brush, owner)).collect();
    out.weld(&mut drafts);
    let looks = Looks::new(level, library, &mut out.warnings);
    let made: Vec<_> = drafts.par_iter().map(|draft| draft.finish(&looks)).collect();
    let mut bounds = Bounds::around(out.map.entities.iter().filter_map(|entity| entity.position));
    for (draft, made) in drafts.into_iter().zip(made) {
        bounds = draft.shape.as_ref().map_or(bounds, |shape| bounds.union(&shape.bounds()));
        out.add(draft, made);
    }
    for (patch, owner) in patches {
        out.add_patch(patch.line, looks.curved(patch), owner);
    }
    let bounds =
        out.map.patches.iter().fold(bounds, |all, patch| all.union(&Bounds::around(patch.points.iter().copied())));
    out.enclose(hull, bounds);
    out
}

#[derive(Default)]
struct Owned<'a> {
    brushes: Vec<(&'a source::Brush<'a>, Owner<'a>)>,
    patches: Vec<(&'a source::Patch<'a>, Owner<'a>)>,
}

/// What a brush of the file becomes.
enum Made {
    Brush(Brush),
    /// Source draws only the displaced faces of a brush that has any. `None` for one that is not four-sided.
    Displacements(Vec<Option<Patch>>),
}

impl Converted {
    fn add_entities<'a>(&mut self, level: &'a Level<'a>) -> Owned<'a> {
        let mut groups = Groups::new(level, &mut self.map, &mut self.warnings);
        let mut owned = Owned::default();
        for (index, source) in level.entities.iter().enumerate() {
            let class = source.class();
            let group = groups.of_func_group(index).or_else(|| groups.place(filing_of(source), &mut self.map));
            let is_omitted = groups.is_omitted(group);
            let mut entity = None;
            if class.eq_ignore_ascii_case("worldspawn") {
                let properties = entities::properties_of(source, &mut self.warnings);
                properties.iter().for_each(|(key, value)| self.map.properties.set(key, value.clone()));
            } else if !contents::is_world(class) {
                entity = Some(self.add_entity(level.game, source, group, is_omitted));
            }
            let owner =
                Owner { class, entity, group, is_omitted, smoothing: smoothing_of(source), frame: frame_of(source) };
            for brush in &source.brushes {
                let own_group = if entity.is_none() { groups.place(brush.filing, &mut self.map) } else { None };
                owned.brushes.push((brush, Owner { group: own_group.or(group), ..owner }));
            }
            owned.patches.extend(source.patches.iter().map(|patch| (patch, owner)));
        }
        owned
    }

    fn add_entity(
        &mut self,
        game: Game,
        source: &source::Entity,
        group: Option<GroupId>,
        is_omitted: bool,
    ) -> EntityId {
        let mut entity = entities::entity(source, &mut self.warnings);
        (entity.id, entity.group) = (self.map.new_id(), group);
        if hammerite_bake::is_light(&entity) && entity.position.is_some() {
            lights::translate(game, &mut entity);
        }
        // The games' compilers do not look for leaks from these either.
        let is_unplaced = entity.position == Some(DVec3::ZERO) && entity.class != "info_player_start";
        if is_omitted || !hammerite_bake::is_light(&entity) && (is_unplaced || source.get("_nofill") == Some("1")) {
            entity.properties.set(core_keys::EDITOR_IGNORED, true);
        }
        let id = entity.id;
        self.lines.insert(id, source.line);
        self.map.entities.set(entity);
        id
    }

    fn weld(&mut self, drafts: &mut [Draft]) {
        let welds = Welds::find(&drafts.iter().filter_map(|draft| draft.shape.as_ref().ok()).collect::<Vec<_>>());
        drafts.par_iter_mut().for_each(|draft| draft.weld(&welds));
        if welds.count() > 0 {
            let message = format!("planes welded to a neighbour's within 1/64 unit of them: {}", welds.count());
            self.warnings.push(Warning { line: None, message });
        }
    }

    fn add(&mut self, draft: Draft, made: Made) {
        let line = draft.source.line;
        self.warnings.extend(draft.warnings);
        match made {
            Made::Brush(brush) => {
                let id = self.map.push_brush(brush);
                if let Err(error) = draft.shape {
                    self.warnings
                        .push(Warning::at(line, format!("brush {id} {error}. It was kept; select it in Problems")));
                }
            }
            Made::Displacements(patches) => {
                for patch in patches {
                    self.add_patch(line, patch.unwrap_or_default(), draft.owner);
                }
            }
        }
    }

    fn add_patch(&mut self, line: usize, mut patch: Patch, owner: Owner) {
        let is_sound =
            patch.points.iter().all(|point| point.is_finite() && point.abs().max_element() < WORLD_EDGE - 2.0)
                && patch.texels.iter().all(|texel| texel.is_finite());
        if patch.triangles.is_empty() || !is_sound {
            let message = "this patch or displacement has no area, or is not inside the world. It was skipped";
            return self.warnings.push(Warning::at(line, message));
        }
        patch.look.hidden |= owner.is_omitted;
        patch.properties.set(hammerite_bake::keys::SMOOTH, USUAL_SMOOTHING);
        let id = self.map.new_id();
        self.map.patches.set(Patch { id, entity: owner.entity, group: owner.group, ..patch });
    }

    fn enclose(&mut self, hull: BrushId, level: Bounds) {
        self.map.remove_brush(hull);
        let world = Bounds::new(DVec3::splat(1.0 - WORLD_EDGE), DVec3::splat(WORLD_EDGE - 1.0));
        let on_grid = Bounds {
            min: (level.min / HULL_MARGIN).floor() * HULL_MARGIN,
            max: (level.max / HULL_MARGIN).ceil() * HULL_MARGIN,
        };
        let undrawn = Look { hidden: true, ..Look::default() };
        let brush = Brush::cuboid(BrushKind::Air, on_grid.grown(HULL_MARGIN).intersection(&world), &undrawn);
        if let Some(brush) = brush.ok().filter(|_| !level.is_empty()) {
            self.map.set_brush(Brush {
                id: hull,
                properties: Properties::default().with(core_keys::ROOM_VOID, true),
                ..brush
            });
            self.map.reorder_brush(hull, Place::First);
        }
    }
}

fn smoothing_of(entity: &source::Entity) -> Option<f64> {
    let angle = entity.number("_phong_angle").filter(|&angle| angle > 0.0);
    angle.or(entity.number("_phong").filter(|&on| on != 0.0).map(|_| USUAL_SMOOTHING))
}

/// In the file's space. Doom 3 measures an entity's planes from its origin.
fn frame_of(entity: &source::Entity) -> DAffine3 {
    if contents::is_world(entity.class()) {
        return DAffine3::IDENTITY;
    }
    let rotation = entity.get("rotation").and_then(numbers).and_then(|numbers| numbers.try_into().ok());
    let rotation = rotation
        .map(|numbers| DMat3::from_cols_array(&numbers))
        .filter(|matrix| (matrix.determinant() - 1.0).abs() < 0.01);
    DAffine3::from_mat3_translation(rotation.unwrap_or(DMat3::IDENTITY), entity.vector("origin").unwrap_or_default())
}

impl<'a> Draft<'a> {
    fn new(source: &'a source::Brush<'a>, owner: Owner<'a>) -> Self {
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
    fn weld(&mut self, welds: &Welds) {
        let welded = || self.faces.iter().map(|(plane, _)| welds.apply(plane));
        if self.shape.is_ok()
            && !welded().eq(self.faces.iter().map(|(plane, _)| *plane))
            && let Ok(shape) = Convex::new(welded())
        {
            self.shape = Ok(shape);
            self.faces.iter_mut().for_each(|(plane, _)| *plane = welds.apply(plane));
        }
    }

    fn finish(&self, looks: &Looks) -> Made {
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

/// What is known of every texture that the level names.
struct Looks<'a> {
    game: Game,
    meanings: FxHashMap<(&'a str, u32, u32), Meaning>,
    sizes: FxHashMap<&'a str, DVec2>,
}

impl<'a> Looks<'a> {
    fn new(level: &'a Level<'a>, library: impl FnOnce() -> Library, warnings: &mut Vec<Warning>) -> Self {
        let faces = level.entities.iter().flat_map(|entity| &entity.brushes).flat_map(|brush| &brush.faces);
        let patches = level.entities.iter().flat_map(|entity| &entity.patches);
        let uses = faces
            .map(|face| (face.line, face.texture, face.flags, matches!(face.projection, Projection::Repeats(_))))
            .chain(patches.map(|patch| (patch.line, patch.texture, Flags::default(), true)));
        let mut looks = Self { game: level.game, meanings: FxHashMap::default(), sizes: FxHashMap::default() };
        let (mut sized, mut seen) = (Vec::new(), FxHashSet::default());
        for (line, texture, flags, needs_size) in uses {
            let meaning = looks.meanings.entry((texture, flags.contents, flags.surface));
            let meaning = meaning.or_insert_with(|| contents::meaning(level.game, texture, flags));
            if needs_size && !meaning.hidden && seen.insert(texture) {
                sized.push((line, texture, meaning.texture.clone()));
            }
        }
        if let Some(library) = (!sized.is_empty()).then(library) {
            let (found, missing): (Vec<_>, Vec<_>) = sized.into_iter().partition(|(_, _, name)| library.contains(name));
            looks.sizes =
                found.par_iter().map(|(_, texture, name)| (*texture, library.size(name).as_dvec2())).collect();
            warnings.extend(missing.first().map(|(line, texture, _)| {
                let message = format!(
                    "this file lays textures by their size, and those that were not found ({} in all, such as \
                     \"{texture}\") were taken as {USUAL_TEXTURE_SIDE} texels. To align them, add their folder and import again",
                    missing.len()
                );
                Warning::at(*line, message)
            }));
        }
        looks
    }

    fn meaning(&self, texture: &'a str, flags: Flags) -> &Meaning {
        &self.meanings[&(texture, flags.contents, flags.surface)]
    }

    fn size(&self, texture: &str) -> DVec2 {
        self.sizes.get(texture).copied().unwrap_or(DVec2::splat(USUAL_TEXTURE_SIDE))
    }

    fn texels(&self, face: &source::Face, owner: &Owner) -> TexelMap {
        let mut rows = match face.projection {
            Projection::Texels(rows) => rows,
            Projection::Repeats([u, v]) => [u * self.size(face.texture).x, v * self.size(face.texture).y],
        };
        if let source::Plane::Equation { .. } = face.plane {
            // Doom 3 lays a texture where the brush stands before its entity turns it.
            let turn = owner.frame * DAffine3::from_translation(-owner.frame.translation);
            let TexelMap { u, v } = TexelMap { u: rows[0], v: rows[1] }.moved(&turn);
            rows = [u, v];
        }
        let [u, v] = rows.map(|row: DVec4| from_quake(row.truncate()).extend(row.w));
        TexelMap { u, v }
    }

    /// Its look, but for how the texture is laid.
    fn plain(&self, face: &'a source::Face) -> Look {
        let Meaning { texture, hidden, .. } = self.meaning(face.texture, face.flags).clone();
        let lightmap_scale = face.lightmap_scale.filter(|&scale| scale >= 1.0).unwrap_or(Look::DEFAULT_LIGHTMAP_SCALE);
        Look { texture, uv: Default::default(), lightmap_scale, hidden }
    }

    fn face(&self, plane: Plane, source: &'a source::Face, owner: &Owner) -> Face {
        let uv = Some(self.texels(source, owner).on(&plane)).filter(|uv| uv.0.iter().all(|part| part.is_finite()));
        let mut face = Face::new(plane, Look { uv: uv.unwrap_or_default(), ..self.plain(source) });
        if self.game == Game::Quake2 && source.flags != Flags::default() {
            let Flags { contents, surface, value } = source.flags;
            face.properties.set(keys::FLAGS, vec![contents.into(), surface.into(), value]);
        }
        face
    }

    fn curved(&self, patch: &'a source::Patch) -> Patch {
        let Meaning { texture, hidden, .. } = self.meaning(patch.texture, Flags::default()).clone();
        Patch { look: Look { hidden, ..Look::textured(texture) }, ..meshes::curved(patch, self.size(patch.texture)) }
    }
}
