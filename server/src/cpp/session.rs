//! One translation unit as the checker sees it: its overview, and the answers that have been given about it.
//!
//! They are also written to a journal in the cache. A later run that finds the headers unchanged reads them from there,
//! and starts no child unless it has a new question.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Write};
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::thread;

use carbon_cpp::{Answer, Poll, Query, Question, Unit};
use carbon_lir::{read_frame, write_frame};
use parking_lot::Mutex;
use serde::Serialize;

use super::children::{self, Failure, Subject};
use super::messages::{Job, Overview, Reply};
use super::{POLL_INTERVAL, cache, code};

/// Past so many bytes of answers, the memory is emptied and the journal is begun anew.
const MAX_BYTES: usize = 16 << 20;
/// One in so many new journals also trims the cache, which means listing it.
const TRIMMING_RATE: u128 = 16;

pub struct Session {
    this: Weak<Session>,
    number: u64,
    pub job: Job,
    pub overview: Overview,
    answers: AssertUnwindSafe<Mutex<Answers>>,
    /// A question has failed, and another try may not.
    has_passing_failure: AtomicBool,
}

#[derive(Default)]
struct Answers {
    /// By the digest of the query.
    known: HashMap<u128, Arc<Answer>>,
    bytes: usize,
    journal: Option<File>,
}

impl Session {
    pub fn open(job: Job, is_wanted: &dyn Fn() -> bool) -> Result<Arc<Session>, Failure> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let number = COUNT.fetch_add(1, Ordering::Relaxed);
        let path = if job.unsaved().next().is_none() { cache::path(&job, "answers") } else { None };
        let (overview, answers) = match path.as_deref().and_then(read_journal) {
            Some(kept) => kept,
            None => {
                let Reply::Overview(overview) = children::ask(Subject { number, job: &job }, None, is_wanted)? else {
                    return Err(Failure::lasting("libclang's process gave the wrong answer"));
                };
                let journal = path.and_then(|path| begin_journal(&path, &overview));
                (*overview, Answers { journal, ..Answers::default() })
            }
        };
        Ok(Arc::new_cyclic(|this| Session {
            this: this.clone(),
            number,
            job,
            overview,
            answers: AssertUnwindSafe(Mutex::new(answers)),
            has_passing_failure: AtomicBool::new(false),
        }))
    }

    pub fn has_passing_failure(&self) -> bool {
        self.has_passing_failure.load(Ordering::Relaxed)
    }

    /// The work goes on when its asker is cancelled, since the next keystroke will likely ask the same.
    fn find_out(self: Arc<Self>, query: &Query, key: u128) -> Arc<Answer> {
        let is_wanted = || Arc::strong_count(&self) > 1;
        let outcome = match &query.question {
            Question::Code(source) => code::bitcode(&self, query, source, &is_wanted),
            _ => children::ask(Subject { number: self.number, job: &self.job }, Some(query), &is_wanted)
                .map(|reply| if let Reply::Answer(answer) = reply { *answer } else { Answer::Unknown }),
        };
        let answer = Arc::new(outcome.unwrap_or_else(|failure| {
            self.has_passing_failure.fetch_or(failure.is_passing, Ordering::Relaxed);
            Answer::Failed(failure.reason)
        }));
        // Code depends on a program that has no stamp.
        let is_lasting = !matches!(*answer, Answer::Failed(_)) && !matches!(query.question, Question::Code(_));
        let frame = frame_of(&(key, &answer));
        let mut answers = self.answers.lock();
        if answers.bytes > MAX_BYTES {
            *answers = Answers::default();
        }
        answers.bytes += frame.len();
        // With one write, so that other processes can append too.
        if is_lasting && let Some(journal) = &mut answers.journal {
            _ = journal.write_all(&frame);
        }
        answers.known.entry(key).or_insert(answer).clone()
    }
}

impl carbon_cpp::Session for Session {
    fn unit(&self) -> &Unit {
        &self.overview.unit
    }

    fn ask(&self, query: &Query, poll: Poll) -> Arc<Answer> {
        let key = cache::digest(query);
        if let Some(answer) = self.answers.lock().known.get(&key) {
            return answer.clone();
        }
        let (sender, receiver) = mpsc::channel();
        let session = self.this.upgrade();
        let query = query.clone();
        thread::spawn(move || session.map(|session| sender.send(session.find_out(&query, key))));
        loop {
            match receiver.recv_timeout(POLL_INTERVAL) {
                Ok(answer) => return answer,
                Err(RecvTimeoutError::Timeout) => poll(),
                Err(RecvTimeoutError::Disconnected) => return Arc::new(Answer::Unknown),
            }
        }
    }
}

fn frame_of(message: &impl Serialize) -> Vec<u8> {
    let mut frame = Vec::new();
    _ = write_frame(&mut frame, message);
    frame
}

fn begin_journal(path: &Path, overview: &Overview) -> Option<File> {
    overview.stamps.as_ref()?;
    if cache::digest(&path).is_multiple_of(TRIMMING_RATE) {
        cache::trim();
    }
    cache::write(path, &frame_of(overview)).ok()
}

/// `None` if there is none, or if it is outdated, damaged or too long.
fn read_journal(path: &Path) -> Option<(Overview, Answers)> {
    let mut journal = File::options().read(true).append(true).open(path).ok()?;
    let mut bytes = Vec::new();
    journal.read_to_end(&mut bytes).ok().filter(|&length| length <= MAX_BYTES)?;
    let mut rest = &bytes[..];
    let overview: Overview = read_frame(&mut rest).ok()??;
    overview.stamps.as_ref().filter(|stamps| stamps.are_current())?;
    let mut known = HashMap::new();
    while let Some((key, answer)) = read_frame(&mut rest).ok()? {
        known.insert(key, answer);
    }
    cache::touch(path);
    Some((overview, Answers { known, bytes: bytes.len(), journal: Some(journal) }))
}
