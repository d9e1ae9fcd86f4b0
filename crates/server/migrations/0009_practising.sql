-- The day on which another program would have asked again. It holds until the next answer.
ALTER TABLE reviews ADD COLUMN due_day BIGINT;
ALTER TABLE cards ADD COLUMN due_day BIGINT;
CREATE INDEX reviews_by_learner ON reviews (user_id);

-- An answer that was undone or judged again. Its row stays in the log, and no longer counts.
CREATE TABLE retracted_reviews (
    review_id    BIGINT PRIMARY KEY REFERENCES reviews (id) ON DELETE CASCADE,
    retracted_at BIGINT NOT NULL
);
{FORBID UPDATE ON retracted_reviews};

CREATE VIEW live_reviews AS
SELECT r.id, r.question_id, r.user_id, r.day, r.reviewed_at, r.rating, r.stability, r.difficulty, r.first_day, r.missed,
       r.due_day
FROM reviews r WHERE NOT EXISTS (SELECT 1 FROM retracted_reviews x WHERE x.review_id = r.id);

ALTER TABLE runs ADD COLUMN repeat_missed BOOLEAN NOT NULL DEFAULT FALSE;
-- JSON: the categories by which the questions were drawn.
ALTER TABLE runs ADD COLUMN categories TEXT;
-- A missed question comes back as a further row, which is no part of the score. This is the position of the first.
ALTER TABLE run_items ADD COLUMN repeats BIGINT;
-- Such a row has its turn once the run has so many answers, or nothing else is left.
ALTER TABLE run_items ADD COLUMN waits_for BIGINT;
-- What grading gave, where the learner then said that they were right.
ALTER TABLE run_items ADD COLUMN overruled_hundredths BIGINT;

CREATE TABLE notes (
    question_id BIGINT NOT NULL REFERENCES questions (id) ON DELETE CASCADE,
    user_id     BIGINT NOT NULL REFERENCES users (id),
    text        TEXT NOT NULL,
    PRIMARY KEY (question_id, user_id)
);

-- A teacher who has become a student keeps no sight of other teachers' keys, so a student has only what was shared with
-- them as one.
ALTER TABLE pool_members ADD COLUMN with_student BOOLEAN NOT NULL DEFAULT FALSE;
DROP VIEW pool_roles;
CREATE VIEW pool_roles AS
SELECT m.pool_id, m.user_id, m.role FROM pool_members m JOIN users u ON u.id = m.user_id
WHERE m.with_student OR u.role <> 'student'
UNION ALL
SELECT l.pool_id, s.user_id, CASE l.mode WHEN 'edit' THEN 'contributor' ELSE 'reader' END
FROM course_pools l JOIN course_staff s ON s.course_id = l.course_id JOIN users u ON u.id = s.user_id
WHERE u.role <> 'student';
