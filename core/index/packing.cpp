#include "core/index/packing.h"

namespace dyad {
namespace {

using rounding::level_bits;

constexpr size_t classes_a_piece = 256;

/// Calls `visit(label, entry of terms, place)` for the entries of the rare terms. One thread sees all of a term's.
template <class Visit>
void for_each_rare(const Sparse<ClassTerm>& terms, const PackedNumbers& starts, const Visit& visit) {
  constexpr uint64_t no_place = UINT64_MAX;
  // The places of a term's next entries are far apart in memory.
  constexpr size_t ahead = 16;
  ArrayBuilder<uint64_t> next(terms.columns);
  for (size_t term = 0; term < terms.columns; ++term)
    next[term] = starts[term] == starts[term + 1] ? no_place : starts[term];
  split_by_columns(terms.pattern(), [&](size_t label, size_t begin, size_t end) {
    for (size_t entry = begin; entry < end; ++entry) {
      __builtin_prefetch(&next[terms.ids[std::min(entry + ahead, terms.ids.size() - 1)]]);
      uint64_t& place = next[terms.ids[entry]];
      if (place != no_place) visit(label, entry, place++);
    }
  });
}

/// Calls `visit(entry of terms, the term's number)` for a class's entries of common terms, in order.
template <class Visit>
void for_each_common(const Sparse<ClassTerm>& terms, const RankedBits& numbers, size_t label, const Visit& visit) {
  for (size_t entry = terms.offsets[label]; entry < terms.offsets[label + 1]; ++entry) {
    if (const uint32_t number = numbers.find(terms.ids[entry]); number != no_id) visit(entry, number);
  }
}

PackedClasses::RareTerms rare_terms(const ClassStatistics& statistics, const RankedBits& common,
                                    std::span<const int> factors) {
  const Sparse<ClassTerm>& terms = statistics.terms;
  const auto is_rare = [&](uint32_t term) { return common.find(term) == no_id; };
  std::vector<uint64_t> offsets(size_t{terms.columns} + 1);
  for (uint32_t term = 0; term < terms.columns; ++term)
    offsets[term + 1] = offsets[term] + (is_rare(term) ? statistics.of_term[term].classes : 0);
  const PackedNumbers starts = PackedNumbers::of(offsets);
  const rounding::Tallies tallies(terms, is_rare);
  std::vector<ClassTerm> table = tallies.table();
  PackedNumbers::Builder postings(offsets.back(), (uint64_t{terms.size()} << level_bits) - 1);
  PackedNumbers::Builder codes(offsets.back(), std::max<size_t>(table.size(), 1) - 1);
  for_each_rare(terms, starts, [&](uint64_t label, size_t entry, size_t place) {
    postings.set(place, label << level_bits | rounding::level_of(terms.values[entry], factors[label]));
    codes.set(place, tallies.code_of(terms.values[entry]));
  });
  return {starts, std::move(postings).build(), std::move(codes).build(), std::move(table), {}};
}

PackedClasses::CommonTerms common_terms(const Sparse<ClassTerm>& terms, const RankedBits& numbers,
                                        std::span<const int> factors) {
  const size_t words = RankedBits::words_for(numbers.count());
  ArrayBuilder<uint64_t> bitmaps(terms.size() * words);
  std::vector<uint64_t> offsets(terms.size() + 1);
  parallel_for(terms.size(), classes_a_piece, [&](size_t label) {
    for_each_common(terms, numbers, label, [&](size_t /*entry*/, uint32_t number) {
      bitmaps[label * words + number / RankedBits::word_bits] |= uint64_t{1} << number % RankedBits::word_bits;
      ++offsets[label + 1];
    });
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  const rounding::Tallies tallies(terms, [&](uint32_t term) { return numbers.find(term) != no_id; });
  std::vector<ClassTerm> table = tallies.table();
  PackedNumbers::Builder entries(offsets.back(), uint64_t{table.size()} << level_bits);
  parallel_for(terms.size(), classes_a_piece, [&](size_t label) {
    size_t place = offsets[label];
    for_each_common(terms, numbers, label, [&](size_t entry, uint32_t /*number*/) {
      const ClassTerm& term = terms.values[entry];
      entries.set(place++, uint64_t{tallies.code_of(term)} << level_bits | rounding::level_of(term, factors[label]));
    });
  });
  return {numbers,
          std::move(bitmaps).build(),
          PackedNumbers::of(offsets),
          std::move(entries).build(),
          std::move(table),
          {},
          {},
          {}};
}

}  // namespace

PackedClasses pack_classes(const ClassStatistics& statistics, std::span<const float> factors, float error) {
  std::vector<int> logarithms;
  std::vector<float> per_factor;
  for (const float factor : factors) {
    logarithms.push_back(factor > 0 ? rounding::logarithm(factor) : 0);
    per_factor.push_back(rounding::antilogarithm(-logarithms.back()));
  }
  const size_t stride = CoarseRows::stride_for(statistics.class_count());
  const RankedBits common = RankedBits::of(statistics.terms.columns, [&](size_t term) {
    return statistics.of_term[term].classes * CoarseRows::common_share >= stride;
  });
  PackedClasses packed{rare_terms(statistics, common, logarithms), common_terms(statistics.terms, common, logarithms),
                       std::move(per_factor), error};
  packed.make_coarse_rows();
  return packed;
}

void pack_svm_weights(const Sparse<ClassTerm>& terms, std::span<const float> weights, PackedClasses& packed) {
  packed.rare.svm_weights = {};
  packed.common.svm_weights = {};
  if (weights.empty()) return;
  ArrayBuilder<int8_t> of_rare(packed.rare.postings.size());
  for_each_rare(terms, packed.rare.starts, [&](size_t /*label*/, size_t entry, size_t place) {
    of_rare[place] = rounding::byte_of_svm(weights[entry]);
  });
  ArrayBuilder<int8_t> of_common(packed.common.entries.size());
  parallel_for(terms.size(), classes_a_piece, [&](size_t label) {
    size_t place = packed.common.starts[label];
    for_each_common(terms, packed.common.numbers, label, [&](size_t entry, uint32_t /*number*/) {
      of_common[place++] = rounding::byte_of_svm(weights[entry]);
    });
  });
  packed.rare.svm_weights = std::move(of_rare).build();
  packed.common.svm_weights = std::move(of_common).build();
}

namespace {

/// Calls `visit(label, term, place, is_common)` for each entry. A class's terms ascend, among the rare and again among
/// the common.
template <class Visit>
void for_each_entry(const PackedClasses& packed, const Visit& visit) {
  for (uint32_t term = 0; term < packed.term_count(); ++term) {
    for (size_t place = packed.rare.starts[term]; place < packed.rare.starts[term + 1]; ++place)
      visit(packed.rare.postings[place] >> level_bits, term, place, false);
  }
  const std::vector<uint32_t> common = packed.common.numbers.ids();
  for (uint32_t label = 0; label < packed.class_count(); ++label) {
    size_t place = packed.common.starts[label];
    for_each_bit(packed.common.bitmap_of(label), [&](uint32_t number) { visit(label, common[number], place++, true); });
  }
}

}  // namespace

UnpackedClasses unpack_classes(const PackedClasses& packed) {
  std::vector<uint64_t> offsets(size_t{packed.class_count()} + 1);
  for_each_entry(packed, [&](size_t label, auto... /*rest*/) { ++offsets[label + 1]; });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  ArrayBuilder<uint32_t> ids(offsets.back());
  std::vector<uint64_t> next(offsets);
  for_each_entry(packed, [&](size_t label, uint32_t term, auto... /*rest*/) { ids[next[label]++] = term; });
  parallel_for(packed.class_count(), classes_a_piece, [&](size_t label) {
    uint32_t* end = ids.span().data() + offsets[label + 1];
    const size_t common = packed.common.starts[label + 1] - packed.common.starts[label];
    std::inplace_merge(ids.span().data() + offsets[label], end - common, end);
  });

  ArrayBuilder<ClassTerm> values(offsets.back());
  ArrayBuilder<float> svm_weights(packed.has_svm_weights() ? offsets.back() : 0);
  next = offsets;
  for_each_entry(packed, [&](uint32_t label, uint32_t term, size_t place, bool is_common) {
    uint64_t& entry = next[label];
    if (ids[entry] > term) entry = offsets[label];
    while (ids[entry] != term) ++entry;
    values[entry] = is_common ? packed.common_entry(place, label) : packed.rare_entry(place);
    if (!packed.has_svm_weights()) return;
    svm_weights[entry] =
        rounding::svm_of_byte((is_common ? packed.common.svm_weights : packed.rare.svm_weights)[place]);
  });
  return {{std::move(offsets), std::move(ids).build(), std::move(values).build(), packed.term_count()},
          std::move(svm_weights).build()};
}

}  // namespace dyad
