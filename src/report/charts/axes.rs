//! Two axes around a plot: the room that their text needs, and where a figure falls between them.

use super::axis::Axis;
use super::canvas::{Canvas, MARGIN, Pixel, WIDTH};
use super::style::{BAND, BODY, GRID, INK, MUTED, NAME, Paragraph, SMALL};

/// The least distances between ticks, in pixels.
const X_TICK_SPACING: i32 = 56;
const Y_TICK_SPACING: i32 = 26;
const MAX_Y_TICKS: i32 = 8;
/// The room for a name on each axis, so that long ones leave room for the plot.
const LONGEST_X_NAME: i32 = 150;
const LONGEST_Y_NAME: i32 = 270;
/// The room above a plot for its highest label.
const HEADROOM: i32 = 8;

#[derive(Clone, Copy)]
pub struct Frame {
    pub left: i32,
    pub right: i32,
    pub top: i32,
    pub bottom: i32,
}

/// The values that are labelled on an axis.
pub struct Ticks(Vec<(f64, Paragraph)>);

impl Ticks {
    /// For an x axis of this width. Names that are too crowded to lie flat stand upright.
    pub fn below(axis: &Axis, width: i32) -> Self {
        let font = if axis.names.is_empty() { SMALL } else { NAME };
        let slot = width / axis.names.len().max(1) as i32 - 4;
        let words = axis.names.iter().flat_map(|name| name.split_inclusive([' ', '+', '-', ',']));
        let is_crowded = font.widest(words) > slot
            || axis.names.iter().any(|name| font.wrap(name, slot).lines.len() > 3);
        Self::new(axis, (width / X_TICK_SPACING).max(3), |text| match is_crowded {
            true => font.centred().upright().wrap_to(text, LONGEST_X_NAME, 1),
            false => font.centred().wrap(text, slot),
        })
    }

    /// For a y axis of this height.
    pub fn beside(axis: &Axis, height: i32) -> Self {
        let font = if axis.names.is_empty() { SMALL } else { NAME };
        let most = (height / Y_TICK_SPACING).clamp(3, MAX_Y_TICKS);
        Self::new(axis, most, |text| font.wrap(text, LONGEST_Y_NAME))
    }

    fn new(axis: &Axis, most: i32, set: impl Fn(&str) -> Paragraph) -> Self {
        Self(axis.ticks(most as usize).into_iter().map(|(tick, text)| (tick, set(&text))).collect())
    }

    fn widest(&self) -> i32 {
        self.0.iter().map(|(_, label)| label.width()).max().unwrap_or(0)
    }

    pub fn tallest(&self) -> i32 {
        self.0.iter().map(|(_, label)| standing_height(label)).max().unwrap_or(0)
    }
}

fn standing_height(label: &Paragraph) -> i32 {
    if label.font.is_upright { label.width() } else { label.height() }
}

fn y_title(axis: &Axis, height: i32) -> Paragraph {
    BODY.centred().upright().wrap_to(&axis.title, height + 12, 3)
}

/// The room that a y axis of this height needs for its title and ticks.
pub fn y_axis_width(axis: &Axis, height: i32) -> i32 {
    y_title(axis, height).height() + Ticks::beside(axis, height).widest() + 16
}

pub struct Axes {
    pub x: Axis,
    pub y: Axis,
    pub frame: Frame,
}

impl Axes {
    /// For a plot of this height that fills a chart's width.
    pub fn new(x: Axis, y: Axis, height: i32) -> Self {
        let left = MARGIN + y_axis_width(&y, height);
        let right = WIDTH - 2 * MARGIN;
        Self { x, y, frame: Frame { left, right, top: HEADROOM, bottom: HEADROOM + height } }
    }

    /// With a row for each name on `y`, of at least this height.
    pub fn with_rows(x: Axis, y: Axis, least_height: i32) -> Self {
        let row_height = least_height.max(Ticks::beside(&y, 0).tallest() + 8);
        let height = row_height * y.names.len() as i32;
        Self::new(x, y, height)
    }

    pub fn at(&self, x: f64, y: f64) -> Pixel {
        let Frame { left, right, top, bottom } = self.frame;
        (self.x.place(x, (left, right)), self.y.place(y, (bottom, top)))
    }

