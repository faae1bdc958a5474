#include "core/index/packing.h"

#include <mutex>

#include "core/base/prefetch.h"

namespace dyad {
namespace {

using rounding::level_bits;

constexpr size_t classes_a_piece = 64;

/// What must be known of all the blocks before the first is packed.
struct Survey {
  rounding::Tallies of_rare;
  rounding::Tallies of_common;
  /// See PackedClasses::CommonTerms.
  Array<uint64_t> bitmaps;
  std::vector<uint64_t> starts;
};

Survey survey_of(const ClassBlocks& blocks, uint32_t classes, const RankedBits& common) {
  Survey survey;
  survey.starts.resize(size_t{classes} + 1);
  const size_t words = RankedBits::words_for(common.count());
  ArrayBuilder<uint64_t> bitmaps(classes * words);
  std::mutex adding;
  blocks.for_each([&](uint32_t first, const Sparse<ClassTerm>& block) {
    parallel_ranges(block.size(), classes_a_piece, [&](size_t begin, size_t end) {
      Survey part;
      for (size_t row = begin; row < end; ++row) {
        const size_t label = first + row;
        for (size_t entry = block.offsets[row]; entry < block.offsets[row + 1]; ++entry) {
          const uint32_t number = common.find(block.ids[entry]);
          (number == no_id ? part.of_rare : part.of_common).add(block.values[entry]);
          if (number == no_id) continue;
          bitmaps[label * words + number / RankedBits::word_bits] |= uint64_t{1} << number % RankedBits::word_bits;
          ++survey.starts[label + 1];
        }
      }
      const std::scoped_lock lock(adding);
      survey.of_rare.add(part.of_rare);
      survey.of_common.add(part.of_common);
    });
  });
  survey.of_rare.sort();
  survey.of_common.sort();
  survey.bitmaps = std::move(bitmaps).build();
  std::partial_sum(survey.starts.begin(), survey.starts.end(), survey.starts.begin());
  return survey;
}

class RarePacker {
 public:
  RarePacker(const ClassStatistics& statistics, const RankedBits& common, const rounding::Tallies& tallies)
      : starts_(starts_of(statistics, common)),
        tallies_(tallies),
        table_(tallies.table()),
        next_(statistics.terms.columns),
        postings_(starts_[statistics.terms.columns], (uint64_t{statistics.class_count()} << level_bits) - 1),
        codes_(starts_[statistics.terms.columns], std::max<size_t>(table_.size(), 1) - 1) {
    for (size_t term = 0; term < statistics.terms.columns; ++term)
      next_[term] = starts_[term] == starts_[term + 1] ? no_place : starts_[term];
  }

  void add(uint32_t first, const Sparse<ClassTerm>& block, std::span<const int> factors) {
    // The places of a term's next entries are far apart in memory.
    constexpr size_t ahead = 16;
    split_by_columns(block.pattern(), [&](size_t row, size_t begin, size_t end) {
      const uint64_t label = first + row;
      for (size_t entry = begin; entry < end; ++entry) {
        prefetch_line(&next_[block.ids[std::min(entry + ahead, block.ids.size() - 1)]]);
        uint64_t& place = next_[block.ids[entry]];
        if (place == no_place) continue;
        postings_.set(place, label << level_bits | rounding::level_of(block.values[entry], factors[label]));
        codes_.set(place++, tallies_.code_of(block.values[entry]));
      }
    });
  }

  PackedClasses::RareTerms build(uint32_t classes) && {
    return {starts_, {std::move(postings_).build(), std::move(codes_).build(), table_, classes}, {}};
  }

 private:
  static constexpr uint64_t no_place = UINT64_MAX;

  static PackedNumbers starts_of(const ClassStatistics& statistics, const RankedBits& common) {
    ArrayBuilder<uint64_t> starts(size_t{statistics.terms.columns} + 1);
    for (uint32_t term = 0; term < statistics.terms.columns; ++term)
      starts[term + 1] = starts[term] + (common.has(term) ? 0 : statistics.of_term[term].classes);
    return PackedNumbers::of(starts.span());
  }

