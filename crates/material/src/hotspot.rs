//! The rectangles of a trim sheet, and which of them suits a face.

use glam::DVec2;

/// One rectangle of a trim sheet, in texels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hotspot {
    /// Its top left corner.
    pub min: DVec2,
    /// Its bottom right corner.
    pub max: DVec2,
    /// It may be turned by a quarter.
    pub rotate: bool,
    /// It may be mirrored.
    pub reflect: bool,
    /// It belongs to the sheet's second set, which is used only when asked for.
    pub alternative: bool,
}

/// A hotspot, and how to lay it on a face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HotspotFit {
    /// The rectangle.
    pub hotspot: Hotspot,
    /// Its width runs down the face.
    pub turned: bool,
    /// It is mirrored.
    pub mirrored: bool,
}

/// The hotspot that is distorted least on a face of `size` texels. `variant` chooses among those that fit equally.
pub fn best_hotspot(hotspots: &[Hotspot], size: DVec2, alternative: bool, variant: u64) -> Option<HotspotFit> {
    let alternative = alternative && hotspots.iter().any(|hotspot| hotspot.alternative);
    let mut fits = Vec::new();
    for &hotspot in hotspots.iter().filter(|hotspot| hotspot.alternative == alternative) {
        for turned in [false, true].into_iter().filter(|&turned| !turned || hotspot.rotate) {
            let own = hotspot.max - hotspot.min;
            let stretch = (size / if turned { DVec2::new(own.y, own.x) } else { own }).map(f64::ln);
            // A wrong shape shows more than a wrong size.
            let error = 2.0 * (stretch.x - stretch.y).abs() + (stretch.x + stretch.y).abs() / 2.0;
            let mirrors = [false, true].into_iter().filter(|&mirrored| !mirrored || hotspot.reflect);
            fits.extend(mirrors.map(|mirrored| (error, HotspotFit { hotspot, turned, mirrored })));
        }
    }
    let least = fits.iter().map(|fit| fit.0).fold(f64::INFINITY, f64::min);
    fits.retain(|fit| fit.0 <= least + 0.01);
    Some(fits[variant.checked_rem(fits.len() as u64)? as usize].1)
}
