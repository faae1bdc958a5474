#include "core/base/prefetch.h"
#include "core/index/term_fetcher.h"

namespace dyad {
namespace {

using rounding::level_bits;

/// Searching for one class costs as much as scanning so many postings: by halving, and with SIMD.
constexpr size_t postings_a_plain_search = 6;
constexpr size_t postings_a_wide_search = 2;

class PackedFetcher final : public TermFetcher {
 public:
  explicit PackedFetcher(const PackedClasses& packed)
      : packed_(packed),
        is_wanted_(packed.class_count()),
        column_of_(packed.class_count()),
        ranks_(packed.common.bitmap_words()) {}

  void fetch(Row query, std::span<const uint32_t> labels, FetchedTerms table) override {
    if (places_.size() < labels.size()) places_.resize(labels.size());
    last_postings_.resize(labels.size());
    for (uint32_t column = 0; column < labels.size(); ++column) {
      last_postings_[column] = labels[column] << level_bits | rounding::level_mask;
      is_wanted_[labels[column]] = 1;
      column_of_[labels[column]] = column;
      prefetch(packed_.common.bitmap_of(labels[column]));
      packed_.common.starts.prefetch(labels[column]);
      __builtin_prefetch(&packed_.per_factor[labels[column]]);
    }
    find_rare(query, labels);
    fetch_common(labels, table);
    fetch_rare(query, table);
    for (const uint32_t label : labels) is_wanted_[label] = 0;
  }

 private:
  struct Hit {
    uint64_t place;
    uint32_t in_query;
  };

  /// Also lists the query's common terms.
  void find_rare(Row query, std::span<const uint32_t> labels) {
    numbers_.clear();
    common_.clear();
    hits_.clear();
    for (uint32_t entry = 0; entry < query.size(); ++entry) {
      const uint32_t term = query.ids[entry];
      const size_t first = packed_.rare.starts[term];
      const PackedNumbers::View postings = packed_.rare.of_term(term);
      if (postings.size() == 0) {
        if (const uint32_t number = packed_.common.numbers.find(term); number != no_id) {
          numbers_.push_back(number);
          common_.push_back({entry, query.values[entry]});
        }
        continue;
      }
      for (const uint32_t place : places_of(labels, postings)) {
        hits_.push_back({first + place, entry});
        packed_.rare.codes.prefetch(first + place);
        if (packed_.has_svm_weights()) __builtin_prefetch(&packed_.rare.svm_weights[first + place]);
      }
    }
  }

  std::span<const uint32_t> places_of(std::span<const uint32_t> labels, PackedNumbers::View postings) {
    if (postings.words().size() > std::max(kernels::block, postings_a_wide_search * labels.size())) {
      kernels::find_places(last_postings_, postings.words(), places_.data());
    } else if (postings.size() > postings_a_plain_search * labels.size()) {
      find_by_halving(labels, postings);
    } else {
      return scan(postings);
    }
    uint32_t* places = places_.data();
    size_t count = 0;
    for (size_t column = 0; column < labels.size(); ++column) {
      const uint32_t place = places[column];
      places[count] = place;
      count += postings[place] >> level_bits == labels[column] ? 1 : 0;
    }
    return {places, count};
  }

  std::span<const uint32_t> scan(PackedNumbers::View postings) {
    if (places_.size() < postings.size()) places_.resize(postings.size());
    uint32_t* places = places_.data();
    const uint8_t* is_wanted = is_wanted_.data();
    size_t count = 0;
#pragma GCC unroll 4
    for (uint32_t place = 0; place < postings.size(); ++place) {
      places[count] = place;
      count += is_wanted[postings[place] >> level_bits];
    }
    return {places, count};
  }

  // All the searches take each step together, so that none waits for its last.
  void find_by_halving(std::span<const uint32_t> labels, PackedNumbers::View postings) {
    uint32_t* places = places_.data();
    std::fill_n(places, labels.size(), 0);
    for (auto size = static_cast<uint32_t>(postings.size()); size > 1; size -= size / 2) {
      for (size_t column = 0; column < labels.size(); ++column) {
        const uint32_t middle = places[column] + size / 2;
        places[column] += (size / 2) & -static_cast<uint32_t>(postings[middle] >> level_bits <= labels[column]);
      }
    }
  }

  void fetch_rare(Row query, FetchedTerms table) const {
    const Array<int8_t>& svm_weights = packed_.rare.svm_weights;
    for (const auto [place, in_query] : hits_) {
      const uint32_t column = column_of_[packed_.rare.postings[place] >> level_bits];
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
        if (svm_weights != nullptr) __builtin_prefetch(svm_weights + first + match.in_class);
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
  /// For each wanted class, the greatest posting that it can have.
  std::vector<uint32_t> last_postings_;
  std::vector<uint32_t> places_;
  std::vector<Hit> hits_;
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
