//! Clusters, their fog and the longest path, drawn over a plan.

use egui::{Align2, FontId, Pos2, Shape, Stroke, StrokeKind, vec2};
use glam::DVec3;
use hammerite_core::Bounds;
use hammerite_core::dungeon::Area;
use hammerite_edit::{Editor, Plan, colours};

use crate::plan::Sheet;
use crate::theme;

/// A cluster that is narrower than this, in points, has no room for its name.
const NAMED: f32 = 70.0;

/// In a game the fog hides all that is under it, until it lifts.
pub fn layer(sheet: &Sheet, plan: &Plan, editor: &Editor) {
    let found = editor.game().map(|game| game.exploration());
    for &(room, middle) in &plan.dungeons.consumable {
        consumable(sheet, middle, found.is_some_and(|found| found.is_consumed(room)));
    }
    plan.dungeons.longest_paths.iter().for_each(|path| longest_path(sheet, path.iter().copied()));
    for mark in &plan.dungeons.clusters {
        cluster(sheet, mark.fog, &mark.source, found.is_some_and(|found| found.is_hidden(mark.id)));
    }
}

pub(super) fn flat(area: Area) -> Bounds {
    Bounds::around([area.min, area.max].map(|corner| DVec3::new(corner.x, 0.0, corner.y)))
}

pub(super) fn cluster(sheet: &Sheet, fog: Area, name: &str, is_hidden: bool) {
    let (rect, tint) = (sheet.rect(&flat(fog)), theme::colour(colours::VOLUME));
    let fill = if is_hidden { theme::RAISED } else { tint.gamma_multiply(0.06) };
    sheet.painter.rect(rect, 3.0, fill, Stroke::new(1.0, tint.gamma_multiply(0.45)), StrokeKind::Outside);
    if rect.width() > NAMED {
        sheet.painter.text(
            rect.left_top() + vec2(2.0, -2.0),
            Align2::LEFT_BOTTOM,
            name,
            FontId::proportional(11.5),
            tint,
        );
    }
}

/// The start is green, and the goal red.
pub(super) fn longest_path(sheet: &Sheet, middles: impl Iterator<Item = DVec3>) {
    let places: Vec<Pos2> = middles.map(|middle| sheet.place(middle)).collect();
    let ends = [(places.first().copied(), colours::DETAIL), (places.last().copied(), colours::REFUSED)];
    let stroke = Stroke::new(1.5, theme::colour(colours::ACTIVE).gamma_multiply(0.85));
    sheet.painter.extend(places.array_windows().map(|&ends| Shape::line_segment(ends, stroke)));
    for (place, colour) in ends.into_iter().filter_map(|(place, colour)| Some((place?, colour))) {
        sheet.painter.circle(place, 6.0, theme::colour(colour), Stroke::new(1.5, theme::FRAME));
    }
}

/// A diamond, which is hollow once the room has been used up.
pub(super) fn consumable(sheet: &Sheet, middle: DVec3, is_consumed: bool) {
    let (at, size) = (sheet.place(middle), (96.0 / sheet.framing.zoom as f32).min(5.0));
    let corners = [vec2(0.0, -size), vec2(size, 0.0), vec2(0.0, size), vec2(-size, 0.0)].map(|way| at + way);
    let fill = if is_consumed { theme::FRAME } else { theme::STRONG };
    sheet.painter.add(Shape::convex_polygon(corners.into(), fill, Stroke::new(1.0, theme::STRONG)));
}
