#pragma once

#include "core/base/observer.h"
#include "core/data/batch.h"

namespace dyad {

/// Gives each text a vector, which depends on that text alone. Any number of threads may call it.
class Embedder {
 public:
  virtual ~Embedder() = default;

  virtual DenseRows embed(const StringTable& texts, const Observer& observer) const = 0;
};

}  // namespace dyad
