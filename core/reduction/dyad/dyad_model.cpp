#include "core/reduction/dyad/dyad_model.h"

#include <cmath>

#include "core/reduction/dyad/network_kernels.h"
#include "core/reduction/dyad/updating.h"

namespace dyad {

/// Ranks the classes for one row after another. One for each thread.
class DyadModel::Ranker {
 public:
  explicit Ranker(const DyadParts& parts) : parts_(parts), shortlists_(parts), evidence_(parts) {}

  std::span<const Scored> rank(Row row, size_t candidates, size_t width) {
    const Shortlist& list = shortlists_.find(row, candidates);
    const std::span<const Evidence> evidence = evidence_.weigh(list);
    ranking_.clear();
    for (size_t place = 0; place < evidence.size(); ++place)
      ranking_.push_back({list.candidates[place].label, parts_.blend.score(evidence[place])});
    // By score, not by probability, which may round to the same number.
    sort_by_score(ranking_);
    chances_.clear();
    for (const Scored& answer : ranking_) chances_.push_back(answer.score);
    const float outside = softmax_with_outside(chances_, parts_.blend.outside);
    for (size_t place = 0; place < ranking_.size(); ++place) ranking_[place].score = chances_[place];
    if (ranking_.size() < width) add_other_classes(width, outside);
    return ranking_;
  }

 private:
  /// They follow by nearness, and share the probability that the class is no candidate.
  void add_other_classes(size_t width, float outside) {
    const auto listed = static_cast<ptrdiff_t>(ranking_.size());
    const float share = outside / static_cast<float>(parts_.index.class_count() - listed);
    const float chance = listed == 0 ? share : std::min(share, ranking_.back().score);
    for (const Scored& near : shortlists_.nearest(width + listed)) {
      const auto is_same = [&](const Scored& answer) { return answer.label == near.label; };
      if (std::none_of(ranking_.begin(), ranking_.begin() + listed, is_same)) ranking_.push_back({near.label, chance});
    }
  }

  const DyadParts& parts_;

  ShortlistMaker shortlists_;
  EvidenceMaker evidence_;
  std::vector<Scored> ranking_;
  std::vector<float> chances_;
};

DyadModel::DyadModel(DyadParts parts) : parts_(std::move(parts)) {}
DyadModel::~DyadModel() = default;

std::span<const Evidence> EvidenceMaker::weigh(const Shortlist& list) {
  const size_t count = list.candidates.size();
  scores_.assign(count, 0);
  if (parts_.network.units > 0) {
    const std::span<float> features = maker_.features_of(list);
    kernels::squash(features);
    parts_.network.score(features, hidden_, scores_);
  }
  evidence_.clear();
  for (size_t place = 0; place < count; ++place) {
    const Candidate& candidate = list.candidates[place];
    evidence_.push_back(
        {scores_[place], candidate.cosine, candidate.svm, std::log(static_cast<float>(candidate.totals.documents))});
  }
  return evidence_;
}

void DyadModel::predict(const SparseRows& rows, const Options& options, Predictions& predictions) const {
  const size_t candidates = options.integer("candidates");
  rank_rows(
      rows, predictions, [&] { return rankers_.borrow(parts_); },
      [&](Row row, auto& ranker) { return ranker->rank(row, candidates, predictions.width()); });
}

std::vector<std::vector<double>> DyadModel::joint_features(const SparseRows& rows, uint32_t label,
                                                           const Options& options) const {
  ShortlistMaker shortlists(parts_);
  ListFeatureMaker maker(parts_.topics);
  std::vector<std::vector<double>> table;
  for (size_t row = 0; row < rows.size(); ++row) {
    const auto [list, place] = shortlists.find_with(rows[row], options.integer("candidates"), label);
    const float* own = &maker.features_of(list)[place * list_feature_count];
    table.emplace_back(own, own + list_feature_count - 1);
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
  parts_.topics.save(writer);
  parts_.network.save(writer);
  writer.put_array("svm_weights", parts_.svm_weights);
  writer.put_value("blend", parts_.blend);
  writer.put_array("held_out", parts_.held_out);
}

std::unique_ptr<Model> DyadModel::load(const StoredModel& stored) {
  const ModelReader& reader = stored.reader;
  DyadParts parts{ClassIndex::load(reader, stored.term_count, stored.class_count),
                  Topics::load(reader, stored.term_count, stored.class_count),
                  Network::load(reader, list_feature_count),
                  reader.array<float>("svm_weights"),
                  reader.value<Blend>("blend"),
                  reader.array<Confidence>("held_out")};
  reader.require(parts.svm_weights.empty() || parts.svm_weights.size() == parts.index.statistics.terms.ids.size(),
                 "svm_weights");
  return std::make_unique<DyadModel>(std::move(parts));
}

}  // namespace dyad
