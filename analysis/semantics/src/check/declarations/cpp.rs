//! Declarations that concern C++: its imports, `inline Cpp`, and overrides of its virtual functions.

use std::sync::Arc;

use carbon_cpp::Context;
use carbon_syntax::ast;

use super::DeclarationPass;
use crate::base::cpp::{self, Exposure};
use crate::base::entity::VirtualSlot;
use crate::base::pool::{Head, Name, Val};
use crate::base::span::Span;
use crate::check::cpp::{Exporter, virtual_functions};
use crate::check::env::declarations::{Answer, Question};
use crate::check::solver::checking::Checking;

impl DeclarationPass<'_, '_, '_> {
    pub(super) fn import_cpp(&mut self) {
        for _ in cpp::imports(self.db, self.file) {
            self.add_fragment();
        }
    }

    pub(super) fn inline_cpp_decl(&mut self, decl: ast::InlineCppDecl<'_>, span: Span) {
        if self.checker.scopes.depth() > 1 {
            report!(self, InlineDeclNotAtFileScope, span, "`inline Cpp` must stand at file scope");
        } else if self.ask(self.file, Question::Member(self.unit.root, Name::CppPackage)) == Answer::No {
            report!(self, NameNotFound, span, "`inline Cpp` needs an `import Cpp;`");
        } else if decl.code().is_some() {
            self.add_fragment();
        }
    }

    /// Brings the next piece of the file's C++ into sight, and declares to it what it names of Carbon.
    fn add_fragment(&mut self) {
        let earlier = self.draft().output.exposures.last().map(|(_, exposure)| exposure.clone()).unwrap_or_default();
        let Some(code) = cpp::code_of(self.db, self.file).get(..=earlier.context.0.len()) else { return };
        let mut exporter = Exporter::new(self.solver());
        // An earlier fragment may have `using namespace Carbon;`.
        if code.iter().any(|fragment| fragment.contains("Carbon")) {
            exporter.add_names_in(code.last().map_or("", String::as_str));
        }
        let (declarations, mut exports) = exporter.finish();
        exports.extend(&earlier.exports);
        let context = Context(earlier.context.0.iter().cloned().chain([declarations]).collect());
        let now = self.tick();
        self.draft_mut().output.exposures.push((now, Arc::new(Exposure { context, exports })));
        self.solver().forget_answers();
    }

    /// Fits `function` to each virtual function of a C++ base that has its name and its number of parameters. Tells
    /// whether there is one, or may be.
    pub(super) fn override_cpp(&mut self, class: Val, base: Option<Val>, function: Val, span: Span) -> bool {
        let pool = self.pool;
        let (Head::Class(entity), Head::Function(own)) = (pool.head(class), pool.head(function)) else { return false };
        let forms = self.function(*own).map_or(&[][..], |it| pool.operands(it.params()));
        let Some(virtuals) = virtual_functions(self.solver(), base, pool.key(*own).name, span) else { return true };
        let mut is_found = false;
        for (declaration, _) in virtuals.into_iter().filter(|it| it.1.parameters.len() + 1 == forms.len()) {
            is_found = true;
            let target = self.fit_function(declaration, &[], function, Some(class));
            let slot = VirtualSlot { declaration: pool.of(Head::Function(declaration), &[]), target };
            self.amend_class(*entity, |class| class.cpp_overrides.push(slot));
        }
        is_found
    }
}
