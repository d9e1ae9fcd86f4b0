//! The language of messages to people. It is current on a thread while that works for them, so whatever hands work to
//! another task or thread hands the language on. Jobs and the commit queue work in English.

mod catalogues;

use std::future::poll_fn;

use axum::response::{IntoResponse, Response};
use http::header::{ACCEPT_LANGUAGE, CACHE_CONTROL, CONTENT_LANGUAGE};
use http::{HeaderMap, HeaderValue};
use quizhall_core::language::{self, Catalogue};
use quizhall_core::t;
use quizhall_core::time::{StudyTime, Timestamp};

const ENGLISH_TAG: &str = "en";
/// Browsers send a few tags, and the start of a longer header says enough.
const MAX_HEADER_BYTES: usize = 256;

#[derive(Debug, Clone, Copy)]
pub struct Language(Option<&'static Catalogue>);

impl Language {
    pub const ENGLISH: Self = Self(None);

    pub fn tags() -> impl Iterator<Item = &'static str> {
        std::iter::once(ENGLISH_TAG).chain(catalogues::tags())
    }

    pub fn current() -> Self {
        Self(language::current())
    }

    pub fn named(tag: &str) -> Option<Self> {
        if tag.eq_ignore_ascii_case(ENGLISH_TAG) {
            return Some(Self::ENGLISH);
        }
        catalogues::find(tag).map(|catalogue| Self(Some(catalogue)))
    }

    /// English, if none is stored or its catalogue is gone.
    pub fn stored(tag: Option<&str>) -> Self {
        tag.and_then(Self::named).unwrap_or(Self::ENGLISH)
    }

    /// RFC 4647 §3.4: the most wanted range that names a language, if need be without its last parts.
    pub fn asked_in(headers: &HeaderMap) -> Self {
        let Some(header) = headers.get(ACCEPT_LANGUAGE).and_then(|header| header.to_str().ok()) else {
            return Self::ENGLISH;
        };
        // The parser sorts by weight, and takes "NaN" for one, with which a sort may panic.
        let header = header.get(..MAX_HEADER_BYTES).unwrap_or(header);
        let ranges = header.split(',').flat_map(accept_language::parse_with_quality);
        let mut wanted: Vec<(String, f32)> = ranges.filter(|&(_, weight)| weight > 0.0).collect();
        wanted.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        let mut tags = wanted.iter().flat_map(|(range, _)| {
            std::iter::successors(Some(range.as_str()), |tag| tag.rsplit_once('-').map(|(wider, _)| wider))
        });
        tags.find_map(Self::named).unwrap_or(Self::ENGLISH)
    }

    pub fn tag(self) -> &'static str {
        self.0.map_or(ENGLISH_TAG, Catalogue::tag)
    }

    pub fn is_english(self) -> bool {
        self.0.is_none()
    }

    pub fn within<T>(self, work: impl FnOnce() -> T) -> T {
        language::within(self.0, work)
    }

    /// It holds each time that `work` is polled, on whichever thread. A task that `work` spawns does not inherit it.
    pub fn throughout<T>(self, work: impl Future<Output = T>) -> impl Future<Output = T> {
        let mut work = Box::pin(work);
        poll_fn(move |context| self.within(|| work.as_mut().poll(context)))
    }

    /// Makes a reply in this language, and says so unless the reply names another. One that may be cached is a file,
    /// which has no message, and so is the same in every language.
    pub fn answer<Reply: IntoResponse>(self, reply: impl Future<Output = Reply>) -> impl Future<Output = Response> {
        self.throughout(async move {
            let mut response = reply.await.into_response();
            if !response.headers().contains_key(CACHE_CONTROL) {
                response.headers_mut().entry(CONTENT_LANGUAGE).or_insert(HeaderValue::from_static(self.tag()));
            }
            response
        })
    }
}

/// For a letter or a file, whose reader's time zone is unknown.
pub fn utc_time(moment: Timestamp) -> String {
    let written = StudyTime(moment).to_string();
    match written.split(['-', ' ']).collect::<Vec<_>>()[..] {
        [year, month, day, time] => t!("{year}-{month}-{day} {time} UTC", year, month, day, time),
        _ => written,
    }
}
