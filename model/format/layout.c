#include "texsim/layout.h"

#include "model/datapath/tile.h"

static unsigned level_tiles_log2(tex_extent extent, tex_level level) {
    return level.x_bits + level.y_bits + extent.slice_bits;
}

unsigned texsim_layout_tiles_log2(const texsim_texture_descriptor *texture) {
    tex_extent extent = tex_extent_of(texture);
    return level_tiles_log2(extent, tex_level_of(extent, 0));
}

uint64_t texsim_layout_tile_count(const texsim_texture_descriptor *texture) {
    tex_extent extent = tex_extent_of(texture);
    tex_level last = tex_level_of(extent, texture->last_level);
    return last.first_tile + (UINT64_C(1) << level_tiles_log2(extent, last));
}

uint64_t texsim_layout_tile(const texsim_texture_descriptor *texture, unsigned level,
                            uint32_t slice, uint32_t tile_x, uint32_t tile_y) {
    tex_level place = tex_level_of(tex_extent_of(texture), (int32_t)level);
    vec index = tex_tile_index(place, texture->layout, vec_all((int32_t)tile_x),
                               vec_all((int32_t)tile_y), vec_all((int32_t)slice));
    return (uint64_t)place.first_tile + (uint32_t)index[0];
}
