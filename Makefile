# Short verbs for people. The build itself is CMake's.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SUITE ?= quick
BASE ?= HEAD
ROUNDS ?= 7
CMAKE_FLAGS ?=

.PHONY: all setup configure tables peers publish test test-full bench measure regress accept compare lint format clean help
.NOTPARALLEL:

all: configure ## install what is missing and build build/dyad
	@cmake --build $(BUILD) --parallel $(JOBS) --target dyad >&2

setup:
	@scripts/install-packages build

configure: setup
	@if [ ! -f $(BUILD)/CMakeCache.txt ]; then cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS) >&2; \
	elif [ -n "$(CMAKE_FLAGS)" ] || [ ! -f $(BUILD)/cmake_install.cmake ]; then cmake -S . -B $(BUILD) $(CMAKE_FLAGS) >&2; fi

tables: all ## run experiments/suites/$(SUITE).toml and print its table
	@$(BUILD)/dyad run experiments/suites/$(SUITE).toml

peers: ## install the rivals that run as they ship, into .venv/peers
	@scripts/install-packages peers
	@python3 -m venv .venv/peers
	@.venv/peers/bin/pip install --quiet --no-deps --only-binary :all: -r experiments/peers/requirements.txt

publish: all ## copy the records and tables of out/$(SUITE) into results/$(SUITE)
	@$(BUILD)/dyad report out/$(SUITE) >/dev/null
	@rm -rf results/$(SUITE).new && mkdir -p results/$(SUITE).new
	@cp -R out/$(SUITE)/records out/$(SUITE)/table.* results/$(SUITE).new/
	@rm -rf results/$(SUITE) && mv results/$(SUITE).new results/$(SUITE)
	@echo "published results/$(SUITE)" >&2

test: configure ## build and run the tests
	@cmake --build $(BUILD) --parallel $(JOBS)
	@ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

test-full: test ## also the slow checks: real corpora, and all tests under ASan with UBSan
	@$(BUILD)/tests/dyad_tests --gtest_also_run_disabled_tests --gtest_filter='DISABLED_Slow*'
	@$(MAKE) --no-print-directory test BUILD=$(BUILD)/asan \
		CMAKE_FLAGS='-DDYAD_SANITIZE=address,undefined -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1"'

bench: configure ## time the kernels; FILTER=search picks some
	@cmake --build $(BUILD) --parallel $(JOBS) --target time_kernels latency >&2
	@$(BUILD)/bench/time_kernels --benchmark_filter='$(FILTER)' --benchmark_counters_tabular=true

measure: all
	@cmake --build $(BUILD) --parallel $(JOBS) --target count_work >&2
	@rm -rf out/regress
	@$(BUILD)/dyad run experiments/suites/regress.toml >&2
	@scripts/count-work $(BUILD) >out/regress/work.json

regress: measure ## fail if accuracy, size, memory or work is worse than in results/regress
	@status=0; for part in "" /work.json; do \
		$(BUILD)/dyad compare results/regress$$part out/regress$$part || status=1; echo; \
	done >out/regress/comparison.md; cat out/regress/comparison.md; exit $$status

accept: measure ## renew results/regress
	@$(MAKE) --no-print-directory publish SUITE=regress
	@cp out/regress/work.json results/regress/

compare: all ## time the kernels against those of BASE=<commit>, in ROUNDS interleaved rounds
	@cmake --build $(BUILD) --parallel $(JOBS) --target time_kernels >&2
	@scripts/compare-commits $(BUILD) '$(BASE)' $(ROUNDS) '$(FILTER)'

lint: configure ## check formatting, layering and clang-tidy's rules
	@scripts/install-packages lint
	@scripts/lint $(BUILD) $(JOBS)

format: ## rewrite the sources with clang-format
	@scripts/install-packages lint
	@git ls-files -co --exclude-standard '*.cpp' '*.h' | xargs clang-format -i

clean: ## remove the build; results in out/ stay
	rm -rf $(BUILD)

help: ## list these verbs
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 12
