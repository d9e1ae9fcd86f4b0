//! What a roster says of a student besides their address.

mod extra_time;
mod groups;
mod names;
mod student_number;

pub use extra_time::{extra_time_advice, read_extra_time};
pub use groups::{GroupNames, MAX_GROUPS, MAX_OWN_GROUPS, checked_group, checked_groups, group_key, split_groups};
pub use names::{family_and_given, family_name, sort_key};
pub use student_number::checked_student_number;
