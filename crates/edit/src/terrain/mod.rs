//! Terrain in the editor: its brush, its tool, its menu, and caves.

pub(crate) mod actions;
mod brush;
pub(crate) mod caves;
mod ring;
mod tool;

use std::sync::Arc;

use glam::DVec3;
use hammerite_core::sculpting::{Grid, Posts};
use hammerite_core::{Bounds, Brush, BrushId, Edit, EditError, Terrain, TerrainEdit, TerrainId};

pub use brush::{HeightRange, MaskChoice, TerrainBrush};
pub use tool::TerrainTool;

use crate::Editor;

/// The terrain that was last chosen or sculpted.
#[derive(Default)]
struct Chosen(Option<TerrainId>);

impl Editor {
    /// The terrain that the menu and the panel act on, as it is shown.
    pub fn terrain(&self) -> Option<&Arc<Terrain>> {
        let terrains = &self.document.shown_map().terrains;
        self.state::<Chosen>().and_then(|chosen| terrains.get(chosen.0?)).or_else(|| terrains.iter().next_back())
    }

    /// Chooses that terrain.
    pub fn choose_terrain(&mut self, id: TerrainId) {
        self.state_mut::<Chosen>().0 = Some(id);
    }

    /// Adds level ground round `centre`, with its sky, and a sun if the map has none. Takes up the terrain brush.
    pub fn add_terrain(&mut self, centre: DVec3, grid: Grid) -> bool {
        let mut terrain = Terrain::new(DVec3::ZERO, grid);
        let size = terrain.footprint().size().with_y(0.0);
        terrain.origin = (centre + size * DVec3::new(-0.5, 0.0, 0.5)).round();
        terrain.layers = Terrain::USUAL_LAYERS.map(Arc::from).into();
        let mut edits = vec![Edit::Terrain(TerrainEdit::Add(terrain.into()))];
        edits.extend(crate::carving::missing_sun(self.map(), centre.round() + DVec3::Y * 768.0));
        let is_added = self.apply("Add terrain", &Edit::All(edits));
        if is_added {
            self.state_mut::<Chosen>().0 = None;
            self.frame(Bounds::new(centre - size / 4.0, centre + size / 4.0));
            self.take_up(TerrainTool::default());
        }
        is_added
    }

    /// The edit that puts `terrain` in the place of the one with its id. Its sky follows if it has moved, or if the
    /// ground among `posts` has outgrown it.
    pub fn terrain_edit(&self, terrain: Terrain, posts: Posts) -> Result<Edit, EditError> {
        let old =
            self.map().terrains.get(terrain.id).ok_or(EditError::Missing { kind: "terrain", id: terrain.id.0 })?;
        let mut edits = Vec::new();
        if let Some((sky, room)) = self.sky_of(old) {
            let ground = terrain.bounds(posts);
            if terrain.origin != old.origin || ground.max.y >= room.max.y || ground.min.y <= room.min.y {
                let mut sky = Brush::clone(sky);
                sky.faces.iter_mut().zip(terrain.sky()?.faces).for_each(|(face, fitted)| face.plane = fitted.plane);
                edits.push(Edit::SetBrush(sky));
            }
        }
        edits.push(Edit::Terrain(TerrainEdit::Set(terrain.into())));
        Ok(Edit::All(edits))
    }

    /// The box of sky that was added with a terrain, unless the designer has reshaped it.
    fn sky_of(&self, terrain: &Terrain) -> Option<(&Arc<Brush>, Bounds)> {
        let footprint = terrain.footprint();
        let fitting = |id: BrushId| {
            let (brush, room) = (self.map().brush(id)?, self.world().shape(id)?.bounds());
            let is_flush = |a: DVec3, b: DVec3| (a - b).with_y(0.0).length() < 3.0;
            let fits = is_flush(room.min, footprint.min) && is_flush(room.max, footprint.max);
            (fits && brush.faces.len() == 6 && brush.faces.iter().any(|face| face.look.is_sky()))
                .then_some((brush, room))
        };
        let corner = Bounds::new(footprint.min, footprint.min.with_y(footprint.max.y)).grown(3.0);
        self.world().brushes_touching(corner).into_iter().find_map(fitting)
    }
}
