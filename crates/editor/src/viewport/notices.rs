//! Words over the viewport, where the designer is looking.

use std::time::Duration;

use egui::{Align2, FontId, Painter, Stroke, StrokeKind, vec2};
use hammerite_edit::{Editor, Notice};

use super::marks;
use crate::theme;

const MOST_SHOWN: usize = 4;

/// The notices that are up, each with the time at which it goes.
#[derive(Default)]
pub struct Notices(Vec<(Notice, f64)>);

impl Notices {
    pub fn paint(&mut self, painter: &Painter, editor: &mut Editor) {
        self.update(painter.ctx(), editor);
        let area = painter.clip_rect();
        let mut bottom = area.center_bottom() - vec2(0.0, 26.0);
        let invitation = editor.invitation().map(|text| Notice { text: text.into(), is_error: false });
        for notice in invitation.iter().chain(self.0.iter().rev().map(|(notice, _)| notice)) {
            let rim = if notice.is_error { theme::ERROR } else { theme::LINE };
            let width = (area.width() - 80.0).min(720.0);
            let galley = painter.layout(notice.text.clone(), FontId::proportional(13.0), theme::STRONG, width);
            let rect = Align2::CENTER_BOTTOM.anchor_size(bottom, galley.size());
            painter.rect(rect.expand2(vec2(14.0, 8.0)), 6.0, theme::RAISED, Stroke::new(1.0, rim), StrokeKind::Inside);
            painter.galley(rect.min, galley, theme::STRONG);
            bottom.y = rect.top() - 22.0;
        }

        let at = painter.ctx().pointer_latest_pos().filter(|at| area.contains(*at)).unwrap_or(area.center());
        if let Some(why) = &editor.prompts.refusal {
            marks::tag_within(painter, area.shrink(8.0), (at + vec2(20.0, 24.0), Align2::LEFT_TOP), why, theme::ERROR);
        }
        if !editor.typed_text().is_empty() {
            let text = format!("{}_   Enter accepts", editor.typed_text());
            marks::tag_within(
                painter,
                area.shrink(8.0),
                (at + vec2(20.0, -10.0), Align2::LEFT_BOTTOM),
                &text,
                theme::STRONG,
            );
        }
    }

    fn update(&mut self, context: &egui::Context, editor: &mut Editor) {
        let now = context.input(|input| input.time);
        for notice in editor.prompts.notices.drain(..) {
            let reading_time = notice.text.len() as f64 / 20.0 + if notice.is_error { 4.0 } else { 1.5 };
            self.0.retain(|(shown, _)| *shown != notice);
            self.0.push((notice, now + reading_time));
        }
        self.0.retain(|(_, until)| *until > now);
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
        for (_, until) in &self.0 {
            context.request_repaint_after(Duration::from_secs_f64(until - now));
        }
    }
}
