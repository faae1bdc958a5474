#include "core/base/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/parallel_pipeline.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <array>
#include <optional>
#include <span>

#ifdef DYAD_THREAD_SANITIZER
#include <sanitizer/tsan_interface.h>
#endif

namespace dyad {
namespace {

// ThreadSanitizer cannot see into oneTBB, so it is told which hand-overs oneTBB puts in order.
void hand_over([[maybe_unused]] void* token) {
#ifdef DYAD_THREAD_SANITIZER
  __tsan_release(token);
#endif
}

void take_over([[maybe_unused]] void* token) {
#ifdef DYAD_THREAD_SANITIZER
  __tsan_acquire(token);
#endif
}

/// A worker's hold on a token. It hands that on, or another, even if its work throws.
class HeldToken {
 public:
  HeldToken(void* taken, void* handed) : token_(handed) { take_over(taken); }
  explicit HeldToken(void* token) : HeldToken(token, token) {}
  ~HeldToken() { hand_over(token_); }

 private:
  void* token_;
};

/// Hands the tokens to the workers, and takes them back, even after an exception.
class Tokens {
 public:
  explicit Tokens(std::span<char> tokens) : tokens_(tokens) {
    for (char& token : tokens_) hand_over(&token);
  }
  ~Tokens() {
    for (char& token : tokens_) take_over(&token);
  }

 private:
  std::span<char> tokens_;
};

}  // namespace

void with_threads(size_t threads, const std::function<void()>& work) {
  const int count = threads == 0 ? tbb::info::default_concurrency() : static_cast<int>(std::min(threads, most_threads));
  // oneTBB starts no more threads than cores unless told. The least of such limits binds the whole process, so only
  // the greatest is ever set.
  std::optional<tbb::global_control> limit;
  if (count > tbb::info::default_concurrency())
    limit.emplace(tbb::global_control::max_allowed_parallelism, most_threads);
  tbb::task_arena(count).execute(work);
}

size_t thread_count() { return tbb::this_task_arena::max_concurrency(); }

size_t thread_number() { return std::max(0, tbb::this_task_arena::current_thread_index()); }

void parallel_ranges(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body) {
  const size_t ranges = (count + grain - 1) / grain;
  const auto run_range = [&](size_t range) { body(range * grain, std::min(count, (range + 1) * grain)); };
  if (ranges <= 1 || thread_count() == 1) {
    for (size_t range = 0; range < ranges; ++range) run_range(range);
    return;
  }
  // Isolation stops a waiting thread from taking up outer work, which would share its scratch space.
  std::array<char, 2> tokens{};
  const Tokens guard(tokens);
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(size_t{0}, ranges, [&](size_t range) {
      const HeldToken held(&tokens[0], &tokens[1]);
      run_range(range);
    });
  });
}

void run_pipeline(size_t slots, const std::function<bool(size_t)>& produce,
                  const std::function<void(size_t)>& transform, const std::function<void(size_t)>& consume) {
  size_t produced = 0;
  // One token for each slot, and one for each serial stage.
  std::vector<char> tokens(slots + 2);
  const auto stage = [&](size_t slot, size_t token, const auto& work) {
    const HeldToken of_slot(&tokens[slot]);
    const HeldToken of_stage(&tokens[token]);
    work();
    return slot;
  };
  const auto first = [&](tbb::flow_control& flow) {
    const size_t slot = produced++ % slots;
    return stage(slot, slots, [&] {
      if (!produce(slot)) flow.stop();
    });
  };
  const auto second = [&](size_t slot) { return stage(slot, slot, [&] { transform(slot); }); };
  const auto third = [&](size_t slot) { stage(slot, slots + 1, [&] { consume(slot); }); };
  const Tokens guard(tokens);
  tbb::parallel_pipeline(slots, tbb::make_filter<void, size_t>(tbb::filter_mode::serial_in_order, first) &
                                    tbb::make_filter<size_t, size_t>(tbb::filter_mode::parallel, second) &
                                    tbb::make_filter<size_t, void>(tbb::filter_mode::serial_in_order, third));
}

}  // namespace dyad
