# make test-corpus CORPUS=DIR   checks every texture file under DIR, in lockstep

ENGINE ?= cosim
.PHONY: test-corpus

test-corpus: $(BUILD)/tests/texfile/corpus_main
	@$< "$(CORPUS)" $(ENGINE)
