#pragma once

#include "core/reduction/dyad/evidence.h"
#include "core/reduction/dyad/network.h"

namespace dyad {

/// The network that all classes share, and the names of what it reads.
struct Scorer {
  std::vector<std::string> features;
  /// Without units if there was too little to learn from.
  Network network = {};

  /// An untrained scorer of every feature that is not in the groups `without`.
  static Scorer over(EvidenceKinds kinds, const std::vector<std::string>& without);

  void save(ModelWriter& writer) const;
  /// Throws if the evidence lacks one of its features.
  static Scorer load(const ModelReader& reader, std::span<const Evidence> evidence);
};

}  // namespace dyad
