# Short verbs for people. The build itself is CMake's.
BUILD ?= build
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
SUITE ?= quick
BASE ?= HEAD
ROUNDS ?= 7
SECONDS ?= 600
DEBIAN ?= bookworm trixie
CMAKE_FLAGS ?=

VENV = .venv/dev
PAGES = README.md docs/*.md
# Under pip the compiler gets the name and flags that it has here, so that ccache finds its objects.
AS_BUILT = CXX=$${CXX:-c++} CMAKE_ARGS='$(CMAKE_FLAGS)'
MAKE_WHEEL = $(AS_BUILT) scripts/make-wheel .venv/wheel $(BUILD)-wheel dist
CHECKED = -DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG="-O1 -g1"

.PHONY: all setup configure configure-python tables paper peers publish test test-cpp test-slow test-packages test-asan
.PHONY: test-encoders bench-encoder wheel test-readme docs
.PHONY: test-slurm test-tsan test-full fuzz bench prior measure regress accept compare lint format clean help
.NOTPARALLEL:

all: configure ## install what is missing and build build/dyad and the C++ library
	@cmake --build $(BUILD) --parallel $(JOBS) --target dyad dyad_library >&2

setup:
	@scripts/install-packages build

configure: setup
	@if [ ! -f $(BUILD)/CMakeCache.txt ]; then cmake -S . -B $(BUILD) -G Ninja $(CMAKE_FLAGS) >&2; \
	elif [ -n "$(CMAKE_FLAGS)" ] || [ ! -f $(BUILD)/cmake_install.cmake ]; then cmake -S . -B $(BUILD) $(CMAKE_FLAGS) >&2; fi

tables: all ## run experiments/suites/$(SUITE).toml and print its table
	@$(BUILD)/dyad run experiments/suites/$(SUITE).toml

paper: all ## run the papers' suites, the ablation and the bounds, into out/paper; RUN_FLAGS go to 'dyad run'
	@$(MAKE) --no-print-directory peers || echo "going on without the peers" >&2
	@scripts/paper $(BUILD)/dyad out/paper $(RUN_FLAGS)

peers: ## install the rivals that run as they ship, into .venv/peers
	@scripts/install-packages peers
	@python3 -m venv .venv/peers
	@scripts/install-peers .venv/peers/bin/pip experiments/peers/requirements.txt

# The reference for regressions is renewed within the change that moves it, so its commit may be dirty.
publish: all ## copy the records and tables of out/$(SUITE), if they are from one clean commit, into results/$(SUITE)
	@[ $(SUITE) = regress ] || scripts/one-clean-commit out/$(SUITE)
	@scripts/publish $(BUILD)/dyad '$(SUITE)'
	@scripts/fill-docs $(PAGES)

docs: ## make the generated parts of the README and the docs again from results/
	@scripts/fill-docs $(PAGES)

$(VENV)/installed: python/requirements-dev.txt
.venv/encoders/installed: tests/encoders/requirements.txt
.venv/bench/installed: bench/requirements.txt
.venv/wheel/installed: python/requirements-wheel.txt
$(VENV)/installed .venv/encoders/installed .venv/bench/installed .venv/wheel/installed:
	@scripts/install-packages python
	@python3 -m venv $(@D)
	@$(@D)/bin/pip install --quiet -r $<
	@touch $@

wheel: setup .venv/wheel/installed ## build a wheel that carries its libraries, into dist
	@$(MAKE_WHEEL)

configure-python: configure $(VENV)/installed
	@cmake -S . -B $(BUILD) -DDYAD_PYTHON=ON -DPython_EXECUTABLE=$(abspath $(VENV))/bin/python >/dev/null

test-cpp: configure
	@cmake --build $(BUILD) --parallel $(JOBS) --target dyad_tests
	@ctest --test-dir $(BUILD) --parallel $(JOBS) --output-on-failure --no-tests=error

test: configure-python ## build everything, and run the C++ and Python tests
	@cmake --build $(BUILD) --parallel $(JOBS)
	@$(MAKE) --no-print-directory test-cpp
	@PATH=$(abspath $(BUILD)):$$PATH PYTHONPATH=$(BUILD)/python $(VENV)/bin/pytest --quiet

test-slow: test peers
	@scripts/install-packages full
	@$(BUILD)/tests/dyad_tests --gtest_also_run_disabled_tests --gtest_filter='DISABLED_Slow*'

test-packages: all .venv/wheel/installed
	@scripts/install-packages full
	@wheel=$$($(MAKE_WHEEL)) && $(AS_BUILT) tests/installed/check $(BUILD) "$$wheel"

test-readme: ## run the README's two commands in a minimal root of each release in DEBIAN
	@scripts/install-packages roots
	@for release in $(DEBIAN); do tests/installed/check-readme $$release || exit; done

test-slurm: all
	@scripts/install-packages full
	@tests/slurm/check $(BUILD)

test-asan:
	@$(MAKE) --no-print-directory test-cpp BUILD=$(BUILD)/asan CMAKE_FLAGS='-DDYAD_SANITIZE=address,undefined $(CHECKED)'

test-tsan:
	@TSAN_OPTIONS='halt_on_error=1 suppressions=$(abspath tests/tsan-suppressions)' \
		$(MAKE) --no-print-directory test-cpp BUILD=$(BUILD)/tsan CMAKE_FLAGS='-DDYAD_SANITIZE=thread $(CHECKED)'

test-encoders: all .venv/encoders/installed
	@PATH=$(abspath $(BUILD)):$$PATH .venv/encoders/bin/pytest --quiet -rP tests/encoders

test-full: test-slow test-encoders test-slurm test-packages test-asan test-tsan ## also the peers, real encoders, Chromium, LaTeX, LibreOffice, EMBOSS, Slurm, the packages and the sanitizers

fuzz: setup ## fuzz each parser for SECONDS (600)
	@scripts/install-packages full
	@cmake -S . -B $(BUILD)/fuzz -G Ninja -DCMAKE_CXX_COMPILER=clang++ -DDYAD_FUZZ=ON -DDYAD_TESTS=OFF \
		-DDYAD_SANITIZE=address,undefined $(CHECKED) >&2
	@cmake --build $(BUILD)/fuzz --parallel $(JOBS) --target fuzzers >&2
	@tests/fuzz/run $(BUILD)/fuzz $(SECONDS) $(JOBS)

bench: configure ## time the kernels, and then the encoder; FILTER=search picks some kernels
	@cmake --build $(BUILD) --parallel $(JOBS) --target time_kernels latency >&2
	@$(BUILD)/bench/time_kernels --benchmark_filter='$(FILTER)' --benchmark_counters_tabular=true
	@if [ -z '$(FILTER)' ]; then $(MAKE) --no-print-directory bench-encoder; fi

bench-encoder: all .venv/bench/installed ## time encoding against ONNX Runtime, and the search among vectors against encoding
	@scripts/install-packages taxonomies
	@cmake --build $(BUILD) --parallel $(JOBS) --target vector_search >&2
	@wordnet=$$($(BUILD)/dyad data get wordnet) && ncbi=$$($(BUILD)/dyad data get ncbi-names) && \
		DYAD=$(BUILD)/dyad .venv/bench/bin/python bench/encoding "$$ncbi/test.tsv" "$$wordnet/test.tsv" && \
		model=$(BUILD)/bench/ncbi-names.dyad && \
		{ [ -f $$model ] || $(BUILD)/dyad train "$$ncbi/train.tsv" -o $$model --encoder all-MiniLM-L6-v2; } && \
		$(BUILD)/bench/vector_search $$model "$$ncbi/test.tsv"

prior: all ## fit the built-in scorer for taxonomies, and print its weights; it needs emboss-data
	@cmake --build $(BUILD) --parallel $(JOBS) --target fit_prior >&2
	@wordnet=$$($(BUILD)/dyad data get wordnet) && ncbi=$$($(BUILD)/dyad data get ncbi-names) && \
		$(BUILD)/bench/fit_prior "$$wordnet/taxonomy.tsv" "$$wordnet/train.tsv" "$$ncbi/taxonomy.tsv" "$$ncbi/coded.tsv"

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

compare: all ## time the kernels against those of BASE=<commit>, in ROUNDS interleaved rounds
	@cmake --build $(BUILD) --parallel $(JOBS) --target time_kernels >&2
	@scripts/compare-commits $(BUILD) '$(BASE)' $(ROUNDS) '$(FILTER)'

lint: configure-python all ## check the generated tables, formatting, layering, types and the linters' rules
	@scripts/install-packages lint
	@scripts/publish --check $(BUILD)/dyad $(notdir $(wildcard results/*)) && scripts/fill-docs --check $(PAGES)
	@$(VENV)/bin/ruff format --check --quiet && $(VENV)/bin/ruff check --quiet && $(VENV)/bin/mypy
	@scripts/lint $(BUILD) $(JOBS)

format: $(VENV)/installed ## rewrite the sources with clang-format and ruff
	@$(VENV)/bin/ruff format --quiet
	@scripts/install-packages lint
	@git ls-files -co --exclude-standard '*.cpp' '*.h' | xargs clang-format -i

clean: ## remove the build; results in out/ stay
	rm -rf $(BUILD) $(BUILD)-wheel

help: ## list these verbs
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' Makefile | expand -t 15
