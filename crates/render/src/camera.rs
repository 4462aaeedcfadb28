//! Where a view is seen from, and what it can see.

use glam::{DMat3, DMat4, DQuat, DVec3, DVec4, Vec3, Vec4};

/// Units from the eye to the nearest thing drawn in perspective.
pub(crate) const NEAR: f64 = 1.0;
/// An orthographic view sees this far each way, which is across the whole world.
const DEPTH: f64 = 460_000.0;

/// An eye in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub position: DVec3,
    /// With no rotation it looks down -Z, with Y up.
    pub rotation: DQuat,
    /// How it flattens the world.
    pub projection: Projection,
}

/// How a camera flattens the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    /// Far things are smaller.
    Perspective {
        /// Radians from the bottom of the view to its top.
        fov_y: f64,
    },
    /// A plan or an elevation. It sees behind the camera too.
    Orthographic {
        /// Units from the bottom of the view to its top.
        height: f64,
    },
}

impl Camera {
    /// An upright camera in perspective. Looking straight down, it has -Z at the top.
    pub fn looking(from: DVec3, toward: DVec3) -> Self {
        let back = (from - toward).normalize_or(DVec3::Z);
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        let rotation = DQuat::from_mat3(&DMat3::from_cols(right, back.cross(right), back));
        Self { position: from, rotation, projection: Projection::Perspective { fov_y: 60f64.to_radians() } }
    }

    pub(crate) fn is_orthographic(&self) -> bool {
        matches!(self.projection, Projection::Orthographic { .. })
    }

    /// Half the view's height: one unit away, or anywhere in an orthographic view.
    pub(crate) fn half_height(&self) -> f64 {
        match self.projection {
            Projection::Perspective { fov_y } => (fov_y / 2.0).tan(),
            Projection::Orthographic { height } => height / 2.0,
        }
    }

    /// From a point relative to `origin` to clip space. Depth is 1 nearest, so that floats are dense far away.
    pub(crate) fn clip_matrix(&self, origin: DVec3, aspect: f64) -> DMat4 {
        let (z, w) = match self.projection {
            Projection::Perspective { .. } => (DVec4::NEG_W, DVec4::Z * NEAR),
            Projection::Orthographic { .. } => (DVec4::Z * (0.5 / DEPTH), DVec4::new(0.0, 0.0, 0.5, 1.0)),
        };
        let half = self.half_height();
        DMat4::from_cols(DVec4::X / (half * aspect), DVec4::Y / half, z, w)
            * DMat4::from_quat(self.rotation.inverse())
            * DMat4::from_translation(origin - self.position)
    }
}

/// The planes round what a view can see. Inside, `normal · point + w` is positive for all.
pub(crate) struct Frustum([Vec4; 5]);

impl Frustum {
    pub fn new(camera: &Camera, aspect: f64, section: Option<DVec4>) -> Self {
        let clip = camera.clip_matrix(DVec3::ZERO, aspect);
        let (x, y, w) = (clip.row(0), clip.row(1), clip.row(3));
        let kept = section.map_or(DVec4::W, |section| (-section.truncate()).extend(section.w));
        Self([w + x, w - x, w + y, w - y, kept].map(|plane| plane.as_vec4()))
    }

    /// False only if none of the box can be seen.
    pub fn may_see(&self, [min, max]: [Vec3; 2]) -> bool {
        // The margin is for rounding, far from the origin.
        let (centre, reach) = (((min + max) / 2.0).extend(1.0), (max - min) / 2.0 + 1.0);
        self.0.iter().all(|plane| plane.dot(centre) + plane.truncate().abs().dot(reach) >= 0.0)
    }
}
