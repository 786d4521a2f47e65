/* Assertions on responses. Each fails the Check test. */
#ifndef TESTS_SAMPLER_EXPECT_H
#define TESTS_SAMPLER_EXPECT_H

#include "tests/sampler/harness.h"
#include "tests/sampler/request.h"
#include "tests/sampler/specimen.h"

texsim_response sample_one(harness *unit, const specimen *subject, const texsim_sampler *sampler,
                           texsim_quad quad);

double lod_of(const texsim_response *response);
/* A channel in 8-bit steps: in a numbered specimen, x, y, z or the level. */
int byte_of(const texsim_response *response, int lane, int channel);

/* The responses are within the unit's bounds of the float64 equations. */
void expect_judged(const oracle_texture *texture, const texsim_sampler *sampler,
                   const texsim_quad *quads, const texsim_response *responses, size_t count);
/* Samples, then does the above. */
const texsim_response *expect_oracle(harness *unit, const specimen *subject,
                                     const texsim_sampler *sampler, const texsim_quad *quads,
                                     size_t count);
/* Bit for bit. The request is for the message. */
void expect_same(const oracle_texture *texture, const texsim_sampler *sampler,
                 const texsim_quad *quad, const texsim_response *actual,
                 const texsim_response *expected);
/* Samples, and expects what the functional engine gives, bit for bit. */
const texsim_response *expect_functional(harness *unit, const specimen *subject,
                                         const texsim_sampler *sampler, const texsim_quad *quads,
                                         size_t count);

/* Every lane that is not a helper is within `tolerance` of `rgba`. NaN matches NaN. */
void expect_color(const texsim_response *response, const double rgba[4], double tolerance);
void expect_lane(const texsim_response *response, int lane, const double rgba[4], double tolerance);

/* The error of a point sample, which is 0 where it is the nearest binary32. */
double point_tolerance(const oracle_texture *texture);

#endif
