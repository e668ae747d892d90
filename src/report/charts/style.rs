//! Colours and type.

use std::sync::Once;

use plotters::prelude::*;

use super::fonts::is_embedded;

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

/// The size of a font to plotters, over its em.
const SIZE_AN_EM: f64 = 1.24;

#[derive(Clone, Copy)]
pub struct Font {
    size: f64,
    bold: bool,
    colour: RGBColor,
}

pub const TITLE: Font = Font { size: 22.0, bold: true, colour: INK };
pub const STRONG: Font = Font { bold: true, ..BODY };
pub const BODY: Font = Font { size: 16.0, bold: false, colour: INK };
pub const SMALL: Font = Font { size: 15.0, bold: false, colour: MUTED };

impl Font {
    /// The same face with an em of this size.
    pub fn with_em(self, em: f64) -> Self {
        Self { size: em * SIZE_AN_EM, ..self }
    }

    pub fn coloured(self, colour: RGBColor) -> Self {
        Self { colour, ..self }
    }

    pub fn style(self) -> TextStyle<'static> {
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            for (style, bytes) in [
                (FontStyle::Normal, dejavu::sans::regular()),
                (FontStyle::Bold, dejavu::sans::bold()),
            ] {
                assert!(
                    plotters::style::register_font(FAMILY, style, bytes).is_ok(),
                    "the embedded font is valid"
                );
            }
        });
        let weight = if self.bold { FontStyle::Bold } else { FontStyle::Normal };
        FontDesc::new(FontFamily::Name(FAMILY), self.size, weight).color(&self.colour)
    }

    pub fn line_height(self) -> i32 {
        self.size as i32 + 1
    }

    /// A character that the embedded font lacks is given a square, which holds a Chinese character
    /// or an emoji of any font. The layout then does not depend on the machine's fonts.
    pub fn width(self, text: &str) -> i32 {
        let (embedded, others): (String, String) = text.chars().partition(|&c| is_embedded(c));
        let measured = self.style().font.box_size(&embedded).map_or(0, |(width, _)| width as i32);
        measured + others.chars().count() as i32 * self.size as i32
    }

    pub fn widest<S: AsRef<str>>(self, lines: impl IntoIterator<Item = S>) -> i32 {
        lines.into_iter().map(|line| self.width(line.as_ref())).max().unwrap_or(0)
    }

    /// Lines no wider than `width`, broken at a space or before an override where possible.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        self.wrap_to(text, width, 8)
    }

    /// As [`Self::wrap`]. What does not fit in `most` lines gives way to an ellipsis.
    pub fn wrap_to(self, text: &str, width: i32, most: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while let Some((end, _)) = rest
            .char_indices()
            .skip(1)
            .find(|&(at, c)| self.width(&rest[..at + c.len_utf8()]) > width)
        {
            if lines.len() + 1 == most {
                lines
                    .push(format!("{}…", &rest[..rest.floor_char_boundary(end.saturating_sub(2))]));
                return lines;
            }
            let late = |at: &usize| *at > end / 3;
            let at_space = rest[..end].rfind([' ', '+']).filter(late);
            let after_punctuation =
                rest[..end].rfind(['-', '_', ',']).map(|at| at + 1).filter(late);
            let end = at_space.or(after_punctuation).unwrap_or(end);
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines.push(rest.into());
        lines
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
        // A Chinese character is one em wide, and plotters writes a font's size divided by 1.24 as
        // the em.
        let em = BODY.size / SIZE_AN_EM;
        let text = "乌尔王族局戏".repeat(8);
        let lines = BODY.wrap(&text, 270);
        assert_eq!(lines.concat(), text);
        assert!(lines.iter().all(|line| line.chars().count() as f64 * em <= 270.0), "{lines:?}");
    }
}
