#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace dyad {

/// More than any machine has cores; each costs memory whether it works or not.
inline constexpr size_t most_threads = 1024;

/// Runs `work` with this many threads at its disposal; 0 means one for each core.
void with_threads(size_t threads, const std::function<void()>& work);

size_t thread_count();

/// The caller's number, below thread_count().
size_t thread_number();

/// Calls `body(begin, end)` on ranges of at most `grain` items that together cover [0, count).
/// The ranges do not depend on the number of threads.
void parallel_ranges(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body);

template <class Body>
void parallel_for(size_t count, size_t grain, const Body& body) {
  parallel_ranges(count, grain, [&](size_t begin, size_t end) {
    for (size_t index = begin; index < end; ++index) body(index);
  });
}

/// Runs jobs that do not depend on each other.
inline void side_by_side(const std::vector<std::function<void()>>& jobs) {
  parallel_for(jobs.size(), 1, [&](size_t job) { jobs[job](); });
}

/// Passes items through three stages, each given the item's slot, below `slots`. `produce` and `consume` see
/// the items one at a time and in order; `transform` runs in parallel. `produce` returns false at the end.
void run_pipeline(size_t slots, const std::function<bool(size_t)>& produce,
                  const std::function<void(size_t)>& transform, const std::function<void(size_t)>& consume);

/// Scratch space for each thread, made on first use.
template <class T>
class PerThread {
 public:
  explicit PerThread(std::function<T()> make = [] { return T(); }) : make_(std::move(make)), slots_(thread_count()) {}

  T& local() {
    auto& slot = slots_[thread_number()];
    if (!slot) slot = std::make_unique<Padded>(make_);
    return slot->value;
  }

 private:
  // Keeps two threads' scratch off one cache line.
  struct alignas(64) Padded {
    explicit Padded(const std::function<T()>& make) : value(make()) {}
    T value;
  };

  std::function<T()> make_;
  std::vector<std::unique_ptr<Padded>> slots_;
};

}  // namespace dyad
