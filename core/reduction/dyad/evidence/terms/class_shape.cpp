#include "core/reduction/dyad/evidence/terms/groups.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/reduction/dyad/evidence/terms/class_shape.cpp"
#include <hwy/foreach_target.h>
#include "core/reduction/dyad/features/lanes_inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace dyad::kernels::HWY_NAMESPACE {

void class_shape_features(const KernelJob& job) {
  for (Block block(job); block.load();) {
    const Lanes log_rows = log1p(block.fact(Columns::rows) - all(1));
    const Lanes log_length = log1p(block.fact(Columns::length));
    const Lanes centroid_length = block.per_row() / block.fact(Columns::per_norm);
    const Lanes variety = block.fact(Columns::distinct_terms) * block.per_length();
    block.store(log_rows, log_length, centroid_length, variety);
  }
}

}  // namespace dyad::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace dyad {
namespace kernels {

HWY_EXPORT(class_shape_features);
void class_shape_features(const KernelJob& job) { HWY_DYNAMIC_DISPATCH(class_shape_features)(job); }

}  // namespace kernels

FeatureGroup class_shape_group() {
  std::vector<Feature> features = {
      // A large class is likelier.
      {"log_class_rows", [](const Pairing& pair) { return std::log(pair.candidate().totals.documents); }},
      // A long one shares more terms with anything.
      {"log_class_length", [](const Pairing& pair) { return std::log1p(pair.class_length()); }},
      // 1 if its rows are all alike; a loose class has low cosines even with its own rows.
      {"centroid_length",
       [](const Pairing& pair) { return pair.candidate().totals.norm() / pair.candidate().totals.documents; }},
      // Its distinct terms for each term: near 1, a row of its own would bring new ones too.
      {"class_variety", [](const Pairing& pair) { return pair.candidate().totals.terms / pair.class_length(); }},
  };
  return {"class_shape", std::move(features), kernels::class_shape_features};
}

}  // namespace dyad
#endif
