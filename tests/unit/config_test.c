/* The limits of a configuration and of a request, from both sides of each. */
#include "tb/util/names.h"
#include "tests/support/suite.h"
#include "texsim/unit.h"

#define FIELD(name) offsetof(texsim_config, name)

static const struct {
    size_t field;
    uint32_t allowed[2], refused[3];
    const char *complaint;
} limits[] = {
    {FIELD(ways), {1, 16}, {0, 17, 32}, "16 ways"},
    {FIELD(banks), {1, 16}, {0, 3, 32}, "16 banks"},
    {FIELD(cache_bytes), {1024, 2048}, {0, 1025, 3072}, "a power of two"},
    {FIELD(cache_bytes), {2 << 20, 4 << 20}, {8 << 20, 16 << 20, 1U << 31}, "4 MiB"},
    {FIELD(policy), {0, 3}, {4, 5, UINT32_MAX}, "policy"},
    {FIELD(fifo_depth), {1, 4096}, {0, 4097, UINT32_MAX}, "FIFO"},
    {FIELD(miss_depth), {1, 4096}, {0, 4097, UINT32_MAX}, "miss queue"},
    {FIELD(raw_beats), {1, 64}, {0, 65, UINT32_MAX}, "raw buffer"},
    {FIELD(bus_bytes), {4, 128}, {2, 24, 256}, "bus width"},
    {FIELD(features),
     {0, TEXSIM_ALL_FEATURES},
     {TEXSIM_ALL_FEATURES + 1, 1U << 31, UINT32_MAX},
     "feature"},
    {FIELD(slots), {1, 8}, {3, 6, 16}, "8 slots"},
    {FIELD(max_size), {16, 16384}, {8, 2000, 32768}, "largest texture"},
    {FIELD(address_bits), {16, 40}, {1, 15, 41}, "an address"},
    {FIELD(counter_bits), {8, 48}, {1, 7, 49}, "a counter"},
};

static texsim_config default_but(size_t field, uint32_t value) {
    texsim_config config = texsim_config_default();
    memcpy((char *)&config + field, &value, sizeof value);
    return config;
}

START_TEST(a_unit_is_made_up_to_each_limit_and_not_beyond) {
    for (int i = 0; i < 2; i++) {
        texsim_config config = default_but(limits[_i].field, limits[_i].allowed[i]);
        texsim_unit *unit = texsim_unit_create(&config);
        ck_assert_ptr_nonnull(unit);
        texsim_unit_destroy(unit);
    }
    for (int i = 0; i < 3; i++) {
        texsim_config config = default_but(limits[_i].field, limits[_i].refused[i]);
        const char *complaint = texsim_config_check(&config);
        ck_assert(complaint && strstr(complaint, limits[_i].complaint));
        ck_assert_ptr_null(texsim_unit_create(&config));
    }
}

START_TEST(the_default_is_the_documented_one) {
    const texsim_config config = texsim_config_default();
    const texsim_config documented = {
        16384, 4, 4, TEXSIM_POLICY_LRU, 128, 64, 16, 32, TEXSIM_ALL_FEATURES, 4, 16384, 40, 48};
    ck_assert_mem_eq(&config, &documented, sizeof config);
}

START_TEST(a_zero_width_or_bound_stands_for_the_default) {
    const texsim_config usual = texsim_config_default();
    texsim_config config = usual;
    config.slots = config.max_size = config.address_bits = config.counter_bits = 0;
    ck_assert_ptr_null(texsim_config_check(&config));
    config = texsim_config_complete(&config);
    ck_assert_mem_eq(&config, &usual, sizeof config);
}

START_TEST(twins_need_a_bank_each) {
    texsim_config config = default_but(FIELD(slots), 8);
    config.banks = 2;
    ck_assert_ptr_null(texsim_config_check(&config));
    config.banks = 1;
    ck_assert_ptr_nonnull(strstr(texsim_config_check(&config), "2 banks"));
}

