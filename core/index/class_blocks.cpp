#include "core/index/class_blocks.h"

#include "core/base/prefetch.h"
#include "core/index/class_accumulator.h"

namespace dyad {
namespace {

constexpr size_t classes_a_piece = 16;

void add_to_terms(const Sparse<ClassTerm>& block, std::span<TermTotals> of_term) {
  // The totals are far apart in memory.
  constexpr size_t ahead = 16;
  split_by_columns(block.pattern(), [&](size_t /*label*/, size_t begin, size_t end) {
    for (size_t entry = begin; entry < end; ++entry) {
      prefetch_line(&of_term[block.ids[std::min(entry + ahead, block.ids.size() - 1)]]);
      const ClassTerm& term = block.values[entry];
      TermTotals& overall = of_term[block.ids[entry]];
      overall.count += term.count;
      overall.documents += static_cast<uint32_t>(term.documents);
      ++overall.classes;
      overall.pairs += term.pairs();
    }
  });
}

}  // namespace

ClassBlocks::ClassBlocks(Sparse<ClassTerm> whole, std::vector<double> sizes)
    : sizes_(std::move(sizes)), term_count_(whole.columns), whole_(std::move(whole)) {}

// Counting first lets a block be filled in place.
ClassBlocks::ClassBlocks(const Dataset& data, Weighting weighting, size_t block_entries)
    : sizes_(data.class_count),
      term_count_(data.term_count()),
      source_({data.rows, ClassMembers(data), std::move(weighting), {}, block_entries}) {
  std::vector<uint64_t>& offsets = source_->offsets;
  offsets.resize(size_t{class_count()} + 1);
  PerThread<ClassAccumulator> accumulators([&] { return ClassAccumulator(data.rows); });
  parallel_for(class_count(), classes_a_piece, [&](size_t label) {
    offsets[label + 1] = accumulators.local().terms_of(source_->members[label]).size();
    sizes_[label] = static_cast<double>(source_->members[label].size());
  });
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
  if (offsets.back() <= block_entries) whole_ = add_up(0, class_count());
}

Sparse<ClassTerm> ClassBlocks::add_up(uint32_t first, uint32_t end) const {
  std::vector<uint64_t> offsets(end - first + 1);
  for (size_t row = 0; row < offsets.size(); ++row)
    offsets[row] = source_->offsets[first + row] - source_->offsets[first];
  ArrayBuilder<uint32_t> ids(offsets.back());
  ArrayBuilder<ClassTerm> sums(offsets.back());
  PerThread<ClassAccumulator> accumulators([&] { return ClassAccumulator(source_->rows); });
  parallel_for(end - first, classes_a_piece, [&](size_t row) {
    accumulators.local().add_up(source_->members[first + row], source_->weighting, ids.span().data() + offsets[row],
                                sums.span().data() + offsets[row]);
  });
  return {std::move(offsets), std::move(ids).build(), std::move(sums).build(), term_count_};
}

void ClassBlocks::for_each(const Visit& visit) const {
  if (whole_) return visit(0, *whole_);
  const std::vector<uint64_t>& offsets = source_->offsets;
  for (uint32_t first = 0, end = 1; first < class_count(); first = end++) {
    while (end < class_count() && offsets[end + 1] - offsets[first] <= source_->block_entries) ++end;
    visit(first, add_up(first, end));
  }
}

Sparse<ClassTerm> ClassBlocks::whole() const { return whole_ ? *whole_ : add_up(0, class_count()); }

ClassStatistics ClassBlocks::statistics() const {
  std::vector<ClassTotals> of_class(class_count());
  ArrayBuilder<TermTotals> of_term(term_count_);
  for_each([&](uint32_t first, const Sparse<ClassTerm>& block) {
    parallel_for(block.size(), classes_a_piece, [&](size_t row) {
      ClassTotals totals{sizes_[first + row]};
      for (const ClassTerm& term : block[row].values) totals.add(term, 1);
      of_class[first + row] = totals;
    });
    add_to_terms(block, of_term.span());
  });
  ClassStatistics statistics{whole_.value_or(Sparse<ClassTerm>()), std::move(of_class),
                             CodedArray<TermTotals>(of_term.span())};
  statistics.terms.columns = term_count_;
  for (const ClassTotals& totals : statistics.of_class) {
    statistics.documents += totals.documents;
    statistics.length += totals.length;
  }
  return statistics;
}

Sparse<ClassTerm> ClassBlocks::select(std::vector<std::vector<uint32_t>> wanted) const {
  SparseBuilder<ClassTerm> selected;
  for_each([&](uint32_t first, const Sparse<ClassTerm>& block) {
    selected.add_rows(build_rows<ClassTerm>(block.size(), term_count_, classes_a_piece, [&](size_t row, auto& builder) {
      std::vector<uint32_t> terms = std::move(wanted[first + row]);
      std::ranges::sort(terms);
      const SparseRow<ClassTerm> all = block[row];
      for (size_t entry = 0, place = 0; entry < all.size() && place < terms.size(); ++entry) {
        while (place + 1 < terms.size() && terms[place] < all.ids[entry]) ++place;
        if (terms[place] == all.ids[entry]) builder.add(all.ids[entry], all.values[entry]);
      }
    }));
  });
  return std::move(selected).build(term_count_);
}

}  // namespace dyad
