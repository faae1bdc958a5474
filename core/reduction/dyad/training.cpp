#include "core/reduction/dyad/training.h"

#include <atomic>

#include "core/base/array_builder.h"
#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/model/weighting_options.h"
#include "core/reduction/dyad/class_svm.h"
#include "core/reduction/dyad/evidence/centroids/centroids.h"
#include "core/reduction/dyad/evidence/vectors/meaning.h"
#include "core/reduction/dyad/lessons.h"
#include "core/reduction/dyad/listed_rows.h"
#include "core/reduction/dyad/network_kernels.h"
#include "core/reduction/dyad/network_training.h"
#include "core/reduction/dyad/opinions.h"
#include "core/reduction/dyad/tuning.h"
#include "core/reduction/joint_features.h"

namespace dyad {
namespace {

/// Beside its features, a candidate of a lesson has its place in the lists of rivals.
constexpr size_t bytes_beside_features = 16;

/// Only a packed index can do without the whole table.
size_t block_entries(const TrainingJob& job) {
  if (!(search_error(job.options) > 0)) return SIZE_MAX;
  const size_t bytes = std::min<size_t>(tuning.blocks.most_bytes, memory_limit() / tuning.blocks.in_memory_limit);
  return bytes / (sizeof(uint32_t) + sizeof(ClassTerm));
}

/// Of a great table of the classes' terms, it keeps only what the lessons will take out.
ClassIndex index_for(const TrainingJob& job, const Lessons& lessons) {
  const Weighting weighting = centroid_weighting(job);
  job.observer.progress("counting terms", 0, 0);
  const ClassBlocks blocks(job.data, weighting, block_entries(job));
  const float error = search_error(job.options);
  if (!(error > 0)) return shortlist_index(weighting, blocks.statistics(), error);
  ClassIndex index = packed_index(weighting, blocks, error);
  const bool needs_all = blocks.is_one_block() || lessons.leaving_out().thinning;
  index.statistics.terms = needs_all ? blocks.whole() : blocks.select(lessons.terms_asked_of_classes());
  return index;
}

uint32_t extra_candidates(const Dataset& data) {
  return data.has_sets() ? std::lround(tuning.sets.candidates_a_label * data.labels_a_row()) : 0;
}

size_t most_candidates(const TrainingJob& job, EvidenceKinds kinds) {
  size_t most = 0;
  for (const EvidenceKind& kind : kinds) {
    if (kind.make_source == nullptr) continue;
    most += std::min<size_t>(kind.most_proposals, job.options.integer("candidates")) + extra_candidates(job.data);
  }
  return std::min<size_t>(most, job.data.class_count);
}

/// Moves the features of the true candidates to the front, and returns how many those are.
uint32_t put_first(std::span<const uint32_t> truths, const Shortlist& list, std::span<float> features, size_t inputs) {
  uint32_t count = 0;
  for (size_t place = 0; place < list.candidates.size(); ++place) {
    if (!has_label(truths, list.candidates[place].label)) continue;
    std::ranges::swap_ranges(features.subspan(place * inputs, inputs), features.subspan(count * inputs, inputs));
    ++count;
  }
  return count;
}

/// Whether the class can be answered; see Schema::first_label.
bool is_label(uint32_t label, const TrainingJob& job) {
  return job.schema == nullptr || label >= job.schema->first_label();
}

JudgedSets judge_sets(std::span<const HeldOutList> lists, const Blend& blend, const TrainingJob& job, Goal goal) {
  std::vector<RankedSet> rows;
  for (const HeldOutList& list : lists) {
    rows.push_back({{list.set.begin(), list.set.end()}, ranking_of(list, blend)});
    std::erase_if(rows.back().truths, [&](uint32_t label) { return !is_label(label, job); });
  }
  return JudgedSets::of(rows, job.data.class_count, goal == Goal::macro_f1);
}

class Trainer {
 public:
  Trainer(const TrainingJob& job, EvidenceKinds kinds)
      : job_(job),
        seeds_(job.seed),
        room_(most_candidates(job, kinds)),
        lessons_(job, extra_candidates(job.data), seeds_),
        parts_{index_for(job, lessons_), {}, Scorer::over(kinds, job.options.list("without_features"))},
        inputs_(FeatureMaker::inputs_for(parts_.scorer.features.size())),
        shortlists_([this] { return ShortlistMaker(parts_); }) {
    require_memory(static_cast<double>(lessons_.size() * room_ * (sizeof(uint16_t) * inputs_ + bytes_beside_features)),
                   "training the scorer", "lower 'examples' or 'candidates'");
    parts_.extra_candidates = extra_candidates(job.data);
    rivals_.assign(lessons_.left_out_rows().size() * room_, no_id);
    parts_.evidence = learn_evidence(kinds, parts_.scorer.features,
                                     {job, parts_.index, lessons_.leaving_out().members, seeds_.next()});
  }