  PackedNumbers starts_;
  const rounding::Tallies& tallies_;
  std::vector<ClassTerm> table_;
  ArrayBuilder<uint64_t> next_;
  PackedNumbers::Builder postings_;
  PackedNumbers::Builder codes_;
};

class CommonPacker {
 public:
  CommonPacker(const RankedBits& numbers, const Survey& survey)
      : numbers_(numbers),
        survey_(survey),
        table_(survey.of_common.table()),
        entries_(survey.starts.back(), uint64_t{table_.size()} << level_bits) {}

  void add(uint32_t first, const Sparse<ClassTerm>& block, std::span<const int> factors) {
    parallel_for(block.size(), classes_a_piece, [&](size_t row) {
      size_t place = survey_.starts[first + row];
      for (size_t entry = block.offsets[row]; entry < block.offsets[row + 1]; ++entry) {
        if (!numbers_.has(block.ids[entry])) continue;
        const ClassTerm& term = block.values[entry];
        const uint64_t code = survey_.of_common.code_of(term);
        entries_.set(place++, code << level_bits | rounding::level_of(term, factors[first + row]));
      }
    });
  }

  PackedClasses::CommonTerms build() && {
    PackedClasses::CommonTerms common;
    common.numbers = numbers_;
    common.bitmaps = survey_.bitmaps;
    common.starts = PackedNumbers::of(survey_.starts);
    common.entries = std::move(entries_).build();
    common.tallies = std::move(table_);
    return common;
  }

 private:
  const RankedBits& numbers_;
  const Survey& survey_;
  std::vector<ClassTerm> table_;
  PackedNumbers::Builder entries_;
};

}  // namespace

PackedClasses pack_classes(const ClassBlocks& blocks, const ClassStatistics& statistics, std::span<const float> factors,
                           float error) {
  std::vector<int> logarithms;
  std::vector<float> per_factor;
  for (const float factor : factors) {
    logarithms.push_back(factor > 0 ? rounding::logarithm(factor) : 0);
    per_factor.push_back(rounding::antilogarithm(-logarithms.back()));
  }
  const size_t stride = CoarseRows::stride_for(statistics.class_count());
  const RankedBits numbers = RankedBits::of(statistics.terms.columns, [&](size_t term) {
    return statistics.of_term[term].classes * CoarseRows::common_share >= stride;
  });
  const Survey survey = survey_of(blocks, statistics.class_count(), numbers);
  RarePacker rare(statistics, numbers, survey.of_rare);
  CommonPacker common(numbers, survey);
  blocks.for_each([&](uint32_t first, const Sparse<ClassTerm>& block) {
    rare.add(first, block, logarithms);
    common.add(first, block, logarithms);
  });
  PackedClasses packed{std::move(rare).build(statistics.class_count()), std::move(common).build(),
                       std::move(per_factor), error};
  packed.make_coarse_rows();
  return packed;
}

SvmWeights svm_weights_of(const Sparse<ClassTerm>& terms, Array<float> weights) {
  return [rows = SparseRows{terms.offsets, terms.ids, std::move(weights), terms.columns}](const TakeSvmWeights& take) {
    parallel_for(rows.size(), classes_a_piece, [&](size_t label) { take(label, rows[label]); });
  };
}

void pack_svm_weights(const SvmWeights& weights, PackedClasses& packed) {
  packed.rare.svm_weights = {};
  packed.common.svm_weights = {};
  if (!weights) return;
  ArrayBuilder<int8_t> of_common(packed.common.entries.size());
  std::vector<std::vector<int8_t>> rare_of_class(packed.class_count());
  std::vector<const int8_t*> next(packed.class_count());
  weights([&](size_t label, Row row) {
    size_t place = packed.common.starts[label];
    std::vector<int8_t>& rare = rare_of_class[label];
    rare.reserve(row.size() - (packed.common.starts[label + 1] - place));
    for (size_t entry = 0; entry < row.size(); ++entry) {
      int8_t& byte = packed.common.numbers.has(row.ids[entry]) ? of_common[place++] : rare.emplace_back();
      byte = rounding::byte_of_svm(row.values[entry]);
    }
    next[label] = rare.data();
  });
  // The postings meet each class's terms in order.
  ArrayBuilder<int8_t> of_rare(packed.rare.postings().size());
  for (size_t place = 0; place < packed.rare.postings().size(); ++place)
    of_rare[place] = *next[packed.rare.postings()[place] >> level_bits]++;
  packed.rare.svm_weights = std::move(of_rare).build();
  packed.common.svm_weights = std::move(of_common).build();
}

}  // namespace dyad
