//! Stretches of x, listed row by row.

use crate::navigate::MeshError;

const MAX_SPANS: usize = 500_000;

/// The positions of a body's center from one x to another, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub left: f64,
    pub right: f64,
    /// The number of the ledge or ladder, if it is one.
    pub strip: u32,
}

impl Span {
    pub fn new(left: f64, right: f64) -> Self {
        Self { left, right, strip: 0 }
    }
}

/// The spans of each row, from left to right.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Spans {
    spans: Vec<Span>,
    /// Where each row's spans begin and end.
    rows: Vec<[u32; 2]>,
}

impl Spans {
    /// Adds the next row.
    pub fn push_row(&mut self, row: impl IntoIterator<Item = Span>) -> Result<(), MeshError> {
        let first = self.spans.len() as u32;
        self.spans.extend(row);
        self.rows.push([first, self.spans.len() as u32]);
        if self.spans.len() > MAX_SPANS {
            return Err(MeshError::TooLarge {
                what: "ledges, gaps or cells of ladder",
                limit: MAX_SPANS as u64,
            });
        }
        Ok(())
    }

    pub fn count(&self) -> u32 {
        self.spans.len() as u32
    }

    /// Empty outside the level.
    #[inline]
    pub fn row(&self, row: i32) -> &[Span] {
        let range = self.rows.get(row as usize);
        range.map_or(&[], |&[first, end]| &self.spans[first as usize..end as usize])
    }

    /// The spans of a row that reach into `left..=right`.
    #[inline]
    pub fn between(&self, row: i32, left: f64, right: f64) -> &[Span] {
        let row = self.row(row);
        let rest = &row[row.partition_point(|span| span.right < left)..];
        &rest[..rest.iter().take_while(|span| span.left <= right).count()]
    }

    /// The first span of a row within `reach` of `x`.
    pub fn near(&self, row: i32, x: f64, reach: f64) -> Option<&Span> {
        self.between(row, x - reach, x + reach).first()
    }

    /// Every span with its row.
    pub fn iter(&self) -> impl Iterator<Item = (i32, &Span)> {
        (0..self.rows.len() as i32).flat_map(|row| self.row(row).iter().map(move |it| (row, it)))
    }
}

/// The first index and the end of each run of items that pass `test`.
pub(super) fn runs<T>(items: &[T], test: impl Fn(&T) -> bool) -> impl Iterator<Item = [usize; 2]> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let first = end + items[end..].iter().position(&test)?;
        end = first + items[first..].iter().take_while(|item| test(item)).count();
        Some([first, end])
    })
}
