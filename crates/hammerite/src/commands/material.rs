//! `hammerite material`

use std::path::PathBuf;
use std::time::Instant;

use hammerite_formats::textures::{params_path, read_params, read_picture, save_maps};
use hammerite_material::{PRESETS, Params, paint};
use serde_json::json;

use crate::Common;

/// Paint a normal map and a specular map from a colour picture
#[derive(clap::Args)]
pub struct Arguments {
    /// A PNG, JPEG or TGA
    picture: PathBuf,
    /// The folder to write NAME_normal.png and NAME_specular.png in
    #[arg(long, short, value_name = "DIR")]
    output: PathBuf,
    /// Write a labPBR pack's NAME_n.png and NAME_s.png instead
    #[arg(long)]
    labpbr: bool,
    /// The parameters to paint with [default: those in NAME.material beside the picture, or else stone]
    #[arg(long, value_parser = PRESETS.map(|(name, _)| name))]
    preset: Option<String>,
}

pub fn run(Arguments { picture, output, labpbr, preset }: Arguments, common: &Common) -> anyhow::Result<()> {
    let colour = read_picture(&picture)?;
    let params = match PRESETS.into_iter().find(|(name, _)| Some(*name) == preset.as_deref()) {
        Some((_, params)) => params,
        None if params_path(&picture).exists() => read_params(&params_path(&picture))?,
        None => Params::default(),
    };
    let start = Instant::now();
    let maps = paint(&colour, &params);
    let paint_ms = start.elapsed().as_secs_f64() * 1000.0;
    let files = save_maps(&output, &picture.file_stem().unwrap_or_default().to_string_lossy(), &maps, labpbr)?;
    let files: Vec<String> = files.iter().map(|file| file.display().to_string()).collect();
    common.print(&json!({ "files": files, "paint_ms": paint_ms }), || files.join("\n"))
}
