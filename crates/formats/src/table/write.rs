use csv::{QuoteStyle, Terminator, WriterBuilder};
use rust_xlsxwriter::{Format, FormatAlign, Workbook, XlsxError};

use super::formula::guarded;
use crate::Unwritable;

/// The most that a workbook's cell holds, in UTF-16 units.
pub const MAX_CELL_CHARS: usize = 32_767;

#[derive(Debug, Clone, PartialEq)]
pub enum Value {
    /// Empty for a blank cell.
    Text(String),
    Number(f64),
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl<T: Into<Self>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Text(String::new()), Into::into)
    }
}

/// UTF-8 with the byte order mark that Excel needs. Text that could run as a formula gets an apostrophe before it.
pub fn write_csv(rows: impl IntoIterator<Item = Vec<Value>>) -> Result<Vec<u8>, Unwritable> {
    // Every text is in quotes, even `02`, which the CSV library would leave bare as a number. Without them LibreOffice
    // would also split at semicolons and tabs.
    let mut writer = (WriterBuilder::new().quote_style(QuoteStyle::Never).terminator(Terminator::CRLF))
        .flexible(true)
        .from_writer(Vec::from("\u{feff}"));
    for row in rows {
        let fields = row.iter().map(|value| match value {
            Value::Text(text) => format!("\"{}\"", guarded(text).replace('"', "\"\"")),
            Value::Number(number) => number.to_string(),
        });
        writer.write_record(fields).map_err(Unwritable::because)?;
    }
    writer.into_inner().map_err(Unwritable::because)
}

/// A workbook of one sheet, whose first row is its header. Text cells are formatted as text, and stay so when edited.
pub fn write_workbook(sheet_name: &str, rows: impl IntoIterator<Item = Vec<Value>>) -> Result<Vec<u8>, Unwritable> {
    workbook(sheet_name, rows).map_err(Unwritable::because)
}

fn workbook(sheet_name: &str, rows: impl IntoIterator<Item = Vec<Value>>) -> Result<Vec<u8>, XlsxError> {
    let top = Format::new().set_align(FormatAlign::Top);
    let body = top.clone().set_num_format("@").set_text_wrap();
    let header = body.clone().set_bold();
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name(sheet_name)?.set_freeze_panes(1, 0)?;
    for (row, values) in (0..).zip(rows) {
        for (column, value) in (0..=u16::MAX).zip(values) {
            match value {
                Value::Text(text) if text.is_empty() => continue,
                Value::Text(text) => sheet.write_with_format(row, column, text, if row == 0 { &header } else { &body }),
                Value::Number(number) => sheet.write_with_format(row, column, number, &top),
            }?;
        }
    }
    sheet.set_autofit_max_row(200).set_autofit_max_width(400).autofit();
    workbook.save_to_buffer()
}
