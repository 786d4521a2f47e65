#include "tb/debug/layout.h"

#include "tb/util/names.h"

#include <inttypes.h>

#define UNIT "TOP.tex_unit."

/* GTKWave's flags for the lines that follow. */
static const char heading[] = "@200", hexadecimal[] = "@22", decimal[] = "@24", bit[] = "@28";

static const struct {
    const char *flags, *name;
} ports[] = {
    {heading, "Request"},
    {bit, "request_valid_i"},
    {bit, "request_ready_o"},
    {decimal, "request_i.tag[15:0]"},
    {bit, "invalidate_valid_i"},
    {bit, "invalidate_ready_o"},
    {heading, "Memory"},
    {bit, "ar_valid_o"},
    {bit, "ar_ready_i"},
    {hexadecimal, "ar_addr_o[39:0]"},
    {decimal, "ar_len_o[7:0]"},
    {bit, "r_valid_i"},
    {bit, "r_ready_o"},
    {bit, "r_last_i"},
    {heading, "Response"},
    {bit, "response_valid_o"},
    {bit, "response_ready_i"},
    {decimal, "response_o.tag[15:0]"},
    {hexadecimal, "response_o.lod[15:0]"},
    {decimal, "response_o.probes[6:0]"},
};

static void write_stages(FILE *out, stage differing) {
    fprintf(out, "%s\n" UNIT "taps.cycle[63:0]\n%s\n-Stages\n", decimal, heading);
    for (stage which = 0; which < STAGE_COUNT; which++) {
        if (which == differing)
            fprintf(out, "%s\n-%s differs\n", heading, stage_name(which));
        if (which < STAGE_RESOLVE)
            fprintf(out, "%s\n" UNIT "taps.%s_valid\n", bit, stage_name(which));
    }
}

void layout_write(FILE *out, const char *folder, const stage_finding *finding, bool has_taps) {
    /* With both paths, GTKWave finds the waveform also after the folder has moved. */
    fprintf(out, "[dumpfile] \"%s/" LAYOUT_WAVE_NAME "\"\n[savefile] \"%s/" LAYOUT_NAME "\"\n",
            folder, folder);
    uint64_t time = 2 * finding->cycle + 2;
    fprintf(out,
            "[timestart] %" PRIu64 "\n[size] 1280 960\n*-4.000000 %" PRIu64
            "\n[signals_width] 260\n",
            time > 24 ? time - 24 : 0, time);
    fputs("[treeopen] TOP.\n[treeopen] " UNIT "\n", out);
    if (has_taps)
        fprintf(out, "[treeopen] " UNIT "cache.\n[treeopen] " UNIT "%s.\n",
                stage_instance(finding->where));
    fprintf(out, "%s\n" UNIT "clk_i\n", bit);
    if (has_taps)
        write_stages(out, finding->where);
    for (size_t i = 0; i < COUNT_OF(ports); i++)
        fprintf(out, "%s\n%s%s\n", ports[i].flags, ports[i].flags == heading ? "-" : UNIT,
                ports[i].name);
}
