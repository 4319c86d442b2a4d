typedef union {
    struct cmse_address_info {
        unsigned mpu_region : 8, sau_region : 8, mpu_region_valid : 1, sau_region_valid : 1;
        unsigned read_ok : 1, readwrite_ok : 1, nonsecure_read_ok : 1, nonsecure_readwrite_ok : 1;
        unsigned secure : 1, idau_region_valid : 1, idau_region : 8;
    } flags;
    unsigned value;
} cmse_address_info_t;
#define cmse_check_pointed_object(p, flags) ((__typeof__(p))cmse_check_address_range((p), sizeof(*(p)), (flags)))
#define cmse_nsfptr_create(p) ((__typeof__(p))((uintptr_t)(p) & ~(uintptr_t)1))
#define cmse_is_nsfptr(p) (!((uintptr_t)(p) & 1))
