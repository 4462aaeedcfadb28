//! Writes a map: one face a line, defaults left out, and the same bytes for the same map.
//!
//! Each object is taken apart whole, so that a new field cannot be added without being written.

use std::fmt::Write;
use std::sync::Arc;

use glam::{DVec2, DVec3};
use hammerite_core::{Brush, Decal, Entity, EntityId, Face, Group, GroupId, Look, Map, Patch, Properties, Uv, Value};
use rayon::prelude::*;

use super::FORMAT;

/// The text of the file that holds `map`.
pub fn map_to_text(map: &Map) -> String {
    let mut out = format!("(\n    format: {FORMAT},\n");
    if !map.properties.is_empty() {
        out.push_str("    properties: {\n");
        for (key, value) in map.properties.iter() {
            (Raw("        "), key, Raw(": "), value, Raw(",\n")).write(&mut out);
        }
        out.push_str("    },\n");
    }
    // Lists are written even when empty, so that the first additions to two of them merge cleanly.
    list(&mut out, "brushes", map.brushes());
    list(&mut out, "entities", map.entities.iter());
    list(&mut out, "groups", map.groups.iter());
    list(&mut out, "surfaces", map.patches.iter());
    list(&mut out, "decals", map.decals.iter());
    if !map.terrains.is_empty() {
        list(&mut out, "terrains", map.terrains.iter());
    }
    out + ")\n"
}

fn list<'a, T: Ron + Send + Sync + 'a>(out: &mut String, name: &str, objects: impl Iterator<Item = &'a Arc<T>>) {
    let lines = |objects: &[&Arc<T>]| {
        let mut lines = String::new();
        objects.iter().for_each(|object| (Raw("        "), &***object, Raw(",\n")).write(&mut lines));
        lines
    };
    let objects: Vec<_> = objects.collect();
    // A short list must not wait for a thread pool that a compile keeps busy.
    let parts =
        if objects.len() > 4096 { objects.par_chunks(1024).map(lines).collect() } else { vec![lines(&objects)] };
    out.reserve(parts.iter().map(String::len).sum());
    (Raw("    "), Raw(name), Raw(": [\n")).write(out);
    out.extend(parts);
    out.push_str("    ],\n");
}

pub(super) trait Ron {
    fn write(&self, out: &mut String);
}

/// Text that is part of the syntax.
pub(super) struct Raw<'a>(pub &'a str);

impl Ron for Raw<'_> {
    fn write(&self, out: &mut String) {
        out.push_str(self.0);
    }
}

impl<T: Ron + ?Sized> Ron for &T {
    fn write(&self, out: &mut String) {
        (**self).write(out);
    }
}

/// A Rust tuple is its parts, one after another.
macro_rules! run_together {
    ($($part:ident $index:tt),*) => {
        impl<$($part: Ron),*> Ron for ($($part,)*) {
            fn write(&self, out: &mut String) {
                $(self.$index.write(out);)*
            }
        }
    };
}
run_together!(A 0, B 1, C 2);
run_together!(A 0, B 1, C 2, D 3, E 4);

macro_rules! displayed {
    ($($kind:ty),*) => {$(
        impl Ron for $kind {
            fn write(&self, out: &mut String) {
                let _ = write!(out, "{self}");
            }
        }
    )*};
}
displayed!(bool, u32, i64, EntityId, GroupId);

impl Ron for f64 {
    fn write(&self, out: &mut String) {
        // No edit makes a number that is not finite, but one would make the whole file unreadable.
        let _ = write!(out, "{:?}", if self.is_finite() { self + 0.0 } else { 0.0 });
    }
}

impl Ron for str {
    fn write(&self, out: &mut String) {
        out.push('"');
        for c in self.chars() {
            match c {
                '"' | '\\' | '\n' | '\r' | '\t' => out.extend(c.escape_default()),
                c if c.is_control() => out.extend(c.escape_unicode()),
                c => out.push(c),
            }
        }
        out.push('"');
    }
}

fn separated(out: &mut String, [open, close]: [char; 2], items: impl IntoIterator<Item = impl Ron>) {
    out.push(open);
    for (index, item) in items.into_iter().enumerate() {
        out.push_str(if index > 0 { ", " } else { "" });
        item.write(out);
    }
    out.push(close);
}

impl<T: Ron, const N: usize> Ron for [T; N] {
    fn write(&self, out: &mut String) {
        separated(out, ['(', ')'], self);
    }
}

impl<T: Ron> Ron for Vec<T> {
    fn write(&self, out: &mut String) {
        separated(out, ['[', ']'], self);
    }
}

