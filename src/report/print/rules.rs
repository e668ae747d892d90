//! One page of rules, for someone who has never played.

use itertools::Itertools;

use super::{MARGIN, Paper, blank_page, head};
use crate::report::charts::drawing::Drawing;
use crate::report::charts::style::{BODY, STRONG};
use crate::variant::Variant;

/// The sizes of text to try, from about 11 points down to about 6.
const EMS: [f64; 8] = [15.5, 14.5, 13.5, 12.5, 11.5, 10.5, 9.5, 8.5];
const AIM: &str = "This is a race for two players, light and dark. Each moves their pieces along \
                   their own route, which is drawn on the board, and tries to bring them home \
                   first.";
const WORDS: &str = "A piece beside the board that has yet to start is waiting. Each square along \
                     its route is one step, and the board shows their numbers. Past the last \
                     square it is home, and stays off the board. A rosette is a square with a \
                     flower.";
const TURN: &str = "Take turns. On your turn, throw for a roll and move one of your pieces that \
                    many steps. Put a waiting piece on the board, or move one that is already \
                    there. The details follow.";

fn topics(variant: &Variant) -> Vec<(&'static str, String)> {
    let mut topics: Vec<_> = [("The game", AIM), ("Words", WORDS), ("A turn", TURN)]
        .map(|(topic, words)| (topic, words.to_owned()))
        .into();
    topics.extend(variant.for_players());
    topics.extend((!variant.source().is_empty()).then(|| ("Source", variant.source().into())));
    topics
}

/// The text at one size, on a sheet that is as long as it needs.
fn typeset(variant: &Variant, width: f64, em: f64) -> Drawing {
    let topics = topics(variant);
    let left =
        MARGIN + f64::from(STRONG.with_em(em).widest(topics.iter().map(|(topic, _)| topic))) + em;
    let mut sheet = Drawing::new([width, 0.0]);
    head(&mut sheet, &format!("How to play {}", variant.label()));
    let mut y = MARGIN + 36.0;
    let description =
        [("", variant.description().to_owned())].into_iter().filter(|(_, words)| !words.is_empty());
    for (topic, words) in description.chain(topics) {
        let x = if topic.is_empty() { MARGIN } else { left };
        y += 0.6 * em;
        sheet.text(topic, STRONG.with_em(em), [MARGIN, y + 1.3 * em]);
        for line in BODY.with_em(em).wrap_to(&words, (width - MARGIN - x) as i32, usize::MAX).lines
        {
            y += 1.3 * em;
            sheet.text(&line, BODY.with_em(em), [x, y]);
        }
    }
    Drawing { size: [width, y], ..sheet }
}

pub fn page(variant: &Variant, paper: Paper) -> Drawing {
    let size @ [width, height] = paper.size();
    let settings = EMS.into_iter().map(|em| typeset(variant, width, em));
    let sheet = settings.find_or_last(|sheet| sheet.size[1] <= height - MARGIN);
    let sheet = sheet.expect("there are sizes to try");
    let mut page = blank_page(size);
    // Rules that are longer still are shrunk whole, rather than cut off.
    page.place(&sheet, ((height - MARGIN) / sheet.size[1]).min(1.0), [0.0; 2]);
    page
}
