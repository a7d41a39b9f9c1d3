//! Picks the line breaks of a plan in one pass, and writes the whitespace of each gap.

use text_size::{TextRange, TextSize};

use super::plan::{Chance, Group, Item, Plan, Rule, Shape};
use super::{Edit, line_ending};
use crate::lexer::BYTE_ORDER_MARK;

const MAX_WIDTH: usize = 80;
const INDENT: usize = 2;
const CONTINUATION: usize = 4;

/// Operands that start further right than this would leave no room if they were aligned.
const MAX_ALIGNMENT: usize = 40;

pub fn edits(text: &str, plan: &Plan) -> Vec<Edit> {
    let mut layout = Layout {
        text,
        plan,
        widths: Widths::of(text, plan),
        frames: vec![Frame::default(); plan.groups.len()],
        line_indents: Vec::with_capacity(plan.items.len()),
        column: 0,
        line_indent: 0,
        line_ending: line_ending(text),
        edits: Vec::new(),
    };
    let mut end = TextSize::of(if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" });
    let mut upcoming = plan.groups.iter().enumerate().peekable();
    let mut open = Vec::new();
    for (index, item) in plan.items.iter().enumerate() {
        while open.pop_if(|group: &mut usize| plan.groups[*group].end <= index).is_some() {}
        layout.gap(index, TextRange::new(end, item.range.start()), open.last().copied());
        layout.line_indents.push(layout.line_indent);
        while let Some((id, group)) = upcoming.next_if(|(_, group)| group.start == index) {
            layout.frames[id] = layout.enter(group, open.last().map_or(0, |&outer| layout.frames[outer].margin));
            open.push(id);
        }
        layout.advance(&text[item.range]);
        end = item.range.end();
    }
    let ending = Breaks { comment_indent: 0, indent: 0, is_at_start: plan.items.is_empty(), is_at_end: true };
    layout.break_line(TextRange::new(end, TextSize::of(text)), ending);
    layout.edits
}

/// How wide runs of items are on one line.
struct Widths {
    /// Where each item would start if the whole file were one line.
    starts: Vec<usize>,
    ends: Vec<usize>,
    /// For each item, the next one before which the line must or may break.
    next_chance: Vec<usize>,
    /// For each item with a chance, the next before which the line must break, or may at no greater depth.
    segment_end: Vec<usize>,
    /// For each group, the width of its widest segment.
    widest: Vec<usize>,
}

impl Widths {
    fn of(text: &str, Plan { items, groups }: &Plan) -> Widths {
        let mut starts = Vec::new();
        let mut ends = Vec::new();
        let mut column = 0;
        for item in items {
            starts.push(column + usize::from(item.has_space));
            column += usize::from(item.has_space) + text[item.range].lines().next().unwrap_or_default().chars().count();
            ends.push(column);
        }
        // A block's first line and a block string's first line end what comes before them.
        let depth = |index: usize| {
            let item = &items[index];
            let opens_block = |chance: Chance| chance.rule == Rule::Open && groups[chance.group].shape == Shape::Block;
            let follows_block_string = index > 0 && text[items[index - 1].range].contains('\n');
            let is_stop = item.is_forced || item.chance.is_some_and(opens_block) || follows_block_string;
            if is_stop { Some(0) } else { item.chance.map(|chance| groups[chance.group].depth) }
        };
        let mut next_chance = vec![items.len(); items.len()];
        let mut segment_end = vec![items.len(); items.len()];
        let mut later: Vec<(usize, usize)> = Vec::new();
        let mut next = items.len();
        for index in (0..items.len()).rev() {
            next_chance[index] = next;
            let Some(depth) = depth(index) else { continue };
            let own_depth = items[index].chance.map_or(depth, |chance| groups[chance.group].depth);
            while later.pop_if(|(_, other)| *other > own_depth).is_some() {}
            segment_end[index] = later.last().map_or(items.len(), |&(end, _)| end);
            later.push((index, depth));
            next = index;
        }
        let mut widths = Widths { starts, ends, next_chance, segment_end, widest: vec![0; groups.len()] };
        for (index, item) in items.iter().enumerate() {
            if let Some(Chance { group, .. }) = item.chance {
                widths.widest[group] = widths.widest[group].max(widths.segment(index));
            }
        }
        widths
    }

    fn between(&self, first: usize, end: usize) -> usize {
        self.ends[end - 1] - self.starts[first]
    }

    fn segment(&self, first: usize) -> usize {
        self.between(first, self.segment_end[first])
    }

    /// From `first` to the end of the group, with what cannot be parted from that end.
    fn rest_of(&self, group: &Group, first: usize) -> usize {
        self.between(first, self.next_chance[group.end - 1])
    }
}

/// Where a group's lines start.
#[derive(Clone, Copy, Default)]
struct Frame {
    /// The column of its later lines.
    indent: usize,
    /// The least column from which inner groups count their indentation.
    margin: usize,
    has_broken: bool,
}

/// The indentation for the comments of a gap and for the token after it.
#[derive(Clone, Copy)]
struct Breaks {
    comment_indent: usize,
    indent: usize,
    /// A block or the file has no blank line at its start or its end.
    is_at_start: bool,
    is_at_end: bool,
}

struct Layout<'a> {
    text: &'a str,
    plan: &'a Plan,
    widths: Widths,
    frames: Vec<Frame>,
    /// For each item so far, the indentation of its line.
    line_indents: Vec<usize>,
    column: usize,
    line_indent: usize,
    line_ending: &'static str,
    edits: Vec<Edit>,
}