static const struct {
    texsim_target target;
    texsim_quad quad;
    const char *complaint; /* or NULL */
} requests[] = {
    {TEXSIM_TARGET_2D, {.mask = 15, .component = 3, .lod_source = TEXSIM_LOD_GRADIENTS}, NULL},
    {TEXSIM_TARGET_3D, {.op = TEXSIM_OP_FETCH, .offset = {-32, 31, 31}}, NULL},
    {TEXSIM_TARGET_CUBE, {.op = TEXSIM_OP_GATHER, .compare = true}, NULL},
    {TEXSIM_TARGET_2D, {.op = 4}, "unknown"},
    {TEXSIM_TARGET_2D, {.lod_source = 3}, "unknown"},
    {TEXSIM_TARGET_2D, {.mask = 16}, "mask"},
    {TEXSIM_TARGET_2D, {.component = 4}, "component"},
    {TEXSIM_TARGET_3D, {.offset = {-33, 0, 0}}, "-32 to 31"},
    {TEXSIM_TARGET_3D, {.offset = {0, 32, 0}}, "-32 to 31"},
    {TEXSIM_TARGET_3D, {.offset = {0, 0, 32}}, "-32 to 31"},
    {TEXSIM_TARGET_2D, {.lanes[2].offset = {32}}, NULL},
    {TEXSIM_TARGET_2D, {.per_lane = true, .lanes[2].offset = {32}}, "-32 to 31"},
    {TEXSIM_TARGET_2D_ARRAY, {.op = TEXSIM_OP_FETCH, .sample = 15}, NULL},
    {TEXSIM_TARGET_2D_ARRAY, {.op = TEXSIM_OP_FETCH, .sample = 16}, "0 to 15"},
    {TEXSIM_TARGET_2D_ARRAY, {.sample = 1}, "takes a sample"},
    {TEXSIM_TARGET_2D,
     {.op = TEXSIM_OP_FETCH, .per_lane = true, .lanes[0].sample = 1},
     "takes a sample"},
    {TEXSIM_TARGET_CUBE_ARRAY, {.offset = {1, 0, 0}}, "no offset"},
    {TEXSIM_TARGET_1D, {.op = TEXSIM_OP_GATHER}, "gather"},
    {TEXSIM_TARGET_3D, {.op = TEXSIM_OP_GATHER}, "gather"},
    {TEXSIM_TARGET_CUBE, {.op = TEXSIM_OP_FETCH}, "no fetch"},
    {TEXSIM_TARGET_2D, {.op = TEXSIM_OP_FETCH, .compare = true}, "reference"},
};

START_TEST(an_instruction_that_does_not_exist_is_refused_with_its_cause) {
    texsim_texture_descriptor texture = {.target = requests[_i].target};
    const char *complaint = texsim_request_check(&texture, &requests[_i].quad);
    if (requests[_i].complaint)
        ck_assert(complaint && strstr(complaint, requests[_i].complaint));
    else
        ck_assert_pstr_eq(complaint, NULL);
}

#define ANISOTROPIC .sampler.max_anisotropy_log2 = 1, .sampler.min_linear = true
#define IN_PLACE .swizzle = {0, 1, 2, 3}

