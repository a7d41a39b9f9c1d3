//! Asks LLVM why it has made the code that it has, and how fast that is.
//!
//! Remarks and the dumps of passes are turned on by options of the whole process, which can't be turned off again. So a
//! child compiles the request once more for them, and no other request is any slower.

pub mod cycles;
mod passes;
mod remarks;

use std::io;

use carbon_lir::{Answer, Listing, OptLevel, Output, Reply, Request, Style, WorkerError, read_frame, write_frame};

pub use self::remarks::read_remarks;
use crate::compile::{self, failed};
use crate::ffi;
use crate::machine::probe::in_child;

pub const FLAG: &str = "--explain";

/// `compile` answers a request that needs no child.
pub fn answer(request: &Request, compile: impl FnOnce(&Request) -> Reply) -> Reply {
    let with_output = |output| Request { output, ..request.clone() };
    let (style, output): (_, fn(Style) -> Output) = match request.output {
        Output::Passes { mangled, .. } => {
            let (_, dumps) = ask_child(request)?;
            return Ok(Answer::Listings(
                request.modules.iter().map(|it| passes::listing(it, &dumps, mangled)).collect(),
            ));
        }
        Output::Ir(style) if style.remarks => (style, Output::Ir),
        Output::Assembly(style) if style.remarks => (style, Output::Assembly),
        _ => return compile(request),
    };
    let for_child = with_output(Output::Ir(Style { remarks: true, positions: true, ..Style::default() }));
    let (explained, compiled) = std::thread::scope(|scope| {
        let child = scope.spawn(|| ask_child(&for_child));
        let compiled = compile(&with_output(output(Style { remarks: false, ..style })));
        (child.join().unwrap_or_else(|_| Err(failed("the remarks were lost"))), compiled)
    });
    let Answer::Listings(mut listings) = compiled? else { return Err(failed("there is no listing")) };
    for (listing, explained) in listings.iter_mut().zip(explained?.0) {
        listing.remarks = explained.remarks;
        if request.opt_level == OptLevel::O0 {
            listing.notes.push("there are no remarks, since nothing is optimized at `-O0`".to_owned());
        } else {
            remarks::add_lack_of_vectors(listing, &request.machine);
        }
    }
    Ok(Answer::Listings(listings))
}

/// The child's listings, and what LLVM has printed.
fn ask_child(request: &Request) -> Result<(Vec<Listing>, String), WorkerError> {
    let output = in_child(FLAG, request).map_err(failed)?;
    match read_frame::<Reply>(&mut output.stdout.as_slice()).ok().flatten().transpose()? {
        Some(Answer::Listings(listings)) => Ok((listings, String::from_utf8_lossy(&output.stderr).into_owned())),
        _ => Err(failed(format!("it ended while it explained its work ({})", output.status))),
    }
}

/// The child's side.
pub fn answer_parent() -> io::Result<()> {
    let request: Request = read_frame(&mut io::stdin().lock())?.ok_or(io::ErrorKind::UnexpectedEof)?;
    match (&request.output, request.modules.first().and_then(passes::viewed_symbol)) {
        (Output::Passes { .. }, Some(symbol)) => {
            ffi::set_options(&["-print-changed", "-print-loop-func-scope", &format!("-filter-print-funcs={symbol}")]);
        }
        _ => {
            ffi::set_options(&["-pass-remarks=.*", "-pass-remarks-missed=.*", "-pass-remarks-analysis=loop-vectorize"])
        }
    }
    let reply = compile::answer(&request, &mut Default::default(), &Default::default());
    write_frame(&mut io::stdout().lock(), &reply)
}
