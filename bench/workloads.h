#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace dyad::bench {

/// What one run did. Every run of a workload does the same.
struct Done {
  uint64_t items = 0;
  uint64_t bytes = 0;
  uint64_t postings = 0;
};

using Run = std::function<Done()>;

struct Workload {
  std::string name;
  /// The first is the one whose instructions are counted.
  std::vector<size_t> sizes;
  /// Makes the input, which is not measured.
  std::function<Run(size_t size)> prepare;
};

/// The stages of training and prediction, on synthetic rows.
std::vector<Workload> stage_workloads();

/// Each SIMD kernel, its scalar twin, and a plain pass over memory.
std::vector<Workload> kernel_workloads();

inline std::vector<Workload> all_workloads() {
  std::vector<Workload> all = stage_workloads();
  for (const Workload& workload : kernel_workloads()) all.push_back(workload);
  return all;
}

/// Stops the compiler from dropping the work that made a value.
template <class T>
void keep(const T& value) {
  asm volatile("" : : "g"(&value) : "memory");
}

}  // namespace dyad::bench
