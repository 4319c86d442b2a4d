//! The promotion rules against Clang and GCC, against their specification, and as properties.

#[path = "../support/mod.rs"]
mod support;

#[cfg(feature = "cli")]
mod cases;
#[cfg(feature = "cli")]
mod clang;
#[cfg(feature = "cli")]
mod compare;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "the properties use a part of it"))]
mod dialects;
#[cfg(feature = "cli")]
mod exclusions;
#[cfg(feature = "cli")]
mod forms;
#[cfg(feature = "cli")]
mod gcc;
#[cfg(feature = "cli")]
mod nested;
#[cfg(feature = "cli")]
mod oracle;
mod properties;
#[cfg(feature = "cli")]
mod recording;
#[cfg(feature = "cli")]
mod spec;
