//! What the cells hold on one path.
//!
//! Each branch copies a state and joins it again. So that this doesn't cost a long function all its earlier variables,
//! the copies share the pages that neither has changed.

use std::rc::Rc;

use super::fact::{Cell, Content, Fact, Int};

const PAGE_SIZE: usize = 16;

/// A cell past the end holds an input.
#[derive(Clone, Default)]
pub(crate) struct State {
    full_pages: Vec<Rc<Vec<Fact>>>,
    /// The cells after those, which are all that a short function has.
    last_page: Vec<Fact>,
    pub is_reached: bool,
    /// Nothing has been stored or called since the current round of a loop began.
    pub is_idle: bool,
}

impl State {
    pub const UNREACHED: State =
        State { full_pages: Vec::new(), last_page: Vec::new(), is_reached: false, is_idle: false };

    pub fn at_start() -> State {
        State { last_page: Vec::with_capacity(PAGE_SIZE), is_reached: true, ..State::UNREACHED }
    }

    fn paged_size(&self) -> usize {
        self.full_pages.len() * PAGE_SIZE
    }

    pub fn size(&self) -> usize {
        self.paged_size() + self.last_page.len()
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> &Fact {
        let cell = cell as usize;
        match cell.checked_sub(self.paged_size()) {
            Some(offset) => self.last_page.get(offset).unwrap_or(&Fact::INPUT),
            None => &self.full_pages[cell / PAGE_SIZE][cell % PAGE_SIZE],
        }
    }

    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> &mut Fact {
        let cell = cell as usize;
        while cell >= self.size() {
            if self.last_page.len() == PAGE_SIZE {
                self.full_pages.push(Rc::new(std::mem::take(&mut self.last_page)));
            }
            self.last_page.push(Fact::INPUT);
        }
        match cell.checked_sub(self.paged_size()) {
            Some(offset) => &mut self.last_page[offset],
            None => &mut Rc::make_mut(&mut self.full_pages[cell / PAGE_SIZE])[cell % PAGE_SIZE],
        }
    }

    pub fn truncate(&mut self, size: usize) {
        while size < self.paged_size()
            && let Some(page) = self.full_pages.pop()
        {
            self.last_page = Rc::unwrap_or_clone(page);
        }
        self.last_page.truncate(size - self.paged_size());
    }

    /// The cells that may differ in `other`.
    pub fn apart_from(&mut self, other: &State) -> impl Iterator<Item = (Cell, &mut Fact)> {
        let last_page = (self.paged_size() as Cell..).zip(&mut self.last_page);
        let pages = self.full_pages.iter_mut().enumerate();
        pages
            .filter(|(index, page)| other.full_pages.get(*index).is_none_or(|theirs| !Rc::ptr_eq(page, theirs)))
            .flat_map(|(index, page)| ((index * PAGE_SIZE) as Cell..).zip(Rc::make_mut(page)))
            .chain(last_page)
    }

    /// The integers among them.
    pub fn ints_apart_from(&mut self, other: &State) -> impl Iterator<Item = (Cell, &mut Int)> {
        self.apart_from(other).filter_map(|(cell, fact)| match &mut fact.content {
            Content::Int(int) => Some((cell, int)),
            _ => None,
        })
    }
}
