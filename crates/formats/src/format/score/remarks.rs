//! Counts what an import has to drop or move, for its report.

use indexmap::IndexMap;

/// How often each remark applies, in the order that they first came up.
#[derive(Default)]
pub struct RemarkCounts {
    counts: IndexMap<&'static str, usize>,
}

impl RemarkCounts {
    /// Counts one more case of a remark such as "pitch bends were dropped".
    pub fn count(&mut self, remark: &'static str) {
        *self.counts.entry(remark).or_default() += 1;
    }

    /// The report, with a line for each remark.
    pub fn into_lines(self) -> Vec<String> {
        self.counts.into_iter().map(|(remark, count)| format!("{remark}: {count}")).collect()
    }
}
