//! The limits on recursion. The official compiler has none, so it crashes or hangs where we report.

/// How deep substitutions, impl lookups and completions may nest.
const MAX_DEPTH: u32 = carbon_diagnostics::depth_limit(400, 100);
/// How many of them one operation may lead to, since a search can be shallow and still branch without end.
const MAX_WORK: u32 = 1_000_000;
const WORK_PER_ELEMENT: u32 = 3;
/// How many blocks a call at compile time may run.
pub(crate) const MAX_STEPS: u32 = 2_000_000;

#[derive(Default)]
pub(crate) struct Limits {
    depth: u32,
    /// The greatest `depth` since the innermost remembered computation began.
    deepest: u32,
    /// How many levels the outermost recursion has entered so far.
    work: u32,
    /// A limit was hit, so whatever is under way gives up.
    is_unwinding: bool,
    /// How many `eval` calls are running.
    calls: u32,
    /// The steps that the outermost of them has taken.
    steps: u32,
}

/// What [`Limits::end_measuring`] needs to go on with the outer computation.
pub(super) struct Measurement {
    outer_deepest: u32,
    /// Set if the work is not to count.
    outer_work: Option<u32>,
}

impl Limits {
    /// Counts one more level of work, and gives the message of the limit that it passes, if any.
    #[inline]
    pub(super) fn count_level(&mut self) -> Option<String> {
        // Compile-time calls count their own steps.
        self.work = if self.depth == 0 { 0 } else { self.work + u32::from(self.calls == 0) };
        if self.depth >= MAX_DEPTH {
            Some(format!("generics, types or base classes nest more than {MAX_DEPTH} levels deep here"))
        } else if self.work > MAX_WORK {
            Some(format!("this needs more than {MAX_WORK} lookups, substitutions and conversions"))
        } else {
            None
        }
    }

    pub(super) fn count_elements(&mut self, count: usize) {
        self.work += WORK_PER_ELEMENT * count as u32;
    }

    /// Gives false if a limit has been hit, and then must not be followed by [`Limits::leave`].
    #[inline]
    pub(super) fn enter(&mut self) -> bool {
        if !self.is_unwinding {
            self.depth += 1;
            self.deepest = self.deepest.max(self.depth);
        }
        !self.is_unwinding
    }

    #[inline]
    pub(super) fn leave(&mut self) {
        self.depth -= 1;
        self.is_unwinding &= self.depth > 0;
    }

    /// Gives false if that has begun already.
    pub(super) fn begin_unwinding(&mut self) -> bool {
        !std::mem::replace(&mut self.is_unwinding, true)
    }

    /// Accounts for a remembered answer that took `levels` to compute. Gives false if there is no room for so many.
    #[inline]
    pub(super) fn replay(&mut self, levels: u32) -> bool {
        let has_room = self.depth + levels <= MAX_DEPTH;
        if has_room {
            self.deepest = self.deepest.max(self.depth + levels);
        }
        has_room
    }

    /// Another file may already have computed an answer that `is_shared`, so its work can't count for this one.
    pub(super) fn begin_measuring(&mut self, is_shared: bool) -> Measurement {
        Measurement {
            outer_deepest: std::mem::replace(&mut self.deepest, self.depth),
            outer_work: is_shared.then(|| std::mem::take(&mut self.work)),
        }
    }

    /// Gives how many levels the computation nested.
    pub(super) fn end_measuring(&mut self, measurement: Measurement) -> u32 {
        let levels = self.deepest - self.depth;
        self.deepest = self.deepest.max(measurement.outer_deepest);
        self.work = measurement.outer_work.unwrap_or(self.work);
        levels
    }

    pub(crate) fn enter_call(&mut self) {
        if self.calls == 0 {
            self.steps = 0;
        }
        self.calls += 1;
    }

    /// Tells whether that was the outermost call.
    pub(crate) fn leave_call(&mut self) -> bool {
        self.calls -= 1;
        self.calls == 0
    }

    /// Gives false past [`MAX_STEPS`].
    pub(crate) fn take_step(&mut self) -> bool {
        self.steps += 1;
        self.steps <= MAX_STEPS
    }
}
