-- A name may give the answer away, so it is no part of a version, of which exams, runs and polls take copies.
CREATE TABLE question_names (
    question_id BIGINT PRIMARY KEY REFERENCES questions (id) ON DELETE CASCADE,
    name        TEXT NOT NULL,
    -- Folded, as question_versions.search_text is.
    search_name TEXT NOT NULL
);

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
    AS BIGINT) AS counted_bytes
FROM pools p;
