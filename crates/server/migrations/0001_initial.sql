-- Times are milliseconds since the Unix epoch. Words in braces are filled in for each engine by db/migrate.rs.

CREATE TABLE last_start (
    id         BIGINT PRIMARY KEY CHECK (id = 1),
    public_url TEXT NOT NULL
);

CREATE TABLE users (
    id              {ID},
    email           TEXT NOT NULL UNIQUE,
    -- An admin or the sign-on provider has vouched for the address.
    email_verified  BOOLEAN NOT NULL,
    name            TEXT NOT NULL,
    role            TEXT NOT NULL CHECK (role IN ('student', 'teacher', 'admin')),
    password_hash   TEXT,
    created_at      BIGINT NOT NULL,
    last_sign_in_at BIGINT,
    disabled_at     BIGINT
);

CREATE TABLE sign_on_identities (
    issuer  TEXT NOT NULL,
    subject TEXT NOT NULL,
    user_id BIGINT NOT NULL REFERENCES users (id),
    PRIMARY KEY (issuer, subject),
    UNIQUE (user_id, issuer)
);

CREATE TABLE sessions (
    id                 {ID},
    user_id            BIGINT NOT NULL REFERENCES users (id),
    secret_hash        TEXT NOT NULL UNIQUE,
    expires_at         BIGINT NOT NULL,
    super_powers_until BIGINT,
    -- It holds only while the Super Powers do.
    viewing_as         BIGINT REFERENCES users (id)
);
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE sign_in_links (
    secret_hash TEXT PRIMARY KEY,
    user_id     BIGINT NOT NULL REFERENCES users (id),
    is_setup    BOOLEAN NOT NULL,
    expires_at  BIGINT NOT NULL
);
CREATE INDEX sign_in_links_by_user ON sign_in_links (user_id);

CREATE TABLE known_devices (
    id          {ID},
    user_id     BIGINT NOT NULL REFERENCES users (id),
    secret_hash TEXT NOT NULL,
    expires_at  BIGINT NOT NULL,
    UNIQUE (user_id, secret_hash)
);

CREATE TABLE throttles (
    key_hash TEXT PRIMARY KEY,
    whole_at BIGINT NOT NULL
);

CREATE TABLE oauth_clients (
    id            {ID},
    client_id     TEXT NOT NULL UNIQUE,
    name          TEXT NOT NULL,
    -- JSON: a list.
    redirect_uris TEXT NOT NULL,
    may_refresh   BOOLEAN NOT NULL,
    secret_hash   TEXT,
    stored_at     BIGINT NOT NULL
);

-- What a client has asked for, until the user decides.
CREATE TABLE oauth_requests (
    id             {ID},
    public_id      TEXT NOT NULL UNIQUE,
    client_id      TEXT NOT NULL,
    client_name    TEXT NOT NULL,
    redirect_uri   TEXT NOT NULL,
    state          TEXT,
    code_challenge TEXT NOT NULL,
    scope          TEXT NOT NULL,
    audience       TEXT NOT NULL,
    expires_at     BIGINT NOT NULL
);

CREATE TABLE oauth_grants (
    id             {ID},
    user_id        BIGINT NOT NULL REFERENCES users (id),
    client_id      TEXT NOT NULL,
    client_name    TEXT NOT NULL,
    redirect_uri   TEXT NOT NULL,
    redirect_host  TEXT NOT NULL,
    scope          TEXT NOT NULL CHECK (scope IN ('quiz:read', 'quiz')),
    audience       TEXT NOT NULL,
    code_hash      TEXT NOT NULL UNIQUE,
    code_challenge TEXT NOT NULL,
    code_used_at   BIGINT,
    created_at     BIGINT NOT NULL,
    -- The end of its code, and once that is used, of its newest token.
    expires_at     BIGINT NOT NULL,
    last_used_at   BIGINT,
    revoked_at     BIGINT
);
CREATE INDEX oauth_grants_by_user ON oauth_grants (user_id);
CREATE INDEX oauth_grants_by_client ON oauth_grants (client_id);

