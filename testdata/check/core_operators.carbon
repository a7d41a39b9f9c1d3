// An operator calls whatever Core's interface has under the name `Op`.
// option: no-prelude

// file: core.carbon
package Core library "operators";
interface Negate { fn Apply(self) -> Self; }
interface BitComplement { fn Op(self) -> Self*; }

// file: main.carbon
import Core library "operators";
class Bits {
  impl as Core.Negate { fn Apply(self) -> Self; }
  impl as Core.BitComplement { fn Op(self) -> Self*; }
}
fn Flip(bits: Bits) -> Bits* { return ^bits; }
fn Minus(bits: Bits) {
  // error: MemberNameNotFoundInSpecificScope
  -bits;
}
