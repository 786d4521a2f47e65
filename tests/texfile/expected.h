/* What a corpus says that a file holds. For NAME.EXT that is NAME.png (level 0; a cube as a cross),
 * NAME_decompressed.dds, or RGBA8 images in expected_raw/NAME/. */
#ifndef TESTS_TEXFILE_EXPECTED_H
#define TESTS_TEXFILE_EXPECTED_H

#include "tests/texfile/survey.h"

/* Each fails at the first texel that differs. `*compared` counts texels, and stays 0 where the
 * corpus expects nothing. */
bool expected_check(const char *path, const survey *seen, size_t *compared, error *err);
bool expected_check_mesa(const survey *seen, error *err);

#endif
