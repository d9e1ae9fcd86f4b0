//! Goes through a collection's notes, and makes a question of each of their cards.

use std::collections::{BTreeSet, HashMap, HashSet};

use quizhall_core::day::Day;
use quizhall_core::question::Marks;
use quizhall_core::text::excerpt;
use quizhall_core::{plural, t};

use super::budget::{Budget, Growing};
use super::card::{Design, Loss};
use super::collection::Collection;
use super::database::{Database, Row};
use super::display::typed;
use super::export_again;
use super::history::Log;
use super::media::Finder;
use super::side::Fields;
use crate::allowance::Allowance;
use crate::anki::note::file_under;
use crate::anki::origin::{self, Origin};
use crate::anki::{MARKED_TAG, SUSPENDED_QUEUE};
use crate::bank::about;
use crate::{Bank, Format, Item, MAX_QUESTIONS, Unreadable, html};

const NEW_TYPE: i64 = 0;
const DEFAULT_DECK: i64 = 1;
/// What it costs to look a field up by its name.
const FIELD_BYTES: usize = 32;

struct Card {
    id: i64,
    deck: i64,
    ordinal: u16,
    is_suspended: bool,
    /// A new card has none.
    due: Option<Day>,
    /// A new card's place in the queue.
    position: Option<i64>,
}

struct Note<'a> {
    guid: &'a str,
    note_type: i64,
    tags: &'a str,
    fields: Vec<&'a str>,
}

/// Each note's cards.
fn cards_of(database: &Database, collection: &Collection) -> Result<HashMap<i64, Vec<Card>>, Unreadable> {
    let (mut cards, mut count) = (HashMap::<i64, Vec<Card>>::new(), 0);
    database.scan("cards", &["id", "nid", "did", "ord", "type", "queue", "due", "odid", "odue"], |row| {
        let [id, note, deck, ordinal, kind, queue, due, home, due_at_home] = std::array::from_fn(|at| row.number(at));
        count += 1;
        if count > MAX_QUESTIONS {
            return Err(Unreadable::too_many());
        }
        // A filtered deck only borrows a card.
        let (deck, due) =
            if home == 0 { (deck, due) } else { (home, if due_at_home == 0 { due } else { due_at_home }) };
        cards.entry(note).or_insert_with(|| Vec::with_capacity(1)).push(Card {
            id,
            deck,
            ordinal: u16::try_from(ordinal)
                .map_err(|_| export_again(t!("The Anki package is damaged (a card has no template).")))?,
            is_suspended: queue == SUSPENDED_QUEUE,
            due: (kind != NEW_TYPE).then(|| collection.calendar.due_day(due)),
            position: (kind == NEW_TYPE).then_some(due),
        });
        Ok(())
    })?;
    Ok(cards)
}

/// The deck that holds all the cards, if the learner named one.
fn title_of<'a>(collection: &Collection, cards: impl Iterator<Item = &'a Card>) -> Option<String> {
    let top = |deck: i64| collection.decks.get(&deck).filter(|_| deck != DEFAULT_DECK)?.name.split("::").next();
    let decks: HashSet<i64> = cards.map(|card| card.deck).collect();
    let mut tops = decks.into_iter().map(top);
    tops.next()?.filter(|&first| tops.all(|other| other == Some(first))).map(|title| title.replace('\0', ""))
}

struct Reader<'a, 'b> {
    collection: &'a Collection,
    finder: &'a mut Finder<'b>,
    log: Log,
    bank: Bank,
    /// For each item of the bank: studied cards come first, and then the new ones as Anki would have shown them.
    order: Vec<(Option<i64>, i64, u16)>,
    source_ids: HashSet<String>,
    losses: BTreeSet<(i64, Loss)>,
    empty_cards: usize,
    cards_without_log: usize,
    work: Budget,
    allowance: Allowance,
}

