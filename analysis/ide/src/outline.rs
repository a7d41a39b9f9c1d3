//! The declarations of a file, by syntax alone. An edit to one file therefore never costs another its index.

use carbon_semantics::inspect::outline_of;
use carbon_semantics::{Db, File, FileRange};
use carbon_syntax::ast::{self, AstNode, Decl, Modifier, NameKind};
use carbon_syntax::{Node, SyntaxKind, TextRange};
use rustc_hash::FxHashSet;

use crate::declaration::header;
use crate::matching::fit;
use crate::symbol::SymbolKind;

/// A declaration in the outline of a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DocumentSymbol {
    /// With the qualifiers that it is declared with.
    pub name: String,
    /// What it declares.
    pub kind: SymbolKind,
    /// Its declaration without the body, shortened. It is empty for an impl, whose name says the same.
    pub detail: String,
    /// The whole declaration.
    pub range: TextRange,
    /// The part to select when the user picks it.
    pub name_range: TextRange,
    /// Its members, in source order.
    pub children: Vec<DocumentSymbol>,
}

/// A declaration that a search of the workspace found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FoundSymbol {
    /// Its name, without qualifiers.
    pub name: String,
    /// The scopes that it is in, such as `Shapes.Circle`.
    pub container: String,
    /// What it declares.
    pub kind: SymbolKind,
    /// Where its name is written.
    pub place: FileRange,
}

/// One declared name, in the outline's offsets.
struct Declared<'a> {
    qualifier: Vec<&'a str>,
    name: String,
    kind: SymbolKind,
    name_range: TextRange,
    node: Node<'a>,
}

/// The names that the declarations directly inside `holder` declare.
fn declared_in(holder: Node<'_>) -> Vec<Declared<'_>> {
    let block = holder.children().find(|child| child.kind() == SyntaxKind::DeclBlock).unwrap_or(holder);
    block.children().flat_map(|node| declared_by(node, holder.kind() == SyntaxKind::ClassDecl)).collect()
}

fn declared_by<'a>(node: Node<'a>, is_in_class: bool) -> Vec<Declared<'a>> {
    let named = |name: ast::Name<'a>, kind| Declared {
        qualifier: Vec::new(),
        name: name.token().text().to_owned(),
        kind,
        name_range: name.range(),
        node,
    };
    let bound = |pattern: Option<ast::Pattern<'a>>, kind| {
        let nodes =
            pattern.into_iter().flat_map(|pattern| std::iter::once(pattern.node()).chain(pattern.node().descendants()));
        let names = nodes.filter_map(|node| ast::BindingPattern::cast(node)?.name());
        names.filter(|name| name.kind() == NameKind::Identifier).map(|name| named(name, kind)).collect()
    };
    let Some(decl) = Decl::cast(node) else {
        return Vec::from_iter(
            ast::ChoiceAlternative::cast(node).and_then(|it| Some(named(it.name()?, SymbolKind::Alternative))),
        );
    };
    let kind = match decl {
        Decl::Let(it) => return bound(it.pattern(), SymbolKind::Constant),
        Decl::Var(it) if is_in_class && !it.has_modifier(Modifier::Static) => {
            return bound(it.pattern(), SymbolKind::Field);
        }
        Decl::Var(it) => return bound(it.pattern(), SymbolKind::Variable),
        Decl::AssociatedConstant(it) => return Vec::from_iter(it.name().map(|name| named(name, SymbolKind::Constant))),
        Decl::MatchFirst(_) => return declared_in(node),
        Decl::Impl(_) => {
            let keyword = decl.introducer().and_then(ast::Name::new);
            return Vec::from_iter(keyword.map(|it| Declared { name: header(node), ..named(it, SymbolKind::Impl) }));
        }
        Decl::Function(it) if has_self(it) => SymbolKind::Method,
        Decl::Function(_) => SymbolKind::Function,
        Decl::Namespace(_) => SymbolKind::Namespace,
        Decl::Class(_) | Decl::Alias(_) => SymbolKind::Class,
        Decl::Choice(_) => SymbolKind::Choice,
        Decl::Interface(_) | Decl::Constraint(_) => SymbolKind::Interface,
        _ => return Vec::new(),
    };
    Vec::from_iter(decl.name().and_then(|name| {
        let qualifier = name.qualifiers().filter_map(|part| Some(part.name()?.token().text())).collect();
        Some(Declared { qualifier, ..named(name.last_part()?.name()?, kind) })
    }))
}

