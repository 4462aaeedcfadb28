//! Sets that only ever merge.

use smallvec::SmallVec;

/// Each set is named by its smallest member, so that results do not depend on the order of merging.
#[derive(Default)]
pub struct UnionFind(SmallVec<u32, 32>);

impl UnionFind {
    pub fn new(count: usize) -> Self {
        Self((0..count as u32).collect())
    }

    /// Adds a set of one.
    pub fn add(&mut self) -> usize {
        self.0.push(self.0.len() as u32);
        self.0.len() - 1
    }

    #[inline]
    pub fn find(&mut self, mut member: usize) -> usize {
        let parents = self.0.as_mut_slice();
        while parents[member] as usize != member {
            parents[member] = parents[parents[member] as usize];
            member = parents[member] as usize;
        }
        member
    }

    /// Returns the merged set's name.
    pub fn join(&mut self, a: usize, b: usize) -> usize {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
        a.min(b)
    }

    /// For each member the number of its set, counted from 0 in order of first member; and how many sets there are.
    pub fn numbered(mut self) -> (SmallVec<u32, 32>, usize) {
        let mut count = 0;
        for member in 0..self.0.len() {
            // A parent comes before its children, so it has its number by now.
            let parent = self.0[member] as usize;
            self.0[member] = if parent == member { count } else { self.0[parent] };
            count += u32::from(parent == member);
        }
        (self.0, count as usize)
    }
}
