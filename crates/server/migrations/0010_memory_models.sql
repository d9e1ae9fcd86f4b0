-- Each learner's own FSRS parameters.
CREATE TABLE memory_models (
    user_id    BIGINT PRIMARY KEY REFERENCES users (id),
    -- The reviews that were ever logged, so that no answer has to count them.
    logged     BIGINT NOT NULL,
    -- The value of `logged` at which the next fit is due.
    fit_at     BIGINT NOT NULL,
    -- JSON: FSRS-6's 21 numbers. NULL while none have done better than the defaults.
    parameters TEXT,
    -- Some cards were still made with earlier parameters.
    is_stale   BOOLEAN NOT NULL DEFAULT FALSE
);
INSERT INTO memory_models (user_id, logged, fit_at)
SELECT user_id, COUNT(*), 400 FROM reviews WHERE rating IS NOT NULL GROUP BY user_id;

CREATE INDEX cards_by_learner ON cards (user_id, question_id);