fn has_self(function: ast::FunctionDecl<'_>) -> bool {
    let first = function.name().and_then(|name| name.last_part()?.explicit_params()?.patterns().next());
    first.is_some_and(|first| first.node().tokens().any(|token| token.kind() == SyntaxKind::SelfValueKw))
}

/// The outline of a file. It comes from the syntax alone, so it is there while the file has errors.
pub fn document_symbols(db: &dyn Db, file: File) -> Vec<DocumentSymbol> {
    fn symbols(holder: Node<'_>, in_file: &dyn Fn(TextRange) -> TextRange) -> Vec<DocumentSymbol> {
        let symbol = |Declared { qualifier, name, kind, name_range, node }| DocumentSymbol {
            name: [&qualifier[..], &[name.as_str()]].concat().join("."),
            kind,
            detail: if kind == SymbolKind::Impl { String::new() } else { shortened(header(node)) },
            range: in_file(node.range()),
            name_range: in_file(name_range),
            children: symbols(node, in_file),
        };
        declared_in(holder).into_iter().map(symbol).collect()
    }
    let source = file.source(db);
    symbols(source.outline().node(), &|range| source.outline_range_to_file(range))
}

/// The header of a variable holds its initializer, which can be a table of any size.
fn shortened(header: String) -> String {
    const MAX_LENGTH: usize = 120;
    match header.len() > MAX_LENGTH {
        true => format!("{}…", &header[..header.floor_char_boundary(MAX_LENGTH)]),
        false => header,
    }
}

#[derive(PartialEq, Eq)]
pub(crate) struct Entry {
    pub name: Box<str>,
    /// The declarations around it and its qualifiers, joined by `.`.
    pub container: Box<str>,
    pub kind: SymbolKind,
    /// In the outline.
    pub name_range: TextRange,
    /// It is the first declaration of a member of a namespace, and importers see it.
    pub is_exported: bool,
}

#[salsa::tracked(returns(deref))]
pub(crate) fn index(db: &dyn Db, file: File) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut seen = FxHashSet::default();
    let mut types = FxHashSet::default();
    let mut pending = vec![(outline_of(db, file).node(), String::new())];
    let join = |container: &str, name: &str| {
        if container.is_empty() { name.to_owned() } else { format!("{container}.{name}") }
    };
    while let Some((holder, outer)) = pending.pop() {
        for Declared { qualifier, name, kind, name_range, node } in declared_in(holder) {
            let container = qualifier.into_iter().fold(outer.clone(), |path, name| join(&path, name));
            let path = join(&container, &name);
            let is_private =
                Decl::cast(node).is_some_and(|it| it.modifiers().any(|it| it.modifier == Modifier::Private));
            let is_exported =
                outer.is_empty() && !types.contains(&container) && seen.insert(path.clone()) && !is_private;
            if matches!(kind, SymbolKind::Class | SymbolKind::Choice | SymbolKind::Interface | SymbolKind::Impl) {
                types.insert(path.clone());
                pending.push((node, path));
            }
            if kind != SymbolKind::Impl {
                entries.push(Entry { name: name.into(), container: container.into(), kind, name_range, is_exported });
            }
        }
    }
    entries
}

/// Does now what the first search of the workspace would have to do for this file.
pub fn index_file(db: &dyn Db, file: File) {
    index(db, file);
}

/// The best `limit` fits. A `.` in the query separates a container from a name.
pub fn workspace_symbols(db: &dyn Db, files: &[File], query: &str, limit: usize) -> Vec<FoundSymbol> {
    let (container, name) = query.trim().rsplit_once('.').unwrap_or(("", query.trim()));
    let mut found = Vec::new();
    for (position, &file) in files.iter().enumerate() {
        for entry in index(db, file) {
            if let Some(name_fit) = fit(&entry.name, name)
                && fit(&entry.container, container).is_some()
            {
                found.push(((name_fit, entry.name.len(), position, entry.name_range.start()), file, entry));
            }
        }
    }
    found.sort_unstable_by_key(|it| it.0);
    let symbol = |(_, file, entry): (_, File, &Entry)| FoundSymbol {
        name: entry.name.to_string(),
        container: entry.container.to_string(),
        kind: entry.kind,
        place: FileRange { file, range: file.source(db).outline_range_to_file(entry.name_range) },
    };
    found.into_iter().take(limit).map(symbol).collect()
}