    /// The top left and bottom right corners of a cell between two axes of names.
    pub fn cell(&self, [column, row]: [usize; 2]) -> [Pixel; 2] {
        let [(left, one), (right, other)] =
            [-0.5, 0.5].map(|half| self.at(column as f64 + half, row as f64 + half));
        [(left, one.min(other)), (right, one.max(other))]
    }

    fn x_ticks(&self) -> Ticks {
        Ticks::below(&self.x, self.frame.right - self.frame.left)
    }

    /// Where the text of the x axis ends.
    pub fn foot(&self) -> i32 {
        let title_height = if self.x.title.is_empty() { 0 } else { 26 };
        self.frame.bottom + 10 + self.x_ticks().tallest() + title_height
    }

    /// A chart's body with these axes on it, and this much room below them.
    pub fn canvas(&self, room: i32) -> Canvas {
        let width = WIDTH.max(self.frame.right + MARGIN);
        let canvas = Canvas::new(width, self.foot() + room + MARGIN / 2);
        self.draw(&canvas);
        canvas
    }

    /// Whether both axes have names. The cells between them then need no lines.
    fn is_table(&self) -> bool {
        !self.x.names.is_empty() && !self.y.names.is_empty()
    }

    pub fn draw(&self, canvas: &Canvas) {
        // Only the region that is inside both bands is wanted.
        if self.x.band.or(self.y.band).is_some() {
            let whole_axis = [f64::NEG_INFINITY, f64::INFINITY];
            let [x, y] = [self.x.band, self.y.band].map(|band| band.unwrap_or(whole_axis));
            canvas.block(self.at(x[0], y[0]), self.at(x[1], y[1]), BAND);
        }
        self.draw_y(canvas);
        self.draw_x(canvas);
        if !self.is_table() {
            let Frame { left, right, top, bottom } = self.frame;
            canvas.path([(left, top), (left, bottom), (right, bottom)], MUTED, 1);
        }
    }

    fn draw_x(&self, canvas: &Canvas) {
        let Frame { left, right, top, bottom } = self.frame;
        let line_top = if self.x.names.is_empty() { top } else { bottom };
        for (tick, label) in self.x_ticks().0 {
            let (x, _) = self.at(tick, 0.0);
            if !self.is_table() {
                canvas.path([(x, line_top), (x, bottom + 4)], GRID, 1);
            }
            canvas.paragraph(&label, (x, bottom + 7 + standing_height(&label) / 2));
        }
        let half = BODY.width(&self.x.title) / 2;
        let middle = ((left + right) / 2).min(canvas.width() - 4 - half).max(half);
        canvas.text(&self.x.title, BODY.centred(), (middle, self.foot() - 14));
    }

    fn draw_y(&self, canvas: &Canvas) {
        let Frame { left, right, top, bottom } = self.frame;
        let line_right = if self.y.names.is_empty() { right } else { left };
        let ticks = Ticks::beside(&self.y, bottom - top);
        let labels_left = left - 8 - ticks.widest();
        for (tick, mut label) in ticks.0 {
            let (_, y) = self.at(0.0, tick);
            // A table's rows may begin with their numbers, which should line up.
            if self.is_table() && self.y.is_reversed {
                canvas.paragraph(&label, (labels_left, y));
            } else {
                label.font = label.font.flush_right();
                canvas.paragraph(&label, (left - 8, y));
            }
            if !self.is_table() {
                canvas.path([(left - 4, y), (line_right, y)], GRID, 1);
            }
        }
        let title = y_title(&self.y, bottom - top);
        canvas.paragraph(&title, (labels_left - 8 - title.height() / 2, (top + bottom) / 2));
    }

    /// The dashed line of each axis that has one.
    pub fn draw_marks(&self, canvas: &Canvas) {
        let ends = [f64::NEG_INFINITY, f64::INFINITY];
        let vertical = self.x.mark.map(|mark| ends.map(|end| self.at(mark, end)));
        let horizontal = self.y.mark.map(|mark| ends.map(|end| self.at(end, mark)));
        for line in vertical.into_iter().chain(horizontal) {
            canvas.dashed(&line, INK, 1, &[5, 4]);
        }
    }
}
