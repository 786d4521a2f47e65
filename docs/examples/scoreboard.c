/* The C side of scoreboard.sv: the functional engine behind three DPI-C functions. Floats cross as
 * their bits. */
#include <stdlib.h>
#include <string.h>
#include <texsim/functional.h>
#include <texsim/texture.h>

void *model_open(int side, const uint32_t *texels);
uint32_t model_word(void *handle, uint32_t address);
void model_sample(void *handle, const uint32_t coords[8], uint32_t rgba[16], int16_t *lod);

typedef struct model {
    texsim_texture *texture;
    texsim_resident resident;
    texsim_sampler_descriptor sampler;
} model;

/* A square RGBA8 texture with mipmaps, under a trilinear sampler at 16x anisotropy. */
void *model_open(int side, const uint32_t *texels) {
    texsim_sampler sampler = texsim_sampler_default();
    texsim_sampler_set(&sampler, TEXSIM_GL_TEXTURE_MIN_FILTER,
                       &(double){TEXSIM_GL_LINEAR_MIPMAP_LINEAR});
    texsim_sampler_set(&sampler, TEXSIM_GL_TEXTURE_MAX_ANISOTROPY, &(double){16});
    const texsim_image image = {TEXSIM_RGBA8, false, false, side, side, 1, texels};
    model *self = malloc(sizeof *self);
    if (!self || !(self->texture = texsim_texture_create(TEXSIM_GL_TEXTURE_2D)) ||
        texsim_texture_set_level(self->texture, 0, 0, &image) ||
        texsim_texture_generate_mipmaps(self->texture) ||
        texsim_texture_resident(self->texture, &sampler, TEXSIM_LAYOUT_MORTON, &self->resident))
        abort();
    self->sampler = texsim_sampler_describe(&sampler);
    return self;
}

/* A word of texture memory, for the bench's AXI4 slave. */
uint32_t model_word(void *handle, uint32_t address) {
    const model *self = handle;
    uint32_t word = 0;
    if (address < self->resident.byte_count)
        memcpy(&word, self->resident.bytes + address, sizeof word);
    return word;
}

/* `coords` is s for the four lanes, then t. `rgba` is four channels for each lane. */
void model_sample(void *handle, const uint32_t coords[8], uint32_t rgba[16], int16_t *lod) {
    const model *self = handle;
    texsim_quad quad = {.mask = 15};
    memcpy(quad.coords, coords, 8 * sizeof *coords);
    texsim_response response;
    texsim_sample(&self->resident.descriptor, texsim_texture_lines(self->texture), &self->sampler,
                  &quad, sizeof quad, 1, &response);
    memcpy(rgba, response.rgba, sizeof response.rgba);
    *lod = response.lod;
}
