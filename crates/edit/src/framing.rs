//! Putting the cameras where the designer needs them.

use glam::DVec3;
use hammerite_core::{Bounds, Edit, Owner, World};

use crate::{Editor, View, ViewKind};

/// How far above a player's start the eye is.
const EYE_HEIGHT: f64 = 24.0;

fn bookmark_key(number: usize) -> String {
    format!("editor/bookmark_{number}")
}

impl Editor {
    /// Moves every camera, without turning it, until `bounds` fills its picture.
    pub fn frame(&mut self, bounds: Bounds) {
        if !bounds.is_empty() {
            self.views.iter_mut().for_each(|view| view.frame(bounds));
        }
    }

    /// Frames the selection, or with none the whole level.
    pub fn frame_selection(&mut self) {
        self.frame(self.selection_bounds().unwrap_or(self.world().bounds()));
    }

    /// Looks at a map that has just been opened.
    pub(crate) fn first_look(&mut self) {
        self.views = self.views.map(|view| view.first_look_at(self.world()));
    }

    /// Keeps the 3D camera in the map, under a number.
    pub fn set_bookmark(&mut self, number: usize) {
        let View { position, yaw, pitch, .. } = *self.view(ViewKind::Perspective);
        let numbers = [position.x, position.y, position.z, yaw.to_degrees(), pitch.to_degrees()];
        let value = Some(numbers.map(|number| (number * 100.0).round() / 100.0).to_vec().into());
        self.apply("Set bookmark", &Edit::SetProperty { owners: vec![Owner::Map], key: bookmark_key(number), value });
        self.notify(format!("Bookmark {number} is set"));
    }

    /// The 3D camera as it was kept under a number.
    pub fn bookmark(&self, number: usize) -> Option<View> {
        let &[x, y, z, yaw, pitch] = self.map().properties.numbers(&bookmark_key(number))? else { return None };
        let (position, yaw, pitch) = (DVec3::new(x, y, z), yaw.to_radians(), pitch.to_radians());
        Some(View { position, yaw, pitch, ..*self.view(ViewKind::Perspective) })
    }
}

impl View {
    /// This view as it first sees a level: as its player would, or else from above.
    pub fn first_look_at(&self, world: &World) -> Self {
        let mut view = Self { size: self.size, ..Self::new(self.kind) };
        if !world.bounds().is_empty() {
            view.frame(world.bounds());
        }
        let start = crate::play::player_start(world.map()).filter(|_| !view.is_flat());
        if let Some((position, forward)) = start.and_then(|start| Some((start.position?, start.forward()))) {
            let eye = position + EYE_HEIGHT * DVec3::Y;
            view.look_from(eye, eye + forward);
        }
        view
    }
}
