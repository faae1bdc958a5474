#pragma once

#include <map>

#include "core/reduction/dyad/shortlist_maker.h"

namespace dyad::testing {

/// The rows with a text that spells out their terms.
Batch with_texts(const Dataset& data);

/// The index and all the evidence of these rows, with an untrained scorer of every feature.
DyadParts parts_of(const Dataset& data, const Weighting& weighting);
DyadParts parts_of(const Dataset& data);
/// With the evidence of its vectors too, if it has any.
DyadParts parts_of(const Dataset& data, const Weighting& weighting, const Batch& batch);

/// Each feature's value, by candidate class and name.
using FeatureTable = std::map<uint32_t, std::map<std::string, double>>;

/// As the scorer gets them.
FeatureTable features_by_class(const DyadParts& parts, const Shortlist& list);

/// As their plain definitions give them.
FeatureTable by_definition(const DyadParts& parts, const Shortlist& list);

/// The first difference beyond `tolerance` (1 + |expected|), or empty.
std::string difference(const FeatureTable& found, const FeatureTable& expected, double tolerance);

}  // namespace dyad::testing
