#include "core/reduction/dyad/evidence/kinds.h"

#include "core/reduction/dyad/evidence/centroids/centroids.h"
#include "core/reduction/dyad/evidence/rows/rows.h"
#include "core/reduction/dyad/evidence/taxonomy/taxonomy.h"
#include "core/reduction/dyad/evidence/terms/terms.h"
#include "core/reduction/dyad/evidence/topics/topics.h"

namespace dyad {

EvidenceKinds all_evidence() {
  static const std::vector<EvidenceKind> kinds = {
      centroid_evidence(),
      term_evidence(),
      topic_evidence(),
      row_evidence(),
  };
  return kinds;
}

EvidenceKinds evidence_with_taxonomy() {
  static const std::vector<EvidenceKind> kinds = [] {
    std::vector<EvidenceKind> all(all_evidence().begin(), all_evidence().end());
    all.push_back(taxonomy_evidence());
    return all;
  }();
  return kinds;
}

}  // namespace dyad
