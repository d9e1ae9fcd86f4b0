//! What a file says about its questions from outside them: categories, and tags in comments.

use quizhall_core::Invalid;
use quizhall_core::category::CategoryPath;
use quizhall_core::tags::Tags;

use super::syntax::unescape;

/// Moodle shows no questions in `top` itself, so this stands for no category.
const NO_CATEGORY: &str = "Default for Quizhall";

/// Moodle's path starts with a context such as `$course$` and with `top`. In it, `//` is a slash within a name.
pub fn read_category(path: &str) -> Result<Option<CategoryPath>, Invalid> {
    let path = unescape(path).replace("//", "\0");
    let is_context = |name: &&str| name.len() > 2 && name.starts_with('$') && name.ends_with('$');
    let mut names = path.split('/').map(str::trim).filter(|name| !name.is_empty()).peekable();
    names.next_if(is_context);
    names.next_if_eq(&"top");
    names.next_if_eq(&NO_CATEGORY);
    // More than may nest, so that too deep a path is still refused.
    let names: Vec<String> = names.take(100).map(|name| name.replace('\0', "/")).collect();
    CategoryPath::of_names(names.iter().map(String::as_str))
}

pub fn write_category(category: Option<&CategoryPath>) -> String {
    let written = |name: &str| {
        let name = name.trim().replace('\\', "\\\\").replace('/', "//").replace(['\n', '\r'], " ");
        let space = |is_slash: bool| if is_slash { " " } else { "" };
        format!("/{}{name}{}", space(name.starts_with('/')), space(name.ends_with('/')))
    };
    let names: String = category.map_or_else(|| written(NO_CATEGORY), |path| path.names().map(written).collect());
    format!("$course$/top{names}")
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
