//! Declarations. The range of each begins at its first modifier.

use super::*;

view_enum! {
    /// A declaration, at the top of a file or in a class, interface or function.
    Decl {
        Empty(EmptyDecl),
        Package(PackageDecl),
        Library(LibraryDecl),
        Import(ImportDecl),
        Export(ExportDecl),
        Namespace(NamespaceDecl),
        Alias(AliasDecl),
        InlineCpp(InlineCppDecl),
        Function(FunctionDecl),
        Class(ClassDecl),
        Interface(InterfaceDecl),
        Constraint(ConstraintDecl),
        Impl(ImplDecl),
        Choice(ChoiceDecl),
        Adapt(AdaptDecl),
        Base(BaseDecl),
        Require(RequireDecl),
        Observe(ObserveDecl),
        Let(LetDecl),
        Var(VarDecl),
        AssociatedConstant(AssociatedConstantDecl),
        MatchFirst(MatchFirstDecl),
        Friend(FriendDecl),
        Where(WhereDecl),
        Error(ErrorDecl),
    }
}

view_enum! {
    /// What follows the signature of a function that is defined.
    FunctionBody {
        Block(Block),
        Placeholder(BodyPlaceholder),
        Terse(TerseBody),
        Builtin(BuiltinBody),
    }
}

views! {
    /// A whole file: `decls`.
    File { decls: children(Decl) }
    /// The `{ declarations }` of a class, interface, constraint, impl or `match_first`.
    DeclBlock { decls: children(Decl), l_brace: token(LBrace), r_brace: token(RBrace) }

    /// `;`
    EmptyDecl {}
    /// `package Name library "name";`
    PackageDecl { library: child(LibrarySpecifier) }
    /// `library "name";`
    LibraryDecl { library: child(LibrarySpecifier) }
    /// `import Name library "name";` or `import Cpp inline "code";`
    ImportDecl { library: child(LibrarySpecifier), is_inline: has(InlineKw), inline_code: token(StringLiteral) }
    /// `library "name"` or `library default`
    LibrarySpecifier { name: token(StringLiteral), is_default: has(DefaultKw) }
    /// `export Name;`
    ExportDecl { name: child(DeclName) }
    /// `namespace name;`
    NamespaceDecl { name: child(DeclName) }
    /// `alias Name = target;`
    AliasDecl { name: child(DeclName), target: child(Expr) }
    /// `inline Cpp "code";`
    InlineCppDecl { code: token(StringLiteral) }

    /// `fn name[implicit](explicit) return_clause body`, or with `;` in place of the body.
    FunctionDecl {
        /// The parameters belong to the name's last part.
        name: child(DeclName),
        return_clause: child(ReturnClause),
        body: child(FunctionBody),
    }
    /// `-> ty` or `->? form`
    ReturnClause { is_form: has(ArrowQuestion), ty: child(Expr) }
    /// The `{}` that stands in an outline for a block that was cut out.
    BodyPlaceholder {}
    /// `=> expr`
    TerseBody { expr: child(Expr) }
    /// `= "name"`
    BuiltinBody { name: token(StringLiteral) }

    /// `class name body`, or with `;` in place of the body.
    ClassDecl {
        name: child(DeclName),
        /// The type in the old `class Name extends Type` or `adapter Name for Type`.
        old_relative: child(Expr),
        body: child(DeclBlock),
    }
    /// `interface name body`, or with `;` in place of the body.
    InterfaceDecl { name: child(DeclName), body: child(DeclBlock) }
    /// `constraint name body`, or with `;` in place of the body.
    ConstraintDecl { name: child(DeclName), body: child(DeclBlock) }
    /// `impl forall forall_params self_type as constraint body`, as in `impl forall [T: type] T* as Shape {}`.
    ImplDecl {
        forall_params: child(ImplicitParams),
        self_type: before(AsKw, Expr),
        as_token: token(AsKw),
        constraint: after(AsKw, Expr),
        body: child(DeclBlock),
    }
    /// `choice name { alternatives }`
    ChoiceDecl {
        name: child(DeclName),
        alternatives: children(ChoiceAlternative),
        l_brace: token(LBrace),
        r_brace: token(RBrace),
    }
    /// `Name` or `Name(params)`. A malformed one has no name.
    ChoiceAlternative { name: name(), params: child(ExplicitParams) }
    /// `adapt ty;`
    AdaptDecl { ty: child(Expr) }
    /// `base: ty;`
    BaseDecl { ty: child(Expr) }
    /// `require self_type impls constraint;`
    RequireDecl { self_type: before(ImplsKw, Expr), constraint: after(ImplsKw, Expr) }
    /// `observe subject == a == b impls c;`
    ObserveDecl { subject: child(Expr), clauses: children(ObserveClause) }
    /// `== operand` or `impls operand`
    ObserveClause { is_impls: has(ImplsKw), operand: child(Expr) }
    /// `let pattern = initializer;`
    LetDecl { pattern: child(Pattern), has_initializer: has(Eq), initializer: after(Eq, Expr) }
    /// `var pattern = initializer;`, perhaps after `returned`. The pattern has no `VarPattern` for this `var`.
    VarDecl {
        returned_token: token(ReturnedKw),
        pattern: child(Pattern),
        has_initializer: has(Eq),
        initializer: after(Eq, Expr),
    }
    /// `let Name: ty = initializer;` directly inside an interface.
    AssociatedConstantDecl { ty: before(Eq, Expr), has_initializer: has(Eq), initializer: after(Eq, Expr) }
    /// `match_first body`, where the body holds impls.
    MatchFirstDecl { body: child(DeclBlock) }
    /// `friend Name;`
    FriendDecl {}
    /// `where .Name = value;` in the body of an impl.
    WhereDecl { value: child(Expr) }
    /// Text that is no declaration, or a `package`, `library` or `import` declaration that comes too late.
    ErrorDecl {}
}

