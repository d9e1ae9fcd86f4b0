//! The languages other than English, and their translations.

use std::sync::{LazyLock, OnceLock};

use polib::message::MessageView;
use quizhall_core::language::Catalogue;

/// A line for each language: its tag, its file, and which of a plural's forms a count takes.
static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| {
    vec![
        Source::new("de", include_str!("../../../../../locales/de/server.po"), |count| usize::from(count != 1)),
        Source::new("fr", include_str!("../../../../../locales/fr/server.po"), |count| usize::from(count > 1)),
    ]
});

struct Source {
    tag: &'static str,
    file: &'static str,
    plural_form: fn(u64) -> usize,
    /// It is read when someone first asks for the language.
    catalogue: OnceLock<Catalogue>,
}

impl Source {
    fn new(tag: &'static str, file: &'static str, plural_form: fn(u64) -> usize) -> Self {
        Self { tag, file, plural_form, catalogue: OnceLock::new() }
    }

    fn read(&self) -> Catalogue {
        let parsed = polib::po_file::parse_from_reader(self.file.as_bytes())
            .inspect_err(|cause| tracing::error!(language = self.tag, %cause, "a catalogue cannot be read"));
        let messages = parsed.iter().flat_map(|file| file.messages()).filter(|message| !message.is_fuzzy());
        Catalogue::new(self.tag, messages.map(|message| (message.msgid().to_owned(), forms(message))), self.plural_form)
    }
}

fn forms(message: &dyn MessageView) -> Vec<String> {
    match message.msgstr() {
        Ok(only) => vec![only.to_owned()],
        Err(_) => message.msgstr_plural().cloned().unwrap_or_default(),
    }
}

pub fn tags() -> impl Iterator<Item = &'static str> {
    SOURCES.iter().map(|source| source.tag)
}

pub fn find(tag: &str) -> Option<&'static Catalogue> {
    let source = SOURCES.iter().find(|source| source.tag.eq_ignore_ascii_case(tag))?;
    Some(source.catalogue.get_or_init(|| source.read()))
}
