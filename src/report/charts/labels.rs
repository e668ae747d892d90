//! Where text goes around and inside a plot, so that none of it overlaps.

use plotters::style::text_anchor::HPos;

use super::Axis;
use super::canvas::{Canvas, DrawResult, Frame, Point};
use super::style::{BODY, FAINT, INK, SMALL};

/// The least distances between ticks, in pixels.
const X_TICK_SPACING: i32 = 56;
const Y_TICK_SPACING: i32 = 26;
const MAX_Y_TICKS: i32 = 8;
const LONGEST_NAME: i32 = 150;
/// The room between the end of a line and its name, for a leader and a marker.
const LEADER: i32 = 34;

pub struct XTicks {
    pub labels: Vec<(f64, Vec<String>)>,
    /// Whether the names are too crowded to lie flat.
    pub is_upright: bool,
}

impl XTicks {
    pub fn new(axis: &Axis, width: i32) -> Self {
        let ticks = axis.ticks((width / X_TICK_SPACING).max(3) as usize);
        let slot = if axis.names.is_empty() { width } else { width / axis.names.len() as i32 - 4 };
        let words = axis.names.iter().flat_map(|name| name.split_inclusive([' ', '+', '-', ',']));
        let is_upright = SMALL.widest(words) > slot
            || axis.names.iter().any(|name| SMALL.wrap(name, slot).len() > 3);
        let lines = |text: &str| match is_upright {
            true => SMALL.wrap_to(text, LONGEST_NAME, 1),
            false => SMALL.wrap(text, slot),
        };
        Self {
            labels: ticks.into_iter().map(|(tick, text)| (tick, lines(&text))).collect(),
            is_upright,
        }
    }

    pub fn height(&self) -> i32 {
        let height = |(_, lines): &(f64, Vec<String>)| match self.is_upright {
            true => SMALL.widest(lines),
            false => lines.len() as i32 * SMALL.line_height(),
        };
        10 + self.labels.iter().map(height).max().unwrap_or(0)
    }
}

pub fn y_ticks(axis: &Axis, height: i32) -> Vec<(f64, String)> {
    axis.ticks((height / Y_TICK_SPACING).clamp(3, MAX_Y_TICKS) as usize)
}

pub fn y_title(axis: &Axis, height: i32) -> Vec<String> {
    if axis.title.is_empty() { Vec::new() } else { BODY.wrap_to(&axis.title, height + 12, 3) }
}

/// The room that a y axis of this height needs for its title and ticks.
pub fn y_axis_width(axis: &Axis, height: i32) -> i32 {
    let ticks = SMALL.widest(y_ticks(axis, height).into_iter().map(|(_, label)| label));
    y_title(axis, height).len() as i32 * BODY.line_height() + ticks + 16
}

/// Series' names to the right of a plot, each as near the end of its line as the others allow.
pub struct EndLabels {
    lines: Vec<Vec<String>>,
    pub width: i32,
}

impl EndLabels {
    /// `None` if they need more than this room.
    pub fn new(names: &[&str], width: i32, height: i32) -> Option<Self> {
        let lines: Vec<_> = names.iter().map(|name| SMALL.wrap(name, width - LEADER)).collect();
        let total: usize = lines.iter().map(Vec::len).sum();
        let fits = total as i32 * SMALL.line_height() <= height
            && lines.iter().all(|name| name.len() <= 3);
        fits.then(|| Self { width: LEADER + SMALL.widest(lines.iter().flatten()), lines })
    }

    /// `ends` has each series' last point and its style.
    pub fn draw(&self, canvas: &Canvas<'_>, frame: Frame, ends: &[(Point, usize)]) -> DrawResult {
        let height = |series: usize| self.lines[series].len() as i32 * SMALL.line_height();
        let mut order: Vec<usize> = (0..ends.len()).collect();
        order.sort_by_key(|&series| ends[series].0.1);
        // Names are pushed down until none overlaps, and then up until the last is inside.
        let mut tops = vec![0; ends.len()];
        let mut free = frame.top - SMALL.line_height() / 2;
        for &series in &order {
            tops[series] = free.max(ends[series].0.1 - height(series) / 2);
            free = tops[series] + height(series);
        }
        let mut free = frame.bottom + SMALL.line_height() / 2;
        for &series in order.iter().rev() {
            tops[series] = tops[series].min(free - height(series));
            free = tops[series];
        }
        let middle = |series: usize| tops[series] + height(series) / 2;
        // A marker beside a name can be misread as one more point, so it is kept for crowded names.
        let is_crowded =
            (0..ends.len()).any(|series| (middle(series) - ends[series].0.1).abs() > 3);
        for (series, &((x, y), style)) in ends.iter().enumerate() {
            let middle = middle(series);
            if is_crowded {
                canvas.path(
                    [(x + 7, y), (frame.right + 4, y), (frame.right + 17, middle)],
                    FAINT,
                    1,
                )?;
                canvas.marker((frame.right + LEADER - 11, middle), style)?;
            }
            let left = frame.right + if is_crowded { LEADER } else { 6 };
            canvas.lines(&self.lines[series], SMALL.coloured(INK), (left, middle), HPos::Left)?;
        }
        Ok(())
    }
}

/// The left end of a name beside each point, clear of the other names and of all `obstacles`.
/// `None` if some name finds no such place.
pub fn beside_points(
    named: &[(&str, Point)],
    obstacles: &[Point],
    frame: Frame,
) -> Option<Vec<Point>> {
    let half = SMALL.line_height() / 2;
    let around = |&(x, y): &Point| Frame { left: x - 6, right: x + 6, top: y - 6, bottom: y + 6 };
    let mut taken: Vec<Frame> = obstacles.iter().map(around).collect();
    let place = |&(name, (x, y)): &(&str, Point)| {
        let width = SMALL.width(name);
        let lefts = [x + 9, x - 9 - width, x - width / 2];
        let spots = [-half - 4, half + 5, -2 * half - 2, 2 * half + 2]
            .into_iter()
            .flat_map(|down| lefts.map(|left| (left, y + down)));
        let mut boxes = spots.map(|(left, y)| Frame {
            left,
            right: left + width,
            top: y - half,
            bottom: y + half,
        });
        let free =
            boxes.find(|spot| frame.holds(spot) && !taken.iter().any(|other| other.meets(spot)))?;
        taken.push(free);
        Some((free.left, free.top + half))
    };
    named.iter().map(place).collect()
}

impl Frame {
    fn holds(&self, other: &Self) -> bool {
        self.left < other.left
            && other.right < self.right
            && self.top - 6 <= other.top
            && other.bottom < self.bottom
    }

    fn meets(&self, other: &Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}
