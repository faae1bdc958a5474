#pragma once

#include "core/evaluation/ranking_measures.h"
#include "experiments/json.h"

namespace dyad {

inline constexpr const char* labels_a_row_field = "labels_a_row";

/// As `dyad test` prints it and a record holds it.
inline Json json_of_ranking(const RankingTally& tally) {
  Json fields = {{"set_rows", tally.rows()}, {labels_a_row_field, tally.labels_a_row()}};
  const RankingMeasures measures = tally.measures();
  for (size_t place = 0; place < measures.size(); ++place) fields[ranking_measure_names[place]] = measures[place];
  return fields;
}

/// Whether some row that these fields measure has several labels.
inline bool measures_label_sets(const Json& fields) { return fields.value(labels_a_row_field, 1.0) > 1; }

}  // namespace dyad
