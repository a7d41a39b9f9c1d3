//! Names, declared names and modifiers.

use super::*;

/// A word in the place of a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name<'a>(Token<'a>);

/// Which word a [`Name`] is. Some keywords can stand where an identifier can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    /// An identifier, raw or not, or a reserved word that was reported and then taken as one.
    Identifier,
    /// `self`
    SelfValue,
    /// `Self`
    SelfType,
    /// `base`
    Base,
    /// `Core`
    Core,
    /// `Cpp`
    Cpp,
    /// `package`
    Package,
    /// `_`
    Underscore,
}

impl<'a> Name<'a> {
    /// `None` if the token is no word.
    #[inline]
    pub fn new(token: Token<'a>) -> Option<Self> {
        token.kind().is_word().then_some(Name(token))
    }

    /// Whether it is an identifier, or which keyword it is.
    #[inline]
    pub fn kind(self) -> NameKind {
        match self.0.kind() {
            SyntaxKind::SelfValueKw => NameKind::SelfValue,
            SyntaxKind::SelfTypeKw => NameKind::SelfType,
            SyntaxKind::BaseKw => NameKind::Base,
            SyntaxKind::CoreKw => NameKind::Core,
            SyntaxKind::CppKw => NameKind::Cpp,
            SyntaxKind::PackageKw => NameKind::Package,
            SyntaxKind::Underscore => NameKind::Underscore,
            _ => NameKind::Identifier,
        }
    }

    /// The spelling without `r#`. Only [`Name::kind`] tells `r#self` from `self`.
    #[inline]
    pub fn text(self) -> &'a str {
        let text = self.0.text();
        text.strip_prefix("r#").unwrap_or(text)
    }

    /// The word as it is written.
    #[inline]
    pub fn token(self) -> Token<'a> {
        self.0
    }

    /// Where it is written, with any `r#`.
    #[inline]
    pub fn range(self) -> TextRange {
        self.0.range()
    }
}

views! {
    /// `Outer(T: type).Inner[U: type](x: U)`
    DeclName { parts: children(NamePart) }
    /// `name[implicit_params](explicit_params)`: what stands between the dots of a [`DeclName`].
    NamePart {
        /// `None` only for a last part that is missing after its `.`.
        name: name(),
        implicit_params: child(ImplicitParams),
        explicit_params: child(ExplicitParams),
    }
    /// `[patterns]`
    ImplicitParams { patterns: children(Pattern) }
    /// `(patterns)`
    ExplicitParams { patterns: children(Pattern) }
}

impl<'a> DeclName<'a> {
    /// The part that names the declared entity itself.
    pub fn last_part(self) -> Option<NamePart<'a>> {
        self.0.children().rev().find_map(NamePart::cast)
    }

    /// The parts before the last.
    pub fn qualifiers(self) -> impl Iterator<Item = NamePart<'a>> + Clone {
        self.parts().take(self.parts().count().saturating_sub(1))
    }
}

macro_rules! modifiers {
    ($($modifier:ident = $keyword:ident,)*) => {
        /// A keyword before a declaration's introducer, such as the `private` of `private fn F();`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Modifier {
            $(#[doc = concat!("Written as [`SyntaxKind::", stringify!($keyword), "`].")] $modifier,)*
        }

        impl Modifier {
            /// Every modifier.
            pub const ALL: &[Modifier] = &[$(Self::$modifier,)*];

            /// The modifier that such a keyword is, if it can be one.
            pub fn from_keyword(kind: SyntaxKind) -> Option<Self> {
                match kind {
                    $(SyntaxKind::$keyword => Some(Self::$modifier),)*
                    _ => None,
                }
            }

            /// Its spelling.
            pub fn text(self) -> &'static str {
                match self { $(Self::$modifier => SyntaxKind::$keyword,)* }.fixed_text().unwrap_or_default()
            }
        }
    };
}

modifiers! {
    Private = PrivateKw, Protected = ProtectedKw, Extern = ExternKw, Extend = ExtendKw, Abstract = AbstractKw,
    Base = BaseKw, Default = DefaultKw, Export = ExportKw, Final = FinalKw, Impl = ImplKw, Override = OverrideKw,
    Virtual = VirtualKw, Static = StaticKw, Eval = EvalKw, MustEval = MustevalKw,
}

/// A modifier as it is written on a declaration.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ModifierUse<'a> {
    /// Which one it is.
    pub modifier: Modifier,
    /// The keyword's range.
    pub range: TextRange,
    /// The `library` part of `extern library "name"`.
    pub extern_library: Option<LibrarySpecifier<'a>>,
}

pub(super) fn modifiers_of(decl: Node<'_>) -> impl Iterator<Item = ModifierUse<'_>> + Clone {
    let list = decl.elements().next().and_then(Element::as_node).filter(|node| node.kind() == SyntaxKind::Modifiers);
    let mut rest = list.into_iter().flat_map(Node::elements).filter(|element| !element.kind().is_trivia()).peekable();
    std::iter::from_fn(move || {
        let keyword = rest.next()?;
        let library = rest.next_if(|element| element.kind() == SyntaxKind::LibrarySpecifier);
        Some(ModifierUse {
            modifier: Modifier::from_keyword(keyword.kind())?,
            range: keyword.range(),
            extern_library: library.and_then(Element::as_node).and_then(LibrarySpecifier::cast),
        })
    })
}
