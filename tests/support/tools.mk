# Tools that only some targets need. Each of those depends on `python-package` or on `yosys`.

PYTHON ?= python3 -B
PYTHON_FOLDERS := $(sort $(dir $(wildcard tests/*/*.py)))

# Yosys must have read_slang, which Debian 12's lacks. If PATH has none, conda-forge's is used.
YOSYS_PREFIX := $(abspath build/yosys)
has_slang = $(1) -p 'help read_slang' 2>/dev/null | grep -q -e --top
YOSYS ?= $(or $(shell $(call has_slang,yosys) && command -v yosys),$(YOSYS_PREFIX)/bin/yosys)

.PHONY: python-package yosys lint-python

python-package:
	@.ci/install-packages python3

yosys:
	@command -v "$(YOSYS)" >/dev/null || \
	    micromamba create --yes --quiet --prefix "$(YOSYS_PREFIX)" -c conda-forge yosys=0.69
	@$(call has_slang,"$(YOSYS)") || \
	    { echo "$(YOSYS) has no read_slang: set YOSYS to a Yosys 0.69 that has" >&2; exit 1; }

lint: lint-python
lint-python:
	flake8 --max-line-length 100 $(PYTHON_FOLDERS)
	@for folder in $(PYTHON_FOLDERS); do mypy --strict --cache-dir $(BUILD)/mypy $$folder || exit; done
