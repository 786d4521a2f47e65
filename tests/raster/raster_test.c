#include "tb/util/random.h"
#include "tests/support/suite.h"
#include "texsim/raster.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE = 64, MAX_QUADS = SIZE * SIZE / 4, ORDERS = 3 };

/* A frame that counts the hits on each pixel, and keeps the last triangle's quads. */
typedef struct canvas {
    texsim_raster *raster;
    texsim_raster_state state;
    int width, height;
    int hits[SIZE][SIZE];
    texsim_raster_quad quads[MAX_QUADS];
    int quad_count;
    uint8_t kept_lanes;
} canvas;

static void record_one(canvas *c, texsim_raster_quad *quad) {
    if (!quad->mask || quad->x % 2 || quad->y % 2 || c->quad_count == MAX_QUADS)
        ck_abort_msg("bad quad at %d, %d", quad->x, quad->y);
    for (int lane = 0; lane < 4; lane++) {
        int x = quad->x + lane % 2, y = quad->y + lane / 2;
        if (!(quad->mask >> lane & 1))
            continue;
        if (x >= c->width || y >= c->height)
            ck_abort_msg("pixel %d, %d is outside the frame", x, y);
        c->hits[y][x]++;
    }
    c->quads[c->quad_count++] = *quad;
    quad->mask &= c->kept_lanes;
}

static void record(void *context, texsim_raster_quad *quads, size_t count) {
    if (count < 1 || count > TEXSIM_RASTER_MAX_BATCH)
        ck_abort_msg("a batch of %zu quads", count);
    for (size_t i = 0; i < count; i++)
        record_one(context, &quads[i]);
}

static canvas *open_canvas(int width, int height) {
    canvas *c = calloc(1, sizeof *c);
    c->raster = texsim_raster_create(width, height);
    c->state = (texsim_raster_state){.attribute_count = 2, .on_quads = record, .context = c};
    c->width = width;
    c->height = height;
    c->kept_lanes = 15;
    return c;
}

static void close_canvas(canvas *c) {
    texsim_raster_destroy(c->raster);
    free(c);
}

static void draw(canvas *c, texsim_raster_vertex v0, texsim_raster_vertex v1,
                 texsim_raster_vertex v2) {
    c->quad_count = 0;
    texsim_raster_triangle(c->raster, &c->state, &v0, &v1, &v2);
}

/* Returns the hits so far, and forgets them. */
static int take_hits(canvas *c) {
    int total = 0;
    for (int i = 0; i < SIZE * SIZE; i++)
        total += c->hits[i / SIZE][i % SIZE];
    memset(c->hits, 0, sizeof c->hits);
    return total;
}

static texsim_raster_vertex at_pixel(double x, double y, double z) {
    return (texsim_raster_vertex){.position = {2 * x / SIZE - 1, 1 - 2 * y / SIZE, z, 1}};
}

/* A 90-degree camera at the origin that looks along +z, and sees from NEAR to FAR. */
#define NEAR 0.5
#define FAR 6.0
static texsim_raster_vertex in_view(const double p[3]) {
    double z = (p[2] * (FAR + NEAR) - 2 * FAR * NEAR) / (FAR - NEAR);
    return (texsim_raster_vertex){.position = {p[0], p[1], z, p[2]}, .attributes = {p[0], p[2]}};
}

static double uniform(uint64_t *seed, double low, double high) {
    return low + (high - low) * random_unit(seed);
}

static void draw_random(canvas *c, uint64_t seed, double corners[3][3]) {
    for (int i = 0; i < 9; i++)
        corners[i / 3][i % 3] = i % 3 == 2 ? uniform(&seed, -3, 8) : uniform(&seed, -5, 5);
    draw(c, in_view(corners[0]), in_view(corners[1]), in_view(corners[2]));
}

static double triple(const double a[3], const double b[3], const double c[3]) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* Casts the ray through a point of the frame at the triangle's plane. */
static bool ray_hits(double corners[3][3], double x, double y, double hit[3]) {
    double ray[3] = {2 * x / SIZE - 1, 1 - 2 * y / SIZE, 1}, volumes[3], sum = 0;
    for (int i = 0; i < 3; i++)
        sum += volumes[i] = triple(ray, corners[(i + 1) % 3], corners[(i + 2) % 3]);
    for (int i = 0; i < 3; i++)
        hit[i] = ray[i] * triple(corners[0], corners[1], corners[2]) / sum;
    return volumes[0] / sum > 0 && volumes[1] / sum > 0 && volumes[2] / sum > 0 && hit[2] > NEAR &&
           hit[2] < FAR;
}

