use html5gum::{Token, Tokenizer};
use quick_xml::escape::resolve_xml_entity;

/// The longest of HTML's names has 31 letters.
const MAX_NAME_BYTES: usize = 32;

/// Resolves XML's and HTML's entities, once. Any other `&` is text.
pub fn unescape(text: &str) -> String {
    let mut parts = text.split('&');
    let mut resolved = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let name_end = part.bytes().take(MAX_NAME_BYTES).position(|byte| byte == b';');
        match name_end.and_then(|end| Some((resolve(&part[..end])?, &part[end + 1..]))) {
            Some((character, rest)) => resolved.extend([character.as_str(), rest]),
            None => resolved.extend(["&", part]),
        }
    }
    resolved
}

fn resolve(name: &str) -> Option<String> {
    if let Some(predefined) = resolve_xml_entity(name) {
        return Some(predefined.to_owned());
    }
    if !name.trim_start_matches('#').bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return None;
    }
    let entity = format!("&{name};");
    let text = |token| match token {
        Token::String(text) => Some(String::from_utf8_lossy(&text).into_owned()),
        _ => None,
    };
    let resolved: String = Tokenizer::new(&entity).flatten().filter_map(text).collect();
    // HTML would also take the start of an unknown name, and read `&notes;` as `¬es;`.
    (resolved == ";" || !resolved.ends_with(';')).then_some(resolved)
}
