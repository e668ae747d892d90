//! The rules for someone who has never played, with an example and tips.

use super::trial::Trial;
use super::{MARGIN, Paper, Style, blank_page, head};
use crate::game::{MarkerKind, Seat, Turn};
use crate::report::charts::drawing::Drawing;
use crate::report::charts::style::{BODY, Font, MUTED, STRONG};
use crate::report::picture::{NAVY, Picture};
use crate::text::{counted, listed};
use crate::variant::Variant;

/// About 10 points.
const EM: f64 = 14.0;
const LINE: f64 = 1.35 * EM;
/// The room for a topic, to the left of its sentences.
const INDENT: f64 = 112.0;
const TALLEST_PICTURE: f64 = 260.0;
const AIM: &str =
    "Race your pieces along your route, and bring them home before your opponent does.";
const BOARD: &str = "Your pieces wait beside the board until they enter it at your dot. Follow your \
                     arrows from there: each square is one step. A piece that passes the last square \
                     is home, and stays there. A square with a flower is a rosette.";
const TURN: &str = "Take turns. On yours, throw for a roll and play it with one piece.";

/// Pages that are filled from the top.
struct Book {
    paper: Paper,
    pages: Vec<Drawing>,
    top: f64,
}

impl Book {
    /// The page that has room for this height, and where that room starts.
    fn room(&mut self, height: f64) -> (&mut Drawing, f64) {
        if self.top + height > self.paper.size()[1] - MARGIN {
            self.pages.push(blank_page(self.paper.size()));
            self.top = MARGIN;
        }
        self.top += height;
        (self.pages.last_mut().expect("there is a first page"), self.top - height)
    }

    fn width(&self) -> f64 {
        self.paper.size()[0] - 2.0 * MARGIN
    }

    /// `below` is the height of what must follow it on the same page.
    fn heading(&mut self, words: &str, below: f64) {
        let (page, top) = self.room(2.2 * LINE + below);
        page.text(words, STRONG.with_em(1.25 * EM).coloured(NAVY), [MARGIN, top + 1.8 * LINE]);
        self.top -= below;
    }

    fn write(&mut self, topic: &str, indent: f64, words: &str, font: Font) {
        let lines = font.wrap_to(words, (self.width() - indent) as i32, usize::MAX).lines;
        for (line, topic) in lines.iter().zip([topic].into_iter().chain(std::iter::repeat(""))) {
            let (page, top) = self.room(LINE);
            page.text(topic, STRONG.with_em(EM), [MARGIN, top + EM]);
            page.text(line, font, [MARGIN + indent, top + EM]);
        }
        self.top += 0.3 * LINE;
    }

    fn paragraph(&mut self, words: &str) {
        self.write("", 0.0, words, BODY.with_em(EM));
    }

    fn aside(&mut self, words: &str) {
        self.write("", 0.0, words, BODY.with_em(0.9 * EM).coloured(MUTED));
    }

    fn example(&mut self, Picture(picture): Picture, words: &str) {
        let scale = (self.width() / picture.size[0]).min(TALLEST_PICTURE / picture.size[1]);
        let height = scale * picture.size[1];
        self.heading("An example turn", height + 3.0 * LINE);
        let (page, top) = self.room(height);
        page.place(&picture, scale, [(page.size[0] - scale * picture.size[0]) / 2.0, top]);
        self.paragraph(words);
    }
}

fn components(variant: &Variant) -> String {
    let rules = variant.rules();
    let mut parts = vec!["the board".to_owned()];
    for seat in Seat::BOTH {
        parts.push(counted(rules.track(seat).pieces(), &format!("{seat} piece")));
    }
    for marker in rules.markers() {
        if let MarkerKind::Tokens { token } = marker.definition().kind {
            let count: u8 = Seat::BOTH.map(|seat| rules.most_markers(seat)[marker]).iter().sum();
            parts.push(counted(count, &format!("{token} token")));
        }
    }
    parts.extend((rules.counters() > 0).then(|| counted(rules.counters(), "counter")));
    parts.push("coins or dice to throw".into());
    format!("You need {}.", listed(parts, "and"))
}

pub fn pages(variant: &Variant, style: Style, trial: &Trial) -> Vec<Drawing> {
    let mut first = blank_page(style.paper.size());
    head(&mut first, &format!("How to play {}", variant.label()));
    let mut book = Book { paper: style.paper, pages: vec![first], top: MARGIN + 36.0 };
    variant.own_description().into_iter().for_each(|words| book.paragraph(words));
    let time = trial.minutes.map(|minutes| {
        format!(", in about {}", counted(minutes.round().max(1.0) as u64, "minute"))
    });
    book.paragraph(&format!("For two players{}.", time.unwrap_or_default()));
    for (heading, words) in [
        ("Components", &*components(variant)),
        ("The aim", AIM),
        ("The board", BOARD),
        ("How to play", TURN),
    ] {
        book.heading(heading, 2.0 * LINE);
        book.paragraph(words);
    }
    for (topic, words) in variant.for_players() {
        book.write(topic, INDENT, &words, BODY.with_em(EM));
    }
    // Tips may name steps, which the example's picture then numbers.
    let names_steps = trial.tips.iter().flat_map(|(_, tips)| tips).any(|tip| tip.contains("step "));
    if let Some((position, roll, moves)) = &trial.example {
        let turn = Turn::new(variant.rules(), position, *roll);
        let [blue, red] = moves.map(|choice| {
            let with = turn
                .rules()
                .has_hand()
                .then(|| format!(", with the {}", turn.roll_of(choice).value()));
            turn.summary(choice).to_lowercase() + &with.unwrap_or_default()
        });
        let words = format!(
            "You are light, and have rolled {}. Each dot marks a piece that you can play, and the \
             ring of its colour shows where it lands. Blue: {blue}. Red: {red}.",
            turn.rolls_in_words()
        );
        let style = Style { coordinates: style.coordinates || names_steps, ..style };
        book.example(style.picture(variant).with_turn(&turn, *moves), &words);
    }
    if let Some((pieces, tips)) = &trial.tips {
        book.heading("Tips", (3 + 2 * tips.len()) as f64 * LINE);
        book.paragraph(
            "When you have a choice, go down this list, and skip a tip that does not apply.",
        );
        if names_steps && trial.example.is_some() {
            book.paragraph("The picture of the example turn numbers the steps.");
        }
        for (number, tip) in (1..).zip(tips) {
            book.write(&format!("{number}."), 2.0 * EM, tip, BODY.with_em(EM));
        }
        book.aside(&format!(
            "These tips did best against perfect play with {} a side.",
            counted(*pieces, "piece")
        ));
    }
    if !variant.source().is_empty() {
        book.write("Source", INDENT, variant.source(), BODY.with_em(0.9 * EM).coloured(MUTED));
    }
    book.pages
}
