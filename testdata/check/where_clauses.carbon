// What the requirements after `where` may name.

interface Container { let Element:! type; }
interface Sized { let Size:! i32; }

// `.Name` is a member of the facet type before `where`, and `type` has none.
// error: MemberNameNotFound
fn NoMember(T:! type where .Element impls Sized);
// error: MemberNameNotFoundInSpecificScope
fn NoRewrite(T:! Sized where .Element = i32);

// A requirement constrains `.Self` or one of its members.
fn Equal(T:! Container where .Element == i32);
fn OnSelf(T:! type where .Self impls Container);

// A named constraint can't pass `==` on yet.
constraint OfIntegers {
  // error: SemanticsTodo
  require impls Container where .Element == i32;
}

// A rewrite that is in error gives no second error.
// error: NameNotFound
fn Unknown(T:! Container where .Element = Missing);

// Rewrites of one member must agree.
fn Twice(T:! Container where .Element = i32 and .Element = i32);
// error: AssociatedConstantWithDifferentValues
fn Differently(T:! Container where .Element = i32 and .Element = bool);

// A rewrite can't depend on itself.
interface Pair { let First:! type; let Second:! type; }
// error: FacetTypeConstraintCycle
fn Circular(T:! Pair where .First = .Second and .Second = .First);
