//! A journal entry holds a stroke, or its undoing, and not the terrain's whole history.

use hammerite_core::sculpting::Dab;
use hammerite_core::{Map, Table, Terrain, TerrainId};

use crate::TextError;
use crate::native::dabs_to_text;

/// A terrain, how many of its dabs it keeps, and those that follow.
pub(super) type Stroke = (TerrainId, usize, Vec<Dab>);

/// Takes out of `changed` each terrain that only gained or lost dabs since `old`, and lists those strokes.
pub(super) fn take_from(changed: &mut Table<Terrain>, old: &Table<Terrain>) -> String {
    let mut strokes = String::new();
    for new in changed.clone().iter() {
        let Some(old) = old.get(new.id) else { continue };
        let kept = old.sculpture.dabs().len().min(new.sculpture.dabs().len());
        let undone = || old.sculpture.dabs_since(&new.sculpture).map(|_| Vec::new());
        let is_otherwise_alike = **new == Terrain { sculpture: new.sculpture.clone(), ..Terrain::clone(old) };
        if let Some(added) = new.sculpture.dabs_since(&old.sculpture).or_else(undone).filter(|_| is_otherwise_alike) {
            strokes += &format!("({}, {kept}, {}),", new.id, dabs_to_text(added));
            changed.remove(new.id);
        }
    }
    format!("[{strokes}]")
}

pub(super) fn apply(strokes: Vec<Stroke>, map: &mut Map) -> Result<(), TextError> {
    for (id, kept, added) in strokes {
        let terrain = map.terrains.get_mut(id).ok_or_else(|| TextError::new(1, format!("there is no terrain {id}")))?;
        if kept < terrain.sculpture.dabs().len() {
            terrain.sculpture = terrain.sculpture.replayed(kept);
        }
        terrain.sculpture.apply(&added).map_err(|cause| TextError::new(1, cause.to_string()))?;
    }
    Ok(())
}
