/* Encoding ASTC through astcenc, and the cache of its results. */
#include "tb/input/encode/astcenc.h"
#include "tb/util/text.h"
#include "tb/util/threads.h"
#include "tests/cli/program.h"
#include "tests/encode/scenery.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

enum { IMAGES = 3, MOST_BLOCKS = 64 };

static const tex_astc_format six_by_five = {6, 5, TEX_ASTC_LDR};

typedef struct batch {
    encode_image images[IMAGES];
    uint8_t blocks[IMAGES][MOST_BLOCKS * TEX_ASTC_BLOCK_BYTES];
} batch;

/* Sizes that end inside a block, as a chain of levels has them. */
static batch *create_batch(uint64_t seed) {
    static const uint32_t sizes[IMAGES][2] = {{37, 22}, {18, 11}, {1, 1}};
    batch *self = scratch_keep(calloc(1, sizeof *self));
    for (int i = 0; i < IMAGES; i++)
        self->images[i] = (encode_image){
            sizes[i][0], sizes[i][1],
            scratch_keep(scenery_create(sizes[i][0], sizes[i][1], seed + i)), self->blocks[i]};
    return self;
}

static batch *encoded(tex_astc_format format, uint64_t seed) {
    error err;
    batch *self = create_batch(seed);
    require(astcenc_encode(format, self->images, IMAGES, &err), &err);
    return self;
}

/* Puts a script of that name before the real astcenc, and gives the test an empty cache. */
static void stand_in_for_astcenc(const char *before_encoding) {
    const char *real = succeed("command -v astcenc | tr -d '\\n'");
    scratch_write_text("bin/astcenc", scratch_keep(text_format(
                                          "#!/bin/sh\n[ $1 = -version ] || %s\nexec %s \"$@\"\n",
                                          before_encoding, real)));
    succeed("chmod +x bin/astcenc");
    const char *here = scratch_keep(realpath(".", NULL));
    setenv("HERE", here, 1);
    setenv("PATH", scratch_keep(text_format("%s/bin:%s", here, getenv("PATH"))), 1);
    setenv("TEXSIM_CACHE", "cache", 1);
}

#define COUNT_RUNS "echo >>\"$HERE/runs\""

START_TEST(each_image_gets_its_own_blocks) {
    setenv("TEXSIM_CACHE", "cache", 1);
    batch *all = encoded(six_by_five, 1);
    for (const encode_image *image = all->images; image < all->images + IMAGES; image++) {
        double sum = 0;
        for (uint32_t i = 0; i < image->width * image->height; i++) {
            uint32_t x = i % image->width, y = i / image->width, words[6 * 5];
            size_t index = y / 5 * howmany(image->width, 6) + x / 6;
            tex_astc_block block;
            tex_astc_parse(six_by_five, image->blocks + index * TEX_ASTC_BLOCK_BYTES, &block);
            tex_astc_decode(&block, words);
            uint32_t word = words[y % 5 * 6 + x % 6];
            for (int channel = 0; channel < 4; channel++)
                sum += pow((uint8_t)(word >> 8 * channel) - image->texels[4 * i + channel], 2);
        }
        ck_assert_double_lt(sqrt(sum / (4 * image->width * image->height)), 6);
    }
}

START_TEST(the_same_texels_are_encoded_once) {
    stand_in_for_astcenc(COUNT_RUNS);
    ck_assert_mem_eq(encoded(six_by_five, 1)->blocks, encoded(six_by_five, 1)->blocks,
                     sizeof(batch){0}.blocks);
    ck_assert_uint_eq(scratch_read("runs").size, 1);
    encoded(six_by_five, 2);
    encoded((tex_astc_format){6, 5, TEX_ASTC_SRGB}, 1);
    ck_assert_uint_eq(scratch_read("runs").size, 3);
    ck_assert_str_eq(succeed("ls -A cache/astc | wc -l"), "3\n");
}

static void encode_in_thread(void *context) {
    uint8_t blocks[MOST_BLOCKS * TEX_ASTC_BLOCK_BYTES];
    encode_image image = *(const encode_image *)context;
    image.blocks = blocks;
    error err;
    require(astcenc_encode(six_by_five, &image, 1, &err), &err);
}

START_TEST(those_who_ask_together_wait_for_one_run) {
    stand_in_for_astcenc("{ sleep 0.3; " COUNT_RUNS "; }");
    run_on_threads(4, encode_in_thread, create_batch(1)->images);
    ck_assert_uint_eq(scratch_read("runs").size, 1);
}

START_TEST(a_result_that_was_cut_short_is_made_again) {
    setenv("TEXSIM_CACHE", "cache", 1);
    batch *first = encoded(six_by_five, 1);
    succeed("truncate --size 100 cache/astc/*");
    ck_assert_mem_eq(encoded(six_by_five, 1)->blocks, first->blocks, sizeof first->blocks);
}

START_TEST(a_failure_is_quoted_and_leaves_nothing) {
    stand_in_for_astcenc("{ echo ERROR: no luck; exit 1; }");
    error err;
    ck_assert(!astcenc_encode(six_by_five, create_batch(1)->images, IMAGES, &err));
    ck_assert_str_eq(err.text, "astcenc failed: ERROR: no luck");
    ck_assert_str_eq(succeed("ls -A cache/astc"), "");
}

START_TEST(a_missing_program_is_named) {
    error err;
    require(astcenc_check(&err), &err);
    setenv("PATH", "/nonexistent", 1);
    ck_assert(!astcenc_check(&err));
    assert_contains(err.text, "needs Arm's astcenc");
}

Suite *test_suite(void) {
    Suite *suite = suite_create("encode/astcenc");
    TCase *tests = scratch_tcase(suite, "astcenc");
    tcase_add_test(tests, each_image_gets_its_own_blocks);
    tcase_add_test(tests, the_same_texels_are_encoded_once);
    tcase_add_test(tests, those_who_ask_together_wait_for_one_run);
    tcase_add_test(tests, a_result_that_was_cut_short_is_made_again);
    tcase_add_test(tests, a_failure_is_quoted_and_leaves_nothing);
    tcase_add_test(tests, a_missing_program_is_named);
    return suite;
}
