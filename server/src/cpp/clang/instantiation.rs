//! Errors in the bodies of templates, which overload resolution doesn't look into.

use carbon_cpp::{Answer, Rejection, Thunk};

use super::probe::{Asked, Asker};

impl Asker<'_> {
    /// Only the calls that are new to this process are parsed.
    pub fn instantiate_calls(&mut self, calls: &[Thunk]) -> Asked {
        let mut new = Vec::new();
        for call in calls {
            if self.verdict(call).is_none() {
                new.push(call);
            }
        }
        if let Some(error) = self.error_of(&new)? {
            // The inline code has errors of its own, which are reported there.
            if self.error_after("")?.is_some() {
                return Ok(Answer::Unknown);
            }
            self.blame(&new, error)?;
        }
        Ok(Answer::Instantiated(calls.iter().map(|call| self.verdict(call).cloned().flatten()).collect()))
    }

    /// The first error of some calls. If there is none, that is remembered of each.
    fn error_of(&mut self, calls: &[&Thunk]) -> Asked<Option<Rejection>> {
        if calls.is_empty() {
            return Ok(None);
        }
        let define = |(index, call): (usize, &&Thunk)| call.definition(&format!("__carbon_call{index}"));
        let error = self.error_after(&calls.iter().enumerate().map(define).collect::<String>())?;
        if error.is_none() {
            calls.iter().for_each(|call| self.remember_verdict(call, None));
        }
        Ok(error)
    }

    /// Clang reports an instantiation once for all its uses, and may not say which has led to it. So the calls that
    /// have an error are halved, until each stands alone.
    fn blame(&mut self, calls: &[&Thunk], error: Rejection) -> Asked<()> {
        if let [call] = calls {
            self.remember_verdict(call, Some(error));
            return Ok(());
        }
        for half in calls.chunks(calls.len().div_ceil(2)) {
            if let Some(error) = self.error_of(half)? {
                self.blame(half, error)?;
            }
        }
        Ok(())
    }
}
