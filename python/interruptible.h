#pragma once

#include <functional>

#include "core/base/observer.h"

namespace dyad::python {

/// Runs `work` on a thread of its own, without the GIL, and turns its warnings into Python's. After Ctrl-C the work's
/// next report of progress throws, and this raises KeyboardInterrupt.
void run_interruptibly(size_t threads, const std::function<void(const Observer&)>& work);

}  // namespace dyad::python
