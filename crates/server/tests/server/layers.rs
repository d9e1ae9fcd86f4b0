//! The server's imports go one way, as `ARCHITECTURE.md` says.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use regex::Regex;

/// Those in one list do not import each other.
const LAYERS: [&[&str]; 7] =
    [&["db"], &["platform"], &["identity"], &["bank"], &["learning", "teaching"], &["edge"], &["server", "lib"]];

type Module = Vec<String>;

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn sources() -> Vec<(Module, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = |path: PathBuf| {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        let module = name.iter().map(|part| part.to_str().unwrap().to_owned()).filter(|part| part != "mod");
        (module.collect(), std::fs::read_to_string(path).unwrap())
    };
    files(&root).into_iter().map(source).collect()
}

/// Each path that starts with `crate::` or `super::`, from the crate's root, with its braces spelt out.
fn paths_in(module: &Module, source: &str) -> Vec<Module> {
    let (start, token) = (Regex::new(r"\b(crate|super)::").unwrap(), Regex::new(r"\w+|::|\S").unwrap());
    let mut paths = Vec::new();
    for found in start.find_iter(source).filter(|found| !source[..found.start()].ends_with("::")) {
        let (mut path, mut open, mut wants_name) = (module.clone(), Vec::new(), true);
        for word in token.find_iter(&source[found.start()..]).map(|word| word.as_str()) {
            match word {
                "crate" => path.clear(),
                "super" => drop(path.pop()),
                "{" if wants_name => open.push(path.clone()),
                "," | "}" if !open.is_empty() => {
                    paths.push(std::mem::replace(&mut path, open.last().unwrap().clone()));
                    open.truncate(open.len() - usize::from(word == "}"));
                }
                "::" => {}
                name if wants_name || !open.is_empty() => path.push(name.to_owned()),
                _ => break,
            }
            wants_name = matches!(word, "::" | "{" | ",");
        }
        paths.push(path);
    }
    paths
}

fn faults(sources: &[(Module, String)]) -> Vec<String> {
    let rank = |layer: &String| LAYERS.iter().position(|names| names.contains(&layer.as_str()));
    let features: BTreeSet<&[String]> = sources.iter().filter_map(|(module, _)| module.get(..2)).collect();
    let (mut faults, mut imports) = (Vec::new(), BTreeMap::<String, BTreeSet<String>>::new());
    for (module, source) in sources {
        let own = rank(&module[0]).unwrap_or_else(|| panic!("{module:?} is in no layer"));
        for path in paths_in(module, source).into_iter().filter(|path| !path.is_empty()) {
            if path[0] != module[0] && rank(&path[0]).is_none_or(|theirs| theirs >= own) {
                faults.push(format!("{} imports {}", module.join("::"), path.join("::")));
            }
            // The database is one module, and a layer's other folders are features.
            if let (Some(from), Some(to)) = (module.get(..2), path.get(..2))
                && from != to
                && from[0] != "db"
                && features.contains(to)
            {
                imports.entry(from.join("::")).or_default().insert(to.join("::"));
            }
        }
    }
    // Whatever imports nothing that is left can be in no circle.
    while let Some(free) = imports
        .iter()
        .find(|(_, used)| used.iter().all(|used| !imports.contains_key(used)))
        .map(|(name, _)| name.clone())
    {
        imports.remove(&free);
    }
    faults.extend(imports.keys().map(|feature| format!("{feature} is in a circle, or imports one")));
    faults
}

#[test]
fn imports_go_down_the_layers_and_no_features_are_in_a_circle() {
    assert_eq!(faults(&sources()), [""; 0]);
}

#[test]
fn each_kind_of_wrong_import_is_found() {
    for (module, source, fault) in [
        ("bank::tags", "use crate::{db::sql, teaching::{exam, polls}};", "bank::tags imports teaching::polls"),
        (
            "learning::study",
            "fn f() { crate::teaching::polls::routes(); }",
            "learning::study imports teaching::polls::routes",
        ),
        ("platform::mail", "use crate::Server;", "platform::mail imports Server"),
        (
            "teaching::exam::store",
            "use super::super::grading::routes;",
            "teaching::exam is in a circle, or imports one",
        ),
    ] {
        let mut sources = sources();
        sources.push((module.split("::").map(str::to_owned).collect(), source.to_owned()));
        assert!(faults(&sources).iter().any(|found| found == fault), "{fault}");
    }
}

#[test]
fn queries_name_their_columns() {
    let star = Regex::new(r"(SELECT|RETURNING) (\w+\.)?\*").unwrap();
    // Another program's files differ in their columns from version to version.
    let ours = sources().into_iter().filter(|(module, _)| *module != ["db", "quiz_prep"]);
    assert_eq!(
        ours.filter(|(_, source)| star.is_match(source)).map(|(module, _)| module).collect::<Vec<_>>(),
        Vec::<Module>::new()
    );
}
