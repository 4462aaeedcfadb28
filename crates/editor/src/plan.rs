//! Draws the plan of the level: in the Rooms panel, and over the game.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Sense, Shape, Stroke, Ui, vec2};
use glam::{DVec2, DVec3, Vec3Swizzles};
use hammerite_core::Bounds;
use hammerite_edit::{Editor, Plan, PlanRoom, Space, SpaceKind, ViewKind, colours};

use crate::theme;
use crate::viewport::tag;

/// What is drawn, from the bottom up.
const LAYERS: &[fn(&Sheet, &Plan, &Editor)] = &[floors, graph, names, crate::dungeon::marks::layer, camera];
/// A room that is smaller than this, in points, is drawn as its box.
const DETAILED: f32 = 10.0;

/// Where the plan is looked at: the point in the middle, and units to a point.
#[derive(Clone, Copy)]
pub struct Framing {
    pub centre: DVec2,
    pub zoom: f64,
}

impl Framing {
    pub fn of(bounds: &Bounds, rect: Rect) -> Self {
        let size = DVec2::new(rect.width().into(), rect.height().into()).max(DVec2::ONE);
        Self { centre: bounds.centre().xz(), zoom: (1.1 * bounds.size().xz() / size).max_element().max(0.25) }
    }
}

/// A rectangle of the window that shows the level from above, with -Z at the top.
pub struct Sheet {
    pub painter: Painter,
    pub framing: Framing,
}

impl Sheet {
    pub fn place(&self, point: DVec3) -> Pos2 {
        let from_centre = (point.xz() - self.framing.centre) / self.framing.zoom;
        self.painter.clip_rect().center() + vec2(from_centre.x as f32, from_centre.y as f32)
    }

    pub fn rect(&self, bounds: &Bounds) -> Rect {
        Rect::from_two_pos(self.place(bounds.min), self.place(bounds.max))
    }

    fn point_at(&self, place: Pos2) -> DVec3 {
        let from_centre = (place - self.painter.clip_rect().center()) * self.framing.zoom as f32;
        DVec3::new(
            self.framing.centre.x + f64::from(from_centre.x),
            0.0,
            self.framing.centre.y + f64::from(from_centre.y),
        )
    }

    fn rooms_in_sight<'a>(&'a self, plan: &'a Plan) -> impl Iterator<Item = (&'a PlanRoom, Rect)> {
        let rooms = plan.rooms.iter().map(|room| (room, self.rect(&room.space.bounds)));
        rooms.filter(|(_, rect)| rect.intersects(self.painter.clip_rect()))
    }

    pub fn paint(&self, plan: &Plan, editor: &Editor) {
        LAYERS.iter().for_each(|layer| layer(self, plan, editor));
    }
}

/// Higher floors are lighter.
fn floors(sheet: &Sheet, plan: &Plan, editor: &Editor) {
    let mut mesh = Mesh::default();
    for (room, rect) in sheet.rooms_in_sight(plan) {
        let tint = theme::colour(match room.space.kind {
            _ if room.space.is_in(editor.selection()) && plan.rooms.len() > 1 => colours::ACTIVE,
            SpaceKind::Room { exterior: true, .. } if plan.rooms.len() > 1 => colours::DETAIL,
            _ => colours::AIR,
        });
        let shade = |height: f64| {
            let share = (height - plan.bounds.min.y) / plan.bounds.size().y;
            theme::FRAME.lerp_to_gamma(tint, 0.26 + 0.6 * share as f32)
        };
        if rect.size().max_elem() < DETAILED {
            mesh.add_colored_rect(rect, shade(room.space.bounds.min.y));
            continue;
        }
        for floor in &room.floors {
            let first = mesh.vertices.len() as u32;
            floor.iter().for_each(|&corner| mesh.colored_vertex(sheet.place(corner), shade(corner.y)));
            mesh.add_triangle(first, first + 1, first + 2);
        }
    }
    sheet.painter.add(mesh);
}

