//! The processes that run libclang, which can crash or hang. There are few, and each keeps the unit that it had last.

use std::io::BufReader;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use carbon_cpp::{Query, Unavailable};
use carbon_lir::{read_frame, write_frame};
use parking_lot::{Condvar, Mutex};

use super::messages::{Job, Reply, Task};

/// The hidden subcommand that a child runs.
pub const SUBCOMMAND: &str = "read-cpp";

pub const PATIENCE: Duration = Duration::from_secs(60);
/// How soon a child that nobody waits for is stopped.
pub const POLL_INTERVAL: Duration = Duration::from_millis(20);
const ATTEMPTS: usize = 3;

const MAX_CHILDREN: usize = 4;
/// Clang doesn't give back all that it has used, so a child is replaced after so many units or questions.
const MAX_UNITS: u32 = 50;
const MAX_QUESTIONS: u32 = 5000;

/// Where Debian, Homebrew and LLVM's installer for Windows put the libclang that suits our LLVM. Naming it spares the
/// child a search of many folders, which on macOS may end at Xcode's.
const USUAL_LIBRARIES: [&str; 4] = [
    "/usr/lib/llvm-22/lib/libclang.so",
    "/opt/homebrew/opt/llvm@22/lib/libclang.dylib",
    "/usr/local/opt/llvm@22/lib/libclang.dylib",
    r"C:\Program Files\LLVM\bin\libclang.dll",
];

/// On macOS, the system's headers are in an SDK that only Apple's own Clang finds unaided.
static MACOS_SDK: LazyLock<Option<String>> = LazyLock::new(|| {
    let is_wanted = cfg!(target_os = "macos") && std::env::var_os("SDKROOT").is_none();
    let output = is_wanted.then(|| Command::new("/usr/bin/xcrun").arg("--show-sdk-path").output().ok())??;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim_end().to_owned())
});

static POOL: Mutex<Pool> = Mutex::new(Pool { idle: Vec::new(), busy: 0 });
static RETURNED: Condvar = Condvar::new();

struct Pool {
    /// The one that was used last comes last.
    idle: Vec<Child>,
    busy: usize,
}

#[derive(Clone)]
pub struct Failure {
    pub reason: Unavailable,
    /// The C++ is not to blame, so another try may succeed.
    pub is_passing: bool,
}

impl Failure {
    pub fn lasting(reason: impl Into<String>) -> Failure {
        Failure { reason: reason.into(), is_passing: false }
    }

    fn passing(reason: impl Into<String>) -> Failure {
        Failure { reason: reason.into(), is_passing: true }
    }
}

/// One reading of a job. After a header has changed, the same job is read again under another number.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub number: u64,
    pub job: &'a Job,
}

/// A child that is killed, or can't be started, is replaced.
pub fn ask(subject: Subject, query: Option<&Query>, is_wanted: &dyn Fn() -> bool) -> Result<Reply, Failure> {
    for _ in 1..ATTEMPTS {
        match ask_once(subject, query, is_wanted) {
            Err(failure) if failure.is_passing && is_wanted() => {}
            reply => return reply,
        }
    }
    ask_once(subject, query, is_wanted)
}

fn ask_once(subject: Subject, query: Option<&Query>, is_wanted: &dyn Fn() -> bool) -> Result<Reply, Failure> {
    let outcome = take(subject.number).map_or_else(Child::start, Ok).and_then(|mut child| {
        let reply = child.exchange(subject, query, is_wanted)?;
        Ok((child, reply))
    });
    let mut pool = POOL.lock();
    pool.busy -= 1;
    RETURNED.notify_all();
    let (child, reply) = outcome?;
    if child.units < MAX_UNITS && child.questions < MAX_QUESTIONS {
        pool.idle.push(child);
    }
    reply.map_err(Failure::lasting)
}

