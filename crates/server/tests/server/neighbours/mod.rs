//! Whatever else a server is doing, its exams go on. A test holds something up for as long as it likes, so one that
//! fails never ends, and none depends on how long anything takes.

mod arrival;
mod budgets;
mod full_disk;
mod slow_work;
