//! The entity tool: a click places an entity that stands at a point, and a drag draws one that is made of brushes.

use glam::DVec3;
use hammerite_core::{Bounds, BrushKind, Edit, EditError, Entity, Motion, Objects, Place};
use hammerite_formats::definitions::ClassKind;
use hammerite_formats::props::MODEL;

use crate::carving::Block;
use crate::tools::{Drawing, Placing};
use crate::{Editor, Grid, Input, Overlay, Pointer, Tool, View};

/// How far from a wall an entity stands if its class has no box.
const CLEARANCE: f64 = 16.0;
/// The degrees that a notch of the wheel turns an entity.
const NOTCH: f64 = 15.0;

/// What the entity tool places.
#[derive(Clone, Debug, PartialEq)]
pub struct EntityChoice {
    /// The name of its class.
    pub class: String,
    /// Its own model, as the map names it.
    pub model: Option<String>,
    /// Its turn about the upright, in degrees.
    pub yaw: f64,
}

impl Default for EntityChoice {
    fn default() -> Self {
        Self { class: "info_player_start".into(), model: None, yaw: 0.0 }
    }
}

/// Places the entity that [`EntityChoice`] names.
#[derive(Default)]
pub struct EntityTool {
    drawing: Option<Box<Drawing>>,
    placing: Placing,
}

impl Editor {
    fn entity_choice(&self) -> EntityChoice {
        self.state::<EntityChoice>().cloned().unwrap_or_default()
    }

    fn kind_of_class(&self, class: &str) -> ClassKind {
        self.definitions().classes.get(class).map_or(ClassKind::Point, |class| class.kind)
    }

    /// Takes up the entity tool with `class`, and for a prop its `model`.
    pub fn take_up_class(&mut self, class: &str, model: Option<String>) {
        let choice = self.state_mut::<EntityChoice>();
        (choice.class, choice.model) = (class.into(), model);
        self.take_up(EntityTool::default());
    }

    /// Whether `class` is made of brushes, and the selection has some that no entity owns yet. Air stays a room.
    pub fn can_make_entity(&self, class: &str) -> bool {
        let brushes = || self.selection().brushes().filter_map(|id| self.map().brush(id)).take(256);
        let can_be_taken = brushes().any(|it| it.entity.is_none()) && brushes().all(|it| it.kind != BrushKind::Air);
        can_be_taken && self.kind_of_class(class).brushes().is_some()
    }

    /// Makes the selected brushes one entity of `class`.
    pub fn make_entity(&mut self, class: &str) {
        let is_no_room = |id: &_| self.map().brush(*id).is_some_and(|brush| brush.kind != BrushKind::Air);
        let (brushes, kind) =
            (self.selection().brushes().filter(is_no_room).collect::<Vec<_>>(), self.kind_of_class(class).brushes());
        if self.apply(
            &format!("Make {class}"),
            &Edit::MakeEntity { brushes: brushes.clone(), class: Some(class.into()), kind },
        ) {
            self.select_objects(self.with_companions(brushes.into_iter().map(crate::Object::Brush)));
            self.document.note_selection();
        }
    }

    /// The box that an entity needs, from its position.
    fn room_for(&self, entity: &Entity) -> Bounds {
        let at_origin = Entity { position: Some(DVec3::ZERO), ..entity.clone() };
        self.box_of(&at_origin).unwrap_or(Bounds::around([DVec3::ZERO]).grown(CLEARANCE))
    }

