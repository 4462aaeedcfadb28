//! The models of entities, read in the background as they are needed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DAffine3, DVec3};
use hammerite_core::{Bounds, Entity, EntityId, Map};
use hammerite_formats::definitions::Definitions;
use hammerite_formats::props::{model_path, placed, read_model};
use hammerite_material::{Model, Prop, Props};
use parry3d_f64::query::RayCast;
use parry3d_f64::shape::Triangle;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Editor, Object, Ray};

#[derive(Default)]
pub(super) struct Models {
    /// The last good version of each.
    read: FxHashMap<PathBuf, Arc<Model>>,
    asked: FxHashSet<PathBuf>,
    waiting: Vec<PathBuf>,
    is_reading: bool,
    props: Props,
    map: Map,
    /// Besides the map, `props` depends on its folder, the classes and what is hidden.
    made_with: Option<(PathBuf, Arc<Definitions>, u64)>,
}

impl Models {
    /// Has the files read again. What they held is shown meanwhile.
    pub fn forget(&mut self) {
        (self.asked, self.made_with) = Default::default();
    }

    fn place(&mut self, editor: &Editor, id: EntityId) {
        let entity = self.map.entities.get(id).filter(|_| !editor.visibility.hidden().contains(&Object::Entity(id)));
        let wanted = entity.and_then(|entity| Some((entity, editor.model_of(entity)?)));
        self.waiting.extend(wanted.iter().map(|(_, path)| path.clone()).filter(|path| self.asked.insert(path.clone())));
        match wanted.and_then(|(entity, path)| Some(standing(self.read.get(&path)?, entity))) {
            Some(prop) => self.props.insert(id.0, prop),
            None => self.props.remove(&id.0),
        };
    }
}

pub(super) fn update(editor: &mut Editor) {
    editor.with_state(|models: &mut Models, editor| {
        let (map, now) = (
            editor.document.shown_map(),
            (editor.map_folder(), editor.definitions().clone(), editor.visibility.revision()),
        );
        let mut old = std::mem::replace(&mut models.map, map.clone());
        let is_same = |was: (PathBuf, _, _)| was.0 == now.0 && Arc::ptr_eq(&was.1, &now.1) && was.2 == now.2;
        if !models.made_with.replace(now.clone()).is_some_and(is_same) {
            (old, models.props) = Default::default();
        }
        map.entities.changes_since(&old.entities).for_each(|change| models.place(editor, change.id));
        if !models.waiting.is_empty() && !std::mem::replace(&mut models.is_reading, true) {
            read(editor, std::mem::take(&mut models.waiting));
        }
    });
}

fn read(editor: &mut Editor, paths: Vec<PathBuf>) {
    let work = |_: &_| paths.into_iter().map(|path| (read_model(&path), path)).collect::<Vec<_>>();
    editor.spawn("", work, |editor, results| {
        let mut complaints = Vec::new();
        for (result, path) in results {
            editor.watch_for_entities(result.iter().flat_map(|file| file.files.clone()).chain([path.clone()]));
            match result {
                Ok(file) => {
                    complaints.extend(file.warnings.iter().map(|warning| format!("{}: {warning}", path.display())));
                    editor.state_mut::<Models>().read.insert(path, file.model);
                }
                Err(error) => complaints.push(error.to_string()),
            }
        }
        complaints.into_iter().take(3).for_each(|complaint| editor.refuse(complaint));
        let models = editor.state_mut::<Models>();
        (models.is_reading, models.made_with) = (false, None);
    });
}

/// A prop keeps its model's axes, as its export does. A class's model, whose front is +Z, faces as its entity does.
fn standing(model: &Arc<Model>, entity: &Entity) -> Prop {
    let mut prop = placed(model, entity);
    if !has_own_model(entity) {
        prop.to_world *= DAffine3::from_scale(DVec3::new(-1.0, 1.0, -1.0));
    }
    prop
}

pub(super) fn has_own_model(entity: &Entity) -> bool {
    model_path(entity, Path::new("")).is_some()
}

/// How far along `ray` it meets the model.
fn meeting(prop: &Prop, ray: Ray) -> Option<f64> {
    let ([min, max], to_model) = (prop.corners(), prop.to_world.inverse());
    Bounds { min, max }.ray_entry(ray.origin, ray.direction)?;
    let ray =
        parry3d_f64::query::Ray::new(to_model.transform_point3(ray.origin), to_model.transform_vector3(ray.direction));
    let corners = prop.model.parts.iter().flat_map(|part| {
        part.triangles.iter().map(|triangle| triangle.map(|corner| part.positions[corner as usize].as_dvec3()))
    });
    corners.filter_map(|[a, b, c]| Triangle::new(a, b, c).cast_local_ray(&ray, f64::MAX, false)).min_by(f64::total_cmp)
}

impl Editor {
    /// The entities that are shown as models, with any preview.
    pub fn props(&self) -> Props {
        self.state::<Models>().map(|models| models.props.clone()).unwrap_or_default()
    }

    /// Its own glTF, or else its class's.
    fn model_of(&self, entity: &Entity) -> Option<PathBuf> {
        let of_class =
            || self.class_of(entity)?.model.as_ref().filter(|_| entity.position.is_some()).map(PathBuf::from);
        model_path(entity, &self.map_folder()).or_else(of_class)
    }

    /// `entity` as its model, once that has been read.
    pub(super) fn prop_of(&self, entity: &Entity) -> Option<Prop> {
        Some(standing(self.state::<Models>()?.read.get(&self.model_of(entity)?)?, entity))
    }

    /// The models along `ray`, each with the point at which it is met.
    pub(super) fn props_along(&self, ray: Ray) -> impl Iterator<Item = (Object, DVec3)> {
        let props = self.state::<Models>().into_iter().flat_map(|models| &models.props);
        props.filter_map(move |(id, prop)| Some((Object::Entity(EntityId(*id)), ray.at(meeting(prop, ray)?))))
    }
}
