/* Completeness: which levels fit the base level, and what is wrong with the first that does not. */
#include "model/state/object.h"

#include <stdio.h>

enum { SHAPE_BYTES = 56 };

static void name_shape(const tex_target_info *info, const texsim_image *image,
                       char text[SHAPE_BYTES]) {
    int used = snprintf(text, SHAPE_BYTES, "%u", image->width);
    for (unsigned axis = 1; axis < (unsigned)info->axes + info->layered; axis++)
        used += snprintf(text + used, SHAPE_BYTES - used, "x%u", tex_image_size(image, axis));
    snprintf(text + used, SHAPE_BYTES - used, " %s%s%s", texsim_formats[image->format].name,
             image->srgb ? " sRGB" : "", image->border ? " with a border" : "");
}

/* Whether every face of a level is there and like `wanted`. If not, `fault` says why. */
static bool level_fits(const texsim_texture *texture, unsigned level, const texsim_image *wanted,
                       char fault[TEX_REASON_BYTES]) {
    static const char *const face_names[] = {"face +X of ", "face -X of ", "face +Y of ",
                                             "face -Y of ", "face +Z of ", "face -Z of "};
    for (unsigned face = 0; face < texture->info->faces; face++) {
        const texsim_image *image = texsim_texture_level(texture, face, level);
        if (image && wanted && texsim_image_same_shape(image, wanted))
            continue;
        const char *face_name = texture->info->faces > 1 ? face_names[face] : "";
        if (!image || !wanted) {
            snprintf(fault, TEX_REASON_BYTES, "%slevel %u is missing", face_name, level);
            return false;
        }
        char is[SHAPE_BYTES], should_be[SHAPE_BYTES];
        name_shape(texture->info, image, is);
        name_shape(texture->info, wanted, should_be);
        snprintf(fault, TEX_REASON_BYTES, "%slevel %u is %s but should be %s", face_name, level, is,
                 should_be);
        return false;
    }
    return true;
}

static bool leads_to_next(const texsim_texture *texture, unsigned level) {
    char ignored[TEX_REASON_BYTES];
    const texsim_image *image = texsim_texture_level(texture, 0, level);
    if (!image || !level_fits(texture, level, image, ignored))
        return false;
    texsim_image next = tex_next_level(texture->info, image);
    return tex_levels_below(texture->info, image) > 0 &&
           texsim_image_same_shape(&next, &texture->images[0][level + 1]);
}

const tex_chain *tex_find_chain(texsim_texture *texture) {
    tex_chain *chain = &texture->chain;
    if (chain->known)
        return chain;
    unsigned base = texture->base_level;
    *chain = (tex_chain){.known = true, .first = base, .last = base, .smallest = base};
    if (!level_fits(texture, base, texsim_texture_level(texture, 0, base), chain->base_fault))
        return chain;

    while (chain->first > 0 && leads_to_next(texture, chain->first - 1))
        chain->first--;
    chain->smallest += tex_levels_below(texture->info, &texture->images[0][base]);
    for (; chain->last < chain->smallest; chain->last++) {
        texsim_image wanted = tex_next_level(texture->info, &texture->images[0][chain->last]);
        if (!level_fits(texture, chain->last + 1, &wanted, chain->mip_fault))
            break;
    }
    return chain;
}
