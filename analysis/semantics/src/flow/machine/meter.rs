//! Counting a run's steps against its budget.

use crate::flow::Budget;

const STEPS_BETWEEN_REVIEWS: u64 = 1 << 14;

pub(super) struct Meter {
    budget: Budget,
    steps: u64,
    /// The steps that the subject's current call was given.
    granted: u64,
    /// The step at which those run out.
    deadline: u64,
    /// The step at which to look at the deadline and for a cancellation.
    next_review: u64,
    /// The run is inside an expression whose value is wanted.
    is_in_focus: bool,
}

impl Meter {
    pub fn new(budget: Budget) -> Meter {
        Meter { budget, steps: 0, granted: 0, deadline: 0, next_review: 0, is_in_focus: false }
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    #[inline]
    pub fn charge(&mut self, steps: u64) {
        self.steps += steps;
    }

    /// The steps that the subject's next call or loop may take.
    pub fn allowance(&self) -> u64 {
        let Budget { attempt, focus, total, .. } = self.budget;
        match self.is_in_focus {
            true => focus.min((total + focus).saturating_sub(self.steps)),
            false => attempt.min(total.saturating_sub(self.steps)),
        }
    }

    /// Gives a call of the subject's its allowance.
    pub fn start_attempt(&mut self) {
        self.granted = self.allowance();
        self.deadline = self.steps + self.granted;
        self.next_review = 0;
    }

    #[inline]
    pub fn is_review_due(&self) -> bool {
        self.steps >= self.next_review
    }

    /// Plans the next review. Gives the steps that the current call had, if it has used them up.
    pub fn review(&mut self) -> Option<u64> {
        self.next_review = self.deadline.min(self.steps + STEPS_BETWEEN_REVIEWS);
        (self.steps >= self.deadline).then_some(self.granted)
    }

    /// Even summaries of loops have become too costly.
    pub fn is_far_over_budget(&self) -> bool {
        self.steps > 2 * self.budget.total + self.budget.focus
    }

    /// Gives what [`Meter::leave_focus`] puts back.
    pub fn enter_focus(&mut self) -> bool {
        std::mem::replace(&mut self.is_in_focus, true)
    }

    pub fn leave_focus(&mut self, was_in_focus: bool) {
        self.is_in_focus = was_in_focus;
    }
}
