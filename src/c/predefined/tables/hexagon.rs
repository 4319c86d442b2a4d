// Recorded from Clang 22 by `tests/tables`. Do not edit.

#[rustfmt::skip]
pub static EXTENSIONS: &[(&str, &str)] = &[
    ("hvx", "__HVX__"),
    ("hvx-ieee-fp", "__HVX_IEEE_FP__"),
];

#[rustfmt::skip]
pub static PROCESSORS: &[(&str, &str)] = &[
    ("hexagonv5", "__HEXAGON_ARCH__=5 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V5__ __QDSP6_ARCH__=5 __QDSP6_V5__"),
    ("hexagonv55", "__HEXAGON_ARCH__=55 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V55__ __QDSP6_ARCH__=55 __QDSP6_V55__"),
    ("hexagonv60", "__HEXAGON_ARCH__=60 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V60__ __QDSP6_ARCH__=60 __QDSP6_V60__"),
    ("hexagonv62", "__HEXAGON_ARCH__=62 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V62__"),
    ("hexagonv65", "__HEXAGON_ARCH__=65 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V65__"),
    ("hexagonv66", "__HEXAGON_ARCH__=66 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V66__"),
    ("hexagonv67", "__HEXAGON_ARCH__=67 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V67__"),
    ("hexagonv67t", "__HEXAGON_ARCH__=67 __HEXAGON_AUDIO__ __HEXAGON_PHYSICAL_SLOTS__=3 __HEXAGON_V67T__"),
    ("hexagonv68", "__HEXAGON_ARCH__=68 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V68__"),
    ("hexagonv69", "__HEXAGON_ARCH__=69 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V69__"),
    ("hexagonv71", "__HEXAGON_ARCH__=71 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V71__"),
    ("hexagonv71t", "__HEXAGON_ARCH__=71 __HEXAGON_AUDIO__ __HEXAGON_PHYSICAL_SLOTS__=3 __HEXAGON_V71T__"),
    ("hexagonv73", "__HEXAGON_ARCH__=73 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V73__"),
    ("hexagonv75", "__HEXAGON_ARCH__=75 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V75__"),
    ("hexagonv79", "__HEXAGON_ARCH__=79 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V79__"),
    ("hexagonv81", "__HEXAGON_ARCH__=81 __HEXAGON_PHYSICAL_SLOTS__=4 __HEXAGON_V81__"),
];
