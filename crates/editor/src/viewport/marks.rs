//! The flat parts of the overlay: handles, labels, symbols, the marquee and the compass.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use glam::{DVec2, DVec3};
use hammerite_edit::{HandleShape, Overlay, View, colours};

use super::handles;
use crate::{icons, theme};

/// Labels keep clear of no more handles than this.
const MOST_AVOIDED: usize = 48;
pub(super) const BACKING: Color32 = Color32::from_rgba_premultiplied(12, 13, 16, 215);

/// Paints `overlay` on the view that fills the painter's clip rectangle.
pub fn paint(painter: &Painter, view: &View, overlay: &Overlay) {
    let (origin, lens) = (painter.clip_rect().min, view.lens());
    let on_screen = |at: DVec2| origin + vec2(at.x as f32, at.y as f32);
    let place =
        |point: &DVec3| lens.project(*point).map(on_screen).filter(|at| painter.clip_rect().expand(40.0).contains(*at));
    for (point, symbol, colour, selected) in &overlay.symbols {
        let Some(at) = place(point) else { continue };
        let radius = ((14.0 / lens.units_per_point(*point)) as f32).clamp(7.0, 13.0).round();
        let rim = if *selected { Stroke::new(2.0, theme::colour(colours::ACTIVE)) } else { Stroke::NONE };
        painter.circle(at, radius, BACKING.gamma_multiply(0.75), rim);
        let icon = icons::of_symbol(*symbol).codepoint;
        painter.text(at, Align2::CENTER_CENTER, icon, theme::icon_font(radius * 1.35), theme::colour(*colour));
    }
    let avoided = overlay.handles.iter().filter(|handle| handle.1 != HandleShape::Dot).take(MOST_AVOIDED);
    let mut taken: Vec<_> =
        avoided.filter_map(|it| Some(Rect::from_center_size(place(&it.0)?, Vec2::splat(12.0)))).collect();
    for (point, text, colour) in &overlay.labels {
        if let Some(at) = place(point) {
            let at = free_place(at, vec2(7.0 * text.chars().count() as f32 + 10.0, 19.0), &mut taken);
            tag(painter, at, Align2::CENTER_CENTER, text, theme::colour(*colour).lerp_to_gamma(Color32::WHITE, 0.35));
        }
    }
    handles::paint(
        painter,
        overlay.handles.iter().filter_map(|&(at, shape, colour, hot)| Some((place(&at)?, (shape, colour, hot)))),
    );
    if let Some([from, to]) = overlay.marquee {
        let rect = Rect::from_two_pos(on_screen(from), on_screen(to));
        painter.rect(
            rect,
            0.0,
            theme::ACCENT.gamma_multiply(0.12),
            Stroke::new(1.0, theme::ACCENT),
            StrokeKind::Inside,
        );
    }
    compass(painter, view);
}

/// The place at or next to `wanted` where a label covers no handle and no other label.
fn free_place(wanted: Pos2, size: Vec2, taken: &mut Vec<Rect>) -> Pos2 {
    if taken.len() > 2 * MOST_AVOIDED {
        return wanted;
    }
    let ways = [Vec2::DOWN, Vec2::RIGHT, Vec2::LEFT, Vec2::UP];
    let places = [0.0, 0.75, 1.25].into_iter().flat_map(|far| ways.map(|way| wanted + way * size * far));
    let is_free = |rect: &Rect| !taken.iter().any(|other| other.intersects(*rect));
    let rect = places.map(|at| Rect::from_center_size(at, size)).find(is_free);
    taken.extend(rect);
    rect.map_or(wanted, |rect| rect.center())
}

/// Writes text on a dark backing, so that it reads over any wall.
pub fn tag(painter: &Painter, at: Pos2, align: Align2, text: &str, colour: Color32) {
    tag_within(painter, Rect::EVERYTHING, (at, align), text, colour);
}

/// The same, moved as far as it must be to stay within `room`.
pub fn tag_within(painter: &Painter, room: Rect, (at, align): (Pos2, Align2), text: &str, colour: Color32) {
    let galley = painter.layout(text.into(), FontId::proportional(12.0), colour, 420.0);
    let corner = align.anchor_size(at, galley.size()).min.min(room.max - galley.size()).max(room.min);
    let rect = Rect::from_min_size(corner, galley.size());
    painter.rect_filled(rect.expand2(vec2(5.0, 2.0)), theme::RADIUS, BACKING);
    painter.galley(rect.min, galley, colour);
}

fn compass(painter: &Painter, view: &View) {
    let centre = painter.clip_rect().left_bottom() + vec2(42.0, -42.0);
    painter.circle_filled(centre, 36.0, BACKING.gamma_multiply(0.45));
    for axis in (0..3).filter(|&axis| view.kind.axis() != Some(axis)) {
        let way = vec2(view.right()[axis] as f32, -view.up()[axis] as f32);
        let colour = theme::colour(colours::AXES[axis]);
        painter.line_segment([centre, centre + way * 19.0], Stroke::new(1.5, colour));
        let tip = centre + way * 19.0 + way.normalized() * 8.0;
        painter.text(tip, Align2::CENTER_CENTER, ["X", "Y", "Z"][axis], theme::bold(10.0), colour);
    }
}
