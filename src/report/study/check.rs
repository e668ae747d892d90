//! What a study says of its trained expert's check.

use super::Subject;
use crate::measures::balance::EXPERT_CHECK;
use crate::strategy::LEAST_WINS;
use crate::text::{counted, grouped, listed};

/// More failures than this are named without their reasons, which `balance.csv` has.
const MOST_EXPLAINED: usize = 3;

/// The variants that have the expert's figures.
pub fn with_expert<'a>(subjects: &[Subject<'a>]) -> Vec<Subject<'a>> {
    subjects.iter().copied().filter(Subject::has_expert).collect()
}

pub fn warnings(subjects: &[Subject<'_>]) -> Vec<String> {
    let faults =
        subjects.iter().filter_map(|subject| Some((subject.label(), subject.expert_fault()?)));
    let faults: Vec<_> = faults.collect();
    let mut warnings: Vec<String> = faults
        .iter()
        .take(MOST_EXPLAINED)
        .map(|(label, fault)| format!("{label} has people's figures only: {fault}."))
        .collect();
    if let Some(others @ [_, ..]) = faults.get(MOST_EXPLAINED..) {
        let count = counted(others.len() as u64, "other variant");
        warnings.push(format!("So have {count}, for the reasons in balance.csv."));
    }
    if let Some(last) = warnings.last_mut() {
        *last += " For the expert's figures, solve the game with `--yardstick perfect`, use fewer \
                  pieces, or train for longer with `--budget`.";
    }
    let unchecked = subjects.iter().filter(|subject| subject.is_unchecked());
    let unchecked = listed(unchecked.map(Subject::label), "and");
    if !unchecked.is_empty() {
        warnings.push(format!(
            "On {unchecked}, the trained expert was not checked against perfect play. Its intervals \
             cover only the dice, so no difference in its figures is marked."
        ));
    }
    warnings
}

/// How the experts that passed did.
pub fn findings(subjects: &[Subject<'_>]) -> Vec<String> {
    let results = subjects.iter().filter(|subject| subject.duels.trial.is_some());
    let results = results.filter_map(|subject| Some((subject.get(&EXPERT_CHECK)?.value, subject)));
    let is_one = results.clone().count() == 1;
    let worst = results.min_by(|a, b| a.0.total_cmp(&b.0)).and_then(|(wins, subject)| {
        Some(format!(
            "A bot that was trained in the same way won {} of its games against perfect play on {}{}. \
             The expert's intervals are widened by the errors that it made there.",
            EXPERT_CHECK.brief(wins),
            subject.checked_on()?,
            if is_one { "" } else { ", which was the worst of the checks" }
        ))
    });
    let retrained = subjects.iter().filter_map(|subject| {
        let spec = subject.duels.check?.spec;
        let budget = grouped(spec.training(subject.variant.rules()).budget);
        (spec.effort > subject.plan.expert?.effort)
            .then(|| format!("{budget} positions on {}", subject.label()))
    });
    let retrained = listed(retrained, "and");
    let retrained = (!retrained.is_empty()).then(|| {
        format!("After failing its check, the expert was trained again, with {retrained}.")
    });
    worst.into_iter().chain(retrained).collect()
}

pub fn method() -> String {
    format!(
        "A trained expert is checked. A bot that is trained in the same way on as many pieces as can \
         be solved quickly must win {:.0}% of its games against perfect play, and the expert's own \
         choices must hold up under a look one roll further ahead. The study is repeated on the \
         smaller game with both players, and each interval is widened by how far their figures differ.",
        100.0 * LEAST_WINS
    )
}
