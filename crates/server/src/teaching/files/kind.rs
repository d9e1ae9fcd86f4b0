//! What a file is, by its bytes alone. Its frame is checked too, since anything can be given a picture's first bytes.

use std::io::{self, BufReader, Read, Seek, SeekFrom};

use http::StatusCode;
use quizhall_core::t;

use crate::platform::error::ApiError;

const JPEG: &str = "image/jpeg";
const PNG: &str = "image/png";
const WEBP: &str = "image/webp";
const PDF: &str = "application/pdf";
const KINDS: [(&str, &str); 4] = [(JPEG, "jpg"), (PNG, "png"), (WEBP, "webp"), (PDF, "pdf")];

/// Scanners and editors leave padding after a file's end.
const TAIL_BYTES: u64 = 64 << 10;
const MOST_JPEG_MARKERS: usize = 10_000;

pub fn extension_of(media_type: &str) -> &'static str {
    KINDS.iter().find(|(known, _)| *known == media_type).map_or("bin", |(_, extension)| extension)
}

pub fn is_picture(media_type: &str) -> bool {
    [JPEG, PNG, WEBP].contains(&media_type)
}

fn read_at(file: &mut (impl Read + Seek), start: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(most).read_to_end(&mut bytes).map(|_| bytes)
}

fn ends_with(file: &mut (impl Read + Seek), size: u64, end: &[u8]) -> io::Result<bool> {
    Ok(read_at(file, size.saturating_sub(TAIL_BYTES), TAIL_BYTES)?.windows(end.len()).any(|window| window == end))
}

/// Whether a JPEG's segments lead to a frame and then a scan, by annex B of ITU-T T.81. Its end is not looked for,
/// since phones put a film or a depth map after it.
fn reaches_scan(file: impl Read + Seek) -> io::Result<bool> {
    let (mut file, mut pair, mut has_frame) = (BufReader::new(file), [0; 2], false);
    file.seek(SeekFrom::Start(2))?;
    for _ in 0..MOST_JPEG_MARKERS {
        file.read_exact(&mut pair)?;
        match pair {
            [0xff, 0xda] => return Ok(has_frame),
            // Fill bytes, and the stray ones that some cameras write and decoders skip.
            [0xff, 0xff | 0] | [..=0xfe, _] => file.seek_relative(-1)?,
            [0xff, marker] => {
                has_frame |= matches!(marker, 0xc0..=0xc3 | 0xc5..=0xc7 | 0xc9..=0xcb | 0xcd..=0xcf);
                file.read_exact(&mut pair)?;
                file.seek_relative(i64::from(u16::from_be_bytes(pair).saturating_sub(2)))?;
            }
        }
    }
    Ok(false)
}

/// The media type that it begins as, and whether the rest agrees.
fn examine(mut file: impl Read + Seek, size: u64) -> io::Result<Option<(&'static str, bool)>> {
    let start = read_at(&mut file, 0, 16)?;
    Ok(Some(match start[..] {
        [0xff, 0xd8, 0xff, ..] => match reaches_scan(file) {
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => (JPEG, false),
            reaches => (JPEG, reaches?),
        },
        [0x89, b'P', b'N', b'G', ..] => {
            (PNG, start.ends_with(b"\r\n\x1a\n\0\0\0\x0dIHDR") && ends_with(&mut file, size, b"IEND\xae\x42\x60\x82")?)
        }
        [b'R', b'I', b'F', b'F', a, b, c, d, b'W', b'E', b'B', b'P', ref chunk @ ..] => {
            (WEBP, chunk.starts_with(b"VP8") && u64::from(u32::from_le_bytes([a, b, c, d])) + 8 <= size)
        }
        [b'%', b'P', b'D', b'F', b'-', ..] => (PDF, ends_with(&mut file, size, b"%%EOF")?),
        _ => return Ok(None),
    }))
}

/// Gives its media type. `claimed` is its sender's word, which counts only against it.
pub fn of(file: impl Read + Seek, size: usize, claimed: Option<&str>) -> Result<&'static str, ApiError> {
    let damaged = |message| Err(ApiError::invalid(message).with_code("file_damaged"));
    match examine(file, size as u64).map_err(ApiError::internal)? {
        None => Err(ApiError::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "file_type",
            t!("This file is not a photo or a PDF. Send a JPEG, PNG, WebP or PDF file."),
        )),
        Some((_, false)) => {
            damaged(t!("This file is damaged, or is not the photo or PDF that it claims to be. Make it again."))
        }
        Some((found, true)) if KINDS.iter().any(|&(other, _)| other != found && claimed == Some(other)) => damaged(t!(
            "This file is of another type than it claims to be. Save it again as a JPEG, PNG, WebP or PDF file."
        )),
        Some((found, true)) => Ok(found),
    }
}
