// What we can't read inside one impl of Core may be an impl of another interface.
// option: no-prelude

// file: core.carbon
package Core library "new";
interface Sized {}
interface Shown {}
interface Absent {}
class Text {}
impl Text as Sized {
  // error: UnrecognizedDecl
  also Shown;
}

// file: main.carbon
import Core library "new";
fn Show[T:! Core.Shown](unused value: T*) {}
fn Lack[T:! Core.Absent](unused value: T*) {}
fn Use(text: Core.Text*) {
  Show(text);
  // error: ConversionFailureTypeToFacet
  Lack(text);
}
