//! What becomes of each of a file's questions, and of those that the pool has. This is the one place that handles
//! duplicates, for every format.

use std::collections::{BTreeSet, HashSet};

use quizhall_core::id::{PoolId, QuestionId, UserId};
use quizhall_core::merge::{Claim, Field, Fields, Held, MatchedBy, Offered, merge, pair, refused_claims};
use quizhall_core::question::Fingerprint;
use quizhall_core::time::Timestamp;
use quizhall_formats::Item;

use super::{Candidates, DECK_ID_PREFIX, Mode};
use crate::bank::questions::{self, Labels, Origin, Provenance, Rewrite, Standing, own_source_id};
use crate::db::{Conn, DbError, sql};
use crate::platform::error::ApiError;

/// A `usize` in it is a place in [`Fates::held`].
pub enum Fate {
    Fresh,
    Duplicate(usize),
    Merged(Merge),
    /// The learner deleted it from their copy of a deck.
    StaysDeleted(usize),
}

pub struct Merge {
    pub held: usize,
    pub by: MatchedBy,
    pub rewrite: Option<Box<Rewrite>>,
    /// The fields in which the file gave way to the learner.
    pub kept: BTreeSet<Field>,
    /// The question that it would have become a duplicate of, so that it stays as it is.
    pub blocked_by: Option<usize>,
}

#[derive(Default)]
pub struct Fates {
    /// Those of the pool's questions that the file may concern.
    pub held: Vec<Standing>,
    /// One for each candidate.
    pub of_file: Vec<Fate>,
    /// The places of those that go to the trash.
    pub removed: Vec<usize>,
}

pub fn fields_of(item: &Item) -> Fields {
    let Item { content, name, category, tags, marks, .. } = item;
    Fields {
        content: content.clone(),
        name: name.clone(),
        category: category.clone(),
        tags: tags.clone(),
        marks: *marks,
    }
}

/// The questions that have a candidate's text or its source id.
async fn concerned(conn: &mut Conn, pool: PoolId, file: &Candidates, mode: Mode) -> Result<Vec<QuestionId>, DbError> {
    let questions = || file.distinct.iter().map(|(_, question)| question);
    let mut ids = questions::ids_of_twins(conn, pool, questions().map(|it| &it.derived.fingerprint).collect()).await?;
    let wanted: HashSet<&str> = questions().filter_map(|question| question.item.source_id.as_deref()).collect();
    if !mode.add_only && !wanted.is_empty() {
        let all = sql("SELECT id, created_at, source_id FROM live_questions WHERE pool_id = $1").bind(pool);
        for (id, created_at, source_id) in all.all::<(QuestionId, Timestamp, Option<String>)>(conn).await? {
            if wanted.contains(source_id.unwrap_or_else(|| own_source_id(id, created_at)).as_str()) {
                ids.push(id);
            }
        }
    }
    Ok(ids)
}

fn pairs(held: &[Standing], file: &Candidates, mode: Mode) -> Vec<Option<(usize, MatchedBy)>> {
    let worked_out = |question: &Standing| {
        let loaded = Some(question.loaded_content()).filter(|&loaded| *loaded != question.content);
        (own_source_id(question.id, question.created_at), loaded.map(|loaded| loaded.fingerprint()))
    };
    let worked_out: Vec<(String, Option<Fingerprint>)> = held.iter().map(worked_out).collect();
    let mut states = Vec::with_capacity(held.len());
    for (question, (own_id, as_loaded)) in held.iter().zip(&worked_out) {
        let Standing { content, fingerprint, labels, provenance: Provenance { source_id, origin, .. }, .. } = question;
        let source_id = source_id.as_deref();
        let now = Offered { source_id: source_id.or(Some(own_id)), name: labels.name.as_deref(), content, fingerprint };
        let as_loaded = Offered {
            source_id,
            name: origin.as_ref().and_then(|origin| origin.labels.name.as_deref()),
            content: question.loaded_content(),
            fingerprint: as_loaded.as_ref().unwrap_or(fingerprint),
        };
        states.push(Held { now, as_loaded, is_in_trash: question.deleted.is_some() });
    }
    let offered = file.distinct.iter().map(|(_, question)| Offered {
        source_id: question.item.source_id.as_deref().filter(|_| !mode.add_only),
        name: question.item.name.as_deref(),
        content: &question.item.content,
        fingerprint: &question.derived.fingerprint,
    });
    pair(&states, &offered.collect::<Vec<_>>(), mode.replace)
}

fn merged(question: &Standing, item: &Item, mode: Mode) -> Result<(Option<Box<Rewrite>>, BTreeSet<Field>), ApiError> {
    let (mine, file) = (question.labels.with(&question.content)?, fields_of(item));
    let loaded = question.loaded_labels().with(question.loaded_content())?;
    let merged = merge(if mode.overwrite { &mine } else { &loaded }, &mine, &file);
    let now_loaded = merge(&loaded, &loaded, &file).fields;

    let (labels, old) = (Labels::of(&now_loaded), &question.provenance);
    let (content, origin_version) = if now_loaded.content == merged.fields.content {
        (None, question.version + i64::from(merged.fields.content != question.content))
    } else if now_loaded.content == loaded.content {
        (old.origin.as_ref().and_then(|origin| origin.content.clone()), old.origin_version)
    } else {
        (Some(now_loaded.content), old.origin_version)
    };
    let source_id = item.source_id.as_ref().or(old.source_id.as_ref()).cloned();
    let provenance = Provenance { source_id, origin: Some(Origin { labels, content }), origin_version };
    let labels = Labels::of(&merged.fields);
    let rewrite = Rewrite::of(question, merged.fields.content, labels, provenance);
    let is_needed = rewrite.shows_in(question) || rewrite.provenance != *old || question.deleted.is_some();
    Ok((is_needed.then(|| Box::new(rewrite)), merged.kept))
}

