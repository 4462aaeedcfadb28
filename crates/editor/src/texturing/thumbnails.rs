//! Small pictures of textures, made in the background and only for what is in sight.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::{ColorImage, Context, TextureHandle, TextureOptions};
use glam::UVec2;
use hammerite_material::{Library, Picture};
use rustc_hash::FxHashMap;

/// A batch is short, so that what has scrolled out of sight is soon no longer worked on.
const BATCH: usize = 12;
/// The most texels that are kept, beyond those in sight.
const KEPT_TEXELS: usize = 16 << 20;

/// A texture's name, and the side that its picture must fit in.
type Key = (String, u32);

pub struct Thumbnail {
    pub picture: TextureHandle,
    /// The texture's whole size, or why it is missing.
    pub size: Result<UVec2, String>,
    stamp: u64,
    last_seen: u64,
}

#[derive(Default)]
pub struct Thumbnails {
    library: Library,
    made: FxHashMap<Key, Thumbnail>,
    wanted: Vec<Key>,
    arriving: Option<Receiver<(Key, Thumbnail)>>,
    frame: u64,
}

impl Thumbnails {
    /// Takes in what has been made. Call it before [`Self::get`], in every frame.
    pub fn begin(&mut self, library: &Library) {
        self.library = library.clone();
        self.frame += 1;
        while let Some(arriving) = &self.arriving {
            match arriving.try_recv() {
                Ok((key, thumbnail)) => drop(self.made.insert(key, Thumbnail { last_seen: self.frame, ..thumbnail })),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.arriving = None,
            }
        }
    }

    /// A texture's picture. One that is out of date is given until its successor is made.
    pub fn get(&mut self, name: &str, side: u32) -> Option<&Thumbnail> {
        let key = (name.to_owned(), side);
        let made = self.made.get_mut(&key);
        if made.as_ref().is_none_or(|made| made.stamp != self.library.stamp(name)) {
            self.wanted.push(key);
        }
        made.map(|made| {
            made.last_seen = self.frame;
            &*made
        })
    }

    /// Starts on what was asked for in this frame and is not there.
    pub fn end(&mut self, context: &Context) {
        let mut wanted = std::mem::take(&mut self.wanted);
        if wanted.is_empty() || self.arriving.is_some() {
            return;
        }
        wanted.truncate(BATCH);
        self.forget_the_oldest();
        let ((sender, receiver), library, context) = (channel(), self.library.clone(), context.clone());
        self.arriving = Some(receiver);
        std::thread::spawn(move || {
            for (name, side) in wanted {
                let (picture, size) = library.thumbnail(&name, side);
                let picture = context.load_texture(&name, image_of(&picture), options_for(&picture, &size));
                let thumbnail = Thumbnail { picture, size, stamp: library.stamp(&name), last_seen: 0 };
                // The panel may have been closed.
                let _ = sender.send(((name, side), thumbnail));
            }
            drop(sender);
            context.request_repaint();
        });
    }

    fn forget_the_oldest(&mut self) {
        let mut ages: Vec<_> =
            self.made.values().map(|it| (it.last_seen, it.picture.size()[0] * it.picture.size()[1])).collect();
        ages.sort_unstable_by(|a, b| b.cmp(a));
        let mut kept = 0;
        let oldest_kept = ages.into_iter().find(|(_, texels)| {
            kept += texels;
            kept > KEPT_TEXELS
        });
        if let Some((oldest_kept, _)) = oldest_kept {
            self.made.retain(|_, thumbnail| thumbnail.last_seen >= oldest_kept);
        }
    }
}

pub fn image_of(picture: &Picture) -> ColorImage {
    ColorImage::from_rgba_unmultiplied([picture.width as usize, picture.height as usize], picture.bytes())
}

/// A picture that was not made smaller shows its texels when it is magnified.
fn options_for(picture: &Picture, size: &Result<UVec2, String>) -> TextureOptions {
    let is_whole = size.as_ref() == Ok(&picture.size());
    let magnification = if is_whole { egui::TextureFilter::Nearest } else { egui::TextureFilter::Linear };
    TextureOptions { magnification, ..TextureOptions::LINEAR_REPEAT }
}