static const struct {
    uint32_t features;
    texsim_request request;
} needs[] = {
    {0, {.texture = {IN_PLACE}}},
    {0, {.texture = {.swizzle = {TEXSIM_SWIZZLE_ZERO, 1, 2, TEXSIM_SWIZZLE_ONE}}}},
    {0, {.texture = {IN_PLACE}, .sampler = {.max_anisotropy_log2 = 1}}},
    {0, {.texture = {IN_PLACE}, ANISOTROPIC, .quad = {.lod_source = TEXSIM_LOD_EXPLICIT}}},
    {TEXSIM_FEATURE_ANISOTROPY, {.texture = {IN_PLACE}, ANISOTROPIC}},
    {TEXSIM_FEATURE_GATHER, {.texture = {IN_PLACE}, ANISOTROPIC, .quad = {.op = TEXSIM_OP_GATHER}}},
    {TEXSIM_FEATURE_SWIZZLE, {.texture = {.swizzle = {TEXSIM_SWIZZLE_A, 1, 2, 3}}}},
    {TEXSIM_FEATURE_CUBE | TEXSIM_FEATURE_ARRAY | TEXSIM_FEATURE_SRGB | TEXSIM_FEATURE_BC7,
     {.texture = {IN_PLACE, .target = TEXSIM_TARGET_CUBE_ARRAY, .format = TEXSIM_BC7, .srgb = 1}}},
    {TEXSIM_FEATURE_VOLUME | TEXSIM_FEATURE_BORDER_TEXELS | TEXSIM_FEATURE_FETCH,
     {.texture = {IN_PLACE, .target = TEXSIM_TARGET_3D, .border = true},
      .quad = {.op = TEXSIM_OP_FETCH}}},
    {TEXSIM_FEATURE_GRADIENTS | TEXSIM_FEATURE_OFFSET | TEXSIM_FEATURE_COMPARE,
     {.texture = {IN_PLACE},
      .quad = {.lod_source = TEXSIM_LOD_GRADIENTS, .offset = {0, 0, 1}, .compare = true}}},
    {TEXSIM_FEATURE_OFFSET, {.texture = {IN_PLACE}, .quad = {.offset = {-8, 7}}}},
    {TEXSIM_FEATURE_OFFSET | TEXSIM_FEATURE_FAR_OFFSET,
     {.texture = {IN_PLACE}, .quad = {.offset = {-9}}}},
    {TEXSIM_FEATURE_OFFSET | TEXSIM_FEATURE_FAR_OFFSET | TEXSIM_FEATURE_PER_LANE,
     {.texture = {IN_PLACE}, .quad = {.per_lane = true, .lanes[2].offset = {0, 8}}}},
    {0, {.texture = {IN_PLACE}, .quad = {.lanes[0] = {.offset = {8}, .sample = 1}}}},
    {TEXSIM_FEATURE_CUBE | TEXSIM_FEATURE_GRADIENTS | TEXSIM_FEATURE_PER_LANE,
     {.texture = {IN_PLACE, .target = TEXSIM_TARGET_CUBE},
      .quad = {.lod_source = TEXSIM_LOD_GRADIENTS}}},
    {TEXSIM_FEATURE_MULTISAMPLE, {.texture = {IN_PLACE, .samples_log2 = 1}}},
    {TEXSIM_FEATURE_MULTISAMPLE, {.texture = {IN_PLACE}, .quad = {.sample = 1}}},
    {0, {.texture = {IN_PLACE}, .sampler = {.wrap = {TEXSIM_WRAP_CLAMP}, .seams = true}}},
    {TEXSIM_FEATURE_MIRROR_CLAMP,
     {.texture = {IN_PLACE}, .sampler = {.wrap[2] = TEXSIM_WRAP_MIRROR_CLAMP_TO_BORDER}}},
    {TEXSIM_FEATURE_CUBE | TEXSIM_FEATURE_SEAMS,
     {.texture = {IN_PLACE, .target = TEXSIM_TARGET_CUBE},
      .sampler = {.seams = true, .unnormalized = true}}},
    {TEXSIM_FEATURE_UNNORMALIZED,
     {.texture = {IN_PLACE}, ANISOTROPIC, .sampler.unnormalized = true}},
    {TEXSIM_FEATURE_REDUCTION,
     {.texture = {IN_PLACE}, ANISOTROPIC, .sampler.reduction = TEXSIM_REDUCE_MIN}},
    {TEXSIM_FEATURE_INTEGER, {.texture = {IN_PLACE, .format = TEXSIM_R8UI}, ANISOTROPIC}},
    {TEXSIM_FEATURE_LOD_QUERY | TEXSIM_FEATURE_ANISOTROPY,
     {.texture = {IN_PLACE}, ANISOTROPIC, .quad = {.op = TEXSIM_OP_LOD}}},
};

/* These textures are incomplete, which excuses nothing: the RTL would report another LOD. */
START_TEST(a_request_needs_exactly_the_features_that_it_uses) {
    const texsim_request *request = &needs[_i].request;
    ck_assert_uint_eq(texsim_request_features(&request->texture, &request->sampler, &request->quad),
                      needs[_i].features);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("unit/config");
    TCase *tests = timed_tcase(suite, "limits", 20);
    tcase_add_loop_test(tests, a_unit_is_made_up_to_each_limit_and_not_beyond, 0, COUNT_OF(limits));
    tcase_add_test(tests, the_default_is_the_documented_one);
    tcase_add_test(tests, a_zero_width_or_bound_stands_for_the_default);
    tcase_add_test(tests, twins_need_a_bank_each);
    tcase_add_loop_test(tests, an_instruction_that_does_not_exist_is_refused_with_its_cause, 0,
                        COUNT_OF(requests));
    tcase_add_loop_test(tests, a_request_needs_exactly_the_features_that_it_uses, 0,
                        COUNT_OF(needs));
    return suite;
}
