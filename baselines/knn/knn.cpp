#include "baselines/knn/knn.h"

#include <cmath>

#include "baselines/joined_vectors.h"
#include "core/base/pool.h"
#include "core/model/weighting_options.h"

namespace dyad {
namespace {

/// Rounds to five decimals, so that no tie is decided by the order in which a sum was taken.
void round_cosines(std::span<float> cosines) {
  constexpr float steps = 1e5;
  // From 2^23 on every float is whole, so the addition rounds, in a loop that vectorises.
  constexpr float whole = 0x1p23F;
  for (float& cosine : cosines) cosine = ((cosine * steps + whole) - whole) / steps;
}

struct Vote {
  size_t neighbours;
  float sharpness;
};

/// Its index has the training rows in place of classes, last first, for of equally near rows the last one wins.
class NearestRows : public Model {
 public:
  NearestRows(Weighting weighting, InvertedIndex rows, LabelSets labels, uint32_t class_count)
      : weighting_(std::move(weighting)),
        rows_(std::move(rows)),
        labels_(std::move(labels)),
        class_count_(class_count) {}

  void predict(const SparseRows& rows, const Options& options, Predictions& predictions) const override {
    const Vote vote{static_cast<size_t>(options.integer("neighbours")), static_cast<float>(options.real("sharpness"))};
    rank_rows(
        rows, predictions, [&] { return scratch_.borrow(class_count_); },
        [&](Row row, auto& scratch) { return rank(row, vote, predictions.width(), *scratch); });
  }

  void save(ModelWriter& writer) const override {
    weighting_.save(writer);
    rows_.save(writer, "rows");
    writer.put_array("rows.labels", labels_.ids);
    if (!labels_.offsets.empty()) writer.put_array("rows.label_offsets", labels_.offsets);
  }

  const Weighting& weighting() const override { return weighting_; }

 private:
  struct Scratch {
    std::vector<float> weights;
    SearchScratch search;
    std::vector<Scored> classes;
    /// Each class's place in `classes`, while they are counted.
    std::vector<uint32_t> places;

    explicit Scratch(uint32_t class_count) : places(class_count, no_id) {}
  };

  /// A class with no row among the neighbours scores as its nearest row would, and so follows those that have one.
  void count_votes(std::span<const Scored> nearest, const Vote& vote, Scratch& scratch) const {
    scratch.classes.clear();
    for (size_t rank = 0; rank < nearest.size(); ++rank) {
      const float cosine = nearest[rank].score;
      const float weight = cosine > 0 ? cosine * std::pow(cosine / nearest[0].score, vote.sharpness) : 0;
      for (const uint32_t label : labels_[nearest[rank].label]) {
        uint32_t& place = scratch.places[label];
        if (place == no_id) {
          place = scratch.classes.size();
          scratch.classes.push_back({label, weight});
        } else if (rank < vote.neighbours) {
          scratch.classes[place].score += weight;
        }
      }
    }
    for (const Scored& found : scratch.classes) scratch.places[found.label] = no_id;
  }

  std::span<const Scored> rank(Row row, const Vote& vote, size_t width, Scratch& scratch) const {
    // Near rows often share a class, so it takes several times as many rows as classes.
    constexpr size_t widening = 4;
    const std::span<float> cosines = rows_.score_all(weighting_.apply(row, scratch.weights), scratch.search);
    round_cosines(cosines);
    scratch.classes.clear();
    for (size_t count = std::max(vote.neighbours, widening * width); scratch.classes.size() < width; count *= widening)
      count_votes(scratch.search.selector.select(cosines, count), vote, scratch);
    std::stable_sort(scratch.classes.begin(), scratch.classes.end(),
                     [](const Scored& a, const Scored& b) { return a.score > b.score; });
    return scratch.classes;
  }

  Weighting weighting_;
  InvertedIndex rows_;
  LabelSets labels_;
  uint32_t class_count_;
  mutable Pool<Scratch> scratch_;
};

std::unique_ptr<Model> train(const TrainingJob& job) {
  const Dataset& data = job.data;
  const Weighting weighting = centroid_weighting(job);
  SparseBuilder<float> rows;
  LabelSetsBuilder sets;
  std::vector<float> weights;
  for (size_t index = data.size(); index-- > 0;) {
    const Row row = weighting.apply(data.rows[index], weights);
    for (size_t entry = 0; entry < row.size(); ++entry) rows.add(row.ids[entry], row.values[entry]);
    rows.end_row();
    sets.add(data.labels_of(index));
  }
  LabelSets labels = std::move(sets).build();
  if (!data.has_sets()) labels.offsets = {};
  return std::make_unique<NearestRows>(weighting, InvertedIndex(std::move(rows).build(data.term_count())),
                                       std::move(labels), data.class_count);
}

std::unique_ptr<Model> load(const StoredModel& stored) {
  LabelSets labels{stored.reader.array<uint32_t>("rows.labels")};
  if (stored.reader.has("rows.label_offsets")) labels.offsets = stored.reader.array<uint64_t>("rows.label_offsets");
  stored.reader.require(labels.is_well_formed(), "rows.label_offsets");
  // Ranking goes on until it has met enough classes, so each must have a row.
  std::vector<bool> has_row(stored.class_count);
  for (const uint32_t label : labels.ids) {
    stored.reader.require(label < stored.class_count, "rows.labels");
    has_row[label] = true;
  }
  stored.reader.require(std::find(has_row.begin(), has_row.end(), false) == has_row.end(), "rows.labels");
  return std::make_unique<NearestRows>(Weighting::load(stored.reader, stored.term_count),
                                       InvertedIndex::load(stored.reader, "rows", stored.term_count, labels.size()),
                                       labels, stored.class_count);
}

Method on_sparse_rows() {
  return {"knn",
          "the classes of the nearest training rows by cosine; on text, over short character n-grams",
          {
              OptionSpec::integer("neighbours", 30, 1, 1'000'000, "k, the nearest rows that vote").at_prediction(),
              OptionSpec::real("sharpness", 4, 0, 100,
                               "a vote is the row's cosine, times its ratio to the nearest row's to this power")
                  .at_prediction(),
              term_frequency_option(),
          },
          true,
          train,
          load,
          {{"gram_words", "64"}, {"shortest_gram", "2"}, {"gram_length", "3"}}};
}

}  // namespace

Method knn_method() {
  Method method = also_on_vectors<on_sparse_rows>();
  method.takes_sets = true;
  return method;
}

}  // namespace dyad
