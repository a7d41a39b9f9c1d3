//! The kinds of token and node.

macro_rules! syntax_kinds {
    (
        tokens { $($(#[$token_doc:meta])* $token:ident,)* }
        symbols { $($symbol:ident = $symbol_text:literal,)* }
        keywords { $($keyword:ident = $keyword_text:literal,)* }
        contextual_keywords { $($contextual:ident = $contextual_text:literal,)* }
        nodes { $($node:ident,)* }
    ) => {
        /// What a token or a node is.
        ///
        /// `Skipped` holds tokens that the parser could not use, and the `Error` nodes stand where a part is malformed
        /// or, if they are empty, missing.
        ///
        /// Another language's spelling has the kinds of Carbon's: `&&` is an `AndKw`, and `int x;` has a `VarKw` and a
        /// `Colon` without text.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum SyntaxKind {
            $($(#[$token_doc])* $token,)*
            $(#[doc = concat!("`", $symbol_text, "`")] $symbol,)*
            $(#[doc = concat!("`", $keyword_text, "`")] $keyword,)*
            $(#[doc = concat!("`", $contextual_text, "`, where it acts as a keyword.")] $contextual,)*
            $(#[doc = "A node. [`ast`](crate::ast) shows the form of each that has a view of the same name."] $node,)*
        }

        impl SyntaxKind {
            pub(crate) const ALL: &[SyntaxKind] =
                &[$(Self::$token,)* $(Self::$symbol,)* $(Self::$keyword,)* $(Self::$contextual,)* $(Self::$node,)*];
            pub(crate) const SYMBOLS: &[SyntaxKind] = &[$(Self::$symbol,)*];
            /// The words that every dialect reserves.
            pub const KEYWORDS: &[SyntaxKind] = &[$(Self::$keyword,)*];
            /// The words that only the nightly dialect reserves. They have these kinds where they act as keywords.
            pub const CONTEXTUAL_KEYWORDS: &[SyntaxKind] = &[$(Self::$contextual,)*];

            /// The spelling of a symbol or keyword.
            pub const fn fixed_text(self) -> Option<&'static str> {
                match self {
                    $(Self::$symbol => Some($symbol_text),)*
                    $(Self::$keyword => Some($keyword_text),)*
                    $(Self::$contextual => Some($contextual_text),)*
                    _ => None,
                }
            }

            /// Whether this is an operator, a bracket or other punctuation.
            pub const fn is_symbol(self) -> bool {
                matches!(self, $(Self::$symbol)|*)
            }

            /// Whether this is one of the [`CONTEXTUAL_KEYWORDS`](Self::CONTEXTUAL_KEYWORDS).
            pub(crate) const fn is_contextual_keyword(self) -> bool {
                matches!(self, $(Self::$contextual)|*)
            }

            /// Whether this is a keyword of any dialect.
            pub const fn is_keyword(self) -> bool {
                matches!(self, $(Self::$keyword)|* | $(Self::$contextual)|*)
            }
        }
    };
}

syntax_kinds! {
    tokens {
        /// Spaces, tabs and line breaks.
        Whitespace,
        /// `// text`
        Comment,
        /// U+FEFF at the start of a file.
        ByteOrderMark,
        /// What the parser sees after the last token.
        Eof,
        /// Text that the lexer refused.
        ErrorToken,
        /// `name` or `r#name`
        Ident,
        /// `42`
        IntLiteral,
        /// `4.2`
        RealLiteral,
        /// `'a'`
        CharLiteral,
        /// `"text"`, or a raw or block string.
        StringLiteral,
        /// `i32`, `u8` or `f64`
        SizedTypeLiteral,
        /// `$0`
        PositionalParam,
        /// A word such as `addr`, where it acts as the keyword that it once was.
        OldKeyword,
        /// `me`, where it names the receiver as it once did.
        OldSelf,
        /// A line for the C preprocessor.
        Directive,
        /// A word of another language that Carbon does without, such as `pub`.
        Surplus,
    }
    symbols {
        LParen = "(", RParen = ")", LBracket = "[", RBracket = "]", LBrace = "{", RBrace = "}", Comma = ",",
        Semi = ";", Period = ".", Ellipsis = "...", Colon = ":", ColonExclaim = ":!", ColonQuestion = ":?",
        Arrow = "->", ArrowQuestion = "->?", FatArrow = "=>", Eq = "=", EqEq = "==", NotEq = "!=", Less = "<",
        LessEq = "<=", Greater = ">", GreaterEq = ">=", Spaceship = "<=>", Plus = "+", Minus = "-", Star = "*",
        Slash = "/", Percent = "%", Amp = "&", Pipe = "|", Caret = "^", Shl = "<<", Shr = ">>", PlusPlus = "++",
        MinusMinus = "--", PlusEq = "+=", MinusEq = "-=", StarEq = "*=", SlashEq = "/=", PercentEq = "%=",
        AmpEq = "&=", PipeEq = "|=", CaretEq = "^=", ShlEq = "<<=", ShrEq = ">>=", ColonEq = ":=", LessGreater = "<>",
        LeftArrow = "<-", Tilde = "~", TildeEq = "~=", At = "@", Backslash = "\\", Exclaim = "!", Question = "?",
    }
    keywords {
        Underscore = "_", AbstractKw = "abstract", AdaptKw = "adapt", AliasKw = "alias", AndKw = "and",
        ArrayKw = "array", AsKw = "as", AutoKw = "auto", BaseKw = "base", BoolKw = "bool", BreakKw = "break",
        CaseKw = "case", CharKw = "char", ChoiceKw = "choice", ClassKw = "class", ConstKw = "const",
        ConstraintKw = "constraint", ContinueKw = "continue", CoreKw = "Core", CppKw = "Cpp", DefaultKw = "default",
        ElseKw = "else", EvalKw = "eval", ExportKw = "export", ExtendKw = "extend", ExternKw = "extern",
        FalseKw = "false", FinalKw = "final", FnKw = "fn", ForKw = "for", ForallKw = "forall", FormKw = "form",
        FriendKw = "friend", IfKw = "if", ImplKw = "impl", ImplsKw = "impls", ImportKw = "import", InKw = "in",
        InlineKw = "inline", InterfaceKw = "interface", LetKw = "let", LibraryKw = "library", LikeKw = "like",
        MatchKw = "match", MustevalKw = "musteval", NamespaceKw = "namespace", NotKw = "not", ObserveKw = "observe",
        OrKw = "or", OverrideKw = "override", PackageKw = "package", PartialKw = "partial", PrivateKw = "private",
        ProtectedKw = "protected", RefKw = "ref", RequireKw = "require", ReturnKw = "return", ReturnedKw = "returned",
        SelfTypeKw = "Self", SelfValueKw = "self", StaticKw = "static", StrKw = "str", TemplateKw = "template",
        ThenKw = "then", TrueKw = "true", TypeKw = "type", UnsafeKw = "unsafe", UnusedKw = "unused", ValKw = "val",
        VarKw = "var", VirtualKw = "virtual", WhereKw = "where", WhileKw = "while",
    }
    contextual_keywords {
        ExpandKw = "expand", GenericKw = "generic", MatchFirstKw = "match_first", RuntimeKw = "runtime",
        TypeofKw = "typeof",
    }
    nodes {
        File, Skipped, Modifiers, DeclName, NamePart, ImplicitParams, ExplicitParams, DeclBlock, LibrarySpecifier,
        ReturnClause, BodyPlaceholder, TerseBody, BuiltinBody, ChoiceAlternative, ObserveClause, Block, ElseClause,
        MatchCase, MatchGuard, MatchDefault, StructField, StructPatternField,

        EmptyDecl, PackageDecl, LibraryDecl, ImportDecl, ExportDecl, NamespaceDecl, AliasDecl, InlineCppDecl,
        FunctionDecl, ClassDecl, InterfaceDecl, ConstraintDecl, ImplDecl, ChoiceDecl, AdaptDecl, BaseDecl,
        RequireDecl, ObserveDecl, LetDecl, VarDecl, AssociatedConstantDecl, MatchFirstDecl, FriendDecl, WhereDecl,
        ErrorDecl,

        ExprStmt, IfStmt, WhileStmt, ForStmt, BreakStmt, ContinueStmt, ReturnStmt, MatchStmt, PackExpansionStmt,
        ErrorStmt,

        BindingPattern, ParenPattern, TuplePattern, StructPattern, VarPattern, UnusedPattern, DefaultValuePattern,
        ExprPattern, ErrorPattern,

        RewriteRequirement, EqualRequirement, ImplsRequirement, ErrorRequirement,

        NameExpr, LiteralExpr, PositionalParamExpr, DesignatorExpr, ParenExpr, TupleExpr, StructLiteralExpr,
        StructTypeExpr, ArrayExpr, FormExpr, TypeofExpr, LambdaExpr, MemberExpr, CompoundMemberExpr, CallExpr,
        IndexExpr, PrefixExpr, PointerTypeExpr, BinaryExpr, IfExpr, WhereExpr, ErrorExpr,
    }
}

impl SyntaxKind {
    /// Whether this is a token that the grammar ignores.
    #[inline]
    pub const fn is_trivia(self) -> bool {
        matches!(self, Self::Whitespace | Self::Comment | Self::ByteOrderMark)
    }

    /// Whether this is an identifier, a keyword or a sized type literal.
    pub const fn is_word(self) -> bool {
        matches!(self, Self::Ident | Self::SizedTypeLiteral | Self::OldSelf) || self.is_keyword()
    }

    /// Whether this is `(`, `[` or `{`.
    pub const fn is_opening_bracket(self) -> bool {
        matches!(self, Self::LParen | Self::LBracket | Self::LBrace)
    }

    /// Whether this is `)`, `]` or `}`.
    pub const fn is_closing_bracket(self) -> bool {
        matches!(self, Self::RParen | Self::RBracket | Self::RBrace)
    }

    /// Whether this stands for missing, malformed or skipped text.
    #[inline]
    pub const fn is_error(self) -> bool {
        use SyntaxKind::*;
        matches!(self, ErrorToken | Skipped | ErrorDecl | ErrorStmt | ErrorPattern | ErrorRequirement | ErrorExpr)
    }
}