impl Layout<'_> {
    fn enter(&self, group: &Group, margin: usize) -> Frame {
        let continuation = margin.max(self.line_indent) + CONTINUATION;
        let indent = match group.shape {
            Shape::File => 0,
            Shape::Block => self.line_indents[group.anchor] + INDENT,
            Shape::List => self.column + 1,
            Shape::Operands if self.column <= MAX_ALIGNMENT.max(margin) => self.column,
            Shape::Operands | Shape::Clauses => continuation,
        };
        Frame { indent, margin: if group.shape == Shape::Block { indent } else { margin }, has_broken: false }
    }

    fn gap(&mut self, index: usize, range: TextRange, innermost: Option<usize>) {
        let Item { has_space, chance, is_forced, is_kept, .. } = self.plan.items[index];
        let is_broken = chance.is_some_and(|chance| self.decide(index, chance)) || is_forced;
        if is_kept {
            return self.advance(&self.text[range]);
        }
        if !is_broken {
            self.column += usize::from(has_space);
            return self.replace(range, " ".repeat(has_space.into()));
        }
        let rule = chance.map(|chance| chance.rule);
        let comment_indent = chance.map(|chance| chance.group).or(innermost).map_or(0, |it| self.frames[it].indent);
        let is_at_end = rule == Some(Rule::Close);
        let indent = comment_indent - if is_at_end { INDENT } else { 0 };
        let is_at_start = index == 0 || rule == Some(Rule::Open);
        self.break_line(range, Breaks { comment_indent, indent, is_at_start, is_at_end });
        (self.column, self.line_indent) = (indent, indent);
    }

    /// Whether to take a chance.
    fn decide(&mut self, index: usize, Chance { group: id, rule }: Chance) -> bool {
        let item = &self.plan.items[index];
        let group = &self.plan.groups[id];
        let widths = &self.widths;
        let frame = &mut self.frames[id];
        let column = self.column + usize::from(item.has_space);
        let fits = |width: usize| column + width <= MAX_WIDTH;
        let gains_room = frame.indent < column;
        let is_broken = match rule {
            Rule::Fill => gains_room && !fits(widths.segment(index)),
            Rule::Reluctant => {
                let would_fit = frame.indent + widths.segment(index) <= MAX_WIDTH;
                let start_fits = fits(widths.between(index, widths.next_chance[index]));
                gains_room && !fits(widths.segment(index)) && (would_fit || !start_fits)
            }
            Rule::Chosen => true,
            Rule::Together => frame.has_broken || !fits(widths.rest_of(group, index)),
            Rule::Open if group.shape == Shape::Block => !fits(widths.rest_of(group, index)),
            Rule::Close => frame.has_broken,
            Rule::Open => {
                let hanging = frame.margin.max(self.line_indent) + CONTINUATION;
                let is_broken = item.is_forced || (hanging < column && !fits(widths.widest[id]));
                frame.indent = if is_broken { hanging } else { column };
                frame.margin = frame.indent;
                is_broken
            }
        };
        frame.has_broken |= is_broken || item.is_forced;
        is_broken
    }

    fn advance(&mut self, text: &str) {
        match text.rsplit_once('\n') {
            Some((_, last_line)) => self.column = last_line.chars().count(),
            None => self.column += text.chars().count(),
        }
    }

    /// Gives each comment of the gap its line, and keeps one blank line wherever there were some. Two may stay above
    /// a comment that is not indented, since they set off a section of the file.
    fn break_line(&mut self, gap: TextRange, breaks: Breaks) {
        let is_file_start = self.line_indents.is_empty();
        let mut start = gap.start();
        let mut is_first = true;
        loop {
            let rest = &self.text[TextRange::new(start, gap.end())];
            let (old, comment) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
            let range = TextRange::at(start, TextSize::of(old));
            let is_last = comment.is_empty();
            let newlines = old.matches('\n').count();
            let new = if is_first && is_file_start {
                String::new()
            } else if is_first && !is_last && newlines == 0 {
                // A comment after code keeps its distance, which may align it with others.
                " ".repeat(old.matches(' ').count().max(1))
            } else {
                let is_at_edge = (is_first && breaks.is_at_start) || (is_last && breaks.is_at_end);
                // A comment such as `//` is valid before LF and not before CR LF.
                let is_bare = !is_first && self.text[..start.into()].ends_with("//");
                let ending = if newlines > 0 || is_bare { line_ending(old) } else { self.line_ending };
                let indent = if is_last { breaks.indent } else { breaks.comment_indent };
                let most_blank_lines = match (is_at_edge, is_last, indent) {
                    (true, ..) => 0,
                    (false, false, 0) => 2,
                    _ => 1,
                };
                ending.repeat(newlines.clamp(1, most_blank_lines + 1)) + &" ".repeat(indent)
            };
            self.replace(range, new);
            let Some(comment) = comment.lines().next() else { return };
            (start, is_first) = (range.end() + TextSize::of(comment), false);
        }
    }

    fn replace(&mut self, range: TextRange, text: String) {
        if self.text[range] != text {
            self.edits.push(Edit { range, text });
        }
    }
}
