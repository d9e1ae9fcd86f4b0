//! Sends one column's waiting cells, a few at a time. A run is short, and then goes to the back of the queue of jobs.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use quizhall_core::id::LtiColumnId;
use quizhall_core::t;
use quizhall_core::time::Timestamp;
use serde::{Deserialize, Serialize};

use super::cells::{self, Fate, Taken};
use super::columns::{self, Column};
use super::line_items::{self, LineItem};
use super::replies::{self, Halt};
use super::scores::Scores;
use super::tie::Tie;
use crate::db::{DbError, sql};
use crate::edge::lti::platforms;
use crate::edge::lti::service::Service;
use crate::platform::app::App;
use crate::platform::jobs::{self, Failure, Job};

const STEPS_PER_RUN: usize = 20;
const LONGEST_RUN: Duration = Duration::from_secs(5);
/// After a platform has taken some scores and then halted, as one does that limits their rate.
const BREATHER: Duration = Duration::from_secs(5);

#[derive(Serialize, Deserialize)]
pub struct SendGrades {
    pub column: LtiColumnId,
}

/// How a run ends.
enum End {
    /// Nothing waits, or a plan is due and will ask again.
    Done,
    GoesOnAt(Timestamp),
    Halted {
        halt: Halt,
        has_progressed: bool,
    },
}

struct Run {
    app: App,
    tie: Tie,
    column: Column,
    service: Service,
}

impl Run {
    async fn look_for_line_item(&self) -> Result<End, DbError> {
        let (Self { app, tie, column, service }, conn) = (self, &mut self.app.db.reader());
        let activities = columns::of_activities(conn, tie.id).await?.into_iter();
        let mut taken: Vec<String> = activities.filter(|(_, it)| *it != column.resource_id).map(|(at, _)| at).collect();
        taken.extend(columns::of_context(conn, tie.id).await?.into_iter().filter_map(|other| other.line_item_url));
        let LineItem { address, is_standalone } = match line_items::find_or_make(service, tie, column, &taken).await {
            Ok(line_item) => line_item,
            Err(halt) => return Ok(End::Halted { halt, has_progressed: false }),
        };
        let mut tx = app.db.begin().await?;
        let place = sql(
            "UPDATE lti_columns SET line_item_url = $2, is_standalone = $3, trouble = NULL WHERE id = $1 AND line_item_url IS NULL",
        );
        place.bind(column.id).bind(address).bind(is_standalone).run(&mut tx).await?;
        tx.commit().await.map(|()| End::GoesOnAt(app.now()))
    }

    /// Nothing goes between a change and its plan, so no grade leaves after its release was withdrawn.
    async fn take(&self) -> Result<Result<Vec<Taken>, End>, DbError> {
        let mut tx = self.app.db.begin().await?;
        let is_there = columns::lock(&mut tx, self.column.id).await?.is_some();
        if !is_there || Tie::read(&mut tx, self.tie.id).await?.is_none_or(|tie| tie.awaits_plan) {
            return Ok(Err(End::Done));
        }
        let taken = cells::take(&mut tx, self.column.id, self.app.now()).await?;
        if taken.is_empty() {
            return Ok(Err(cells::next_free(&mut tx, self.column.id).await?.map_or(End::Done, End::GoesOnAt)));
        }
        tx.commit_step().await.map(|()| Ok(taken))
    }

    async fn record(&self, taken: &[Taken], fates: &[Fate], has_progressed: bool) -> Result<(), DbError> {
        let mut tx = self.app.db.begin().await?;
        let column = columns::lock(&mut tx, self.column.id).await?;
        for (cell, fate) in taken.iter().zip(fates) {
            cell.record(&mut tx, fate, self.app.now()).await?;
        }
        if has_progressed && column.is_some_and(|column| column.trouble.is_some()) {
            columns::set_trouble(&mut tx, self.column.id, None).await?;
        }
        tx.commit_step().await
    }

