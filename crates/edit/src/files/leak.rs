//! The line from an entity out through the hole in an imported level. It follows the edits that close the hole.

use hammerite_core::Map;
use hammerite_formats::Leak;
use hammerite_formats::import::is_hull;

use crate::{Editor, Overlay, Question, View, ViewKind, colours};

const LEAKS: &str = "The level leaks.";
const LINE_WIDTH: f32 = 3.0;

#[derive(Default)]
struct Search {
    leak: Option<Leak>,
    /// The map of the latest search.
    map: Map,
    is_running: bool,
}

pub(crate) fn update(editor: &mut Editor) {
    let world = editor.world().clone();
    let has_hull = world.map().brushes().take(1).any(|first| is_hull(first));
    let search = editor.state_mut::<Search>();
    if search.is_running || search.map.is_same(world.map()) || !has_hull && search.leak.is_none() {
        return;
    }
    (search.map, search.is_running) = (world.map().clone(), true);
    editor.spawn("", move |_| Leak::find(&world), found);
}

fn found(editor: &mut Editor, leak: Option<Leak>) {
    let search = editor.state_mut::<Search>();
    search.is_running = false;
    match (std::mem::replace(&mut search.leak, leak.clone()), leak) {
        (None, Some(leak)) => {
            let text = format!(
                "{} can reach the outside, so the outside is drawn and lit too. A red line leads to the hole.",
                leak.name
            );
            editor.offer(Question::new(LEAKS, text).answer("Show the line", Editor::look_along_leak));
        }
        (Some(_), None) => {
            editor.withdraw(LEAKS);
            editor.notify("The level is sealed");
        }
        _ => {}
    }
}

pub(crate) fn draw(editor: &Editor, _: &View, overlay: &mut Overlay) {
    let Some(Leak { path, .. }) = editor.leak() else { return };
    overlay.lines.extend(path.windows(2).map(|ends| ([ends[0], ends[1]], colours::REFUSED, LINE_WIDTH)));
    overlay.label(path[0], "Leak starts", colours::REFUSED);
    overlay.label(path[path.len() - 1], "Outside", colours::REFUSED);
}

impl Editor {
    /// The way out of the level, if it has a hull and leaks.
    pub fn leak(&self) -> Option<&Leak> {
        self.state::<Search>()?.leak.as_ref()
    }

    /// Puts the camera beside the start of the leak's line, looking along it.
    pub fn look_along_leak(&mut self) {
        let Some(path) = self.leak().map(|leak| leak.path.clone()) else { return };
        let (start, ahead) = (
            path[0],
            path.iter().copied().find(|point| point.distance(path[0]) > 64.0).unwrap_or(path[path.len() - 1]),
        );
        let back = (start - ahead).normalize_or(glam::DVec3::X);
        // From on the line it would be a dot.
        let eyes = [96.0, 48.0, 16.0, 4.0].map(|away| start + (back + back.any_orthonormal_vector() / 2.0) * away);
        let eye = eyes.into_iter().find(|&eye| {
            self.world().is_clear(eye)
                && self.world().raycast(start, eye - start, |_, at| at.distance(start) < eye.distance(start)).is_none()
        });
        self.view_mut(ViewKind::Perspective).look_from(eye.unwrap_or(start), ahead);
    }
}
