#include "core/reduction/dyad/evidence.h"

#include <algorithm>

#include "core/reduction/dyad/format_1.h"

namespace dyad {

std::vector<Evidence> learn_evidence(EvidenceKinds kinds, const std::vector<std::string>& features,
                                     const LearningJob& job) {
  std::vector<Evidence> evidence;
  for (const EvidenceKind& kind : kinds) {
    const bool is_read = std::ranges::find_first_of(features, feature_names(kind)) != features.end();
    if (!is_read && kind.make_source == nullptr) continue;
    evidence.push_back({&kind, kind.learn == nullptr ? nullptr : kind.learn(job)});
  }
  return evidence;
}

void save_evidence(std::span<const Evidence> evidence, ModelWriter& writer) {
  std::vector<std::string> names;
  for (const auto& [kind, learned] : evidence) {
    names.push_back(kind->name);
    if (learned) learned->save(writer);
  }
  writer.put_names("evidence", names);
}

std::vector<Evidence> load_evidence(EvidenceKinds kinds, const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  const std::vector<std::string> names = reader.version() == 1 ? format_1_evidence() : reader.names("evidence");
  std::vector<Evidence> evidence;
  for (const std::string& name : names) {
    const auto kind = std::ranges::find(kinds, name, &EvidenceKind::name);
    if (kind == kinds.end()) reader.fail_to_know("evidence", name);
    evidence.push_back({&*kind, kind->load == nullptr ? nullptr : kind->load(stored)});
  }
  return evidence;
}

CandidateUnion make_sources(std::span<const Evidence> evidence, const ClassIndex& index, size_t extra) {
  CandidateUnion sources(extra);
  for (const auto& [kind, learned] : evidence) {
    if (kind->make_source == nullptr) continue;
    sources.add(kind->make_source(index, learned.get()), kind->reads_text, kind->most_proposals);
  }
  return sources;
}

std::vector<std::string> feature_names(const EvidenceKind& kind, const std::vector<std::string>& without) {
  std::vector<std::string> names;
  for (const FeatureGroup& group : kind.groups) {
    if (std::ranges::find(without, group.name) != without.end()) continue;
    for (const Feature& feature : group.features) names.push_back(feature.name);
  }
  return names;
}

}  // namespace dyad
