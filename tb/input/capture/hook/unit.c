#include "tb/input/capture/hook/unit.h"

#include "tb/input/capture/hook/link.h"
#include "tb/input/capture/hook/requests.h"
#include "tb/input/capture/hook/store.h"
#include "texsim/config.h"

#include <pthread.h>
#include <stdio.h>

_Atomic int32_t unit_is_sampling;

/* It guards the link and the store too. A draw may run fragment shaders, and either may free
 * textures. */
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

/* A run of an instruction that waits for its answer. */
typedef struct call {
    hook_instruction *instruction;
    hook_operands *operands;
    const hook_draw *draw;
    unsigned live;
} call;

static struct {
    uint64_t epoch; /* goes up wherever textures may have changed */
    uint32_t draws; /* in this frame */
    bool has_shown_frame;
    bool is_in_pass;
    hook_targets targets;
    capture_counts unsent;
    bool has_unsent;
    bool is_in_wave;
    unsigned waiting_count;
    call *waiting[WAVE_MEMBERS];
    request_list requests;
} self;

void unit_loaded(void) {
    link_announce();
}

static void record_pass(const hook_targets *targets) {
    trace_pass pass = {targets->size.width, targets->size.height, targets->count, {0}};
    char name[TRACE_MAX_TARGETS * 80] = "";
    char *end = name;
    for (const struct hook_target *each = targets->list; each < targets->list + targets->count;
         each++) {
        pass.targets[each - targets->list] = store_id_of(each->owner);
        end += sprintf(end, "%s%.32s", end == name ? "" : " + ", each->format);
        if (each->level)
            end += sprintf(end, " level %u", each->level);
        if (each->layer)
            end += sprintf(end, " layer %u", each->layer);
    }
    if (pass.width)
        sprintf(end, "%s%ux%u", end == name ? "" : ", ", pass.width, pass.height);
    link_record_pass(&pass, pass.width ? name : "compute");
}

/* Work on the same targets is one pass, however the driver cuts it up. */
static void begin_work(const hook_targets *targets) {
    link_start();
    unit_is_sampling = link_orders()->mode != MODE_SKIP;
    self.epoch++;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): it has no padding
    if (!unit_is_sampling || (self.is_in_pass && !memcmp(targets, &self.targets, sizeof *targets)))
        return;
    self.targets = *targets;
    self.is_in_pass = true;
    record_pass(targets);
}

/* Nothing waits for the program's exit, which may run no handlers. */
static void end_work(void) {
    if (self.has_unsent)
        link_send_counts(&self.unsent);
    self.unsent = (capture_counts){0};
    self.has_unsent = false;
    self.epoch++;
}

uint32_t unit_begin_draw(const hook_targets *targets) {
    pthread_mutex_lock(&lock);
    begin_work(targets);
    uint32_t number = self.draws++;
    pthread_mutex_unlock(&lock);
    return number;
}

void unit_end_draw(void) {
    pthread_mutex_lock(&lock);
    end_work();
    pthread_mutex_unlock(&lock);
}

void unit_begin_pixels(const hook_targets *targets) {
    pthread_mutex_lock(&lock);
    begin_work(targets);
}

/* A depth buffer is often bound only to be tested, so only its bytes tell whether it has changed.
 */
void unit_end_pixels(const hook_targets *targets) {
    for (uint32_t i = 0; i < targets->count; i++)
        if (targets->list[i].is_colour)
            store_note_drawn(targets->list[i].owner, targets->list[i].level);
    end_work();
    pthread_mutex_unlock(&lock);
}

bool unit_wants_picture(bool is_window) {
    pthread_mutex_lock(&lock);
    link_start();
    bool wanted = link_orders()->mode == MODE_RECORD && (is_window || !self.has_shown_frame);
    pthread_mutex_unlock(&lock);
    return wanted;
}

void unit_show(capture_size size, const uint8_t *rgba) {
    pthread_mutex_lock(&lock);
    link_record(MESSAGE_PICTURE, &size, sizeof size, rgba, (size_t)4 * size.width * size.height);
    pthread_mutex_unlock(&lock);
}

void unit_end_frame(void) {
    pthread_mutex_lock(&lock);
    link_start();
    end_work();
    store_end_frame();
    bool was_skipped = link_orders()->mode == MODE_SKIP;
    link_end_frame();
    if (was_skipped && link_orders()->mode != MODE_SKIP)
        store_clear();
    self.draws = 0;
    self.is_in_pass = false;
    self.has_shown_frame = true;
    unit_is_sampling = link_orders()->mode != MODE_SKIP;
    pthread_mutex_unlock(&lock);
}

void unit_forget(const void *owner) {
    pthread_mutex_lock(&lock);
    if (store_forget(owner))
        self.epoch++;
    for (uint32_t i = 0; i < self.targets.count; i++)
        self.is_in_pass &= self.targets.list[i].owner != owner;
    pthread_mutex_unlock(&lock);
}