fn graph(sheet: &Sheet, plan: &Plan, _: &Editor) {
    let (painter, colour) = (&sheet.painter, theme::colour(colours::DOORWAY));
    for doorway in &plan.doorways {
        let (gap, [a, b]) = (sheet.rect(&doorway.space.bounds), doorway.rooms.map(|middle| sheet.place(middle)));
        if a.distance(b) > DETAILED && Rect::from_two_pos(a, b).union(gap).intersects(painter.clip_rect()) {
            painter.line(vec![a, gap.center(), b], Stroke::new(1.0, colour.gamma_multiply(0.55)));
            painter.rect_filled(gap.expand(1.0), 0.0, colour);
        }
    }
    for (room, _) in sheet.rooms_in_sight(plan).filter(|(_, rect)| rect.size().max_elem() > DETAILED) {
        painter.circle_filled(sheet.place(room.middle), 2.5, theme::STRONG);
    }
}

fn names(sheet: &Sheet, plan: &Plan, _: &Editor) {
    for (room, _) in sheet.rooms_in_sight(plan).filter(|(_, rect)| rect.width() > 3.0 * DETAILED) {
        if let Some(name) = &room.space.name {
            let at = sheet.place(room.middle) - vec2(0.0, 4.0);
            sheet.painter.text(at, Align2::CENTER_BOTTOM, name, FontId::proportional(11.5), theme::STRONG);
        }
    }
}

fn camera(sheet: &Sheet, _: &Plan, editor: &Editor) {
    let view = editor.view(ViewKind::Perspective);
    let (at, ahead) = (sheet.place(view.position), -vec2(view.yaw.sin() as f32, view.yaw.cos() as f32));
    let corners =
        vec![at + 8.0 * ahead, at - 4.0 * ahead - 4.5 * ahead.rot90(), at - 4.0 * ahead + 4.5 * ahead.rot90()];
    sheet.painter.add(Shape::convex_polygon(corners, theme::colour(colours::ACTIVE), Stroke::new(1.0, Color32::BLACK)));
}

/// The plan in a panel. A drag pans, the wheel zooms, a click selects, and a double click flies there.
/// With no `framing`, all of the level is shown.
pub fn ui(ui: &mut Ui, editor: &mut Editor, framing: &mut Option<Framing>) {
    let (plan, (rect, response)) =
        (editor.plan(), ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG));
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Plan of the rooms"));
    ui.painter().rect_filled(rect, theme::RADIUS, theme::FRAME);
    if plan.rooms.is_empty() {
        return;
    }
    let mut sheet = Sheet { painter: ui.painter_at(rect), framing: framing.unwrap_or(Framing::of(&plan.bounds, rect)) };
    if let Some(at) = response.hover_pos() {
        let (wheel, held) = (ui.input(|input| input.smooth_scroll_delta.y), sheet.point_at(at - response.drag_delta()));
        if wheel != 0.0 || response.dragged() {
            sheet.framing.zoom = (sheet.framing.zoom * f64::from(-wheel / 240.0).exp()).clamp(0.1, 1000.0);
            sheet.framing.centre += (held - sheet.point_at(at)).xz();
            *framing = Some(sheet.framing);
        }
    }
    sheet.paint(&plan, editor);
    if let Some(space) = response.hover_pos().and_then(|at| space_at(&sheet, &plan, at)) {
        if response.double_clicked() {
            editor.fly_to(space.bounds);
        } else if response.clicked() {
            editor.select_space(space);
        }
        tag(&sheet.painter, rect.left_bottom() + vec2(8.0, -6.0), Align2::LEFT_BOTTOM, &space.title, theme::TEXT);
    }
}

/// The doorway or the topmost room at a place.
fn space_at<'a>(sheet: &Sheet, plan: &'a Plan, at: Pos2) -> Option<&'a Space> {
    let mut doorways = plan.doorways.iter().map(|doorway| &doorway.space);
    let room = || plan.rooms.iter().rev().find(|room| room.is_at(sheet.point_at(at))).map(|room| &room.space);
    doorways.find(|space| sheet.rect(&space.bounds).expand(3.0).contains(at)).or_else(room)
}
