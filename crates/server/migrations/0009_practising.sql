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