static void force_anisotropy(const hook_instruction *instruction, texsim_sampler *sampler) {
    float forced = link_orders()->anisotropy;
    if (forced == 1 || (forced > 1 && sampler->min_filter == TEXSIM_GL_LINEAR_MIPMAP_LINEAR &&
                        !instruction->request.quad.compare))
        sampler->max_anisotropy = forced;
}

static capture_cause bind(hook_instruction *instruction, const hook_draw *draw) {
    hook_texture texture = {.sampler = texsim_sampler_default()};
    capture_cause cause = draw->describe(draw, instruction, &texture);
    if (cause)
        return cause;
    force_anisotropy(instruction, &texture.sampler);
    store_binding bound = store_bind(&texture, self.epoch);
    if (texsim_request_check(&bound.texture, &instruction->request.quad))
        return CAUSE_OPERATION;
    if (!instruction->sampling)
        instruction->sampling = link_checked(texsim_sampling_create());
    texsim_sampling_bind(instruction->sampling, &bound.texture, bound.lines, &bound.sampler);
    instruction->request.texture = bound.texture_id;
    instruction->request.sampler = bound.sampler_id;
    return CAUSE_NONE;
}

/* A trace has y = 0 at the top, so an upside-down target is turned over, by whole quads. */
static void place(trace_quad *quad, request_origin origin) {
    const hook_operands *operands = origin.operands;
    unsigned index = operands->first_quad + origin.first_lane / 4;
    unsigned y = operands->y + index / 2 * 2, last_row = (self.targets.size.height - 1) & ~1U;
    quad->x = operands->x + index % 2 * 2;
    quad->y = self.targets.is_upside_down && y <= last_row ? last_row - y : y;
}

static void sample(const hook_instruction *instruction, request_list *list) {
    texsim_response responses[MAX_REQUESTS];
    texsim_sampling_run(instruction->sampling, &list->quads->quad, sizeof *list->quads, list->count,
                        responses);
    requests_answer(list, responses);
    self.unsent.quads += list->count;
    for (unsigned i = 0; link_orders()->mode == MODE_RECORD && i < list->count; i++) {
        if (instruction->stage == TRACE_FRAGMENT)
            place(&list->quads[i], list->origins[i]);
        link_record_quad(&list->quads[i], instruction->draw->number, instruction->stage);
    }
}

static void refuse(const call *asked) {
    requests_clear_colours(asked->instruction, asked->operands, 0);
    for (unsigned live = asked->live; live; live >>= 4)
        self.unsent.unsupported[asked->instruction->cause] += (live & 15) != 0;
}

/* Answers the calls of the first one's instruction, and returns how many others it leaves. */
static unsigned answer_first(call **calls, unsigned count) {
    hook_instruction *instruction = calls[0]->instruction;
    if (instruction->epoch != self.epoch || instruction->draw != calls[0]->draw) {
        instruction->cause = bind(instruction, calls[0]->draw);
        instruction->epoch = self.epoch;
        instruction->draw = calls[0]->draw;
    }
    unsigned left = 0;
    self.requests.count = 0;
    for (unsigned i = 0; i < count; i++) {
        call *each = calls[i];
        if (each->instruction != instruction) {
            calls[left++] = each;
            continue;
        }
        if (!instruction->cause)
            requests_add(&self.requests, instruction, each->operands, each->live);
        else
            refuse(each);
    }
    if (self.requests.count > 0)
        sample(instruction, &self.requests);
    return left;
}

/* On x86, shaders run with denormals flushed, and a replay does not. Returns the mode before. */
static unsigned set_float_mode(unsigned mode) {
#ifdef __SSE__
    unsigned before = __builtin_ia32_stmxcsr();
    __builtin_ia32_ldmxcsr(mode);
    return before;
#else
    return mode;
#endif
}

static void answer_calls(call **calls, unsigned count) {
    enum { DEFAULT_FLOAT_MODE = 0x1F80 };
    unsigned shaders_mode = set_float_mode(DEFAULT_FLOAT_MODE);
    while (count > 0)
        count = answer_first(calls, count);
    set_float_mode(shaders_mode);
    self.has_unsent = true;
}

static void answer_wave(void) {
    answer_calls(self.waiting, self.waiting_count);
    self.waiting_count = 0;
}

void unit_run_wave(wave_work shaders) {
    self.is_in_wave = true;
    wave_run(shaders, answer_wave);
    self.is_in_wave = false;
}

void unit_answer(hook_instruction *instruction, hook_operands *operands, const hook_draw *draw) {
    call asked = {instruction, operands, draw, requests_live_lanes(instruction, operands)};
    requests_clear_colours(instruction, operands, asked.live);
    if (!asked.live)
        return;
    /* A fragment shader's thread holds the lock. */
    if (instruction->stage == TRACE_FRAGMENT && self.is_in_wave) {
        self.waiting[self.waiting_count++] = &asked;
        wave_wait();
    } else {
        pthread_mutex_lock(&lock);
        answer_calls(&(call *){&asked}, 1);
        pthread_mutex_unlock(&lock);
    }
}
