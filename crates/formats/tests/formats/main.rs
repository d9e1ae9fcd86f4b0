#![allow(clippy::unwrap_used, clippy::panic)]

mod generate;
mod saved;
mod text_files;

mod aiken;
mod anki;
mod archive;
mod banks;
mod dumps;
mod encodings;
mod foreign;
mod gift;
mod markdown;
mod moodle;
mod moodle_import;
mod ods;
mod opentdb;
mod platforms;
mod qti;
mod roster;
mod sheet;
mod shuffle;
mod table;
mod word;
mod word_file;
mod yaml;
