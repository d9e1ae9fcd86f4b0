use quizhall_api::imports::{ImportReport, LoadOptions};
use quizhall_core::slug::Slug;
use quizhall_core::text::MAX_NAME_CHARS;
use quizhall_formats::Format;

use super::{Mode, Target};
use crate::ApiError;
use crate::app::App;
use crate::bank::pools;
use crate::gate::Caller;
use crate::http::{Json, Query, Upload};

pub async fn load(
    app: App,
    caller: Caller,
    Query(options): Query<LoadOptions>,
    upload: Upload,
) -> Result<Json<ImportReport>, ApiError> {
    if let Some(Err(expected)) = options.format.as_deref().map(str::parse::<Format>) {
        return Err(ApiError::invalid(format!("That format is unknown: {expected}.")));
    }
    let file = super::parse(&app, &upload).await?;
    if file.holds_nothing() {
        return Err(quizhall_formats::Unreadable("The file holds no questions.".to_owned()).into());
    }
    let stem = upload.name.rsplit_once('.').map_or(&*upload.name, |(stem, _)| stem);
    let title = file.title.as_deref().map(str::trim).filter(|title| !title.is_empty());
    let slug = options.name.unwrap_or_else(|| Slug::from_title(title.unwrap_or(stem)));
    let target = match pools::find(&mut app.db.reader(), caller.user, slug.as_str()).await? {
        Some(pool) => Target::Existing(pool),
        None => {
            let derived = title.map(str::to_owned).or_else(|| label_of(stem)).unwrap_or_else(|| slug.to_string());
            Target::New { name: options.label.unwrap_or_else(|| derived.chars().take(MAX_NAME_CHARS).collect()), slug }
        }
    };
    let mode = Mode { replace: options.replace, strict: options.strict, dry_run: options.dry_run };
    super::run(app, caller, target, file, mode).await.map(Json)
}

/// `git-basics` gives `Git Basics`.
fn label_of(file_stem: &str) -> Option<String> {
    let capitalised = |word: &str| {
        let mut letters = word.chars();
        letters.next().map(|first| first.to_uppercase().chain(letters).collect::<String>())
    };
    let words: Vec<String> = file_stem.split(['-', '_', ' ']).filter_map(capitalised).collect();
    Some(words.join(" ")).filter(|label| !label.is_empty())
}
