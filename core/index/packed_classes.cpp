#include "core/index/packed_classes.h"

namespace dyad {
namespace {

using rounding::level_bits;
using rounding::level_mask;

/// Calls `visit(the term's number, level)` for a class's common terms.
template <class Visit>
void for_each_level(const PackedClasses::CommonTerms& common, size_t label, const Visit& visit) {
  size_t place = common.starts[label];
  for_each_bit(common.bitmap_of(label), [&](uint32_t number) { visit(number, common.entries[place++] & level_mask); });
}

std::vector<CoarseRows::Scale> scales_of(const PackedClasses::CommonTerms& common, uint32_t classes) {
  std::vector<CoarseRows::Summary> summaries(common.numbers.count());
  for (uint32_t label = 0; label < classes; ++label) {
    for_each_level(common, label,
                   [&](uint32_t number, size_t level) { summaries[number].add(rounding::search_weights[level]); });
  }
  std::vector<CoarseRows::Scale> scales(summaries.size());
  std::ranges::transform(summaries, scales.begin(), [&](const auto& summary) { return summary.scale(classes); });
  return scales;
}

bool are_sane(const PackedClasses::CommonTerms& common, uint32_t classes) {
  if (!common.starts.are_offsets(classes, common.entries.size())) return false;
  for (uint32_t label = 0; label < classes; ++label) {
    size_t count = 0;
    for (const uint64_t word : common.bitmap_of(label)) count += std::popcount(word);
    if (count != common.starts[label + 1] - common.starts[label]) return false;
    if (common.bitmap_of(label).back() >> common.numbers.count() % RankedBits::word_bits != 0) return false;
  }
  return common.entries.are_below(uint64_t{common.tallies.size()} << level_bits);
}

}  // namespace

float PackedClasses::search_weight(uint32_t term, uint32_t label) const {
  if (const uint32_t number = common.numbers.find(term); number != no_id) return common.rows.weight(number, label);
  const PackedNumbers::View postings = rare.of_term(term);
  for (size_t place = 0; place < postings.size(); ++place) {
    if (postings[place] >> level_bits == label) return rounding::search_weights[postings[place] & level_mask];
  }
  return 0;
}

void PackedClasses::make_coarse_rows() {
  if (common.scales.empty()) common.scales = scales_of(common, class_count());
  const size_t half = CoarseRows::stride_for(class_count()) / 2;
  ArrayBuilder<uint16_t> pairs(common.scales.size() * half);
  // One thread has both classes of a word, and all the words of a cache line.
  constexpr size_t words_a_piece = 256;
  parallel_for(half, words_a_piece, [&](size_t word) {
    for (size_t label = word; label < class_count(); label += half) {
      for_each_level(common, label, [&](uint32_t number, size_t level) {
        CoarseRows::set({&pairs[number * half], half}, label, rounding::search_weights[level],
                        common.scales[number].step);
      });
    }
  });
  common.rows = {common.scales, std::move(pairs).build()};
}

void PackedClasses::save(ModelWriter& writer) const {
  rare.starts.save(writer, "packed.rare.starts");
  rare.entries.save(writer, "packed.rare");
  writer.put_array("packed.rare.svm_weights", rare.svm_weights);
  common.numbers.save(writer, "packed.common.numbers");
  writer.put_array("packed.common.bitmaps", common.bitmaps);
  common.starts.save(writer, "packed.common.starts");
  common.entries.save(writer, "packed.common.entries");
  writer.put_array("packed.common.tallies", common.tallies);
  writer.put_array("packed.common.svm_weights", common.svm_weights);
  writer.put_array("packed.common.scales", common.scales);
  writer.put_array("packed.per_factor", per_factor);
  writer.put_value("packed.error", error);
}

PackedClasses PackedClasses::load(const ModelReader& reader, uint32_t terms, uint32_t classes) {
  PackedClasses packed;
  RareTerms& rare = packed.rare;
  rare.starts = PackedNumbers::load(reader, "packed.rare.starts");
  rare.entries = TalliedPostings::load(reader, "packed.rare", classes);
  rare.svm_weights = reader.array<int8_t>("packed.rare.svm_weights");
  reader.require(rare.starts.are_offsets(terms, rare.postings().size()), "packed.rare");
  CommonTerms& common = packed.common;
  common.numbers = RankedBits::load(reader, "packed.common.numbers", terms);
  common.bitmaps = reader.array<uint64_t>("packed.common.bitmaps", classes * common.bitmap_words());
  common.starts = PackedNumbers::load(reader, "packed.common.starts");
  common.entries = PackedNumbers::load(reader, "packed.common.entries");
  common.tallies = reader.array<ClassTerm>("packed.common.tallies");
  common.svm_weights = reader.array<int8_t>("packed.common.svm_weights");
  common.scales = reader.array<CoarseRows::Scale>("packed.common.scales", common.numbers.count());
  reader.require(are_sane(common, classes), "packed.common");
  reader.require(!packed.has_svm_weights() || (rare.svm_weights.size() == rare.postings().size() &&
                                               common.svm_weights.size() == common.entries.size()),
                 "packed.rare.svm_weights");
  packed.per_factor = reader.array<float>("packed.per_factor", classes);
  packed.error = reader.value<float>("packed.error");
  packed.make_coarse_rows();
  return packed;
}

}  // namespace dyad
