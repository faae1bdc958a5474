#include "core/base/prefetch.h"
#include "core/index/term_fetcher.h"
#include "core/index/term_matcher.h"

namespace dyad {
namespace {

class ExactFetcher final : public TermFetcher {
 public:
  ExactFetcher(const ClassStatistics& statistics, const Array<float>& svm_weights)
      : terms_(statistics.terms), svm_weights_(svm_weights), matcher_(terms_.columns) {}

  void fetch(Row query, std::span<const uint32_t> labels, FetchedTerms table) override {
    match_all(query, labels);
    for (size_t column = 0; column < labels.size(); ++column) {
      const size_t first = terms_.offsets[labels[column]];
      for (const Match match : std::span(matches_).first(ends_[column + 1]).subspan(ends_[column])) {
        table.set(match.in_query, column, terms_.values[first + match.in_class]);
        if (svm_weights_.empty()) continue;
        table.svm_products[column] += query.values[match.in_query] * svm_weights_[first + match.in_class];
      }
    }
  }

 private:
  // The statistics are far larger than the cache. Matching every class before reading any lets the misses overlap.
  void match_all(Row query, std::span<const uint32_t> labels) {
    for (const uint32_t label : labels) prefetch(terms_[label].ids);
    matcher_.set_query(query.ids);
    matches_.clear();
    ends_.assign(1, 0);
    for (const uint32_t label : labels) {
      const std::span<const Match> matches = matcher_.match(terms_[label].ids);
      const size_t first = terms_.offsets[label];
      for (const Match match : matches) {
        prefetch_line(&terms_.values[first + match.in_class]);
        if (!svm_weights_.empty()) prefetch_line(&svm_weights_[first + match.in_class]);
      }
      matches_.insert(matches_.end(), matches.begin(), matches.end());
      ends_.push_back(matches_.size());
    }
  }

  const Sparse<ClassTerm>& terms_;
  const Array<float>& svm_weights_;
  TermMatcher matcher_;
  /// The terms that each class shares with the query, and where each class's end, after a 0.
  std::vector<Match> matches_;
  std::vector<size_t> ends_;
};

}  // namespace

std::unique_ptr<TermFetcher> exact_fetcher(const ClassStatistics& statistics, const Array<float>& svm_weights) {
  return std::make_unique<ExactFetcher>(statistics, svm_weights);
}

}  // namespace dyad