    /// The edit that adds the chosen entity, resting against the wall or the grid under the mouse.
    pub fn entity_under(&self, pointer: &Pointer) -> Option<Edit> {
        let EntityChoice { class, model, yaw } = self.entity_choice();
        if self.kind_of_class(&class) != ClassKind::Point {
            return None;
        }
        if class == "light" && !pointer.view.is_flat() {
            return crate::tools::light_at(self, pointer);
        }
        let mut entity = Entity { rotation: DVec3::Y * yaw, ..Entity::at(class, DVec3::ZERO) };
        model.into_iter().for_each(|model| entity.properties.set(MODEL, model));
        let wall = self.wall_under(pointer).filter(|_| pointer.view.kind.axis().is_none_or(|axis| axis == 1));
        let grid = Grid { size: self.grid.size.min(CLEARANCE), ..self.grid };
        let (room, point) = (self.room_for(&entity), wall.map(|hit| hit.point).or_else(|| self.grid_under(pointer))?);
        let (mut position, normal) = (grid.snap_point(point), wall.map_or(DVec3::Y, |hit| hit.normal()));
        if wall.is_some() || pointer.view.kind.axis().is_none_or(|axis| axis == 1) {
            let sunk = room.corners().map(|corner| (position + corner - point).dot(normal));
            let axis = normal.abs().max_position();
            position[axis] -= sunk.into_iter().fold(f64::MAX, f64::min) / normal[axis];
        }
        entity.position = Some((position * 8.0).round() / 8.0 + 0.0);
        Some(Edit::AddEntity(entity))
    }

    /// Lowers or lifts each selected entity until its box rests on the floor.
    pub(super) fn drop_entities(&mut self) {
        let fall = |id| {
            let entity = self.map().entities.get(id)?;
            let (position, room) = (entity.position?, self.room_for(entity));
            let floor = self.floor_below(position.with_y(position.y + room.centre().y.max(0.0)))?;
            let motion = Motion::translation(DVec3::Y * (floor.point.y - position.y - room.min.y));
            Some(Edit::Transform { objects: Objects::of(&[], &[id]), motion, lock: true })
        };
        self.apply("Drop to floor", &Edit::All(self.selection().entities().filter_map(fall).collect()));
    }
}

fn make(editor: &Editor, block: &Block) -> Result<Edit, EditError> {
    let class = editor.entity_choice().class;
    let kind = editor.kind_of_class(&class).brushes().unwrap_or(BrushKind::Detail);
    // It always stands out of the wall: in the rock it would be of no use.
    let bounds = Bounds::new(block.bounds.min.with_z(0.0), block.bounds.max.with_z(block.bounds.size().z));
    let brush =
        Block { kind, bounds, is_pushed: false, is_open: false, looks: block.looks.clone(), ..*block }.cuboid()?;
    let owning = Edit::MakeEntity { brushes: vec![editor.map().clone().new_id()], class: Some(class), kind: None };
    Ok(Edit::All(vec![Edit::AddBrush { brush, place: Place::Last }, owning]))
}

impl Tool for EntityTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        let class = editor.entity_choice().class;
        let is_drawn = editor.kind_of_class(&class) != ClassKind::Point;
        match (&mut self.drawing, input) {
            (Some(drawing), input) => {
                if !drawing.input(editor, input) {
                    self.drawing = None;
                }
            }
            (None, Input::DragStart(pointer)) if is_drawn => {
                self.drawing = Drawing::begin(editor, &pointer, make).map(Box::new)
            }
            (None, _) if is_drawn => return false,
            (None, _) => {
                if let Input::Scroll(_, notches) = input {
                    let choice = editor.state_mut::<EntityChoice>();
                    choice.yaw = (choice.yaw + NOTCH * f64::from(notches)).rem_euclid(360.0);
                }
                let is_placed = self.placing.input(editor, input, &format!("Add {class}"), Editor::entity_under);
                if is_placed && !editor.aim().modifiers.shift {
                    editor.put_tool_down();
                }
            }
        }
        true
    }

    fn overlay(&self, _: &Editor, _: &View, overlay: &mut Overlay) {
        self.drawing.iter().for_each(|drawing| drawing.overlay(overlay));
        self.placing.overlay(overlay);
    }

    fn hint(&self, editor: &Editor) -> String {
        let class = editor.entity_choice().class;
        match (&self.drawing, editor.kind_of_class(&class)) {
            (Some(_), _) => "Move: its size, then its depth | Digits: length | Click: done | Esc: cancel".into(),
            (None, ClassKind::Point) => {
                self.placing.hint(&format!("Click: place {class} | Shift+click: several | Ctrl+wheel: turn it"))
            }
            (None, _) => format!("Drag on a wall or the grid: draw a {class} | Esc: done"),
        }
    }

    fn is_busy(&self) -> bool {
        self.drawing.is_some() || self.placing.is_busy()
    }
}
