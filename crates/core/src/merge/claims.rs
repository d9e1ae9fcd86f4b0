//! A quiz holds no duplicates, and a change to many questions at once must not make any.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::question::Fingerprint;

/// A question that is to be in the quiz after a change.
#[derive(Debug, Clone, Copy)]
pub struct Claim<'a> {
    /// `None` if it is not in the quiz now.
    pub has: Option<&'a Fingerprint>,
    pub wants: &'a Fingerprint,
}

/// For each claim that must be refused, the one that it would be a duplicate of. A refused question stays as it is, in the
/// quiz or out of it. Of two that want the same, the earlier gets it.
pub fn refused_claims(claims: &[Claim]) -> Vec<Option<usize>> {
    let (mut holders, mut refused, mut staying) = (HashMap::new(), vec![None; claims.len()], Vec::new());
    let is_unchanged = |position: &usize| claims[*position].has == Some(claims[*position].wants);
    let (unchanged, changing): (Vec<usize>, Vec<usize>) = (0..claims.len()).partition(is_unchanged);
    holders.extend(unchanged.into_iter().map(|position| (claims[position].wants, position)));
    for position in changing {
        match holders.entry(claims[position].wants) {
            Entry::Vacant(free) => _ = free.insert(position),
            Entry::Occupied(taken) => {
                refused[position] = Some(*taken.get());
                staying.push(position);
            }
        }
    }
    // One that stays keeps what it has, which another may have been given.
    while let Some(position) = staying.pop() {
        let ousted = claims[position].has.and_then(|has| holders.insert(has, position));
        if let Some(ousted) = ousted.filter(|ousted| refused[*ousted].is_none() && !is_unchanged(ousted)) {
            refused[ousted] = Some(position);
            staying.push(ousted);
        }
    }
    let holder = |(claim, refused): (&Claim, Option<usize>)| refused.and(holders.get(claim.wants).copied());
    claims.iter().zip(refused).map(holder).collect()
}
