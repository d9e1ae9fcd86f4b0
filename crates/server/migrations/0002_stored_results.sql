-- What format 1 worked out from a seed is stored from here on. db/migrations/format_1 fills the new places.

-- A format 1 process looks at the format only as it starts. Each of its writes needs one of these columns, or one that
-- the next migration drops, so one that still runs can write nothing.
ALTER TABLE users RENAME COLUMN disabled_at TO disabled_since;
ALTER TABLE pools RENAME COLUMN revision TO writes;
ALTER TABLE audit_log RENAME COLUMN payload TO details;
ALTER TABLE throttles RENAME COLUMN whole_at TO refilled_at;
ALTER TABLE oauth_clients RENAME COLUMN stored_at TO registered_at;
ALTER TABLE poll_votes RENAME COLUMN answer TO vote;
-- Format 1 reads this table with SELECT *. A new column would crash it while it held the write lock, and a new name
-- only makes it fail.
ALTER TABLE evaluations RENAME TO all_evaluations;
{POSTGRES} ALTER SEQUENCE evaluations_id_seq RENAME TO all_evaluations_id_seq;
-- A random number, by which graders get the answers in an order that tells no names.
ALTER TABLE attempts RENAME COLUMN seed TO pile_order;

DROP VIEW live_questions;
CREATE VIEW live_questions AS
SELECT id, pool_id, type, category, version, revision, fingerprint, created_at FROM questions
WHERE trash_id IS NULL AND NOT EXISTS (SELECT 1 FROM pending_imports WHERE pending_imports.id = questions.import_id);

CREATE TABLE jobs (
    id            {ID},
    kind          TEXT NOT NULL,
    -- JSON: ids, and never a secret.
    subject       TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    -- NULL once it has failed for good.
    run_at        BIGINT,
    -- Rises when it is asked for again, so that a run which began earlier does not count for that.
    requests      BIGINT NOT NULL DEFAULT 1,
    -- Rises with each claim, so that a replica whose claim has lapsed changes nothing.
    claims        BIGINT NOT NULL DEFAULT 0,
    claimed_until BIGINT NOT NULL DEFAULT 0,
    failures      BIGINT NOT NULL DEFAULT 0,
    last_error    TEXT,
    -- Hides a failure from the admin. The row stays, so that whoever asked for the job still sees that it was not done.
    dismissed_at  BIGINT,
    UNIQUE (kind, subject)
);
CREATE INDEX jobs_by_time ON jobs (kind, run_at);

-- Bytes, stored once. A foreign key to this table keeps them, and its row says who may read them.
CREATE TABLE blobs (
    -- SHA-256, in hexadecimal.
    hash         TEXT PRIMARY KEY,
    size         BIGINT NOT NULL,
    media_type   TEXT NOT NULL,
    -- A large one is written in steps, before anything refers to it. Until this time it is kept all the same.
    staged_until BIGINT NOT NULL
);

CREATE TABLE blob_pieces (
    blob_hash  TEXT NOT NULL REFERENCES blobs (hash) ON DELETE CASCADE,
    first_byte BIGINT NOT NULL,
    bytes      {BYTES} NOT NULL,
    PRIMARY KEY (blob_hash, first_byte)
);

CREATE TABLE pool_pictures (
    pool_id   BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    image_id  TEXT NOT NULL,
    blob_hash TEXT NOT NULL REFERENCES blobs (hash),
    stored_at BIGINT NOT NULL,
    PRIMARY KEY (pool_id, image_id)
);
CREATE INDEX pool_pictures_by_blob ON pool_pictures (blob_hash);

CREATE TABLE course_pictures (
    course_id BIGINT NOT NULL REFERENCES courses (id) ON DELETE CASCADE,
    image_id  TEXT NOT NULL,
    blob_hash TEXT NOT NULL REFERENCES blobs (hash),
    PRIMARY KEY (course_id, image_id)
);
CREATE INDEX course_pictures_by_blob ON course_pictures (blob_hash);

CREATE TABLE poll_pictures (
    poll_id   BIGINT NOT NULL REFERENCES polls (id) ON DELETE CASCADE,
    image_id  TEXT NOT NULL,
    blob_hash TEXT NOT NULL REFERENCES blobs (hash),
    PRIMARY KEY (poll_id, image_id)
);
CREATE INDEX poll_pictures_by_blob ON poll_pictures (blob_hash);

-- A YAML export.
ALTER TABLE decks ADD COLUMN blob_hash TEXT REFERENCES blobs (hash);
CREATE INDEX decks_by_blob ON decks (blob_hash);

-- What a pool takes of its owner's quota. bank/quota.rs adds to the column as it writes, and the view counts afresh.
ALTER TABLE pools ADD COLUMN stored_bytes BIGINT NOT NULL DEFAULT 0;
CREATE INDEX pools_by_owner ON pools (owner_id, stored_bytes);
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
    AS BIGINT) AS counted_bytes
FROM pools p;

