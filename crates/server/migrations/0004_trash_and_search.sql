-- The trash also holds a deleted category and a discarded draft. SQLite changes a check only with its column.
ALTER TABLE trash RENAME COLUMN kind TO former_kind;
ALTER TABLE trash ADD COLUMN kind TEXT NOT NULL DEFAULT 'questions' CHECK (kind IN ('quiz', 'questions', 'category', 'draft'));
UPDATE trash SET kind = former_kind;
ALTER TABLE trash DROP COLUMN former_kind;
ALTER TABLE trash ADD COLUMN label_format TEXT NOT NULL DEFAULT 'plain';
-- JSON: the category's tree and where its questions were, or the draft. It counts toward the quota.
ALTER TABLE trash ADD COLUMN contents TEXT;

DROP VIEW pool_sizes;
CREATE VIEW pool_sizes AS
SELECT p.id, p.stored_bytes, CAST(16384
    + (SELECT COALESCE(SUM(256 + octet_length(v.content) + octet_length(v.search_text)), 0)
       FROM questions q JOIN question_versions v ON v.question_id = q.id WHERE q.pool_id = p.id)
    + (SELECT COALESCE(SUM(256 + octet_length(d.content) + octet_length(d.search_text)), 0)
       FROM questions q JOIN drafts d ON d.question_id = q.id WHERE q.pool_id = p.id)
    + (SELECT COALESCE(SUM(64 + 2 * octet_length(t.tag)), 0)
       FROM questions q JOIN question_tags t ON t.question_id = q.id WHERE q.pool_id = p.id)
    + (SELECT COALESCE(SUM(256 + octet_length(c.path)), 0) FROM categories c WHERE c.pool_id = p.id)
    + (SELECT COALESCE(SUM(256 + b.size), 0)
       FROM pool_pictures i JOIN blobs b ON b.hash = i.blob_hash WHERE i.pool_id = p.id)
    + (SELECT 256 * COUNT(*) FROM scores s
       WHERE s.pool_id = p.id AND NOT EXISTS (SELECT 1 FROM runs r WHERE r.score_id = s.id))
    + (SELECT COALESCE(SUM(256 + octet_length(t.contents)), 0) FROM trash t WHERE t.pool_id = p.id)
    AS BIGINT) AS counted_bytes
FROM pools p;

-- A pool's latest moves and taggings of many questions, which can be undone.
CREATE TABLE bulk_changes (
    id             {ID},
    pool_id        BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    made_by        BIGINT NOT NULL REFERENCES users (id),
    made_at        BIGINT NOT NULL,
    question_count BIGINT NOT NULL,
    -- JSON: what was done.
    summary        TEXT NOT NULL,
    -- JSON: what each question had before.
    way_back       TEXT NOT NULL
);
CREATE INDEX bulk_changes_by_pool ON bulk_changes (pool_id, id);

-- Someone whom an owner removed, until the pool is shared with them again.
CREATE TABLE removed_members (
    pool_id    BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    user_id    BIGINT NOT NULL REFERENCES users (id),
    role       TEXT NOT NULL CHECK (role IN ('reader', 'contributor', 'owner')),
    removed_at BIGINT NOT NULL,
    PRIMARY KEY (pool_id, user_id)
);

-- An editor sends the same key with each try of a save, so that one whose reply was lost is known again.
ALTER TABLE questions ADD COLUMN first_save_key TEXT;
ALTER TABLE questions ADD COLUMN last_save_key TEXT;
-- The revision that the save with the last key left.
ALTER TABLE questions ADD COLUMN last_save_revision BIGINT;
CREATE INDEX questions_by_first_save ON questions (pool_id, first_save_key) WHERE first_save_key IS NOT NULL;

-- Each step of an import renews it, so an old one shows that its process has died.
ALTER TABLE pending_imports RENAME COLUMN started_at TO advanced_at;

-- A learner has one clock, whichever quiz they practise. An offset of 0 may have been the default, so another comes first.
CREATE TABLE learner_clocks (
    user_id    BIGINT PRIMARY KEY REFERENCES users (id),
    -- In minutes, as it was last given. It says when their day begins.
    utc_offset BIGINT NOT NULL
);
INSERT INTO learner_clocks (user_id, utc_offset)
SELECT user_id, utc_offset FROM study_plans s
WHERE pool_id = (SELECT MAX(pool_id) FROM study_plans WHERE user_id = s.user_id AND utc_offset <> 0);
ALTER TABLE study_plans DROP COLUMN utc_offset;

-- db/migrations/search_texts.rs takes the markup out of each search text, and then forbids updates again.
{SQLITE} DROP TRIGGER forbid_update_on_question_versions;
{POSTGRES} DROP FUNCTION forbid_update_on_question_versions CASCADE;
