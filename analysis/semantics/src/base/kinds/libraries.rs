//! Packages, libraries and imports.

carbon_diagnostics::diagnostic_kinds! {
    /// The default library of `Main` is the file that has no `package` or `library` declaration.
    Error ExplicitMainPackage => "package Main;";
    /// A library of `Main` is declared with `library` alone.
    Error ExplicitMainLibrary => r#"package Main library "a";"#;
    /// The package `Cpp` stands for imported C++ code, so no Carbon file can belong to it.
    Error CppPackageDeclaration => "package Cpp;";
    /// Two files of a program are the API file of one library. Make one an `impl` file, or rename its library.
    Error DuplicateLibraryApi;
    /// Two files of a workspace are the API file of one library, and they share a folder, or an import is as near to one
    /// as to the other. The compiler takes only one of them. Delete the other, exclude it, or rename its library.
    Warning AmbiguousLibrary as "ambiguous-library";
    /// Two files of a program have no `package` or `library` declaration.
    Error DuplicateMainApi;
    /// An impl file's name ends in `.impl.carbon`, and an API file's in `.carbon` alone.
    Error IncorrectExtension => r#"impl library "a";"#;
    /// Only C++ code can be imported inline.
    Error InlineImportNotCpp => r#"import Other inline "";"#;
    /// A library is imported twice. The prelude counts as imported already.
    Error RepeatedImport => r#"import Core library "prelude";"#;
    /// An API file imports its own library.
    Error ImportSelf => r#"library "a"; import library "a";"#;
    /// An impl file sees its library's API without importing it.
    Error ExplicitImportApi => "import library default;";
    /// The default library of `Main` holds the program, and can't be imported.
    Error ImportMainDefaultLibrary => r#"library "a"; import library default;"#;
    /// A library of the file's own package is imported without the package's name.
    Error ImportCurrentPackageByName => r#"package P; import P library "a";"#;
    /// No other package can import `Main`.
    Error ImportMainPackage => r#"package P; import Main library "a";"#;
    /// No file declares the imported library. Libraries are found by their declarations, not by their paths.
    Error ImportNotFound => r#"import library "absent";"#;
    /// An impl file's library has no API file.
    Error LibraryApiNotFound => r#"impl library "absent";"#;
    /// An imported library is part of a cycle of imports, or depends on one.
    Error ImportCycleDetected;
    /// `export` passes on an imported entity, and not a namespace or a name of this file.
    Error ExportNotImportedEntity => r#"library "a"; class C {} export C;"#;
    /// A name is exported twice.
    Warning ExportRedundant;
    /// Literals and operators refer to the package `Core`, which this file doesn't import.
    Error CoreNotFound;
    /// A literal or operator needs a name that the `Core` in use doesn't declare.
    Error CoreNameNotFound;
    /// `extern library` names the library that owns the entity, which must be another one.
    Error ExternLibraryIsCurrentLibrary => r#"library "a"; extern library "a" fn F();"#;
    /// Only the owning library defines an `extern` entity, and it says plain `extern`.
    Error ExternLibraryOnDefinition => r#"extern library "a" fn F() {}"#;
    /// An `extern library` declaration comes after the owner's declaration has been imported.
    Error ExternLibraryInImporter;
    /// An `extern` entity is declared as owned here, but its `extern library` declaration names another library.
    Error ExternLibraryIncorrect;
    /// The owning declaration of an `extern` entity must be in an API file.
    Error ExternRequiresDeclInApiFile;
    /// An imported `extern library` declaration names this library, which doesn't declare the entity.
    Error MissingOwningDeclarationInApi;
    /// What an impl file declares, it must also define.
    Error MissingDefinitionInImpl;
}
