//! Arithmetic in fixed point.

/// A weight of one.
pub const FULL: u32 = 1 << WEIGHT_BITS;
pub const WEIGHT_BITS: u32 = 15;

/// The bits after the point in a sine or a cosine.
pub const TRIG_BITS: u32 = 30;

/// `amount` times a weight. Halves round away from zero, so a negative amount undoes a positive one.
#[inline(always)]
pub fn weighted(amount: i64, weight: u32) -> i64 {
    (amount * i64::from(weight) + i64::from(FULL / 2) - i64::from(amount < 0)) >> WEIGHT_BITS
}

/// `amount` times a mask's value, of which 65,535 is one.
#[inline(always)]
pub fn masked(amount: i64, value: u16) -> i64 {
    let most = i64::from(u16::MAX);
    (amount * i64::from(value) + amount.signum() * (most / 2)) / most
}

/// The height nearest to `height`.
#[inline(always)]
pub fn saturated(height: i64) -> i32 {
    height.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// The square root, rounded down. Unlike `isqrt` it has no branch or table, so a loop of these is vectorised.
#[inline(always)]
pub fn root(square: u32) -> u32 {
    (0..16).rev().fold(0, |root, bit| {
        let trial: u32 = root | 1 << bit;
        if trial.wrapping_mul(trial) <= square { trial } else { root }
    })
}

/// The cosine and sine of an angle in 65,536ths of a turn. Quarter turns are exact.
pub fn cos_sin(angle: u16) -> [i64; 2] {
    const QUARTER: u16 = 1 << 14;
    let (within, quarters) = (angle % QUARTER, angle / QUARTER);
    let turned = if within == 0 { [1 << TRIG_BITS, 0] } else { [sine(QUARTER - within), sine(within)] };
    (0..quarters).fold(turned, |[cos, sin], _| [-sin, cos])
}

/// Taylor's series, within the first quarter turn.
fn sine(angle: u16) -> i64 {
    const TURN: i64 = 6_746_518_852;
    let radians = (i64::from(angle) * TURN) >> 16;
    let square = (radians * radians) >> TRIG_BITS;
    let one = 1 << TRIG_BITS;
    let series =
        (1..8).rev().fold(one, |rest, term| one - ((square * rest) >> TRIG_BITS) / (2 * term * (2 * term + 1)));
    (radians * series) >> TRIG_BITS
}
