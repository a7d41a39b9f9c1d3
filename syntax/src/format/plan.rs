//! Flattens a tree into its tokens, and says of the gap before each whether a line may break there.

use text_size::{TextRange, TextSize};

use super::spacing::{Placed, has_block_braces, has_condition, has_space};
use crate::SyntaxKind::{self, *};
use crate::{Element, Node};

/// Such a comment silences warnings on the line below it, so that line must stay one line.
const PINNING_COMMENT: &str = "carbon-analyzer:";

#[derive(Default)]
pub struct Plan {
    pub items: Vec<Item>,
    /// In the order in which they start, an outer one before an inner one.
    pub groups: Vec<Group>,
}

/// A token and the gap before it.
pub struct Item {
    pub range: TextRange,
    pub has_space: bool,
    pub chance: Option<Chance>,
    /// The line breaks here whatever the widths are.
    pub is_forced: bool,
    /// The gap stays as it is.
    pub is_kept: bool,
}

/// A place where a group may break its line.
#[derive(Clone, Copy)]
pub struct Chance {
    pub group: usize,
    pub rule: Rule,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// Break if what follows, up to the next chance of this or an outer group, does not fit.
    Fill,
    /// Break only if what follows then fits whole, or if not even its start fits here.
    Reluctant,
    /// Break at all of the group's chances or at none.
    Together,
    /// The author has broken the line here, where that helps a reader even if all would fit.
    Chosen,
    /// Just inside an opening bracket.
    Open,
    /// Before the closing bracket of a block.
    Close,
}

pub struct Group {
    pub shape: Shape,
    pub depth: usize,
    /// The item from whose line the group's indentation counts.
    pub anchor: usize,
    /// Its first item and the one after its last. For brackets, the first is the opening one.
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// The declarations of the file.
    File,
    /// Brackets whose contents stand on lines of their own, one level deeper, unless all fits on one line.
    Block,
    /// Brackets whose later lines align with the first element.
    List,
    /// Operands, whose later lines align with the first.
    Operands,
    /// Anything else, whose later lines are two levels deeper.
    Clauses,
}

struct Planner<'a> {
    text: &'a str,
    plan: Plan,
    previous: Option<Placed>,
    depth: usize,
    /// For the gap before the next token.
    chance: Option<Chance>,
    forces_break: bool,
    is_in_faulty_declaration: bool,
    is_on_pinned_line: bool,
    /// The last item that has a line break before it in the source or in the plan.
    last_break: usize,
}

impl Plan {
    /// `faults` are in order. A declaration of the file that has one is left as it is.
    pub fn of(text: &str, file: Node, faults: &[TextRange]) -> Plan {
        let mut planner = Planner {
            text,
            plan: Plan::default(),
            previous: None,
            depth: 0,
            chance: None,
            forces_break: false,
            is_in_faulty_declaration: false,
            is_on_pinned_line: false,
            last_break: 0,
        };
        let group = planner.open(Shape::File, 0);
        for declaration in file.children() {
            let range = declaration.range();
            let start = planner.plan.items.len();
            let first_fault = faults.get(faults.partition_point(|fault| fault.start() < range.start()));
            let is_finished = declaration.last_token().is_some_and(|last| matches!(last.kind(), Semi | RBrace));
            let is_faulty = first_fault.is_some_and(|fault| fault.start() < range.end()) || !is_finished;
            let follows_fault = std::mem::replace(&mut planner.is_in_faulty_declaration, is_faulty);
            planner.start_line(group, declaration.kind(), range);
            planner.node(declaration, start);
            if let Some(first) = planner.plan.items.get_mut(start) {
                first.is_kept |= follows_fault && !text[..range.start().into()].ends_with('\n');
            }
        }
        planner.close(group);
        planner.plan
    }
}

