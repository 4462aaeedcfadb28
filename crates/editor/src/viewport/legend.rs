//! What the colours of the audio view mean.

use egui::{Align2, Painter, Rect, vec2};
use hammerite_edit::{AudioView, Editor};

use super::tag;
use crate::theme;

pub fn paint(painter: &Painter, editor: &Editor) {
    let Some(audio) = editor.state::<AudioView>().filter(|_| editor.game().is_none()) else { return };
    let mut at = painter.clip_rect().right_bottom() + vec2(-18.0, -104.0);
    for (decibels, [red, green, blue, _]) in audio.legend() {
        painter.rect_filled(Rect::from_center_size(at, vec2(14.0, 20.0)), 0.0, theme::colour([red, green, blue, 255]));
        tag(painter, at - vec2(15.0, 0.0), Align2::RIGHT_CENTER, &format!("{:.0} dB", decibels + 0.0), theme::TEXT);
        at.y += 20.0;
    }
}
