#include "core/index/unpacking.h"

namespace dyad {
namespace {

using rounding::level_bits;

constexpr size_t classes_a_piece = 256;

/// Calls `visit(label, term, place, is_common)` for each entry. A class's terms ascend, among the rare and again among
/// the common.
template <class Visit>
void for_each_entry(const PackedClasses& packed, const Visit& visit) {
  for (uint32_t term = 0; term < packed.term_count(); ++term) {
    for (size_t place = packed.rare.starts[term]; place < packed.rare.starts[term + 1]; ++place)
      visit(packed.rare.postings()[place] >> level_bits, term, place, false);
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
