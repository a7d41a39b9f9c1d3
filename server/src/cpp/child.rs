//! The process that runs libclang, which can crash or hang.

use std::io::{self, BufReader};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use carbon_cpp::{Request, Unavailable, Unit};
use carbon_lir::{read_frame, write_frame};
use serde::{Deserialize, Serialize};

use super::extract;
use super::flags::Invocation;

/// The hidden subcommand that the child runs.
pub const SUBCOMMAND: &str = "read-cpp";

const PATIENCE: Duration = Duration::from_secs(60);
/// How soon a child that nobody waits for is stopped.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
const ATTEMPTS: usize = 3;

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Job {
    pub request: Request,
    pub invocation: Invocation,
}

pub struct Failure {
    pub reason: Unavailable,
    /// The C++ is not to blame, so another try may succeed.
    pub is_passing: bool,
}

/// A child that is killed, or can't be started, is replaced.
pub fn ask(job: &Job, is_wanted: impl Fn() -> bool) -> Result<Arc<Unit>, Failure> {
    for _ in 1..ATTEMPTS {
        match ask_once(job, &is_wanted) {
            Err(failure) if failure.is_passing && is_wanted() => {}
            answer => return answer,
        }
    }
    ask_once(job, &is_wanted)
}

fn ask_once(job: &Job, is_wanted: impl Fn() -> bool) -> Result<Arc<Unit>, Failure> {
    let lasting = |reason| Failure { reason, is_passing: false };
    let spawned = std::env::current_exe().and_then(|program| {
        Command::new(program).arg(SUBCOMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
    });
    let mut child = spawned.map_err(|error| Failure {
        reason: format!("cannot start a process for libclang: {error}"),
        is_passing: true,
    })?;
    let (pipes, job) = (child.stdin.take().zip(child.stdout.take()), job.clone());
    let ((sender, receiver), start) = (mpsc::channel(), Instant::now());
    // Pipes have no timeout, so a thread waits on them. The child ends when its input is closed.
    thread::spawn(move || {
        let (mut input, output) = pipes?;
        write_frame(&mut input, &job).ok()?;
        sender.send(read_frame::<Result<Unit, Unavailable>>(&mut BufReader::new(output)).ok()??).ok()
    });
    let answer = loop {
        match receiver.recv_timeout(POLL_INTERVAL) {
            Ok(answer) => break Some(answer),
            Err(RecvTimeoutError::Disconnected) => break None,
            Err(RecvTimeoutError::Timeout) if is_wanted() && start.elapsed() < PATIENCE => {}
            Err(RecvTimeoutError::Timeout) => {
                break Some(Err(format!("libclang took more than {} seconds", PATIENCE.as_secs())));
            }
        }
    };
    let status = child.kill().and_then(|()| child.wait());
    match answer {
        Some(answer) => answer.map(Arc::new).map_err(lasting),
        None if status.as_ref().is_ok_and(has_crashed) => Err(lasting("libclang crashed on it".to_owned())),
        None => Err(Failure { reason: "the process for libclang was killed".to_owned(), is_passing: true }),
    }
}

/// Otherwise it was ended from outside, by a user or for want of memory.
fn has_crashed(status: &ExitStatus) -> bool {
    #[cfg(unix)]
    {
        /// SIGILL, SIGTRAP, SIGABRT, SIGFPE and SIGSEGV.
        const FAULTS: [i32; 5] = [4, 5, 6, 8, 11];
        std::os::unix::process::ExitStatusExt::signal(status).is_none_or(|signal| FAULTS.contains(&signal))
    }
    #[cfg(not(unix))]
    !status.success()
}

/// The child's side.
pub fn answer_parent() -> anyhow::Result<()> {
    let Some(Job { request, invocation }) = read_frame(&mut io::stdin().lock())? else { return Ok(()) };
    // A parent that is killed can't stop a parse that hangs.
    thread::spawn(|| {
        _ = io::copy(&mut io::stdin(), &mut io::sink());
        std::process::exit(0)
    });
    Ok(write_frame(&mut io::stdout().lock(), &extract::unit(&request, invocation))?)
}
