#pragma once

#include <memory>
#include <mutex>
#include <vector>

namespace dyad {

/// Keeps scratch space from one call to the next, so that a call for a single row need not make it again.
/// Any number of threads may borrow at once.
template <class T>
class Pool {
  struct GiveBack {
    Pool* pool;
    void operator()(T* item) const {
      const std::lock_guard lock(pool->mutex_);
      pool->idle_.emplace_back(item);
    }
  };

 public:
  /// The arguments make a new item if none is idle.
  template <class... Arguments>
  std::unique_ptr<T, GiveBack> borrow(const Arguments&... arguments) {
    const std::lock_guard lock(mutex_);
    if (idle_.empty()) {
      // Giving back must not allocate, for it happens in a destructor.
      idle_.reserve(++made_);
      return {new T(arguments...), {this}};
    }
    T* item = idle_.back().release();
    idle_.pop_back();
    return {item, {this}};
  }

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<T>> idle_;
  size_t made_ = 0;
};

}  // namespace dyad