    async fn send(&self) -> Result<End, DbError> {
        let line_item = match self.column.line_item_url.as_deref().map(replies::parse) {
            Some(Ok(line_item)) => line_item,
            Some(Err(halt)) => return Ok(End::Halted { halt, has_progressed: false }),
            None if self.tie.awaits_plan
                || cells::next_free(&mut self.app.db.lookup(), self.column.id).await?.is_none() =>
            {
                return Ok(End::Done);
            }
            None => return self.look_for_line_item().await,
        };
        let scores = Scores { app: &self.app, service: &self.service, tie: &self.tie, line_item };
        let began = Instant::now();
        for step in (0..STEPS_PER_RUN).take_while(|_| began.elapsed() < LONGEST_RUN) {
            let taken = match self.take().await? {
                Ok(taken) => taken,
                Err(end) => return Ok(end),
            };
            let (fates, halts): (Vec<_>, Vec<_>) =
                join_all(taken.iter().map(|cell| scores.send(cell))).await.into_iter().unzip();
            let has_settled = fates.iter().any(|fate| matches!(fate, Fate::Arrived | Fate::Refused(_)));
            self.record(&taken, &fates, has_settled).await?;
            let stuck =
                || Halt::Passing(t!("The LMS has not taken some grades. The list of students says why.").to_owned());
            if let Some(halt) = halts.into_iter().flatten().next().or_else(|| (!has_settled).then(stuck)) {
                return Ok(End::Halted { halt, has_progressed: has_settled || step > 0 });
            }
        }
        Ok(End::GoesOnAt(self.app.now()))
    }

    async fn finish(&self, end: End) -> Result<(), Failure> {
        let (id, now) = (self.column.id, self.app.now());
        let (trouble, next, failure) = match end {
            End::Done => return Ok(()),
            End::GoesOnAt(next) => (None, Some(next), None),
            End::Halted { halt: Halt::Passing(why), has_progressed: true } => (Some(why), Some(now + BREATHER), None),
            End::Halted { halt: Halt::Passing(why), .. } => (Some(why.clone()), None, Some(why)),
            End::Halted { halt: Halt::Lasting(why), .. } => (Some(why), None, None),
            End::Halted { halt: Halt::Deleted, .. } => return Ok(self.note_deletion().await?),
        };
        let mut tx = self.app.db.begin().await?;
        if let Some(trouble) = trouble {
            columns::set_trouble(&mut tx, id, Some(&trouble)).await?;
        }
        if let Some(next) = next {
            jobs::enqueue(&mut tx, &SendGrades { column: id }, next).await?;
        }
        tx.commit().await?;
        failure.map_or(Ok(()), |cause| Err(Failure { cause, is_final: false }))
    }

    /// A column that gave way to this one takes the grades again.
    async fn note_deletion(&self) -> Result<(), DbError> {
        let mut tx = self.app.db.begin().await?;
        super::ask(&mut tx, self.tie.id, self.app.now()).await?;
        let note = sql("UPDATE lti_columns SET is_deleted = TRUE, trouble = $2 WHERE id = $1");
        note.bind(self.column.id).bind(t!("Its column was deleted in the LMS.")).run(&mut tx).await?;
        tx.commit().await
    }
}

impl Job for SendGrades {
    const KIND: &str = "lms_send_grades";

    async fn run(self, app: App) -> Result<(), Failure> {
        let conn = &mut app.db.lookup();
        let Some(column) = columns::read(conn, self.column).await?.filter(|it| !it.is_deleted) else { return Ok(()) };
        let Some(tie) = Tie::read(conn, column.context_id).await?.filter(Tie::takes_grades) else { return Ok(()) };
        let service = Service::new(&app, &platforms::load(conn, tie.platform_id).await?, &tie.scopes());
        let run = Run { app, tie, column, service };
        run.finish(run.send().await?).await
    }

    async fn about(self, app: App) -> Result<Option<String>, DbError> {
        Ok(columns::read(&mut app.db.lookup(), self.column).await?.map(|column| column.label))
    }
}
