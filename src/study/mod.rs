//! Design studies: the same measures of several variants, by one expert.

mod audit;
mod builder;
mod design;
mod explanation;
mod forecast;
mod goal;
#[cfg(feature = "reports")]
mod kept;
mod plan;
mod planned;
mod players;
mod results;
mod sheets;
mod side_duels;
mod subject;
mod surface;
mod tallies;
mod variant_study;

pub use builder::Study;
use design::DesignSearch;
pub use explanation::Explanation;
pub use goal::{Goal, Want};
use plan::{Plan, Request};
pub use results::{StudyResults, VariantFigures};
pub use subject::Subject;
pub use tallies::{Layout, StudyTallies};
use variant_study::{Resources, VariantStudy};
#[cfg(feature = "reports")]
pub use {
    audit::Usage,
    builder::Kind,
    design::{Design, Limit},
    explanation::{EFFECTS, Measured, RuleAccount},
    planned::Planned,
    players::PlayerRecord,
    subject::{headlines, lead_skill, other_models},
    surface::{Surface, turned_knobs},
};
