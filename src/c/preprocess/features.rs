//! The values of `__has_attribute`, `__has_feature` and related operators.

use super::strip_underscores;
use crate::c::builtins;
use crate::dialect::{Compiler, Dialect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Query {
    Attribute,
    StandardAttribute,
    Declspec,
    Builtin,
    Feature,
    Extension,
    WarningPragma,
    Identifier,
    TriplePart,
    Never,
}

/// The attributes of both compilers.
const ATTRIBUTES: &str = "alias aligned alloc_align alloc_size always_inline artificial assume_aligned \
    cleanup cold common const constructor counted_by deprecated destructor error fallthrough flag_enum \
    flatten format format_arg gnu_inline hot ifunc leaf malloc may_alias mode ms_abi ms_struct musttail naked \
    no_instrument_function no_profile_instrument_function no_sanitize no_sanitize_address \
    no_sanitize_thread no_split_stack no_stack_protector nocommon noinline nonnull nonstring noreturn \
    nothrow packed patchable_function_entry pure retain returns_nonnull returns_twice section sentinel \
    sysv_abi cdecl stdcall fastcall thiscall regparm target target_clones tls_model transparent_union unavailable \
    uninitialized unused used vector_size visibility warn_unused_result warning weak weakref";

const CLANG_ATTRIBUTES: &str = "address_space align_value analyzer_noreturn annotate availability \
    callback capability convergent diagnose_if disable_tail_calls enable_if enum_extensibility \
    ext_vector_type guarded_by internal_linkage min_vector_width minsize no_builtin no_sanitize_memory \
    nodebug noderef noduplicate noescape nomerge not_tail_called optnone overloadable ownership_holds \
    ownership_returns ownership_takes pass_dynamic_object_size pass_object_size preserve_all \
    preserve_most swift_name swiftcall vectorcall weak_import";

const GCC_ATTRIBUTES: &str = "access assume copy designated_init externally_visible fd_arg fd_arg_read \
    fd_arg_write no_icf no_reorder no_sanitize_undefined noclone noinit noipa noplt optimize persistent \
    scalar_storage_order simd stack_protect symver tainted_args warn_if_not_aligned";

const DECLSPECS: &str = "align allocate deprecated dllexport dllimport naked noalias noinline noreturn \
    nothrow restrict selectany thread";

/// Features from C11 on, and extensions before it.
const C11_FEATURES: &str =
    "c_alignas c_alignof c_atomic c_generic_selections c_static_assert c_thread_local";

const FEATURES: &str = "attribute_deprecated_with_message attribute_unavailable_with_message \
    enumerator_attributes tls";

const CLANG_FEATURES: &str = "attribute_analyzer_noreturn attribute_availability \
    attribute_availability_with_message attribute_deprecated_with_replacement attribute_ext_vector_type \
    attribute_overloadable attribute_unused_on_fields c_thread_safety_attributes nullability";

const EXTENSIONS: &str = "gnu_asm_goto_with_outputs";

const CLANG_EXTENSIONS: &str = "c_attributes c_fixed_enum gnu_asm";

/// The keywords that code asks `__is_identifier` about.
const KEYWORDS: &str = "_Alignas _Alignof _Atomic _BitInt _Bool _Complex _Decimal128 _Decimal32 _Decimal64 \
    _ExtInt _Float16 _Generic _Nonnull _Noreturn _Null_unspecified _Nullable _Static_assert _Thread_local \
    __attribute__ __auto_type __bf16 __float128 __fp16 __ibm128 __int128 __typeof__ \
    auto break case char const continue default do double else enum extern float for goto if inline int \
    long register restrict return short signed sizeof static struct switch typedef union unsigned void \
    volatile while";

impl Query {
    pub fn expands_macros(self) -> bool {
        matches!(self, Self::Attribute | Self::StandardAttribute | Self::Declspec)
    }

    pub fn evaluate(self, dialect: &Dialect, operand: &str) -> u32 {
        let name = strip_underscores(operand.as_bytes());
        let is_clang = dialect.compiler() == Compiler::Clang;
        let has = |list: &str| is_listed(list, name);
        let is_feature = || has(FEATURES) || (is_clang && has(CLANG_FEATURES));
        u32::from(match self {
            Self::StandardAttribute => return standard_attribute(dialect, operand),
            Self::Attribute => {
                has(ATTRIBUTES) || has(if is_clang { CLANG_ATTRIBUTES } else { GCC_ATTRIBUTES })
            }
            Self::Declspec => dialect.options().ms_extensions && has(DECLSPECS),
            Self::Builtin => builtins::is_known(dialect, operand.as_bytes()),
            Self::Feature => is_feature() || (dialect.standard().year >= 2011 && has(C11_FEATURES)),
            Self::Extension => {
                is_feature()
                    || has(C11_FEATURES)
                    || has(EXTENSIONS)
                    || (is_clang && has(CLANG_EXTENSIONS))
            }
            Self::WarningPragma => operand.starts_with("\"-W"),
            Self::Identifier => !is_listed(KEYWORDS, operand.as_bytes()),
            Self::TriplePart => is_in_triple(dialect, operand),
            Self::Never => false,
        })
    }
}

fn is_listed(list: &str, name: &[u8]) -> bool {
    let list = list.as_bytes();
    let is_edge = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == b' ');
    memchr::memmem::find_iter(list, name)
        .any(|index| is_edge(list[..index].last()) && is_edge(list.get(index + name.len())))
}

/// The date at which the standard gave an attribute its form, or 1 for one of a compiler's own.
fn standard_attribute(dialect: &Dialect, operand: &str) -> u32 {
    let is_clang = dialect.compiler() == Compiler::Clang;
    if let Some((scope, name)) = operand.split_once("::") {
        let name = strip_underscores(name.trim().as_bytes());
        return u32::from(match strip_underscores(scope.trim().as_bytes()) {
            b"gnu" => is_listed(ATTRIBUTES, name) || (!is_clang && is_listed(GCC_ATTRIBUTES, name)),
            b"clang" | b"_Clang" => is_clang && is_listed(CLANG_ATTRIBUTES, name),
            _ => false,
        });
    }
    let in_clang = match strip_underscores(operand.as_bytes()) {
        b"deprecated" => 201904,
        b"fallthrough" => 201910,
        b"maybe_unused" => 202106,
        b"nodiscard" => 202003,
        b"noreturn" | b"_Noreturn" => 202202,
        b"reproducible" | b"unsequenced" if !is_clang => 202207,
        _ => return 0,
    };
    if is_clang { in_clang } else { 202311 }
}

fn is_in_triple(dialect: &Dialect, name: &str) -> bool {
    fn canonical(part: &str) -> &str {
        match part {
            "arm64" => "aarch64",
            _ if ["darwin", "macos"].iter().any(|os| part.starts_with(os)) => "macos",
            _ => part,
        }
    }
    let name = name.to_ascii_lowercase();
    dialect.target().to_string().split('-').any(|part| canonical(part) == canonical(&name))
}
