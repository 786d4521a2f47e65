# make compare-gl   replays COMPARE="[OPTION...] INPUT..." through OpenGL; DEVICE=N takes a GPU

COMPARE ?= $(wildcard traces/*.jsonl traces/*.qtr) $(addprefix builtin:,interior sky shadow volume)
.PHONY: compare-gl

compare-gl: $(BUILD)/tests/compare/compare_main
	@mkdir -p $(BUILD)/compare-gl
	@$< --pictures $(BUILD)/compare-gl $(if $(DEVICE),--device $(DEVICE)) $(COMPARE)
