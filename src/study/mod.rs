//! Design studies: the same measures of several variants, by one expert.

mod builder;
mod design;
mod goal;
mod plan;
mod planned;
mod players;
mod results;
mod sheets;
mod subject;
mod surface;
mod tallies;
mod variant_study;

pub use builder::{Kind, MAX_CANDIDATES, Study};
pub use design::{Design, DesignSearch, Limit};
pub use goal::{Goal, Want};
pub use plan::{Plan, Request};
pub use planned::Planned;
pub use players::PlayerRecord;
pub use results::{StudyResults, VariantFigures};
pub use subject::{Subject, other_models};
pub use surface::{Surface, turned_knobs};
pub use tallies::{Layout, StudyTallies};
use variant_study::{Resources, VariantStudy};
