-- db/migrations/rubrics.rs follows this, and takes the rubrics out of decks and their copies.

-- An account that became an admin used to keep its endless tokens. They get 90 days.
UPDATE api_tokens SET expires_at = 7776000000 +
{SQLITE} 1000 * unixepoch()
{POSTGRES} CAST(1000 * EXTRACT(EPOCH FROM now()) AS BIGINT)
WHERE expires_at IS NULL AND revoked_at IS NULL AND user_id IN (SELECT id FROM users WHERE role = 'admin');

-- The teacher who made a line's latest invitation, and the one whose invitation made an account.
ALTER TABLE students ADD COLUMN invited_by BIGINT;
ALTER TABLE users ADD COLUMN invited_by BIGINT;

-- The audit log tells who that was, wherever only one teacher can have been. An invitation lasts 14 days.
CREATE INDEX audit_log_of_invitations ON audit_log (action, subject_id);
UPDATE students SET invited_by = (
    SELECT CASE WHEN COUNT(DISTINCT i.actor_id) = 1 THEN MIN(i.actor_id) END FROM audit_log i
    WHERE i.action = 'classroom.invite' AND i.subject_id = students.classroom_id
      AND i.happened_at = students.invitation_expires_at - 1209600000
) WHERE invitation_expires_at IS NOT NULL;
UPDATE users SET invited_by = (
    SELECT CASE WHEN COUNT(DISTINCT i.actor_id) = 1 THEN MIN(i.actor_id) END FROM audit_log i
    JOIN audit_log j ON j.subject_id = i.subject_id AND j.id > i.id AND j.happened_at < i.happened_at + 1209600000
    WHERE i.action = 'classroom.invite'
      AND j.action = 'classroom.join' AND j.actor_id = users.id AND j.credential = 'anonymous'
) WHERE NOT email_verified;
DROP INDEX audit_log_of_invitations;

-- The lines whose account a teacher's sign-in link may open: their own invitation made it, and it is in no other course.
-- A verified account is not among them, since it has changed hands and joins other courses by itself.
CREATE VIEW teacher_recoveries AS
SELECT s.classroom_id, s.id AS student_id, u.id AS user_id, t.id AS teacher_id
FROM students s JOIN classrooms c ON c.id = s.classroom_id
JOIN users u ON u.id = s.user_id JOIN users t ON t.id = u.invited_by
JOIN course_staff seat ON seat.course_id = c.course_id AND seat.user_id = t.id
WHERE NOT s.removed AND u.role = 'student' AND NOT u.email_verified AND u.disabled_since IS NULL
  AND t.role <> 'student' AND t.disabled_since IS NULL
  AND NOT EXISTS (SELECT 1 FROM course_staff own WHERE own.user_id = u.id)
  AND NOT EXISTS (SELECT 1 FROM students other JOIN classrooms k ON k.id = other.classroom_id
                  WHERE other.user_id = u.id AND k.course_id <> c.course_id);

-- A teacher's link works only while the view above allows it.
ALTER TABLE sign_in_links ADD COLUMN teacher_id BIGINT REFERENCES users (id);

-- How often a line has been removed, so that the undo of one removal cannot take back a later one.
ALTER TABLE students ADD COLUMN removals BIGINT NOT NULL DEFAULT 0;

-- A seat on the staff or a link to a pool that was taken away. The row goes when it is given again, in any way.
CREATE TABLE course_undos (
    id         {ID},
    course_id  BIGINT NOT NULL REFERENCES courses (id) ON DELETE CASCADE,
    user_id    BIGINT REFERENCES users (id),
    pool_id    BIGINT REFERENCES pools (id) ON DELETE CASCADE,
    -- The seat's role, or the link's mode.
    access     TEXT NOT NULL,
    removed_at BIGINT NOT NULL,
    UNIQUE (course_id, user_id),
    UNIQUE (pool_id, course_id),
    CHECK ((user_id IS NULL) <> (pool_id IS NULL))
);

-- A poll's counts, which each vote raises.
ALTER TABLE polls ADD COLUMN votes BIGINT NOT NULL DEFAULT 0;
CREATE TABLE poll_bars (
    id       {ID},
    poll_id  BIGINT NOT NULL REFERENCES polls (id) ON DELETE CASCADE,
    -- A choice's position as it was written, or what typed answers that mean the same have in common.
    gist     TEXT NOT NULL,
    -- These two are of the first vote that typed it. For a choice they are false and empty.
    is_right BOOLEAN NOT NULL,
    typed    TEXT NOT NULL,
    votes    BIGINT NOT NULL,
    UNIQUE (poll_id, gist, is_right)
);
CREATE INDEX poll_bars_by_votes ON poll_bars (poll_id, votes DESC, id);

UPDATE polls SET votes = (SELECT COUNT(*) FROM poll_votes WHERE poll_id = polls.id);
INSERT INTO poll_bars (poll_id, gist, is_right, typed, votes)
SELECT v.poll_id, CAST(ticked.value AS TEXT), FALSE, '', COUNT(*) FROM poll_votes v,
{SQLITE} json_each(v.vote, '$.selected') AS ticked
{POSTGRES} json_array_elements_text(CAST(v.vote AS JSON) -> 'selected') AS ticked (value)
GROUP BY v.poll_id, ticked.value;
INSERT INTO poll_bars (poll_id, gist, is_right, typed, votes)
SELECT v.poll_id, v.gist, v.is_right,
{SQLITE} v.vote ->> 'text',
{POSTGRES} CAST(v.vote AS JSON) ->> 'text',
alike.votes
FROM poll_votes v JOIN (
    SELECT MIN(id) AS first, COUNT(*) AS votes FROM poll_votes WHERE vote LIKE '{"text"%' GROUP BY poll_id, gist, is_right
) AS alike ON alike.first = v.id ORDER BY v.id;
ALTER TABLE poll_votes DROP COLUMN gist;
