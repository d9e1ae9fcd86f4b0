//! Messages in their reader's language. A message is written in English with [`t!`](crate::t) or
//! [`plural!`](crate::plural), and is looked up by that text in the catalogue that is current on this thread.

mod afterwards;
mod catalogue;
mod locale;
#[doc(hidden)]
pub mod message;

use std::cell::Cell;

pub use afterwards::translated;
pub use catalogue::Catalogue;
pub use locale::{and_list, comma_list, grouped, labelled, number, or_list, quoted};

thread_local! {
    static CURRENT: Cell<Option<&'static Catalogue>> = const { Cell::new(None) };
}

/// `None` is English.
pub fn current() -> Option<&'static Catalogue> {
    CURRENT.get()
}

/// Does the work with its messages in the catalogue's language. Another thread does not inherit it.
pub fn within<T>(catalogue: Option<&'static Catalogue>, work: impl FnOnce() -> T) -> T {
    let _earlier = Earlier(CURRENT.replace(catalogue));
    work()
}

/// For text that is stored or exported, and so must not depend on who asked.
pub fn in_english<T>(work: impl FnOnce() -> T) -> T {
    within(None, work)
}

/// Comes back when it is dropped, so also when the work panics.
struct Earlier(Option<&'static Catalogue>);

impl Drop for Earlier {
    fn drop(&mut self) {
        CURRENT.set(self.0);
    }
}
