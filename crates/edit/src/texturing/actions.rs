//! The Face menu.

use glam::{DMat2, DVec2};
use hammerite_core::{Alignment, Edge, Edit, FaceId, Owner, Surface, Value, keys};

use super::{TextureTool, Texturing, flood, texture_of};
use crate::{Action, Editor, Object, Selection};

const fn on_faces(id: &'static str, menu: &'static str, label: &'static str, run: fn(&mut Editor)) -> Action {
    Action::new(id, menu, label, run).when(|editor| editor.lead_face().is_some())
}

pub(crate) const TOOL: &[Action] = &[Action::tool::<TextureTool>("tool.texture", "Texture")
    .keys(&["U"])
    .help("Slide, turn and scale a texture on its wall, about a pin that you place.")];

pub(crate) const TEXTURES: &[Action] = &[
    Action::new("face.apply", "Face", "Apply the texture in hand", |editor| with_current(editor, Editor::use_texture))
        .when(|editor| editor.current_texture().is_some() && !editor.selection().is_empty())
        .keys(&["Ctrl+T"])
        .in_context_menu()
        .help("Give the selection the texture that was last chosen."),
    on_faces("face.take", "Face", "Take its texture in hand", |editor| editor.take_texture(&lead_texture(editor)))
        .keys(&["I"])
        .in_context_menu()
        .help("Choose the selected face's texture, to put it elsewhere."),
    Action::new("face.replace", "Face", "Replace its texture everywhere", |editor| {
        with_current(editor, |editor, new| editor.replace_texture(&lead_texture(editor), new));
    })
    .when(|editor| editor.current_texture().is_some() && editor.lead_face().is_some())
    .help("Put the texture in hand wherever the selected face's texture is in the map."),
    Action::new("face.reload", "Face", "Reload textures", Editor::reload_textures)
        .help("Look through the texture folders again. Changes on a local disk are noticed without this."),
];

pub(crate) const LOOKS: &[Action] = &[
    on_faces("face.copy_look", "Face", "Copy look", |editor| {
        editor.state_mut::<Texturing>().copied = editor.lead_face()
    })
    .keys(&["Ctrl+Shift+C"])
    .help("Remember the selected face, to give its texture, alignment and lightmap scale to others."),
    Action::new("face.paste_look", "Face", "Paste look", |editor| paste(editor, false))
        .when(can_paste)
        .keys(&["Ctrl+Shift+V"])
        .help("Give the selected faces the look that was copied."),
    Action::new("face.paste_wrapped", "Face", "Paste look, wrapped", |editor| paste(editor, true))
        .when(can_paste)
        .help("Run the copied face's texture on, round each corner, over the selected faces."),
    on_faces("face.wrap", "Face", "Wrap across the selection", |editor| wrap(editor, editor.aligned_faces()))
        .help("Run the last clicked face's texture on over the selected faces. Round a ring, its ends meet."),
    on_faces("face.wrap_brush", "Face", "Wrap round the brush", |editor| wrap(editor, ring(editor)))
        .help("Run the face's texture right round its brush, such as a cylinder, so that its ends meet.")
        .in_context_menu(),
    on_faces("face.flood", "Face", "Flood the surface", flood_surface)
        .help("Give the face's look to every face that joins it in the same plane.")
        .in_context_menu(),
];

pub(crate) const SELECTING: &[Action] = &[
    on_faces("select.surface", "Select", "Connected surface", |editor| select(editor, surface(editor)))
        .help("Select every face that joins the selected one in the same plane."),
    on_faces("select.connected_texture", "Select", "Connected faces with this texture", |editor| {
        let texture = lead_texture(editor);
        select(editor, connected(editor, |surface| *surface.look.texture == texture));
    })
    .help("Select every face that joins the selected one and has its texture."),
];

