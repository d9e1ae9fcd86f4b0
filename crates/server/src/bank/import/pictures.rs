//! The pictures and sounds that come with a file. Those of a package are unpacked a few at a time.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use quizhall_core::id::{PoolId, UserId};
use quizhall_core::image::ImageId;
use quizhall_formats::Media;

use crate::bank::images::{self, NewPicture};
use crate::bank::quota;
use crate::db::{Value, sql};
use crate::platform::app::App;
use crate::platform::error::ApiError;

const PACKED_PER_STEP: usize = 50;
const BYTES_PER_STEP: usize = 1 << 20;

#[derive(Default)]
pub struct Pictures {
    pub held: Vec<NewPicture>,
    /// With their sizes.
    packed: Vec<(ImageId, usize)>,
    package: Option<Arc<Mutex<Media<'static>>>>,
}

impl Pictures {
    pub fn new(held: Vec<NewPicture>, package: Option<Media<'static>>) -> Self {
        let packed = package.iter().flat_map(Media::sizes).map(|(id, size)| (id.clone(), size)).collect();
        Self { held, packed, package: package.map(|media| Arc::new(Mutex::new(media))) }
    }

    pub fn ids(&self) -> BTreeSet<ImageId> {
        self.held.iter().map(|picture| &picture.id).chain(self.packed.iter().map(|(id, _)| id)).cloned().collect()
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty() && self.packed.is_empty()
    }

    /// Refuses those that would not fit beside `other_bytes`.
    pub async fn check_room(
        &self,
        app: &App,
        owner: UserId,
        pool: Option<PoolId>,
        other_bytes: i64,
    ) -> Result<(), ApiError> {
        let ids = self.packed.iter().map(|(id, _)| id.clone()).collect();
        let known = images::stored_of(&mut app.db.reader(), pool, ids).await?;
        let new = self.packed.iter().filter(|(id, _)| !known.contains(id));
        let bytes: i64 = new.map(|&(_, size)| quota::row_of(size)).sum();
        images::check_room(app, owner, pool, &self.held, other_bytes + bytes).await
    }

    /// The packed ones that the pool lacks, in runs that are each quick to write. Those that it has are kept from being
    /// cleared away as unused.
    pub async fn steps_to_unpack(&self, app: &App, pool: PoolId) -> Result<Vec<Vec<ImageId>>, ApiError> {
        let (mut steps, mut bytes) = (Vec::<Vec<ImageId>>::new(), 0);
        for some in self.packed.chunks(10 * PACKED_PER_STEP) {
            let mut tx = app.db.begin().await?;
            let renew = sql(
                "UPDATE pool_pictures SET stored_at = $3 WHERE pool_id = $1 AND image_id IN ($2) RETURNING image_id",
            );
            let ids = Value::Texts(some.iter().map(|(id, _)| id.as_str().to_owned()).collect());
            let known: Vec<ImageId> = renew.bind(pool).bind(ids).bind(app.now()).column(&mut tx).await?;
            tx.commit_step().await?;
            for (id, size) in some.iter().filter(|(id, _)| !known.contains(id)) {
                bytes += size;
                match steps.last_mut() {
                    Some(step) if step.len() < PACKED_PER_STEP && bytes <= BYTES_PER_STEP => step.push(id.clone()),
                    _ => {
                        steps.push(vec![id.clone()]);
                        bytes = *size;
                    }
                }
            }
        }
        Ok(steps)
    }

    pub async fn unpack(&self, app: &App, ids: Vec<ImageId>) -> Result<Vec<NewPicture>, ApiError> {
        let Some(package) = self.package.clone() else { return Ok(Vec::new()) };
        app.heavy(async move {
            let mut package = package.lock().unwrap_or_else(PoisonError::into_inner);
            ids.iter().map(|id| Ok(NewPicture::new(package.load(id)?))).collect()
        })
        .await
    }
}
