use quizhall_api::imports::{FileOptions, ImportOptions, ImportReport, LoadOptions};
use quizhall_core::access::PoolRole;
use quizhall_core::id::PoolId;
use quizhall_core::slug::Slug;
use quizhall_core::text::MAX_NAME_CHARS;

use super::{Mode, Target};
use crate::bank::pools;
use crate::platform::app::App;
use crate::platform::error::ApiError;
use crate::platform::gate::Caller;
use crate::platform::http::{ById, Json, LargeUpload, Path, Query};

pub async fn into_pool(
    app: App,
    caller: Caller,
    Path(ById { id }): Path<ById<PoolId>>,
    Query(options): Query<ImportOptions>,
    upload: LargeUpload,
) -> Result<Json<ImportReport>, ApiError> {
    let ImportOptions { format, keys, encoding, replace, overwrite, add_only, strict, dry_run, ids } = options;
    let pool = pools::load_as(&mut app.db.reader(), &caller, id, PoolRole::Contributor).await?;
    let file = super::parse(&app, upload, FileOptions { format, keys, encoding }).await?.unless_empty()?;
    let mode = Mode { replace, overwrite, add_only, strict, dry_run, ids, edition: None };
    super::run(app, caller, Target::Existing(pool), file, mode).await.map(Json)
}

pub async fn load(
    app: App,
    caller: Caller,
    Query(options): Query<LoadOptions>,
    upload: LargeUpload,
) -> Result<Json<ImportReport>, ApiError> {
    let stem = upload.name().rsplit_once('.').map_or(upload.name(), |(stem, _)| stem).to_owned();
    let said = FileOptions { format: options.format, keys: options.keys, encoding: options.encoding };
    let file = super::parse(&app, upload, said).await?.unless_empty()?;
    let title = file.title.as_deref().map(str::trim).filter(|title| !title.is_empty());
    let slug = options.name.unwrap_or_else(|| Slug::from_title(title.unwrap_or(&stem)));
    let target = match pools::find_quiz(&mut app.db.reader(), caller.user, slug.as_str()).await? {
        Some(pool) => Target::Existing(pool),
        None => {
            let derived = title.map(str::to_owned).or_else(|| label_of(&stem)).unwrap_or_else(|| slug.to_string());
            Target::New { name: options.label.unwrap_or_else(|| derived.chars().take(MAX_NAME_CHARS).collect()), slug }
        }
    };
    let LoadOptions { replace, overwrite, strict, dry_run, .. } = options;
    let mode = Mode { replace, overwrite, strict, dry_run, ..Mode::default() };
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
