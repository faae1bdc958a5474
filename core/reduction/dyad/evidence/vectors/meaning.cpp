#include "core/reduction/dyad/evidence/vectors/meaning.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/reduction/dyad/evidence/vectors/plain_nearness.h"

namespace dyad {
namespace {

struct Measure {
  const char* name;
  float Nearness::*value;
};

/// Each gives two features: itself, and how far that is ahead of the best other candidate's, or behind it.
constexpr std::array<Measure, 8> measures = {{{meaning_fit_name, &Nearness::fit},
                                              {"meaning_cosine", &Nearness::centroid},
                                              {"meaning_mean_row", &Nearness::mean_row},
                                              {"meaning_nearest_row", &Nearness::nearest_row},
                                              {"meaning_nearest_three", &Nearness::nearest_three},
                                              {"meaning_soft_nearest", &Nearness::soft_nearest},
                                              {"meaning_ridge", &Nearness::ridge},
                                              {"meaning_estimate", &Nearness::estimate}}};

const VectorStore& store_of(const Learned* learned) { return static_cast<const VectorStore&>(*learned); }

/// Fills the row after `values` with each one less the greatest of the others; 0 if there are none.
void add_leads(float* values, const Shortlist& list) {
  const size_t count = list.candidates.size();
  float* leads = values + list.width;
  const size_t best = std::max_element(values, values + count) - values;
  float second = count == 1 ? values[best] : -INFINITY;
  for (size_t place = 0; place < count; ++place) {
    leads[place] = values[place] - values[best];
    if (place != best) second = std::max(second, values[place]);
  }
  leads[best] = values[best] - second;
}

using Values = std::function<std::vector<float>(const Pairing&)>;

/// `values` gives one for each candidate of the pair's list.
void add_with_lead(const std::string& name, const Values& values, std::vector<Feature>& features) {
  features.push_back({name, [values](const Pairing& pair) { return values(pair)[pair.place]; }});
  features.push_back({name + "_lead", [values](const Pairing& pair) {
                        std::vector<float> others = values(pair);
                        const float own = others[pair.place];
                        others.erase(others.begin() + static_cast<ptrdiff_t>(pair.place));
                        return others.empty() ? 0 : own - std::ranges::max(others);
                      }});
}

Values values_of(float Nearness::*value) {
  return [value](const Pairing& pair) {
    std::vector<float> values;
    for (const Nearness& each : plain_nearness(pair.list, store_of(pair.learned))) values.push_back(each.*value);
    return values;
  };
}

}  // namespace

FeatureGroup meaning_group() {
  FeatureGroup group{"meaning", {}};
  for (const Measure& measure : measures) add_with_lead(measure.name, values_of(measure.value), group.features);
  group.features.push_back({"meaning_centroid_length", [](const Pairing& pair) {
                              return values_of(&Nearness::centroid_length)(pair)[pair.place];
                            }});
  group.kernel = [measurer = Measurer()](const KernelJob& job) mutable {
    const std::span<const Nearness> all = measurer.measure(job.list, store_of(job.learned));
    float* row = job.features;
    for (const Measure& measure : measures) {
      std::ranges::transform(all, row, measure.value);
      add_leads(row, job.list);
      row += 2 * job.list.width;
    }
    std::ranges::transform(all, row, &Nearness::centroid_length);
  };
  return group;
}

FeatureGroup label_meaning_group() {
  FeatureGroup group{"label_meaning", {}};
  const Values cosines = [](const Pairing& pair) { return plain_label_cosines(pair.list, store_of(pair.learned)); };
  add_with_lead(label_cosine_name, cosines, group.features);
  group.kernel = [query = VectorQuery()](const KernelJob& job) mutable {
    const VectorStore& store = store_of(job.learned);
    const bool has_any =
        store.labels.count() > 0 && query.set(store, job.list.query->document, job.list.query->left_out);
    std::ranges::transform(job.list.candidates, job.features, [&](const Candidate& candidate) {
      return has_any ? query.cosine_with_label(candidate.label) : 0;
    });
    add_leads(job.features, job.list);
  };
  return group;
}

}  // namespace dyad
