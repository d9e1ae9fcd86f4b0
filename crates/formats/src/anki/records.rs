//! Lines of separated fields. Unlike in a CSV reader, a quotation mark that encloses no whole field is text, so it
//! cannot swallow the notes after it.

/// No note type comes near this. The last field takes the rest of the line.
const MAX_FIELDS: usize = 500;

pub struct Record {
    pub line: usize,
    pub fields: Vec<String>,
}

impl Record {
    /// Up to its last field that is not empty.
    pub fn width(&self) -> usize {
        self.fields.iter().rposition(|field| !field.trim().is_empty()).map_or(0, |last| last + 1)
    }

    pub fn names_columns(&self) -> bool {
        let names = self.fields.iter().take(2).map(|field| field.trim().to_lowercase());
        names.eq(["front", "back"])
    }
}

pub struct Records<'a> {
    rest: &'a str,
    separator: char,
    line: usize,
}

impl<'a> Records<'a> {
    /// `text` has line feeds for its line ends.
    pub fn new(text: &'a str, separator: char, first_line: usize) -> Self {
        Self { rest: text, separator, line: first_line }
    }

    /// The length of the quoted field that comes next, if one does.
    fn quoted_length(&self) -> Option<usize> {
        let mut inside = self.rest.strip_prefix('"')?;
        loop {
            let (_, after) = inside.split_once('"')?;
            match after.strip_prefix('"') {
                Some(more) => inside = more,
                None => {
                    let ends_field = after.is_empty() || after.starts_with([self.separator, '\n']);
                    return ends_field.then_some(self.rest.len() - after.len());
                }
            }
        }
    }

    /// The next field, and whether its record has more.
    fn field(&mut self, separator: char) -> (String, bool) {
        let quoted = self.quoted_length();
        let length = quoted.or_else(|| self.rest.find([separator, '\n'])).unwrap_or(self.rest.len());
        let (written, rest) = self.rest.split_at(length);
        let mut rest = rest.chars();
        let has_more = rest.next().is_some_and(|end| end != '\n');
        self.rest = rest.as_str();
        self.line += written.matches('\n').count() + usize::from(!has_more);
        let text = if quoted.is_some() { written[1..length - 1].replace("\"\"", "\"") } else { written.to_owned() };
        (text, has_more)
    }
}

/// A line such as `#include`, a tab and its meaning is a note, which Anki would drop unannounced.
pub fn is_comment(line: &str) -> bool {
    line.starts_with('#') && !line.trim_end().contains('\t')
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while !self.rest.is_empty() {
            let (line, after) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            if line.is_empty() || is_comment(line) {
                (self.rest, self.line) = (after, self.line + 1);
                continue;
            }
            let (mut record, mut has_more) = (Record { line: self.line, fields: Vec::new() }, true);
            while has_more {
                let (field, more) = self.field(if record.fields.len() < MAX_FIELDS { self.separator } else { '\n' });
                if record.fields.len() <= MAX_FIELDS {
                    record.fields.push(field);
                }
                has_more = more;
            }
            if record.width() > 0 {
                return Some(record);
            }
        }
        None
    }
}
