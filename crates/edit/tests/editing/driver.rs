//! A designer's hands. Points are given in the world, and reach the editor as places on the screen.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use glam::DVec3;
use hammerite_core::{Bounds, Brush, BrushId, BrushKind, Look, Map, UNITS_PER_METRE};
use hammerite_edit::{Document, Editor, Modifiers, Object, Pointer, ViewKind};
use hammerite_formats::{Folders, MapFile};
use tempfile::TempDir;

pub type Point = [i32; 3];

pub fn at(point: Point) -> DVec3 {
    glam::IVec3::from(point).as_dvec3()
}

pub fn between(low: Point, high: Point) -> Bounds {
    Bounds::new(at(low), at(high))
}

pub fn cuboid(kind: BrushKind, low: Point, high: Point) -> Brush {
    Brush::cuboid(kind, between(low, high), &Look::textured("brick")).unwrap()
}

pub struct TestEditor {
    editor: Editor,
    pub folder: TempDir,
    /// The view that the mouse is in.
    pub view_kind: ViewKind,
    pub modifiers: Modifiers,
}

impl Deref for TestEditor {
    type Target = Editor;

    fn deref(&self) -> &Editor {
        &self.editor
    }
}

impl DerefMut for TestEditor {
    fn deref_mut(&mut self) -> &mut Editor {
        &mut self.editor
    }
}

impl TestEditor {
    pub fn on(map: Map) -> Self {
        let folder = TempDir::new().unwrap();
        let folders = Folders::under(folder.path());
        let file = MapFile::untitled(map.clone(), &folders).file;
        let editor = Editor::new(Document::new(map), file, folders);
        Self { editor, folder, view_kind: ViewKind::Perspective, modifiers: Modifiers::NONE }
    }

    /// The brushes get the ids 1, 2, 3 and so on.
    pub fn with(brushes: impl IntoIterator<Item = Brush>) -> Self {
        let mut map = Map::default();
        for brush in brushes {
            map.push_brush(brush);
        }
        let mut editor = Self::on(map);
        editor.look_from([-200, 520, 620], [128, 32, 128]);
        editor
    }

    /// One room of 256 by 128 by 256 at the origin, seen from above. Its floor and its +X and -Z walls show.
    pub fn with_room() -> Self {
        Self::with([cuboid(BrushKind::Air, [0, 0, 0], [256, 128, 256])])
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn look_from(&mut self, from: Point, toward: Point) -> &mut Self {
        self.view_mut(ViewKind::Perspective).look_from(at(from), at(toward));
        self
    }

    pub fn holding(&mut self, modifiers: Modifiers) -> &mut Self {
        self.modifiers = modifiers;
        self
    }

    pub fn pointer_at(&mut self, point: DVec3) -> Pointer {
        self.tick();
        let view = *self.view(self.view_kind);
        Pointer { view, at: view.project(point).expect("the point is behind the camera"), modifiers: self.modifiers }
    }

    pub fn point_at_exactly(&mut self, point: DVec3) -> &mut Self {
        let pointer = self.pointer_at(point);
        self.move_pointer(pointer);
        self
    }

    pub fn point_at(&mut self, point: Point) -> &mut Self {
        self.point_at_exactly(at(point))
    }

    pub fn button_down(&mut self) -> &mut Self {
        let pointer = self.pointer().unwrap();
        self.press(pointer);
        self
    }

    pub fn button_up(&mut self) -> &mut Self {
        let pointer = self.pointer().unwrap();
        self.release(pointer, false);
        self
    }

    pub fn click(&mut self, point: Point) -> &mut Self {
        self.point_at(point).button_down().button_up()
    }

    pub fn double_click(&mut self, point: Point) -> &mut Self {
        let pointer = self.click(point).button_down().pointer().unwrap();
        self.release(pointer, true);
        self
    }

    /// Drags, and keeps the button down.
    pub fn hold_drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.point_at(from).button_down().point_at_exactly(at(from).midpoint(at(to))).point_at(to)
    }

    pub fn drag(&mut self, from: Point, to: Point) -> &mut Self {
        self.hold_drag(from, to).button_up()
    }

    /// Presses keys, which spaces divide: `"Ctrl+A PageUp"`.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.split(' ') {
            self.tick();
            self.key(&key.parse().unwrap());
        }
        self
    }

    pub fn select_brushes(&mut self, ids: &[u32]) -> &mut Self {
        self.select_objects(ids.iter().map(|id| Object::Brush(BrushId(*id))));
        self
    }

    pub fn selected(&self) -> Vec<u32> {
        self.selection().objects.iter().map(|object| object.number()).collect()
    }

    pub fn bounds_of(&self, id: u32) -> Bounds {
        self.map().brush(BrushId(id)).unwrap().shape().unwrap().bounds()
    }

    pub fn last_brush(&self) -> Brush {
        Brush::clone(self.map().brushes().next_back().unwrap())
    }

    /// As the viewport shows them, so a preview counts.
    pub fn rooms_and_doorways(&self) -> (usize, usize) {
        let world = self.document.shown_world();
        (world.room_count(), world.doorway_count())
    }

    pub fn cubic_metres_of_air(&self) -> f64 {
        let rooms = self.world().rooms().iter().filter(|room| !room.void);
        rooms.map(|room| room.volume).sum::<f64>() / UNITS_PER_METRE.powi(3)
    }

    pub fn steps(&self) -> usize {
        self.document.history().position()
    }

    pub fn last_error(&self) -> &str {
        self.prompts.notices.iter().rfind(|notice| notice.is_error).map_or("", |notice| &notice.text)
    }

    /// Presses a button of the question that is up.
    pub fn answer(&mut self, label: &str) -> &mut Self {
        let question = self.prompts.question.take().expect("nothing was asked");
        let index = question.answers.iter().position(|(other, _)| other == label).expect("there is no such button");
        question.choose(index, self);
        self.finish_jobs();
        self
    }

    /// Chooses a file of the test's folder in the file dialog that is up.
    pub fn choose(&mut self, name: &str) -> &mut Self {
        let path = self.path(name);
        (self.prompts.file.take().expect("no file was asked for").then)(self, path);
        self.finish_jobs();
        self
    }
}
