#include "core/index/class_accumulator.h"

namespace dyad {

std::span<uint32_t> ClassAccumulator::terms_of(std::span<const uint32_t> members) {
  size_t count = 0;
  rows_.for_each(members, [&](Row row) {
    if (terms_.size() < count + row.size()) terms_.resize(2 * (count + row.size()));
    for (const uint32_t term : row.ids) {
      terms_[count] = term;
      count += ~marks_[term / word_bits] >> (term % word_bits) & 1;
      marks_[term / word_bits] |= uint64_t{1} << (term % word_bits);
    }
  });
  for (size_t place = 0; place < count; ++place) marks_[terms_[place] / word_bits] = 0;
  return std::span(terms_).first(count);
}

std::span<const uint32_t> ClassAccumulator::sorted_terms_of(std::span<const uint32_t> members) {
  if (members.size() == 1) return rows_[members[0]].ids;
  const std::span<uint32_t> terms = terms_of(members);
  sort_ids(terms, rows_.columns, spare_);
  return terms;
}

void ClassAccumulator::add_up(std::span<const uint32_t> members, const Weighting& weighting, uint32_t* ids,
                              ClassTerm* sums) {
  const std::span<const uint32_t> terms = sorted_terms_of(members);
  std::ranges::copy(terms, ids);
  for (uint32_t place = 0; place < terms.size(); ++place) places_[terms[place]] = place;
  rows_.for_each(members, [&](Row row) {
    const Row weighted = weighting.apply(row, weights_);
    for (size_t entry = 0; entry < row.size(); ++entry)
      sums[places_[row.ids[entry]]] += {row.values[entry], 1, weighted.values[entry]};
  });
}

}  // namespace dyad
