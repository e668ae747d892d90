//! The fonts of a PNG: the embedded one, and the system's for the characters that it lacks.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex};

use resvg::usvg::{self, FontdbResolver, fontdb};

use super::drawing::{Drawing, Outline, Shape};
use super::style::TYPEFACES;
use crate::progress::locked;
use crate::text::joined;

/// It has no width, and keeps its neighbours from joining.
pub const NON_JOINER: char = '\u{200c}';
/// The characters that a warning names.
const MAX_NAMED_CHARACTERS: usize = 8;

static EMBEDDED: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(embedded));
static WITH_SYSTEM: LazyLock<FontdbResolver> = LazyLock::new(|| FontdbResolver::new(with_system));
/// The characters that were drawn as boxes. They depend on the machine, so they are kept out of a
/// run's own warnings.
static UNDRAWN: Mutex<BTreeSet<char>> = Mutex::new(BTreeSet::new());

fn embedded() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    TYPEFACES.iter().for_each(|face| fonts.load_font_data(face.data.into()));
    fonts
}

/// A browser does not list its fonts.
#[cfg_attr(target_family = "wasm", expect(unused_mut))]
fn with_system() -> fontdb::Database {
    let mut fonts = embedded();
    #[cfg(not(target_family = "wasm"))]
    fonts.load_system_fonts();
    fonts
}

/// Sets a drawing's text. Listing the system's fonts is slow, so that is done only if the
/// text needs them.
pub fn typeset(drawing: &Drawing) -> Result<usvg::Tree, usvg::Error> {
    let parse = |drawing: &Drawing, font: &FontdbResolver| {
        let resolvers = usvg::Resolvers { font, ..usvg::Resolvers::default() };
        usvg::Tree::from_str(&drawing.svg(), &usvg::Options::default(), &resolvers)
    };
    let tree = parse(drawing, &EMBEDDED)?;
    if missing_characters(tree.root()).is_empty() {
        return Ok(tree);
    }
    let tree = parse(&drawing.changed(break_ligatures), &WITH_SYSTEM)?;
    locked(&UNDRAWN).extend(missing_characters(tree.root()));
    Ok(tree)
}

/// usvg takes a character from another font only if both fonts set the line in as many glyphs, which
/// a ligature such as "fi" upsets.
fn break_ligatures(shape: &mut Shape) {
    if let Outline::Text(_, words, _) = &mut shape.outline
        && words.chars().any(|c| TYPEFACES[0].characters.map(c).is_none())
    {
        *words = words.replace('f', &format!("f{NON_JOINER}"));
    }
}

fn missing_characters(group: &usvg::Group) -> Vec<char> {
    let mut missing = Vec::new();
    for node in group.children() {
        match node {
            usvg::Node::Group(inner) => missing.extend(missing_characters(inner)),
            usvg::Node::Text(text) => {
                let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
                // Glyph 0 of any font is the box that stands for a character which it lacks.
                missing.extend(
                    glyphs.filter(|glyph| glyph.id.0 == 0).flat_map(|glyph| glyph.text.chars()),
                );
            }
            _ => {}
        }
    }
    missing
}

/// A warning, if a PNG that this process has drawn shows a box for some character.
pub fn font_warning() -> Option<String> {
    let undrawn = locked(&UNDRAWN);
    if undrawn.is_empty() {
        return None;
    }
    let named =
        undrawn.iter().take(MAX_NAMED_CHARACTERS).map(|&c| format!("{c} (U+{:04X})", u32::from(c)));
    let more = if undrawn.len() > MAX_NAMED_CHARACTERS { " and others" } else { "" };
    Some(format!(
        "the PNG and PDF files show boxes for {}{more}, because no font on this machine could draw them. \
         Install a font that has them, such as one of the Noto family, or use the SVG charts, \
         which keep the text.",
        joined(named, ", ")
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_that_needs_another_font_has_a_glyph_for_each_letter() {
        let mut drawing = Drawing::new([100.0, 30.0]);
        drawing.text("fi 王室", super::super::style::BODY, [0.0, 20.0]);
        let tree = typeset(&drawing).unwrap();
        let usvg::Node::Text(text) = &tree.root().children()[1] else { panic!("it is text") };
        let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
        let letters = glyphs.map(|glyph| glyph.text.replace(NON_JOINER, ""));
        assert_eq!(joined(letters.filter(|letter| !letter.is_empty()), "|"), "f|i| |王|室");
    }
}