pub fn read(database: &Database, finder: &mut Finder) -> Result<Bank, Unreadable> {
    let collection = &Collection::read(database)?;
    let mut cards = cards_of(database, collection)?;
    let ids: HashSet<i64> = cards.values().flatten().map(|card| card.id).collect();
    let mut reader = Reader {
        collection,
        finder,
        log: Log::read(database, &collection.calendar, |card| ids.contains(&card))?,
        bank: Bank { title: title_of(collection, cards.values().flatten()), ..Bank::new(Format::Apkg) },
        order: Vec::new(),
        source_ids: HashSet::new(),
        losses: BTreeSet::new(),
        empty_cards: 0,
        cards_without_log: 0,
        work: Budget::new(database.packed_bytes, Growing::Templates),
        allowance: Allowance::default(),
    };
    let mut designs = HashMap::new();
    database.scan("notes", &["id", "guid", "mid", "tags", "flds"], |row: Row| {
        let (id, note_type) = (row.number(0), row.number(2));
        let Some(mut cards) = cards.remove(&id) else { return Ok(()) };
        let design = designs.entry(note_type).or_insert_with(|| collection.note_types.get(&note_type).map(Design::of));
        let (guid, tags, fields) = (row.text(1), row.text(3), row.text(4));
        let count = design.as_ref().map_or(1, |design| design.note_type.fields.len());
        let note = Note { guid: &guid, note_type, tags: &tags, fields: fields.split('\x1f').take(count).collect() };
        cards.sort_by_key(|card| (card.ordinal, card.id));
        cards.iter().try_for_each(|card| reader.add(id, &note, card, design.as_ref()))
    })?;
    let mut orphans: Vec<i64> = cards.values().flatten().map(|card| card.id).collect();
    orphans.sort_unstable();
    for id in orphans {
        reader.bank.add(t!("card {id}", id), Err(t!("Its note is not in the package.").to_owned()))?;
    }
    Ok(reader.finish())
}

impl Reader<'_, '_> {
    fn add(&mut self, note_id: i64, note: &Note, card: &Card, design: Option<&Design>) -> Result<(), Unreadable> {
        let (at, pictures, mut work) = (t!("card {id}", id = card.id), self.bank.images.len(), 0);
        let read = match design {
            Some(design) => self.question(&at, note, card, design, &mut work),
            None => Err(t!("Its note type is not in the package.").to_owned()),
        };
        self.work.spend(work as u64)?;
        self.finder.check()?;
        // A picture that is spelt out in a field stays in memory.
        self.allowance.spend(if self.bank.images.len() > pictures { work } else { 0 })?;
        let first_field = note.fields.first().copied().unwrap_or_default();
        let first_field = &first_field[..first_field.floor_char_boundary(1000)];
        let Some(mut read) = read.map_err(|reason| about(&typed(first_field), reason)).transpose() else {
            self.empty_cards += 1;
            return Ok(());
        };
        if let Ok(item) = &mut read {
            item.history = self.log.take(card.id, card.due, &self.collection.calendar);
            self.cards_without_log += usize::from(card.due.is_some() && item.history.is_empty());
            // Programs that make decks give equal notes one guid.
            let spellings = [note.guid.to_owned(), format!("{}/{}", note.guid, card.id)];
            let mut ids =
                spellings.iter().filter(|_| !note.guid.is_empty()).map(|guid| origin::source_id(guid, card.ordinal));
            item.source_id = ids.find(|id| self.source_ids.insert(id.clone()));
            self.allowance.spend(serde_json::to_vec(&item.content).map_or(0, |json| json.len()))?;
            self.allowance.spend_on(item)?;
        }
        self.bank.add(at, read)?;
        self.order.resize(self.bank.items.len(), (card.position, note_id, card.ordinal));
        Ok(())
    }