/* The rule by edge functions, on coordinates in half pixels. */
static bool top_left_covers(const int x[3], const int y[3], int px, int py) {
    int area = (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]);
    for (int i = 0; i < 3; i++) {
        int sign = area > 0 ? 1 : -1;
        int dx = sign * (x[(i + 1) % 3] - x[i]), dy = sign * (y[(i + 1) % 3] - y[i]);
        int side = dx * (py - y[i]) - dy * (px - x[i]);
        if (side < 0 || (side == 0 && !(dy < 0 || (dy == 0 && dx > 0))))
            return false;
    }
    return area != 0;
}

START_TEST(centres_on_an_edge_follow_the_top_left_rule) {
    canvas *c = open_canvas(SIZE, SIZE);
    c->state.order = _i;
    uint64_t seed = 1;
    int wrong = 0, covered = 0;
    for (int n = 0; n < 1500; n++) {
        int x[3], y[3], reach = n % 2 ? 12 : 200;
        texsim_raster_vertex v[3];
        for (int i = 0; i < 3; i++) {
            x[i] = (int)random_below(&seed, reach) - reach / 4;
            y[i] = (int)random_below(&seed, reach) - reach / 4;
            /* Less than half a sub-pixel step, which snapping takes away. */
            v[i] = at_pixel(x[i] / 2.0 + uniform(&seed, -0.0018, 0.0018),
                            y[i] / 2.0 + uniform(&seed, -0.0018, 0.0018), 0);
        }
        draw(c, v[0], v[1], v[2]);
        for (int py = 0; py < SIZE; py++)
            for (int px = 0; px < SIZE; px++)
                wrong += c->hits[py][px] != top_left_covers(x, y, 2 * px + 1, 2 * py + 1);
        covered += take_hits(c);
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_gt(covered, 100000);
    close_canvas(c);
}

/* A jittered grid on a tilted plane, which runs behind the eye and far past the guard band. */
START_TEST(a_mesh_covers_every_pixel_once) {
    enum { CELLS = 12 };
    uint64_t seed = _i;
    canvas *c = open_canvas(SIZE - _i % 2, SIZE - _i % 3);
    double tilt_x = uniform(&seed, -0.3, 0.3), tilt_y = uniform(&seed, -0.3, 0.3);
    double pitch = _i % 4 ? 0.8 : 40;
    texsim_raster_vertex grid[CELLS + 1][CELLS + 1];
    for (int row = 0; row <= CELLS; row++) {
        for (int column = 0; column <= CELLS; column++) {
            double x = pitch * (column - CELLS / 2.0 + uniform(&seed, -0.2, 0.2));
            double y = pitch * (row - CELLS / 2.0 + uniform(&seed, -0.2, 0.2));
            grid[row][column] = in_view((double[]){x, y, 1.5 + tilt_x * x + tilt_y * y});
        }
    }
    for (int row = 0; row < CELLS; row++) {
        for (int column = 0; column < CELLS; column++) {
            draw(c, grid[row][column], grid[row][column + 1], grid[row + 1][column]);
            draw(c, grid[row + 1][column + 1], grid[row][column + 1], grid[row + 1][column]);
        }
    }
    int once = 0;
    for (int i = 0; i < SIZE * SIZE; i++)
        once += c->hits[i / SIZE][i % SIZE] == 1;
    ck_assert_int_eq(once, c->width * c->height);
    close_canvas(c);
}

START_TEST(clipped_coverage_equals_ray_casting) {
    canvas *c = open_canvas(SIZE, SIZE);
    int wrong = 0, covered = 0;
    for (int n = 0; n < 150; n++) {
        double corners[3][3], hit[3];
        draw_random(c, n, corners);
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                int inside = 0; /* of four points around the centre, as snapping moves an edge */
                for (int i = 0; i < 4; i++)
                    inside += ray_hits(corners, x + (i & 1 ? 0.504 : 0.496),
                                       y + (i & 2 ? 0.504 : 0.496), hit);
                wrong += inside % 4 == 0 && c->hits[y][x] != inside / 4;
            }
        }
        covered += take_hits(c);
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_gt(covered, 50000);
    close_canvas(c);
}

