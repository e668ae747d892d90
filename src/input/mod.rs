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

pub use catalogue::Catalogue;
#[cfg(feature = "cli")]
pub use catalogue::Listing;
pub(crate) use catalogue::built_in;
pub use fields::{Fields, latest};
pub use layers::Document;
#[cfg(feature = "app")]
pub use node::key_form;
pub use node::{Node, Table, Value};
#[cfg(feature = "app")]
pub use number::parse_count;
#[cfg(feature = "cli")]
pub use number::{parse_bytes, parse_chance};
pub use problem::{Problem, Problems};
pub use source::{Place, Source, saved};
#[cfg(feature = "cli")]
pub use source::{decode, unfenced_lines};
