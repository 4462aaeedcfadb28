//! Texturing: the library that the editor shows, the texture in hand, and what is done to faces with them.

pub(crate) mod actions;
mod flood;
mod materials;
pub(crate) mod shelves;
mod tool;
mod usage;
mod uv_drag;

use glam::{DVec2, DVec3};
use hammerite_core::{Alignment, Edit, FaceId, FaceShape, Look, Map};
use hammerite_material::{best_hotspot, name_key};
pub use tool::TextureTool;
pub use usage::Usage;
pub use uv_drag::{Grip, UvSheet};

use crate::{Editor, Pointer, Selection, counted};

const RECENT: usize = 24;

/// What the designer has chosen for texturing.
#[derive(Default)]
pub struct Texturing {
    /// The textures that were taken in hand, the latest first.
    recent: Vec<String>,
    /// Whether fitting and justifying treat the selected faces as one.
    pub as_one: bool,
    /// The face whose look was copied.
    copied: Option<FaceId>,
    /// Changes with each use of hotspots, so that asking again gives another of those that fit.
    hotspot_round: u64,
}

/// Keeps the library up to date.
pub(crate) fn update(editor: &mut Editor) {
    shelves::update(editor);
    materials::update(editor);
}

impl Editor {
    /// The textures that were taken in hand, the latest first.
    pub fn recent_textures(&self) -> &[String] {
        self.state::<Texturing>().map_or(&[], |state| &state.recent)
    }

    /// The texture in hand.
    pub fn current_texture(&self) -> Option<&str> {
        self.recent_textures().first().map(String::as_str)
    }

    /// Takes a texture in hand.
    pub fn take_texture(&mut self, name: &str) {
        let recent = &mut self.state_mut::<Texturing>().recent;
        recent.retain(|other| name_key(other) != name_key(name));
        recent.insert(0, name.to_owned());
        recent.truncate(RECENT);
    }

    /// Takes a texture in hand, and gives it to the selected faces, brushes and decals.
    pub fn use_texture(&mut self, name: &str) {
        self.take_texture(name);
        let faces = self.selection().all_faces(self.map()).collect();
        let objects = self.selection().to_objects();
        let dressed = self.map().apply(&Edit::SetTexture { faces, texture: name.into() }).map(|mut map| {
            for id in objects.decals {
                map.decals.get_mut(id).into_iter().for_each(|decal| decal.texture = name.into());
            }
            for id in objects.patches {
                map.patches.get_mut(id).into_iter().for_each(|patch| patch.look.texture = name.into());
            }
            map
        });
        match dressed {
            Ok(map) => drop(self.replace_map("Set texture", map)),
            Err(error) => self.refuse(error),
        }
    }

    /// What dropping a texture on `face` does: it goes on that face, or on its whole brush, or if the face is one of
    /// several that are selected, on all of those.
    pub fn texture_drop(&self, name: &str, face: FaceId, whole_brush: bool) -> Edit {
        let faces = if whole_brush {
            Selection::of([crate::Object::Brush(face.brush)]).all_faces(self.map()).collect()
        } else if self.selection().faces.contains(&face) {
            self.selection().faces.iter().copied().collect()
        } else {
            vec![face]
        };
        Edit::SetTexture { faces, texture: name.into() }
    }

    /// The face under the mouse, and the point on it, if it can be edited.
    pub fn face_under(&self, pointer: &Pointer) -> Option<(FaceId, DVec3)> {
        let hit = self.selectable_wall_under(pointer)?;
        self.map().face(hit.face).map(|_| (hit.face, hit.point))
    }

    /// Gives the face under the mouse the lead face's look. With Shift the look is wrapped onto it, and it becomes
    /// the lead face, so that further clicks carry on round the room. With no lead face, its texture is taken in hand.
    pub(crate) fn spread_look(&mut self, pointer: &Pointer) {
        let Some((face, _)) = self.face_under(pointer) else { return };
        match self.lead_face() {
            Some(from) if pointer.modifiers.shift => {
                self.apply("Wrap look", &Edit::WrapLook { from, onto: vec![face], repeat: None });
                self.select(Selection::of_faces([face]));
            }
            Some(from) => drop(self.apply("Copy look", &Edit::CopyLook { from, onto: vec![face] })),
            None => self.take_texture(&String::from(texture_of(self.map(), face))),
        }
    }

    /// The face that the UV editor shows, and that looks are taken from.
    pub fn lead_face(&self) -> Option<FaceId> {
        let selection = self.selection();
        let is_selected =
            |face: &FaceId| selection.faces.contains(face) || selection.contains(crate::Object::Brush(face.brush));
        selection.clicked_face.filter(is_selected).or_else(|| selection.all_faces(self.map()).next())
    }

    /// The faces that are aligned, the lead face first. A click on a wall selects its brush, but means that wall.
    pub fn aligned_faces(&self) -> Vec<FaceId> {
        self.each_aligned_face().collect()
    }