pub(crate) const ALIGNING: &[Action] = &[
    on_faces("uv.fit", "Face/Fit", "Fit", |editor| fit(editor, true, true))
        .keys(&["Shift+F"])
        .help("Stretch one repeat of the texture over the face."),
    on_faces("uv.fit_width", "Face/Fit", "Fit width", |editor| fit(editor, true, false))
        .help("Stretch one repeat of the texture across the face."),
    on_faces("uv.fit_height", "Face/Fit", "Fit height", |editor| fit(editor, false, true))
        .help("Stretch one repeat of the texture down the face."),
    on_faces("uv.hotspot", "Face/Fit", "Fit hotspot", |editor| editor.fit_hotspots(false))
        .keys(&["Alt+H"])
        .help("Fill each face with the rectangle of its trim sheet that suits it best. Again gives another."),
    on_faces("uv.hotspot_alternative", "Face/Fit", "Fit alternative hotspot", |editor| editor.fit_hotspots(true))
        .help("Choose among the rectangles that the sheet marks as alternatives."),
    on_faces("uv.left", "Face/Justify", "Justify left", |editor| justify(editor, Edge::Left))
        .help("Slide the texture's left side to the face's."),
    on_faces("uv.right", "Face/Justify", "Justify right", |editor| justify(editor, Edge::Right))
        .help("Slide the texture's right side to the face's."),
    on_faces("uv.top", "Face/Justify", "Justify top", |editor| justify(editor, Edge::Top))
        .help("Slide the texture's top to the face's."),
    on_faces("uv.bottom", "Face/Justify", "Justify bottom", |editor| justify(editor, Edge::Bottom))
        .help("Slide the texture's bottom to the face's."),
    on_faces("uv.centre", "Face/Justify", "Centre", |editor| justify(editor, Edge::Centre))
        .help("Slide the texture's middle to the face's."),
    on_faces("uv.edge", "Face/Turn", "Align to the next edge", |editor| {
        editor.lay_textures("Align to edge", Alignment::NextEdge)
    })
    .help("Lay the texture's top along an edge of the face, and along the next one each time."),
    on_faces("uv.turn_left", "Face/Turn", "Turn left", |editor| {
        editor.lay_textures("Turn texture", Alignment::Turn(90.0))
    })
    .help("Turn the texture a quarter, anticlockwise."),
    on_faces("uv.turn_right", "Face/Turn", "Turn right", |editor| {
        editor.lay_textures("Turn texture", Alignment::Turn(-90.0))
    })
    .help("Turn the texture a quarter, clockwise."),
    on_faces("uv.flip_across", "Face/Turn", "Flip left and right", |editor| flip(editor, DVec2::new(-1.0, 1.0)))
        .help("Mirror the texture from side to side."),
    on_faces("uv.flip_down", "Face/Turn", "Flip top and bottom", |editor| flip(editor, DVec2::new(1.0, -1.0)))
        .help("Mirror the texture from top to bottom."),
    on_faces("uv.pin_corner", "Face/Pin", "Pin the next corner", pin_next_corner)
        .help("Put the pin, on which the texture is scaled and turned, on a corner of the face."),
    on_faces("uv.unpin", "Face/Pin", "Take the pin out", |editor| {
        editor.lay_textures("Take pin out", Alignment::Pin(None))
    })
    .help("Scale and turn the texture about the middle of the face again."),
    on_faces("uv.lock_default", "Face/Texture lock", "As the editor's", |editor| set_lock(editor, None))
        .checked(|editor| lock(editor).is_none())
        .help("Let Brush › Texture lock decide for the selected faces."),
    on_faces("uv.lock_on", "Face/Texture lock", "Always moves with the face", |editor| set_lock(editor, Some(true)))
        .checked(|editor| lock(editor) == Some(true))
        .help("Move the texture with its face, whatever Brush › Texture lock says."),
    on_faces("uv.lock_off", "Face/Texture lock", "Stays put in the world", |editor| set_lock(editor, Some(false)))
        .checked(|editor| lock(editor) == Some(false))
        .help("Leave the texture behind, whatever Brush › Texture lock says."),
    on_faces("uv.flatten", "Face", "Project along the face", |editor| {
        editor.lay_textures("Project texture", Alignment::Flatten)
    })
    .help("Lay the texture in the face's own plane, so that a slope does not stretch it."),
    on_faces("uv.reset", "Face", "Reset alignment", |editor| editor.lay_textures("Reset texture", Alignment::Reset))
        .help("Take away every offset, scale and turn."),
    Action::new("uv.as_one", "Face", "Treat faces as one", |editor| editor.state_mut::<Texturing>().as_one ^= true)
        .checked(|editor| editor.state::<Texturing>().is_some_and(|state| state.as_one))
        .help("Fit and justify across all the selected faces together."),
];

fn lead_texture(editor: &Editor) -> String {
    editor.lead_face().map_or("", |face| texture_of(editor.map(), face)).into()
}

fn with_current(editor: &mut Editor, work: impl FnOnce(&mut Editor, &str)) {
    if let Some(name) = editor.current_texture().map(String::from) {
        work(editor, &name);
    }
}

