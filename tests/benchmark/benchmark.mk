# make bench        times the engines beside Mesa llvmpipe. SCENES="[OPTION...] FILE..." adds loads,
#                   and REAL_SCENES=DIR adds the warehouse, the garage and the cloverleaf from DIR
# make bench-wide   times every format, target, stage, API call and command; PARTS= and ROWS= pick

PARTS ?= probes texels stages calls commands
WIDE := $(BUILD)/tests/benchmark/wide_main
.PHONY: bench bench-wide lint-benchmark

REAL_VIEWS = \
    --eye 0,1.7,8.5 --target 0,1.5,-10 "$(REAL_SCENES)/warehouse/warehouse.obj" \
    --eye -25,1.7,10 --target 20,1.7,10 "$(REAL_SCENES)/parking_garage/parking_garage.dae" \
    --eye 150,-3000,400 --target 0,0,0 --up 0,0,1 "$(REAL_SCENES)/cloverleaf/meshes/cloverleaf.obj"

bench: $(BUILD)/tests/benchmark/bench_main
	@$< $(if $(REAL_SCENES),$(REAL_VIEWS)) $(SCENES)

bench-wide: $(WIDE) $(BUILD)/texsim
	@.ci/install-packages time assimp-testmodels
	@mkdir -p $(BUILD)/wide && cd $(BUILD)/wide && \
	for part in $(filter-out commands,$(PARTS)); do "$(abspath $(WIDE))" $$part && echo || exit; done
	$(if $(filter commands,$(PARTS)),@cd $(BUILD)/wide && \
	    "$(CURDIR)/tests/benchmark/commands.sh" "$(abspath $(BUILD)/texsim)" '$(ROWS)')

lint: lint-benchmark
lint-benchmark:
	shellcheck tests/benchmark/commands.sh