    /// [`Editor::aligned_faces`], one at a time.
    pub fn each_aligned_face(&self) -> impl Iterator<Item = FaceId> + '_ {
        let (selection, lead) = (self.selection(), self.lead_face());
        let means_one = selection.objects.len() == 1 && selection.clicked_face == lead;
        let others = selection.all_faces(self.map()).filter(move |face| !means_one && Some(*face) != lead);
        lead.into_iter().chain(others)
    }

    /// Changes the looks of [`Editor::aligned_faces`]. As with [`Editor::adjust`], a whole drag is one undo step.
    pub fn adjust_looks(&mut self, label: &str, change: impl Fn(&mut Look)) {
        let changed = |face: FaceId| {
            let mut look = self.map().face(face)?.look.clone();
            change(&mut look);
            Some(Edit::SetLook { faces: vec![face], look })
        };
        self.adjust(label, &Edit::All(self.each_aligned_face().filter_map(changed).collect()));
    }

    /// Lays the textures of [`Editor::aligned_faces`] anew, as one undo step.
    pub fn lay_textures(&mut self, label: &str, how: Alignment) {
        self.apply(label, &Edit::Align { faces: self.aligned_faces(), how });
    }

    /// Like [`Editor::lay_textures`], for a way that depends on the texture's size and on whether faces count as one.
    fn align_by_size(&mut self, label: &str, how: impl Fn(DVec2, bool) -> Alignment) {
        let as_one = self.state_mut::<Texturing>().as_one;
        let mut groups: Vec<(DVec2, Vec<FaceId>)> = Vec::new();
        for face in self.aligned_faces() {
            let size = self.texture_size(face);
            match groups.iter_mut().find(|(other, _)| as_one || *other == size) {
                Some((_, faces)) => faces.push(face),
                None => groups.push((size, vec![face])),
            }
        }
        let edits = groups.into_iter().map(|(size, faces)| Edit::Align { faces, how: how(size, as_one) });
        self.apply(label, &Edit::All(edits.collect()));
    }

    /// The width and height of the texture that a face wears.
    pub fn texture_size(&self, face: FaceId) -> DVec2 {
        self.textures.size(texture_of(self.map(), face)).as_dvec2()
    }

    /// Fills each face with the rectangle of its trim sheet that suits it best.
    fn fit_hotspots(&mut self, alternative: bool) {
        let round = &mut self.state_mut::<Texturing>().hotspot_round;
        *round += 1;
        let round = *round;
        let fit = |(index, (face, shape)): (usize, (FaceId, FaceShape))| {
            let [low, high] = shape.texel_range(&shape.squared_mapping());
            let sheet = self.textures.get(texture_of(self.map(), face));
            let fit = best_hotspot(&sheet.hotspots, high - low, alternative, round + index as u64)?;
            let how = Alignment::Hotspot {
                min: fit.hotspot.min,
                max: fit.hotspot.max,
                turned: fit.turned,
                mirrored: fit.mirrored,
            };
            Some(Edit::Align { faces: vec![face], how })
        };
        let edits: Vec<Edit> =
            self.map().face_shapes(&self.aligned_faces()).into_iter().enumerate().filter_map(fit).collect();
        if edits.is_empty() {
            let warnings =
                self.lead_face().map(|face| self.textures.get(texture_of(self.map(), face)).warnings.join(" "));
            return self.refuse(warnings.filter(|why| !why.is_empty()).unwrap_or_else(|| {
                "This texture has no hotspots. Put NAME.rect beside its picture, or try the built-in trim_sheet.".into()
            }));
        }
        self.apply("Fit hotspots", &Edit::All(edits));
    }

    /// Every face that wears the texture `name`, however it spells it.
    pub fn faces_wearing(&self, name: &str) -> Vec<FaceId> {
        let mut is_it = self.spells(name);
        let faces =
            self.map().brushes().flat_map(|brush| (0..).zip(&brush.faces).map(|(index, face)| (brush.id, index, face)));
        faces.filter(|(.., face)| is_it(&face.look.texture)).map(|(brush, index, _)| FaceId { brush, index }).collect()
    }

    /// Puts the texture `new` wherever `old` is in the map, and leaves each face's alignment.
    pub fn replace_texture(&mut self, old: &str, new: &str) {
        let faces = self.faces_wearing(old);
        let (mut count, mut is_old) = (faces.len(), self.spells(old));
        let Ok(mut map) = self.map().apply(&Edit::SetTexture { faces, texture: new.into() }) else { return };
        for decal in self.map().decals.iter().filter(|decal| is_old(&decal.texture)) {
            map.decals.set(hammerite_core::Decal { texture: new.into(), ..(**decal).clone() });
            count += 1;
        }
        for patch in self.map().patches.iter().filter(|patch| is_old(&patch.look.texture)) {
            map.patches.get_mut(patch.id).into_iter().for_each(|patch| patch.look.texture = new.into());
            count += 1;
        }
        self.replace_map("Replace texture", map);
        self.notify(format!("Replaced {old} with {new} on {}.", counted(count, "face")));
    }

    /// Tells whether a name leads to the same texture as `name`.
    fn spells(&self, name: &str) -> impl FnMut(&str) -> bool + use<> {
        let (library, home) = (self.textures.clone(), self.textures.home_key(name));
        let mut known = rustc_hash::FxHashMap::<String, bool>::default();
        move |other| match known.get(other) {
            Some(&answer) => answer,
            None => *known.entry(other.into()).or_insert(library.home_key(other) == home),
        }
    }
}

/// The name of the texture that a face wears.
pub fn texture_of(map: &Map, face: FaceId) -> &str {
    map.face(face).map_or("", |face| &face.look.texture)
}
