#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// How labels go together.
struct Companions final : Learned {
  /// For each class, the rows that it shares with each of its commonest companions, less those with the first one that
  /// had no room. So a count that loses a row is what it would have been without it.
  SparseRows shared;

  static Companions learn(const Dataset& data);
  static Companions load(const StoredModel& stored);
  void save(ModelWriter& writer) const override;
  std::shared_ptr<const Learned> updated(const UpdateJob& job, const ClassIndex& index) const override;
};

}  // namespace dyad
