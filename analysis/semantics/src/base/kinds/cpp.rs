//! Imported C++.

carbon_diagnostics::diagnostic_kinds! {
    /// Clang finds an error in a header or in inline code, or no overload of a C++ function suits a call. An error in
    /// a header is reported at the import that leads to it.
    Error CppInteropParseError;
    /// Clang warns about a header or about inline code.
    Warning CppInteropParseWarning;
    /// Clang refuses one of its arguments.
    Error CppInteropDriverError;
    /// Clang warns about one of its arguments.
    Warning CppInteropDriverWarning;
    /// An argument of a C++ function has a type that C++ lacks, such as `i24` or `i512`.
    Error CppCallArgTypeNotSupported;
    /// A struct that is passed to C++ becomes a list with designators, and C++ has none for a field such as `base`.
    Error CppCallFieldNameNotSupported;
    /// Only a macro that expands to an expression has a meaning in Carbon.
    Error InCppMacroEvaluation;
    /// Clang can look for an operator only once the types of all its operands are defined.
    Error IncompleteOperandTypeInCppOperatorLookup;
    /// A C++ class that is only declared has no copy constructor to implement `Core.Copy` with.
    Error IncompleteTypeInCopyWitness;
    /// An integer literal that is passed to a C++ function must fit in `i128`.
    Error IntTooLargeForCppType;
    /// Inline C++ joins the file's imports, so it can't stand inside another declaration.
    Error InlineDeclNotAtFileScope => r#"import Cpp; class C { inline Cpp ""; }"#;
    /// libclang or a standard library is missing, or libclang has failed on the file's C++. All that comes from `Cpp`
    /// is then unknown, and causes no error. `check` exits with status 2, unless this warning is allowed.
    Warning CppUnavailable as "cpp-unavailable";
    /// The file's C++ is not read as the compiler would read it, so the findings about it may differ. Another library
    /// stands in for libc++ or for the target's C library, the compilation database can't be read, or a test needs an
    /// argument that Clang may not be given.
    Warning CppApproximate as "cpp-approximate";
}
