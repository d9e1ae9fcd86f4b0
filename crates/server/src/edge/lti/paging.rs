//! A service's long list comes in pages, each of which names the next in a `Link` header (RFC 8288).

use http::header::LINK;
use quizhall_core::t;
use url::Url;

use super::service::{Reply, ServiceError};

fn is_next(parameters: &str) -> bool {
    let parameters = parameters.split([';', ',']).filter_map(|parameter| parameter.split_once('='));
    let mut relations = parameters.filter(|(name, _)| name.trim().eq_ignore_ascii_case("rel"));
    relations.any(|(_, words)| {
        words.split(|c: char| !c.is_alphanumeric() && c != '-').any(|word| word.eq_ignore_ascii_case("next"))
    })
}

/// `None` on the last page.
pub fn next_page(reply: &Reply, page: &Url) -> Result<Option<Url>, ServiceError> {
    let next = reply.headers.get_all(LINK).iter().find_map(|header| {
        let header = String::from_utf8_lossy(header.as_bytes());
        let mut links = header.split('<').filter_map(|link| link.split_once('>'));
        // Moodle's gradebook escapes the address as for a page of HTML.
        links.find(|(_, parameters)| is_next(parameters)).map(|(address, _)| page.join(&address.replace("&amp;", "&")))
    });
    next.transpose().map_err(|_| ServiceError::lasting(t!("The LMS gave a next page whose address cannot be read.")))
}