    fn question(
        &mut self,
        at: &str,
        note: &Note,
        card: &Card,
        design: &Design,
        work: &mut usize,
    ) -> Result<Option<Item>, String> {
        let (note_type, id) = (design.note_type, card.id.to_string());
        let deck = self.collection.decks.get(&card.deck).map_or("", |deck| &deck.name);
        let card_type = note_type.card_types.get(design.position_of(card.ordinal)).map_or("", |it| &it.name);
        let special = [
            ("Tags", note.tags.trim()),
            ("Type", &note_type.name),
            ("Deck", deck),
            ("Subdeck", deck.rsplit("::").next().unwrap_or(deck)),
            ("Card", card_type),
            ("CardFlag", ""),
            ("CardID", &id),
        ];
        let names = note_type.fields.iter().map(|field| field.name.as_str());
        *work += names.clone().map(|name| FIELD_BYTES + name.len()).sum::<usize>();
        *work += deck.len() + note.tags.len() + note.guid.len();
        let own = names.zip(note.fields.iter().copied().chain(std::iter::repeat("")));
        let fields =
            Fields { by_name: special.into_iter().chain(own).collect(), card_number: card.ordinal.saturating_add(1) };
        let Some(sides) = design.sides(card.ordinal, &fields, work)? else { return Ok(None) };
        let exported = fields.by_name.get(origin::FIELD).filter(|_| card.ordinal == 0);
        *work += exported.map_or(0, |_| note.fields.iter().map(|field| field.len()).sum());
        let origin = exported.and_then(|field| Origin::read(field));
        let unchanged = origin.as_ref().and_then(|origin| origin.content_if_shown_by(&note.fields));
        if let Some(content) = unchanged {
            content.images().iter().for_each(|id| self.finder.find_exported(id));
        } else {
            let new = sides.losses.iter().filter(|&&loss| self.losses.insert((note.note_type, loss)));
            new.for_each(|loss| self.bank.warn(at.to_owned(), loss.warning(&excerpt(&note_type.name))));
        }
        let is_marked = |tag: &&str| tag.eq_ignore_ascii_case(MARKED_TAG);
        let mut item = html::question(&mut self.bank, at, |texts| {
            let mut item = match unchanged {
                Some(content) => Item::from(content.clone()),
                None => design.question(&sides, &fields, self.finder, texts)?,
            };
            file_under(&mut item, deck, note.tags.split_whitespace().filter(|tag| !is_marked(tag)), texts);
            if origin.is_some() && unchanged.is_none() {
                texts.warn(t!("It was edited in Anki, so it is now as its card shows it."));
            }
            Ok(item)
        })?;
        if let Some(content) = unchanged {
            item.content.format = content.format;
        }
        if let Some(origin) = &origin {
            origin.restore(&mut item, deck);
        }
        item.marks =
            Marks { disabled: card.is_suspended, important: note.tags.split_whitespace().any(|tag| is_marked(&tag)) };
        Ok(Some(item))
    }

    fn finish(self) -> Bank {
        let Self { mut bank, order, log, empty_cards, cards_without_log, .. } = self;
        let mut items: Vec<_> = order.into_iter().zip(bank.items).collect();
        items.sort_by_key(|(place, _)| *place);
        bank.items = items.into_iter().map(|(_, item)| item).collect();
        if empty_cards > 0 {
            bank.warn(
                t!("the package").to_owned(),
                plural!(
                    empty_cards,
                    "Cards with an empty front were left out: {count} card.",
                    "Cards with an empty front were left out: {count} cards."
                ),
            );
        }
        if cards_without_log > 0 {
            bank.warn(
                t!("the package").to_owned(),
                plural!(
                    cards_without_log,
                    "Cards with a due date but no reviews start as new: {count} card.",
                    "Cards with a due date but no reviews start as new: {count} cards."
                ),
            );
        }
        if log.left_out > 0 {
            let reason = plural!(
                log.left_out,
                "Reviews that no longer count for the schedule, such as previews and those before a reset, were left \
                 out: {count} review.",
                "Reviews that no longer count for the schedule, such as previews and those before a reset, were left \
                 out: {count} reviews."
            );
            bank.warn(t!("the package").to_owned(), reason);
        }
        bank
    }
}
