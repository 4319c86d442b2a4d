//! Empty: the package exists for the static library that its dependency builds.