impl Ron for DVec2 {
    fn write(&self, out: &mut String) {
        self.to_array().write(out);
    }
}

impl Ron for DVec3 {
    fn write(&self, out: &mut String) {
        self.to_array().write(out);
    }
}

impl Ron for Value {
    fn write(&self, out: &mut String) {
        match self {
            Self::Bool(flag) => flag.write(out),
            Self::Number(number) => number.write(out),
            Self::Text(text) => text.as_str().write(out),
            Self::Numbers(numbers) => numbers.write(out),
        }
    }
}

impl Ron for Properties {
    fn write(&self, out: &mut String) {
        separated(out, ['{', '}'], self.iter().map(|(key, value)| (key, Raw(": "), value)));
    }
}

/// A struct that is being written.
pub(super) struct Fields<'a>(&'a mut String);

impl<'a> Fields<'a> {
    pub fn begin(out: &'a mut String) -> Self {
        out.push('(');
        Self(out)
    }

    pub fn field(self, name: &str, value: impl Ron) -> Self {
        let comma = if self.0.ends_with('(') { "" } else { ", " };
        (Raw(comma), Raw(name), Raw(": ")).write(self.0);
        value.write(self.0);
        self
    }

    pub fn maybe(self, name: &str, value: Option<impl Ron>) -> Self {
        match value {
            Some(value) => self.field(name, value),
            None => self,
        }
    }

    pub fn unless<T: Ron + PartialEq + ?Sized>(self, name: &str, value: &T, default: &T) -> Self {
        self.maybe(name, (value != default).then_some(value))
    }

    fn on_its_own_line(self, name: &str, value: impl Ron) -> Self {
        (Raw(",\n            "), Raw(name), Raw(": ")).write(self.0);
        value.write(self.0);
        self
    }

    fn look(self, Look { texture, uv, lightmap_scale, hidden }: &Look) -> Self {
        self.unless("texture", &**texture, "")
            .unless("uv", &uv.0, &Uv::IDENTITY.0)
            .unless("lightmap_scale", lightmap_scale, &Look::DEFAULT_LIGHTMAP_SCALE)
            .unless("hidden", hidden, &false)
    }

    pub fn filing(self, group: &Option<GroupId>, properties: &Properties) -> Self {
        self.maybe("group", *group).unless("properties", properties, &Properties::default())
    }

    pub fn end(self) {
        self.0.push(')');
    }
}

impl Ron for Look {
    fn write(&self, out: &mut String) {
        Fields::begin(out).look(self).end();
    }
}

impl Ron for Face {
    fn write(&self, out: &mut String) {
        let Self { plane, look, anchor, properties } = self;
        Fields::begin(out)
            .field("plane", plane.coefficients())
            .look(look)
            .maybe("anchor", *anchor)
            .filing(&None, properties)
            .end();
    }
}

impl Ron for Brush {
    fn write(&self, out: &mut String) {
        let Self { id, kind, faces, properties, entity, group } = self;
        let head =
            Fields::begin(out).field("id", id.0).field("kind", Raw(&format!("{kind:?}"))).maybe("entity", *entity);
        head.filing(group, properties).field("faces", Raw("[\n"));
        faces.iter().for_each(|face| (Raw("            "), face, Raw(",\n")).write(out));
        out.push_str("        ])");
    }
}

impl Ron for Entity {
    fn write(&self, out: &mut String) {
        let Self { id, class, position, rotation, properties, group } = self;
        let head = Fields::begin(out).field("id", id).field("class", class.as_str());
        head.maybe("position", *position).unless("rotation", rotation, &DVec3::ZERO).filing(group, properties).end();
    }
}

impl Ron for Group {
    fn write(&self, out: &mut String) {
        let Self { id, name, layer, properties, group } = self;
        let head = Fields::begin(out).field("id", id).field("name", name.as_str());
        head.unless("layer", layer, &false).filing(group, properties).end();
    }
}

impl Ron for Decal {
    fn write(&self, out: &mut String) {
        let Self { id, texture, position, right, up, depth, properties, group } = self;
        let head = Fields::begin(out).field("id", id.0).field("texture", texture.as_str()).field("position", position);
        head.field("right", right).field("up", up).field("depth", depth).filing(group, properties).end();
    }
}

impl Ron for Patch {
    fn write(&self, out: &mut String) {
        let Self { id, look, points, texels, triangles, properties, entity, group } = self;
        let head =
            Fields::begin(out).field("id", id.0).field("look", look).maybe("entity", *entity).filing(group, properties);
        head.on_its_own_line("points", points)
            .on_its_own_line("texels", texels)
            .on_its_own_line("triangles", triangles)
            .end();
    }
}
