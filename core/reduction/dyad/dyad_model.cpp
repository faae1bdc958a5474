#include "core/reduction/dyad/dyad_model.h"

#include "core/reduction/dyad/updating.h"

namespace dyad {

void DyadModel::predict(const SparseRows& rows, const Options& options, Predictions& predictions) const {
  predict_batch({rows}, options, predictions);
}

void DyadModel::predict_batch(const Batch& batch, const Options& options, Predictions& predictions) const {
  const size_t candidates = options.integer("candidates");
  const auto make_ranker = [&] { return rankers_.borrow(parts_); };
  rank_batch(batch, predictions, make_ranker, [&](const Document& document, auto& ranker) {
    return ranker->rank(document, candidates, predictions.width());
  });
}

std::vector<std::vector<double>> DyadModel::joint_features(const SparseRows& rows, uint32_t label,
                                                           const Options& options) const {
  return features_of_batch({rows}, label, options);
}

std::vector<std::vector<double>> DyadModel::features_of_batch(const Batch& batch, uint32_t label,
                                                              const Options& options) const {
  ShortlistMaker shortlists(parts_);
  FeatureMaker maker(parts_.evidence, parts_.scorer.features);
  const size_t count = parts_.scorer.features.size();
  std::vector<std::vector<double>> table;
  for (size_t row = 0; row < batch.size(); ++row) {
    const Shortlist& list = shortlists.find_with(batch[row], options.integer("candidates"), label);
    const float* own = &maker.features_of(list)[place_of(label, list) * FeatureMaker::inputs_for(count)];
    table.emplace_back(own, own + count);
  }
  return table;
}

std::vector<bool> DyadModel::terms_of(const std::vector<bool>& classes) const {
  std::vector<bool> occurs(parts_.index.term_count());
  for (size_t label = 0; label < classes.size(); ++label) {
    if (!classes[label]) continue;
    for (const uint32_t term : parts_.index.statistics.terms[label].ids) occurs[term] = true;
  }
  return occurs;
}

std::unique_ptr<Model> DyadModel::update(const UpdateJob& job) const {
  return std::make_unique<DyadModel>(update_dyad(parts_, job));
}

Facts DyadModel::facts() const {
  const auto is_right = [](const Confidence& answer) { return answer.is_right != 0; };
  const auto right = static_cast<double>(std::count_if(parts_.held_out.begin(), parts_.held_out.end(), is_right));
  Facts facts = {{"network_weight", parts_.blend.network},
                 {"cosine_weight", parts_.blend.cosine},
                 {"svm_weight", parts_.blend.svm},
                 {"size_correction", parts_.blend.log_size},
                 {"held_out_rows", static_cast<int64_t>(parts_.held_out.size())}};
  if (!parts_.held_out.empty())
    facts.emplace_back("held_out_accuracy", right / static_cast<double>(parts_.held_out.size()));
  return facts;
}

void DyadModel::save(ModelWriter& writer) const {
  parts_.index.save(writer);
  save_evidence(parts_.evidence, writer);
  parts_.scorer.save(writer);
  writer.put_array("svm_weights", parts_.svm_weights);
  writer.put_value("blend", parts_.blend);
  writer.put_array("held_out", parts_.held_out);
}

std::unique_ptr<Model> DyadModel::load(const StoredModel& stored, EvidenceKinds kinds) {
  const ModelReader& reader = stored.reader;
  DyadParts parts{ClassIndex::load(reader, stored.term_count, stored.class_count), load_evidence(kinds, stored)};
  parts.scorer = Scorer::load(reader, parts.evidence);
  parts.svm_weights = reader.array<float>("svm_weights");
  parts.blend = reader.value<Blend>("blend");
  parts.held_out = reader.array<Confidence>("held_out");
  reader.require(parts.svm_weights.empty() || parts.svm_weights.size() == parts.index.statistics.terms.ids.size(),
                 "svm_weights");
  return std::make_unique<DyadModel>(std::move(parts));
}

}  // namespace dyad
