//! The worker process: it parses with libclang, and sends each unit as plain data.

mod cursor;
mod extract;
mod library;
mod parser;
mod preprocessing;

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver};
use std::{process, thread};

use self::library::Library;
pub use self::library::find_packaged_library;
use self::parser::Parser;
use super::arguments::Side;
use super::protocol::{GREETING, Request, Response, Startup, read_message, write_message};
use super::syntax::DeviceRole;
use super::toolkit::{has_host_only_code, join_split_launches};

/// Cursors are walked by recursion. Deeper nesting ends the process, which costs one file.
const STACK_SIZE: usize = 256 << 20;
/// In bytes. Nested macros or templates can make libclang allocate without end.
#[cfg(unix)]
const MEMORY_LIMIT: u64 = 8 << 30;

/// Answers the requests of a [`FrontEnd`](super::FrontEnd) on standard input, until that closes.
///
/// A [`WorkerCommand`](super::WorkerCommand) must start a process that calls this function and
/// writes nothing else to standard output. The process exits if libclang is missing or a response
/// cannot be written.
///
/// # Errors
///
/// If a request is malformed.
pub fn serve() -> io::Result<()> {
    #[cfg(unix)]
    limit_resources()?;
    let (sender, requests) = mpsc::channel();
    thread::Builder::new().stack_size(STACK_SIZE).spawn(move || {
        // The front end waits for an answer, so a failure must end the whole process.
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| answer_requests(requests)));
        process::exit(i32::from(!matches!(outcome, Ok(Ok(())))));
    })?;
    // Reading goes on during a parse, so that a hung libclang does not outlive the front end.
    loop {
        match read_message(&mut io::stdin().lock()) {
            Ok(request) => sender.send(request).map_err(|_| io::ErrorKind::BrokenPipe)?,
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
            Err(error) => return Err(error),
        }
    }
}

/// Bounds the memory, and keeps a crash from writing a core file into the working directory.
#[cfg(unix)]
fn limit_resources() -> io::Result<()> {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    for (resource, limit) in [(Resource::Core, 0), (Resource::Data, MEMORY_LIMIT)] {
        let Rlimit { current, maximum } = getrlimit(resource);
        let current = Some(current.map_or(limit, |current| current.min(limit)));
        setrlimit(resource, Rlimit { current, maximum })?;
    }
    Ok(())
}

fn answer_requests(requests: Receiver<Request>) -> io::Result<()> {
    let mut output = io::stdout();
    output.write_all(GREETING.as_bytes())?;
    let library = Library::load();
    let startup: Startup = library.as_ref().map(drop).map_err(String::clone);
    write_message(&mut output, &startup)?;
    let Ok(library) = library else { return Ok(()) };
    let mut parser = Parser::new(&library);
    for request in requests {
        write_message(&mut output, &read_sides(&mut parser, request))?;
    }
    Ok(())
}

/// Reads a CUDA or HIP file again for the host, if that may differ.
fn read_sides(parser: &mut Parser, mut request: Request) -> Response {
    let mut units = parser.answer(&request)?;
    if !request.invocation.language.has_device_code() {
        return Ok(units);
    }
    if join_split_launches(&mut request, &units) {
        // The last unit is the file's own, and any other is that of a precompiled header.
        units.pop();
        units.extend(parser.answer(&request)?);
    }
    // nvcc discards an unused device function, unless other files may call it. A file without a
    // kernel exists only for those.
    let mut functions = units.iter().flat_map(|unit| &unit.functions);
    if !request.invocation.has_relocatable_device_code {
        let has_kernel = functions.any(|it| it.device_role == Some(DeviceRole::Kernel));
        for function in units.iter_mut().flat_map(|unit| &mut unit.functions) {
            function.device_role.take_if(|&mut role| has_kernel && role == DeviceRole::Exported);
        }
    }
    if units.iter().any(has_host_only_code) {
        request.invocation.side = Side::Host;
        for mut unit in parser.answer(&request)? {
            unit.functions.iter_mut().for_each(|function| function.device_role = None);
            units.push(unit);
        }
    }
    Ok(units)
}
