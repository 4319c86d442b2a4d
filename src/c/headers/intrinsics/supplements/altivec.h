#ifndef __ALTIVEC__
#error "the AltiVec intrinsics need a PowerPC target that has them"
#endif
/* The result has the type of the operands, as for `vec_sld`. */
#define vec_xxpermdi(a, b, selector) vec_sld(a, b, selector)
#define vec_xxsldwi(a, b, count) vec_sld(a, b, count)
