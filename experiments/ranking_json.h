#pragma once

#include "core/evaluation/measures.h"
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

inline constexpr std::array set_measure_names = {"set_micro_f1", "set_macro_f1"};

inline Json json_of_sets(const SetTally& tally) {
  const ClassTally total = tally.total();
  return {{set_measure_names[0], total.f1()},
          {set_measure_names[1], tally.macro_f1()},
          {"set_precision", total.precision()},
          {"set_recall", total.recall()}};
}

/// Whether some row that these fields measure has several labels.
inline bool measures_label_sets(const Json& fields) { return fields.value(labels_a_row_field, 1.0) > 1; }

}  // namespace dyad
