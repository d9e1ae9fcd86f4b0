//! Where a request came from, seen through the proxies that are trusted to tell.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::extract::{ConnectInfo, FromRequestParts};
use http::HeaderMap;
use http::request::Parts;
use ipnet::IpNet;

use crate::platform::app::App;
use crate::platform::error::ApiError;

/// The client's address, if the request came over the network.
pub struct Peer(pub Option<IpAddr>);

impl FromRequestParts<App> for Peer {
    type Rejection = ApiError;

    async fn from_request_parts(parts: &mut Parts, app: &App) -> Result<Self, ApiError> {
        Ok(Self::of(parts, app))
    }
}

impl Peer {
    pub fn of(parts: &Parts, app: &App) -> Self {
        let socket = parts.extensions.get::<ConnectInfo<SocketAddr>>();
        Self(socket.map(|ConnectInfo(socket)| client(socket.ip(), &parts.headers, &app.settings.trusted_proxies)))
    }

    /// One IPv6 subscriber has a whole /64 to choose from.
    pub fn subscriber(&self) -> Option<IpAddr> {
        self.0.map(|address| match address {
            IpAddr::V4(_) => address,
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        })
    }
}

/// Each proxy appends whom it heard from, so whatever stands left of the last untrusted entry may be made up.
fn client(socket: IpAddr, headers: &HeaderMap, proxies: &[IpNet]) -> IpAddr {
    let is_trusted = |address: IpAddr| address.is_loopback() || proxies.iter().any(|range| range.contains(&address));
    let entries =
        headers.get_all("x-forwarded-for").iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
    let mut hops = entries.rev().map_while(address_in);
    let mut client = socket.to_canonical();
    while is_trusted(client)
        && let Some(earlier) = hops.next()
    {
        client = earlier.to_canonical();
    }
    client
}

/// Some proxies add the port.
fn address_in(entry: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(entry).ok()?.trim();
    text.parse().or_else(|_| text.parse().map(|socket: SocketAddr| socket.ip())).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_client_is_the_last_hop_that_is_no_trusted_proxy() {
        let proxies = ["10.0.0.0/8".parse().unwrap()];
        for (socket, lines, expected) in [
            ("127.0.0.1", &[][..], "127.0.0.1"),
            ("192.0.2.1", &["192.0.2.2"], "192.0.2.1"),
            ("::1", &["192.0.2.2, 192.0.2.1"], "192.0.2.1"),
            ("::ffff:10.0.0.1", &["192.0.2.2", "192.0.2.1,10.0.0.2"], "192.0.2.1"),
            ("127.0.0.1", &["10.0.0.3, 10.0.0.2"], "10.0.0.3"),
            ("127.0.0.1", &["192.0.2.1:50000"], "192.0.2.1"),
            ("127.0.0.1", &["[2001:db8::1]:50000"], "2001:db8::1"),
            ("127.0.0.1", &["été, 192.0.2.1"], "192.0.2.1"),
            ("127.0.0.1", &["192.0.2.2, unknown"], "127.0.0.1"),
        ] {
            let headers = lines
                .iter()
                .map(|line| {
                    ("x-forwarded-for".parse().unwrap(), http::HeaderValue::from_bytes(line.as_bytes()).unwrap())
                })
                .collect();
            assert_eq!(client(socket.parse().unwrap(), &headers, &proxies).to_string(), expected, "{lines:?}");
        }
    }
}
