# make mutate   plants seeded faults in the RTL and the model; MUTATE= gives options

.PHONY: mutate

mutate: python-package
	@$(PYTHON) tests/mutate/mutate.py $(BUILD)/mutate $(MUTATE)
