//! What a file says about its questions from outside them: categories, and tags in comments.

use quizhall_core::Invalid;
use quizhall_core::category::CategoryPath;
use quizhall_core::tags::Tags;

use super::syntax::unescape;
use crate::moodle::category;

/// Moodle shows no questions in `top` itself, so this stands for no category.
const NO_CATEGORY: &str = "Default for Quizhall";

pub fn read_category(path: &str) -> Result<Option<CategoryPath>, Invalid> {
    category::read_below(&unescape(path), &["top", NO_CATEGORY])
}

pub fn write_category(path: Option<&CategoryPath>) -> String {
    let path = path.map_or_else(|| format!("{}/{NO_CATEGORY}", category::TOP), category::write);
    path.replace('\\', "\\\\").replace(['\n', '\r'], " ")
}

/// Each `[tag:name]`, where `\]` is a bracket within the name.
pub fn read_tags<'a>(comments: impl Iterator<Item = &'a str>) -> Result<Tags, Invalid> {
    let name = |rest: &str| {
        let (end, _) = rest.match_indices(']').find(|&(at, _)| !rest[..at].ends_with('\\'))?;
        Some(rest[..end].replace("\\]", "]"))
    };
    Tags::parse(comments.flat_map(|comment| comment.split("[tag:").skip(1)).filter_map(name))
}

/// `None` for a name that Moodle does not allow a tag.
pub fn write_tag(name: &str) -> Option<String> {
    let is_refused = name.contains(|character: char| character.is_control() || "<>`".contains(character));
    (!is_refused && !name.ends_with('\\') && !name.contains("[tag:"))
        .then(|| format!("[tag:{}]", name.replace(']', "\\]")))
}
