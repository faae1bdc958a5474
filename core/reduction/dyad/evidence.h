#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/model/model.h"
#include "core/reduction/dyad/candidates.h"
#include "core/reduction/dyad/features/feature_group.h"

namespace dyad {

/// What a kind of evidence has learned beyond the class index. Immutable.
class Learned {
 public:
  virtual ~Learned() = default;

  /// The names of its sections begin with that of its kind.
  virtual void save(ModelWriter& writer) const = 0;
  /// With the job's rows added, in the job's numbering. `index` has them already.
  virtual std::shared_ptr<const Learned> updated(const UpdateJob& job, const ClassIndex& index) const = 0;
};

struct LearningJob {
  const TrainingJob& training;
  const ClassIndex& index;
  const ClassMembers& members;
  uint64_t seed;
};

/// One kind of evidence: a candidate source, feature groups, what they need to learn, or any of these.
/// evidence/kinds.cpp holds the table of them all.
struct EvidenceKind {
  /// Models store it.
  std::string name;
  std::vector<FeatureGroup> groups = {};
  /// `learned` is null for a kind that learns nothing.
  std::unique_ptr<CandidateSource> (*make_source)(const ClassIndex& index, const Learned* learned) = nullptr;
  /// Both or neither.
  std::shared_ptr<const Learned> (*learn)(const LearningJob& job) = nullptr;
  std::shared_ptr<const Learned> (*load)(const StoredModel& stored) = nullptr;
  /// It reads the rows' text or vectors, so its source also gets rows without a known term. Rows of numbers have no
  /// text.
  bool reads_text = false;
  /// Its source is asked for no more classes than this, nor than the option `candidates`.
  size_t most_proposals = SIZE_MAX;
};

using EvidenceKinds = std::span<const EvidenceKind>;

/// A kind of evidence as one model has it.
struct Evidence {
  const EvidenceKind* kind;
  std::shared_ptr<const Learned> learned = {};
};

/// Null if no kind has learned such a thing.
template <class Kind>
const Kind* learned_among(std::span<const Evidence> evidence) {
  for (const Evidence& each : evidence) {
    if (const auto* learned = dynamic_cast<const Kind*>(each.learned.get())) return learned;
  }
  return nullptr;
}

/// Those kinds that propose classes, or give one of these features.
std::vector<Evidence> learn_evidence(EvidenceKinds kinds, const std::vector<std::string>& features,
                                     const LearningJob& job);
void save_evidence(std::span<const Evidence> evidence, ModelWriter& writer);
std::vector<Evidence> load_evidence(EvidenceKinds kinds, const StoredModel& stored);

CandidateUnion make_sources(std::span<const Evidence> evidence, const ClassIndex& index, size_t extra = 0);

/// The names of a kind's features, but for those in the groups `without`.
std::vector<std::string> feature_names(const EvidenceKind& kind, const std::vector<std::string>& without = {});

}  // namespace dyad
