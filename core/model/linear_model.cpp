#include "core/model/linear_model.h"

#include "core/model/stored_facts.h"

namespace dyad {

LinearModel::LinearModel(Weighting weighting, InvertedIndex weights, Array<float> biases, Facts facts)
    : weighting_(std::move(weighting)),
      weights_(std::move(weights)),
      biases_(std::move(biases)),
      facts_(std::move(facts)) {}

std::unique_ptr<Model> LinearModel::load(const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  const auto biases = reader.array<float>("biases");
  reader.require(biases.empty() || biases.size() == stored.class_count, "biases");
  return std::make_unique<LinearModel>(Weighting::load(reader, stored.term_count),
                                       InvertedIndex::load(reader, "weights", stored.term_count, stored.class_count),
                                       biases, load_facts(reader));
}

void LinearModel::predict(const SparseRows& rows, const Options& /*options*/, Predictions& predictions) const {
  struct Scratch {
    SearchScratch search;
    std::vector<float> weighted;
  };
  rank_rows(
      rows, predictions, [] { return Scratch(); },
      [&](Row row, Scratch& scratch) {
        const std::span<float> scores = weights_.score_all(weighting_.apply(row, scratch.weighted), scratch.search);
        for (size_t label = 0; label < biases_.size(); ++label) scores[label] += biases_[label];
        return scratch.search.selector.select(scores, predictions.width());
      });
}

void LinearModel::save(ModelWriter& writer) const {
  weighting_.save(writer);
  weights_.save(writer, "weights");
  writer.put_array("biases", biases_);
  save_facts(writer, facts_);
}

}  // namespace dyad
