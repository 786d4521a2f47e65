# make bench        times the engines beside Mesa llvmpipe. SCENES="[OPTION...] FILE..." adds loads,
#                   and REAL_SCENES=DIR adds the warehouse, the garage and the cloverleaf from DIR
# make bench-wide   times every format, target, stage, API call and command; PARTS= and ROWS= pick
# make bench-capture   times the games under `texsim capture`, beside stock llvmpipe
# make bench-games  times the engines on the frames of `make games`

PARTS ?= probes texels stages calls commands
WIDE := $(BUILD)/tests/benchmark/wide_main
.PHONY: bench bench-wide bench-capture bench-games lint-benchmark

REAL_VIEWS = \
    --eye 0,1.7,8.5 --target 0,1.5,-10 "$(REAL_SCENES)/warehouse/warehouse.obj" \
    --eye -25,1.7,10 --target 20,1.7,10 "$(REAL_SCENES)/parking_garage/parking_garage.dae" \
    --eye 150,-3000,400 --target 0,0,0 --up 0,0,1 "$(REAL_SCENES)/cloverleaf/meshes/cloverleaf.obj"

bench: $(BUILD)/tests/benchmark/bench_main
	@$< $(if $(REAL_SCENES),$(REAL_VIEWS)) $(SCENES)

bench-wide: $(WIDE) $(BUILD)/texsim
	@.ci/install-packages time assimp-testmodels astcenc
	@mkdir -p $(BUILD)/wide && cd $(BUILD)/wide && \
	for part in $(filter-out commands,$(PARTS)); do "$(abspath $(WIDE))" $$part '$(ROWS)' && \
	    echo || exit; done
	$(if $(filter commands,$(PARTS)),@cd $(BUILD)/wide && \
	    "$(CURDIR)/tests/benchmark/commands.sh" "$(abspath $(BUILD)/texsim)" '$(ROWS)')

# The first frame that the unit samples. A recording is cut off 80 frames later, and may lose some.
RECORDED := terrain:20 openarena:100 kart:120
first_sampled = $(patsubst $(1):%,%,$(filter $(1):%,$(RECORDED)))
TIMED_GAMES = $(foreach game,$(GAMES),$(if $(call first_sampled,$(game)),$(game)))

bench-capture:
	@.ci/install-packages $(GAME_PACKAGES) python3 apitrace apitrace-tracers
	@$(MAKE) driver
	@$(MAKE) $(TIMED_GAMES:%=$(BUILD)/games/%.trace)
	@xvfb-run -a -s '-noreset -screen 0 1280x720x24' python3 tests/benchmark/capture.py $(BUILD)/texsim \
	    $(foreach game,$(TIMED_GAMES),$(BUILD)/games/$(game).trace:$(call first_sampled,$(game)))

$(BUILD)/games/%.trace: tb/make/games/play
	@mkdir -p $(@D) && echo "Recording $@" && end=$$(($(call first_sampled,$*) + 80)) && \
	    $< $* $(abspath $(BUILD))/texsim capture --clock 60 --frames $$((end - 1)):$$end -- \
	    apitrace trace -o $(abspath $@) >$@.log 2>&1 || { tail $@.log >&2; exit 1; }

bench-games: games
	@tests/benchmark/games.sh $(BUILD)/texsim $(GAME_TRACES)

lint: lint-benchmark
lint-benchmark:
	shellcheck tests/benchmark/commands.sh tests/benchmark/games.sh
