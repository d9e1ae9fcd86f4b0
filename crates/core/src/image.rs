//! Pictures and sounds in questions. Markdown names one by its content, as `![a cell](image:9f86d0…)` or
//! `![a bell](image:sound-2c26b4…)`, so the text stays the same in every pool and file that it is copied to.

use infer::{audio, video};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::question::MARKDOWN;
use crate::{Invalid, t};

pub const MAX_IMAGE_BYTES: usize = 10 * 1024 * 1024;
const SCHEME: &str = "image:";
const SOUND: &str = "sound-";
const HASH_CHARS: usize = 32;

/// The start of the file's SHA-256, in hexadecimal. A sound's has `sound-` before it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(transparent)]
pub struct ImageId(String);

impl ImageId {
    /// What stands for the picture or sound in Markdown.
    pub fn url(&self) -> String {
        format!("{SCHEME}{}", self.0)
    }

    /// What an address stands for, if it is exactly a [`Self::url`].
    pub fn of_url(address: &str) -> Option<Self> {
        Self::all_in(address).next().filter(|id| id.url() == address)
    }

    /// The pictures and sounds that a text names.
    pub fn all_in(text: &str) -> impl Iterator<Item = Self> {
        text.split(SCHEME).skip(1).filter_map(|rest| {
            let mark = if rest.starts_with(SOUND) { SOUND.len() } else { 0 };
            let id = rest.get(..mark + HASH_CHARS)?;
            id.bytes().skip(mark).all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')).then(|| Self(id.to_owned()))
        })
    }