  DyadParts run() && {
    return_freed_memory();
    fit_network();
    std::optional<ClassSvmFitter> svms;
    if (job_.options.flag("class_svms") && !lessons_.left_out_rows().empty()) {
      svms.emplace(parts_.index, lessons_.leaving_out(), lessons_.left_out_rows());
      fit_svms(*svms, lessons_.held_out());
    }
    const std::vector<HeldOutList> lists = held_out_lists(/*hides_vectors=*/false);
    const bool has_meaning = std::ranges::count(parts_.scorer.features, meaning_fit_name) > 0;
    const bool has_sets = job_.data.has_sets();
    const auto suited = [&](Blend prior) {
      if (!has_sets) return prior;
      // A label's odds grow with its rows, which a network would have learned.
      if (parts_.scorer.network.units == 0 && !has_taxonomy(job_)) prior.log_size = 1;
      return prior.for_sets();
    };
    const Blend prior = suited(has_meaning ? Blend::with_vectors(has_taxonomy(job_)) : Blend());
    const Goal goal = job_.options.text("optimise") == "accuracy" ? Goal::accuracy : Goal::macro_f1;
    parts_.blend = choose_blend(lists, goal, lessons_.caution(), prior);
    if (job_.batch.vectors.are_given())
      parts_.blend_without_vector =
          choose_blend(held_out_lists(/*hides_vectors=*/true), goal, lessons_.caution(), suited({}));
    parts_.held_out = answer_held_out(lists, parts_.blend);
    if (has_sets) parts_.held_out_sets = judge_sets(lists, parts_.blend, job_, goal);
    if (has_taxonomy(job_) && !has_sets) parts_.held_out_steps = steps_of(lists);
    parts_.lone_held_out = std::ranges::count_if(lists, &HeldOutList::is_alone);
    parts_.trained_size = size_of(parts_.index);
    parts_.set_svm_weights({});
    if (svms && (parts_.blend.svm > 0 || parts_.blend_without_vector.value_or(Blend()).svm > 0)) fit_svms(*svms, 0);
    parts_.index.drop_what_is_packed();
    return std::move(parts_);
  }

 private:
  void fit_svms(const ClassSvmFitter& fitter, size_t skipped) {
    parts_.set_svm_weights(
        [&](const TakeSvmWeights& take) { fitter.fit(rivals_, skipped, seeds_.next(), job_.observer, take); });
  }

  /// Also notes the row's rivals, whose SVMs will train against it.
  const Shortlist& shortlist_of(size_t lesson) {
    const Shortlist& list = lessons_.shortlist(lesson, shortlists_.local());
    if (lesson >= lessons_.left_out_rows().size()) return list;
    const std::span<const uint32_t> truths = lessons_.truths(lesson);
    for (size_t place = 0; place < list.candidates.size(); ++place) {
      const uint32_t label = list.candidates[place].label;
      if (!has_label(truths, label)) rivals_[lesson * room_ + place] = label;
    }
    return list;
  }

