# make coverage   functional crosses, the model's lines, and the RTL's lines and toggles

COVERAGE := $(BUILD)/coverage
COVERAGE_RUNS := $(filter-out run-unit/timing,\
                   $(filter run-unit/% run-state/% run-gl/% run-raster/%,$(TEST_RUNS)))
.PHONY: coverage coverage-crosses coverage-model coverage-rtl coverage-model-runs

coverage: coverage-crosses coverage-model coverage-rtl

coverage-crosses: $(BUILD)/tests/coverage/crosses_main
	@$<

coverage-rtl: $(BUILD)/tests/coverage/rtl_main python-package
	@$(PYTHON) tests/coverage/rtl.py $< $(COVERAGE)

# In a build of its own, where gcc counts the model's lines, and neither optimises nor inlines them.
coverage-model: python-package
	@mkdir -p $(COVERAGE)/model && find $(COVERAGE)/model -name '*.gcda' -delete
	@CK_TIMEOUT_MULTIPLIER=20 $(MAKE) BUILD=$(COVERAGE)/model CC=gcc \
	    MODEL_FLAGS="-O0 -g0 --coverage -DTEX_INLINE='static inline'" LDFLAGS=--coverage \
	    coverage-model-runs >$(COVERAGE)/model.log
	@$(PYTHON) tests/coverage/model_lines.py $(COVERAGE)/model

$(BUILD)/obj/model/%.o: override CFLAGS += $(MODEL_FLAGS)

coverage-model-runs: $(COVERAGE_RUNS) $(REGRESS_MAIN) $(BUILD)/tests/unit/timing_test
	@CK_RUN_CASE=ports $(BUILD)/tests/unit/timing_test
	@$(REGRESS_MAIN) --model-only --runs 1 --cycles 50000 default

test-programs: $(addprefix $(BUILD)/tests/coverage/,crosses_main rtl_main)
