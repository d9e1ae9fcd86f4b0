//! What a server's processes have used, as Linux counts it.

use std::fs;
use std::time::Duration;

use anyhow::{Context, Result};

/// `/proc` counts in these on every architecture.
const TICK: Duration = Duration::from_millis(10);

pub struct Processes(pub Vec<u32>);

impl Processes {
    /// In user and in kernel mode, of all their threads.
    pub fn cpu(&self) -> Result<Duration> {
        let of = |pid| -> Result<Duration> {
            let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
            let fields = stat.rsplit_once(')').context("no process has that stat")?.1.split_whitespace();
            fields.skip(11).take(2).map(|ticks| Ok(TICK * ticks.parse()?)).sum()
        };
        self.0.iter().map(of).sum()
    }

    pub fn resident(&self) -> Result<String> {
        self.memory("VmRSS:")
    }

    pub fn peak_resident(&self) -> Result<String> {
        self.memory("VmHWM:")
    }

    fn memory(&self, field: &str) -> Result<String> {
        let of = |pid| -> Result<f64> {
            let status = fs::read_to_string(format!("/proc/{pid}/status"))?;
            let kibibytes = status.split_whitespace().skip_while(|word| *word != field).nth(1);
            Ok(kibibytes.context("no memory is reported")?.parse()?)
        };
        Ok(format!("{:.1} MiB", self.0.iter().map(of).sum::<Result<f64>>()? / 1024.0))
    }
}
