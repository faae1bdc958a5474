#include "core/reduction/dyad/dyad_model.h"

#include <fmt/core.h>

#include "core/reduction/dyad/evidence/rows/rows.h"
#include "core/reduction/dyad/evidence/vectors/vectors.h"
#include "core/reduction/dyad/tuning.h"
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

std::vector<NearRow> DyadModel::nearest_rows(const Document& document, size_t most) const {
  const auto* store = learned_among<RowStore>(parts_.evidence);
  std::vector<NearRow> rows;
  if (store == nullptr) return rows;
  const auto ranker = rankers_.borrow(parts_);
  for (const Neighbour& near : ranker->neighbours_of(document)) {
    if (rows.size() < most && near.label == store->label_of(near.row))
      rows.push_back({near.label, near.cosine, store->text_of(near.row), store->set_of(near.row)});
  }
  return rows;
}

std::vector<NearRow> DyadModel::nearest_in_meaning(const Document& document, size_t most) const {
  return rows_near_in_meaning(parts_.evidence, document, most);
}

std::string DyadModel::why_outgrown() const {
  const ModelSize now = size_of(parts_.index);
  const ModelSize then = parts_.trained_size;
  if (std::max(now.rows / then.rows, now.classes / then.classes) < tuning.lessons.outgrowing_factor) return "";
  return fmt::format(
      "the model has outgrown its scorer, which learned from {:.0f} {} in {:.0f} classes and now serves "
      "{:.0f} in {:.0f}; train again on all rows, for better answers and probabilities that hold",
      then.rows, parts_.held_out_sets ? "given labels" : "distinct rows", then.classes, now.rows, now.classes);
}

// A term of no class, such as a filler, is still part of the texts that the classifier has seen.
std::vector<bool> DyadModel::terms_of(const std::vector<bool>& classes) const {
  std::vector<bool> is_kept(parts_.index.term_count(), true);
  if (std::ranges::count(classes, false) == 0) return is_kept;
  const Sparse<ClassTerm> terms = parts_.class_terms().terms;
  for (const bool keeps : {false, true}) {
    for (size_t label = 0; label < classes.size(); ++label) {
      if (classes[label] != keeps) continue;
      for (const uint32_t term : terms[label].ids) is_kept[term] = keeps;
    }
  }
  return is_kept;
}

std::unique_ptr<Model> DyadModel::update(const UpdateJob& job) const {
  return std::make_unique<DyadModel>(update_dyad(parts_, job));
}

Facts DyadModel::facts() const {
  Facts facts = {{"network_weight", parts_.blend.network},
                 {"cosine_weight", parts_.blend.cosine},
                 {"svm_weight", parts_.blend.svm},
                 {"size_correction", parts_.blend.log_size},
                 {"held_out_rows", static_cast<int64_t>(parts_.held_out.size())},
                 {"held_out_lone_rows", static_cast<int64_t>(parts_.lone_held_out)}};
  if (parts_.blend.weighs_vectors()) {
    facts.emplace_back("meaning_weight", parts_.blend.meaning);
    facts.emplace_back("label_weight", parts_.blend.label);
  }
  if (!parts_.held_out.empty())
    facts.emplace_back(parts_.held_out_sets ? "held_out_precision_at_1" : "held_out_accuracy",
                       accuracy_of(parts_.held_out.span(), parts_.lone_held_out));
  return facts;
}

void DyadModel::save(ModelWriter& writer) const {
  parts_.index.save(writer);
  save_evidence(parts_.evidence, writer);
  parts_.scorer.save(writer);
  writer.put_array("svm_weights", parts_.svm_weights);
  parts_.blend.save(writer, "blend");
  if (parts_.blend_without_vector) parts_.blend_without_vector->save(writer, "blend_without_vector");
  writer.put_array("held_out", parts_.held_out);
  writer.put_value("lone_held_out", parts_.lone_held_out);
  writer.put_value("trained_size", parts_.trained_size);
  if (!parts_.held_out_steps.empty()) writer.put_array("held_out_steps", parts_.held_out_steps);
  if (!parts_.held_out_sets) return;
  parts_.held_out_sets->save(writer, "held_out_sets");
  writer.put_value("extra_candidates", parts_.extra_candidates);
}

std::unique_ptr<Model> DyadModel::load(const StoredModel& stored, EvidenceKinds kinds) {
  const ModelReader& reader = stored.reader;
  DyadParts parts{ClassIndex::load(reader, stored.term_count, stored.class_count), load_evidence(kinds, stored)};
  parts.scorer = Scorer::load(reader, parts.evidence);
  parts.svm_weights = reader.array<float>("svm_weights");
  parts.blend = Blend::load(reader, "blend");
  if (reader.has("blend_without_vector")) parts.blend_without_vector = Blend::load(reader, "blend_without_vector");
  parts.held_out = reader.array<Confidence>("held_out");
  const bool is_format_1 = reader.version() == 1;
  parts.lone_held_out = is_format_1 ? 0 : reader.value<uint64_t>("lone_held_out");
  parts.trained_size = is_format_1 ? size_of(parts.index) : reader.value<ModelSize>("trained_size");
  if (reader.has("held_out_steps")) parts.held_out_steps = reader.array<JudgedStep>("held_out_steps");
  parts.held_out_sets = JudgedSets::load(reader, "held_out_sets");
  if (parts.held_out_sets) parts.extra_candidates = reader.value<uint32_t>("extra_candidates");
  reader.require(parts.lone_held_out <= parts.held_out.size(), "lone_held_out");
  reader.require(parts.svm_weights.empty() || parts.svm_weights.size() == parts.index.statistics.terms.ids.size(),
                 "svm_weights");
  return std::make_unique<DyadModel>(std::move(parts));
}

}  // namespace dyad
