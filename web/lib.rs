//! The built web app and manual, as bytes in the program.

pub struct Asset {
    pub bytes: &'static [u8],
    pub media_type: &'static str,
}

/// Path, media type and content, sorted by path.
static FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The name and the Markdown of each page of the manual.
pub static MANUAL: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/manual.rs"));

/// `path` has no leading slash: `index.html`, `docs/index.html`. A name under `assets/` holds its content's hash.
pub fn asset(path: &str) -> Option<Asset> {
    let index = FILES.binary_search_by_key(&path, |(path, ..)| path).ok()?;
    let (_, media_type, bytes) = FILES[index];
    Some(Asset { bytes, media_type })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_app_and_the_manual_are_embedded() {
        for page in ["index.html", "docs/index.html"] {
            let page = asset(page).unwrap();
            assert_eq!(page.media_type, "text/html; charset=utf-8");
            assert!(page.bytes.starts_with(b"<!doctype html>"));
        }
    }

    #[test]
    fn sources_are_not() {
        assert!(asset("package.json").is_none());
        assert!(asset("../package.json").is_none());
    }
}
