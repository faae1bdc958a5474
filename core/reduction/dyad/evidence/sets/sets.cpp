#include "core/reduction/dyad/evidence/sets/sets.h"

#include "core/reduction/dyad/evidence/sets/companions.h"
#include "core/reduction/dyad/evidence/sets/company.h"
#include "core/reduction/dyad/evidence/sets/label_shares.h"

namespace dyad {

EvidenceKind set_evidence() {
  return {.name = "sets",
          .groups = {label_shares_group(), company_group()},
          .learn = [](const LearningJob& job) -> std::shared_ptr<const Learned> {
            return std::make_shared<Companions>(Companions::learn(job.training.data));
          },
          .load = [](const StoredModel& stored) -> std::shared_ptr<const Learned> {
            return std::make_shared<Companions>(Companions::load(stored));
          }};
}

}  // namespace dyad
