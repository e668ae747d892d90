//! Colours and type.

use std::sync::LazyLock;

use plotters::style::RGBColor;
use plotters::style::text_anchor::HPos;
use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::{GlyphMetrics, Metrics};
use skrifa::{FontRef, MetadataProvider};

/// Measured with DejaVu Sans. Verdana is about as wide, where an SVG's viewer lacks it.
pub const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

pub const INK: RGBColor = RGBColor(31, 36, 41);
pub const MUTED: RGBColor = RGBColor(88, 96, 105);
pub const FAINT: RGBColor = RGBColor(176, 183, 191);
pub const GRID: RGBColor = RGBColor(226, 230, 234);
pub const BAND: RGBColor = RGBColor(222, 243, 229);
pub const FILL: RGBColor = RGBColor(86, 180, 233);
/// Okabe and Ito's colour-blind-safe palette, without the yellow that vanishes on white.
pub const PALETTE: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    FILL,
    INK,
];

/// Text is given this much more room than it needs, for viewers that set it in another font.
const SLACK: f64 = 1.06;
/// In ems: a line's height, and room for a Chinese character or an emoji of any font.
const LINE_HEIGHT: f64 = 1.3;
const FOREIGN_WIDTH: f64 = 1.24;

/// An embedded font. Its lengths are in thousandths of an em.
pub struct Typeface {
    pub data: &'static [u8],
    pub characters: Charmap<'static>,
    pub glyphs: GlyphMetrics<'static>,
    pub metrics: Metrics,
}

/// Regular and bold.
pub static TYPEFACES: LazyLock<[Typeface; 2]> = LazyLock::new(|| {
    let files: [&[u8]; 2] = cfg_select! {
        // web/build cuts these down for the shared page.
        small_fonts => [
            include_bytes!(concat!(env!("URLAB_FONTS"), "/DejaVuSans.ttf")),
            include_bytes!(concat!(env!("URLAB_FONTS"), "/DejaVuSans-Bold.ttf")),
        ],
        _ => [dejavu::sans::regular(), dejavu::sans::bold()],
    };
    files.map(|data| {
        let font = FontRef::new(data).expect("the embedded font is valid");
        let glyphs = font.glyph_metrics(Size::new(1000.0), LocationRef::default());
        let metrics = font.metrics(Size::new(1000.0), LocationRef::default());
        Typeface { data, characters: font.charmap(), glyphs, metrics }
    })
});

#[derive(Clone, Copy)]
pub struct Font {
    pub em: f64,
    pub is_bold: bool,
    pub colour: RGBColor,
    pub align: HPos,
    /// Whether it reads from the bottom up.
    pub is_upright: bool,
}

pub const BODY: Font =
    Font { em: 12.9, is_bold: false, colour: INK, align: HPos::Left, is_upright: false };
pub const STRONG: Font = Font { is_bold: true, ..BODY };
pub const TITLE: Font = Font { em: 17.7, ..STRONG };
pub const SMALL: Font = Font { em: 12.1, colour: MUTED, ..BODY };
/// For the name of a series or of a place on an axis.
pub const NAME: Font = Font { colour: INK, ..SMALL };

/// Text broken into lines.
pub struct Paragraph {
    pub lines: Vec<String>,
    pub font: Font,
}

impl Paragraph {
    pub fn width(&self) -> i32 {
        self.font.widest(&self.lines)
    }

    pub fn height(&self) -> i32 {
        self.lines.len() as i32 * self.font.line_height()
    }
}

impl Font {
    pub fn with_em(self, em: f64) -> Self {
        Self { em, ..self }
    }

    pub fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub fn centred(self) -> Self {
        Self { align: HPos::Center, ..self }
    }

    pub fn flush_right(self) -> Self {
        Self { align: HPos::Right, ..self }
    }

    pub fn upright(self) -> Self {
        Self { is_upright: true, ..self }
    }

    pub fn line_height(self) -> i32 {
        (self.em * LINE_HEIGHT).round() as i32
    }

    /// Characters that the embedded font lacks all get the same room, so that the layout does not
    /// depend on the machine's fonts.
    fn advance(self, c: char) -> f64 {
        let Typeface { characters, glyphs, .. } = &TYPEFACES[usize::from(self.is_bold)];
        let width = characters.map(c).and_then(|glyph| glyphs.advance_width(glyph));
        self.em * width.map_or(FOREIGN_WIDTH, |width| SLACK * f64::from(width) / 1000.0)
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|c| self.advance(c)).sum::<f64>() as i32
    }

    pub fn widest<S: AsRef<str>>(self, lines: impl IntoIterator<Item = S>) -> i32 {
        lines.into_iter().map(|line| self.width(line.as_ref())).max().unwrap_or(0)
    }

    /// Where the text passes this width, if it does. The first character always stays.
    fn overflow(self, text: &str, width: i32) -> Option<usize> {
        let mut used = 0.0;
        text.char_indices().find_map(|(at, c)| {
            used += self.advance(c);
            (at > 0 && used as i32 > width).then_some(at)
        })
    }

    /// Lines no wider than `width`, broken at a space or before an override where possible.
    pub fn wrap(self, text: &str, width: i32) -> Paragraph {
        self.wrap_to(text, width, 8)
    }

    /// As [`Self::wrap`]. What does not fit in `most` lines gives way to an ellipsis.
    pub fn wrap_to(self, text: &str, width: i32, most: usize) -> Paragraph {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while let Some(end) = self.overflow(rest, width) {
            if lines.len() + 1 == most {
                let kept = rest.floor_char_boundary(end.saturating_sub(2));
                lines.push(format!("{}…", &rest[..kept]));
                return Paragraph { lines, font: self };
            }
            let late = |at: &usize| *at > end / 3;
            let at_space = rest[..end].rfind([' ', '+']).filter(late);
            let after_punctuation =
                rest[..end].rfind(['-', '_', ',']).map(|at| at + 1).filter(late);
            let end = at_space.or(after_punctuation).unwrap_or(end);
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines.extend((!rest.is_empty()).then(|| rest.into()));
        Paragraph { lines, font: self }
    }
}

/// Part of the way from white to a colour.
pub fn tint(RGBColor(red, green, blue): RGBColor, strength: f64) -> RGBColor {
    let mix =
        |full: u8| (250.0 + (f64::from(full) - 250.0) * strength.clamp(0.0, 1.0)).round() as u8;
    RGBColor(mix(red), mix(green), mix(blue))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_text_is_wrapped_as_wide_as_it_is_drawn() {
        // A Chinese character is one em wide.
        let text = "乌尔王族局戏".repeat(8);
        let lines = BODY.wrap(&text, 270).lines;
        assert_eq!(lines.concat(), text);
        let fits = |line: &String| line.chars().count() as f64 * BODY.em <= 270.0;
        assert!(lines.iter().all(fits), "{lines:?}");
    }
}
