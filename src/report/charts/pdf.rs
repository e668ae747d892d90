//! Drawings as a vector PDF, with a subset of the font embedded.
//!
//! It knows only what they use, which is groups, plainly coloured paths and text. The crates that
//! convert any SVG would each bring a second copy of the SVG and font libraries into the build.

use std::error::Error;

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{
    CidFontType, FontFlags, LineJoinStyle, SystemInfo, TextRenderingMode, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use resvg::tiny_skia::{PathSegment, Point, Transform};
use resvg::usvg::{self, Node, Paint};
use skrifa::GlyphId;
use subsetter::GlyphRemapper;

use super::drawing::Drawing;
use super::style::{TYPEFACES, Typeface};
use super::{fonts, stamp};

/// An inch has 72 points and 96 of an SVG's pixels.
const POINTS_A_PIXEL: f32 = 0.75;
const COMPRESSION: u8 = 6;
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// An embedded font, with the glyphs that have been used.
struct Face {
    /// Six capitals and a plus mark a subset.
    name: Name<'static>,
    font: &'static Typeface,
    /// Each glyph with the text that it stands for, so that this can be searched and copied. Its
    /// place here is its code in the PDF.
    glyphs: Vec<(u16, String)>,
}

struct Painter {
    content: Content,
    /// Regular and bold.
    faces: [Face; 2],
}

/// A page for each drawing, at the drawing's own size.
pub fn document(title: &str, pages: &[Drawing]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut pdf = Pdf::new();
    let mut next = Ref::new(1);
    let [catalog, tree, info, regular, bold] = [(); 5].map(|()| next.bump());
    let faces = [Face::new(b"URLABR+DejaVuSans", 0), Face::new(b"URLABB+DejaVuSans-Bold", 1)];
    let mut painter = Painter { content: Content::new(), faces };
    let mut page_ids = Vec::new();
    for page in pages {
        let drawing = fonts::typeset(page)?;
        let [width, height] =
            [drawing.size().width(), drawing.size().height()].map(|length| length * POINTS_A_PIXEL);
        painter.content.transform([POINTS_A_PIXEL, 0.0, 0.0, -POINTS_A_PIXEL, 0.0, height]);
        painter.group(drawing.root());
        let content = std::mem::replace(&mut painter.content, Content::new()).finish();
        let [page_id, content_id] = [(); 2].map(|()| next.bump());
        pdf.stream(content_id, &compress_to_vec_zlib(&content, COMPRESSION))
            .filter(Filter::FlateDecode);
        let mut page = pdf.page(page_id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(content_id);
        page.resources()
            .fonts()
            .pair(painter.faces[0].name, regular)
            .pair(painter.faces[1].name, bold);
        page_ids.push(page_id);
    }
    for (face, id) in painter.faces.iter().zip([regular, bold]) {
        face.embed(&mut pdf, id, &mut next)?;
    }
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(title)).producer(TextStr("urlab"));
    Ok(stamp::pdf(pdf.finish()))
}

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> [f32; 6] {
    [sx, ky, kx, sy, tx, ty]
}

fn colour(paint: &Paint) -> [f32; 3] {
    let colour = if let Paint::Color(colour) = paint { *colour } else { usvg::Color::black() };
    [colour.red, colour.green, colour.blue].map(|part| f32::from(part) / 255.0)
}

impl Painter {
    fn group(&mut self, group: &usvg::Group) {
        self.content.save_state().transform(matrix(group.transform()));
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner),
                Node::Path(path) => self.path(path),
                Node::Text(text) => self.text(text),
                Node::Image(_) => {}
            }
        }
        self.content.restore_state();
    }

    fn path(&mut self, path: &usvg::Path) {
        if let Some(fill) = path.fill() {
            let [red, green, blue] = colour(fill.paint());
            self.content.set_fill_rgb(red, green, blue);
        }
        if let Some(stroke) = path.stroke() {
            let [red, green, blue] = colour(stroke.paint());
            self.content
                .set_stroke_rgb(red, green, blue)
                .set_line_width(stroke.width().get())
                .set_line_join(LineJoinStyle::RoundJoin)
                .set_dash_pattern(stroke.dasharray().unwrap_or_default().iter().copied(), 0.0);
        }
        let mut last = Point::zero();
        for segment in path.data().segments() {
            last = self.segment(last, segment);
        }
        match (path.fill(), path.stroke()) {
            (Some(_), Some(_)) => self.content.fill_nonzero_and_stroke(),
            (Some(_), None) => self.content.fill_nonzero(),
            (None, Some(_)) => self.content.stroke(),
            (None, None) => self.content.end_path(),
        };
    }

    /// Returns the point where the segment ends.
    fn segment(&mut self, from: Point, segment: PathSegment) -> Point {
        let [first, second, end] = match segment {
            PathSegment::MoveTo(end) => {
                self.content.move_to(end.x, end.y);
                return end;
            }
            PathSegment::LineTo(end) => {
                self.content.line_to(end.x, end.y);
                return end;
            }
            PathSegment::Close => {
                self.content.close_path();
                return from;
            }
            // PDF has only cubic curves, and every quadratic one is also a cubic one.
            PathSegment::QuadTo(control, end) => {
                let towards = |point: Point| {
                    Point::from_xy(
                        (point.x + 2.0 * control.x) / 3.0,
                        (point.y + 2.0 * control.y) / 3.0,
                    )
                };
                [towards(from), towards(end), end]
            }
            PathSegment::CubicTo(first, second, end) => [first, second, end],
        };
        self.content.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
        end
    }

    /// Text with a character from another font is drawn as outlines, over which it is set unseen so
    /// that it can still be selected.
    fn text(&mut self, text: &usvg::Text) {
        let mut styles = text.chunks().iter().flat_map(usvg::TextChunk::spans);
        let weight = usize::from(styles.any(|span| span.font().weight() > 500));
        let characters = &TYPEFACES[weight].characters;
        let mut letters = text.chunks().iter().flat_map(|chunk| chunk.text().chars());
        let is_outlined = letters.any(|c| characters.map(c).is_none());
        if is_outlined {
            self.group(text.flattened());
        }
        let face = &mut self.faces[weight];
        let mode = if is_outlined { TextRenderingMode::Invisible } else { TextRenderingMode::Fill };
        self.content.begin_text().set_font(face.name, 1.0).set_text_rendering_mode(mode);
        for span in text.layouted() {
            let [red, green, blue] =
                span.fill.as_ref().map_or([0.0; 3], |fill| colour(fill.paint()));
            self.content.set_fill_rgb(red, green, blue);
            for glyph in &span.positioned_glyphs {
                let letters = glyph.text.replace(fonts::NON_JOINER, "");
                let own = match letters.chars().next() {
                    _ if !is_outlined => glyph.id.0,
                    Some(letter) => characters.map(letter).map_or(0, GlyphId::to_u32),
                    None => continue,
                };
                // An outline is in its own font's units, whose scale this undoes.
                let placed = glyph.outline_transform();
                let em = glyph.font_size() / placed.sx.hypot(placed.ky);
                self.content.set_text_matrix(matrix(placed.pre_scale(em, em)));
                self.content.show(Str(&face.code((own as u16, letters)).to_be_bytes()));
            }
        }
        self.content.end_text();
    }
}

