#include "core/reduction/ds.h"

#include <numeric>

#include "core/base/pool.h"
#include "core/model/weighting_options.h"
#include "core/reduction/pairs.h"
#include "core/reduction/sampling.h"

namespace dyad {
namespace {

FeatureSet feature_set(const Options& options) {
  return options.text("features") == "paper" ? FeatureSet::paper : FeatureSet::script;
}

PairScaling pair_scaling(const Options& options) {
  return options.text("scaling") == "before_sign" ? PairScaling::before_sign : PairScaling::after_sign;
}

class DsModel : public Model {
 public:
  DsModel(ClassIndex index, FeatureSet features, const JointFeatures& scorer)
      : index_(std::move(index)), features_(features), scorer_(scorer) {}

  void predict(const SparseRows& rows, const Options& options, Predictions& predictions) const override {
    const auto candidates = static_cast<size_t>(options.integer("candidates"));
    const auto make_scratch = [&] { return scratch_.borrow(index_, features_); };
    rank_rows(rows, predictions, make_scratch,
              [&](Row row, auto& scratch) { return rank(row, candidates, predictions.width(), *scratch); });
  }

  std::vector<std::vector<double>> joint_features(const SparseRows& rows, uint32_t label,
                                                  const Options& /*options*/) const override {
    JointFeatureMaker maker(index_, features_);
    std::vector<std::vector<double>> table;
    for (size_t row = 0; row < rows.size(); ++row) {
      maker.set_document(rows[row]);
      const JointFeatures features = maker.against(label);
      table.emplace_back(features.begin(), features.end());
    }
    return table;
  }

  std::vector<std::string> feature_names() const override { return joint_feature_names(features_); }

  void save(ModelWriter& writer) const override {
    index_.save(writer);
    writer.put_value("scorer", scorer_);
  }

  const Weighting& weighting() const override { return index_.weighting; }
  const InvertedIndex* term_weights() const override { return &index_.centroids; }
  Facts facts() const override { return {{"scorer", std::vector<double>(scorer_.begin(), scorer_.end())}}; }

 private:
  struct Scratch {
    JointFeatureMaker maker;
    SearchScratch search;

    Scratch(const ClassIndex& index, FeatureSet features) : maker(index, features) {}
  };

  std::span<Scored> rank(Row row, size_t candidates, size_t width, Scratch& scratch) const {
    const Row weighted = scratch.maker.set_document(row);
    const std::span<Scored> nearest = index_.centroids.search(weighted, std::max(candidates, width), scratch.search);
    for (Scored& near : nearest) {
      const JointFeatures features = scratch.maker.against(near.label);
      near.score = static_cast<float>(std::inner_product(features.begin(), features.end(), scorer_.begin(), 0.0));
    }
    sort_by_score(nearest.first(std::min(candidates, nearest.size())));
    // Asking for more answers must not change the first: classes past the candidates follow them, never higher.
    for (size_t place = candidates; place < nearest.size(); ++place) {
      nearest[place].score = std::min(nearest[place].score, nearest[place - 1].score);
    }
    return nearest;
  }

  ClassIndex index_;
  FeatureSet features_;
  JointFeatures scorer_;
  mutable Pool<Scratch> scratch_;
};

std::unique_ptr<Model> train(const TrainingJob& job) {
  const Dataset& data = job.data;
  const DsSample sample = draw_ds_sample(data, job.options, job.seed);
  require_memory_for_pairs(static_cast<double>(sample.rows.size()) *
                           static_cast<double>(std::max<size_t>(sample.rivals, 1)));
  ClassIndex index = ClassIndex::build(data, centroid_weighting(job), search_error(job.options));
  const PairPlan plan = sample.plan();
  const JointFeatures scorer = fit_pair_scorer(make_pairs(data, index, plan, job.observer), job.options.real("C"),
                                               job.observer, pair_scaling(job.options));
  return std::make_unique<DsModel>(std::move(index), plan.features, scorer);
}

std::unique_ptr<Model> load(const StoredModel& stored) {
  ClassIndex index = ClassIndex::load(stored.reader, stored.term_count, stored.class_count);
  stored.reader.require(!index.packed, "statistics.terms");
  return std::make_unique<DsModel>(std::move(index), feature_set(stored.options),
                                   stored.reader.value<JointFeatures>("scorer"));
}

}  // namespace

DsSample draw_ds_sample(const Dataset& data, const Options& options, uint64_t seed) {
  const std::string& sampling = options.text("sampling");
  const auto per_class = static_cast<size_t>(options.integer("examples_per_class"));
  const bool full = sampling == "full";
  if (!full) require_memory_for_pairs(static_cast<double>(per_class * data.class_count));
  Random seeds(seed);
  std::vector<uint32_t> rows(data.size());
  std::iota(rows.begin(), rows.end(), 0);
  if (!full)
    rows = (sampling == "balanced" ? draw_balanced : draw_proportional)(ClassMembers(data), per_class, seeds.next());
  return {std::move(rows), std::min<size_t>(full ? no_id : options.integer("rivals"), data.class_count - 1),
          feature_set(options), seeds.next()};
}

Method ds_method() {
  return {"ds",
          "the doubly sampled reduction of Joshi et al. (2017): a linear scorer on ten joint features",
          {
              OptionSpec::integer("examples_per_class", 2, 1, 100'000, "μ, the training rows drawn from each class"),
              OptionSpec::integer("rivals", 10, 1, 1'000'000'000, "κ, the other classes drawn for each of those rows"),
              OptionSpec::integer("candidates", 10, 1, 1'000'000'000, "q, the nearest centroids that are scored")
                  .at_prediction(),
              OptionSpec::real("C", 0.001, 1e-9, 1e9, "the SVM's cost of an error"),
              OptionSpec::choice("scaling", {"before_sign", "after_sign"},
                                 "divide each feature by its deviation before or after the pairs get their sign")
                  .if_not_stored("after_sign"),
              OptionSpec::choice("sampling", {"balanced", "proportional", "full"},
                                 "the paper's draw, its authors' script's, or every row against every class"),
              OptionSpec::choice("features", {"paper", "script"}, "features 4 and 10 as in the paper or in the script"),
              search_option(false),
              term_frequency_option(),
          },
          true,
          train,
          load};
}

}  // namespace dyad
