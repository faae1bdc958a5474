#pragma once

#include "core/base/observer.h"
#include "experiments/run/cell_run.h"

namespace dyad {

/// Finds each encoder once, before any trial is timed, and so that its checksum is part of a trial's identity.
class EncoderFinder {
 public:
  explicit EncoderFinder(const Observer& observer) : observer_(observer) {}

  /// Fills in the cell's encoders, or the obstacle. With `fetch`, an absent one is downloaded.
  void inspect(Cell& cell, bool fetch);

 private:
  const Settings& find(const Options& reader, bool fetch);

  const Observer& observer_;
  std::map<Settings, Settings> found_;
};

}  // namespace dyad
