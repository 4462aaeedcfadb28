//! A [`Uv`] as the numbers that a designer types.

use glam::{DAffine2, DMat2, DVec2};
use serde::{Deserialize, Serialize};

use crate::Uv;

/// One of the six numbers that describe how a texture lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum UvNumber {
    /// The texel column at the world's origin.
    OffsetU,
    /// The texel row there.
    OffsetV,
    /// How many times wider than usual the texture is. A negative scale mirrors.
    ScaleU,
    /// How many times higher.
    ScaleV,
    /// Degrees that it is turned, anticlockwise.
    Rotation,
    /// Columns gained with each row.
    Shear,
}

/// The six numbers, in the order of [`UvNumber`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UvNumbers(pub [f64; 6]);

impl UvNumbers {
    /// The numbers of `uv`. A mirror image is told with the smaller turn.
    pub fn of(uv: &Uv) -> Self {
        let [a, b, c, d, offset_u, offset_v] = uv.0;
        let (u_row, v_row, area) = (DVec2::new(a, c), DVec2::new(b, d), a * d - b * c);
        let v_length = if area < 0.0 && d < 0.0 { -v_row.length() } else { v_row.length() };
        let rotation = libm::atan2(b / v_length, d / v_length).to_degrees();
        let numbers =
            [offset_u, offset_v, v_length / area, 1.0 / v_length, rotation, u_row.dot(v_row) / v_row.length_squared()];
        let squashed = [0.0, 0.0, 1.0, 1.0, 0.0, 0.0];
        Self(std::array::from_fn(
            |index| if numbers[index].is_finite() { numbers[index] + 0.0 } else { squashed[index] },
        ))
    }

    /// One of them.
    pub fn get(&self, number: UvNumber) -> f64 {
        self.0[number as usize]
    }

    /// The same, but for one.
    pub fn with(mut self, number: UvNumber, value: f64) -> Self {
        self.0[number as usize] = value;
        self
    }

    /// The mapping that they describe.
    pub fn uv(&self) -> Uv {
        let [offset_u, offset_v, scale_u, scale_v, rotation, shear] = self.0;
        let (sine, cosine) = libm::sincos(rotation.to_radians());
        let v_row = DVec2::new(sine, cosine) / scale_v;
        let u_row = DVec2::new(cosine, -sine) / scale_u + v_row * shear;
        Uv::from_affine(DAffine2::from_mat2_translation(
            DMat2::from_cols(u_row, v_row).transpose(),
            DVec2::new(offset_u, offset_v),
        ))
    }
}
