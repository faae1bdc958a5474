#include "core/reduction/dyad/lessons.h"

#include <numeric>

#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

size_t most_examples(const TrainingJob& job) {
  if (const size_t asked = job.options.integer("examples"); asked > 0) return asked;
  return std::clamp(tuning.lessons.terms * job.data.size() / job.data.rows.ids.size(), tuning.lessons.fewest_examples,
                    tuning.lessons.most_examples);
}

}  // namespace

Lessons::Lessons(const TrainingJob& job, Random& seeds)
    : job_(job),
      leaving_out_{job.data, ClassMembers(job.data)},
      candidates_(job.options.integer("candidates")),
      leaves_out_(job.options.flag("leave_out")),
      rows_(job.data.size()),
      held_out_(std::min(tuning.lessons.most_held_out, job.data.size() / tuning.lessons.held_out_one_in)) {
  std::iota(rows_.begin(), rows_.end(), 0);
  seeds.shuffle(rows_);
  rows_.resize(std::min(rows_.size(), held_out_ + most_examples(job)));
  // Rows of one class have much the same rivals, so taking them together spares the cache.
  const auto by_class = [&](uint32_t a, uint32_t b) {
    return std::pair(job.data.labels[a], a) < std::pair(job.data.labels[b], b);
  };
  std::sort(rows_.begin() + static_cast<ptrdiff_t>(held_out_), rows_.end(), by_class);
  if (sizes_betray_the_class(leaving_out_.members)) leaving_out_.thinning = seeds.next();
}

double Lessons::thinned_share() const {
  return leaving_out_.thinning ? job_.data.class_count / static_cast<double>(job_.data.size()) : 0;
}

const Shortlist& Lessons::shortlist(size_t lesson, ShortlistMaker& maker) const {
  const uint32_t row = rows_[lesson];
  const Document document = job_.batch.document_of_label(row);
  if (leaves_out_ || lesson < held_out_) return maker.find_left_out(document, candidates_, leaving_out_, row);
  return maker.find(document, candidates_);
}

}  // namespace dyad
