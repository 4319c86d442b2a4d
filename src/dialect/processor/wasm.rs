//! WebAssembly's proposals, and the names for sets of them.

use super::extensions::FeatureTable;
use super::tables::wasm;
use super::{FPU, Processor, ProcessorFlagReader};
use crate::dialect::Feature::Vector;

static WASM: FeatureTable = FeatureTable {
    extensions: wasm::EXTENSIONS,
    processors: wasm::PROCESSORS,
    gcc_processors: &[],
    features: &[("simd128", &[Vector])],
};

pub(super) fn resolve(reader: &mut ProcessorFlagReader) -> Processor {
    let flags = reader.driver.flags;
    let named = reader.read("-mcpu=", |name| WASM.find_processor(name));
    let mut extensions = named.unwrap_or_else(|| WASM.get_processor("generic"));
    if flags.has("-pthread") {
        extensions.add("atomics bulk-memory mutable-globals sign-ext");
    }
    for (name, is_on) in flags.machine_switches() {
        extensions.switch(name, is_on);
    }
    Processor { features: extensions.features() | FPU, ..extensions.into() }
}
