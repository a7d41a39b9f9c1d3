//! Where a new function goes, and which generic parameters it must declare there.

use carbon_semantics::inspect::{LocalKind, Target, reference_at};
use carbon_syntax::ast::{AstNode, BindingColon, BindingPattern, PhaseWord};
use carbon_syntax::{Node, SyntaxKind, TextRange, TextSize};

use super::layout::insert_after;
use super::site::Site;
use crate::edit::{Edit, insert_above};
use crate::search::words_in;

/// The place for a function that the code at a site calls.
#[derive(Clone, Copy)]
pub(crate) enum Home<'a> {
    /// In the class around the site, after this member of it.
    Class { member: Node<'a> },
    /// Above the declaration that holds the site.
    File,
}

impl<'a> Home<'a> {
    pub(crate) fn near(site: &Site<'a>) -> Home<'a> {
        let class = site.ancestors.iter().position(|node| node.kind() == SyntaxKind::ClassDecl);
        match class.and_then(|index| index.checked_sub(2)) {
            Some(index) => Home::Class { member: site.ancestors[index] },
            None => Home::File,
        }
    }

    pub(crate) fn insert(self, site: &Site<'_>, function: &str) -> Edit {
        let source = site.file.source(site.db);
        match self {
            Home::Class { member } => insert_after(site.text, member, function),
            Home::File => insert_above(source, source.file_to_outline(site.top().range().start()), function),
        }
    }

    /// The generic parameters that the site sees, and a function here would not. The outermost come first.
    fn lacking(self, site: &Site<'a>) -> Vec<BindingPattern<'a>> {
        let outermost = match self {
            Home::Class { member } => member,
            Home::File => site.top(),
        };
        let declarations = site.ancestors.iter().rev().skip_while(|&&node| node != outermost);
        let lists = declarations
            .flat_map(|node| node.children())
            .filter(|node| matches!(node.kind(), SyntaxKind::DeclName | SyntaxKind::ImplicitParams));
        let is_generic = |binding: &BindingPattern<'_>| {
            let reference = binding.name().and_then(|name| reference_at(site.db, site.file, name.range().start()));
            reference.is_some_and(|it| matches!(it.meaning.target, Target::Local { kind: LocalKind::Generic, .. }))
        };
        lists.flat_map(Node::descendants).filter_map(BindingPattern::cast).filter(is_generic).collect()
    }
}

/// The generic parameters of a new function.
#[derive(Default)]
pub(crate) struct Generics {
    deduced: Vec<String>,
    /// Those that no parameter's type gives away.
    pub explicit: Vec<String>,
    /// What a call passes for `explicit`.
    pub arguments: Vec<String>,
}

impl Generics {
    /// Those that are named in the text of the function's `parameters`, or of the `rest` of it.
    pub(crate) fn needed<'a>(site: &Site<'a>, home: Home<'a>, parameters: &str, rest: &str) -> Generics {
        let mentions =
            |text: &str, name: &str| words_in(text, TextRange::up_to(TextSize::of(text)), name).next().is_some();
        let mut generics = Generics::default();
        let mut rest = rest.to_owned();
        // The constraint of one may name those before it.
        for binding in home.lacking(site).into_iter().rev() {
            let Some(name) = binding.name() else { continue };
            let word = if binding.phase_word() == Some(PhaseWord::Template) { "template " } else { "" };
            let declaration = &site.text[TextRange::new(name.range().start(), binding.range().end())];
            if mentions(parameters, name.text()) {
                generics.deduced.insert(0, format!("{word}{declaration}"));
            } else if mentions(&rest, name.text()) {
                // Between parentheses, `T: type` alone is a run-time parameter.
                let word =
                    if word.is_empty() && binding.colon() == Some(BindingColon::Plain) { "generic " } else { word };
                generics.explicit.insert(0, format!("{word}{declaration}"));
                generics.arguments.insert(0, name.token().text().to_owned());
            } else {
                continue;
            }
            rest = format!("{rest} {declaration}");
        }
        generics
    }

    /// The list in brackets, if there is anything to deduce.
    pub(crate) fn implicit_list(&self) -> String {
        if self.deduced.is_empty() { String::new() } else { format!("[{}]", self.deduced.join(", ")) }
    }
}