/// Older copies were made before decks gave ids, but all of their questions came with them.
fn came_from_the_deck(question: &Standing) -> bool {
    match &question.provenance {
        Provenance { source_id: Some(id), .. } => id.starts_with(DECK_ID_PREFIX),
        Provenance { origin, .. } => origin.is_some() && question.is_as_old_as_its_pool,
    }
}

impl Fates {
    /// It is heavy work.
    pub async fn of(
        conn: &mut Conn,
        pool: PoolId,
        user: UserId,
        file: &Candidates,
        mode: Mode,
    ) -> Result<Self, ApiError> {
        let only = if mode.replace { None } else { Some(concerned(conn, pool, file, mode).await?) };
        let mut held = questions::standing(conn, pool, user, only).await?;
        let stays_deleted =
            |question: &Standing| mode.edition.is_some() && question.deleted.is_some_and(|it| !it.by_load);
        held.retain(|question| stays_deleted(question) || question.deleted.is_none_or(|deleted| !deleted.is_purged));

        let (mut of_file, mut is_matched) = (Vec::with_capacity(file.distinct.len()), vec![false; held.len()]);
        for ((_, candidate), pair) in file.distinct.iter().zip(pairs(&held, file, mode)) {
            let Some((place, by)) = pair else {
                of_file.push(Fate::Fresh);
                continue;
            };
            let (question, item) = (&held[place], &candidate.item);
            is_matched[place] = true;
            let takes_id = item.source_id.is_some() && question.provenance.source_id.is_none() && !mode.add_only;
            of_file.push(if stays_deleted(question) {
                Fate::StaysDeleted(place)
            } else if mode.replace || by == MatchedBy::Id || takes_id {
                let (rewrite, kept) = merged(question, item, mode)?;
                Fate::Merged(Merge { held: place, by, rewrite, kept, blocked_by: None })
            } else if question.fingerprint == candidate.derived.fingerprint {
                Fate::Duplicate(place)
            } else {
                Fate::Fresh
            });
        }
        let goes = |&place: &usize| {
            let question = &held[place];
            !is_matched[place] && question.deleted.is_none() && (mode.edition.is_none() || came_from_the_deck(question))
        };
        let removed = if mode.replace { (0..held.len()).filter(goes).collect() } else { Vec::new() };

        let mut fates = Self { held, of_file, removed };
        if !mode.replace {
            fates.add_twins_of_merges(conn, pool, user).await?;
        }
        fates.refuse_duplicates(file);
        Ok(fates)
    }

    pub fn merges(&self) -> impl Iterator<Item = &Merge> {
        self.of_file.iter().filter_map(|fate| if let Fate::Merged(merge) = fate { Some(merge) } else { None })
    }

    pub fn rewrites(&self) -> Vec<(&Standing, &Rewrite)> {
        self.merges().filter_map(|merge| Some((&self.held[merge.held], merge.rewrite.as_deref()?))).collect()
    }

    /// A merge may give a text that neither the file nor the question had.
    async fn add_twins_of_merges(&mut self, conn: &mut Conn, pool: PoolId, user: UserId) -> Result<(), DbError> {
        let wanted: Vec<_> = self.rewrites().into_iter().filter_map(|(_, rewrite)| rewrite.fingerprint()).collect();
        if !wanted.is_empty() {
            let mut twins = questions::ids_of_twins(conn, pool, wanted).await?;
            twins.retain(|id| self.held.binary_search_by_key(id, |question| question.id).is_err());
            self.held.extend(questions::standing(conn, pool, user, Some(twins)).await?);
        }
        Ok(())
    }

    /// No two questions may end up the same. One that the pool has comes before one that it would gain.
    fn refuse_duplicates(&mut self, file: &Candidates) {
        if self.held.is_empty() {
            return;
        }
        // For each held question that is to be in the pool: its fingerprint then, and its candidate.
        let is_in = |question: &Standing| question.deleted.is_none();
        let mut wishes: Vec<_> = self.held.iter().map(|it| is_in(it).then_some((&it.fingerprint, None))).collect();
        self.removed.iter().for_each(|&place| wishes[place] = None);
        let mut fresh = Vec::new();
        for (position, (fate, (_, candidate))) in self.of_file.iter().zip(&file.distinct).enumerate() {
            match fate {
                Fate::Merged(Merge { held, rewrite, .. }) => {
                    let wants =
                        rewrite.as_deref().and_then(Rewrite::fingerprint).unwrap_or(&self.held[*held].fingerprint);
                    wishes[*held] = Some((wants, Some(position)));
                }
                Fate::Fresh => {
                    fresh.push((Claim { has: None, wants: &candidate.derived.fingerprint }, (None, Some(position))))
                }
                Fate::Duplicate(_) | Fate::StaysDeleted(_) => {}
            }
        }
        let of_held = self.held.iter().zip(wishes).enumerate().filter_map(|(place, (question, wish))| {
            let (wants, position) = wish?;
            Some((Claim { has: is_in(question).then_some(&question.fingerprint), wants }, (Some(place), position)))
        });
        let (claims, claimants): (Vec<Claim>, Vec<_>) = of_held.chain(fresh).unzip();
        for (&(_, position), twin) in claimants.iter().zip(refused_claims(&claims)) {
            let (Some(position), Some(twin)) = (position, twin.and_then(|twin| claimants[twin].0)) else { continue };
            match &mut self.of_file[position] {
                Fate::Merged(merge) if is_in(&self.held[merge.held]) => {
                    (merge.rewrite, merge.kept, merge.blocked_by) = (None, BTreeSet::new(), Some(twin));
                }
                fate => *fate = Fate::Duplicate(twin),
            }
        }
    }
}
