#include "core/reduction/dyad/format_1.h"

#include "core/base/strings.h"

namespace dyad {

std::vector<std::string> format_1_evidence() { return {"centroids", "terms", "topics"}; }

std::vector<std::string> format_1_features() {
  return split(
      "log_class_counts log_rarity idf_sum frequency_idf log_frequency log_frequency_idf log_frequency_rarity "
      "shared_terms centroid_distance bm25 document_covered document_covered_by_support weighted_purity "
      "weighted_lift specific_support weighted_support_purity specific_row_count centroid_covered support_sum "
      "loyalty_sum loyal_centroid_match weighted_root_purity repeated_purity log_purity specific_support_purity "
      "shared_pair_agreement shared_triple_agreement typical_row_match typical_row_covered typical_row_overlap "
      "typical_row_match_by_purity best_typical_row_match covered_per_holder covered_of_peak covered_of_listed_rows "
      "best_purity best_specific_support best_support_purity best_centroid_match best_repeated_support_purity "
      "best_missing_weight best_missing_loyalty missing_loyalty missing_held_by_rivals missing_affinity "
      "missing_squared_affinity best_missing_affinity worst_missing_affinity absent_pair_agreement "
      "absent_triple_agreement log_class_rows log_class_length centroid_length class_variety topic_focus "
      "behind_best ahead_of_fifth best_cosine log_rank log_document_terms topic_cosine best_topic_cosine topic_rank",
      ' ');
}

}  // namespace dyad
