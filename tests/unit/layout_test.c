/* Where tiles lie in memory, and how large images are. */
#include "tests/support/suite.h"
#include "texsim/layout.h"

START_TEST(tiles_go_by_rows_or_in_morton_squares) {
    texsim_texture_descriptor texture = {.width = 32, .height = 13, .depth = 1};
    static const uint8_t morton[4][8] = {{0, 1, 4, 5, 16, 17, 20, 21},
                                         {2, 3, 6, 7, 18, 19, 22, 23},
                                         {8, 9, 12, 13, 24, 25, 28, 29},
                                         {10, 11, 14, 15, 26, 27, 30, 31}};
    ck_assert_uint_eq(texsim_layout_tiles_log2(&texture), 5);
    ck_assert_uint_eq(texsim_layout_tile_count(&texture), 32);
    for (unsigned y = 0; y < 4; y++)
        for (unsigned x = 0; x < 8; x++) {
            texture.layout = TEXSIM_LAYOUT_MORTON;
            ck_assert_uint_eq(texsim_layout_tile(&texture, 0, 0, x, y), morton[y][x]);
            texture.layout = TEXSIM_LAYOUT_ROW_MAJOR;
            ck_assert_uint_eq(texsim_layout_tile(&texture, 0, 0, x, y), 8 * y + x);
        }
}

static unsigned tiles_along(unsigned size, unsigned level, bool border) {
    return ((size >> level ? size >> level : 1) + 2 * border + 3) / 4;
}

START_TEST(no_two_tiles_of_a_texture_share_a_place) {
    enum { MOST_TILES = 4096 };
    texsim_texture_descriptor texture = {.width = 37,
                                         .height = 16,
                                         .depth = 3,
                                         .target = TEXSIM_TARGET_2D_ARRAY,
                                         .layout = _i % 2,
                                         .border = _i / 2,
                                         .last_level = 5};
    uint64_t count = texsim_layout_tile_count(&texture);
    bool taken[MOST_TILES] = {false};
    ck_assert_uint_le(count, MOST_TILES);
    for (unsigned level = 0; level <= texture.last_level; level++) {
        unsigned columns = tiles_along(texture.width, level, texture.border);
        unsigned rows = tiles_along(texture.height, level, texture.border);
        for (unsigned i = 0; i < columns * rows * texture.depth; i++) {
            uint64_t tile = texsim_layout_tile(&texture, level, i / columns / rows, i % columns,
                                               i / columns % rows);
            ck_assert(tile < count && !taken[tile]);
            taken[tile] = true;
        }
    }
}

START_TEST(an_image_has_the_bytes_of_its_texels_or_of_whole_blocks) {
    ck_assert_uint_eq(texsim_format_image_bytes(TEXSIM_R8, 5, 3, 7), 105);
    ck_assert_uint_eq(texsim_format_image_bytes(TEXSIM_RGBA16F, 5, 3, 7), 840);
    ck_assert_uint_eq(texsim_format_image_bytes(TEXSIM_BC1, 9, 5, 7), 3 * 2 * 7 * 8);
    ck_assert_uint_eq(texsim_format_image_bytes(TEXSIM_BC7, 12, 8, 1), 3 * 2 * 16);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("unit/layout");
    TCase *tests = timed_tcase(suite, "layout", 20);
    tcase_add_test(tests, tiles_go_by_rows_or_in_morton_squares);
    tcase_add_loop_test(tests, no_two_tiles_of_a_texture_share_a_place, 0, 4);
    tcase_add_test(tests, an_image_has_the_bytes_of_its_texels_or_of_whole_blocks);
    return suite;
}
