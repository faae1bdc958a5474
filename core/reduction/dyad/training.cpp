#include "core/reduction/dyad/training.h"

#include <numeric>

#include "core/base/array_builder.h"
#include "core/base/memory.h"
#include "core/model/weighting_options.h"
#include "core/reduction/dyad/class_svm.h"
#include "core/reduction/dyad/network_kernels.h"
#include "core/reduction/dyad/network_training.h"
#include "core/reduction/joint_features.h"

namespace dyad {
namespace {

constexpr size_t hidden_units = 64;
constexpr size_t most_held_out_rows = 6000;
/// From fewer lists that hold their true class, a network learns noise.
constexpr size_t fewest_lessons = 100;

ClassIndex index_for(const TrainingJob& job) {
  const Weighting weighting = centroid_weighting(job);
  job.observer.progress("counting terms", 0, 0);
  return shortlist_index(weighting, ClassStatistics::collect(job.data, weighting), search_error(job.options));
}

/// A long row costs more and teaches more.
size_t most_examples(const TrainingJob& job) {
  const size_t asked = job.options.integer("examples");
  return asked > 0 ? asked : std::clamp<size_t>(1'500'000 * job.data.size() / job.data.rows.ids.size(), 18'000, 48'000);
}

class Trainer {
 public:
  explicit Trainer(const TrainingJob& job)
      : job_(job),
        parts_{index_for(job)},
        rows_{job.data, ClassMembers(job.data)},
        candidates_(std::min<size_t>(job.options.integer("candidates"), job.data.class_count)),
        seeds_(job.seed),
        shortlists_([this] { return ShortlistMaker(parts_); }),
        order_(job.data.size()),
        held_out_(std::min(most_held_out_rows, order_.size() / 8)) {
    std::iota(order_.begin(), order_.end(), 0);
    seeds_.shuffle(order_);
    order_.resize(std::min<size_t>(order_.size(), held_out_ + most_examples(job)));
    // Rows of one class have much the same rivals, so taking them together spares the cache.
    const auto by_class = [&](uint32_t a, uint32_t b) {
      return std::pair(job.data.labels[a], a) < std::pair(job.data.labels[b], b);
    };
    std::sort(order_.begin() + static_cast<ptrdiff_t>(held_out_), order_.end(), by_class);
    require_memory(static_cast<double>(order_.size() * candidates_) * (2 * list_feature_count + 16),
                   "training the scorer", "lower 'examples' or 'candidates'");
    rivals_.assign(order_.size() * candidates_, no_id);
    if (sizes_betray_the_class(rows_.members)) rows_.thinning = seeds_.next();
  }

  DyadParts run() && {
    job_.observer.progress("finding topics", 0, 0);
    parts_.topics = Topics::learn(job_.data, parts_.index.weighting, rows_.members, seeds_.next());
    fit_network();
    if (job_.options.flag("class_svms")) parts_.svm_weights = fit_svms(held_out_);
    const std::vector<HeldOutList> lists = held_out_lists();
    const Goal goal = job_.options.text("optimise") == "accuracy" ? Goal::accuracy : Goal::macro_f1;
    parts_.blend = choose_blend(lists, goal, rows_.thinning ? thinned_share() : 0);
    parts_.svm_weights = {};
    if (parts_.blend.svm > 0) parts_.svm_weights = fit_svms(0);
    parts_.held_out = answer_held_out(lists, parts_.blend);
    return std::move(parts_);
  }

 private:
  /// How much of a typical row's class the network never saw together.
  double thinned_share() const { return job_.data.class_count / static_cast<double>(job_.data.size()); }

  /// Also notes the row's rivals, whose SVMs will train against it.
  const Shortlist& shortlist_of(size_t draw) {
    const uint32_t row = order_[draw];
    const Shortlist& list = leaves_out_ || draw < held_out_
                                ? shortlists_.local().find_left_out(rows_, row, candidates_)
                                : shortlists_.local().find(job_.data.rows[row], candidates_);
    for (size_t place = 0; place < list.candidates.size(); ++place) {
      const uint32_t label = list.candidates[place].label;
      if (label != job_.data.labels[row]) rivals_[draw * candidates_ + place] = label;
    }
    return list;
  }

  void fit_network() {
    const size_t room = candidates_ * list_feature_count;
    std::vector<TrainingList> lists(order_.size() - held_out_);
    ArrayBuilder<uint16_t> storage(lists.size() * room);
    PerThread<ListFeatureMaker> makers([&] { return ListFeatureMaker(parts_.topics); });
    Progress progress(job_.observer, "finding rivals", lists.size());
    parallel_ranges(lists.size(), 128, [&](size_t begin, size_t end) {
      for (size_t index = begin; index < end; ++index) {
        const Shortlist& list = shortlist_of(held_out_ + index);
        const std::span<float> features = makers.local().features_of(list);
        kernels::squash(features);
        kernels::to_halves(features, &storage[index * room]);
        lists[index] = {{&storage[index * room], features.size()}, no_id};
        for (uint32_t place = 0; place < list.candidates.size(); ++place) {
          if (list.candidates[place].label == job_.data.labels[order_[held_out_ + index]]) lists[index].truth = place;
        }
      }
      progress.advance(end - begin);
    });
    const size_t lessons =
        std::count_if(lists.begin(), lists.end(), [](const TrainingList& list) { return list.truth != no_id; });
    if (lessons < fewest_lessons) {
      return job_.observer.note(
          "too few rows have a classmate to learn a scorer from, so the nearest centroid decides");
    }
    const NetworkPlan plan{list_feature_count,
                           hidden_units,
                           static_cast<size_t>(job_.options.integer("passes")),
                           seeds_.next(),
                           job_.options.text("features") == "paper" ? joint_feature_count : list_feature_count,
                           job_.options.text("scorer") == "linear"};
    parts_.network = train_network(lists, plan, job_.observer);
  }

  /// Without the first `skipped` draws.
  Array<float> fit_svms(size_t skipped) {
    return fit_class_svms(parts_.index, rows_, {order_, rivals_, skipped}, seeds_.next(), job_.observer);
  }

  std::vector<HeldOutList> held_out_lists() {
    std::vector<HeldOutList> lists(held_out_);
    PerThread<EvidenceMaker> makers([&] { return EvidenceMaker(parts_); });
    job_.observer.progress("tuning on held-out rows", 0, 0);
    parallel_for(held_out_, 64, [&](size_t draw) {
      const Shortlist& list = shortlist_of(draw);
      const std::span<const Evidence> evidence = makers.local().weigh(list);
      const uint32_t truth = job_.data.labels[order_[draw]];
      // The true class is first in a left-out list, and must not win a tie by that.
      lists[draw] = {truth, rows_.members[truth].size() == 1, {}, {evidence.rbegin(), evidence.rend()}};
      for (size_t place = evidence.size(); place-- > 0;) lists[draw].labels.push_back(list.candidates[place].label);
    });
    return lists;
  }

  const TrainingJob& job_;
  DyadParts parts_;
  LeavingOut rows_;
  size_t candidates_;
  bool leaves_out_ = job_.options.flag("leave_out");
  Random seeds_;
  PerThread<ShortlistMaker> shortlists_;
  /// The rows drawn; the first held_out_ teach neither the network nor the first SVMs.
  std::vector<uint32_t> order_;
  size_t held_out_;
  /// The false candidates of each draw, padded with no_id.
  std::vector<uint32_t> rivals_;
};

}  // namespace

DyadParts train_dyad(const TrainingJob& job) { return Trainer(job).run(); }

}  // namespace dyad
