#include "core/reduction/dyad/evidence/sets/companions.h"

#include <algorithm>

#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

/// Counts one class's companions after another's. One for each thread.
class Counter {
 public:
  explicit Counter(uint32_t class_count) : counts_(class_count) {}

  void add(uint32_t label, float rows) {
    if (counts_[label] == 0) met_.push_back(label);
    counts_[label] += rows;
  }

  void finish(SparseBuilder<float>& builder) {
    constexpr size_t most = tuning.sets.most_companions;
    float cut = 0;
    if (met_.size() > most) {
      std::ranges::nth_element(met_, met_.begin() + most, std::greater(),
                               [&](uint32_t label) { return counts_[label]; });
      cut = counts_[met_[most]];
    }
    std::ranges::sort(met_);
    for (const uint32_t label : met_) {
      if (counts_[label] > cut) builder.add(label, counts_[label] - cut);
      counts_[label] = 0;
    }
    met_.clear();
  }

 private:
  std::vector<float> counts_;
  std::vector<uint32_t> met_;
};

/// `begin(label, counter)` adds what was counted before.
template <class Begin>
SparseRows count_companions(const Dataset& data, const Begin& begin) {
  constexpr size_t classes_a_piece = 64;
  const ClassMembers members(data);
  PerThread<Counter> counters([&] { return Counter(data.class_count); });
  return build_rows<float>(data.class_count, data.class_count, classes_a_piece, [&](size_t label, auto& builder) {
    Counter& counter = counters.local();
    begin(label, counter);
    for (const uint32_t row : members[label]) {
      for (const uint32_t other : data.labels_of(row)) {
        if (other != label) counter.add(other, 1);
      }
    }
    counter.finish(builder);
  });
}

}  // namespace

Companions Companions::learn(const Dataset& data) {
  Companions companions;
  companions.shared = count_companions(data, [](size_t /*label*/, Counter& /*counter*/) {});
  return companions;
}

std::shared_ptr<const Learned> Companions::updated(const UpdateJob& job, const ClassIndex& /*index*/) const {
  const std::vector<uint32_t> old_of = job.old_classes();
  const auto companions = std::make_shared<Companions>();
  companions->shared = count_companions(job.added, [&](size_t label, Counter& counter) {
    const Row before = old_of[label] == no_id ? Row() : shared[old_of[label]];
    for (size_t entry = 0; entry < before.size(); ++entry) {
      if (const uint32_t other = job.class_of_old[before.ids[entry]]; other != no_id)
        counter.add(other, before.values[entry]);
    }
  });
  return companions;
}

void Companions::save(ModelWriter& writer) const { shared.save(writer, "sets.companions"); }

Companions Companions::load(const StoredModel& stored) {
  Companions companions;
  companions.shared = SparseRows::load(stored.reader, "sets.companions", stored.class_count, stored.class_count);
  const auto is_count = [](float rows) { return rows >= 1 && rows < 0x1p32F; };
  stored.reader.require(std::ranges::all_of(companions.shared.values, is_count), "sets.companions");
  return companions;
}

}  // namespace dyad
