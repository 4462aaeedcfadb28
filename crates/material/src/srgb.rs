//! Conversion between sRGB bytes and linear light, by tables that are the same on every platform.

use std::sync::LazyLock;

use glam::Vec3;

static TO_LINEAR: [f32; 256] = {
    let mut table = [0.0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = decode_exactly(byte as f64 / 255.0) as f32;
        byte += 1;
    }
    table
};

const STEPS: usize = 1 << 14;

static TO_BYTE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let limits: Vec<f64> = (0..255).map(|byte| decode_exactly((f64::from(byte) + 0.5) / 255.0)).collect();
    (0..=STEPS).map(|step| limits.partition_point(|&limit| limit < step as f64 / STEPS as f64) as u8).collect()
});

/// `powf` differs between platforms, so x^2.4 is x² times the fifth root of x², by Newton's method.
const fn decode_exactly(encoded: f64) -> f64 {
    if encoded <= 0.04045 {
        return encoded / 12.92;
    }
    let base = (encoded + 0.055) / 1.055;
    let square = base * base;
    let (mut root, mut round) = (1.0, 0);
    while round < 32 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        round += 1;
    }
    square * root
}

/// The linear value of an sRGB byte.
#[inline]
pub fn decode(byte: u8) -> f32 {
    TO_LINEAR[usize::from(byte)]
}

/// The linear colour of an sRGB texel.
#[inline]
pub fn decode_rgb([red, green, blue, _]: [u8; 4]) -> Vec3 {
    Vec3::new(decode(red), decode(green), decode(blue))
}

/// The sRGB byte nearest to a linear value, which is clamped to 0..=1.
#[inline]
pub fn encode(linear: f32) -> u8 {
    TO_BYTE[((linear * STEPS as f32 + 0.5) as usize).min(STEPS)]
}

/// The sRGB texel of a linear colour.
#[inline]
pub fn encode_rgb(linear: Vec3, alpha: u8) -> [u8; 4] {
    [encode(linear.x), encode(linear.y), encode(linear.z), alpha]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoding_follows_the_standard_and_encoding_undoes_it() {
        for byte in 11..=255u8 {
            let standard = ((f32::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4);
            assert!((decode(byte) - standard).abs() < 1e-6);
        }
        assert!((0..=255).all(|byte| encode(decode(byte)) == byte));
    }
}
