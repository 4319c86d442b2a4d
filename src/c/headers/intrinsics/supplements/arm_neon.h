#ifndef __ARM_FP
#error "the NEON intrinsics need an Arm target with floating-point hardware"
#endif
