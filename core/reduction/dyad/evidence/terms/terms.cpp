#include "core/reduction/dyad/evidence/terms/terms.h"

#include "core/reduction/dyad/evidence/terms/groups.h"

namespace dyad {

EvidenceKind term_evidence() {
  return {.name = "terms",
          .groups = {paper_group(), coverage_group(), purity_group(), agreement_group(), typical_row_group(),
                     contest_group(), strongest_term_group(), missing_terms_group(), class_shape_group(),
                     standing_group()}};
}

}  // namespace dyad
