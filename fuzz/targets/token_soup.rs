//! The properties of `source`, on sequences of the words and phrases that the front end knows.

#![no_main]

use floatty::c::ExpressionParser;
use floatty_fuzz::{check, dialect};

/// Each byte of the input chooses one. `¶` is a line end, and `·` a space.
const PHRASES: &str = r##"
    ( ) [ ] { } ( ) { } ; ; , , . -> ... : :: ? + - * / % & | ^ ~ ! < > == && || << >> ++ = = += *= <<=
    a b c f d i p s v t T M N x a b f d i
    0 1 2 -1 64 65536 2147483647 4294967296 0x7fffffffffffffff 0xffffffffffffffff 1wb 'a' L'\xffff'
    0.5 0.1f 1e999 1.0L 1.0f16 1.0q 2.0i 0x1p-1074 1.0h "" "%f" "%*2$Ld%n" L"%ls" u8"é"
    void char short int long unsigned float double _Bool _Complex _Float16 __fp16 __bf16 __float128
    __int128 _Float32 _Decimal64 _BitInt( half float4 half3 vector< __builtin_va_list
    const volatile _Atomic typedef static extern auto constexpr __auto_type __kernel __global
    struct union enum struct·S union·U enum·E enum·E· typeof( sizeof _Alignof( _Alignas( _Countof
    if( else for( while( do switch( case default: goto return break; asm( __label__ ({ })
    _Generic( _Static_assert( __real__ __imag__ __extension__ nullptr true static_cast< [[ ]]
    __attribute__(( )) vector_size( ext_vector_type( aligned( packed mode(DF) mode(V4SF) overloadable
    format(printf,1,2) transparent_union __declspec(align( .xy .s01 .hi
    __builtin_offsetof( __builtin_va_arg( __builtin_choose_expr( __builtin_types_compatible_p(
    __builtin_shufflevector( __builtin_convertvector( __builtin_complex( __builtin_constant_p(
    __builtin_bit_cast( __builtin_tgmath( __builtin_nan( __builtin_inf() __builtin_clz( __builtin_isnan(
    __builtin_strlen( __builtin_fabs( __builtin_expect( __atomic_load_n( sin( pow( printf( scanf(
    ¶ ¶ \¶ ¶#define·M ¶#define·M(x) ¶#define·N(...) ¶#undef·M¶ ¶#if ¶#ifdef ¶#elif ¶#else¶ ¶#endif¶
    ¶#line ¶#error ¶#pragma·pack( ¶#include·<stddef.h>¶ ¶#pragma·push_macro("M")¶ _Pragma(
    ¶#pragma·GCC·diagnostic·pop¶ # ## __VA_ARGS__ __VA_OPT__( defined __LINE__ __has_include( /* */ //
    float·f; double·d; int·i; char·*p; struct·S{float·a;int·b:3;char·c[2];}s; typedef·float·T;
    float·v·__attribute__((vector_size(16))); float·t[4]; void·g(float·f,double·d,int·i,int*p){
    int·printf(const·char*,...); double·sin(double);float·sinf(float);
"##;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    static LIST: std::sync::LazyLock<Vec<String>> = std::sync::LazyLock::new(|| {
        let spell = |phrase: &str| phrase.replace('¶', "\n").replace('·', " ") + " ";
        let list: Vec<_> = PHRASES.split_whitespace().map(spell).collect();
        assert!(list.len() <= 256, "a byte cannot choose among {} phrases", list.len());
        list
    });
    let [choice, indices @ ..] = input else { return };
    let source: String =
        indices.iter().map(|&index| &*LIST[usize::from(index) % LIST.len()]).collect();
    check::assert_properties(source.as_bytes(), &[check::configuration(*choice)]);
    check::assert_query_is_stateless(&mut ExpressionParser::new(dialect(*choice)), &source);
});
