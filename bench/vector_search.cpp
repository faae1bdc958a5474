// usage: vector_search MODEL ROWS
// Times the search among a model's vectors against the encoding of the rows, on one thread, and checks what it finds.
#include <fmt/core.h>

#include <algorithm>
#include <functional>

#include "baselines/methods.h"
#include "core/base/stopwatch.h"
#include "core/model/classifier.h"
#include "core/model/row_vectors.h"
#include "core/reduction/dyad/evidence/vectors/vector_query.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

constexpr size_t timed_rows = 2000;
/// Each takes a pass over all the classes' bytes.
constexpr size_t checked_rows = 200;
/// A machine's speed drifts by more than encoding and search differ, so each is the median of interleaved rounds.
constexpr size_t rounds = 9;

struct Work {
  std::string name;
  std::function<void()> run;
  std::vector<double> seconds = {};
};

void time_in_turn(std::vector<Work> works, size_t rows) {
  Stopwatch clock;
  for (size_t round = 0; round < rounds; ++round) {
    for (Work& work : works) {
      work.run();
      work.seconds.push_back(clock.lap());
    }
  }
  for (Work& work : works) {
    std::ranges::sort(work.seconds);
    const double median = work.seconds[rounds / 2];
    fmt::print("{:<44}{:7.0f} microseconds a row\n", work.name, 1e6 * median / static_cast<double>(rows));
  }
}

/// The share of the truly nearest classes that the search finds.
double recall_of(const VectorStore& store, const Batch& batch) {
  const LeftOut none;
  const size_t most = tuning.vectors.centroid_proposals;
  VectorQuery query;
  TopSelector selector;
  std::vector<float> cosines(store.centroids.count());
  double found = 0;
  double wanted = 0;
  for (size_t row = 0; row < std::min(checked_rows, batch.size()); ++row) {
    if (!query.set(store, batch[row], none)) continue;
    for (uint32_t label = 0; label < cosines.size(); ++label) cosines[label] = query.centroid(label, no_id).cosine;
    const std::span<const Scored> proposed = query.nearest_classes(most);
    for (const Scored& near : selector.select(cosines, most)) {
      found += static_cast<double>(std::ranges::count(proposed, near.label, &Scored::label));
      ++wanted;
    }
  }
  return found / wanted;
}

void measure(const std::string& model, const std::string& path) {
  const Classifier classifier = Classifier::load(model, all_methods());
  const Schema& schema = classifier.schema;
  const ModelReader reader(model);
  const VectorStore store = VectorStore::load(
      {reader, classifier.options, schema.vocabulary.size(), classifier.class_count(), schema.vector_size});
  RecordSource source(classifier.request_for(path, Options(layout_option_specs()), Purpose::predict));
  const Batch all = read_batch(source, schema.terms, schema.vocabulary);
  std::vector<uint32_t> chosen(std::min(timed_rows, all.size()));
  for (size_t place = 0; place < chosen.size(); ++place) chosen[place] = place * all.size() / chosen.size();
  const Batch texts = all.select(chosen);
  // This also opens the encoder.
  const Batch batch = embedded(texts, schema);
  const LeftOut none;
  VectorQuery query;
  const auto search_classes = [&] {
    for (size_t row = 0; row < batch.size(); ++row) {
      if (query.set(store, batch[row], none)) query.nearest_classes(tuning.vectors.centroid_proposals);
    }
  };
  const auto search_rows = [&] {
    for (size_t row = 0; row < batch.size(); ++row) {
      std::vector<Scored> rows;
      if (query.set(store, batch[row], none))
        query.add_nearest_rows(0, store.rows.count(), tuning.vectors.row_proposals, {}, rows);
    }
  };
  time_in_turn({{"encoding", [&] { embedded(texts, schema); }},
                {fmt::format("search among {} class vectors", store.centroids.count()), search_classes},
                {fmt::format("search among {} row vectors", store.rows.count()), search_rows},
                {"the whole answer, without encoding", [&] { classifier.predict_batch(batch, 1); }}},
               batch.size());
  fmt::print("the search finds {:.1f}% of the {} nearest classes\n", 100 * recall_of(store, batch),
             tuning.vectors.centroid_proposals);
}

}  // namespace
}  // namespace dyad

int main(int count, char** arguments) {
  try {
    if (count != 3) throw std::invalid_argument("usage: vector_search MODEL ROWS");
    dyad::with_threads(1, [&] { dyad::measure(arguments[1], arguments[2]); });
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
