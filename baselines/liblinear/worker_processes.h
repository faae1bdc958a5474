#pragma once

#include <functional>
#include <string>

namespace dyad {

/// Calls `compute(item)` for every item below `count` in forked workers, and `receive(item, result)` here, in order.
/// For code with global state, which threads cannot share. `compute` must not use the thread pool.
void map_in_processes(size_t count, size_t workers, const std::function<std::string(size_t)>& compute,
                      const std::function<void(size_t, const std::string&)>& receive);

}  // namespace dyad
