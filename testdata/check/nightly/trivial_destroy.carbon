// `Core.TrivialDestroy` holds of a type if destroying it runs no code, in the type itself or in any part.
// option: nightly

class Plain { var n: i32; }
class Handle { impl as Core.DestroyImpl { fn Op(unused ref self) {} } }
class Holder { var handle: Handle; }

fn Forget(unused generic T: Core.TrivialDestroy) {}
fn Calls() {
  Forget(i32);
  Forget((Plain, bool));
  // error: ConversionFailureTypeToFacet
  Forget(Handle);
  // error: ConversionFailureTypeToFacet
  Forget(Holder);
}
