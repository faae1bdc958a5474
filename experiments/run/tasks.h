#pragma once

#include "core/base/observer.h"
#include "experiments/run/cell_run.h"

namespace dyad {

/// Trials that share a fit, and so go to one worker.
struct Task {
  const Cell* cell;
  std::vector<Trial> trials;
  std::vector<std::string> names;
};

/// Takes each record as it comes, with its trial's name. It is called from one thread at a time.
using Deliver = std::function<void(const Record&, const std::string&)>;

}  // namespace dyad
