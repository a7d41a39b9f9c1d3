// Old programs called `Print` without a package.

fn Run() {
  // says: Core.Print(n)
  // error: NameNotFound
  Print(1);
}
