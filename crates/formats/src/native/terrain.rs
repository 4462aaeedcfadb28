//! Writes a terrain: one mask and one dab a line, so that a stroke is a diff of its own lines.

use std::fmt::{Debug, Write};

use hammerite_core::Terrain;
use hammerite_core::sculpting::{Dab, Mask};

use super::writer::{Fields, Raw, Ron};

/// A whole number, a pair of them, or the name of a variant, which Rust and RON spell alike.
#[derive(PartialEq)]
struct Plain<T>(T);

impl<T: Debug> Ron for Plain<T> {
    fn write(&self, out: &mut String) {
        let _ = write!(out, "{:?}", self.0);
    }
}

/// A list with one item a line.
struct Lines<T>(Vec<T>);

impl<T: Ron> Ron for Lines<T> {
    fn write(&self, out: &mut String) {
        out.push_str("[\n");
        self.0.iter().for_each(|item| (Raw("            "), item, Raw(",\n")).write(out));
        out.push_str("        ]");
    }
}

impl Ron for Terrain {
    fn write(&self, out: &mut String) {
        let Self { id, origin, sculpture, layers, channels, lightmap_scale, properties, group } = self;
        let layers: Vec<&str> = layers.iter().map(|name| &**name).collect();
        let channels: Vec<&str> = channels.iter().map(String::as_str).collect();
        Fields::begin(out)
            .field("id", id.0)
            .field("origin", origin)
            .field("posts", self.grid().posts())
            .field("spacing_mm", self.grid().spacing_mm())
            .unless("layers", &layers, &Vec::new())
            .unless("channels", &channels, &Vec::new())
            .maybe("lightmap_scale", *lightmap_scale)
            .filing(group, properties)
            .maybe("masks", Some(Lines(sculpture.masks().collect())).filter(|masks| !masks.0.is_empty()))
            .field("dabs", Lines(sculpture.dabs().collect()))
            .end();
    }
}

impl Ron for Mask {
    fn write(&self, out: &mut String) {
        Fields::begin(out)
            .field("hash", Plain(self.hash()))
            .field("size", self.size())
            .field("packed", self.packed())
            .end();
    }
}

impl Ron for Dab {
    fn write(&self, out: &mut String) {
        macro_rules! with_changed {
            ($($field:ident),*) => {{
                let (Self { kind, centre_mm, radius_mm, $($field),* }, usual) = (*self, Self::default());
                Fields::begin(out)
                    .field("kind", Plain(kind))
                    .field("centre_mm", Plain(centre_mm))
                    .field("radius_mm", radius_mm)
                    $(.unless(stringify!($field), &Plain($field), &Plain(usual.$field)))*
                    .end();
            }};
        }
        with_changed!(
            strength_mm,
            falloff,
            falloff_start_q16,
            flatten_to_mm,
            flatten_direction,
            stamp_blend,
            paint_layer,
            paint_opacity,
            channel,
            channel_value,
            mask_hash,
            mask_angle,
            mask_flags,
            mask_aspect_q8
        );
    }
}

/// The text of a list of dabs.
pub(crate) fn dabs_to_text(dabs: Vec<Dab>) -> String {
    let mut text = String::new();
    dabs.write(&mut text);
    text
}
