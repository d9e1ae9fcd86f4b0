//! A cache of bounded size, which drops what was used least recently.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hashlink::LruCache;
use tokio::sync::OnceCell;

/// What an entry counts for beside its value, so that those which are empty or failed to load are bounded too.
const ENTRY_BYTES: usize = 1024;

type Slot<Value> = Arc<OnceCell<Arc<Value>>>;

pub struct Cache<Key, Value> {
    most_bytes: usize,
    kept: Mutex<Kept<Key, Value>>,
}

struct Kept<Key, Value> {
    entries: LruCache<Key, (Slot<Value>, usize)>,
    bytes: usize,
}

impl<Key: Hash + Eq + Clone, Value> Cache<Key, Value> {
    pub fn new(most_bytes: usize) -> Self {
        Self { most_bytes, kept: Mutex::new(Kept { entries: LruCache::new_unbounded(), bytes: 0 }) }
    }

    fn kept(&self) -> MutexGuard<'_, Kept<Key, Value>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts more bytes for an entry, which is made if it is missing and is now the latest used. That one always stays.
    fn touch(&self, key: &Key, more_bytes: usize) -> Slot<Value> {
        let Kept { entries, bytes } = &mut *self.kept();
        if !entries.contains_key(key) {
            entries.insert(key.clone(), (Slot::default(), ENTRY_BYTES));
            *bytes += ENTRY_BYTES;
        }
        let slot = entries.get_mut(key).map(|(slot, own_bytes)| {
            (*own_bytes, *bytes) = (*own_bytes + more_bytes, *bytes + more_bytes);
            slot.clone()
        });
        while *bytes > self.most_bytes && entries.len() > 1 {
            *bytes -= entries.remove_lru().map_or(0, |(_, (_, freed))| freed);
        }
        slot.unwrap_or_default()
    }

    pub fn forget(&self, key: &Key) {
        let Kept { entries, bytes } = &mut *self.kept();
        *bytes -= entries.remove(key).map_or(0, |(_, freed)| freed);
    }

    /// `load` gives the value and its size in bytes. Of those who ask for one key together, only one runs it.
    pub async fn get<Error>(
        &self,
        key: &Key,
        load: impl Future<Output = Result<(Value, usize), Error>>,
    ) -> Result<Arc<Value>, Error> {
        let loading = async || {
            let (value, bytes) = load.await?;
            self.touch(key, bytes);
            Ok(Arc::new(value))
        };
        self.touch(key, 0).get_or_try_init(loading).await.cloned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn what_is_in_use_stays_however_old_it_is() {
        let cache = Cache::new(3 * (ENTRY_BYTES + 100));
        let was_kept = async |key: i32| {
            let mut was_kept = true;
            let load = async {
                was_kept = false;
                Ok::<_, ()>((key, 100))
            };
            assert_eq!(*cache.get(&key, load).await.unwrap(), key);
            was_kept
        };
        was_kept(1).await;
        for newer in 2..20 {
            assert_eq!((was_kept(newer).await, was_kept(1).await), (false, true));
        }
        assert_eq!((was_kept(18).await, was_kept(17).await), (true, false));
    }
}
