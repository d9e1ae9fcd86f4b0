-- The name that a device gave a sitting which was done offline. It may be sent any number of times, and makes one run.
ALTER TABLE runs ADD COLUMN offline_key TEXT;
CREATE UNIQUE INDEX runs_by_offline_key ON runs (user_id, offline_key) WHERE offline_key IS NOT NULL;
