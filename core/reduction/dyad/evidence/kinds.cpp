#include "core/reduction/dyad/evidence/kinds.h"

#include "core/reduction/dyad/evidence/centroids/centroids.h"
#include "core/reduction/dyad/evidence/rows/rows.h"
#include "core/reduction/dyad/evidence/taxonomy/taxonomy.h"
#include "core/reduction/dyad/evidence/terms/terms.h"
#include "core/reduction/dyad/evidence/topics/topics.h"
#include "core/reduction/dyad/evidence/vectors/vectors.h"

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

EvidenceKinds evidence_with_taxonomy() { return evidence_for(/*has_taxonomy=*/true, /*has_vectors=*/false); }

EvidenceKinds evidence_for(bool has_taxonomy, bool has_vectors) {
  const auto with = [](const std::vector<EvidenceKind>& more) {
    std::vector<EvidenceKind> all(all_evidence().begin(), all_evidence().end());
    all.insert(all.end(), more.begin(), more.end());
    return all;
  };
  static const std::vector<EvidenceKind> with_vectors = with({vector_evidence()});
  static const std::vector<EvidenceKind> with_both = with({taxonomy_evidence(), vector_evidence()});
  const EvidenceKinds kinds = has_taxonomy ? with_both : with_vectors;
  return has_vectors ? kinds : kinds.first(kinds.size() - 1);
}

}  // namespace dyad