impl Planner<'_> {
    fn open(&mut self, shape: Shape, anchor: usize) -> usize {
        let start = self.plan.items.len();
        self.plan.groups.push(Group { shape, depth: self.depth, anchor, start, end: start });
        self.depth += 1;
        self.plan.groups.len() - 1
    }

    fn close(&mut self, group: usize) {
        self.plan.groups[group].end = self.plan.items.len();
        self.depth -= 1;
    }

    /// Lets the line break before the next token, unless an outer group has that gap already.
    fn offer(&mut self, group: usize, rule: Rule) {
        self.chance.get_or_insert(Chance { group, rule });
    }

    /// Makes the line break before the next token.
    fn force(&mut self, group: usize) {
        self.offer(group, Rule::Fill);
        self.forces_break = true;
    }

    /// Gives a declaration or a statement a line of its own, unless it is the needless `;` of `class A {};`.
    fn start_line(&mut self, group: usize, kind: SyntaxKind, range: TextRange) {
        let follows_brace = self.previous.is_some_and(|previous| previous.kind == RBrace);
        if !(kind == EmptyDecl && follows_brace && !self.starts_a_line(range)) {
            self.force(group);
        }
    }

    fn starts_a_line(&self, range: TextRange) -> bool {
        self.gap_before(range).contains('\n')
    }

    fn gap_before(&self, range: TextRange) -> &str {
        let start = self.plan.items.last().map_or(0, |last| last.range.end().into());
        &self.text[start..range.start().into()]
    }

    fn token(&mut self, range: TextRange, token: Placed) {
        // A string without its closing quote runs up to the LF, but a CR before that is part of the line ending.
        let splits_ending = self.text[range].ends_with('\r') && self.text[range.end().into()..].starts_with('\n');
        let range = TextRange::new(range.start(), range.end() - TextSize::new(splits_ending.into()));
        let gap = self.gap_before(range);
        let has_newline = gap.contains('\n');
        let has_comment = gap.contains('/');
        let line_above = gap.rsplit('\n').nth(1).and_then(|line| line.trim_start().strip_prefix("//"));
        let is_pinning = line_above.is_some_and(|comment| comment.trim_start().starts_with(PINNING_COMMENT));
        let was_pinned = self.is_on_pinned_line;
        self.is_on_pinned_line = is_pinning || (was_pinned && !has_newline);
        let is_forced = std::mem::take(&mut self.forces_break) || has_comment || (was_pinned && has_newline);
        if is_forced || has_newline {
            self.last_break = self.plan.items.len();
        }
        self.plan.items.push(Item {
            range,
            has_space: self.previous.replace(token).is_some_and(|previous| has_space(previous, token)),
            chance: self.chance.take(),
            is_forced,
            is_kept: self.is_in_faulty_declaration || (was_pinned && !has_newline),
        });
    }

    /// `owner` is the first item of the parent, which a block is indented from.
    fn node(&mut self, node: Node, owner: usize) {
        let start = self.plan.items.len();
        let shape = match node.kind() {
            BinaryExpr if !node.child_tokens().any(|token| is_assignment(token.kind())) => Shape::Operands,
            _ => Shape::Clauses,
        };
        // `else if` goes on with the group of the `if` before it.
        let continues_chain = node.kind() == IfExpr && self.previous.is_some_and(|it| it.kind == ElseKw);
        let outer_if = continues_chain.then(|| self.plan.items.last()?.chance).flatten().map(|chance| chance.group);
        let is_leaf = matches!(node.kind(), NameExpr | LiteralExpr);
        let own_group = (outer_if.is_none() && !is_leaf).then(|| self.open(shape, start));
        let group = own_group.or(outer_if).unwrap_or_default();

        let mut elements = node.elements().filter(|element| !element.range().is_empty());
        let mut left = None;
        while let Some(element) = elements.next() {
            if let Some(left) = left
                && let Some(rule) = rule_between(node.kind(), left, element, shape)
            {
                let is_chosen = author_may_break_after(node.kind(), left.kind()) && self.starts_a_line(element.range());
                self.offer(group, if is_chosen { Rule::Chosen } else { rule });
            }
            if element.kind().is_opening_bracket() {
                let anchor = if matches!(node.kind(), Block | DeclBlock) { owner } else { start };
                self.brackets(node, element, &mut elements, anchor);
            } else {
                self.element(node, element, start);
            }
            left = Some(element);
        }
        own_group.into_iter().for_each(|group| self.close(group));
    }

    fn element(&mut self, parent: Node, element: Element, parent_start: usize) {
        match element {
            Element::Node(node) => self.node(node, parent_start),
            Element::Token(token) => {
                let starts_parent = token.range().start() == parent.range().start();
                self.token(token.range(), Placed { kind: token.kind(), parent: parent.kind(), starts_parent });
            }
        }
        if parent.kind() == IfStmt && element.kind() == Block && element.range().end() < parent.range().end() {
            self.spread_last_block();
        }
    }

    fn brackets<'a>(
        &mut self,
        parent: Node,
        opener: Element,
        elements: &mut (impl Iterator<Item = Element<'a>> + Clone),
        anchor: usize,
    ) {
        let kind = parent.kind();
        let start = self.plan.items.len();
        let is_braced_block = opener.kind() == LBrace && has_block_braces(kind);
        let has_statements = is_braced_block && kind != ChoiceDecl;
        let is_grouping = has_condition(kind) || matches!(kind, ParenExpr | ParenPattern);
        let closer = elements.clone().find(|element| element.kind().is_closing_bracket());
        let is_empty = elements.clone().next() == closer;
        // The author asks for a list on lines of its own by putting its closing bracket on one.
        let is_spread = closer.is_some_and(|closer| {
            let before = &self.text[..closer.range().start().into()];
            before.trim_end_matches([' ', '\t']).ends_with('\n')
                && (!is_empty || !before.trim_end().ends_with(['(', '[', '{']))
        });
        let is_block = is_braced_block || is_spread;
        let group =
            self.open(if is_block { Shape::Block } else { Shape::List }, if is_braced_block { anchor } else { start });
        self.element(parent, opener, start);
        if !is_empty && (is_block || !is_grouping) {
            self.offer(group, Rule::Open);
        }
        let mut left = opener.kind();
        for element in elements {
            if Some(element) == closer {
                if is_block && (!is_empty || self.gap_before(element.range()).contains('/')) {
                    self.offer(group, Rule::Close);
                }
                self.element(parent, element, start);
                break;
            }
            if has_statements && left != opener.kind() {
                self.start_line(group, element.kind(), element.range());
            } else if left == Comma {
                let starts_a_line = self.starts_a_line(element.range());
                let is_chosen = author_may_break_after(kind, left) && starts_a_line;
                self.offer(group, if is_chosen { Rule::Chosen } else { Rule::Fill });
                self.forces_break |= is_block && starts_a_line;
            }
            self.element(parent, element, start);
            left = element.kind();
        }
        self.close(group);
        let follows_else = start > 0 && self.text[self.plan.items[start - 1].range] == *"else" && has_statements;
        if is_block && (self.last_break > start || follows_else) {
            self.spread_last_block();
        }
    }

    /// Puts the contents of the block that has just ended on lines of their own.
    fn spread_last_block(&mut self) {
        let last = self.plan.items.len() - 1;
        if let Some(Chance { group, rule: Rule::Close }) = self.plan.items[last].chance {
            self.plan.items[self.plan.groups[group].start + 1].is_forced = true;
            self.plan.items[last].is_forced = true;
            self.last_break = last;
        }
    }
}

