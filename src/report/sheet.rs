//! Rows of figures, as a CSV file.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use super::phrase::fixed;
use crate::error::Result;
use crate::host::files;
pub use crate::measures::Row;
use crate::measures::{Cell, Sheet};

/// Never three, which a German spreadsheet would read as thousands.
const DECIMALS: usize = 6;
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// Which spreadsheets a CSV file is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    #[default]
    Commas,
    /// With decimal commas.
    Semicolons,
}

impl Dialect {
    pub fn delimiter(self) -> u8 {
        if self == Self::Commas { b',' } else { b';' }
    }

    pub fn writer(self) -> csv::WriterBuilder {
        let mut builder = csv::WriterBuilder::new();
        builder.delimiter(self.delimiter());
        builder
    }

    pub fn number(self, value: f64) -> String {
        fixed(value, DECIMALS).replace('.', if self == Self::Commas { "." } else { "," })
    }
}

impl Sheet {
    pub(crate) fn write(&self, folder: &Path, dialect: Dialect) -> Result<()> {
        files::replace(&folder.join(format!("{}.csv", self.name)), |file| {
            file.write_all(&self.to_csv(dialect)?)
        })
    }

    pub(crate) fn to_csv(&self, dialect: Dialect) -> std::io::Result<Vec<u8>> {
        let mut writer = dialect.writer().from_writer(Vec::new());
        if !self.rows.is_empty() {
            writer.write_record(self.columns())?;
        }
        self.rows.iter().try_for_each(|row| {
            writer.write_record(row.cells().map(|value| cell(value, dialect)))
        })?;
        let bytes = writer.into_inner().map_err(csv::IntoInnerError::into_error)?;
        // Excel reads accents rightly only after a byte-order mark, which some other readers trip
        // on.
        Ok(if bytes.is_ascii() { bytes } else { [BYTE_ORDER_MARK.as_bytes(), &bytes].concat() })
    }
}

pub fn cell(value: &Cell, dialect: Dialect) -> String {
    match value {
        Cell::Empty => String::new(),
        // A swept value is kept as the text that was typed, and is a number to a spreadsheet all
        // the same.
        Cell::Text(text) if dialect == Dialect::Semicolons && is_number(text) => {
            text.replace('.', ",")
        }
        Cell::Text(text) => inert(text).into(),
        Cell::Number(number) => dialect.number(*number),
        Cell::Count(count) => count.to_string(),
        Cell::Flag(flag) => flag.to_string(),
    }
}

/// Whether all of the text is a number or a percentage, such as `-0.125` or `12.5%`.
fn is_number(text: &str) -> bool {
    text.strip_suffix('%').unwrap_or(text).parse().is_ok_and(f64::is_finite)
}

/// Text that a spreadsheet will not take for a formula.
pub fn inert(text: &str) -> Cow<'_, str> {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_is_wholly_a_number_follows_the_dialect_and_labels_do_not() {
        let texts =
            ["0.125", "-1.5", "12.5%", "7", "random+blunder=0.5", "1.2.3", "-1.5+2", "-inf"];
        let sheet = Sheet::new("effects", texts.map(|text| Row::default().with("value", text)));
        let csv =
            |dialect| String::from_utf8(sheet.to_csv(dialect).unwrap()).unwrap().replace('\n', " ");
        assert_eq!(
            csv(Dialect::Semicolons),
            "value 0,125 -1,5 12,5% 7 random+blunder=0.5 1.2.3 '-1.5+2 '-inf "
        );
        assert_eq!(
            csv(Dialect::Commas),
            "value 0.125 '-1.5 12.5% 7 random+blunder=0.5 1.2.3 '-1.5+2 '-inf "
        );
        assert_eq!(sheet.to_json()[0]["value"], "0.125");
    }
}
