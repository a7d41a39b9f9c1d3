//! What the cells hold on one path.
//!
//! Each branch copies a state and joins it again. So that this doesn't cost a long function all its earlier variables,
//! the copies share the pages that neither has changed, and whole chapters of such pages.

use std::rc::Rc;

use super::fact::{Cell, Content, Fact, Int};

const PAGE_SIZE: usize = 8;
const CHAPTER_PAGES: usize = 16;
const CHAPTER_SIZE: usize = CHAPTER_PAGES * PAGE_SIZE;

type Page = Rc<Vec<Fact>>;

/// A cell past the end holds an input.
#[derive(Clone, Default)]
pub(crate) struct State {
    /// Their pages are full. Only the last chapter may be short, and none is empty.
    chapters: Vec<Rc<Vec<Page>>>,
    /// How many cells they have.
    paged_size: usize,
    /// The cells after those, which are all that a short function has.
    last_page: Vec<Fact>,
    pub is_reached: bool,
    /// Nothing has been stored or called since the current round of a loop began.
    pub is_idle: bool,
}

impl State {
    pub const UNREACHED: State =
        State { chapters: Vec::new(), paged_size: 0, last_page: Vec::new(), is_reached: false, is_idle: false };

    pub fn at_start() -> State {
        State { last_page: Vec::with_capacity(PAGE_SIZE), is_reached: true, ..State::UNREACHED }
    }

    pub fn size(&self) -> usize {
        self.paged_size + self.last_page.len()
    }

    #[inline]
    pub fn get(&self, cell: Cell) -> &Fact {
        let cell = cell as usize;
        match cell.checked_sub(self.paged_size) {
            Some(offset) => self.last_page.get(offset).unwrap_or(&Fact::INPUT),
            None => &self.chapters[cell / CHAPTER_SIZE][cell % CHAPTER_SIZE / PAGE_SIZE][cell % PAGE_SIZE],
        }
    }

    #[inline]
    pub fn get_mut(&mut self, cell: Cell) -> &mut Fact {
        let cell = cell as usize;
        while cell >= self.size() {
            if self.last_page.len() == PAGE_SIZE {
                self.turn_page();
            }
            self.last_page.push(Fact::INPUT);
        }
        match cell.checked_sub(self.paged_size) {
            Some(offset) => &mut self.last_page[offset],
            None => {
                let chapter = Rc::make_mut(&mut self.chapters[cell / CHAPTER_SIZE]);
                &mut Rc::make_mut(&mut chapter[cell % CHAPTER_SIZE / PAGE_SIZE])[cell % PAGE_SIZE]
            }
        }
    }

    fn turn_page(&mut self) {
        let page = Rc::new(std::mem::replace(&mut self.last_page, Vec::with_capacity(PAGE_SIZE)));
        match self.chapters.last_mut().filter(|chapter| chapter.len() < CHAPTER_PAGES) {
            Some(chapter) => Rc::make_mut(chapter).push(page),
            None => self.chapters.push(Rc::new(vec![page])),
        }
        self.paged_size += PAGE_SIZE;
    }

    pub fn truncate(&mut self, size: usize) {
        if size < self.paged_size {
            let (chapter, page) = (size / CHAPTER_SIZE, size % CHAPTER_SIZE / PAGE_SIZE);
            self.last_page = self.chapters[chapter][page].to_vec();
            Rc::make_mut(&mut self.chapters[chapter]).truncate(page);
            self.chapters.truncate(chapter + usize::from(page > 0));
            self.paged_size = size - size % PAGE_SIZE;
        }
        self.last_page.truncate(size - self.paged_size);
    }

    /// The cells that may differ in `other`.
    pub fn apart_from(&mut self, other: &State) -> impl Iterator<Item = (Cell, &mut Fact)> {
        let pages = unshared(&mut self.chapters, &other.chapters).flat_map(|(chapter, pages)| {
            let theirs = other.chapters.get(chapter).map_or(&[][..], |pages| pages);
            unshared(pages, theirs).map(move |(page, facts)| (chapter * CHAPTER_SIZE + page * PAGE_SIZE, facts))
        });
        pages.chain([(self.paged_size, &mut self.last_page)]).flat_map(|(first, facts)| (first as Cell..).zip(facts))
    }

    /// The integers among them.
    pub fn ints_apart_from(&mut self, other: &State) -> impl Iterator<Item = (Cell, &mut Int)> {
        self.apart_from(other).filter_map(|(cell, fact)| match &mut fact.content {
            Content::Int(int) => Some((cell, int)),
            _ => None,
        })
    }
}

/// The parts that `theirs` doesn't have at the same index.
fn unshared<'a, T: Clone>(parts: &'a mut [Rc<T>], theirs: &[Rc<T>]) -> impl Iterator<Item = (usize, &'a mut T)> {
    let parts = parts.iter_mut().enumerate();
    parts
        .filter(|(index, part)| theirs.get(*index).is_none_or(|other| !Rc::ptr_eq(part, other)))
        .map(|(index, part)| (index, Rc::make_mut(part)))
}
