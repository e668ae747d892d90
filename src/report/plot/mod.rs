//! A chart of one's own: any column of a run's CSV files against any other.

mod data;
mod design;
mod filter;
mod players;
mod table;
mod titles;

pub use table::RunFiles;

use self::design::Design;
use super::charts::{Chart, Form, PrintSize};
use crate::error::Result;
use crate::progress::Progress;

#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub x: String,
    pub y: String,
    /// The column whose figures fill a heat map of `x` and `y`.
    pub heat: Option<String>,
    pub table: Option<String>,
    pub series: Option<String>,
    pub panels: Option<String>,
    /// Each a column and a value.
    pub filters: Vec<(String, String)>,
    pub form: Option<Form>,
    pub title: String,
    /// For x and for y.
    pub labels: [Option<String>; 2],
    pub ranges: [Option<[f64; 2]>; 2],
    pub size: Option<PrintSize>,
    pub has_intervals: bool,
    pub is_grey: bool,
}

impl Plot {
    /// Draws it from the CSV files of these runs.
    pub fn draw(&self, name: &str, runs: &[RunFiles], progress: &dyn Progress) -> Result<Chart> {
        let data = self.read(runs, progress)?;
        let mut chart = Design::new(self, &data)?.figure()?.draw(name)?;
        chart.data = Some(format!("{}.csv", data.table));
        if self.is_grey {
            chart.make_grey();
        }
        Ok(chart)
    }
}