fn is_assignment(kind: SyntaxKind) -> bool {
    kind.fixed_text().is_some_and(|text| text.ends_with('=')) && !matches!(kind, EqEq | NotEq | LessEq | GreaterEq)
}

/// Where Carbon's own code breaks lines that would fit: after `impl forall [...]`, between conditions, and between fields.
fn author_may_break_after(parent: SyntaxKind, left: SyntaxKind) -> bool {
    matches!((parent, left), (ImplDecl, ImplicitParams) | (BinaryExpr, AndKw | OrKw) | (StructLiteralExpr, Comma))
}

/// How a line may break between two children of a node, outside its brackets.
fn rule_between(parent: SyntaxKind, left: Element, right: Element, shape: Shape) -> Option<Rule> {
    match (left.kind(), right.kind()) {
        (_, ThenKw | ElseKw) if parent == IfExpr => Some(Rule::Together),
        (_, WhereKw) | (AndKw, _) => Some(Rule::Fill),
        _ if shape == Shape::Operands => right.as_node().map(|_| Rule::Fill),
        (_, ReturnClause | ObserveClause | ImplsKw | MatchGuard) => Some(Rule::Reluctant),
        (ImplicitParams, _) if parent == ImplDecl => Some(Rule::Fill),
        (CallExpr, Period | Arrow) => Some(Rule::Reluctant),
        (FatArrow, _) if parent == TerseBody => Some(Rule::Reluctant),
        (operator, IfExpr) if is_assignment(operator) => Some(Rule::Fill),
        (operator, _) if is_assignment(operator) => Some(Rule::Reluctant),
        _ => None,
    }
}