    pub fn is_sound(&self) -> bool {
        self.0.starts_with(SOUND)
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Image {
    pub id: ImageId,
    pub media_type: &'static str,
    pub extension: &'static str,
    pub bytes: Vec<u8>,
}

impl Image {
    /// The kind comes from the bytes alone: a file's name and a client's word for it can be anything.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Invalid> {
        if bytes.len() > MAX_IMAGE_BYTES {
            let message =
                t!("The picture or sound is larger than the limit of {max} MiB.", max = MAX_IMAGE_BYTES >> 20);
            return Err(Invalid::new("file", message));
        }
        let picture = picture_kind(&bytes).map(|kind| ("", kind));
        let Some((mark, (media_type, extension))) = picture.or_else(|| Some((SOUND, sound_kind(&bytes)?))) else {
            let message = t!("The file is not a picture (PNG, JPEG, GIF, WebP or SVG) or a sound (MP3, Ogg, Opus, \
                 WAV, M4A, FLAC or WebM).");
            return Err(Invalid::new("file", message));
        };
        let hash: String =
            Sha256::digest(&bytes).iter().take(HASH_CHARS / 2).map(|byte| format!("{byte:02x}")).collect();
        Ok(Self { id: ImageId(format!("{mark}{hash}")), media_type, extension, bytes })
    }
}

/// A media type and an extension.
type Kind = (&'static str, &'static str);

fn picture_kind(bytes: &[u8]) -> Option<Kind> {
    let start = String::from_utf8_lossy(bytes.get(..1024).unwrap_or(bytes));
    Some(match bytes {
        [0x89, b'P', b'N', b'G', ..] => ("image/png", "png"),
        [0xff, 0xd8, 0xff, ..] => ("image/jpeg", "jpg"),
        [b'G', b'I', b'F', b'8', ..] => ("image/gif", "gif"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => ("image/webp", "webp"),
        _ if start.trim_start_matches('\u{feff}').trim_start().starts_with('<') && start.contains("<svg") => {
            ("image/svg+xml", "svg")
        }
        _ => return None,
    })
}

/// Ogg, MP4 and WebM hold films too. One is refused, since it would play without its picture.
fn sound_kind(bytes: &[u8]) -> Option<Kind> {
    let has = |bytes: &[u8], part: &[u8]| bytes.windows(part.len()).any(|window| window == part);
    let starts_with_any = |names: &[&[u8]]| names.iter().any(|name| has(bytes.get(..8192).unwrap_or(bytes), name));
    let has_track = |handler: &[u8]| has(bytes, &[b"hdlr\0\0\0\0\0\0\0\0", handler].concat());
    Some(match bytes {
        _ if audio::is_mp3(bytes) => ("audio/mpeg", "mp3"),
        // The frames of layer III that `infer` does not know: those with a checksum, and those of low sample rates.
        [0xff, 0xfa | 0xe2 | 0xe3, ..] => ("audio/mpeg", "mp3"),
        _ if audio::is_wav(bytes) => ("audio/wav", "wav"),
        _ if audio::is_flac(bytes) => ("audio/flac", "flac"),
        _ if audio::is_ogg_opus(bytes) => ("audio/ogg", "opus"),
        _ if audio::is_ogg(bytes) && !starts_with_any(&[b"\x80theora"]) => ("audio/ogg", "ogg"),
        _ if audio::is_m4a(bytes) || video::is_mp4(bytes) && has_track(b"soun") && !has_track(b"vide") => {
            ("audio/mp4", "m4a")
        }
        _ if video::is_webm(bytes) && !starts_with_any(&[b"V_VP", b"V_AV1", b"V_MPEG"]) => ("audio/webm", "webm"),
        _ => return None,
    })
}

/// A Markdown text for where only words can be shown, such as a terminal. Each picture and sound is named in its place.
pub fn named_in_words(markdown: &str) -> String {
    let (mut named, mut copied) = (String::new(), 0);
    let mut events = Parser::new_ext(markdown, MARKDOWN).into_offset_iter();
    while let Some((event, place)) = events.next() {
        let Event::Start(Tag::Image { dest_url, .. }) = event else { continue };
        let Some(id) = ImageId::of_url(&dest_url).filter(|_| place.start >= copied) else { continue };
        let inside = events.by_ref().take_while(|(event, _)| *event != Event::End(TagEnd::Image));
        let words: String = inside
            .filter_map(|(event, _)| if let Event::Text(words) = event { Some(words.into_string()) } else { None })
            .collect();
        named += &markdown[copied..place.start];
        named += &match (id.is_sound(), words.is_empty()) {
            (true, true) => "[A sound that only the web app plays]".to_owned(),
            (true, false) => format!("[A sound that only the web app plays: {words}]"),
            (false, true) => "[A picture that only the web app shows]".to_owned(),
            (false, false) => format!("[A picture that only the web app shows: {words}]"),
        };
        copied = place.end;
    }
    named + &markdown[copied..]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(parts: &[&[u8]]) -> Result<Image, Invalid> {
        Image::new([&parts.concat()[..], &[0; 300]].concat())
    }

    const OGG: &[u8] = b"OggS\0\x02\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\x13";
    const WEBM: &[u8] = b"\x1a\x45\xdf\xa3\x9f\x42\x82\x84webm";
    const MP4: &[u8] = b"\0\0\0\x18ftypmp42";
    const TRACK: &[u8] = b"hdlr\0\0\0\0\0\0\0\0";

    #[test]
    fn a_sound_is_told_by_its_bytes_and_known_by_its_id() {
        let sounds: [(&[&[u8]], _); 10] = [
            (&[b"ID3\x04"], "mp3"),
            (&[b"\xff\xfb\x90"], "mp3"),
            (&[b"\xff\xe3\x18"], "mp3"),
            (&[b"RIFF\0\0\0\0WAVEfmt "], "wav"),
            (&[b"fLaC"], "flac"),
            (&[OGG, b"OpusHead"], "opus"),
            (&[OGG, b"\x01vorbis"], "ogg"),
            (&[b"\0\0\0\x18ftypM4A "], "m4a"),
            (&[MP4, TRACK, b"soun"], "m4a"),
            (&[WEBM, b"A_OPUS"], "webm"),
        ];
        for (parts, extension) in sounds {
            let sound = file(parts).unwrap();
            assert_eq!(sound.extension, extension);
            assert!(sound.media_type.starts_with("audio/") && sound.id.is_sound());
            assert_eq!(ImageId::of_url(&sound.id.url()), Some(sound.id));
        }
    }

    #[test]
    fn a_film_and_a_text_are_refused() {
        let others: [&[&[u8]]; 4] = [
            &[OGG, b"\x80theora"],
            &[MP4, TRACK, b"soun", TRACK, b"vide"],
            &[WEBM, b"V_VP9", b"A_OPUS"],
            &[b"\xff\xfeA\0"],
        ];
        assert!(others.into_iter().all(|parts| file(parts).is_err()));
    }

    #[test]
    fn both_are_found_in_a_text_and_named_in_words() {
        let (picture, sound) = (Image::new(b"GIF89a".to_vec()).unwrap().id, file(&[b"fLaC"]).unwrap().id);
        assert_eq!(picture.url(), "image:610f5ae4d76e332636a17bd357fd6ce9");
        let text = format!("![a *cell*]({}) or ![]({})? `![]({0})`", picture.url(), sound.url());
        assert_eq!(ImageId::all_in(&text).collect::<Vec<_>>(), [picture.clone(), sound, picture.clone()]);
        let named = "[A picture that only the web app shows: a cell] or [A sound that only the web app plays]?";
        assert_eq!(named_in_words(&text), format!("{named} `![]({})`", picture.url()));
    }
}
