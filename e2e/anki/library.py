"""Makes and opens packages with Anki's own library, and prints what Anki sees as JSON."""

import base64
import datetime
import html
import io
import json
import os
import random
import re
import sqlite3
import sys
import tempfile
import time
import wave

from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)
from anki.consts import CARD_TYPE_NEW, CARD_TYPE_REV, QUEUE_TYPE_REV, QUEUE_TYPE_SUSPENDED

DAY = 86400
YEARS_OF_STUDY = 3 * 365
PIXEL = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")


def silence():
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(bytes([128]) * 800)
    return file.getvalue()


def add(col, note_type, deck, fields, tags=()):
    note = col.new_note(col.models.by_name(note_type))
    note.fields, note.tags = list(fields), list(tags)
    col.add_note(note, col.decks.id(deck))
    return note


def add_notes(col):
    picture, sound = col.media.write_data("é dot.gif", PIXEL), col.media.write_data("a&b.wav", silence())
    for number in range(12):
        add(col, "Basic", "Study::Sums", [f"What is {number} + {number}?", f"It is {2 * number}"], ["sums"])
    for word, meaning in [("chat", "cat"), ("eau", "water"), ("pain", "bread"), ("été", "summer"), ("nuit", "night")]:
        add(col, "Basic (and reversed card)", "Study::French", [word, meaning], ["french::nouns"])
    for city, country in [("Bern", "Switzerland"), ("Oslo", "Norway"), ("Lima", "Peru")]:
        add(col, "Cloze", "Study::Places", ["{{c1::%s}} is the capital of {{c2::%s}}" % (city, country), ""])
    add(col, "Basic (type in the answer)", "Study::French", ["dog", "chien"])
    add(col, "Basic (optional reversed card)", "Study::French", ["lune", "moon", ""])
    add(col, "Basic", "Study", [f'Seen <img src="{picture}">', f"Heard [sound:{html.escape(sound)}]"])
    add(col, "Basic", "Study", [r"The root of \(x^2\)", r"\(x\)"])
    japanese = col.models.copy(col.models.by_name("Basic"))
    japanese["name"], japanese["tmpls"][0]["qfmt"] = "Japanese", "{{furigana:Front}}"
    col.models.update_dict(japanese)
    add(col, "Japanese", "Study", ["日本[にほん]", "Japan"])


def study_for_years(col, card, chance):
    """The library answers only in the present, so the past is written into its log."""
    day, interval, kind = chance.randrange(60), 0, 0
    while day < col.sched.today - 1:
        ease = chance.choices([1, 2, 3, 4], [1, 1, 7, 1])[0]
        last, interval = interval, 1 if ease == 1 else min(interval * 2 + ease, 300)
        start = col.sched.day_cutoff - (col.sched.today + 1 - day) * DAY
        at = (start + chance.randrange(DAY)) * 1000 + chance.randrange(1000)
        col.db.execute("insert into revlog values (?, ?, -1, ?, ?, ?, 2500, 4000, ?)", at, card.id, ease, interval, last, kind)
        day, kind, card.reps = day + interval, 1, card.reps + 1
    card.type, card.queue, card.due, card.ivl, card.factor = CARD_TYPE_REV, QUEUE_TYPE_REV, day, interval, 2500
    col.update_card(card)


def answer(col, card_id, ease):
    card = col.get_card(card_id)
    card.start_timer()
    col.sched.answerCard(card, ease)
    # An entry's id is its millisecond.
    time.sleep(0.01)


def study(col):
    cards, chance = sorted(col.find_cards("")), random.Random(1)
    for card_id in cards[2:]:
        study_for_years(col, col.get_card(card_id), chance)
    answer(col, cards[1], 3)
    answer(col, cards[2], 1)
    col.sched.suspend_cards([cards[3]])
    col.sched.set_due_date([cards[4]], "17")
    col.sched.schedule_cards_as_new([cards[5]])
    preview = col.sched.get_or_create_filtered_deck(0)
    preview.name, preview.config.reschedule = "Preview", False
    del preview.config.search_terms[1:]
    preview.config.search_terms[0].search = f"cid:{cards[6]},{cards[7]}"
    col.sched.add_or_update_filtered_deck(preview)
    answer(col, cards[6], 1)


def words(side):
    side = re.sub(r"<(style|rt)>.*?</\1>|\[\[type:.*?\]\]|\[anki:play.*?\]", " ", side, flags=re.S)
    return re.findall(r"[^\W_]+", html.unescape(re.sub(r"<[^>]*>", " ", side)))


