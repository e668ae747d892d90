//! A backend for plotters that records a [`Drawing`].
//!
//! Plotters has no dashes but its own, each rounded to whole pixels, which make a sloping line
//! wobble in print. Here a dashed line stays one line.

use std::convert::Infallible;

use plotters::style::RGBColor;
use plotters_backend::{
    BackendColor, BackendCoord as Pixel, BackendStyle, BackendTextStyle, DrawingBackend,
    DrawingErrorKind, FontStyle, FontTransform,
};

use super::drawing::{Drawing, Outline, Point, Shape};
use super::style::Font;

type Drawn = Result<(), DrawingErrorKind<Infallible>>;

pub struct Recorder {
    pub drawing: Drawing,
    /// The dashes of the lines that are drawn next.
    pub dashes: &'static [u8],
}

fn point((x, y): Pixel) -> Point {
    [x, y].map(f64::from)
}

fn colour(BackendColor { rgb: (red, green, blue), .. }: BackendColor) -> RGBColor {
    RGBColor(red, green, blue)
}

impl Recorder {
    fn add(&mut self, outline: Outline, style: &impl BackendStyle, is_filled: bool) -> Drawn {
        let colour = colour(style.color());
        let shape = match is_filled {
            true => outline.filled(colour),
            false => outline.unpainted().stroked(colour, style.stroke_width().into()),
        };
        self.drawing.add(Shape { dashes: self.dashes, ..shape });
        Ok(())
    }
}

impl DrawingBackend for Recorder {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        self.drawing.size.map(|length| length as u32).into()
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): Pixel, colour: BackendColor) -> Drawn {
        self.draw_rect((x, y), (x + 1, y + 1), &colour, true)
    }

    fn draw_rect<S: BackendStyle>(&mut self, from: Pixel, to: Pixel, pen: &S, fill: bool) -> Drawn {
        self.add(Outline::rectangle(point(from), point(to)), pen, fill)
    }

    fn draw_circle<S: BackendStyle>(&mut self, at: Pixel, size: u32, pen: &S, fill: bool) -> Drawn {
        self.add(Outline::Circle(point(at), size.into()), pen, fill)
    }

    fn draw_path<S: BackendStyle, I>(&mut self, path: I, pen: &S) -> Drawn
    where
        I: IntoIterator<Item = Pixel>,
    {
        self.add(Outline::Line(path.into_iter().map(point).collect()), pen, false)
    }

    fn fill_polygon<S: BackendStyle, I>(&mut self, corners: I, pen: &S) -> Drawn
    where
        I: IntoIterator<Item = Pixel>,
    {
        self.add(Outline::Polygon(corners.into_iter().map(point).collect()), pen, true)
    }

    /// The style's size is its em, and the pixel is halfway up a small letter.
    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: Pixel) -> Drawn {
        let font = Font {
            em: style.size(),
            is_bold: matches!(style.style(), FontStyle::Bold),
            colour: colour(style.color()),
            align: style.anchor().h_pos,
            is_upright: matches!(style.transform(), FontTransform::Rotate270),
        };
        let mut baseline = point(at);
        baseline[if font.is_upright { 0 } else { 1 }] += font.em / 4.0;
        self.drawing.text(text, font, baseline);
        Ok(())
    }
}
