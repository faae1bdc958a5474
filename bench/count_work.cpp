// Run under callgrind by scripts/count-work: one dump for each workload, named by its line of JSON.
#include <fmt/core.h>
#include <valgrind/callgrind.h>

#include "bench/workloads.h"
#include "core/base/parallel.h"

int main() {
  fmt::print("{}\n", DYAD_TOOLCHAIN);
  dyad::with_threads(1, [] {
    for (const dyad::bench::Workload& workload : dyad::bench::all_workloads()) {
      if (workload.name.ends_with("/scalar")) continue;
      const dyad::bench::Run run = workload.prepare(workload.sizes[0]);
      // The first run also grows the scratch space and binds symbols.
      const uint64_t postings = run().postings;
      const std::string fields = fmt::format(R"("name": "{}/{}"{})", workload.name, workload.sizes[0],
                                             postings == 0 ? "" : fmt::format(R"(, "postings": {})", postings));
      CALLGRIND_TOGGLE_COLLECT;
      run();
      CALLGRIND_TOGGLE_COLLECT;
      CALLGRIND_DUMP_STATS_AT(fields.c_str());
    }
  });
}
