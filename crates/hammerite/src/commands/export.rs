//! `hammerite export`

use std::path::PathBuf;

use hammerite_formats::export::{Format, Level, Preset, export};
use hammerite_formats::light_file;
use serde_json::json;

use crate::Common;
use crate::progress::Progress;

/// Write a map as glTF (.glb), OBJ (.obj), a Quake level (.map) or its room graph (.json)
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to export
    map: PathBuf,
    /// The file to write; its ending chooses the format
    out: PathBuf,
    /// Whom a .glb is for
    #[arg(long, value_enum, default_value_t = Audience::Standard)]
    preset: Audience,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Audience {
    /// PBR materials, with the bake as MOZ_lightmap
    Standard,
    /// The baked look in any viewer
    Unlit,
    /// With collision and occluders named for Godot
    Godot,
    /// The same, with the baked look
    GodotUnlit,
}

pub fn run(Arguments { map, out, preset }: Arguments, common: &Common) -> anyhow::Result<()> {
    let preset = match preset {
        Audience::Standard => Preset::Standard,
        Audience::Unlit => Preset::Unlit,
        Audience::Godot => Preset::Godot,
        Audience::GodotUnlit => Preset::GodotUnlit,
    };
    let format = Format::of(&out, preset)?;
    let world = common.compile(&map)?;
    let library = common.library(&map, world.map())?;
    let light = format.carries_light().then(|| light_file::read(&map, &world, &library)).transpose();
    let level = Level {
        world: &world,
        library: &library,
        light: light.as_ref().ok().and_then(Option::as_ref),
        source: Some(&map),
    };
    let mut warnings = export(level, format, &out, &Progress::new())?;
    warnings.extend(light.err().map(|why| format!("the light was left out: {why}. Run `hammerite bake` first")));
    warnings.iter().for_each(|warning| eprintln!("{}: {warning}", out.display()));
    common.print(&json!({"warnings": warnings}), || format!("{}: written", out.display()))
}