/// Waits for a place in the pool. Gives the child that has the unit already, or else none while there is room for one.
fn take(number: u64) -> Option<Child> {
    let limit = thread::available_parallelism().map_or(1, usize::from).clamp(2, MAX_CHILDREN);
    let mut pool = POOL.lock();
    RETURNED.wait_while(&mut pool, |pool| pool.busy >= limit);
    pool.busy += 1;
    pool.idle.retain_mut(|child| matches!(child.process.try_wait(), Ok(None)));
    let is_full = pool.busy + pool.idle.len() > limit;
    let index = pool.idle.iter().position(|child| child.unit == Some(number)).or(is_full.then_some(0));
    index.map(|index| pool.idle.remove(index))
}

struct Child {
    process: std::process::Child,
    /// The child ends when this is dropped, since its input is then closed.
    tasks: Sender<Task>,
    replies: Receiver<Result<Reply, Unavailable>>,
    unit: Option<u64>,
    units: u32,
    questions: u32,
}

impl Child {
    fn start() -> Result<Child, Failure> {
        let spawned = std::env::current_exe().and_then(|program| {
            let mut command = Command::new(program);
            let library = USUAL_LIBRARIES.into_iter().map(Path::new).find(|it| it.is_absolute() && it.exists());
            if let (None, Some(library)) = (std::env::var_os("LIBCLANG_PATH"), library) {
                command.env("LIBCLANG_PATH", library);
            }
            command.envs(MACOS_SDK.iter().map(|folder| ("SDKROOT", folder)));
            command.arg(SUBCOMMAND).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()
        });
        let mut process =
            spawned.map_err(|error| Failure::passing(format!("cannot start a process for libclang: {error}")))?;
        let pipes = process.stdin.take().zip(process.stdout.take());
        let (tasks, pending) = mpsc::channel::<Task>();
        let (sender, replies) = mpsc::channel();
        // Pipes have no timeout, so a thread waits on them.
        thread::spawn(move || {
            let (mut input, output) = pipes?;
            let mut output = BufReader::new(output);
            pending.into_iter().try_for_each(|task| {
                write_frame(&mut input, &task).ok()?;
                sender.send(read_frame(&mut output).ok()??).ok()
            })
        });
        Ok(Child { process, tasks, replies, unit: None, units: 0, questions: 0 })
    }

    /// After a failure the child has ended.
    fn exchange(
        &mut self,
        subject: Subject,
        query: Option<&Query>,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Result<Reply, Unavailable>, Failure> {
        let is_new = self.unit.replace(subject.number) != Some(subject.number);
        self.units += u32::from(is_new);
        self.questions += 1;
        _ = self.tasks.send(Task { job: is_new.then(|| subject.job.clone()), query: query.cloned() });
        let start = Instant::now();
        let has_hung = loop {
            match self.replies.recv_timeout(POLL_INTERVAL) {
                Ok(reply) => return Ok(reply),
                Err(RecvTimeoutError::Disconnected) => break false,
                Err(RecvTimeoutError::Timeout) if is_wanted() && start.elapsed() < PATIENCE => {}
                Err(RecvTimeoutError::Timeout) => break true,
            }
        };
        let status = self.process.kill().and_then(|()| self.process.wait());
        Err(match () {
            _ if has_hung => Failure::lasting(format!("libclang took more than {} seconds", PATIENCE.as_secs())),
            _ if status.as_ref().is_ok_and(has_crashed) => Failure::lasting("libclang crashed on it"),
            _ => Failure::passing("the process for libclang was killed"),
        })
    }
}

impl Drop for Child {
    fn drop(&mut self) {
        // Closing its input lets it remove its temporary files.
        self.tasks = mpsc::channel().0;
        _ = self.process.wait();
    }
}

/// Otherwise it was ended from outside, by a user or for want of memory, or has been idle for too long.
fn has_crashed(status: &ExitStatus) -> bool {
    #[cfg(unix)]
    {
        /// SIGILL, SIGTRAP, SIGABRT, SIGFPE and SIGSEGV.
        const FAULTS: [i32; 5] = [4, 5, 6, 8, 11];
        let signal = std::os::unix::process::ExitStatusExt::signal(status);
        !status.success() && signal.is_none_or(|signal| FAULTS.contains(&signal))
    }
    #[cfg(not(unix))]
    !status.success()
}
