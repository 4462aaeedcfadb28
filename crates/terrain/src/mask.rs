//! Grey pictures that shape a dab, known by the hash of their content.

use std::sync::{Arc, OnceLock};

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::{deflate, inflate};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::{Grid, Refusal};

/// A rectangle of values from 0 to 65,535. Its columns follow a dab's X, and its rows its Y. A clone is cheap.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "MaskRecord", into = "MaskRecord")]
pub struct Mask {
    size: [u32; 2],
    hash: u64,
    values: Arc<[u16]>,
    packed: Arc<OnceLock<String>>,
}

impl Mask {
    /// The most values along a side.
    pub const LONGEST_SIDE: u32 = Grid::MOST_POSTS;

    /// A mask of `values`, row by row.
    pub fn new(size: [u32; 2], values: impl Into<Arc<[u16]>>) -> Result<Self, Refusal> {
        let values = values.into();
        if values.len() != count_of(size)? {
            return Err(Refusal::MaskValues);
        }
        let mut hash = Xxh3::new();
        hash.update(size.map(u32::to_le_bytes).as_flattened());
        for row in values.chunks(size[0] as usize) {
            hash.update(row.iter().map(|value| value.to_le_bytes()).collect::<Vec<_>>().as_flattened());
        }
        Ok(Self { size, hash: hash.digest().max(1), values, packed: Arc::default() })
    }

    /// XXH3 of its width, height and values, each little-endian. It is never 0.
    pub fn hash(&self) -> u64 {
        self.hash
    }

    /// Its columns and rows.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its values, row by row.
    pub fn values(&self) -> &[u16] {
        &self.values
    }

    /// Its values as text: each one's step from the last, little-endian, deflated, in base 64.
    pub fn packed(&self) -> &str {
        self.packed.get_or_init(|| {
            let steps =
                self.values.iter().scan(0, |last, &value| Some(value.wrapping_sub(std::mem::replace(last, value))));
            let bytes: Vec<u8> = steps.flat_map(u16::to_le_bytes).collect();
            BASE64_STANDARD.encode(deflate::compress_to_vec_zlib(&bytes, 3))
        })
    }

    fn unpacked(size: [u32; 2], text: String) -> Result<Self, Refusal> {
        let deflated = BASE64_STANDARD.decode(&text).map_err(|_| Refusal::MaskValues)?;
        let bytes = inflate::decompress_to_vec_zlib_with_limit(&deflated, 2 * count_of(size)?);
        let bytes = bytes.map_err(|_| Refusal::MaskValues)?;
        let values = bytes.as_chunks().0.iter().scan(0u16, |value, &step| {
            *value = value.wrapping_add(u16::from_le_bytes(step));
            Some(*value)
        });
        // The text is kept, so that saving changes no byte even if a later compressor would.
        Ok(Self { packed: Arc::new(text.into()), ..Self::new(size, values.collect::<Vec<_>>())? })
    }

    /// The value at a column and row in 65,536ths, through a linear or a cubic filter.
    #[inline]
    pub(crate) fn sample(&self, at: [i64; 2], is_cubic: bool) -> u16 {
        let ([column, row], [across, down]) = (at.map(|at| at >> 16), at.map(|at| at & 0xffff));
        let value = |right: i64, below: i64| {
            let [width, height] = self.size.map(i64::from);
            let index = (row + below).clamp(0, height - 1) * width + (column + right).clamp(0, width - 1);
            i64::from(self.values[index as usize]) << 8
        };
        let fine = if across == 0 && down == 0 {
            value(0, 0)
        } else if is_cubic {
            cubic([-1, 0, 1, 2].map(|below| cubic([-1, 0, 1, 2].map(|right| value(right, below)), across)), down)
        } else {
            linear([0, 1].map(|below| linear([0, 1].map(|right| value(right, below)), across)), down)
        };
        ((fine + 128) >> 8).clamp(0, u16::MAX.into()) as u16
    }
}

fn linear([from, to]: [i64; 2], share: i64) -> i64 {
    from + (((to - from) * share) >> 16)
}

/// Catmull and Rom's curve, between the middle two.
fn cubic([a, b, c, d]: [i64; 4], share: i64) -> i64 {
    let terms = [3 * (b - c) + d - a, 2 * a - 5 * b + 4 * c - d, c - a];
    b + terms.into_iter().fold(0, |sum, term| ((sum + term) * share) >> 16) / 2
}

fn count_of([width, height]: [u32; 2]) -> Result<usize, Refusal> {
    let fits = [width, height].iter().all(|side| (1..=Mask::LONGEST_SIDE).contains(side));
    if fits { Ok(width as usize * height as usize) } else { Err(Refusal::MaskSize(width, height)) }
}

impl PartialEq for Mask {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl std::fmt::Debug for Mask {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Mask").field("size", &self.size).field("hash", &self.hash).finish_non_exhaustive()
    }
}

/// A mask as a file has it. By hand, `values` may be listed in place of `packed`, and `hash` left out.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MaskRecord {
    hash: u64,
    size: [u32; 2],
    values: Vec<u16>,
    packed: String,
}

impl TryFrom<MaskRecord> for Mask {
    type Error = Refusal;

    fn try_from(MaskRecord { hash, size, values, packed }: MaskRecord) -> Result<Self, Refusal> {
        let mask = match (values.is_empty(), packed.is_empty()) {
            (_, true) => Self::new(size, values)?,
            (true, false) => Self::unpacked(size, packed)?,
            (false, false) => return Err(Refusal::MaskValues),
        };
        if hash == 0 || hash == mask.hash {
            Ok(mask)
        } else {
            Err(Refusal::MaskHash { stated: hash, found: mask.hash })
        }
    }
}

impl From<Mask> for MaskRecord {
    fn from(mask: Mask) -> Self {
        Self { hash: mask.hash, size: mask.size, values: Vec::new(), packed: mask.packed().into() }
    }
}
