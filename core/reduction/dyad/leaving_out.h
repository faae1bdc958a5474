#pragma once

#include <optional>

#include "core/index/class_index.h"

namespace dyad {

/// The training rows, ready to be taken out of the statistics that they are part of.
struct LeavingOut {
  const Dataset& data;
  ClassMembers members;
  /// With this seed, every rival is also without one of its rows, so that a class's size does not give away which is
  /// the true one.
  std::optional<uint64_t> thinning = {};
};

/// Whether leaving a row out would mark its class by its size. If every class has five rows, the true class is
/// always the one with four, and a network learns that and nothing else.
bool sizes_betray_the_class(const ClassMembers& members);

/// The totals of a class without one of its rows, given as counts and as v(x).
ClassTotals totals_without(const ClassStatistics& statistics, uint32_t label, Row counts, Row weighted);

}  // namespace dyad