impl<'a> Decl<'a> {
    /// The words such as `private` that it begins with, in source order.
    pub fn modifiers(self) -> impl Iterator<Item = ModifierUse<'a>> + Clone {
        modifiers_of(self.node())
    }

    /// The keyword after the modifiers.
    pub fn introducer(self) -> Option<Token<'a>> {
        match self {
            Decl::Library(decl) => decl.library()?.node().first_token(),
            _ => self.node().child_tokens().find(|token| token.kind() != SyntaxKind::ReturnedKw),
        }
    }

    /// The declared name of those declarations that have a [`DeclName`].
    pub fn name(self) -> Option<DeclName<'a>> {
        well_formed(self.node().children(), 0)
    }
}

macro_rules! with_modifiers {
    ($($view:ident)*) => {$(
        impl<'a> $view<'a> {
            /// The words such as `private` that it begins with, in source order.
            pub fn modifiers(self) -> impl Iterator<Item = ModifierUse<'a>> + Clone {
                modifiers_of(self.0)
            }

            /// Whether it is written with that modifier.
            pub fn has_modifier(self, modifier: Modifier) -> bool {
                self.modifiers().any(|written| written.modifier == modifier)
            }
        }
    )*};
}

with_modifiers! {
    PackageDecl LibraryDecl ImportDecl ExportDecl NamespaceDecl AliasDecl InlineCppDecl FunctionDecl ClassDecl
    InterfaceDecl ConstraintDecl ImplDecl ChoiceDecl AdaptDecl BaseDecl RequireDecl ObserveDecl LetDecl VarDecl
    AssociatedConstantDecl MatchFirstDecl FriendDecl
}

fn identifier(node: Node<'_>) -> Option<Name<'_>> {
    use SyntaxKind::{CoreKw, CppKw, Ident};
    node.child_tokens().find(|token| matches!(token.kind(), Ident | CoreKw | CppKw)).and_then(Name::new)
}

impl<'a> PackageDecl<'a> {
    /// The `Geometry` of `package Geometry;`.
    pub fn package(self) -> Option<Name<'a>> {
        identifier(self.0)
    }
}

impl<'a> ImportDecl<'a> {
    /// The `Geometry` of `import Geometry;`. `None` for a library of the file's own package.
    pub fn package(self) -> Option<Name<'a>> {
        identifier(self.0)
    }
}

impl<'a> AssociatedConstantDecl<'a> {
    /// The `Size` of `let Size: i32;`.
    pub fn name(self) -> Option<Name<'a>> {
        identifier(self.0)
    }
}

impl<'a> FriendDecl<'a> {
    /// The `Helper` of `friend Helper;`.
    pub fn name(self) -> Option<Name<'a>> {
        identifier(self.0)
    }
}

impl<'a> WhereDecl<'a> {
    /// The `Size` of `where .Size = 4;`.
    pub fn name(self) -> Option<Name<'a>> {
        identifier(self.0)
    }
}

impl ClassDecl<'_> {
    /// Whether it is spelled `adapter Name for Type`.
    pub fn is_old_adapter(self) -> bool {
        self.0.child_token(SyntaxKind::ClassKw).is_none()
    }

    /// Whether it gets the names of its old relative.
    pub fn extends_old_relative(self) -> bool {
        self.0.child_token(SyntaxKind::ForKw).is_none()
    }
}

impl ImplDecl<'_> {
    /// Whether anything, even a malformed type, stands before `as`.
    pub fn has_self_type(self) -> bool {
        children_before(self.0, SyntaxKind::AsKw).any(|node| Expr::cast(node).is_some())
    }
}

impl RequireDecl<'_> {
    /// Whether anything, even a malformed type, stands before `impls`.
    pub fn has_self_type(self) -> bool {
        children_before(self.0, SyntaxKind::ImplsKw).any(|node| Expr::cast(node).is_some())
    }
}