-- A link has two secrets, of which using either ends both: the one that was shown, and the one that was mailed.
ALTER TABLE sign_in_links RENAME TO format_1_links;
DROP INDEX sign_in_links_by_user;
CREATE TABLE sign_in_links (
    id          {ID},
    user_id     BIGINT NOT NULL REFERENCES users (id),
    shown_hash  TEXT UNIQUE,
    mailed_hash TEXT UNIQUE,
    is_setup    BOOLEAN NOT NULL,
    expires_at  BIGINT NOT NULL
);
CREATE INDEX sign_in_links_by_user ON sign_in_links (user_id);
INSERT INTO sign_in_links (user_id, shown_hash, is_setup, expires_at)
SELECT user_id, secret_hash, is_setup, expires_at FROM format_1_links;
DROP TABLE format_1_links;

-- An invitation has two secrets as well.
ALTER TABLE students ADD COLUMN mailed_invitation_hash TEXT;
CREATE UNIQUE INDEX students_by_mailed_invitation ON students (mailed_invitation_hash);

-- Rises with whatever may change its results, so that what was worked out from them outside the lock can be checked.
ALTER TABLE all_evaluations ADD COLUMN generation BIGINT NOT NULL DEFAULT 0;

-- Once it has ended, the last moment at which a save may have arrived and still count.
ALTER TABLE attempts ADD COLUMN saves_until BIGINT;
UPDATE attempts SET saves_until = ended_at + CASE WHEN timed_out THEN 3000 ELSE -1 END;

-- Apart from the attempt, whose row each save rewrites.
CREATE TABLE attempt_papers (
    attempt_id BIGINT PRIMARY KEY REFERENCES attempts (id) ON DELETE CASCADE,
    -- JSON: [{id, layout}], in the student's order.
    questions  TEXT NOT NULL
);
{FORBID UPDATE ON attempt_papers};

-- JSON: what grading said of each part. The payload now names choices as item_questions.content has them.
ALTER TABLE answers ADD COLUMN verdicts TEXT;

-- Each regrade stands beside the copy that the students were given.
CREATE TABLE regrades (
    id               {ID},
    item_question_id BIGINT NOT NULL REFERENCES item_questions (id) ON DELETE CASCADE,
    version          BIGINT NOT NULL,
    content          TEXT NOT NULL,
    -- JSON: where each choice of the first copy stands in this content. NULL if none has ever moved.
    moves            TEXT,
    neutralised      BOOLEAN NOT NULL,
    grader_id        BIGINT NOT NULL REFERENCES users (id),
    made_at          BIGINT NOT NULL
);
CREATE INDEX regrades_by_question ON regrades (item_question_id, id);
{FORBID UPDATE ON regrades};
{FORBID UPDATE ON item_questions};

CREATE VIEW regraded_questions AS
SELECT q.id, q.item_id, q.question_id, COALESCE(r.version, q.version) AS version,
       COALESCE(r.content, q.content) AS content, r.moves
FROM item_questions q LEFT JOIN regrades r ON r.id = (SELECT MAX(id) FROM regrades WHERE item_question_id = q.id);

-- A row for each total and grade that a student was given. An attempt's latest holds while its evaluation is released.
CREATE TABLE released_outcomes (
    id          {ID},
    attempt_id  BIGINT NOT NULL REFERENCES attempts (id),
    -- NULL for one of format 1, which kept no such time.
    released_at BIGINT,
    total       BIGINT NOT NULL,
    maximum     BIGINT NOT NULL,
    -- These four are NULL where nothing counts toward the maximum.
    grade       TEXT,
    is_percent  BOOLEAN,
    percent     BIGINT,
    passed      BOOLEAN
);
CREATE INDEX released_outcomes_by_attempt ON released_outcomes (attempt_id, id);
{FORBID UPDATE ON released_outcomes};

-- JSON, as in an attempt. Answers and votes now name choices as they were written.
ALTER TABLE run_items ADD COLUMN layout TEXT NOT NULL DEFAULT '[]';
ALTER TABLE run_items ADD COLUMN verdicts TEXT;
ALTER TABLE run_items ADD COLUMN answered_at BIGINT;
ALTER TABLE polls ADD COLUMN layout TEXT NOT NULL DEFAULT '[]';

-- Each practice answer. A row of `cards` is what these give, in the order of their ids.
CREATE TABLE reviews (
    id          {ID},
    question_id BIGINT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
    user_id     BIGINT NOT NULL REFERENCES users (id),
    -- On the learner's own calendar.
    day         BIGINT NOT NULL,
    reviewed_at BIGINT,
    rating      TEXT,
    -- An opening row has these in place of a time and a rating. It is a card whose answers were not kept.
    stability   BIGINT,
    difficulty  BIGINT,
    first_day   BIGINT,
    missed      BOOLEAN,
    CHECK ((rating IS NULL) = (reviewed_at IS NULL) AND (rating IS NULL) <> (stability IS NULL))
);
CREATE INDEX reviews_by_card ON reviews (question_id, user_id, id);
{FORBID UPDATE ON reviews};
INSERT INTO reviews (question_id, user_id, day, stability, difficulty, first_day, missed)
SELECT question_id, user_id, last_day, stability, difficulty, first_day, missed FROM cards ORDER BY user_id, question_id;
