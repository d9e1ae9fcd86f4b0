//! The zip around a collection and its media. Nothing in it is unpacked until it is asked for.

use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use prost::Message;
use quizhall_core::t;
use ruzstd::decoding::StreamingDecoder;
use zip::ZipArchive;

use super::budget::{Budget, Growing};
use super::{damaged, export_again};
use crate::{MAX_PACKAGE_BYTES, Unreadable, archive};

/// The newest first: beside it lies an older one, whose only card says to update Anki.
pub const COLLECTIONS: [&str; 3] = ["collection.anki21b", "collection.anki21", "collection.anki2"];
const NEWEST_VERSION: i32 = 3;
/// The zip's list of files is held in memory, at several times this size.
const MAX_DIRECTORY_BYTES: u64 = 16 << 20;
/// A decoder holds so much in memory. Anki uses 2 MiB.
const MAX_WINDOW_BYTES: u64 = 32 << 20;

pub trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

#[derive(Message)]
struct Meta {
    #[prost(int32, tag = "1")]
    version: i32,
}

/// Fails once it has given as many bytes as are `left`.
struct Rationed<'a> {
    source: BufReader<Box<dyn Source + 'a>>,
    left: Arc<AtomicU64>,
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let left = self.left.load(Ordering::Relaxed).checked_sub(count as u64);
        self.left.store(left.ok_or_else(|| io::Error::other("it lists too many files"))?, Ordering::Relaxed);
        Ok(count)
    }
}

impl Seek for Rationed<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.source.stream_position()
    }
}

pub struct Container<'a> {
    zip: ZipArchive<Rationed<'a>>,
    collection: &'static str,
    size: u64,
}

impl<'a> Container<'a> {
    pub fn open(mut source: Box<dyn Source + 'a>) -> Result<Self, Unreadable> {
        let size = source.seek(SeekFrom::End(0)).map_err(damaged)?;
        if size > MAX_PACKAGE_BYTES as u64 {
            return Err(Unreadable::package_too_large());
        }
        let left = Arc::new(AtomicU64::new(MAX_DIRECTORY_BYTES));
        let zip = ZipArchive::new(Rationed { source: BufReader::new(source), left: left.clone() });
        let zip = zip.map_err(archive::damaged)?;
        left.store(u64::MAX, Ordering::Relaxed);
        let collection = COLLECTIONS.into_iter().find(|name| zip.index_for_name(name).is_some());
        Ok(Self {
            zip,
            collection: collection
                .ok_or_else(|| export_again(t!("The Anki package is damaged (it holds no collection).")))?,
            size,
        })
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Whether its files are compressed with zstd, and its list of media is a protocol buffer.
    pub fn is_new(&self) -> bool {
        self.collection == COLLECTIONS[0]
    }

    pub fn has(&self, name: &str) -> bool {
        self.zip.index_for_name(name).is_some()
    }

    pub fn check_version(&mut self) -> Result<(), Unreadable> {
        let mut meta = Vec::new();
        if let Ok(file) = self.zip.by_name("meta") {
            file.take(1024).read_to_end(&mut meta).map_err(damaged)?;
        }
        if Meta::decode(&*meta).map_err(damaged)?.version <= NEWEST_VERSION {
            return Ok(());
        }
        let advice =
            t!("The package is in a newer format than Quizhall reads. Export it again with 'Support older Anki \
            versions' ticked.");
        Err(Unreadable(advice.to_owned()))
    }

    /// Writes out the collection, and gives the size that it had in the zip.
    pub fn unpack_collection(&mut self, into: &mut impl Write) -> Result<u64, Unreadable> {
        let packed = self.zip.by_name(self.collection).map_err(archive::damaged)?.compressed_size().min(self.size);
        let mut budget = Budget::new(packed, Growing::Collection);
        self.unpack(self.collection, u64::MAX, &mut budget, into).map(|()| packed)
    }

    /// Writes out a file, or its start if it is longer than `most`.
    pub fn unpack(
        &mut self,
        name: &str,
        most: u64,
        budget: &mut Budget,
        into: &mut impl Write,
    ) -> Result<(), Unreadable> {
        let (is_new, allowed) = (self.is_new(), budget.left() + 1);
        let file = self.zip.by_name(name).map_err(archive::damaged)?;
        // Files may share their bytes, and bytes may unpack to nothing, so each stage counts.
        let packed = file.compressed_size().min(self.size);
        let mut file = file.take(allowed);
        let most = most.min(allowed);
        let written = if is_new { decode(&mut file, most, into) } else { io::copy(&mut (&mut file).take(most), into) };
        budget.spend(packed.max(allowed - file.limit()).max(*written.as_ref().unwrap_or(&0)))?;
        written.map(drop).map_err(|error| match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => super::no_room(error),
            _ => damaged(error),
        })
    }
}

fn decode(file: &mut impl Read, most: u64, into: &mut impl Write) -> io::Result<u64> {
    let decoder = StreamingDecoder::new_with_max_window_size(&mut *file, MAX_WINDOW_BYTES);
    let written = io::copy(&mut decoder.map_err(io::Error::other)?.take(most), into)?;
    if written < most {
        // The zip compares its checksum only at the file's end.
        io::copy(file, &mut io::sink())?;
    }
    Ok(written)
}
