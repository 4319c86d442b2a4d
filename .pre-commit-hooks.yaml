- id: floatty
  name: floatty
  description: Find floating-point promotions and conversions in C source
  entry: floatty check --force-exclude
  language: rust
  files: \.(c|cl)$
  # One run merges the findings of shared headers, and has threads of its own.
  require_serial: true
