# make signoff   every long check, in turn; one that fails does not hide those after it

# Each is a target with its variables, joined by commas.
SIGNOFF_CHECKS := conformance regress coverage formal test-icarus,POWER_UPS=1000 test-netlist,FLOW=xilinx \
                  test-netlist,FLOW=xilinx,CONFIG=small test-core-matrix \
                  test-faults test-vectors-icarus test-newest-verilator test-new-format \
                  test-install mutate test-guide $(FUZZERS:%=fuzz-%)
.PHONY: signoff

signoff: test-packages
	@failed=; for check in $(SIGNOFF_CHECKS); do \
	    words=$$(echo "$$check" | tr , ' ') && printf '\n== make %s\n' "$$words" && \
	    $(MAKE) $$words || failed="$$failed\n  make $$words"; done; \
	[ -z "$$failed" ] || { printf '\nFailed:%b\n' "$$failed" >&2; exit 1; }; \
	printf '\nEvery long check passed.\n'
