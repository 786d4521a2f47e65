# make          build/texsim and build/libtexsim.a
# make test     the Check suites and co-simulation; `make run-NAME` runs tests/NAME_test.c alone

BUILD ?= build
CFLAGS ?= -O2 -g
MAKEFLAGS += --no-builtin-rules --no-print-directory -j$(shell nproc)

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wformat=2 -Wno-format-truncation -Wno-psabi $(if $(WERROR),-Werror)
LIBRARIES := assimp libpng jansson libzstd zlib inih stb
TEST_LIBRARIES := check egl opengl

# Contraction is off so that results do not depend on the processor.
COMMON_FLAGS := -std=c11 -ffp-contract=off -Imodel/include -I.
TB_FLAGS = -D_GNU_SOURCE -fopenmp \
           $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(LIBRARIES)))
TB_LIBS = -fopenmp $(shell pkg-config --libs $(LIBRARIES)) -ldl -lm
TEST_LIBS = $(shell pkg-config --libs $(TEST_LIBRARIES))

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

# The engines are compiled once for each instruction set, and chosen at load time.
ISAS := baseline $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),avx2 avx512)
ISA_FLAGS_avx2 := -march=x86-64-v3
ISA_FLAGS_avx512 := -march=x86-64-v4
VECTOR_SOURCES := $(wildcard model/engine/*_isa.c)
VECTOR_OBJECTS := $(foreach isa,$(ISAS),$(VECTOR_SOURCES:%.c=$(BUILD)/obj/%.$(isa).o))

MODEL_OBJECTS := $(call objects,$(filter-out $(VECTOR_SOURCES),$(call sources,model))) \
                 $(VECTOR_OBJECTS)
TB_OBJECTS := $(call objects,$(filter-out tb/cli/main.c,$(call sources,tb)))
TEST_SOURCES := $(filter %_test.c,$(call sources,tests))
SUPPORT_OBJECTS := $(call objects,$(filter-out %_test.c %_main.c %_fuzz.c,$(call sources,tests)))
TEST_RUNS := $(TEST_SOURCES:tests/%_test.c=run-%)
TB_ARCHIVES := $(BUILD)/libtb.a $(BUILD)/libtexsim.a

.PHONY: all test clean $(TEST_RUNS)
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/texsim

COMPILE = @mkdir -p $(@D) && echo "  CC  $<" && \
          $(CC) $(COMMON_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/model/%.o: model/%.c
	$(COMPILE) -fPIC

define vector_rule
$(BUILD)/obj/model/%.$(1).o: model/%.c
	$$(COMPILE) -fPIC $(ISA_FLAGS_$(1)) -DTEX_ISA=$(1)
endef
$(foreach isa,$(ISAS),$(eval $(call vector_rule,$(isa))))

$(BUILD)/obj/%.o: %.c
	$(COMPILE) $(TB_FLAGS)

$(BUILD)/libtexsim.a: $(MODEL_OBJECTS)
$(BUILD)/libtb.a: $(TB_OBJECTS)
$(BUILD)/libtests.a: $(SUPPORT_OBJECTS)
$(BUILD)/%.a:
	@rm -f $@ && $(AR) qcs $@ $^

LINK = @mkdir -p $(@D) && echo "  LD  $@" && $(CC) $(CFLAGS) $(LDFLAGS) -Wl,--as-needed $^ -o $@

$(BUILD)/texsim: $(BUILD)/obj/tb/cli/main.o $(TB_ARCHIVES)
	$(LINK) $(TB_LIBS)

# Suites (NAME_test.c) and tools (NAME_main.c) under tests/.
$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(BUILD)/libtests.a $(TB_ARCHIVES)
	$(LINK) $(TB_LIBS) $(TEST_LIBS)

$(TEST_RUNS): run-%: $(BUILD)/tests/%_test
	@TEXSIM=$(BUILD)/texsim $<

test: $(TEST_RUNS)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
