/* Samples a 2x2 chequer through the OpenGL-style API, at three scales. */
#include <stdio.h>
#include <texsim/gl.h>

int main(void) {
    texsim_gl *gl = texsim_gl_create(1, 1);
    if (!gl)
        return 1;
    const uint32_t target = TEXSIM_GL_TEXTURE_2D;
    const uint8_t texels[2][2][4] = {{{255, 0, 0, 255}, {0, 0, 255, 255}},
                                     {{0, 0, 255, 255}, {255, 0, 0, 255}}};
    texsim_gl_tex_image_2d(gl, target, 0, TEXSIM_GL_RGBA8, 2, 2, 0, TEXSIM_GL_RGBA,
                           TEXSIM_GL_UNSIGNED_BYTE, texels);
    texsim_gl_generate_mipmap(gl, target);
    texsim_gl_tex_parameter_i(gl, target, TEXSIM_GL_TEXTURE_MIN_FILTER,
                              TEXSIM_GL_LINEAR_MIPMAP_LINEAR);

    const float steps[] = {0.5F, 0.70710678F, 1}; /* from one pixel to the next */
    for (int i = 0; i < 3; i++) {
        const float near = 0.25F, far = near + steps[i];
        const texsim_quad quad = {.coords = {{near, far, near, far},  /* s of the four lanes */
                                             {near, near, far, far}}, /* t */
                                  .mask = 15};
        texsim_response response;
        texsim_gl_sample(gl, target, &quad, 1, &response);
        if (texsim_gl_get_error(gl))
            return 1;
        printf("LOD %.1f: red %.2f, blue %.2f\n", response.lod / 256.0, response.rgba[0][0],
               response.rgba[0][2]);
    }
    texsim_gl_destroy(gl);
    return 0;
}
