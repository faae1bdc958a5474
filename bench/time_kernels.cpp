#include <benchmark/benchmark.h>

#include "bench/workloads.h"
#include "core/base/parallel.h"

namespace {

void measure(benchmark::State& state, const dyad::bench::Workload& workload) {
  const dyad::bench::Run run = workload.prepare(state.range(0));
  dyad::bench::Done done;
  for ([[maybe_unused]] auto step : state) done = run();
  state.SetItemsProcessed(static_cast<int64_t>(done.items * state.iterations()));
  if (done.bytes > 0) state.SetBytesProcessed(static_cast<int64_t>(done.bytes * state.iterations()));
  if (done.postings > 0) state.counters["postings"] = static_cast<double>(done.postings);
}

}  // namespace

int main(int count, char** arguments) {
  benchmark::Initialize(&count, arguments);
  if (benchmark::ReportUnrecognizedArguments(count, arguments)) return 2;
  benchmark::AddCustomContext("toolchain", DYAD_TOOLCHAIN);
  for (const dyad::bench::Workload& workload : dyad::bench::all_workloads()) {
    auto* registered = benchmark::RegisterBenchmark(workload.name.c_str(), measure, workload);
    for (const size_t size : workload.sizes) registered->Arg(static_cast<int64_t>(size));
  }
  dyad::with_threads(1, [] { benchmark::RunSpecifiedBenchmarks(); });
}
