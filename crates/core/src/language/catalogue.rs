use std::collections::HashMap;

/// One language's translations.
#[derive(Debug)]
pub struct Catalogue {
    tag: String,
    translations: HashMap<String, Translation>,
    plural_form: fn(u64) -> usize,
}

#[derive(Debug)]
struct Translation {
    forms: Vec<String>,
    /// The first form with its doubled braces made single, where it has any: a message without values is not filled in.
    unescaped: Option<String>,
}

impl Catalogue {
    /// A message is its English text (a plural's singular) and its translated forms, of which `plural_form` picks one
    /// for a count. A message with an empty form is untranslated, as in gettext.
    pub fn new(
        tag: impl Into<String>,
        messages: impl IntoIterator<Item = (String, Vec<String>)>,
        plural_form: fn(u64) -> usize,
    ) -> Self {
        let translated = messages.into_iter().filter(|(_, forms)| !forms.iter().any(String::is_empty));
        let translations = translated.map(|(english, forms)| {
            let escaped = forms.first().filter(|form| form.contains("{{") || form.contains("}}"));
            let unescaped = escaped.map(|form| form.replace("{{", "{").replace("}}", "}"));
            (english, Translation { forms, unescaped })
        });
        Self { tag: tag.into(), translations: translations.collect(), plural_form }
    }

    /// As in `Content-Language`.
    pub fn tag(&self) -> &str {
        &self.tag
    }

    pub(super) fn english_texts(&self) -> impl Iterator<Item = &str> {
        self.translations.keys().map(String::as_str)
    }

    pub(super) fn plain(&self, english: &str) -> Option<&str> {
        let translation = self.translations.get(english)?;
        translation.unescaped.as_ref().or(translation.forms.first()).map(String::as_str)
    }

    pub(super) fn template(&self, english: &str) -> Option<&str> {
        self.translations.get(english)?.forms.first().map(String::as_str)
    }

    pub(super) fn template_for(&self, count: u64, singular: &str) -> Option<&str> {
        self.translations.get(singular)?.forms.get((self.plural_form)(count)).map(String::as_str)
    }
}
