//! Brushes that are invalid, or that the level would be the same without.

use std::collections::BTreeMap;

use hammerite_core::{BrushId, BrushKind, Edit, Problem, World};
use rayon::prelude::*;

use super::{Changes, Finding};
use crate::{has_no_effect, has_no_wall};

fn deletion(brush: BrushId) -> Edit {
    Edit::Delete { brushes: vec![brush], entities: Vec::new(), decals: Vec::new(), patches: Vec::new() }
}

pub fn invalid(world: &World) -> impl Iterator<Item = Finding> {
    world.problems().into_iter().map(|problem: Problem| {
        let delete = problem.ids.first().map(|&id| deletion(BrushId(id)));
        Finding { problem, fix: None }.fixed_by("Delete brush", delete)
    })
}

#[derive(Default)]
pub struct IdleBrushes(BTreeMap<BrushId, Finding>);

impl IdleBrushes {
    pub fn follow(&mut self, changes: &Changes) {
        let near = changes.brushes_near();
        self.0.retain(|id, _| !near.contains(id));
        self.0.par_extend(near.into_par_iter().filter_map(|id| Some((id, idle(changes.new, id)?))));
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.0.values()
    }
}

fn idle(world: &World, id: BrushId) -> Option<Finding> {
    let (brush, bounds) = (world.map().brush(id)?, world.shape(id)?.bounds());
    let has_properties = !brush.properties.is_empty() || brush.faces.iter().any(|face| !face.properties.is_empty());
    let why = match brush.kind {
        _ if !has_no_wall(world, id) || brush.entity.is_some() => return None,
        BrushKind::Volume => return None,
        BrushKind::Air if has_properties => return None,
        BrushKind::Air => "it carves nothing that other brushes do not, or a later solid fills it",
        BrushKind::Solid => "it is all within rock, or later air carves it away",
        BrushKind::Detail => "it is buried",
    };
    let message = format!("brush {id} does nothing: {why}.");
    has_no_effect(world, id)
        .then(|| Finding::warning(message, [id.0], Some(bounds.centre())).fixed_by("Delete brush", Some(deletion(id))))
}
