// A toolchain's Core may be newer than we are. What a declaration that we can't read might give is unknown.
// option: no-prelude

// file: core.carbon
package Core library "new";
fn Known();
// error: UnrecognizedDecl
mixin Future;

// file: main.carbon
import Core library "new";
fn Run() {
  Core.Known();
  Core.Future();
  // error: MemberNameNotFoundInInstScope
  Core.Absent();
}