def day_of(col, seconds):
    """Days since 1970 on the learner's calendar."""
    today = datetime.date.fromtimestamp(col.sched.day_cutoff - DAY // 2 - 3600 * col.get_config("rollover", 4))
    return (today - datetime.date(1970, 1, 1)).days + 1 + (seconds - col.sched.day_cutoff) // DAY


def described(col, card):
    due, is_new = card.odue or card.due, card.type == CARD_TYPE_NEW
    due = due if due > 10**9 else col.sched.day_cutoff - DAY + (due - col.sched.today) * DAY
    answers = "select id, ease from revlog where cid = ? and ease > 0 and not (type = 3 and factor = 0) order by id"
    back = re.sub(r"\[\[type:(.*?)\]\]", lambda typed: card.note()[typed[1]], card.answer())
    return {
        "guid": card.note().guid,
        "ordinal": card.ord,
        "deck": col.decks.name(card.odid or card.did),
        "tags": card.note().tags,
        "front": words(card.question()),
        "back": words(back.split("<hr id=answer>")[-1]),
        "suspended": card.queue == QUEUE_TYPE_SUSPENDED,
        "due": None if is_new else day_of(col, due),
        "reviews": [] if is_new else [[at, ease, day_of(col, at // 1000)] for at, ease in col.db.all(answers, card.id)],
    }


def all_cards(col):
    return [described(col, col.get_card(card_id)) for card_id in sorted(col.find_cards(""))]


def export(col, path, layout):
    if path.endswith(".colpkg"):
        col.export_collection_package(path, include_media=True, legacy=layout == "old")
        col.reopen()
    else:
        options = ExportAnkiPackageOptions(with_scheduling=True, with_media=True, legacy=layout == "old")
        col.export_anki_package(out_path=path, options=options, limit=None)


def make(col, path, layout, later_path=None):
    """With `later_path`, it goes on to correct a note, add one, delete one and answer a card, and exports again."""
    col.db.execute("update col set crt = crt - ?", YEARS_OF_STUDY * DAY)
    col.close()
    col.reopen()
    add_notes(col)
    study(col)
    export(col, path, layout)
    if later_path:
        note = col.get_note(col.find_notes("Front:eau")[0])
        note["Back"] = "water, a drink"
        col.update_note(note)
        answer(col, note.card_ids()[0], 3)
        add(col, "Basic", "Study::French", ["mer", "sea"])
        col.remove_notes(col.find_notes("Front:lune"))
        export(col, later_path, layout)
    return all_cards(col)


def make_large(col, path):
    col.media.write_data("noise.bin", random.Random(1).randbytes(81 << 20))
    return make(col, path, "new")


def open_packages(col, *paths, and_export_to=None):
    for path in paths:
        options = ImportAnkiPackageOptions(with_scheduling=True, with_deck_configs=True)
        col.import_anki_package(ImportAnkiPackageRequest(package_path=path, options=options))
    cards, media = all_cards(col), col.media.check()
    if and_export_to:
        export(col, and_export_to, "new")
    return {
        "cards": cards,
        "files": len(os.listdir(col.media.dir())),
        "faults": [*media.missing, *media.unused, *col.fix_integrity()[0].splitlines()[:-1]],
    }


def in_quizhall(path):
    """What a Quizhall database holds of each question, by its source id."""
    db, held = sqlite3.connect(path), {}
    for question, source, category, content, hidden, due in db.execute(
        """SELECT q.id, q.source_id, q.category, v.content, m.disabled, c.due_day FROM live_questions q
           JOIN question_versions v ON v.question_id = q.id AND v.number = q.version
           LEFT JOIN marks m ON m.question_id = q.id LEFT JOIN cards c ON c.question_id = q.id"""
    ):
        log = "SELECT reviewed_at, rating, day FROM live_reviews WHERE question_id = ? ORDER BY reviewed_at"
        held[source] = {
            "id": question,
            "category": category,
            "content": json.loads(content),
            "hidden": bool(hidden),
            "due": due,
            "reviews": db.execute(log, [question]).fetchall(),
        }
    return held


def main(command, *arguments):
    if command == "quizhall":
        return in_quizhall(*arguments)
    with tempfile.TemporaryDirectory() as folder:
        col = Collection(os.path.join(folder, "collection.anki2"))
        try:
            if command == "pass-through":
                return open_packages(col, arguments[0], and_export_to=arguments[1])
            return {"make": make, "make-large": make_large, "open": open_packages}[command](col, *arguments)
        finally:
            col.close()


# The library prints notices of its own.
output, sys.stdout = sys.stdout, sys.stderr
json.dump(main(*sys.argv[1:]), output)
