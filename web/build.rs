//! Builds the app under `OUT_DIR`, so that the source folder stays clean, and lists the result for `lib.rs`.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use std::{env, fs};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const SOURCES: [&str; 12] = [
    "../docs",
    "../locales",
    ".npmrc",
    "index.html",
    "manual.html",
    "package-lock.json",
    "package.json",
    "public",
    "src",
    "tools",
    "tsconfig.json",
    "vite.config.ts",
];
const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };
const NODE_NEEDED: &str = "Building Quizhall's web app needs npm and Node.js 20.19+ or 22.12+ (https://nodejs.org)";

fn main() -> ExitCode {
    match build() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn build() -> Result {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let app = out.join("web");
    check_node()?;
    fs::create_dir_all(&app)?;
    for source in SOURCES {
        println!("cargo::rerun-if-changed={source}");
        mirror(Path::new(source), &app.join(source))?;
    }
    install_packages(&app)?;
    npm(&app, &["run", "build"])?;
    fs::write(out.join("manual.rs"), manual_table(&out.join("docs"))?)?;
    Ok(fs::write(out.join("files.rs"), file_table(&app.join("dist"))?)?)
}

fn check_node() -> Result {
    let output = Command::new("node").arg("--version").output();
    let output = output.map_err(|_| format!("{NODE_NEEDED}, and `node` is not on the path."))?;
    let version = String::from_utf8_lossy(&output.stdout);
    let version = version.trim();
    let mut numbers = version.trim_start_matches('v').split('.').map(|part| part.parse::<u32>().ok());
    match numbers.next().flatten().zip(numbers.next().flatten()) {
        Some((20, 19..) | (22, 12..) | (23.., _)) => Ok(()),
        _ => Err(format!("{NODE_NEEDED}, but this is {version}.").into()),
    }
}

/// A folder is emptied first, or a deleted page of the manual would live on.
fn mirror(from: &Path, to: &Path) -> Result {
    if !from.is_dir() {
        fs::copy(from, to).map_err(|error| format!("Cannot copy {}: {error}", from.display()))?;
        return Ok(());
    }
    if to.exists() {
        fs::remove_dir_all(to)?;
    }
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        mirror(&entry.path(), &to.join(entry.file_name()))?;
    }
    Ok(())
}

/// `dependencies` is all that the build needs; `devDependencies` only check it.
fn install_packages(app: &Path) -> Result {
    let lock = fs::read(app.join("package-lock.json"))?;
    let stamp = app.join("node_modules/.installed-lock");
    if fs::read(&stamp).is_ok_and(|installed| installed == lock) {
        return Ok(());
    }
    npm(app, &["ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"])?;
    Ok(fs::write(stamp, lock)?)
}

fn npm(app: &Path, arguments: &[&str]) -> Result {
    // Cargo reads this script's standard output as instructions.
    let status = Command::new(NPM).args(arguments).current_dir(app).stdout(std::io::stderr()).status();
    if status.map_err(|_| format!("{NODE_NEEDED}, and `npm` is not on the path."))?.success() {
        Ok(())
    } else {
        Err(format!("`npm {}` failed in {}.", arguments.join(" "), app.display()).into())
    }
}

fn file_table(dist: &Path) -> Result<String> {
    let mut paths = paths_under(dist, "")?;
    paths.sort();
    let mut table = String::from("&[\n");
    for path in paths {
        writeln!(table, "({path:?}, {:?}, include_bytes!({:?})),", media_type(&path)?, dist.join(&path))?;
    }
    Ok(table + "]")
}

fn manual_table(docs: &Path) -> Result<String> {
    let mut paths = paths_under(docs, "")?;
    paths.sort();
    let mut table = String::from("&[\n");
    for (name, path) in paths.iter().filter_map(|path| Some((path.strip_suffix(".md")?, path))) {
        writeln!(table, "({name:?}, include_str!({:?})),", docs.join(path))?;
    }
    Ok(table + "]")
}

fn paths_under(folder: &Path, prefix: &str) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let path = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            paths.extend(paths_under(&entry.path(), &format!("{path}/"))?);
        } else {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn media_type(path: &str) -> Result<&'static str> {
    Ok(match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("gz") => "application/gzip",
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("png") => "image/png",
        Some("svg") => "image/svg+xml",
        Some("webmanifest") => "application/manifest+json",
        Some("woff2") => "font/woff2",
        _ => return Err(format!("web/build.rs knows no media type for {path}.").into()),
    })
}
