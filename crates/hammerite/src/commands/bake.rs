//! `hammerite bake`

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use hammerite_bake::{Bake, Quality, bake};
use hammerite_formats::{FileError, light_file};
use serde_json::json;

use crate::Common;
use crate::progress::Progress;

/// Light a map, and write NAME.light beside it
#[derive(clap::Args)]
pub struct Arguments {
    /// The map to light
    map: PathBuf,
    /// How much work to put into each texel
    #[arg(long, default_value = Quality::default().name(), value_parser = quality())]
    quality: Quality,
}

pub(super) fn quality() -> impl TypedValueParser<Value = Quality> {
    let named = |name: String| Quality::ALL.into_iter().find(|quality| quality.name() == name).unwrap_or_default();
    PossibleValuesParser::new(Quality::ALL.map(Quality::name)).map(named)
}

pub fn run(Arguments { map: path, quality }: Arguments, common: &Common) -> anyhow::Result<()> {
    let world = common.compile(&path)?;
    let library = common.library(&path, world.map())?;
    let progress = Progress::new();
    let Bake { lightmap, rays, .. } =
        bake(&world, &library, quality, &progress).map_err(|why| FileError::new(&path, why))?;
    let timings = progress.timings();
    light_file::write(&path, &world, &library, &lightmap)?;
    let warnings = lightmap.warnings(&library);
    warnings.iter().for_each(|warning| eprintln!("{}: {warning}", path.display()));
    let (texels, seconds) = (lightmap.texels(), timings["total"] / 1e3);
    let report = json!({
        "texels": texels,
        "rays": rays,
        "seconds": seconds,
        "pages": lightmap.rows().len(),
        "probes": lightmap.probes().count(),
        "warnings": warnings,
        "timings_ms": timings,
    });
    common.print(&report, || {
        format!("{}: {texels} texels, {rays} rays, {seconds:.2} s", light_file::path_beside(&path).display())
    })
}
