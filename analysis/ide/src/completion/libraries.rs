//! The names of packages, libraries, headers and builtins.

use carbon_semantics::pool::Name;
use carbon_semantics::{Library, cpp, inspect, unit};

use super::context::Context;
use super::{Completion, CompletionKind, Documentation, Group, Offer, Rank};
use crate::importable::libraries_for;
use crate::matching::fit;

/// The libraries that the file could import and doesn't.
fn new_libraries(context: &Context<'_>) -> impl Iterator<Item = Library> {
    let is_elsewhere =
        |import: &inspect::ResolvedImport| import.range.is_none_or(|it| !it.contains_range(context.word));
    let imported: Vec<_> =
        inspect::imports_of(context.db, context.file).filter(is_elsewhere).map(|it| it.library).collect();
    libraries_for(context.db, context.file).into_iter().map(|it| it.0).filter(move |it| !imported.contains(it))
}

fn offers<'a>(context: &Context<'a>, names: impl Iterator<Item = Name>) -> Vec<Offer<'a>> {
    let mut names: Vec<_> = names.map(|name| context.db.pool().text(name)).collect();
    names.sort_unstable();
    names.dedup();
    let offer = |name: &'a str| -> Option<Offer<'a>> {
        let rank = Rank::new(name, fit(name, context.typed)?, Group::Global);
        Some((rank, Box::new(move || Completion::new(name, CompletionKind::Library))))
    };
    names.into_iter().filter_map(offer).collect()
}

pub(super) fn package_names<'a>(context: &Context<'a>) -> Vec<Offer<'a>> {
    let own = unit(context.db, context.file).library.package;
    offers(context, new_libraries(context).map(|library| library.package).filter(|&package| package != own))
}

pub(super) fn library_names<'a>(context: &Context<'a>, package: Name) -> Vec<Offer<'a>> {
    offers(context, new_libraries(context).filter(|library| library.package == package).filter_map(|it| it.name))
}

pub(super) fn header_names<'a>(context: &Context<'a>) -> Vec<Offer<'a>> {
    let (before, after) = context.text.split_at(context.word.start().into());
    let written = before.rsplit('"').next().unwrap_or_default();
    let (folder, is_quoted) = written.strip_prefix('<').map_or((written, true), |folder| (folder, false));
    let is_closed = is_quoted || after.split(['"', '\n']).next().is_some_and(|rest| rest.contains('>'));
    let offer = |name: String| -> Option<Offer<'a>> {
        let (pool, is_folder) = (context.db.pool(), name.ends_with('/'));
        let group = if is_folder { Group::OtherPackage } else { Group::Global };
        let rank = Rank::new(pool.text(pool.name(&name)), fit(&name, context.typed)?, group);
        let text = if is_closed || is_folder { name } else { name + ">" };
        Some((rank, Box::new(move || Completion::new(text, CompletionKind::Library))))
    };
    cpp::headers_in(context.db, context.file, folder, is_quoted).into_iter().filter_map(offer).collect()
}

pub(super) fn builtin_names<'a>(context: &Context<'a>) -> Vec<Offer<'a>> {
    let offer = |builtin: &'static carbon_builtins::Builtin| -> Option<Offer<'a>> {
        let rank = Rank::new(builtin.name, fit(builtin.name, context.typed)?, Group::Global);
        let complete = || Completion {
            detail: Some(builtin.example.declaration.to_owned()),
            documentation: Some(Documentation::Markdown(builtin.documentation())),
            ..Completion::new(builtin.name, CompletionKind::Builtin)
        };
        Some((rank, Box::new(complete)))
    };
    carbon_builtins::all().map(|id| id.get()).filter_map(offer).collect()
}