fn copied(editor: &Editor) -> Option<FaceId> {
    editor.state::<Texturing>()?.copied.filter(|&face| editor.map().face(face).is_some())
}

fn can_paste(editor: &Editor) -> bool {
    copied(editor).is_some() && editor.lead_face().is_some()
}

fn paste(editor: &mut Editor, wrapped: bool) {
    let (Some(from), onto) = (copied(editor), editor.aligned_faces()) else { return };
    editor.apply(
        "Paste look",
        &if wrapped { Edit::WrapLook { from, onto, repeat: None } } else { Edit::CopyLook { from, onto } },
    );
}

fn wrap(editor: &mut Editor, onto: Vec<FaceId>) {
    let Some(from) = editor.lead_face() else { return };
    editor.apply("Wrap look", &Edit::WrapLook { from, onto, repeat: Some(editor.texture_size(from)) });
}

/// The most faces of the lead face's brush that go round one axis together with it. Of equal rings, the upright one.
fn ring(editor: &Editor) -> Vec<FaceId> {
    let Some(lead) = editor.lead_face() else { return Vec::new() };
    let faces: Vec<FaceId> = Selection::of([Object::Brush(lead.brush)]).all_faces(editor.map()).collect();
    let shapes = editor.map().face_shapes(&faces);
    let Some((_, own)) = shapes.iter().find(|(id, _)| *id == lead) else { return Vec::new() };
    let round =
        |axis: glam::DVec3| shapes.iter().filter(move |(_, shape)| shape.plane.normal().dot(axis).abs() < 0.001);
    let axes = own.edges().map(|[from, to]| (to - from).normalize_or_zero());
    let best = axes.max_by_key(|&axis| (round(axis).count(), (axis.y.abs() * 1000.0) as u32));
    best.into_iter().flat_map(round).map(|(id, _)| *id).collect()
}

fn connected(editor: &Editor, joins: impl Fn(&Surface) -> bool) -> Vec<FaceId> {
    editor.lead_face().map_or_else(Vec::new, |face| flood::connected(editor.world(), face, joins))
}

fn surface(editor: &Editor) -> Vec<FaceId> {
    let seen = editor.lead_face().and_then(|face| editor.map().face_shape(face)).map(|shape| shape.seen);
    connected(editor, |surface| Some(surface.plane) == seen)
}

fn flood_surface(editor: &mut Editor) {
    if let Some(from) = editor.lead_face() {
        editor.apply("Flood surface", &Edit::CopyLook { from, onto: surface(editor) });
    }
}

fn select(editor: &mut Editor, faces: Vec<FaceId>) {
    editor.select(Selection { clicked_face: editor.lead_face(), ..Selection::of_faces(faces) });
}

fn fit(editor: &mut Editor, across: bool, down: bool) {
    editor.align_by_size("Fit texture", |size, as_one| Alignment::Fit { size, across, down, as_one });
}

fn justify(editor: &mut Editor, edge: Edge) {
    editor.align_by_size("Justify texture", |size, as_one| Alignment::Justify { edge, size, as_one });
}

fn flip(editor: &mut Editor, scale: DVec2) {
    editor.lay_textures("Flip texture", Alignment::Stretch(DMat2::from_diagonal(scale)));
}

fn pin_next_corner(editor: &mut Editor) {
    let pin = |(id, shape): (FaceId, hammerite_core::FaceShape)| {
        let face = editor.map().face(id)?;
        let texels: Vec<DVec2> = shape.corners.iter().map(|&corner| face.look.uv.texel(&shape.seen, corner)).collect();
        let now = face.anchor.and_then(|pin| texels.iter().position(|texel| texel.distance(pin) < 0.01));
        Some(Edit::Align {
            faces: vec![id],
            how: Alignment::Pin(Some(texels[now.map_or(0, |now| now + 1) % texels.len()])),
        })
    };
    let edits = editor.map().face_shapes(&editor.aligned_faces()).into_iter().filter_map(pin).collect();
    editor.apply("Place pin", &Edit::All(edits));
}

fn lock(editor: &Editor) -> Option<bool> {
    editor.map().face(editor.lead_face()?)?.properties.flag(keys::UV_LOCK)
}

fn set_lock(editor: &mut Editor, lock: Option<bool>) {
    let owners = editor.aligned_faces().into_iter().map(Owner::Face).collect();
    editor.apply(
        "Set texture lock",
        &Edit::SetProperty { owners, key: keys::UV_LOCK.into(), value: lock.map(Value::from) },
    );
}
