//! The plan of a dungeon that has not been built yet.

use egui::{Align2, Color32, FontId, Mesh, Rect, Role, Sense, Ui, Vec2, WidgetInfo, ecolor::Hsva, vec2};
use glam::{DVec3, IVec2};
use hammerite_core::Bounds;
use hammerite_edit::{counted, sentence};
use hammerite_generate::{Impossible, Layout};

use super::marks;
use crate::plan::{Framing, Sheet};
use crate::theme;

const CORRIDOR: Color32 = Color32::from_rgb(150, 156, 170);
const LOOP: Color32 = Color32::from_rgb(84, 90, 104);
/// The height of the line of text under the plan.
const CAPTION: f32 = 24.0;

pub fn ui(ui: &mut Ui, size: Vec2, laid_out: Option<&Result<Layout, Impossible>>) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect_filled(rect, theme::RADIUS, theme::FRAME);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Plan of the dungeon"));
    let (text, colour) = match laid_out {
        Some(Ok(layout)) => {
            let paper = rect.with_max_y(rect.bottom() - CAPTION).shrink(6.0);
            let framing = Framing::of(&marks::flat(layout.bounds().area()).grown(f64::from(layout.recipe.cell)), paper);
            let sheet = Sheet { painter: ui.painter_at(paper), framing };
            paint(&sheet, layout);
            let pointed = response.hover_pos().and_then(|at| room_at(&sheet, layout, at));
            (pointed.unwrap_or_else(|| summary(layout)), theme::TEXT)
        }
        Some(Err(why)) => {
            let label = egui::Label::new(egui::RichText::new(sentence(why)).color(theme::ERROR)).wrap();
            return drop(ui.place(rect.shrink(48.0), label));
        }
        None => (String::new(), theme::TEXT),
    };
    ui.painter().text(
        rect.left_bottom() + vec2(10.0, -7.0),
        Align2::LEFT_BOTTOM,
        text,
        FontId::proportional(12.0),
        colour,
    );
}

fn summary(layout: &Layout) -> String {
    let loops = layout.corridors.iter().filter(|corridor| corridor.is_loop).count();
    format!(
        "{} in {}  ·  {}  ·  {} from the start to the goal",
        counted(layout.rooms.len(), "room"),
        counted(layout.clusters.len(), "cluster"),
        counted(loops, "loop"),
        counted(layout.longest_path.len() - 1, "corridor"),
    )
}

fn room_at(sheet: &Sheet, layout: &Layout, at: egui::Pos2) -> Option<String> {
    let room = layout.rooms.iter().find(|room| sheet.rect(&marks::flat(room.rect.area())).contains(at))?;
    let (kind, size) = (layout.room_kind(room), room.rect.max - room.rect.min);
    Some(format!(
        "{} ({})  ·  {} × {} × {}  ·  floor at {}",
        kind.source(),
        kind.tag,
        size.x,
        room.height,
        size.y,
        room.floor
    ))
}

/// Each kind of room has its own hue, and higher floors are lighter.
fn paint(sheet: &Sheet, layout: &Layout) {
    for (index, cluster) in layout.clusters.iter().enumerate() {
        marks::cluster(sheet, cluster.bounds.area().fog_of_war(), layout.cluster_kind(index).source(), false);
    }
    let (mut mesh, half) = (Mesh::default(), f64::from(layout.recipe.corridors.width) / 2.0);
    let point = |at: IVec2| DVec3::new(at.x.into(), 0.0, at.y.into());
    for corridor in &layout.corridors {
        for &[from, to] in corridor.points.array_windows() {
            let rect: Rect = sheet.rect(&Bounds::new(point(from), point(to)).grown(half));
            mesh.add_colored_rect(rect.expand(0.2), if corridor.is_loop { LOOP } else { CORRIDOR });
        }
    }
    for room in &layout.rooms {
        let hue = (0.57 + 0.38 * layout.clusters[room.cluster].kind as f32 + 0.055 * room.kind as f32).fract();
        let height = 1.0 + room.floor as f32 / layout.recipe.depth.max(1) as f32;
        mesh.add_colored_rect(
            sheet.rect(&marks::flat(room.rect.area())),
            Hsva::new(hue, 0.72, 0.2 + 0.25 * height, 1.0).into(),
        );
    }
    sheet.painter.add(mesh);
    for room in layout.rooms.iter().filter(|room| layout.room_kind(room).consume_once) {
        marks::consumable(sheet, room.centre().as_dvec3(), false);
    }
    marks::longest_path(sheet, layout.longest_path.iter().map(|&room| layout.rooms[room].centre().as_dvec3()));
}