-- A rotated token is kept until it expires, so that its reuse is noticed.
CREATE TABLE oauth_refresh_tokens (
    secret_hash TEXT PRIMARY KEY,
    grant_id    BIGINT NOT NULL REFERENCES oauth_grants (id),
    expires_at  BIGINT NOT NULL,
    rotated_at  BIGINT
);

CREATE TABLE api_tokens (
    id           {ID},
    user_id      BIGINT NOT NULL REFERENCES users (id),
    name         TEXT NOT NULL,
    secret_hash  TEXT NOT NULL UNIQUE,
    prefix       TEXT NOT NULL,
    scope        TEXT CHECK (scope IN ('quiz:read', 'quiz', 'api')),
    audience     TEXT,
    grant_id     BIGINT REFERENCES oauth_grants (id),
    created_at   BIGINT NOT NULL,
    expires_at   BIGINT,
    last_used_at BIGINT,
    revoked_at   BIGINT,
    -- A personal token names its scope and an audience-bound one has none, so no row means "everything" by omission.
    CHECK ((audience IS NULL) = (scope IS NOT NULL))
);
CREATE INDEX api_tokens_by_user ON api_tokens (user_id);

-- No foreign keys: a row outlives whatever it names.
CREATE TABLE audit_log (
    id            {ID},
    happened_at   BIGINT NOT NULL,
    actor_id      BIGINT NOT NULL,
    credential    TEXT NOT NULL,
    credential_id BIGINT,
    action        TEXT NOT NULL,
    subject_id    BIGINT NOT NULL,
    payload       TEXT NOT NULL
);
CREATE INDEX audit_log_by_actor ON audit_log (actor_id, id);
{FORBID UPDATE ON audit_log};
{FORBID DELETE ON audit_log};

