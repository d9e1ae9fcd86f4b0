-- An IANA name. The account's day begins by it, and by `learner_clocks` only while there is none.
ALTER TABLE users ADD COLUMN time_zone TEXT;
