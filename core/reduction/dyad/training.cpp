#include "core/reduction/dyad/training.h"

#include <map>
#include <numeric>

#include "core/base/memory.h"
#include "core/model/weighting_options.h"
#include "core/reduction/dyad/class_svm.h"
#include "core/reduction/dyad/network_kernels.h"
#include "core/reduction/dyad/network_training.h"

namespace dyad {
namespace {

constexpr size_t hidden_units = 64;
constexpr size_t most_held_out_rows = 6000;
/// From fewer lists that hold their true class, a network learns noise.
constexpr size_t fewest_lessons = 100;

ClassIndex index_for(const TrainingJob& job) {
  const Weighting weighting = centroid_weighting(job);
  return shortlist_index(weighting, ClassStatistics::collect(job.data, weighting));
}

class Trainer {
 public:
  explicit Trainer(const TrainingJob& job)
      : job_(job),
        parts_{index_for(job), {}, {}, {}, {}, {}},
        rows_(job.data, parts_.index),
        candidates_(std::min<size_t>(job.options.integer("candidates"), job.data.class_count)),
        seeds_(job.seed),
        shortlists_([this] { return ShortlistMaker(parts_.index, parts_.topics); }),
        order_(job.data.size()),
        held_out_(std::min(most_held_out_rows, order_.size() / 6)) {
    std::iota(order_.begin(), order_.end(), 0);
    seeds_.shuffle(order_);
    order_.resize(std::min<size_t>(order_.size(), held_out_ + job.options.integer("examples")));
    require_memory(static_cast<double>(order_.size() * candidates_) * (2 * list_feature_count + 16),
                   "training the scorer", "lower 'examples' or 'candidates'");
    rivals_.assign(order_.size() * candidates_, no_id);
    if (sizes_betray_the_class(rows_.members)) thinning_ = seeds_.next();
  }

  DyadParts run() && {
    job_.observer.progress("finding topics", 0, 0);
    parts_.topics = Topics::learn(rows_.weighted, rows_.members, seeds_.next());
    fit_network();
    const bool tries_svms = job_.options.flag("class_svms");
    if (tries_svms) parts_.svm_weights = fit_svms(held_out_);
    const std::vector<HeldOutList> lists = held_out_lists();
    const Goal goal = job_.options.text("optimise") == "accuracy" ? Goal::accuracy : Goal::macro_f1;
    parts_.blend = choose_blend(lists, goal, thinning_ ? thinned_share() : 0);
    parts_.svm_weights = parts_.blend.svm > 0 ? fit_svms(0) : Array<float>();
    parts_.held_out = answer_held_out(lists, parts_.blend);
    return std::move(parts_);
  }

 private:
  /// How much of a typical row's class the network never saw together.
  double thinned_share() const { return job_.data.class_count / static_cast<double>(job_.data.size()); }

  /// Also notes the row's rivals, whose SVMs will train against it.
  const Shortlist& shortlist_of(size_t draw) {
    const Shortlist& list = shortlists_.local().find_left_out(rows_, order_[draw], candidates_, thinning_);
    for (size_t place = 0; place < list.candidates.size(); ++place)
      rivals_[draw * candidates_ + place] = list.candidates[place].label;
    return list;
  }

  void fit_network() {
    const size_t room = candidates_ * list_feature_count;
    std::vector<TrainingList> lists(order_.size() - held_out_);
    const auto storage = std::make_unique_for_overwrite<uint16_t[]>(lists.size() * room);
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
    const NetworkPlan plan{list_feature_count, hidden_units, static_cast<size_t>(job_.options.integer("passes")),
                           seeds_.next()};
    parts_.network = train_network(lists, plan, job_.observer);
  }

  /// Without the first `skipped` draws.
  Array<float> fit_svms(size_t skipped) {
    const Dataset& data = job_.data;
    std::vector<bool> is_skipped(data.size());
    std::vector<uint32_t> labels;
    std::vector<uint32_t> rows;
    for (size_t draw = 0; draw < order_.size(); ++draw) {
      is_skipped[order_[draw]] = draw < skipped;
      for (const uint32_t rival : std::span(rivals_).subspan(draw * candidates_, candidates_)) {
        if (draw < skipped || rival == no_id || rival == data.labels[order_[draw]]) continue;
        labels.push_back(rival);
        rows.push_back(order_[draw]);
      }
    }
    const ClassMembers opponents(labels, data.class_count);
    // Only drawn rows oppose a class, so each stands for those that were not.
    const auto opponent_cost = static_cast<float>(data.size()) / static_cast<float>(order_.size());
    const Sparse<ClassTerm>& terms = parts_.index.statistics.terms;
    std::vector<float> weights(terms.ids.size());
    PerThread<ClassSvm> svms([&] { return ClassSvm(data.term_count()); });
    const uint64_t seed = seeds_.next();
    Progress progress(job_.observer, "fitting class weights", data.class_count);
    parallel_for(data.class_count, 1, [&](size_t label) {
      ClassSvm& svm = svms.local();
      svm.begin(terms[label].ids);
      for (const uint32_t row : rows_.members[label]) {
        if (!is_skipped[row]) svm.add(rows_.weighted[row], true);
      }
      svm.close_terms();
      for (const uint32_t entry : opponents[label]) svm.add(rows_.weighted[rows[entry]], false, opponent_cost);
      Random random(seed, label);
      svm.solve(std::span(weights).subspan(terms.offsets[label], terms[label].size()), random);
      progress.advance();
    });
    return weights;
  }

  std::vector<HeldOutList> held_out_lists() {
    std::vector<HeldOutList> lists(held_out_);
    PerThread<EvidenceMaker> makers([&] { return EvidenceMaker(parts_); });
    job_.observer.progress("tuning on held-out rows", 0, 0);
    parallel_for(held_out_, 64, [&](size_t draw) {
      const Shortlist& list = shortlist_of(draw);
      const std::span<const Evidence> evidence = makers.local().weigh(list);
      const uint32_t truth = job_.data.labels[order_[draw]];
      lists[draw] = {truth, rows_.members[truth].size() == 1, {}, {evidence.begin(), evidence.end()}};
      for (const Candidate& candidate : list.candidates) lists[draw].labels.push_back(candidate.label);
    });
    return lists;
  }

  const TrainingJob& job_;
  DyadParts parts_;
  LeavingOut rows_;
  size_t candidates_;
  Random seeds_;
  PerThread<ShortlistMaker> shortlists_;
  std::optional<uint64_t> thinning_;
  /// The rows drawn, in random order; the first held_out_ teach neither the network nor the first SVMs.
  std::vector<uint32_t> order_;
  size_t held_out_;
  /// The candidates of each draw, padded with no_id.
  std::vector<uint32_t> rivals_;
};

}  // namespace

// In training, a true class of size n comes from the classes of size n + 1. Where those are far fewer than the classes
// of size n, the network learns that n is never right. This counts the rows of such sizes.
bool sizes_betray_the_class(const ClassMembers& members) {
  std::map<size_t, double> classes_of_size;
  for (uint32_t label = 0; label < members.class_count(); ++label) ++classes_of_size[members[label].size()];
  double rows = 0;
  for (const auto& [size, classes] : classes_of_size) {
    const auto next = classes_of_size.find(size + 1);
    const double supply = next == classes_of_size.end() ? 0 : next->second * static_cast<double>(size + 1);
    rows += std::max(0.0, (classes - 1) * static_cast<double>(size) - 2 * supply);
  }
  return rows > 0.1 * static_cast<double>(members.row_count());
}

DyadParts train_dyad(const TrainingJob& job) { return Trainer(job).run(); }

}  // namespace dyad
