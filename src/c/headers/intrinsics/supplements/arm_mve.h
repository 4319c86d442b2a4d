#if !__ARM_FEATURE_MVE
#error "the MVE intrinsics need a core with Helium"
#endif
