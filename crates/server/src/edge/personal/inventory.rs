//! Every table, and what the download and the erasure do with a person's rows in it. `tests/server/personal/tables.rs`
//! holds this against the schema, and against what really happens. `docs/stored.md` says the same to users.

use Download::{In, LeftOut};
use Erasure::{Deleted, Detached, Nameless};
use Whose::*;

/// What of a person a column names.
#[derive(Clone, Copy)]
pub enum Whose {
    Account,
    /// A line of a roster.
    Line,
    LmsPerson,
    Grant,
    AuditEntry,
    Attempt,
    Sheet,
    /// One that they share with nobody. An erasure hands any other over.
    Quiz,
    Question,
    Blob,
    Run,
    Review,
    Poll,
    /// The hash under which they voted in a classroom's poll.
    Voter,
    Job,
}

pub enum Download {
    /// In the files whose paths hold this.
    In(&'static str),
    /// For this reason.
    LeftOut(&'static str),
}

pub enum Erasure {
    Deleted,
    /// The row stays, and no longer names them.
    Detached,
    /// The row stays, and names an account, line or attempt that no longer tells who they were.
    Nameless,
}

/// A column by which rows are a person's.
pub struct Link {
    /// As `table.column`.
    pub column: &'static str,
    pub whose: Whose,
    pub download: Download,
    pub erasure: Erasure,
}

const fn link(column: &'static str, whose: Whose, download: Download, erasure: Erasure) -> Link {
    Link { column, whose, download, erasure }
}

const SECRET: Download = LeftOut("It is a way in, of which only a hash is kept.");
const OF_ANOTHER: Download = LeftOut("The row is about someone else.");
const FOR_UNDO: Download = LeftOut("It only serves to finish or undo a change.");
const FOR_STAFF: Download = LeftOut("Only staff are shown it.");
const FOR_LAUNCHES: Download = LeftOut("It only tells their next launch whether to give them a seat.");
const FOR_MARKING: Download = LeftOut("It only shares out the work of marking.");
const PAGES: Download = In(".html");
const ATTEMPTS: Download = In("attempts/attempts.csv");
const EXCEPTIONS: Download = In("classrooms/exceptions.csv");
const QUIZ: Download = In("/quiz.yaml");
const PICTURES: Download = In("pictures/");

#[rustfmt::skip]
pub const LINKS: &[Link] = &[
    link("users.id",                      Account,    In("account/account.csv"),          Nameless),
    link("users.invited_by",              Account,    OF_ANOTHER,                         Detached),
    link("learner_clocks.user_id",        Account,    In("account/account.csv"),          Deleted),
    link("sign_on_identities.user_id",    Account,    In("account/sign-on.csv"),          Deleted),
    link("sessions.user_id",              Account,    SECRET,                             Deleted),
    link("sessions.viewing_as",           Account,    OF_ANOTHER,                         Detached),
    link("sign_in_links.user_id",         Account,    SECRET,                             Deleted),
    link("sign_in_links.teacher_id",      Account,    SECRET,                             Deleted),
    link("known_devices.user_id",         Account,    SECRET,                             Deleted),
    link("api_tokens.user_id",            Account,    In("account/tokens.csv"),           Deleted),
    link("oauth_grants.user_id",          Account,    In("account/connections.csv"),      Deleted),
    link("oauth_refresh_tokens.grant_id", Grant,      SECRET,                             Deleted),
    link("audit_log.actor_id",            Account,    In("account/activity.csv"),         Nameless),
    link("audit_labels.entry_id",         AuditEntry, LeftOut("An entry's details may be about others."), Deleted),
    link("jobs.subject",                  Job,        LeftOut("It is work to be done, and holds only ids."), Deleted),
    link("lti_people.user_id",            Account,    In("account/lms.csv"),              Deleted),
    link("lti_grades.person_id",          LmsPerson,  LeftOut("It is a copy of a released grade."), Deleted),
    link("lti_arrivals.person_id",        LmsPerson,  SECRET,                             Deleted),
    link("lti_arrivals.user_id",          Account,    SECRET,                             Deleted),
    link("lti_staff.person_id",           LmsPerson,  FOR_LAUNCHES,                       Deleted),
    link("lti_staff.user_id",             Account,    FOR_LAUNCHES,                       Deleted),
    link("lti_registrations.admin_id",    Account,    SECRET,                             Deleted),

    link("pools.owner_id",                Account,    In("quizzes/quizzes.csv"),          Deleted),
    link("pool_members.user_id",          Account,    In("quizzes/quizzes.csv"),          Deleted),
    link("deck_copies.pool_id",           Quiz,       In("quizzes/quizzes.csv"),          Deleted),
    link("categories.pool_id",            Quiz,       In("/versions.csv"),                Deleted),
    link("questions.pool_id",             Quiz,       QUIZ,                               Deleted),
    link("question_names.question_id",    Question,   QUIZ,                               Deleted),
    link("question_tags.question_id",     Question,   QUIZ,                               Deleted),
    link("question_images.question_id",   Question,   QUIZ,                               Deleted),
    link("question_versions.question_id", Question,   In("/versions.csv"),                Deleted),
    link("question_versions.created_by",  Account,    In("quizzes/contributions.csv"),    Nameless),
    link("drafts.question_id",            Question,   In("/drafts.csv"),                  Deleted),
    link("pool_pictures.pool_id",         Quiz,       PICTURES,                           Deleted),
    link("blobs.hash",                    Blob,       PICTURES,                           Deleted),
    link("blob_pieces.blob_hash",         Blob,       PICTURES,                           Deleted),
    link("trash.pool_id",                 Quiz,       In("quizzes/trash.csv"),            Deleted),
    link("trash.deleted_by",              Account,    FOR_UNDO,                           Nameless),
    link("removed_members.user_id",       Account,    FOR_UNDO,                           Deleted),
    link("bulk_changes.made_by",          Account,    FOR_UNDO,                           Nameless),
    link("bulk_changes.private_to",       Account,    In("practice/replaced-notes.csv"),  Deleted),
    link("loads.made_by",                 Account,    FOR_UNDO,                           Nameless),
    link("pending_imports.user_id",       Account,    FOR_UNDO,                           Nameless),

    link("runs.user_id",                  Account,    In("practice/runs.csv"),            Deleted),
    link("run_items.run_id",              Run,        In("practice/answers.csv"),         Deleted),
    link("scores.user_id",                Account,    In("practice/scores.csv"),          Deleted),
    link("reviews.user_id",               Account,    In("practice/reviews.csv"),         Deleted),
    link("retracted_reviews.review_id",   Review,     In("practice/reviews.csv"),         Deleted),
    link("cards.user_id",                 Account,    In("practice/schedule.csv"),        Deleted),
    link("marks.user_id",                 Account,    In("practice/marks.csv"),           Deleted),
    link("notes.user_id",                 Account,    In("practice/notes.csv"),           Deleted),
    link("study_plans.user_id",           Account,    In("practice/plans.csv"),           Deleted),
    link("memory_models.user_id",         Account,    In("practice/memory.csv"),          Deleted),

    link("students.user_id",              Account,    In("classrooms/rosters.csv"),       Detached),
    link("students.lti_person_id",        LmsPerson,  In("account/lms.csv"),              Detached),
    link("student_groups.student_id",     Line,       In("classrooms/rosters.csv"),       Deleted),
    link("exceptions.student_id",         Line,       EXCEPTIONS,                         Deleted),
    link("audiences.student_id",          Line,       EXCEPTIONS,                         Deleted),
    // One that waives lateness stays, without its time, since a total depends on it.
    link("extensions.student_id",         Line,       EXCEPTIONS,                         Deleted),
    link("student_sittings.student_id",   Line,       EXCEPTIONS,                         Nameless),
    link("excuses.student_id",            Line,       EXCEPTIONS,                         Nameless),
    link("typed_entries.student_id",      Line,       In("classrooms/course-grades.csv"), Nameless),
    link("attempts.student_id",           Line,       ATTEMPTS,                           Nameless),
    link("attempt_papers.attempt_id",     Attempt,    PAGES,                              Nameless),
    link("answers.attempt_id",            Attempt,    PAGES,                              Nameless),
    link("answer_checks.attempt_id",      Attempt,    PAGES,                              Deleted),
    link("attempt_files.attempt_id",      Attempt,    In("attempts/files/"),              Deleted),
    link("phone_files.attempt_id",        Attempt,    LeftOut("Its file is among those of the attempt."), Deleted),
    link("phone_links.attempt_id",        Attempt,    SECRET,                             Deleted),
    link("released_outcomes.attempt_id",  Attempt,    ATTEMPTS,                           Nameless),
    link("grade_changes.attempt_id",      Attempt,    FOR_STAFF,                          Deleted),
    link("answer_flags.attempt_id",       Attempt,    FOR_STAFF,                          Deleted),
    link("answer_aliases.attempt_id",     Attempt,    FOR_MARKING,                        Deleted),
    link("appeals.attempt_id",            Attempt,    In("attempts/appeals.csv"),         Deleted),
    link("attempt_moves.attempt_id",      Attempt,    In("attempts/device-moves.csv"),    Deleted),
    link("attempt_absences.attempt_id",   Attempt,    In("attempts/page-left.csv"),       Deleted),
    link("sheets.student_id",             Line,       ATTEMPTS,                           Nameless),
    link("sheets.attempt_id",             Attempt,    ATTEMPTS,                           Nameless),
    link("sheet_entries.sheet_id",        Sheet,      PAGES,                              Deleted),
    link("poll_votes.voter_hash",         Voter,      In("classrooms/votes.csv"),         Deleted),

    link("course_staff.user_id",          Account,    In("classrooms/staff.csv"),         Deleted),
    link("course_graders.user_id",        Account,    In("classrooms/staff.csv"),         Deleted),
    link("course_undos.user_id",          Account,    FOR_UNDO,                           Deleted),
    link("students.invited_by",           Account,    OF_ANOTHER,                         Detached),
    link("attempts.rehearser_id",         Account,    ATTEMPTS,                           Deleted),
    link("grade_changes.grader_id",       Account,    OF_ANOTHER,                         Nameless),
    link("answer_flags.raised_by",        Account,    OF_ANOTHER,                         Nameless),
    link("answer_aliases.user_id",        Account,    FOR_MARKING,                        Deleted),
    link("marking_holds.user_id",         Account,    FOR_MARKING,                        Deleted),
    link("question_markers.user_id",      Account,    FOR_MARKING,                        Deleted),
    link("appeals.replied_by",            Account,    OF_ANOTHER,                         Nameless),
    link("regrades.grader_id",            Account,    OF_ANOTHER,                         Nameless),
    link("rubric_changes.editor_id",      Account,    OF_ANOTHER,                         Nameless),
    link("typed_entries.grader_id",       Account,    OF_ANOTHER,                         Nameless),
    link("sheet_entries.entered_by",      Account,    OF_ANOTHER,                         Nameless),
    link("polls.owner_id",                Account,    In("classrooms/polls.csv"),         Deleted),
    link("poll_pictures.poll_id",         Poll,       LeftOut("It is a copy of a quiz's picture."), Deleted),
    link("poll_bars.poll_id",             Poll,       OF_ANOTHER,                         Deleted),
];

/// The tables whose rows are people, with each of their other columns. A new one needs a place in `export`, and in
/// `erase/names.rs`, unless it only says how the program treats the row.
#[rustfmt::skip]
pub const ABOUT_A_PERSON: &[(&str, &[&str])] = &[
    ("users", &[
        "name", "email", "email_verified", "role", "password_hash", "time_zone", "created_at", "last_sign_in_at",
        "disabled_since", "erased_at", "language", "last_language",
    ]),
    ("students", &[
        "id", "classroom_id", "name", "family_name", "email", "student_number", "extra_time", "removed", "removals",
        "invitation_hash", "mailed_invitation_hash", "invitation_expires_at", "has_left_lms", "unlisted_launch_at",
        "has_own_name", "has_own_number", "double_of", "erased_at",
    ]),
    ("lti_people", &["id", "platform_id", "subject", "email", "made_account", "was_linked"]),
    ("sign_on_identities", &["issuer", "subject", "email", "is_self_linked"]),
];

/// They belong to a course or to the server, and no row is any one person's.
#[rustfmt::skip]
pub const IMPERSONAL: &[&str] = &[
    "quizhall_migrations", "last_start", "retention", "audit_purges", "throttles", "oauth_clients", "oauth_requests",
    "courses", "course_pools", "course_pictures", "classrooms", "decks", "gradings", "grade_categories", "category_members",
    "typed_columns", "all_evaluations", "evaluation_items", "item_questions", "resits", "question_statistics",
    "lti_platforms", "lti_sightings", "lti_keys", "lti_nonces", "lti_contexts", "lti_links", "lti_gradebooks",
    "lti_columns", "lti_erased", "replaced_texts",
];
