//! Interned names.

/// An identifier, or a keyword that acts as a name. Its number differs between runs, so it has no order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Name(pub(super) u32);

impl Name {
    /// Whether the checker looks for it.
    pub fn is_well_known(self) -> bool {
        (self.0 as usize) < WELL_KNOWN.len()
    }
}

macro_rules! well_known_names {
    ($($name:ident $(= $text:literal)?,)*) => {
        #[allow(non_camel_case_types)]
        enum Number { $($name),* }

        #[allow(non_upper_case_globals)]
        impl Name {
            $(#[doc = concat!("The name `", stringify!($name), "`, or the keyword that it describes.")] pub const $name: Name = Name(Number::$name as u32);)*
        }

        pub(super) const WELL_KNOWN: &[&str] = &[$([$($text,)? stringify!($name)][0]),*];
    };
}

// Keywords start with a NUL so that they differ from the raw identifiers `r#self` and the like.
well_known_names! {
    Unnamed = "", SelfValue = "\0self", SelfType = "\0Self", Base = "\0base", Underscore = "\0_",
    CorePackage = "\0Core", CppPackage = "\0Cpp", Lambda = "\0lambda",
    Main, Run,
    Bool, Char, String, Int, UInt, Float, Array, Slice, Optional, CppCompat,
    Op, Convert, At, Ref, NewCursor, Next, HasValue, Get,
    Equal, NotEqual, Less, LessOrEquivalent, Greater, GreaterOrEquivalent,
    Copy, Destroy, DestroyImpl, SubobjectDestroy, TrivialDestroy, SelfDestruct, DefaultOrUnformed, IntFitsIn, FloatFitsIn,
    Default, CppUnsafeDeref, CppRangeForIterate,
    Iterate, IndexWith, IndirectIndexWith,
    ImplicitAs, As, UnsafeAs, EqWith, OrderedWith, Negate, BitComplement, Inc, Dec,
    AddWith, SubWith, MulWith, DivWith, ModWith,
    BitAndWith, BitOrWith, BitXorWith, LeftShiftWith, RightShiftWith,
    AddAssignWith, SubAssignWith, MulAssignWith, DivAssignWith, ModAssignWith,
    BitAndAssignWith, BitOrAssignWith, BitXorAssignWith, LeftShiftAssignWith, RightShiftAssignWith,
}