  void fit_network() {
    std::vector<TrainingList> lists(lessons_.size() - lessons_.held_out());
    ArrayBuilder<uint16_t> storage(lists.size() * room_ * inputs_);
    // Few lists are full, and packing them leaves the rest of the storage untouched.
    std::atomic<size_t> used = 0;
    PerThread<FeatureMaker> makers([&] { return FeatureMaker(parts_.evidence, parts_.scorer.features); });
    Progress progress(job_.observer, "finding rivals", lists.size());
    parallel_ranges(lists.size(), 128, [&](size_t begin, size_t end) {
      for (size_t index = begin; index < end; ++index) {
        const size_t lesson = lessons_.held_out() + index;
        const Shortlist& list = shortlist_of(lesson);
        const std::span<float> features = makers.local().features_of(list);
        uint16_t* halves = storage.span().data() + used.fetch_add(features.size());
        lists[index] = {{halves, features.size()}, place_of(lessons_.truth(lesson), list)};
        if (job_.data.has_sets()) {
          lists[index].truth_count = put_first(lessons_.truths(lesson), list, features, inputs_);
          lists[index].truth = lists[index].truth_count > 0 ? 0 : no_id;
        }
        kernels::squash(features);
        kernels::to_halves(features, halves);
      }
      progress.advance(end - begin);
    });
    const std::span left_out = std::span(lists).first(lessons_.left_out_rows().size() - lessons_.held_out());
    size_t with_truth = 0;
    for (const TrainingList& list : left_out) with_truth += list.truth == no_id ? 0 : list.truth_count;
    if (with_truth < tuning.lessons.fewest_with_truth) {
      if (has_taxonomy(job_))
        return job_.observer.note("there are too few coded rows to learn a scorer from, so the built-in one decides");
      return job_.observer.note(
          fmt::format("too few rows have a classmate to learn a scorer from, so {} decides",
                      job_.batch.vectors.columns > 0 ? "nearness in words and in meaning" : "the nearest centroid"));
    }
    // The paper's features come first.
    const NetworkPlan plan{.inputs = inputs_,
                           .units = tuning.network.hidden_units,
                           .passes = static_cast<size_t>(job_.options.integer("passes")),
                           .seed = seeds_.next(),
                           .used_inputs = job_.options.text("features") == "paper" ? joint_feature_count : inputs_,
                           .is_linear = job_.options.text("scorer") == "linear",
                           .has_sets = job_.data.has_sets()};
    parts_.scorer.network = train_network(lists, plan, job_.observer);
  }

  std::vector<HeldOutList> held_out_lists(bool hides_vectors) {
    std::vector<HeldOutList> lists(lessons_.held_out());
    PerThread<OpinionMaker> makers([&] { return OpinionMaker(parts_); });
    job_.observer.progress("tuning on held-out rows", 0, 0);
    parallel_for(lists.size(), 64, [&](size_t lesson) {
      const Shortlist& list =
          hides_vectors ? lessons_.shortlist(lesson, shortlists_.local(), hides_vectors) : shortlist_of(lesson);
      const std::span<const Opinions> opinions = makers.local().opinions_of(list);
      const uint32_t truth = lessons_.truth(lesson);
      const bool is_alone = lessons_.is_alone(lessons_.left_out_rows()[lesson]);
      lists[lesson] = {truth, is_alone, {}, {}};
      if (job_.data.has_sets()) lists[lesson].set = lessons_.truths(lesson);
      // The true class is first in a left-out list, and must not win a tie by that.
      for (size_t place = opinions.size(); place-- > 0;) {
        if (!is_label(list.candidates[place].label, job_)) continue;
        lists[lesson].labels.push_back(list.candidates[place].label);
        lists[lesson].opinions.push_back(opinions[place]);
      }
    });
    return lists;
  }

  std::vector<JudgedStep> steps_of(std::span<const HeldOutList> lists) const {
    const Schema& schema = *job_.schema;
    const BackOff back_off(schema.classes, schema.labels);
    std::vector<JudgedStep> steps;
    for (const HeldOutList& list : lists)
      back_off.judge(ranking_of(list, parts_.blend), schema.classes.find(schema.labels[list.truth]), /*is_seen=*/false,
                     steps);
    return steps;
  }

  const TrainingJob& job_;
  Random seeds_;
  /// The most candidates that a lesson can have.
  size_t room_;
  Lessons lessons_;
  DyadParts parts_;
  /// The network's, for each candidate.
  size_t inputs_;
  PerThread<ShortlistMaker> shortlists_;
  /// The false candidates of each lesson, padded with no_id.
  std::vector<uint32_t> rivals_;
};

}  // namespace

DyadParts train_dyad(const TrainingJob& job, EvidenceKinds kinds) {
  if (job.options.text("features") == "paper" && std::ranges::count(job.options.list("without_features"), "paper") > 0)
    fail("features=paper keeps only the group that without_features=paper leaves out; give one of them");
  return Trainer(job, kinds).run();
}

}  // namespace dyad
