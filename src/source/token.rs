//! Tokens.

use super::{Interner, Location, Symbol};

/// Identifies the pragma settings in force at a token. The default is the state before any pragma.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct PragmaState(pub(crate) u16);

/// A preprocessing token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Token {
    /// What kind of token it is.
    pub kind: TokenKind,
    pub(crate) flags: u8,
    /// The `#pragma` settings in force.
    pub pragmas: PragmaState,
    /// The whole spelling, without line splices. Empty for a punctuator.
    pub symbol: Symbol,
    /// Where it came from.
    pub location: Location,
}

const _: () = assert!(size_of::<Token>() == 16);

impl Token {
    /// White space comes before the token.
    pub(crate) const SPACED: u8 = 1;
    /// The token named a macro that was being expanded, so it is never expanded.
    pub(crate) const NO_EXPAND: u8 = 2;

    /// Whether white space or a comment comes before the token.
    pub(crate) fn is_spaced(self) -> bool {
        self.flags & Self::SPACED != 0
    }

    pub(crate) fn set_spaced(&mut self, spaced: bool) {
        self.flags = self.flags & !Self::SPACED | u8::from(spaced);
    }

    /// The token's text. A digraph is spelled as the punctuator that it stands for.
    pub fn spelling(self, names: &Interner) -> &[u8] {
        match self.symbol {
            Symbol::EMPTY => self.kind.spelling().as_bytes(),
            symbol => names.bytes(symbol),
        }
    }
}

macro_rules! token_kinds {
    ($($punctuator:ident $spelling:literal)*) => {
        /// The kind of a token.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[repr(u8)]
        pub enum TokenKind {
            /// The end of the input.
            #[default]
            Eof,
            /// An identifier or keyword.
            Identifier,
            /// A preprocessing number.
            Number,
            /// A character constant.
            Character,
            /// A string literal.
            String,
            /// A stray character, or a literal that is missing its closing quote.
            Other,
            $(#[doc = concat!("`", $spelling, "`")] $punctuator,)*
        }

        impl TokenKind {
            /// A punctuator's text, or a description of any other kind.
            pub fn spelling(self) -> &'static str {
                match self {
                    Self::Eof => "the end of the input",
                    Self::Identifier => "an identifier",
                    Self::Number => "a number",
                    Self::Character => "a character constant",
                    Self::String => "a string literal",
                    Self::Other => "a stray character",
                    $(Self::$punctuator => $spelling,)*
                }
            }
        }
    };
}

token_kinds! {
    LParen "(" RParen ")" LBracket "[" RBracket "]" LBrace "{" RBrace "}"
    Dot "." Arrow "->" Ellipsis "..." Comma "," Semicolon ";" Colon ":" ColonColon "::" Question "?"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" Amp "&" Pipe "|" Caret "^" Tilde "~" Bang "!"
    Less "<" Greater ">" LessEq "<=" GreaterEq ">=" EqEq "==" BangEq "!=" AmpAmp "&&" PipePipe "||"
    Shl "<<" Shr ">>" PlusPlus "++" MinusMinus "--"
    Eq "=" PlusEq "+=" MinusEq "-=" StarEq "*=" SlashEq "/=" PercentEq "%="
    AmpEq "&=" PipeEq "|=" CaretEq "^=" ShlEq "<<=" ShrEq ">>=" Hash "#" HashHash "##"
}

impl TokenKind {
    /// Whether tokens of this kind keep their spelling in [`Token::symbol`].
    pub(crate) fn has_symbol(self) -> bool {
        matches!(
            self,
            Self::Identifier | Self::Number | Self::Character | Self::String | Self::Other
        )
    }
}
