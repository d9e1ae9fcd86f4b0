use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BANK: &str = "\
- {question: Port of SSH?, choices: [22, 80], answer: 22, category: Ports}
- {question: Is UDP reliable?, choices: [yes, no], answer: no, disabled: true}
";

/// A user's own folder and environment.
pub struct Home {
    folder: TempDir,
    variables: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    fn of(mut child: Child, input: &str) -> Self {
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    #[track_caller]
    pub fn ok(self) -> String {
        assert_eq!(self.code, 0, "{self:?}");
        self.out
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.ok()).unwrap()
    }

    #[track_caller]
    pub fn fails(self, code: i32, words: &str) {
        assert!(self.code == code && self.err.contains(words), "{self:?}");
    }
}

impl Home {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), variables: Vec::new() }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.to_owned(), value.to_owned()));
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        std::fs::write(self.path(name), content).unwrap();
    }

    pub fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(&self.folder).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    pub fn spawn(&self, line: &str) -> Child {
        self.start(Command::new(env!("CARGO_BIN_EXE_quiz")).args(line.split(' ')))
    }

    fn start(&self, command: &mut Command) -> Child {
        command.current_dir(&self.folder).env_clear().env("HOME", self.folder.path()).envs(self.variables.clone());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    /// Runs it in a terminal, whose whole screen is `out`.
    #[cfg(target_os = "linux")]
    pub fn in_terminal(&self, line: &str, typed: &str) -> Run {
        let line = format!("'{}' {line}", env!("CARGO_BIN_EXE_quiz"));
        Run::of(
            self.start(Command::new("script").args(["--quiet", "--return", "--command", &line, "/dev/null"])),
            typed,
        )
    }

    pub fn quiz(&self, line: &str) -> Run {
        self.quiz_with_input(line, "")
    }

    pub fn quiz_with_input(&self, line: &str, input: &str) -> Run {
        Run::of(self.spawn(line), input)
    }

    pub fn serve(&self, flags: &str) -> Serving {
        let mut child = self.spawn(format!("serve --port 0 {flags}").trim_end());
        let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let greeting = lines.take_while(|line| !line.contains("Ctrl+C")).collect::<Vec<_>>().join("\n");
        let url = greeting.split_whitespace().find(|word| word.starts_with("http://")).unwrap().to_owned();
        Serving { child, url, greeting }
    }
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status().unwrap();
}

pub struct Serving {
    child: Child,
    pub url: String,
    pub greeting: String,
}

impl Serving {
    #[cfg(unix)]
    pub fn stop(mut self) {
        signal(&self.child, "TERM");
        assert!(self.child.wait().unwrap().success());
    }
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
