//! Who sits when. An evaluation has its own sitting, and each exception is laid over that.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Mode, State};
use crate::day::Calendar;
use crate::time::Timestamp;
use crate::{Invalid, t};

const MAX_DURATION_S: u32 = 7 * 24 * 60 * 60;

/// The settings that may differ from one student to the next. What an exception leaves out is as it is beneath it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", default)]
pub struct Terms {
    pub opens_at: Option<Timestamp>,
    pub closes_at: Option<Timestamp>,
    pub due_at: Option<Timestamp>,
    pub duration_s: Option<u32>,
    pub max_attempts: Option<u32>,
}

impl Terms {
    pub fn over(self, under: Self) -> Self {
        Self {
            opens_at: self.opens_at.or(under.opens_at),
            closes_at: self.closes_at.or(under.closes_at),
            due_at: self.due_at.or(under.due_at),
            duration_s: self.duration_s.or(under.duration_s),
            max_attempts: self.max_attempts.or(under.max_attempts),
        }
    }

    /// Whether they hold together when they are laid over `under`.
    pub fn validate_over(self, under: Self) -> Result<(), Invalid> {
        self.faults_over(under).into_iter().next().map_or(Ok(()), Err)
    }

    pub(super) fn faults_over(self, under: Self) -> Vec<Invalid> {
        let Self { opens_at, closes_at, duration_s, max_attempts, .. } = self.over(under);
        let mut faults = Vec::new();
        if duration_s.is_some_and(|duration| !(1..=MAX_DURATION_S).contains(&duration)) {
            faults.push(Invalid::new("durationS", t!("The duration must be from a second to a week.")));
        }
        if opens_at.zip(closes_at).is_some_and(|(opens, closes)| closes <= opens) {
            faults.push(Invalid::new("closesAt", t!("It must close after it opens.")));
        }
        if self.due_at.zip(closes_at).is_some_and(|(due, closes)| closes < due) {
            faults.push(Invalid::new("dueAt", t!("It cannot be due after it closes. Set a later close too.")));
        }
        if max_attempts == Some(0) {
            faults.push(Invalid::new("maxAttempts", t!("Allow at least one attempt.")));
        }
        faults
    }

    /// Refuses a sitting to come in which everyone would be late. One that has opened may be due at any time, since it may
    /// have been started after the work was set.
    pub fn check_due(self, now: Timestamp) -> Result<(), Invalid> {
        if self.opens_at.zip(self.due_at).is_some_and(|(opens, due)| now < opens && due <= opens) {
            return Err(Invalid::new("dueAt", t!("It must be due after it opens.")));
        }
        Ok(())
    }

    /// `None` is no limit.
    pub fn attempts_allowed(self, mode: Mode) -> Option<u32> {
        if mode == Mode::Exam { Some(1) } else { self.max_attempts }
    }

    /// The same hours of the clock, so many days later.
    pub fn later(self, calendar: &Calendar, days: i32) -> Result<Self, Invalid> {
        let later = |time: Option<Timestamp>| time.map(|time| calendar.later(time, days)).transpose();
        Ok(Self {
            opens_at: later(self.opens_at)?,
            closes_at: later(self.closes_at)?,
            due_at: later(self.due_at)?,
            ..self
        })
    }

    fn has_window(self) -> bool {
        self.opens_at.is_some() || self.closes_at.is_some()
    }
}

/// Terms, and what has happened to them since they were set. It is stored.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Sitting {
    pub terms: Terms,
    /// Nobody can begin in it any more, whatever its times say.
    pub is_closed: bool,
    /// How far pauses and extensions for everyone have moved its close.
    pub moved_ms: i64,
    /// What extensions for everyone have added to its duration.
    pub extended_ms: i64,
}

impl Sitting {
    /// An opening makes a sitting of its own. A close alone prolongs the one beneath, and lets in even if that has ended.
    pub fn over(self, under: Self) -> Self {
        let Terms { opens_at, closes_at, .. } = self.terms;
        let is_closed = match (opens_at, closes_at) {
            (Some(_), _) => self.is_closed,
            (None, Some(_)) => self.is_closed && (under.is_closed || !under.terms.has_window()),
            (None, None) => under.is_closed,
        };
        Self {
            terms: self.terms.over(under.terms),
            is_closed,
            moved_ms: if closes_at.is_some() { self.moved_ms } else { under.moved_ms },
            extended_ms: if opens_at.is_some() { self.extended_ms } else { under.extended_ms },
        }
    }

    /// The same exception with other terms. New times mean what they say, and open it again.
    pub fn with_terms(self, terms: Terms) -> Self {
        let keeps_close = terms.closes_at == self.terms.closes_at;
        Self {
            terms,
            is_closed: self.is_closed && keeps_close && terms.opens_at == self.terms.opens_at,
            moved_ms: if keeps_close { self.moved_ms } else { 0 },
            extended_ms: if terms.opens_at == self.terms.opens_at { self.extended_ms } else { 0 },
        }
    }

    pub fn has_opened(&self, now: Timestamp) -> bool {
        self.terms.opens_at <= Some(now)
    }

    /// An evaluation's state, as it is for those who have this sitting.
    pub fn state(&self, of_evaluation: State, now: Timestamp) -> State {
        match of_evaluation {
            State::Draft | State::Scheduled | State::Released => of_evaluation,
            _ if self.is_closed => State::Closed,
            _ if !self.has_opened(now) => State::Scheduled,
            _ => of_evaluation,
        }
    }
}

/// An exception for a student or for a group, as far as it bears on one student.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Exception {
    pub sitting: Sitting,
    pub access_code: Option<String>,
}

impl Exception {
    fn over(self, under: &Self) -> Self {
        Self {
            sitting: self.sitting.over(under.sitting),
            access_code: self.access_code.or_else(|| under.access_code.clone()),
        }
    }

    /// A student's own exception beats those of their groups. Of the groups that have a close, only the one with the
    /// latest counts, so that no student gets the opening or the code of one sitting and the close of another. Groups
    /// without a close fill in the rest, the most generous first.
    pub fn of_student<'a>(own: Option<&'a Self>, groups: impl IntoIterator<Item = &'a Self>) -> Option<Self> {
        let mut groups: Vec<&Self> = groups.into_iter().collect();
        groups.sort_by_key(|group| {
            let Terms { opens_at, closes_at, due_at, duration_s, max_attempts } = group.sitting.terms;
            Reverse((closes_at, opens_at, due_at, duration_s, max_attempts, &group.access_code))
        });
        let counts = |&(rank, group): &(usize, &Self)| rank == 0 || group.sitting.terms.closes_at.is_none();
        let mut layers = own.into_iter().chain(groups.into_iter().enumerate().filter(counts).map(|(_, group)| group));
        let top = layers.next()?.clone();
        Some(layers.fold(top, Self::over))
    }
}
