#include "baselines/joined_vectors.h"

#include <cmath>

#include "baselines/svm_options.h"
#include "core/base/error.h"
#include "core/index/whitening.h"
#include "core/model/weighting_options.h"

namespace dyad {
namespace {

/// Makes the rows that the method sees.
struct Joiner {
  Weighting weighting;
  /// Of size 0 if the vectors are taken as they are.
  Whitening whitening;
  double vector_share;

  SparseRows join(const Batch& batch) const {
    constexpr size_t rows_a_piece = 256;
    const uint32_t terms = batch.terms.columns;
    const auto term_scale = static_cast<float>(std::sqrt(1 - vector_share));
    const auto vector_scale = static_cast<float>(std::sqrt(vector_share));
    PerThread<std::vector<float>> buffers;
    return build_rows<float>(batch.size(), terms + batch.vectors.columns, rows_a_piece,
                             [&](size_t index, auto& builder) {
                               const auto add = [&](uint32_t column, float value) {
                                 if (value != 0) builder.add(column, value);
                               };
                               std::vector<float>& values = buffers.local();
                               const Row row = weighting.apply(batch.terms[index], values);
                               for (size_t entry = 0; entry < row.size(); ++entry)
                                 add(row.ids[entry], term_scale * row.values[entry]);
                               values.assign(batch.vectors[index].begin(), batch.vectors[index].end());
                               if (whitening.size() > 0 && whitening.centre(batch.vectors[index], values))
                                 whitening.whiten(values);
                               scale_to_unit_length(values);
                               for (uint32_t at = 0; at < values.size(); ++at)
                                 add(terms + at, vector_scale * values[at]);
                             });
  }
};

class JoinedModel final : public Model {
 public:
  JoinedModel(Joiner joiner, std::unique_ptr<Model> inner) : joiner_(std::move(joiner)), inner_(std::move(inner)) {}

  void predict(const SparseRows& /*rows*/, const Options& /*options*/, Predictions& /*predictions*/) const override {
    fail("the model needs a vector for each row");
  }

  void predict_batch(const Batch& batch, const Options& options, Predictions& predictions) const override {
    inner_->predict(joiner_.join(batch), options, predictions);
  }

  void save(ModelWriter& writer) const override {
    joiner_.weighting.save(writer, "joined.weighting");
    if (joiner_.whitening.size() > 0) joiner_.whitening.save(writer, "joined.whitening");
    inner_->save(writer);
  }

  const Weighting& weighting() const override { return joiner_.weighting; }
  Facts facts() const override { return inner_->facts(); }
  /// The terms keep their columns.
  const InvertedIndex* term_weights() const override { return inner_->term_weights(); }

 private:
  Joiner joiner_;
  std::unique_ptr<Model> inner_;
};

}  // namespace

std::vector<OptionSpec> joining_options() {
  return {OptionSpec::real("vector_share", 0.7, 0.01, 1,
                           "with vectors: their share of a row's squared length; the terms have the rest"),
          OptionSpec::flag("whiten", true, "with vectors: whiten them within classes first, as dyad does")};
}

std::unique_ptr<Model> train_joined(const TrainingJob& job, const Method& plain) {
  if (job.batch.vectors.columns == 0) return plain.train(job);
  const Joiner joiner{job.options.has("weighting") ? svm_weighting(job) : centroid_weighting(job),
                      job.options.flag("whiten") ? Whitening::fit(job.batch, job.data.class_count) : Whitening(),
                      job.options.real("vector_share")};
  const Dataset joined =
      Batch{joiner.join(job.batch), job.batch.labels}.dataset(job.data.class_count, job.data.has_sets());
  if (joined.rows.ids.empty()) fail("every vector is zeros, so there is nothing to learn from");
  // Its notes would be of values that the user never gave.
  const Observer observer{.warn = job.observer.warn, .progress = job.observer.progress};
  return std::make_unique<JoinedModel>(joiner, plain.train({joined, job.options, job.seed, observer}));
}

std::unique_ptr<Model> load_joined(const StoredModel& stored, const Method& plain) {
  if (stored.vector_size == 0) return plain.load(stored);
  const ModelReader& reader = stored.reader;
  const Joiner joiner{
      Weighting::load(reader, stored.term_count, "joined.weighting"),
      stored.options.flag("whiten") ? Whitening::load(reader, "joined.whitening", stored.vector_size) : Whitening(),
      stored.options.real("vector_share")};
  return std::make_unique<JoinedModel>(
      joiner, plain.load({reader, stored.options, stored.term_count + stored.vector_size, stored.class_count}));
}

}  // namespace dyad
