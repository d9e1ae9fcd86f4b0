//! Cuts an export that is too large to load back into parts that are not.

use quizhall_api::pools::ExportPart;
use quizhall_core::id::QuestionId;
use quizhall_formats::{Export, ExportFormat, MAX_QUESTIONS, Unwritable, Written};

pub fn loads_back(written: &Written, questions: usize, format: ExportFormat) -> bool {
    written.bytes.len() <= format.max_bytes() && questions <= MAX_QUESTIONS
}

/// The later half of the questions, with the pictures that they show.
fn split_off_half(export: &mut Export) -> Export {
    let items = export.items.split_off(export.items.len() / 2);
    let shown = items.iter().flat_map(|item| item.content.images());
    let images = shown.filter_map(|id| Some((id.clone(), export.images.get(&id)?.clone()))).collect();
    Export { title: export.title.clone(), items, images, made: export.made }
}

/// Halves an export that does not load back, until each part does or has one question. `ids` are those of its questions.
pub fn of(mut export: Export, ids: &[QuestionId], format: ExportFormat) -> Result<Vec<ExportPart>, Unwritable> {
    let later = split_off_half(&mut export);
    let (earlier_ids, later_ids) = ids.split_at(export.items.len());
    let mut parts = Vec::new();
    for (half, ids) in [(export, earlier_ids), (later, later_ids)] {
        let (Some(&from), Some(&to)) = (ids.first(), ids.last()) else { continue };
        let written = quizhall_formats::write(&half, format)?;
        let exported = ids.len().saturating_sub(written.left_out.len());
        if loads_back(&written, exported, format) || ids.len() == 1 {
            parts.push(ExportPart {
                from,
                to,
                exported: exported as u64,
                loads_back: loads_back(&written, exported, format),
            });
        } else {
            drop(written);
            parts.extend(of(half, ids, format)?);
        }
    }
    Ok(parts)
}
