//! How every layer declares its kinds of diagnostic.
//!
//! A kind is declared once, with [`diagnostic_kinds!`]. Its message is worded where it is reported, because that is
//! where the details are known.

#![warn(missing_docs)]

pub mod spelling;

/// How much a diagnostic matters. The most serious comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The official compiler would reject the file.
    Error,
    /// The code is valid, but probably not what was meant.
    Warning,
    /// A remark that editors show faintly.
    Hint,
}

impl Severity {
    /// The word that reports print: `error`, `warning` or `hint`.
    pub fn as_str(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Hint => "hint",
        }
    }
}

/// When a kind of diagnostic is reported, unless the user gives it a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Always.
    Default,
    /// As a hint in an editor. It is in the group [`SUSPICIOUS`]: right for some callers, and a classic mistake.
    Suspicious,
    /// Never.
    OnRequest,
}

/// The name of the group of warnings whose standing is [`Standing::Suspicious`]. It can stand wherever a code can.
pub const SUSPICIOUS: &str = "suspicious";

/// A kind of diagnostic: what all reports of one problem have in common.
#[derive(Debug)]
pub struct Kind {
    /// The official compiler's name for it, or a kebab-case name for one that is ours alone.
    pub code: &'static str,
    /// Its severity, unless the user's configuration changes that.
    pub severity: Severity,
    /// Whether it is reported without being asked for.
    pub standing: Standing,
    /// The declaration's doc comment, a line each.
    pub doc_lines: &'static [&'static str],
    /// A file that gets this diagnostic, where one file is enough.
    pub example: Option<&'static str>,
}

impl Kind {
    /// Whether a check with default settings reports it.
    pub fn is_on_by_default(&self) -> bool {
        self.standing == Standing::Default
    }

    /// The explanation for users, as Markdown.
    pub fn explanation(&self) -> String {
        let lines: Vec<_> = self.doc_lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
        lines.join("\n")
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Eq for Kind {}

/// Declares a constant `&Kind` per entry, and `KINDS`, the list of them all. An entry begins with its [`Severity`],
/// or for a warning that is off by default, with its [`Standing`].
///
/// ```
/// carbon_diagnostics::diagnostic_kinds! {
///     /// A name is used that no enclosing scope declares.
///     Error NameNotFound => "fn F() { missing; }";
///     /// A conversion changes a value.
///     Warning PrecisionLoss as "precision-loss";
/// }
/// assert_eq!(NameNotFound.code, "NameNotFound");
/// assert_eq!(KINDS[1].code, "precision-loss");
/// ```
#[macro_export]
macro_rules! diagnostic_kinds {
    (@class Suspicious) => { ($crate::Severity::Warning, $crate::Standing::Suspicious) };
    (@class OnRequest) => { ($crate::Severity::Warning, $crate::Standing::OnRequest) };
    (@class $severity:ident) => { ($crate::Severity::$severity, $crate::Standing::Default) };
    ($($(#[doc = $doc:literal])+ $severity:ident $name:ident $(as $code:literal)? $(=> $example:expr)?;)*) => {
        $(
            $(#[doc = $doc])+
            #[allow(non_upper_case_globals)]
            pub const $name: &$crate::Kind = &$crate::Kind {
                code: [$($code,)? stringify!($name)][0],
                severity: $crate::diagnostic_kinds!(@class $severity).0,
                standing: $crate::diagnostic_kinds!(@class $severity).1,
                doc_lines: &[$($doc),+],
                example: [$(Some($example),)? None][0],
            };
        )*
        /// Every kind that this module declares.
        pub const KINDS: &[&$crate::Kind] = &[$($name),*];
    };
}

/// Chooses a limit on recursion. The native program gives its threads 256 MiB of stack. WebAssembly runs on the
/// browser's, which a page can't enlarge, and a worker of Chromium has 500 KiB.
pub const fn depth_limit(native: u32, in_browser: u32) -> u32 {
    if cfg!(target_family = "wasm") { in_browser } else { native }
}
