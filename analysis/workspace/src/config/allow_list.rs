//! The arguments that a workspace may pass to Clang. Others can load a plugin or write a file.

use std::path::Path;

use crate::host::Host;

/// An option whose value is joined to it, or is the next argument.
struct Valued {
    /// The first is the one that Clang gets. Those that end in `=` may also be written without it.
    spellings: &'static [&'static str],
    is_path: bool,
}

const fn path(spellings: &'static [&'static str]) -> Valued {
    Valued { spellings, is_path: true }
}

const fn text(spellings: &'static [&'static str]) -> Valued {
    Valued { spellings, is_path: false }
}

const VALUED: [Valued; 14] = [
    path(&["-I", "--include-directory="]),
    path(&["-isystem"]),
    path(&["-cxx-isystem"]),
    path(&["-iquote"]),
    path(&["-idirafter", "--include-directory-after="]),
    path(&["-isysroot"]),
    path(&["--sysroot="]),
    path(&["-include", "--include="]),
    path(&["-imacros", "--imacros="]),
    text(&["-D", "--define-macro="]),
    text(&["-U", "--undefine-macro="]),
    text(&["-std=", "--std="]),
    text(&["-stdlib=", "--stdlib="]),
    text(&["--target=", "-target="]),
];

/// Each comes after `-f` or `-fno-`.
const SWITCHES: [&str; 10] = [
    "exceptions",
    "rtti",
    "signed-char",
    "unsigned-char",
    "char8_t",
    "short-enums",
    "ms-extensions",
    "ms-compatibility",
    "builtin",
    "freestanding",
];

/// The arguments that are safe, with their paths made absolute from `folder`, and the others.
pub fn partition<'a>(host: &dyn Host, arguments: &'a [String], folder: &Path) -> (Vec<String>, Vec<&'a str>) {
    let mut kept = Vec::new();
    let mut refused = Vec::new();
    let mut rest = arguments.iter().map(String::as_str);
    while let Some(argument) = rest.next() {
        let switch = argument.strip_prefix("-fno-").or(argument.strip_prefix("-f"));
        if let Some((option, joined)) = VALUED.iter().find_map(|option| Some((option, option.joined_value(argument)?)))
        {
            let value = if joined.is_empty() && !argument.ends_with('=') { rest.next() } else { Some(joined) };
            kept.extend(value.filter(|value| !value.is_empty()).map(|value| option.with_value(host, value, folder)));
        } else if switch.is_some_and(|it| SWITCHES.contains(&it))
            || argument == "-pthread"
            || argument.starts_with("-W") && !argument.contains(',')
        {
            kept.push(argument.to_owned());
        } else {
            refused.push(argument);
            // What follows is meant for one of Clang's parts.
            if argument.starts_with("-X") {
                refused.extend(rest.next());
            }
        }
    }
    (kept, refused)
}

impl Valued {
    /// `None` if the argument is another option, such as `-include-pch`.
    fn joined_value<'a>(&self, argument: &'a str) -> Option<&'a str> {
        self.spellings.iter().find_map(|spelling| match argument.strip_prefix(spelling) {
            Some(joined) => Some(joined).filter(|it| spelling.ends_with('=') || !it.starts_with('-')),
            None => (spelling.strip_suffix('=') == Some(argument)).then_some(""),
        })
    }

    /// The value stays joined to its flag, so that it can't be taken for another.
    fn with_value(&self, host: &dyn Host, value: &str, folder: &Path) -> String {
        let flag = self.spellings[0];
        let is_below_sysroot = value.starts_with('=');
        // A forced header that is not in the folder is looked for like any other.
        let is_searched =
            matches!(flag, "-include" | "-imacros") && !value.starts_with('-') && !host.exists(&folder.join(value));
        if self.is_path && !is_below_sysroot && !is_searched {
            format!("{flag}{}", folder.join(value).display())
        } else {
            format!("{flag}{value}")
        }
    }
}
