//! Reading variant and strategy files: finding them, `extends`, `+key=value`, and errors that point
//! at a line.

mod catalogue;
mod fields;
mod layers;
mod node;
mod number;
mod overrides;
mod problem;
pub mod schema;
mod source;

pub(crate) use catalogue::built_in;
pub use catalogue::{Catalogue, Listing};
pub use fields::{Fields, latest};
pub use layers::Document;
pub use node::{Node, Table, Value, key_form};
pub use number::{parse_bytes, parse_chance, parse_count};
pub use problem::{Problem, Problems};
pub use source::{Place, Source, saved};
