#include "core/reduction/dyad/scorer.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <stdexcept>

#include "core/reduction/dyad/features/feature_maker.h"
#include "core/reduction/dyad/format_1.h"

namespace dyad {

Scorer Scorer::over(EvidenceKinds kinds, const std::vector<std::string>& without) {
  Scorer scorer;
  for (const EvidenceKind& kind : kinds)
    std::ranges::copy(feature_names(kind, without), std::back_inserter(scorer.features));
  std::set<std::string_view> seen;
  for (const std::string& name : scorer.features) {
    if (!seen.insert(name).second) throw std::logic_error(fmt::format("two features are named '{}'", name));
  }
  // The order is that of the columns of `dyad features`, which programs rely on; so new features come last.
  const std::vector<std::string> first = format_1_features();
  std::ranges::stable_sort(scorer.features, {},
                           [&](const std::string& name) { return std::ranges::find(first, name); });
  return scorer;
}

void Scorer::save(ModelWriter& writer) const {
  writer.put_names("network.features", features);
  network.save(writer);
}

Scorer Scorer::load(const ModelReader& reader, std::span<const Evidence> evidence) {
  std::set<std::string> known;
  for (const Evidence& each : evidence) std::ranges::copy(feature_names(*each.kind), std::inserter(known, known.end()));
  Scorer scorer{reader.version() == 1 ? format_1_features() : reader.names("network.features")};
  for (const std::string& name : scorer.features) {
    if (!known.contains(name)) reader.fail_to_know("feature", name);
  }
  scorer.network = Network::load(reader, FeatureMaker::inputs_for(scorer.features.size()));
  return scorer;
}

}  // namespace dyad
