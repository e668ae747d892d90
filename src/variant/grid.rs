//! Every combination of some knobs.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Knob;
use crate::error::{Error, Result};
use crate::stats::Estimate;
use crate::text::{grouped, joined, printable};
use crate::variant::Variant;

const MOST_VARIANTS: usize = 1000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grid {
    pub knobs: Vec<Knob>,
    /// By variant, each knob's value.
    pub cells: Vec<Vec<usize>>,
    /// Combinations that are no game, each with the reason.
    pub skipped: Vec<(String, String)>,
}

/// A variant's place in a sweep.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Varied {
    /// The label of the variant that was varied.
    pub base: String,
    /// Each knob's key and value.
    pub values: Vec<(String, String)>,
    pub caption: String,
}

impl Grid {
    /// The place of the variant with this number. Its caption names only the knobs that have
    /// several values, and only by value where that is a word that speaks for itself.
    pub fn varied(&self, base: &str, variant: usize) -> Varied {
        let settings = self.knobs.iter().zip(&self.cells[variant]);
        let settings = settings.filter_map(|(knob, &value)| Some((knob, knob.values.get(value)?)));
        let part = |(knob, value): (&Knob, &String)| match knob.key.as_str() {
            "route" | "dice" | "board" | "exit" => value.clone(),
            key => format!("{key}={value}"),
        };
        let turned = settings.clone().filter(|(knob, _)| knob.values.len() > 1);
        let caption = match joined(turned.map(part), ", ") {
            caption if caption.is_empty() => joined(settings.clone().map(part), ", "),
            caption => caption,
        };
        let values = settings.map(|(knob, value)| (knob.key.clone(), value.clone())).collect();
        Varied { base: base.into(), values, caption }
    }

    pub fn new(base: &Variant, knobs: Vec<Knob>) -> Result<(Self, Vec<Variant>)> {
        let label = base.label();
        Knob::check_all(&knobs)?;
        let size = knobs.iter().fold(1_usize, |size, knob| size.saturating_mul(knob.values.len()));
        if size > MOST_VARIANTS {
            let [size, most] = [size, MOST_VARIANTS].map(grouped);
            return Err(Error::input(format!(
                "the grid has {size} variants, and the limit is {most}: `urlab design` searches \
                 larger spaces"
            )));
        }
        let mut cells = Vec::new();
        let mut skipped = Vec::new();
        let mut variants = Vec::new();
        let mut first_error = None;
        for cell in knobs.iter().map(|knob| 0..knob.values.len()).multi_cartesian_product() {
            let settings: String =
                knobs.iter().zip(&cell).map(|(knob, &value)| knob.setting(value)).collect();
            match base.overridden(&settings) {
                Ok(variant) => {
                    cells.push(cell);
                    variants.push(variant.labelled(&format!("{label}{}", printable(&settings))));
                }
                Err(error) => {
                    skipped.push((format!("{label}{settings}"), error.headline().into()));
                    first_error.get_or_insert(error);
                }
            }
        }
        if let Some(error) = first_error.filter(|_| variants.is_empty()) {
            return Err(error.within("no combination is a game"));
        }
        let grid = Self { knobs, cells, skipped };
        for (number, variant) in variants.iter_mut().enumerate() {
            variant.varied = Some(grid.varied(label, number).into());
        }
        Ok((grid, variants))
    }

    /// A figure's mean over the variants with these knobs at these values, given the figure by
    /// variant.
    ///
    /// Only settings of the other knobs that go with every value of these count, so that like is
    /// compared with like. Variants share their dice, so the interval is as wide as if their errors
    /// all went the same way.
    pub fn mean(&self, figures: &[Option<Estimate>], fixed: &[(usize, usize)]) -> Option<Estimate> {
        let measured =
            || self.cells.iter().zip(figures).filter_map(|(cell, figure)| Some((cell, (*figure)?)));
        let split = |cell: &[usize], wanted: bool| -> Vec<usize> {
            (0..cell.len())
                .filter(|&knob| fixed.iter().any(|&(other, _)| other == knob) == wanted)
                .map(|knob| cell[knob])
                .collect()
        };
        let mut counts = std::collections::BTreeMap::<Vec<usize>, usize>::new();
        measured().for_each(|(cell, _)| *counts.entry(split(cell, false)).or_default() += 1);
        let fullest = counts.values().max()?;
        let counted = measured().filter(|(cell, _)| {
            fixed.iter().all(|&(knob, value)| cell[knob] == value)
                && counts[&split(cell, false)] == *fullest
        });
        Estimate::cautious_mean(counted.map(|(_, figure)| figure))
    }
}
