-- What the file's own program knows a question by.
ALTER TABLE questions ADD COLUMN source_id TEXT;
-- JSON: what the last load said of the question, with which the next is compared. NULL if no file has had it.
ALTER TABLE questions ADD COLUMN origin TEXT;
-- The version whose content that load had, unless the origin holds content of its own.
ALTER TABLE questions ADD COLUMN origin_version BIGINT NOT NULL DEFAULT 1;
-- Nothing says which of the older questions came from a file, so any may have.
UPDATE questions SET origin = '{}' WHERE version > 0;

DROP VIEW live_questions;
CREATE VIEW live_questions AS
SELECT id, pool_id, type, category, version, revision, fingerprint, created_at, source_id FROM questions
WHERE trash_id IS NULL AND NOT EXISTS (SELECT 1 FROM pending_imports WHERE pending_imports.id = questions.import_id);

-- Whether a load or its undo took the questions away, and not a person.
ALTER TABLE trash ADD COLUMN by_load BOOLEAN NOT NULL DEFAULT FALSE;

-- A pool's latest loads, which can be undone.
CREATE TABLE loads (
    id       {ID},
    pool_id  BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    made_by  BIGINT NOT NULL REFERENCES users (id),
    made_at  BIGINT NOT NULL,
    added    BIGINT NOT NULL,
    updated  BIGINT NOT NULL,
    removed  BIGINT NOT NULL,
    -- JSON: what each question had before. It counts toward the quota.
    way_back TEXT NOT NULL
);
CREATE INDEX loads_by_pool ON loads (pool_id, id);

-- It rises each time that the deck is published with other content. A student's copy has the one that it last loaded.
ALTER TABLE decks ADD COLUMN edition BIGINT NOT NULL DEFAULT 1;
ALTER TABLE pools ADD COLUMN deck_edition BIGINT NOT NULL DEFAULT 1;
-- JSON: the teacher's questions, in the order of the deck's file. It is empty for a deck from before it was kept.
ALTER TABLE decks ADD COLUMN question_ids TEXT NOT NULL DEFAULT '[]';

DROP VIEW pool_sizes;
CREATE VIEW pool_sizes AS
SELECT p.id, p.stored_bytes, CAST(16384
    + (SELECT COALESCE(SUM(256 + octet_length(v.content) + octet_length(v.search_text)), 0)
       FROM questions q JOIN question_versions v ON v.question_id = q.id WHERE q.pool_id = p.id)
    + (SELECT COALESCE(SUM(256 + octet_length(d.content) + octet_length(d.search_text)), 0)
       FROM questions q JOIN drafts d ON d.question_id = q.id WHERE q.pool_id = p.id)
    + (SELECT COALESCE(SUM(64 + 2 * octet_length(t.tag)), 0)
       FROM questions q JOIN question_tags t ON t.question_id = q.id WHERE q.pool_id = p.id)
    + (SELECT COALESCE(SUM(64 + octet_length(n.name) + octet_length(n.search_name)), 0)
       FROM questions q JOIN question_names n ON n.question_id = q.id WHERE q.pool_id = p.id)
    + (SELECT COALESCE(SUM(256 + octet_length(c.path)), 0) FROM categories c WHERE c.pool_id = p.id)
    + (SELECT COALESCE(SUM(256 + b.size), 0)
       FROM pool_pictures i JOIN blobs b ON b.hash = i.blob_hash WHERE i.pool_id = p.id)
    + (SELECT 256 * COUNT(*) FROM scores s
       WHERE s.pool_id = p.id AND NOT EXISTS (SELECT 1 FROM runs r WHERE r.score_id = s.id))
    + (SELECT COALESCE(SUM(256 + octet_length(t.contents)), 0) FROM trash t WHERE t.pool_id = p.id)
    + (SELECT COALESCE(SUM(octet_length(q.origin) + COALESCE(octet_length(q.source_id), 0)), 0)
       FROM questions q WHERE q.pool_id = p.id)
    + (SELECT COALESCE(SUM(256 + octet_length(l.way_back)), 0) FROM loads l WHERE l.pool_id = p.id)
    AS BIGINT) AS counted_bytes
FROM pools p;
UPDATE pools SET stored_bytes = (SELECT counted_bytes FROM pool_sizes WHERE pool_sizes.id = pools.id);
