# make test-core   the AXI core against its model, cycle by cycle, in Verilator and in Icarus;
#                  CONFIG= and CORE= pick one, and test-core-matrix takes many
# make prove-core  proves the core's fixed-point and 8-bit conversions for every input

CORE_PORTS_MAIN := $(BUILD)/tests/core/ports_main
CORE_CYCLES ?= 50000
CORE_ICARUS_CYCLES ?= 3000
CORE_SEED ?= 1

# Each is a configuration and the words of CORE, joined by commas.
CORE_CASES ?= small,compact small,full,Entries=2
CORE_MATRIX := fpga,compact tiny,compact,Lanes=2,Entries=256,FractionBits=12,Counting=1 wide,full

CORE_TEST_SOURCES := $(wildcard tests/core/*.c)
$(call objects,$(CORE_TEST_SOURCES)) $(addprefix tidy-,$(CORE_TEST_SOURCES)): $(CORE_HEADER)

.PHONY: test-core test-core-matrix prove-core lint-core-tests

ifeq ($(CORE)$(CONFIG),)
test-core:
	@for case in $(CORE_CASES); do \
	    $(MAKE) test-core CONFIG=$${case%%,*} CORE="$$(echo $${case#*,} | tr , ' ')" || exit; done
else ifeq ($(CORE),)
test-core:
	@$(MAKE) test-core CORE=compact && $(MAKE) test-core CORE=full
else
test-core: SYNTH_FOLDER := $(BUILD)/core
test-core: $(CORE_PORTS_MAIN) $(SYNTH_PARAMETERS) yosys icarus python-package
	@config="$(or $(CONFIG),default)" && $(synthesize) --verilog && \
	    $< "$$config" $(CORE_CYCLES) $(CORE_SEED) $(CORE_PARAMETERS) >"$$folder/long.txt" && \
	    $< "$$config" $(CORE_ICARUS_CYCLES) $(CORE_SEED) $(CORE_PARAMETERS) >"$$folder/short.txt" && \
	    tests/core/replay.sh "$$folder" "$$(command -v "$(IVERILOG)")"
endif

test-core-matrix:
	@$(MAKE) test-core CORE_CASES="$(CORE_MATRIX)"

PROOF_OF_CONVERSIONS := --top conversions_proof -F rtl/tex_core.f tests/core/conversions_proof.sv

prove-core: yosys
	@for bits in 0 18 24; do \
	    "$(YOSYS)" -q -p "read_slang $(PROOF_OF_CONVERSIONS) -G FractionBits=$$bits" \
	        -p 'async2sync; select -assert-count 5 t:$$assert' \
	        -p 'sat -seq 9 -prove-skip 8 -prove-asserts -verify' || exit; done
	@echo "The core's conversions are right for every input"

lint: lint-core-tests
lint-core-tests:
	shellcheck tests/core/replay.sh
	verilator --lint-only -Wall --timing --top-module core_replay -F rtl/tex_core.f \
	    tests/core/core_replay.sv "-DCORE_PARAMETERS=#(.Compact(1), .Features(0))" -GQuadBits=192 \
	    -GQuadUserBits=20 -GColorBits=128 -GColorUserBits=9 -GBusBits=256 -GMemoryAddressBits=40
	verilator --lint-only -Wall -Wno-UNUSEDPARAM $(PROOF_OF_CONVERSIONS)
