//! Declarations that can't be checked. A toolchain's `Core` may be newer than we are, and its user is in no position to
//! mend it. So a name or an impl that such a declaration might give is unknown, and its absence is no error.

use super::Env;
use super::declarations::{Answer, Moment, Question};
use crate::base::db::{Db, File, outline};
use crate::base::libraries::{imports, reachable};
use crate::base::pool::{EntityId, Name};
use crate::check::queries::file_declarations;

/// Looks at the files of `Core` that `file` imports, but checks only those that could matter.
#[salsa::tracked(returns(copy))]
fn is_doubtful_in_core(db: &dyn Db, file: File, name: Name) -> bool {
    let imported = reachable(file, |file| imports(db, file).imports.iter().filter_map(|it| it.file));
    let is_of_core = |file: &File| imports(db, *file).unit.root.is_in_core();
    let dialect = file.program(db).options(db).dialect;
    let may_matter = |&file: &File| {
        file.source(db).text().contains(db.pool().text(name))
            || outline(db, file).errors().iter().any(|error| error.applies_to(dialect))
    };
    imported
        .into_iter()
        .filter(is_of_core)
        .filter(may_matter)
        .any(|file| file_declarations(db, file).doubts(name, Moment::END))
}

impl Env<'_> {
    /// Whether a name that lookup has missed in `scope` may be there after all.
    #[cold]
    pub(crate) fn may_be_declared(&self, scope: EntityId, name: Name) -> bool {
        if !scope.is_in_core() {
            return self.is_doubtful(self.pool.key(scope).file.unwrap_or(self.file), name);
        }
        !self.unit.root.is_in_core() && is_doubtful_in_core(self.db, self.file, name)
    }

    /// Whoever works on `Core` itself is to see all its errors.
    pub(crate) fn is_doubtful(&self, file: File, name: Name) -> bool {
        !self.unit.root.is_in_core() && self.ask(file, Question::IsDoubtful(name)) == Answer::Yes
    }
}
