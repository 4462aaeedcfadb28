//! Turns a foreign level into a map: a hull of air, and then everything that the file holds, in its order.

use glam::DVec3;
use hammerite_core::{
    Bounds, Brush, BrushId, BrushKind, EntityId, GroupId, Look, Map, Patch, Place, Properties, WORLD_EDGE,
    keys as core_keys,
};
use hammerite_material::Library;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::draft::{Draft, Made};
use super::filing::{Groups, filing_of};
use super::looks::Looks;
use super::owner::{Owner, USUAL_SMOOTHING};
use super::source::{self, Game, Level, Warning};
use super::weld::Welds;
use super::{contents, entities, lights};
use crate::space::within_world;

/// Units of air between the level and the hull.
const HULL_MARGIN: f64 = 64.0;

pub(super) struct Converted {
    pub map: Map,
    /// The line on which each entity began.
    pub lines: FxHashMap<EntityId, usize>,
    pub warnings: Vec<Warning>,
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
            let owner = Owner::new(source, entity, group, is_omitted);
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
        let on_grid = Bounds {
            min: (level.min / HULL_MARGIN).floor() * HULL_MARGIN,
            max: (level.max / HULL_MARGIN).ceil() * HULL_MARGIN,
        };
        let undrawn = Look { hidden: true, ..Look::default() };
        let brush = Brush::cuboid(BrushKind::Air, within_world(on_grid.grown(HULL_MARGIN)), &undrawn);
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