impl Face {
    fn new(name: &'static [u8], weight: usize) -> Self {
        Self { name: Name(name), font: &TYPEFACES[weight], glyphs: vec![(0, String::new())] }
    }

    fn code(&mut self, glyph: (u16, String)) -> u16 {
        let known = self.glyphs.iter().position(|known| *known == glyph);
        known.unwrap_or_else(|| {
            self.glyphs.push(glyph);
            self.glyphs.len() - 1
        }) as u16
    }

    fn embed(&self, pdf: &mut Pdf, id: Ref, next: &mut Ref) -> Result<(), Box<dyn Error>> {
        let [descendant, descriptor, file, texts, numbers] = [(); 5].map(|()| next.bump());
        pdf.type0_font(id)
            .base_font(self.name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(texts);
        let Typeface { data, glyphs: sizes, metrics, .. } = self.font;
        let width = |glyph: u16| match glyph {
            0 => 1000.0,
            _ => sizes.advance_width(GlyphId::new(glyph.into())).unwrap_or(0.0),
        };
        let mut font = pdf.cid_font(descendant);
        font.subtype(CidFontType::Type2)
            .base_font(self.name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(numbers);
        font.widths().consecutive(0, self.glyphs.iter().map(|&(glyph, _)| width(glyph)));
        font.finish();
        let mut subset = GlyphRemapper::new();
        let renumbered =
            self.glyphs.iter().flat_map(|&(glyph, _)| subset.remap(glyph).to_be_bytes());
        pdf.stream(numbers, &renumbered.collect::<Vec<u8>>());
        let bounds = metrics.bounds.unwrap_or_default();
        pdf.font_descriptor(descriptor)
            .name(self.name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max))
            .italic_angle(0.0)
            .ascent(metrics.ascent)
            .descent(metrics.descent)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent))
            .stem_v(80.0)
            .font_file2(file);
        let subset = subsetter::subset(data, 0, &subset).map_err(|cause| cause.to_string())?;
        pdf.stream(file, &compress_to_vec_zlib(&subset, COMPRESSION)).filter(Filter::FlateDecode);
        let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        for (code, (_, text)) in (0..).zip(&self.glyphs).filter(|(_, (_, text))| !text.is_empty()) {
            map.pair_with_multiple(code, text.chars());
        }
        pdf.cmap(texts, &map.finish());
        Ok(())
    }
}
