//! A file that is sent from the disk, a piece at a time.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Seek};
use std::sync::Arc;

use bytes::{Bytes, BytesMut};
use futures_util::{Stream, StreamExt, TryStreamExt, future, stream};
use http::Request;
use tokio::io::AsyncReadExt;

const PIECE_BYTES: usize = 256 << 10;

/// A request extension. The request's own body comes before the file, and `end` after it.
#[derive(Clone)]
pub struct Attachment {
    pub(crate) file: Arc<File>,
    pub(crate) size: u64,
    pub(crate) end: Bytes,
}

impl Attachment {
    /// One that no file holds, except by a chance of one in 2¹²⁸.
    pub(crate) fn boundary() -> String {
        [0, 1].map(|half| format!("{:016x}", RandomState::new().hash_one(half))).concat()
    }

    /// The whole body of a request that has an attachment.
    pub fn body_of(request: &Request<Bytes>) -> Option<impl Stream<Item = io::Result<Bytes>> + Send + Sync + use<>> {
        let Self { file, size, end } = request.extensions().get::<Self>()?.clone();
        let file =
            file.try_clone().and_then(|mut file| file.rewind().map(|()| tokio::fs::File::from_std(file).take(size)));
        let pieces = stream::once(future::ready(file)).map_ok(|file| {
            stream::try_unfold(file, |mut file| async move {
                let mut piece = BytesMut::with_capacity(PIECE_BYTES);
                Ok::<_, io::Error>((file.read_buf(&mut piece).await? > 0).then(|| (piece.freeze(), file)))
            })
        });
        let one = |bytes| stream::once(future::ready(Ok(bytes)));
        Some(one(request.body().clone()).chain(pieces.try_flatten()).chain(one(end)))
    }
}
