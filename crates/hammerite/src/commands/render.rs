//! `hammerite render`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Context;
use glam::DVec3;
use hammerite_bake::{Quality, bake};
use hammerite_core::{World, compile};
use hammerite_edit::ViewKind;
use hammerite_formats::textures::save_picture;
use hammerite_formats::{FileError, extension_of, light_file};
use hammerite_render::{Camera, Renderer, Scene, Target, View, ViewMode};
use serde_json::json;

use super::bake::quality;
use crate::Common;
use crate::common::point;
use crate::progress::Progress;

/// The largest side that every adapter can draw.
const LARGEST_SIDE: u32 = 8192;

/// Draw the viewport's picture of a map, in its saved light
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to draw
    map: PathBuf,
    /// The PNG to write
    #[arg(value_name = "OUT.png")]
    output: PathBuf,
    /// Where the camera is [default: where the editor first looks from]
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "toward")]
    from: Option<DVec3>,
    /// What it looks at
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, requires = "from")]
    toward: Option<DVec3>,
    /// The picture's size in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// What the walls show
    #[arg(long, value_enum, default_value = "lit")]
    view: Mode,
    /// Stops by which to brighten the picture
    #[arg(long, default_value = "0", value_parser = stops, allow_hyphen_values = true)]
    exposure: f32,
    /// Show magnified texels as squares
    #[arg(long)]
    crisp: bool,
    /// Draw all that is before the camera, and not only what is seen through openings
    #[arg(long)]
    no_culling: bool,
    /// Light the map now, without saving, in place of reading NAME.light
    #[arg(long, value_name = "QUALITY", value_parser = quality())]
    bake: Option<Quality>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Mode {
    Lit,
    Unlit,
    Light,
    Rooms,
    Density,
    Atlas,
    Wireframe,
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let sides = text.split_once('x').and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("a size is two numbers from 1 to {LARGEST_SIDE}, as in 1920x1080"))
}

fn stops(text: &str) -> Result<f32, String> {
    text.parse().ok().filter(|stops: &f32| stops.abs() <= 16.0).ok_or_else(|| "an exposure is from -16 to 16".into())
}

pub fn run(arguments: Arguments, common: &Common) -> anyhow::Result<()> {
    let Arguments { map: path, output, .. } = &arguments;
    if extension_of(output) != "png" {
        anyhow::bail!(FileError::new(output, "the picture is a PNG, so its name must end in .png"));
    }
    anyhow::ensure!(
        arguments.from.is_none() || arguments.from != arguments.toward,
        "--from and --toward are the same point"
    );
    let map = common.read(path)?;
    let (library, world) = (common.library(path, &map)?, compile(&map, &World::default()));
    let mut renderer = Renderer::headless().with_context(|| format!("{}: cannot be drawn", path.display()))?;
    let lightmap = match arguments.bake {
        Some(quality) => {
            Some(bake(&world, &library, quality, &Progress::new()).map_err(|why| FileError::new(path, why))?.lightmap)
        }
        None => light_file::read(path, &world, &library)
            .map_err(|why| eprintln!("{}: {why}; shading it neutrally", path.display()))
            .ok(),
    };
    // A level in which nothing shines is shown as the editor shows it, not black.
    let lightmap = lightmap.filter(|lightmap| !lightmap.is_dark());
    renderer.show(&Scene {
        world: &world,
        library: &library,
        lightmap: lightmap.as_ref(),
        hidden: &Default::default(),
    });
    let (props, errors) = hammerite_formats::props::read_props(world.map(), hammerite_formats::folder_of(path));
    errors.iter().for_each(|error| eprintln!("{error}; leaving that prop out"));
    renderer.show_props(&props);
    renderer.finish_loading();
    anyhow::ensure!(!renderer.has_overflowed(), FileError::new(path, "does not fit in the graphics adapter's memory"));
    let (view, mut target) = (arguments.view(&world), Target::default());
    // The first frame also compiles the shaders, so the second is the one that is timed.
    let mut timed_frame = || -> anyhow::Result<f64> {
        let start = Instant::now();
        renderer.take_tally();
        renderer.draw(&mut target, &view, &[]);
        renderer.wait()?;
        Ok(start.elapsed().as_secs_f64() * 1000.0)
    };
    let (first_frame_ms, frame_ms) = (timed_frame()?, timed_frame()?);
    save_picture(output, &renderer.read(&target)?)?;
    let work = renderer.take_tally();
    let report = json!({ "frame_ms": frame_ms, "first_frame_ms": first_frame_ms, "draws": work.draws, "triangles": work.triangles, "cells": work.cells });
    common.print(&report, || format!("{}: {frame_ms:.1} ms a frame", output.display()))
}

impl Arguments {
    fn view(&self, world: &World) -> View {
        let blank = hammerite_edit::View {
            size: glam::UVec2::from(self.size).as_dvec2(),
            ..hammerite_edit::View::new(ViewKind::Perspective)
        };
        let first = blank.first_look_at(world);
        let (from, toward) = self.from.zip(self.toward).unwrap_or((first.position, first.position + first.forward()));
        let mode = match self.view {
            Mode::Lit => ViewMode::Lit,
            Mode::Unlit => ViewMode::Unlit,
            Mode::Light => ViewMode::LightOnly,
            Mode::Rooms => ViewMode::Rooms,
            Mode::Density => ViewMode::Density,
            Mode::Atlas => ViewMode::Atlas,
            Mode::Wireframe => ViewMode::Wireframe,
        };
        View {
            mode,
            exposure: self.exposure,
            crisp: self.crisp,
            culling: !self.no_culling,
            ..View::new(Camera::looking(from, toward), self.size)
        }
    }
}
