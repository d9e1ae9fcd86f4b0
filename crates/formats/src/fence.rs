//! A whole file in a Markdown code fence, as it is when copied from a chat.

use std::borrow::Cow;

/// What the fence holds, on the same lines. A text that only starts and ends with code stays as it is.
pub fn unfenced(text: Cow<'_, str>) -> Cow<'_, str> {
    let inside = || {
        let (before, opened) = text.split_at(text.len() - text.trim_start().len());
        let fence = opened.strip_suffix(opened.trim_start_matches('`')).filter(|fence| fence.len() >= 3)?;
        let inside = opened.get(opened.find(['\n', '\r'])?..)?.trim_end().strip_suffix(fence)?;
        let is_closed_earlier = inside.split(['\n', '\r']).any(|line| line.starts_with(fence));
        (inside.ends_with(['\n', '\r']) && !is_closed_earlier).then(|| format!("{before}{inside}"))
    };
    inside().map_or(text, Cow::Owned)
}
