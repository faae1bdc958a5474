#include "core/reduction/dyad/lessons.h"

#include <array>
#include <set>

#include "core/reduction/dyad/listed_rows.h"
#include "core/reduction/dyad/tuning.h"

namespace dyad {
namespace {

size_t usual_examples(const TrainingJob& job) {
  // The rows cost far more to encode than to learn from.
  if (job.batch.vectors.columns > 0) return tuning.lessons.most_examples;
  return std::clamp(tuning.lessons.terms * job.data.size() / std::max<size_t>(job.data.rows.ids.size(), 1),
                    tuning.lessons.fewest_examples, tuning.lessons.most_examples);
}

size_t most_examples(const TrainingJob& job, size_t extra_candidates) {
  if (const size_t asked = job.options.integer("examples"); asked > 0) return asked;
  if (!job.data.has_sets()) return usual_examples(job);
  const size_t candidates =
      std::min<size_t>(job.options.integer("candidates") + extra_candidates, job.data.class_count);
  return std::min(usual_examples(job), tuning.lessons.most_candidates / candidates);
}

size_t held_out_of(size_t rows) {
  const size_t fewest = std::min(tuning.lessons.wanted_held_out, rows / tuning.lessons.least_held_out_one_in);
  return std::clamp(rows / tuning.lessons.held_out_one_in, fewest, tuning.lessons.most_held_out);
}

/// While most classes of a taxonomy have no coded row, the true class is rightly one that has only its name.
bool needs_thinning(const TrainingJob& job, std::span<const uint32_t> coded, const ClassMembers& members) {
  if (!has_taxonomy(job)) return sizes_betray_the_class(members);
  std::vector<uint32_t> labels;
  for (const uint32_t row : coded) std::ranges::copy(job.data.labels_of(row), std::back_inserter(labels));
  const bool are_most_coded = 2 * std::set(labels.begin(), labels.end()).size() > job.data.class_count;
  return sizes_betray_the_class(are_most_coded ? members : ClassMembers(labels, job.data.class_count));
}

}  // namespace

Lessons::Lessons(const TrainingJob& job, size_t extra_candidates, Random& seeds)
    : job_(job),
      leaving_out_{.data = job.data, .next_twin = twin_rings(job.data.rows, &job.batch)},
      candidates_(job.options.integer("candidates")),
      leaves_out_(job.options.flag("leave_out")),
      rows_(coded_rows(job)),
      held_out_(held_out_of(rows_.size())) {
  const bool thins = needs_thinning(job, rows_, leaving_out_.members);
  seeds.shuffle(rows_);
  // Left out, a class's only row leaves no right answer, and would teach that such classes are never right.
  const auto teaching = rows_.begin() + static_cast<ptrdiff_t>(held_out_);
  rows_.erase(std::remove_if(teaching, rows_.end(), [&](uint32_t row) { return is_alone(row); }), rows_.end());
  rows_.resize(std::min(rows_.size(), held_out_ + most_examples(job, extra_candidates)));
  // Rows of one class have much the same rivals, so taking them together spares the cache.
  const auto by_class = [&](uint32_t a, uint32_t b) {
    return std::pair(job.data.labels_of(a)[0], a) < std::pair(job.data.labels_of(b)[0], b);
  };
  std::sort(rows_.begin() + static_cast<ptrdiff_t>(held_out_), rows_.end(), by_class);
  const uint64_t thinning_seed = seeds.next();
  if (thins) leaving_out_.thinning = thinning_seed;
  left_out_ = rows_.size();
  add_variants(seeds);
}

void Lessons::add_variants(Random& random) {
  using Change = Variants::Change;
  constexpr std::array changes = {Change::drop_word, Change::add_word, Change::cut_ending, Change::drop_letter};
  const auto is_long = [&](uint32_t row) { return job_.data.rows[row].size() > tuning.lessons.most_varied_terms; };
  std::vector<Variants::Order> orders;
  variant_of_.assign(left_out_, no_id);
  for (size_t lesson = held_out_; has_text(job_) && lesson < left_out_; ++lesson) {
    if (random.uniform() >= tuning.lessons.mistyped_share || is_long(rows_[lesson])) continue;
    variant_of_[lesson] = orders.size();
    orders.push_back({rows_[lesson], Change::drop_letter});
  }
  // Terms alone can be varied only crudely, which is worth it only for the classes that have no other lesson.
  const double need = has_text(job_) ? 1 : lone_classes() / job_.data.class_count;
  const auto kept_in =
      static_cast<size_t>(need * tuning.lessons.kept_in_ratio * static_cast<double>(left_out_ - held_out_));
  for (size_t index = 0; index < kept_in; ++index) {
    // Every class is as likely, since the small ones have few other lessons.
    const std::span<const uint32_t> members = leaving_out_.members[random.below(job_.data.class_count)];
    const uint32_t row = members[random.below(members.size())];
    if (is_long(row)) continue;
    rows_.push_back(row);
    variant_of_.push_back(orders.size());
    const bool is_unchanged = random.uniform() < tuning.lessons.unchanged_share;
    orders.push_back({row, is_unchanged ? Change::none : changes[random.below(changes.size())]});
  }
  variants_ = Variants(job_, orders, random.next());
}

bool Lessons::is_alone(uint32_t row) const {
  return std::ranges::all_of(job_.data.labels_of(row),
                             [&](uint32_t label) { return leaving_out_.members[label].size() == 1; });
}

double Lessons::lone_classes() const {
  double count = 0;
  for (uint32_t label = 0; label < job_.data.class_count; ++label)
    count += leaving_out_.members[label].size() == 1 ? 1 : 0;
  return count;
}

double Lessons::caution() const {
  const double thinned = leaving_out_.thinning ? job_.data.class_count - lone_classes() : 0;
  const auto rows = static_cast<double>(job_.data.labels.size());
  if (!has_taxonomy(job_)) return (tuning.lessons.lone_row_caution * lone_classes() + thinned) / rows;
  // Without its one coded row, a class is just what one that has only its name is. But the lessons may be few.
  const double worth = tuning.lessons.worth_of_built_in_scorer;
  return std::max(thinned / rows, worth / (worth + static_cast<double>(left_out_)));
}

Document Lessons::document_of(size_t lesson) const {
  return variant_of_[lesson] == no_id ? job_.document(rows_[lesson]) : variants_[variant_of_[lesson]];
}

std::vector<std::vector<uint32_t>> Lessons::terms_asked_of_classes() const {
  std::vector<std::vector<uint32_t>> asked(job_.data.class_count);
  for (size_t lesson = 0; lesson < left_out_; ++lesson) {
    const uint32_t row = rows_[lesson];
    std::vector<uint32_t> terms;
    std::ranges::set_union(job_.data.rows[row].ids, document_of(lesson).terms.ids, std::back_inserter(terms));
    uint32_t twin = row;
    do {
      for (const uint32_t label : job_.data.labels_of(twin)) std::ranges::copy(terms, std::back_inserter(asked[label]));
      twin = leaving_out_.next_twin[twin];
    } while (twin != row);
  }
  return asked;
}

const Shortlist& Lessons::shortlist(size_t lesson, ShortlistMaker& maker, bool hides_vector) const {
  const uint32_t row = rows_[lesson];
  Document document = document_of(lesson);
  if (hides_vector) document.vector = {};
  if (lesson >= left_out_) return maker.find_kept_in(document, candidates_, leaving_out_, row);
  if (leaves_out_ || lesson < held_out_) return maker.find_left_out(document, candidates_, leaving_out_, row);
  return maker.find(document, candidates_);
}

}  // namespace dyad
