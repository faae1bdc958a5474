#include "tests/support/evidence.h"

#include <fmt/core.h>

#include <cmath>

#include "core/reduction/dyad/dyad.h"
#include "core/reduction/dyad/evidence/centroids/centroids.h"
#include "core/reduction/dyad/evidence/kinds.h"
#include "core/reduction/dyad/features/feature_maker.h"

namespace dyad::testing {

Batch with_texts(const Dataset& data) {
  std::vector<std::string> texts(data.size());
  for (size_t row = 0; row < data.size(); ++row) {
    for (const uint32_t term : data.rows[row].ids) texts[row] += fmt::format("w{} ", term);
  }
  Batch batch = Batch::of(data);
  batch.texts = StringTable::of(texts);
  return batch;
}

DyadParts parts_of(const Dataset& data, const Weighting& weighting) {
  return parts_of(data, weighting, with_texts(data));
}

DyadParts parts_of(const Dataset& data, const Weighting& weighting, const Batch& batch) {
  const EvidenceKinds kinds = evidence_for(/*has_taxonomy=*/false, batch.vectors.columns > 0, data.has_sets());
  DyadParts parts{shortlist_index(weighting, ClassStatistics::collect(data, weighting), 0)};
  parts.scorer = Scorer::over(kinds, {});
  const Options options(dyad_method().options);
  parts.evidence = learn_evidence(kinds, parts.scorer.features,
                                  {{data, options, 1, Observer(), batch}, parts.index, ClassMembers(data), 1});
  return parts;
}

DyadParts parts_of(const Dataset& data) {
  return parts_of(data, Weighting::fit(Weighting::Kind::log_tfidf, data.rows));
}

FeatureTable features_by_class(const DyadParts& parts, const Shortlist& list) {
  const std::vector<std::string>& names = parts.scorer.features;
  FeatureMaker maker(parts.evidence, names);
  const std::span<const float> inputs = maker.features_of(list);
  FeatureTable table;
  for (size_t place = 0; place < list.candidates.size(); ++place) {
    auto& features = table[list.candidates[place].label];
    for (size_t input = 0; input < names.size(); ++input)
      features[names[input]] = inputs[place * FeatureMaker::inputs_for(names.size()) + input];
  }
  return table;
}

FeatureTable by_definition(const DyadParts& parts, const Shortlist& list) {
  FeatureTable table;
  for (const auto& [kind, learned] : parts.evidence) {
    for (const FeatureGroup& group : kind->groups) {
      for (const Feature& feature : group.features) {
        for (size_t place = 0; place < list.candidates.size(); ++place)
          table[list.candidates[place].label][feature.name] = feature.plain({list, place, learned.get()});
      }
    }
  }
  return table;
}

std::string difference(const FeatureTable& found, const FeatureTable& expected, double tolerance) {
  // Other candidates would change the features of all, so they are the first thing to tell.
  for (const auto& entry : expected) {
    if (!found.contains(entry.first)) return fmt::format("no source proposes class {}", entry.first);
  }
  if (found.size() > expected.size()) return "a source proposes a class too many";
  for (const auto& [label, features] : expected) {
    for (const auto& [name, wanted] : features) {
      const double value = found.at(label).at(name);
      if (!(std::abs(value - wanted) <= tolerance * (1 + std::abs(wanted))))
        return fmt::format("{} of class {} is {}, not {}", name, label, value, wanted);
    }
  }
  return "";
}

}  // namespace dyad::testing
