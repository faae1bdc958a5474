#include "core/reduction/dyad/evidence/kinds.h"

#include <array>

#include "core/reduction/dyad/evidence/centroids/centroids.h"
#include "core/reduction/dyad/evidence/rows/rows.h"
#include "core/reduction/dyad/evidence/sets/label_words.h"
#include "core/reduction/dyad/evidence/sets/sets.h"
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

EvidenceKinds evidence_for(bool has_taxonomy, bool has_vectors, bool has_sets) {
  // One list for each choice of the further kinds, which are the bits of its number.
  static const auto choices = [] {
    const std::array<std::vector<EvidenceKind>, 3> further = {
        {{taxonomy_evidence()}, {vector_evidence()}, {set_evidence(), label_word_evidence()}}};
    std::array<std::vector<EvidenceKind>, 1U << further.size()> lists;
    for (size_t choice = 0; choice < lists.size(); ++choice) {
      lists[choice].assign(all_evidence().begin(), all_evidence().end());
      for (size_t bit = 0; bit < further.size(); ++bit) {
        if ((choice >> bit & 1U) != 0) std::ranges::copy(further[bit], std::back_inserter(lists[choice]));
      }
    }
    return lists;
  }();
  return choices[(has_taxonomy ? 1 : 0) + (has_vectors ? 2 : 0) + (has_sets ? 4 : 0)];
}

}  // namespace dyad
