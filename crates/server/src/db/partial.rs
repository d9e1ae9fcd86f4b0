//! A database that is being written, and gets its name only once it is whole.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::connect::create_private;

const ENDING: &str = "partial";
const LOCK: &str = "quizhall-lock";

/// A folder beside the target, which is removed when this is dropped. SQLite may still be at work then, and can make
/// no file in a folder that is gone.
pub(super) struct Partial {
    folder: PathBuf,
    lock: Option<File>,
}

/// Removes the folders of processes that were killed. A living one holds its lock.
fn sweep(parent: &Path) {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten().map(|entry| entry.path());
    for folder in entries.filter(|path| path.extension().is_some_and(|ending| ending == ENDING)) {
        if File::open(folder.join(LOCK)).is_ok_and(|lock| lock.try_lock().is_ok()) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}

impl Partial {
    pub fn beside(target: &Path) -> io::Result<Self> {
        let folder = std::path::absolute(target)?.with_added_extension(format!("{}.{ENDING}", std::process::id()));
        folder.parent().into_iter().for_each(sweep);
        let mut partial = Self { folder, lock: None };
        create_private(&partial.file())?;
        // The lock gets its name once it is held, or another process might sweep this folder in between.
        let unnamed = partial.folder.join("new-lock");
        if partial.lock.insert(File::create(&unnamed)?).try_lock().is_ok() {
            fs::rename(unnamed, partial.folder.join(LOCK))?;
        }
        Ok(partial)
    }

    pub fn file(&self) -> PathBuf {
        self.folder.join("copy")
    }

    pub fn sync(&self) -> io::Result<()> {
        fs::OpenOptions::new().append(true).open(self.file())?.sync_all()
    }
}

impl Drop for Partial {
    fn drop(&mut self) {
        drop(self.lock.take());
        // SQLite may add a journal while the folder is being emptied.
        let _ = (0..3).find(|_| fs::remove_dir_all(&self.folder).is_ok());
    }
}