CREATE TABLE pools (
    id         {ID},
    owner_id   BIGINT NOT NULL REFERENCES users (id),
    slug       TEXT NOT NULL,
    name       TEXT NOT NULL,
    state      TEXT NOT NULL CHECK (state IN ('importing', 'live', 'trashed')),
    -- Every write to a pool starts by raising this, which makes its writers take turns on PostgreSQL too.
    revision   BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX pools_by_slug ON pools (owner_id, slug) WHERE state = 'live';

CREATE TABLE pool_members (
    pool_id BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    user_id BIGINT NOT NULL REFERENCES users (id),
    role    TEXT NOT NULL CHECK (role IN ('reader', 'contributor', 'owner')),
    PRIMARY KEY (pool_id, user_id)
);

CREATE TABLE categories (
    id      {ID},
    pool_id BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    -- From the top of the tree, as 'Networking / DNS'.
    path    TEXT NOT NULL,
    UNIQUE (pool_id, path)
);

CREATE TABLE images (
    pool_id   BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    image_id  TEXT NOT NULL,
    stored_at BIGINT NOT NULL,
    bytes     {BYTES} NOT NULL,
    PRIMARY KEY (pool_id, image_id)
);

-- One row for each deletion: a whole pool, or some of its questions.
CREATE TABLE trash (
    id             {ID},
    pool_id        BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    kind           TEXT NOT NULL CHECK (kind IN ('quiz', 'questions')),
    label          TEXT NOT NULL,
    question_count BIGINT NOT NULL,
    deleted_by     BIGINT NOT NULL REFERENCES users (id),
    -- 0 once it is purged. It then holds only the questions that runs have asked.
    deleted_at     BIGINT NOT NULL
);
CREATE INDEX trash_by_pool ON trash (pool_id);

-- A large import writes in short steps. Its questions stay unseen until its row here is deleted.
CREATE TABLE pending_imports (
    id         {ID},
    pool_id    BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    user_id    BIGINT NOT NULL REFERENCES users (id),
    written    BIGINT NOT NULL,
    total      BIGINT NOT NULL,
    started_at BIGINT NOT NULL
);

CREATE TABLE questions (
    id          {ID},
    pool_id     BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    type        TEXT NOT NULL,
    -- One of the pool's categories.path.
    category    TEXT,
    -- The number of the latest published version, or 0.
    version     BIGINT NOT NULL,
    -- Rises with every change, so that two editors notice each other.
    revision    BIGINT NOT NULL DEFAULT 1,
    fingerprint TEXT NOT NULL,
    created_at  BIGINT NOT NULL,
    import_id   BIGINT,
    trash_id    BIGINT REFERENCES trash (id) ON DELETE CASCADE
);
CREATE INDEX questions_by_pool ON questions (pool_id, id);
CREATE INDEX questions_by_fingerprint ON questions (pool_id, fingerprint);
CREATE INDEX questions_by_trash ON questions (trash_id) WHERE trash_id IS NOT NULL;

CREATE VIEW live_questions AS
SELECT * FROM questions
WHERE trash_id IS NULL AND NOT EXISTS (SELECT 1 FROM pending_imports WHERE pending_imports.id = questions.import_id);

CREATE TABLE question_versions (
    question_id BIGINT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
    number      BIGINT NOT NULL,
    created_by  BIGINT NOT NULL REFERENCES users (id),
    created_at  BIGINT NOT NULL,
    -- Folded in Rust, because the engines disagree on case and accents.
    search_text TEXT NOT NULL,
    -- JSON: {type, config, format, explanation}.
    content     TEXT NOT NULL,
    PRIMARY KEY (question_id, number)
);
{FORBID UPDATE ON question_versions};

CREATE TABLE drafts (
    question_id  BIGINT PRIMARY KEY REFERENCES questions (id) ON DELETE CASCADE,
    -- The question's version when the draft was last saved.
    base_version BIGINT NOT NULL,
    type         TEXT NOT NULL,
    search_text  TEXT NOT NULL,
    -- JSON, as a version's, but not always valid.
    content      TEXT NOT NULL
);

CREATE TABLE question_tags (
    question_id BIGINT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
    tag         TEXT NOT NULL,
    PRIMARY KEY (question_id, tag)
);

-- Every picture that a version or a draft of the question has shown.
CREATE TABLE question_images (
    question_id BIGINT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
    image_id    TEXT NOT NULL,
    PRIMARY KEY (question_id, image_id)
);
CREATE INDEX question_images_by_image ON question_images (image_id);

CREATE TABLE marks (
    question_id BIGINT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
    user_id     BIGINT NOT NULL REFERENCES users (id),
    disabled    BOOLEAN NOT NULL,
    important   BOOLEAN NOT NULL,
    PRIMARY KEY (question_id, user_id)
);

CREATE TABLE scores (
    id       {ID},
    pool_id  BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    user_id  BIGINT NOT NULL REFERENCES users (id),
    score    BIGINT NOT NULL,
    total    BIGINT NOT NULL,
    taken_at BIGINT NOT NULL,
    CHECK (total > 0 AND score BETWEEN 0 AND total)
);
CREATE INDEX scores_by_pool ON scores (pool_id, user_id, taken_at);

CREATE TABLE study_plans (
    pool_id    BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    user_id    BIGINT NOT NULL REFERENCES users (id),
    -- JSON: {examDate, newPerDay, reviewsPerDay, target}.
    plan       TEXT NOT NULL,
    -- In minutes, as the learner's browser or terminal last gave it. It says when their day begins.
    utc_offset BIGINT NOT NULL,
    PRIMARY KEY (user_id, pool_id)
);

-- All that scheduling needs of past answers, so that it never reads them. Days count from 1970-01-01.
CREATE TABLE cards (
    question_id BIGINT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
    user_id     BIGINT NOT NULL REFERENCES users (id),
    -- These two are in millionths.
    stability   BIGINT NOT NULL,
    difficulty  BIGINT NOT NULL,
    first_day   BIGINT NOT NULL,
    last_day    BIGINT NOT NULL,
    missed      BOOLEAN NOT NULL,
    PRIMARY KEY (question_id, user_id)
);

CREATE TABLE runs (
    id              {ID},
    pool_id         BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    user_id         BIGINT NOT NULL REFERENCES users (id),
    mode            TEXT NOT NULL,
    feedback        TEXT NOT NULL,
    seed            BIGINT NOT NULL,
    shuffle_choices BOOLEAN NOT NULL,
    hide_category   BOOLEAN NOT NULL,
    total           BIGINT NOT NULL,
    started_at      BIGINT NOT NULL,
    deadline        BIGINT,
    finished_at     BIGINT,
    score_id        BIGINT REFERENCES scores (id) ON DELETE SET NULL
);
CREATE INDEX runs_by_pool ON runs (pool_id, user_id, id);
CREATE INDEX runs_by_score ON runs (score_id);
CREATE INDEX runs_unfinished ON runs (user_id, deadline) WHERE finished_at IS NULL;

CREATE TABLE run_items (
    run_id      BIGINT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
    position    BIGINT NOT NULL,
    question_id BIGINT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
    version     BIGINT NOT NULL,
    -- JSON. A blank answer is 'null', and NULL is none yet.
    answer      TEXT,
    -- Of one point. NULL until it is answered, and for an open question until it is rated.
    hundredths  BIGINT,
    rating      TEXT,
    PRIMARY KEY (run_id, position)
);
CREATE INDEX run_items_by_question ON run_items (question_id);

CREATE TABLE courses (
    id       {ID},
    name     TEXT NOT NULL,
    code     TEXT NOT NULL,
    archived BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE TABLE course_staff (
    course_id BIGINT NOT NULL REFERENCES courses (id) ON DELETE CASCADE,
    user_id   BIGINT NOT NULL REFERENCES users (id),
    role      TEXT NOT NULL CHECK (role IN ('assistant', 'owner')),
    PRIMARY KEY (course_id, user_id)
);

CREATE TABLE course_pools (
    course_id BIGINT NOT NULL REFERENCES courses (id) ON DELETE CASCADE,
    pool_id   BIGINT NOT NULL REFERENCES pools (id) ON DELETE CASCADE,
    mode      TEXT NOT NULL CHECK (mode IN ('read', 'edit')),
    PRIMARY KEY (course_id, pool_id)
);
CREATE INDEX course_pools_by_pool ON course_pools (pool_id);

-- Each way in which someone other than its owner reaches a pool.
CREATE VIEW pool_roles AS
SELECT pool_id, user_id, role FROM pool_members
UNION ALL
SELECT l.pool_id, s.user_id, CASE l.mode WHEN 'edit' THEN 'contributor' ELSE 'reader' END
FROM course_pools l JOIN course_staff s ON s.course_id = l.course_id;

CREATE TABLE classrooms (
    id        {ID},
    course_id BIGINT NOT NULL REFERENCES courses (id) ON DELETE CASCADE,
    name      TEXT NOT NULL,
    archived  BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX classrooms_by_course ON classrooms (course_id);

-- The lines of a roster. Attempts belong to a line, and so to whichever account has claimed it.
CREATE TABLE students (
    id                    {ID},
    classroom_id          BIGINT NOT NULL REFERENCES classrooms (id) ON DELETE CASCADE,
    email                 TEXT NOT NULL,
    name                  TEXT NOT NULL,
    extra_percent         BIGINT NOT NULL,
    user_id               BIGINT REFERENCES users (id),
    removed               BOOLEAN NOT NULL DEFAULT FALSE,
    invitation_hash       TEXT UNIQUE,
    invitation_expires_at BIGINT,
    UNIQUE (classroom_id, email),
    UNIQUE (user_id, classroom_id)
);
CREATE INDEX students_by_email ON students (email);

CREATE TABLE decks (
    id             {ID},
    classroom_id   BIGINT NOT NULL REFERENCES classrooms (id) ON DELETE CASCADE,
    name           TEXT NOT NULL,
    question_count BIGINT NOT NULL,
    -- A YAML export.
    file           {BYTES} NOT NULL
);

CREATE TABLE deck_copies (
    pool_id BIGINT PRIMARY KEY REFERENCES pools (id) ON DELETE CASCADE,
    deck_id BIGINT NOT NULL REFERENCES decks (id) ON DELETE CASCADE
);

-- Whatever writes to an evaluation or its attempts locks this row first.
CREATE TABLE evaluations (
    id           {ID},
    course_id    BIGINT NOT NULL REFERENCES courses (id) ON DELETE CASCADE,
    -- NULL for a template.
    classroom_id BIGINT REFERENCES classrooms (id) ON DELETE CASCADE,
    title        TEXT NOT NULL,
    mode         TEXT NOT NULL CHECK (mode IN ('exam', 'exercise')),
    state        TEXT NOT NULL CHECK (state IN ('draft', 'scheduled', 'running', 'paused', 'closed', 'released')),
    -- JSON.
    settings     TEXT NOT NULL,
    -- Rises with every change of its items.
    revision     BIGINT NOT NULL DEFAULT 0,
    paused_at    BIGINT,
    paused_ms    BIGINT NOT NULL DEFAULT 0,
    extended_ms  BIGINT NOT NULL DEFAULT 0,
    -- How much of both had been when its closing time was last set.
    absorbed_ms  BIGINT NOT NULL DEFAULT 0,
    -- The next moment at which the clock alone may change it or end one of its attempts.
    due_at       BIGINT,
    archived     BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX evaluations_by_course ON evaluations (course_id);
CREATE INDEX evaluations_by_classroom ON evaluations (classroom_id);
CREATE INDEX evaluations_by_due ON evaluations (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE evaluation_items (
    id               {ID},
    evaluation_id    BIGINT NOT NULL REFERENCES evaluations (id) ON DELETE CASCADE,
    -- In hundredths, as all points are.
    points           BIGINT NOT NULL,
    bonus            BOOLEAN NOT NULL,
    neutralised      BOOLEAN NOT NULL DEFAULT FALSE,
    question_count   BIGINT NOT NULL,
    -- These three are NULL but for a random draw.
    draw_pool_id     BIGINT,
    draw_category_id BIGINT,
    draw_name        TEXT
);
CREATE INDEX evaluation_items_by_evaluation ON evaluation_items (evaluation_id, id);

-- An item's question, or a draw's candidates. Each is a copy, so nothing that happens in its pool reaches it.
CREATE TABLE item_questions (
    id          {ID},
    item_id     BIGINT NOT NULL REFERENCES evaluation_items (id) ON DELETE CASCADE,
    question_id BIGINT NOT NULL,
    version     BIGINT NOT NULL,
    content     TEXT NOT NULL
);
CREATE INDEX item_questions_by_item ON item_questions (item_id, id);
CREATE INDEX item_questions_by_question ON item_questions (question_id);

-- Copies of the pictures that those questions show.
CREATE TABLE course_images (
    course_id BIGINT NOT NULL REFERENCES courses (id) ON DELETE CASCADE,
    image_id  TEXT NOT NULL,
    bytes     {BYTES} NOT NULL,
    PRIMARY KEY (course_id, image_id)
);

CREATE TABLE extensions (
    evaluation_id BIGINT NOT NULL REFERENCES evaluations (id) ON DELETE CASCADE,
    student_id    BIGINT NOT NULL REFERENCES students (id) ON DELETE CASCADE,
    extended_ms   BIGINT NOT NULL,
    PRIMARY KEY (evaluation_id, student_id)
);

-- No cascade leads here, so the database itself refuses to delete whatever holds an attempt.
CREATE TABLE attempts (
    id               {ID},
    evaluation_id    BIGINT NOT NULL REFERENCES evaluations (id),
    student_id       BIGINT REFERENCES students (id),
    rehearser_id     BIGINT REFERENCES users (id),
    number           BIGINT NOT NULL,
    seed             BIGINT NOT NULL,
    started_at       BIGINT NOT NULL,
    paused_before_ms BIGINT NOT NULL,
    reopened_until   BIGINT,
    seen_at          BIGINT NOT NULL,
    ended_at         BIGINT,
    -- Its time ran out, so a save that arrived in time may still be on its way.
    timed_out        BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (evaluation_id, student_id, number),
    CHECK ((student_id IS NULL) <> (rehearser_id IS NULL))
);

-- An answer is graded as it is saved, so one that was acknowledged is never left out. A missing row is a blank answer.
CREATE TABLE answers (
    attempt_id       BIGINT NOT NULL REFERENCES attempts (id) ON DELETE CASCADE,
    item_question_id BIGINT NOT NULL,
    revision         BIGINT NOT NULL,
    flagged          BOOLEAN NOT NULL,
    is_blank         BOOLEAN NOT NULL,
    -- NULL when a person must grade it.
    computed         BIGINT,
    given            BIGINT,
    grade_revision   BIGINT NOT NULL DEFAULT 0,
    comment          TEXT,
    -- JSON.
    payload          TEXT NOT NULL,
    PRIMARY KEY (attempt_id, item_question_id)
);

CREATE TABLE grade_changes (
    id               {ID},
    attempt_id       BIGINT NOT NULL REFERENCES attempts (id),
    item_question_id BIGINT NOT NULL,
    grader_id        BIGINT NOT NULL REFERENCES users (id),
    changed_at       BIGINT NOT NULL,
    points           BIGINT,
    comment          TEXT
);
CREATE INDEX grade_changes_by_answer ON grade_changes (attempt_id, item_question_id);
{FORBID UPDATE ON grade_changes};

-- What a released evaluation tells of a question that 10 students or more answered. It names none of them.
CREATE TABLE question_statistics (
    evaluation_id BIGINT NOT NULL REFERENCES evaluations (id) ON DELETE CASCADE,
    question_id   BIGINT NOT NULL,
    -- JSON.
    figures       TEXT NOT NULL
);
CREATE INDEX question_statistics_by_question ON question_statistics (question_id);
CREATE INDEX question_statistics_by_evaluation ON question_statistics (evaluation_id);

CREATE TABLE polls (
    id           {ID},
    owner_id     BIGINT NOT NULL REFERENCES users (id),
    -- NULL lets anyone with the code vote.
    classroom_id BIGINT REFERENCES classrooms (id) ON DELETE CASCADE,
    code         TEXT NOT NULL UNIQUE,
    -- Where its content was copied from.
    question_id  BIGINT NOT NULL,
    content      TEXT NOT NULL,
    state        TEXT NOT NULL CHECK (state IN ('draft', 'open', 'closed')),
    show_tally   BOOLEAN NOT NULL DEFAULT FALSE,
    show_key     BOOLEAN NOT NULL DEFAULT FALSE,
    created_at   BIGINT NOT NULL
);
CREATE INDEX polls_by_owner ON polls (owner_id);

-- Copies of the pictures that its question shows.
CREATE TABLE poll_images (
    poll_id  BIGINT NOT NULL REFERENCES polls (id) ON DELETE CASCADE,
    image_id TEXT NOT NULL,
    bytes    {BYTES} NOT NULL,
    PRIMARY KEY (poll_id, image_id)
);

CREATE TABLE poll_votes (
    id         {ID},
    poll_id    BIGINT NOT NULL REFERENCES polls (id) ON DELETE CASCADE,
    voter_hash TEXT NOT NULL,
    -- The same for votes that mean the same.
    gist       TEXT NOT NULL,
    is_right   BOOLEAN NOT NULL,
    -- JSON.
    answer     TEXT NOT NULL,
    UNIQUE (poll_id, voter_hash)
);