START_TEST(all_four_lanes_are_perspective_correct) {
    canvas *c = open_canvas(SIZE, SIZE);
    int wrong = 0, helpers = 0;
    for (int n = 0; n < 300; n++) {
        double corners[3][3], hit[3], beside[3], below[3];
        draw_random(c, n, corners);
        for (int i = 0; i < c->quad_count * 4; i++) {
            const texsim_raster_quad *quad = &c->quads[i / 4];
            int lane = i % 4;
            double x = quad->x + (lane & 1) + 0.5, y = quad->y + (lane >> 1) + 0.5;
            ray_hits(corners, x, y, hit);
            ray_hits(corners, x + 0.01, y, beside);
            ray_hits(corners, x, y + 0.01, below);
            for (int axis = 0; axis <= 2; axis += 2) {
                double slack = fabs(beside[axis] - hit[axis]) + fabs(below[axis] - hit[axis]);
                wrong += !(fabs(quad->attributes[axis / 2][lane] - hit[axis]) < slack + 1e-5);
            }
            helpers += !(quad->mask >> lane & 1);
        }
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_gt(helpers, 5000);
    close_canvas(c);
}

/* A floor 200,000 units across, one unit below the eye; the horizon is on the centres of row 32. */
START_TEST(a_vast_floor_is_accurate_nearby_and_finite_at_the_horizon) {
    canvas *c = open_canvas(SIZE, SIZE);
    texsim_raster_vertex v[3];
    for (int i = 0; i < 3; i++) {
        float x = 131072.0F * (float)(i - 1), z = i == 1 ? 131072 : -65536;
        v[i] = (texsim_raster_vertex){{x, -1 - z / SIZE, -0.25F, z}, {x, z}};
    }
    draw(c, v[0], v[1], v[2]);
    ck_assert_int_eq(take_hits(c), 31 * SIZE);
    for (int i = 0; i < c->quad_count; i++) {
        const texsim_raster_quad *quad = &c->quads[i];
        ck_assert(isfinite(quad->attributes[0][0]) && isfinite(quad->attributes[1][0]));
        ck_assert_double_eq_tol(quad->attributes[1][2], 32.0 / (quad->y + 1 - 32), 1e-5);
    }
    close_canvas(c);
}

static int rank(texsim_raster_order order, const texsim_raster_quad *quad) {
    int x = quad->x, y = quad->y, interleaved = 0;
    if (order == TEXSIM_RASTER_SCANLINE)
        return y * SIZE + x;
    if (order == TEXSIM_RASTER_TILED)
        return (y / 8 * SIZE + x / 8) * 64 + y % 8 * 8 + x % 8;
    for (int bit = 0; bit < 8; bit++)
        interleaved |= (x >> bit & 1) << 2 * bit | (y >> bit & 1) << (2 * bit + 1);
    return interleaved;
}

START_TEST(orders_give_the_same_quads_each_in_its_sequence) {
    canvas *c = open_canvas(SIZE - 1, SIZE - 3), *first = open_canvas(SIZE - 1, SIZE - 3);
    int wrong = 0, compared = 0;
    c->state.order = _i;
    for (int n = 0; n < 200; n++) {
        double corners[3][3];
        const texsim_raster_quad *by_place[SIZE][SIZE] = {0};
        draw_random(first, n, corners);
        draw_random(c, n, corners);
        wrong += c->quad_count != first->quad_count;
        for (int i = 0; i < first->quad_count; i++)
            by_place[first->quads[i].y][first->quads[i].x] = &first->quads[i];
        for (int i = 0; i < c->quad_count; i++, compared++) {
            const texsim_raster_quad *quad = &c->quads[i], *twin = by_place[quad->y][quad->x];
            wrong += !twin || twin->mask != quad->mask ||
                     twin->attributes[0][3] != quad->attributes[0][3];
            wrong += i > 0 && rank(_i, quad - 1) >= rank(_i, quad);
        }
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_gt(compared, 10000);
    close_canvas(c);
    close_canvas(first);
}

/* Counter-clockwise. */
static int cover_frame(canvas *c, double left_z, double right_z) {
    draw(c, at_pixel(0, 0, left_z), at_pixel(0, 2 * SIZE, left_z),
         at_pixel(2 * SIZE, 0, 2 * right_z - left_z));
    return take_hits(c);
}

START_TEST(culling_drops_one_face) {
    canvas *c = open_canvas(SIZE, SIZE);
    c->state.cull = _i;
    ck_assert_int_eq(cover_frame(c, 0, 0), _i == TEXSIM_CULL_FRONT ? 0 : SIZE * SIZE);
    ck_assert(c->quad_count == 0 || c->quads[0].front);
    draw(c, at_pixel(0, 0, 0), at_pixel(2 * SIZE, 0, 0), at_pixel(0, 2 * SIZE, 0));
    ck_assert_int_eq(take_hits(c), _i == TEXSIM_CULL_BACK ? 0 : SIZE * SIZE);
    ck_assert(c->quad_count == 0 || !c->quads[0].front);
    close_canvas(c);
}

START_TEST(the_depth_test_passes_what_is_nearer_or_equal) {
    canvas *c = open_canvas(SIZE, SIZE);
    c->state.depth_test = true;
    ck_assert_int_eq(cover_frame(c, -0.5, -0.5), SIZE * SIZE);
    c->state.depth_write = true;
    ck_assert_int_eq(cover_frame(c, 0.25, 0.25), SIZE * SIZE);
    ck_assert_int_eq(cover_frame(c, 0.25, 0.25), SIZE * SIZE);
    ck_assert_int_eq(cover_frame(c, 0.5, 0.5), 0);
    ck_assert_int_eq(cover_frame(c, 0, 0.5), SIZE * SIZE / 2);
    texsim_raster_clear_depth(c->raster);
    ck_assert_int_eq(cover_frame(c, 0.9, 0.9), SIZE * SIZE);
    close_canvas(c);
}

START_TEST(a_dropped_lane_writes_no_depth) {
    canvas *c = open_canvas(SIZE, SIZE);
    c->state.depth_test = c->state.depth_write = true;
    c->kept_lanes = 11;
    ck_assert_int_eq(cover_frame(c, 0, 0), SIZE * SIZE);
    ck_assert_int_eq(cover_frame(c, 0.5, 0.5), SIZE * SIZE / 4);
    ck_assert_int_eq(c->quads[0].mask, 4);
    close_canvas(c);
}

START_TEST(wild_positions_stay_inside_the_frame) {
    const float values[] = {0,      1,      -1,    0.3F,    -0.7F,    3e38F,
                            -3e38F, 1e-44F, 1e20F, -1e-20F, INFINITY, NAN};
    canvas *c = open_canvas(5, 3);
    uint64_t seed = 9;
    int drawn = 0, drawn_though_not_finite = 0;
    for (int n = 0; n < 200000; n++) {
        texsim_raster_vertex v[3] = {0};
        bool finite = true;
        for (int i = 0; i < 12; i++) {
            v[i / 4].position[i % 4] = values[random_below(&seed, sizeof values / sizeof *values)];
            finite &= isfinite(v[i / 4].position[i % 4]) != 0;
        }
        c->state.order = n % ORDERS;
        draw(c, v[0], v[1], v[2]);
        drawn += c->quad_count > 0;
        drawn_though_not_finite += c->quad_count > 0 && !finite;
    }
    ck_assert_int_gt(drawn, 100);
    ck_assert_int_eq(drawn_though_not_finite, 0);
    close_canvas(c);
}

START_TEST(impossible_sizes_are_refused) {
    ck_assert_ptr_null(texsim_raster_create(0, 1));
    ck_assert_ptr_null(texsim_raster_create(1, TEXSIM_RASTER_MAX_SIZE + 1));
}

Suite *test_suite(void) {
    Suite *suite = suite_create("raster/raster");
    TCase *tests = timed_tcase(suite, "raster", 60);
    tcase_add_loop_test(tests, centres_on_an_edge_follow_the_top_left_rule, 0, ORDERS);
    tcase_add_loop_test(tests, a_mesh_covers_every_pixel_once, 0, 48);
    tcase_add_test(tests, clipped_coverage_equals_ray_casting);
    tcase_add_test(tests, all_four_lanes_are_perspective_correct);
    tcase_add_test(tests, a_vast_floor_is_accurate_nearby_and_finite_at_the_horizon);
    tcase_add_loop_test(tests, orders_give_the_same_quads_each_in_its_sequence, 0, ORDERS);
    tcase_add_loop_test(tests, culling_drops_one_face, TEXSIM_CULL_NONE, TEXSIM_CULL_FRONT + 1);
    tcase_add_test(tests, the_depth_test_passes_what_is_nearer_or_equal);
    tcase_add_test(tests, a_dropped_lane_writes_no_depth);
    tcase_add_test(tests, wild_positions_stay_inside_the_frame);
    tcase_add_test(tests, impossible_sizes_are_refused);
    return suite;
}
