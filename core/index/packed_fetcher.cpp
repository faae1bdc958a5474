#include "core/base/prefetch.h"
#include "core/index/term_fetcher.h"

namespace dyad {
namespace {

using rounding::level_bits;

class PackedFetcher final : public TermFetcher {
 public:
  explicit PackedFetcher(const PackedClasses& packed)
      : packed_(packed),
        is_wanted_(packed.class_count()),
        column_of_(packed.class_count()),
        ranks_(packed.common.bitmap_words()) {}

  void fetch(Row query, std::span<const uint32_t> labels, FetchedTerms table) override {
    for (uint32_t column = 0; column < labels.size(); ++column) {
      is_wanted_[labels[column]] = 1;
      column_of_[labels[column]] = column;
      prefetch(packed_.common.bitmap_of(labels[column]));
      packed_.common.starts.prefetch(labels[column]);
      prefetch_line(&packed_.per_factor[labels[column]]);
    }
    const size_t hits = find_rare(labels, sort_terms(query));
    fetch_common(labels, table);
    fetch_rare(query, hits, table);
    for (const uint32_t label : labels) is_wanted_[label] = 0;
  }

 private:
  /// Returns the number of the rare terms' postings.
  size_t sort_terms(Row query) {
    numbers_.clear();
    common_.clear();
    lists_.clear();
    rare_.clear();
    size_t postings = 0;
    for (uint32_t entry = 0; entry < query.size(); ++entry) {
      if (const uint32_t number = packed_.common.numbers.find(query.ids[entry]); number != no_id) {
        numbers_.push_back(number);
        common_.push_back({entry, query.values[entry]});
        continue;
      }
      lists_.push_back(packed_.rare.list_of(query.ids[entry]));
      rare_.push_back(entry);
      postings += lists_.back().size;
    }
    return postings;
  }

  size_t place_of(size_t hit) const { return lists_[hit_lists_[hit]].first + hit_places_[hit]; }

  /// Returns the number of hits.
  size_t find_rare(std::span<const uint32_t> labels, size_t postings) {
    if (hit_lists_.size() < postings + kernels::block) {
      hit_lists_.resize(postings + kernels::block);
      hit_places_.resize(hit_lists_.size());
    }
    const size_t hits = kernels::find_postings(packed_.rare.postings(), lists_, {labels, is_wanted_.data()},
                                               hit_lists_.data(), hit_places_.data());
    if (!packed_.has_svm_weights()) return hits;
    for (size_t hit = 0; hit < hits; ++hit) prefetch_line(&packed_.rare.svm_weights[place_of(hit)]);
    return hits;
  }

  void fetch_rare(Row query, size_t hits, FetchedTerms table) const {
    const Array<int8_t>& svm_weights = packed_.rare.svm_weights;
    for (size_t hit = 0; hit < hits; ++hit) {
      const size_t place = place_of(hit);
      const uint32_t in_query = rare_[hit_lists_[hit]];
      const uint32_t column = column_of_[packed_.rare.postings()[place] >> level_bits];
      table.set(in_query, column, packed_.rare_entry(place));
      if (svm_weights.empty()) continue;
      table.svm_products[column] += query.values[in_query] * rounding::svm_of_byte(svm_weights[place]);
    }
  }

  // Matching every class before reading any lets the cache misses overlap.
  void fetch_common(std::span<const uint32_t> labels, FetchedTerms table) {
    const PackedClasses::CommonTerms& common = packed_.common;
    const int8_t* svm_weights = common.svm_weights.empty() ? nullptr : common.svm_weights.data();
    const size_t room = numbers_.size() + 1;
    if (matches_.size() < labels.size() * room) matches_.resize(labels.size() * room);
    matched_.clear();
    for (const uint32_t label : labels) {
      Match* matches = &matches_[matched_.size() * room];
      matched_.emplace_back(matches, kernels::match_bits(common.bitmap_of(label), numbers_, ranks_.data(), matches));
      const size_t first = common.starts[label];
      for (const Match match : matched_.back()) {
        common.entries.prefetch(first + match.in_class);
        if (svm_weights != nullptr) prefetch_line(svm_weights + first + match.in_class);
      }
    }
    const ClassTerm* tallies = common.tallies.data();
    for (size_t column = 0; column < labels.size(); ++column) {
      const size_t first = common.starts[labels[column]];
      const PackedNumbers::View entries = common.entries.between(first, common.starts[labels[column] + 1]);
      const float per_factor = packed_.per_factor[labels[column]];
      float product = 0;
      for (const Match match : matched_[column]) {
        const auto [in_query, weight] = common_[match.in_query];
        const uint64_t entry = entries[match.in_class];
        table.set(in_query, column, rounding::restored(tallies[entry >> level_bits], entry, per_factor));
        if (svm_weights != nullptr) product += weight * rounding::svm_of_byte(svm_weights[first + match.in_class]);
      }
      table.svm_products[column] = product;
    }
  }

  const PackedClasses& packed_;
  /// For each class. The first is 0 between calls.
  std::vector<uint8_t> is_wanted_;
  std::vector<uint32_t> column_of_;
  /// The query's rare terms: their postings, and their places in the query.
  std::vector<kernels::PostingList> lists_;
  std::vector<uint32_t> rare_;
  /// The postings of wanted classes.
  std::vector<uint32_t> hit_lists_;
  std::vector<uint32_t> hit_places_;
  /// The query's common terms: their numbers, and their places and weights in the query.
  std::vector<uint32_t> numbers_;
  std::vector<std::pair<uint32_t, float>> common_;
  std::vector<uint32_t> ranks_;
  std::vector<Match> matches_;
  std::vector<std::span<const Match>> matched_;
};

}  // namespace

std::unique_ptr<TermFetcher> packed_fetcher(const PackedClasses& packed) {
  return std::make_unique<PackedFetcher>(packed);
}

}  // namespace dyad
