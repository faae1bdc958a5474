#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

namespace dyad {

/// How the library tells its caller what is going on; it prints nothing itself.
struct Observer {
  std::function<void(const std::string&)> note = [](const std::string&) {};
  std::function<void(const std::string&)> warn = [](const std::string&) {};
  /// Takes the stage, the work done and the whole work, which is 0 when it is not known.
  std::function<void(std::string_view, uint64_t, uint64_t)> progress = [](std::string_view, uint64_t, uint64_t) {};
};

/// Counts the work of one stage, from any thread.
class Progress {
 public:
  Progress(const Observer& observer, std::string stage, uint64_t total)
      : observer_(observer), stage_(std::move(stage)), total_(total) {
    advance(0);
  }

  void advance(uint64_t amount = 1) {
    const std::lock_guard lock(mutex_);
    done_ += amount;
    observer_.progress(stage_, done_, total_);
  }

 private:
  const Observer& observer_;
  std::string stage_;
  uint64_t total_;
  uint64_t done_ = 0;
  std::mutex mutex_;
};

}  // namespace dyad
