//! Spellings as small numbers.

use std::borrow::Cow;
use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};

/// An interned spelling. Symbols are numbered densely from zero, so they can index a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symbol(u32);

impl Symbol {
    /// The empty spelling.
    pub const EMPTY: Self = Self(0);

    /// The symbol's number.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Gives each distinct spelling one [`Symbol`].
#[derive(Debug)]
pub struct Interner {
    /// Most spellings fit in a key, which is found without a look at `text`.
    short: FxHashMap<Key, Symbol>,
    long: HashTable<Entry>,
    text: Vec<u8>,
    /// Symbol `n` is `text[bounds[n]..bounds[n + 1]]`.
    bounds: Vec<usize>,
}

/// A spelling of up to fifteen bytes, padded with zeros, and then its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Key(u64, u64);

impl Key {
    /// The key of the first `length` bytes of `chunk`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn new(chunk: &[u8; 16], length: usize) -> Self {
        let bits = u128::from_le_bytes(*chunk) & ((1 << (8 * length)) - 1);
        Self(bits as u64, (bits >> 64) as u64 | (length as u64) << 56)
    }

    fn from_spelling(spelling: &[u8]) -> Option<Self> {
        // Copying to a buffer would stall the load that follows.
        let bits = || spelling.iter().rfold(0, |bits, &byte| bits << 8 | u128::from(byte));
        (spelling.len() < 16).then(|| Self::new(&bits().to_le_bytes(), spelling.len()))
    }
}

#[derive(Debug)]
struct Entry {
    hash: u32,
    symbol: Symbol,
}

impl Interner {
    /// An interner that contains only [`Symbol::EMPTY`].
    pub fn new() -> Self {
        let mut names = Self {
            short: FxHashMap::default(),
            long: HashTable::new(),
            text: Vec::new(),
            bounds: vec![0],
        };
        names.intern(b"");
        names
    }

    /// The symbol for `spelling`.
    #[inline]
    pub fn intern(&mut self, spelling: &[u8]) -> Symbol {
        self.get(spelling).unwrap_or_else(|| self.insert(spelling))
    }

    /// The symbol for the first `length` bytes of `text`, which is quicker than cutting them out.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn intern_prefix(&mut self, text: &[u8], length: usize) -> Symbol {
        match text.first_chunk() {
            Some(chunk) if length < 16 => {
                let known = self.short.get(&Key::new(chunk, length)).copied();
                known.unwrap_or_else(|| self.insert(&text[..length]))
            }
            _ => self.intern(&text[..length]),
        }
    }

    /// The symbol for `spelling`, if it has one already.
    #[inline]
    pub fn get(&self, spelling: &[u8]) -> Option<Symbol> {
        if let Some(key) = Key::from_spelling(spelling) {
            return self.short.get(&key).copied();
        }
        let matches = |entry: &Entry| self.bytes(entry.symbol) == spelling;
        self.long.find(widen(hash(spelling)), matches).map(|entry| entry.symbol)
    }

    #[inline(never)]
    fn insert(&mut self, spelling: &[u8]) -> Symbol {
        let symbol = Symbol(self.len() as u32);
        self.text.extend_from_slice(spelling);
        self.bounds.push(self.text.len());
        if let Some(key) = Key::from_spelling(spelling) {
            self.short.insert(key, symbol);
        } else {
            let hash = hash(spelling);
            self.long.insert_unique(widen(hash), Entry { hash, symbol }, |entry| widen(entry.hash));
        }
        symbol
    }

    /// The spelling of `symbol`.
    #[inline]
    pub fn bytes(&self, symbol: Symbol) -> &[u8] {
        &self.text[self.bounds[symbol.index()]..self.bounds[symbol.index() + 1]]
    }

    /// The spelling of `symbol`, for display.
    pub fn text(&self, symbol: Symbol) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes(symbol))
    }

    /// How many symbols there are.
    pub fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    /// The approximate memory usage, in bytes.
    pub(super) fn memory_usage(&self) -> usize {
        self.text.len() + 48 * self.len()
    }
}

impl Default for Interner {
    fn default() -> Self {
        Self::new()
    }
}

#[inline]
fn hash(spelling: &[u8]) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(spelling);
    hasher.finish() as u32
}

/// The table picks a bucket by the low bits and tells entries apart by the high ones.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}
