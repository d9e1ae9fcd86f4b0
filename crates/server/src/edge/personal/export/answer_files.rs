//! The photos and PDFs that were sent for an attempt.

use quizhall_api::files::StoredFile;
use quizhall_core::id::AttemptId;
use quizhall_core::t;

use super::archive::{Archive, Entry};
use crate::platform::blobs::{self, BlobHash};
use crate::platform::error::ApiError;
use crate::teaching::exam::files::arrived;
use crate::teaching::files::extension_of;

/// From the attempt's page.
pub fn path(attempt: AttemptId, file: &StoredFile) -> String {
    let name: String = file.hash.chars().take(16).collect();
    format!("files/{attempt}-{name}.{}", extension_of(&file.media_type))
}

/// Also those that no answer names any more. Gives what it added.
pub async fn add(archive: &mut Archive, attempt: AttemptId) -> Result<Vec<StoredFile>, ApiError> {
    let (app, mut added) = (archive.app.clone(), Vec::new());
    for file in arrived(attempt).then("ORDER BY f.id").all::<StoredFile>(&mut app.db.reader()).await? {
        let bytes = blobs::read(&mut app.db.reader(), &BlobHash::of_stored(file.hash.clone())).await?;
        // It may have been removed since it was listed.
        if bytes.len() as u64 == file.size {
            let entry =
                Entry::new(format!("attempts/{}", path(attempt, &file)), t!("A file that you sent for an answer."));
            archive.append(entry, move || Ok(bytes)).await?;
            added.push(file);
        }
    }
    Ok(added)
}
