//! The client of `carbon-analyzer-llvm`. LLVM can end or hang its process, so a failed worker is simply replaced.

use std::io::{self, BufReader, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use carbon_lir::{Answer, Reply, Task, read_frame, write_frame};
use carbon_workspace::host::Llvm;

const PROGRAM: &str = "carbon-analyzer-llvm";

/// The status of a program that the dynamic loader could not start.
const LOADER_FAILURE: i32 = 127;

/// Where the worker is looked for: beside this program.
pub fn program() -> PathBuf {
    std::env::current_exe().unwrap_or_default().with_file_name(format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX))
}

pub struct Worker {
    program: PathBuf,
    /// How long a request may take.
    patience: Duration,
    process: Option<Process>,
}

impl Worker {
    /// The process starts with the first request.
    pub fn new(patience: Duration) -> Worker {
        Worker { program: program(), patience, process: None }
    }

    /// Has LLVM load while the caller does other work. A failure shows with the first request.
    pub fn started(self) -> Worker {
        Worker { process: Process::start(&self.program).ok(), ..self }
    }
}

impl Llvm for Worker {
    fn ask(&mut self, task: Task) -> Result<Answer> {
        self.process.take_if(|process| !matches!(process.child.try_wait(), Ok(None)));
        let mut process = self.process.take().map_or_else(|| Process::start(&self.program), Ok)?;
        let sent = process.requests.send(task).map_err(|_| RecvTimeoutError::Disconnected);
        match sent.and_then(|()| process.replies.recv_timeout(self.patience)) {
            Ok(reply) => {
                self.process = Some(process);
                Ok(reply?)
            }
            Err(RecvTimeoutError::Timeout) => {
                Err(anyhow!("LLVM gave no answer within {} seconds, and was stopped", self.patience.as_secs()))
            }
            Err(RecvTimeoutError::Disconnected) => Err(match process.stop()? {
                status if status.code() == Some(LOADER_FAILURE) => {
                    anyhow!("`{PROGRAM}` could not load LLVM 22; install the package `libllvm22`")
                }
                status => anyhow!("`{PROGRAM}` ended without an answer ({status})"),
            }),
        }
    }
}

struct Process {
    child: Child,
    requests: Sender<Task>,
    replies: Receiver<Reply>,
}

impl Process {
    fn start(path: &Path) -> Result<Process> {
        let spawned = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child = spawned.map_err(|error| match error.kind() {
            ErrorKind::NotFound => anyhow!(
                "`{}` was not found; install `{PROGRAM}` in the same folder as `carbon-analyzer` \
                 (the archive for Linux has both, and the Python wheel does not)",
                path.display()
            ),
            _ => anyhow!("cannot start `{}`: {error}", path.display()),
        })?;
        let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("the worker has no pipes")?;
        let (requests, pending) = mpsc::channel::<Task>();
        let (answered, replies) = mpsc::channel();
        // Pipes have no timeout, so a thread waits on them. It ends with the process.
        thread::spawn(move || {
            let mut output = BufReader::new(output);
            for request in pending {
                write_frame(&mut input, &request).ok()?;
                answered.send(read_frame(&mut output).ok()??).ok()?;
            }
            Some(())
        });
        Ok(Process { child, requests, replies })
    }

    fn stop(&mut self) -> io::Result<ExitStatus> {
        self.child.kill()?;
        self.child.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.stop();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_that_never_answers_is_stopped() {
        // `wc` says nothing until its input ends.
        let mut worker = Worker { program: "wc".into(), ..Worker::new(Duration::from_millis(20)) };
        assert!(worker.catalog(carbon_lir::Target::default()).unwrap_err().to_string().contains("gave no answer"));
        assert!(worker.process.is_none());
    }
}
