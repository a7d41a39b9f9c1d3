// After a syntax error in a declaration, what it might have declared is unknown, and no use of that is an error.

class Account {
  var id: i32;
  // error: UnrecognizedDecl
  balance: i32;
}
fn Balance(account: Account) -> i32 { return account.balance; }
fn Open() -> Account { return {.id = 1, .balance = 0}; }
// Other names are still known to be missing.
// error: MemberNameNotFoundInInstScope
fn Owner(account: Account) -> i32 { return account.owner; }

interface Shape {}
// error: ExpectedExpr
fn Draw(T:! Shape where );

namespace Tools;
// error: ExpectedDeclNameAfterPeriod
fn Tools.();

// An empty declaration is no error.
;
