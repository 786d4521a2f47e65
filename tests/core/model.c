#include "tests/core/model.h"

#include "tex_core.h"

#include <math.h>

enum { AXI_SLVERR = 2, AXI_INCR = 1, AXI_NORMAL_BUFFERABLE = 3 };

void core_model_reset(core_model *self) {
    *self = (core_model){.config = self->config, .unit = self->unit};
    texsim_unit_reset(self->unit);
}

static unsigned beats(const core_model *self) {
    return 4 / self->config.lanes;
}

static bool requests_advance(const core_model *self) {
    return !self->has_request || texsim_unit_outputs(self->unit)->request_ready;
}

static bool colors_advance(const core_ports *ports) {
    return !ports->channels[CHANNEL_COLOR].valid || ports->channels[CHANNEL_COLOR].ready;
}

/* The product is exact in a double. */
static uint8_t to_byte(float value) {
    return !(value > 0) ? 0 : value >= 1 ? 255 : (uint8_t)lrint(255.0 * value);
}

/* {TLAST, TUSER, TDATA} */
static channel color_beat(const core_model *self) {
    const texsim_response *response = texsim_unit_outputs(self->unit)->response;
    const core_config *config = &self->config;
    channel beat = {.valid = response};
    if (!response)
        return beat;
    for (unsigned i = 0; i < 4 * config->lanes; i++) {
        const float *value = &response->rgba[self->color_beat * config->lanes + i / 4][i % 4];
        if (config->compact)
            payload_put(&beat.data, 8, to_byte(*value));
        else
            payload_copy(&beat.data, value, 0, 32);
    }
    payload_put(&beat.data, 8, response->tag);
    payload_put(&beat.data, 1, response->error);
    if (!config->compact) {
        payload_put(&beat.data, 16, response->lod);
        payload_put(&beat.data, 7, response->probes);
        payload_put(&beat.data, 4, response->mask);
        payload_put(&beat.data, 3, response->integers);
    }
    payload_put(&beat.data, 1,
                response->tag & CORE_LAST_IN_TAG && self->color_beat == beats(self) - 1);
    return beat;
}

/* {ARID, ARQOS, ARPROT, ARCACHE, ARLOCK, ARBURST, ARSIZE, ARLEN, ARADDR} */
static channel memory_read(const core_model *self) {
    const texsim_outputs *unit = texsim_unit_outputs(self->unit);
    channel read = {.valid = unit->ar_valid};
    payload_put(&read.data, self->config.unit.address_bits, unit->ar_address);
    payload_put(&read.data, 8, unit->ar_length);
    payload_put(&read.data, 3, __builtin_ctz(self->config.unit.bus_bytes));
    payload_put(&read.data, 2, AXI_INCR);
    payload_put(&read.data, 1, 0);
    payload_put(&read.data, 4, AXI_NORMAL_BUFFERABLE);
    payload_put(&read.data, 3 + 4 + 1, 0);
    return read;
}

void core_model_show(const core_model *self, core_ports *ports) {
    channel *channels = ports->channels;
    channels[CHANNEL_QUAD].ready = requests_advance(self) && !self->writes_table;
    channels[CHANNEL_AW].ready = channels[CHANNEL_W].ready = self->takes_write;
    channels[CHANNEL_AR].ready = !self->answers_read;
    channels[CHANNEL_MEMORY_R].ready = texsim_unit_outputs(self->unit)->r_ready;

    channels[CHANNEL_COLOR] =
        self->config.compact ? self->colors[CORE_STAGES - 1] : color_beat(self);
    channels[CHANNEL_B] = (channel){.valid = self->answers_write};
    payload_put(&channels[CHANNEL_B].data, 2, self->write_fails ? AXI_SLVERR : 0);
    channels[CHANNEL_R] = (channel){.valid = self->answers_read};
    payload_put(&channels[CHANNEL_R].data, 32 + 2, self->read_data);
    channels[CHANNEL_MEMORY_AR] = memory_read(self);
}

