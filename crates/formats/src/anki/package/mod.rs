//! Anki's packages, `.apkg` and `.colpkg`: a zip of an SQLite collection and its media.

mod budget;
mod calendar;
mod card;
mod collection;
mod container;
mod database;
mod display;
mod history;
mod media;
mod notes;
mod side;
mod template;

use std::fmt::Display;
use std::io::{Cursor, Read, Seek};

use container::{COLLECTIONS, Container};
use database::Database;
use media::Finder;
pub use media::Media;
use quizhall_core::image::ImageId;
use quizhall_core::t;
use quizhall_core::text::excerpt_to;

use crate::allowance::Allowance;
use crate::archive::Glance;
use crate::{Bank, Unreadable};

fn damaged(cause: impl Display) -> Unreadable {
    let cause = excerpt_to(&cause.to_string().replace('\0', ""), 100);
    export_again(&t!("The Anki package is damaged ({cause}).", cause))
}

fn export_again(fault: &str) -> Unreadable {
    Unreadable(format!("{fault} {}", t!("Export or download it again.")))
}

fn no_room(cause: std::io::Error) -> Unreadable {
    Unreadable(t!("The package cannot be unpacked into the folder for temporary files ({kind}).", kind = cause.kind()))
}

pub fn recognises(bytes: &[u8]) -> bool {
    Glance::at(bytes).is_some_and(|zip| zip.names().any(|name| COLLECTIONS.contains(&&*name)))
}

/// Whether a file is an Anki package, by the names in its zip.
pub fn is_package(file: impl Read + Seek + Send) -> bool {
    Container::open(Box::new(file)).is_ok()
}

/// Reads an Anki package that need not fit in memory. The pictures and sounds that are files stay in it.
pub fn read_package<'a>(file: impl Read + Seek + Send + 'a) -> Result<(Bank, Media<'a>), Unreadable> {
    let mut container = Container::open(Box::new(file))?;
    container.check_version()?;
    let database = Database::unpack(&mut container)?;
    let mut finder = Finder::new(container)?;
    let bank = notes::read(&database, &mut finder)?;
    let shown = bank.items.iter().flat_map(|(_, item)| item.content.images()).collect();
    Ok((bank, finder.keeping(&shown)))
}

pub fn read(bytes: &[u8]) -> Result<Bank, Unreadable> {
    let (mut bank, mut media) = read_package(Cursor::new(bytes))?;
    Allowance::default().spend(media.sizes().map(|(_, size)| size).sum())?;
    for id in media.sizes().map(|(id, _)| id.clone()).collect::<Vec<ImageId>>() {
        bank.images.insert(id.clone(), media.load(&id)?);
    }
    Ok(bank)
}
