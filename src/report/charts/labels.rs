//! Where series' names go, so that none covers another or a point.

use super::axes::Frame;
use super::canvas::{Canvas, Pixel};
use super::style::{BODY, FAINT, NAME, Paragraph};

/// The room between the end of a line and its name, for a leader and a marker.
const LEADER: i32 = 34;
/// The room in a legend for a series' sample.
const SAMPLE_WIDTH: i32 = 44;

/// Series' names in columns below a plot.
pub struct Legend {
    labels: Vec<Paragraph>,
    columns: i32,
    row_height: i32,
    left: i32,
    room: i32,
}

impl Legend {
    pub fn new(names: &[&str], [left, right]: [i32; 2]) -> Self {
        let room = right - left;
        let fitting = room / (BODY.widest(names) + SAMPLE_WIDTH + 12);
        let columns = fitting.clamp(1, 6).max(names.len().min(2) as i32);
        let width = room / columns - SAMPLE_WIDTH - 8;
        let labels: Vec<_> = names.iter().map(|name| BODY.wrap(name, width)).collect();
        let row_height = labels.iter().map(Paragraph::height).max().unwrap_or(0) + 5;
        Self { labels, columns, row_height, left, room }
    }

    pub fn height(&self) -> i32 {
        self.labels.len().div_ceil(self.columns as usize) as i32 * self.row_height + 8
    }

    /// `draw_sample` draws a series' sample, centred on a pixel.
    pub fn draw(&self, canvas: &Canvas, top: i32, draw_sample: impl Fn(Pixel, usize)) {
        for (series, label) in (0..).zip(&self.labels) {
            let x = self.left + series % self.columns * self.room / self.columns;
            let y = top + 8 + series / self.columns * self.row_height + self.row_height / 2;
            draw_sample((x + 18, y), series as usize);
            canvas.paragraph(label, (x + SAMPLE_WIDTH, y));
        }
    }
}

/// Series' names to the right of a plot, each as near the end of its line as the others allow.
pub struct EndLabels(Vec<Paragraph>);

impl EndLabels {
    /// `None` if they need more than this room.
    pub fn new(names: &[&str], width: i32, height: i32) -> Option<Self> {
        let labels: Vec<_> = names.iter().map(|name| NAME.wrap(name, width - LEADER)).collect();
        let fits = labels.iter().map(Paragraph::height).sum::<i32>() <= height
            && labels.iter().all(|label| label.lines.len() <= 3);
        fits.then_some(Self(labels))
    }

    pub fn width(&self) -> i32 {
        LEADER + self.0.iter().map(Paragraph::width).max().unwrap_or(0)
    }

    /// `ends` has each series' last point and its style.
    pub fn draw(&self, canvas: &Canvas, frame: Frame, ends: &[(Pixel, usize)]) {
        let height = |series: usize| self.0[series].height();
        let mut order: Vec<usize> = (0..ends.len()).collect();
        order.sort_by_key(|&series| ends[series].0.1);
        // Names are pushed down until none overlaps, and then up until the last is inside.
        let mut tops = vec![0; ends.len()];
        let mut free = frame.top - NAME.line_height() / 2;
        for &series in &order {
            tops[series] = free.max(ends[series].0.1 - height(series) / 2);
            free = tops[series] + height(series);
        }
        let mut free = frame.bottom + NAME.line_height() / 2;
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
                let leader = [(x + 7, y), (frame.right + 4, y), (frame.right + 17, middle)];
                canvas.path(leader, FAINT, 1);
                canvas.marker((frame.right + LEADER - 11, middle), style);
            }
            let left = frame.right + if is_crowded { LEADER } else { 6 };
            canvas.paragraph(&self.0[series], (left, middle));
        }
    }
}

/// The left end of a name beside each point, clear of the other names and of all the points.
/// `None` if some name finds no such place.
pub fn beside_points(names: &[&str], points: &[Pixel], frame: Frame) -> Option<Vec<Pixel>> {
    let half = NAME.line_height() / 2;
    let around = |&(x, y): &Pixel| Frame { left: x - 6, right: x + 6, top: y - 6, bottom: y + 6 };
    let mut taken: Vec<Frame> = points.iter().map(around).collect();
    let place = |(name, &(x, y)): (&&str, &Pixel)| {
        let width = NAME.width(name);
        let lefts = [x + 9, x - 9 - width, x - width / 2];
        let tops = [y - 2 * half - 4, y + 5, y - 3 * half - 2, y + half + 2];
        let spot = |(top, left)| Frame { left, right: left + width, top, bottom: top + 2 * half };
        let is_free = |spot: &Frame| frame.holds(spot) && !taken.iter().any(|it| it.meets(spot));
        let free = itertools::iproduct!(tops, lefts).map(spot).find(is_free)?;
        taken.push(free);
        Some((free.left, free.top + half))
    };
    names.iter().zip(points).map(place).collect()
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
