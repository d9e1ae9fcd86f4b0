-- What the step after the last migration has read for the last time.

DROP TABLE images;
DROP TABLE course_images;
DROP TABLE poll_images;
ALTER TABLE decks DROP COLUMN file;
ALTER TABLE runs DROP COLUMN seed;

UPDATE pools SET stored_bytes = (SELECT counted_bytes FROM pool_sizes WHERE pool_sizes.id = pools.id);
