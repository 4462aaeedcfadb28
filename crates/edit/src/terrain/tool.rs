//! Sculpting and painting with the mouse.

use glam::{DVec2, DVec3, I64Vec2};
use hammerite_core::sculpting::{Dab, DabKind};
use hammerite_core::{Bounds, Edit, EditError, Terrain, TerrainEdit, TerrainId, UNITS_PER_MM};

use super::{TerrainBrush, ring};
use crate::{Editor, Input, Overlay, Pointer, Tool, View};

/// One notch of the wheel makes the brush this much larger.
const WHEEL_STEP: f64 = 1.15;
/// A jump of the mouse, as over a ridge to the far distance, is not filled with more dabs than this.
const MOST_DABS_A_MOVE: usize = 64;

/// Sculpts and paints the ground under the mouse with the [`TerrainBrush`].
#[derive(Default)]
pub struct TerrainTool {
    stroke: Option<Stroke>,
}

/// It keeps the terrain as it is so far, so that each move of the mouse costs only its own dabs.
struct Stroke {
    terrain: Terrain,
    /// The height of the ground where it began.
    ground_mm: i32,
    /// Where on the path the last dab was, in millimetres.
    last: DVec2,
    /// The box round all that it may have changed.
    reach: Bounds,
    random: fastrand::Rng,
    kind: DabKind,
}

/// The ground under the mouse, as it was before the stroke. The sky round it and things on it are not in the way.
fn ground_under(editor: &Editor, pointer: &Pointer) -> Option<(TerrainId, DVec3)> {
    let (world, ray) = (editor.world(), pointer.ray());
    let is_ground = |surface: &_, point| world.ground_of(surface).is_some() && !editor.visibility.is_cut_away(point);
    let hit = world.raycast(ray.origin, ray.direction, is_ground)?;
    Some((TerrainId(hit.surface.face.brush.0), hit.point))
}

impl Stroke {
    fn begin(editor: &mut Editor, pointer: &Pointer) -> Option<Self> {
        let (id, point) = ground_under(editor, pointer)?;
        let terrain = Terrain::clone(editor.map().terrains.get(id)?);
        let (last, ground_mm) = (I64Vec2::from(terrain.centre_mm(point)).as_dvec2(), terrain.height_mm(point));
        let random = fastrand::Rng::with_seed(terrain.sculpture.dabs().len() as u64);
        let mut stroke = Self { terrain, ground_mm, last, reach: Bounds::EMPTY, random, kind: DabKind::Raise };
        editor.choose_terrain(id);
        stroke.lay(editor, pointer, &[last], DVec2::X);
        Some(stroke)
    }

    fn go_to(&mut self, editor: &mut Editor, pointer: &Pointer) {
        let Some((_, point)) = ground_under(editor, pointer) else { return };
        let brush = editor.state_mut::<TerrainBrush>();
        let step =
            (brush.spacing * f64::from(brush.dab.radius_mm)).max(f64::from(self.terrain.grid().spacing_mm()) / 4.0);
        let to = I64Vec2::from(self.terrain.centre_mm(point)).as_dvec2();
        let (heading, distance) = (to - self.last).normalize_and_length();
        let centres = match (distance / step) as usize {
            0 => return,
            count @ ..=MOST_DABS_A_MOVE => {
                (1..=count).map(|number| self.last + heading * step * number as f64).collect()
            }
            _ => vec![to],
        };
        self.lay(editor, pointer, &centres, heading);
    }

    fn lay(&mut self, editor: &mut Editor, pointer: &Pointer, centres: &[DVec2], heading: DVec2) {
        let brush = editor.state_mut::<TerrainBrush>();
        let plain = brush.plain_dab(pointer.modifiers, self.ground_mm);
        let dabs: Vec<Dab> = centres.iter().map(|&at| brush.placed(plain, at, heading, &mut self.random)).collect();
        brush.mask().into_iter().for_each(|mask| self.terrain.sculpture.add_mask(mask));
        for dab in &dabs {
            let centre =
                self.terrain.origin + DVec3::new(dab.centre_mm.0 as f64, 0.0, -dab.centre_mm.1 as f64) * UNITS_PER_MM;
            self.reach =
                self.reach.union(&Bounds::around([centre]).grown(1.5 * f64::from(dab.radius_mm) * UNITS_PER_MM));
        }
        (self.last, self.kind) = (centres[centres.len() - 1], plain.kind);
        let applied =
            self.terrain.sculpture.apply(&dabs).map_err(|refused| EditError::refused(refused.cause.to_string()));
        editor.preview(applied.map(|()| Edit::Terrain(TerrainEdit::Set(self.terrain.clone().into()))));
    }

    fn finish(self, editor: &mut Editor) {
        let posts = editor.world().ground(self.terrain.id).and_then(|ground| ground.posts_under(self.reach));
        if let Some(posts) = posts.filter(|_| editor.prompts.refusal.is_none()) {
            editor.preview(editor.terrain_edit(self.terrain, posts));
        }
        editor.commit(match self.kind {
            DabKind::Raise => "Raise ground",
            DabKind::Lower => "Lower ground",
            DabKind::Smooth => "Smooth ground",
            DabKind::Flatten => "Flatten ground",
            DabKind::Stamp => "Stamp ground",
            DabKind::Paint => "Paint ground",
            DabKind::PaintChannel => "Paint channel",
        });
    }
}

impl Tool for TerrainTool {
    fn input(&mut self, editor: &mut Editor, input: Input) -> bool {
        let brush = editor.state_mut::<TerrainBrush>();
        match (self.stroke.take(), input) {
            (stroke, Input::Scroll(_, notches)) => {
                brush.resize(WHEEL_STEP.powi(notches));
                self.stroke = stroke;
            }
            (None, Input::Click(pointer) | Input::DoubleClick(pointer)) => {
                Stroke::begin(editor, &pointer).into_iter().for_each(|stroke| stroke.finish(editor));
            }
            (None, Input::DragStart(pointer) | Input::Drag(pointer)) => self.stroke = Stroke::begin(editor, &pointer),
            (Some(mut stroke), Input::Drag(pointer)) => {
                stroke.go_to(editor, &pointer);
                self.stroke = Some(stroke);
            }
            (Some(stroke), Input::DragEnd(_)) => stroke.finish(editor),
            (_, Input::Cancel) => {}
            (stroke, _) => self.stroke = stroke,
        }
        true
    }

    fn overlay(&self, editor: &Editor, _: &View, overlay: &mut Overlay) {
        let Some((pointer, brush)) = editor.pointer().zip(editor.state::<TerrainBrush>()) else { return };
        let Some((id, point)) = ground_under(editor, &pointer) else { return };
        if let Some(ground) = editor.document.shown_world().ground(id) {
            ring::draw(ground, point, &brush.plain_dab(pointer.modifiers, 0), overlay);
        }
    }

    fn hint(&self, editor: &Editor) -> String {
        match editor.state::<TerrainBrush>().map(|brush| brush.dab.kind) {
            _ if editor.map().terrains.is_empty() => "There is no ground yet. Choose Terrain › Add terrain | Esc: done",
            Some(DabKind::Paint | DabKind::PaintChannel) => "Drag: paint | Ctrl: erase | Ctrl+wheel: size | Esc: done",
            Some(DabKind::Flatten) => "Drag: flatten to where you begin | Shift: smooth | Ctrl+wheel: size | Esc: done",
            _ => "Drag: sculpt | Ctrl: the opposite | Shift: smooth | Ctrl+wheel: size | Esc: done",
        }
        .into()
    }

    fn is_busy(&self) -> bool {
        self.stroke.is_some()
    }
}
