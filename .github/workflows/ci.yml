name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    # The toolchain of the accepted instruction counts.
    container: debian:12
    timeout-minutes: 45
    env:
      CCACHE_DIR: /tmp/ccache
      CCACHE_MAXSIZE: 500M
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: /tmp/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: git config --global --add safe.directory "$PWD" && .ci/run
      - name: Show the comparison with the accepted references
        if: always()
        run: cat out/regress/comparison.md >> "$GITHUB_STEP_SUMMARY" || echo "The run ended before the comparison." >> "$GITHUB_STEP_SUMMARY"
