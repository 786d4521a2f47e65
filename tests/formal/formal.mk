# make formal   proves the queues and the cache with Yosys and its ABC; PROOFS= names some of them

.PHONY: formal

formal: yosys python-package
	@YOSYS="$(YOSYS)" $(PYTHON) tests/formal/formal.py $(BUILD)/formal $(PROOFS)
