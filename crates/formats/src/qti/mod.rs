//! QTI 1.2 and 2.x: one XML file, a zip of them, or a course cartridge.
//!
//! `v1` and `v2` each describe an item as a [`task::Task`], from which `build` makes the question.

mod build;
mod document;
mod feedback;
mod keys;
mod package;
mod rich;
mod task;
mod v1;
mod v2;
mod write;

use document::Import;
use package::Package;
use quizhall_core::t;
pub use write::write;

use crate::fence::unfenced;
use crate::xml::Reader;
use crate::{Bank, Unreadable, archive, decode};

const VERSION_3: &str = "qti-assessment-item";
const ROOTS: [&str; 5] = ["questestinterop", "assessmentItem", "assessmentTest", "manifest", VERSION_3];

pub fn recognises(sample: &str) -> bool {
    let root = Reader::new(sample).next_start().ok().flatten();
    sample.trim_start().starts_with('<') && root.is_some_and(|root| ROOTS.iter().any(|name| root.is(name)))
}

pub fn read(bytes: &[u8]) -> Result<Bank, Unreadable> {
    let (import, if_none) = if archive::is_zip(bytes) {
        let mut import = Import::new(Package::open(bytes)?);
        import.read_package()?;
        (import, t!("The zip holds no QTI questions. If it holds another zip or another format, unpack it first."))
    } else {
        let mut import = Import::new(Package::default());
        import.read_document(&unfenced(decode::text(bytes)?))?;
        (import, t!("The file holds no QTI questions. If it is part of a package, import the whole zip."))
    };
    let bank = import.finish();
    if bank.items.is_empty() && bank.rejected.is_empty() { Err(Unreadable(if_none.to_owned())) } else { Ok(bank) }
}
