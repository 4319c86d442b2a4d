//! Values against an independent reference. `FLOATTY_SAMPLES=100` draws a hundred times the samples.

mod arithmetic;
#[cfg(feature = "cli")]
mod command;
mod conversion;
mod faults;
#[cfg(feature = "cli")]
mod folding;
mod inspect;
mod recommended;
mod reference;
mod samples;
mod slices;
mod small;
mod small_probes;
#[path = "../support/mod.rs"]
mod support;
mod text;
mod wide;
