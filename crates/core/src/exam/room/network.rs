use std::net::IpAddr;
use std::ops::RangeInclusive;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use crate::text::excerpt;
use crate::{Invalid, t};

const MAX_NETWORKS: usize = 100;
const MAX_NETWORK_CHARS: usize = 100;

/// One address, a block as `192.0.2.0/24`, or a range as `192.0.2.10-192.0.2.40`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Network {
    written: String,
    addresses: RangeInclusive<u128>,
}

/// An IPv4 address and its mapped IPv6 form get the same number.
fn number(address: IpAddr) -> u128 {
    match address {
        IpAddr::V4(address) => address.to_ipv6_mapped().to_bits(),
        IpAddr::V6(address) => address.to_bits(),
    }
}

fn ends(written: &str) -> Option<(IpAddr, IpAddr)> {
    if let Ok(block) = written.parse::<IpNet>() {
        return Some((block.network(), block.broadcast()));
    }
    let (first, last) = written.split_once(['-', '–']).unwrap_or((written, written));
    let (first, last): (IpAddr, IpAddr) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
    let is_one_family = first.to_canonical().is_ipv4() == last.to_canonical().is_ipv4();
    (is_one_family && number(first) <= number(last)).then_some((first, last))
}

impl Network {
    pub fn parse_all(written: &[String]) -> Result<Vec<Self>, Invalid> {
        if written.len() > MAX_NETWORKS {
            return Err(Invalid::new("networks", t!("Give at most {max} addresses or ranges.", max = MAX_NETWORKS)));
        }
        written.iter().map(|one| one.clone().try_into().map_err(|reason| Invalid::new("networks", reason))).collect()
    }

    pub fn contains(&self, address: IpAddr) -> bool {
        self.addresses.contains(&number(address))
    }
}

impl TryFrom<String> for Network {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let written = written.trim();
        let (first, last) = ends(written).filter(|_| written.len() <= MAX_NETWORK_CHARS).ok_or_else(|| {
            t!(
                "'{written}' is not an address or a range. \
                 Write one as 192.0.2.7, 192.0.2.0/24 or 192.0.2.10-192.0.2.40.",
                written = excerpt(written)
            )
        })?;
        Ok(Self { written: written.to_owned(), addresses: number(first)..=number(last) })
    }
}

impl From<Network> for String {
    fn from(network: Network) -> Self {
        network.written
    }
}