void core_model_feed(const core_model *self, const core_ports *ports, texsim_inputs *inputs) {
    inputs->request = self->has_request ? &self->request : NULL;
    inputs->invalidate_valid = self->invalidating;
    inputs->response_ready = self->config.compact
                                 ? colors_advance(ports) && self->color_beat == beats(self) - 1
                                 : ports->channels[CHANNEL_COLOR].ready;
}

static void tick_requests(core_model *self, const core_ports *ports, const texsim_request *meant) {
    if (!requests_advance(self))
        return;
    bool taken = channel_moves(&ports->channels[CHANNEL_QUAD]);
    self->quad_beat = (self->quad_beat + taken) % beats(self);
    self->has_request = taken && self->quad_beat == 0;
    self->request = *meant;
}

static void tick_colors(core_model *self, const core_ports *ports) {
    if (!self->config.compact || !colors_advance(ports))
        return;
    for (int stage = CORE_STAGES - 1; stage > 0; stage--)
        self->colors[stage] = self->colors[stage - 1];
    self->colors[0] = color_beat(self);
    self->color_beat = (self->color_beat + self->colors[0].valid) % beats(self);
}

static uint32_t place_of(const channel *address) {
    return address->data.words[0] % (1U << RTL_RegisterAddressBits) / 4;
}

static uint32_t word_at(const core_model *self, uint32_t place) {
    const core_config *config = &self->config;
    uint32_t counter = place - TEX_CORE_COUNTERS_AT, shape = 0;
    if (config->counting && counter < TEXSIM_COUNTER_COUNT)
        return texsim_unit_outputs(self->unit)->counters[counter] %
               (UINT64_C(1) << config->unit.counter_bits);
    tex_core_pack_shape(&shape, 0,
                        &(tex_core_shape){.entries = config->entries,
                                          .lanes = config->lanes,
                                          .fraction_bits = config->fraction_bits,
                                          .compact = config->compact,
                                          .counting = config->counting});
    return place == TEX_CORE_REGISTER_ID      ? TEX_CORE_ID
           : place == TEX_CORE_REGISTER_SHAPE ? shape
           : place == TEX_CORE_REGISTER_FEATURES
               ? config->unit.features
               : place == TEX_CORE_REGISTER_INVALIDATE && self->invalidating;
}

static void tick_registers(core_model *self, const channel *channels) {
    if (channel_moves(&channels[CHANNEL_AR]))
        self->read_data = word_at(self, place_of(&channels[CHANNEL_AR]));
    self->answers_read =
        channel_moves(&channels[CHANNEL_AR]) || (self->answers_read && !channels[CHANNEL_R].ready);

    self->invalidating = self->starts_invalidate ||
                         (self->invalidating && !texsim_unit_outputs(self->unit)->invalidate_ready);

    const uint32_t *data = channels[CHANNEL_W].data.words; /* WDATA, and then WSTRB */
    uint32_t place = place_of(&channels[CHANNEL_AW]);
    bool accepts = channels[CHANNEL_AW].valid && channels[CHANNEL_W].valid && !self->takes_write &&
                   !self->answers_write;
    bool acts = accepts && data[1] == 15;
    bool to_invalidate = place == TEX_CORE_REGISTER_INVALIDATE;
    self->answers_write = self->takes_write || (self->answers_write && !channels[CHANNEL_B].ready);
    self->takes_write = accepts;
    self->writes_table =
        acts && place - TEX_CORE_TABLE_AT < self->config.entries * TEX_CORE_ENTRY_STRIDE;
    self->starts_invalidate = acts && to_invalidate && data[0] & 1;
    if (accepts)
        self->write_fails = !self->writes_table && !(acts && to_invalidate);
}

void core_model_tick(core_model *self, const core_ports *ports, const texsim_request *meant,
                     const texsim_inputs *inputs) {
    /* `inputs` points into the stages that move here, and they look at the unit's old outputs. */
    core_model next = *self;
    tick_requests(&next, ports, meant);
    tick_colors(&next, ports);
    tick_registers(&next, ports->channels);
    texsim_unit_tick(self->unit, inputs);
    *self = next;
}
