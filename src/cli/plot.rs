//! `urlab plot`.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::Console;
use super::options::Overwrite;
use crate::report::charts::{Form, Format, PrintSize};
use crate::report::phrase::number;
use crate::report::plot::{Plot, RunFiles};
use crate::text::{folded, printable, quoted, suggestion};
use crate::{Error, Progress, Report, Result};

/// Draw any column of a run's CSV files against any other; or redraw a run's own charts
///
/// Without --x and --y, it redraws the run's charts and report from its tallies, playing nothing.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  urlab plot results/run-001-tournament\n  urlab plot \
                        my-sweep --x pieces --y light_win --series dice --size 85x60mm --out \
                        fair.pdf\n  urlab plot my-sweep --x pieces --y dice --heat \
                        played_minutes --out map.png")]
pub struct Args {
    /// The folders of one or more runs
    #[arg(required = true, value_name = "DIR")]
    pub dirs: Vec<PathBuf>,
    /// The column along the bottom; a varied key stands for its vary_ column
    #[arg(long, value_name = "COLUMN", requires = "y")]
    x: Option<String>,
    /// The column up the side
    #[arg(long, value_name = "COLUMN", requires = "x")]
    y: Option<String>,
    /// The chart's file, ending in .svg, .png or .pdf
    #[arg(long, value_name = "FILE", requires = "x")]
    pub out: Option<PathBuf>,
    #[command(flatten)]
    overwrite: Overwrite,
    /// Make a heat map of --x and --y, filled with this column
    #[arg(long, value_name = "COLUMN", requires = "x", conflicts_with_all = ["series", "kind"])]
    heat: Option<String>,
    /// The stem of the CSV file [default: the first that has the columns]
    #[arg(long, value_name = "STEM", requires = "x")]
    table: Option<String>,
    /// A series for each value of this column; `run` is the folder [default: as the rows suggest]
    #[arg(long, value_name = "COLUMN", requires = "x")]
    series: Option<String>,
    /// A panel for each value of this column
    #[arg(long, value_name = "COLUMN", requires = "x")]
    panels: Option<String>,
    /// Only the rows with this value; repeat it for other columns, or for more values of one
    #[arg(long = "where", value_name = "COLUMN=VALUE", requires = "x", value_parser = parse_filter)]
    filters: Vec<(String, String)>,
    /// lines, points or bars [default: as the data suit]
    #[arg(long, value_name = "KIND", requires = "x", value_parser = parse_form)]
    kind: Option<Form>,
    /// A title above the chart
    #[arg(long, value_name = "TEXT", requires = "x")]
    title: Option<String>,
    /// The title of the x axis
    #[arg(long, value_name = "TEXT", requires = "x")]
    x_label: Option<String>,
    /// The title of the y axis
    #[arg(long, value_name = "TEXT", requires = "x")]
    y_label: Option<String>,
    /// The range of the x axis, such as 2..9
    #[arg(long, value_name = "LOW..HIGH", requires = "x", allow_hyphen_values = true, value_parser = parse_range)]
    x_range: Option<[f64; 2]>,
    /// The range of the y axis, such as 0.4..0.6 or 40%..60%
    #[arg(long, value_name = "LOW..HIGH", requires = "x", allow_hyphen_values = true, value_parser = parse_range)]
    y_range: Option<[f64; 2]>,
    /// The printed size, such as 85x60mm, at which the text is 8 points
    #[arg(long, value_name = "SIZE", requires = "x")]
    size: Option<PrintSize>,
    /// Leave out the 95% intervals
    #[arg(long, requires = "x")]
    no_intervals: bool,
    /// Draw in greyscale
    #[arg(long, alias = "gray", requires = "x")]
    grey: bool,
}

fn parse_filter(text: &str) -> Result<(String, String), String> {
    let (column, value) =
        text.split_once('=').ok_or("write COLUMN=VALUE, such as strategy=greedy")?;
    Ok((column.trim().into(), value.trim().into()))
}

fn parse_form(text: &str) -> Result<Form, String> {
    match folded(text).trim_end_matches('s') {
        "line" => Ok(Form::Lines),
        "point" => Ok(Form::Points),
        "bar" => Ok(Form::Bars),
        _ => Err(suggestion(text, &["lines", "points", "bars"])),
    }
}

fn parse_range(text: &str) -> Result<[f64; 2], String> {
    match text.split_once("..").map(|(low, high)| [low, high].map(number)) {
        Some([Some(low), Some(high)])
            if high - low > 1e-9 * high.abs().max(1.0) && high - low < 1e15 =>
        {
            Ok([low, high])
        }
        _ => Err(format!(
            "{} is not a range: write LOW..HIGH, with the lower number first",
            quoted(text)
        )),
    }
}

impl Args {
    /// `None` where it only asks for a redrawing.
    pub fn plot(&self) -> Option<Plot> {
        let clean = |text: &Option<String>| text.as_deref().map(printable);
        Some(Plot {
            x: self.x.clone()?,
            y: self.y.clone()?,
            heat: self.heat.clone(),
            table: self.table.clone(),
            series: self.series.clone(),
            panels: self.panels.clone(),
            filters: self.filters.clone(),
            form: self.kind,
            title: clean(&self.title).unwrap_or_default(),
            labels: [&self.x_label, &self.y_label].map(clean),
            ranges: [self.x_range, self.y_range],
            size: self.size,
            has_intervals: !self.no_intervals,
            is_grey: self.grey,
        })
    }

    pub fn run(self, console: &Console) -> Result<()> {
        let Some(plot) = self.plot() else {
            return self.dirs.iter().try_for_each(|dir| redraw(dir, console));
        };
        let out = self
            .out
            .as_ref()
            .ok_or_else(|| Error::input("name the chart's file, as in --out chart.pdf"))?;
        Format::of(out)?;
        self.overwrite.check_picture(out)?;
        let runs: Vec<RunFiles> = self.dirs.iter().map(|dir| RunFiles::in_folder(dir)).collect();
        let chart = plot.draw(&format!("{} by {}", plot.y, plot.x), &runs, console)?;
        super::options::make_folder_for(out)?;
        chart.save(out)?;
        let out = printable(&out.to_string_lossy());
        let table = chart.data.unwrap_or_default();
        console
            .show(|| format!("Drew {out} from {table}"), || json!({ "out": out, "table": table }))
    }
}

fn redraw(dir: &Path, console: &Console) -> Result<()> {
    let redrawn = Report::redraw(dir)?;
    redrawn.warnings().iter().for_each(|warning| console.warn(warning));
    let charts = redrawn.charts().count();
    let report = dir.join("report.html");
    let report = report.to_string_lossy();
    console.show(
        || format!("Redrew {charts} charts and {}", printable(&report)),
        || json!({ "report": report, "charts": charts }),
    )
}
