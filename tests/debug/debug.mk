# make test-faults    plants a fault in each stage of the RTL, and checks what cosim makes of it;
#                     FAULTS= names some of them
# make test-vectors   runs exported vectors on their SystemVerilog bench
# make lint-taps      checks that the taps still fit the RTL

$(BUILD)/obj/tb/debug/stages.o: tb/debug/tex_taps.sv
$(BUILD)/obj/tb/debug/vectors.o: tb/debug/tex_bench.sv
$(filter run-debug/%,$(TEST_RUNS)): $(BUILD)/texsim

.PHONY: test-faults test-vectors lint-taps lint-debug
test-faults: $(BUILD)/texsim $(BUILD)/tests/debug/mixed_main
	@.ci/install-packages gtkwave
	@tests/debug/faults.sh $(BUILD) $(FAULTS)
test-vectors: $(BUILD)/texsim $(BUILD)/tests/debug/mixed_main
	@tests/debug/vectors.sh $(BUILD)

lint: lint-taps lint-debug
lint-taps:
	verilator --lint-only -Wall --top-module tex_unit -F rtl/tex_unit.f tb/debug/tex_taps.sv
lint-debug:
	shellcheck tests/debug/*.sh
