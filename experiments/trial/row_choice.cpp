#include "experiments/trial/row_choice.h"

#include <map>
#include <utility>

#include "core/data/splits.h"

namespace dyad {
namespace {

/// The lines that rows came from. A line's class is its first label.
struct Lines {
  std::vector<uint32_t> labels;
  uint32_t class_count = 0;
  std::vector<size_t> line_of_row;

  explicit Lines(const RowList& rows) {
    std::map<std::string_view, uint32_t> numbers;
    for (size_t row = 0; row < rows.size(); ++row) {
      if (row == 0 || !rows[row]->is_copy_of(*rows[row - 1]))
        labels.push_back(numbers.emplace(rows[row]->label, numbers.size()).first->second);
      line_of_row.push_back(labels.size() - 1);
    }
    class_count = numbers.size();
  }
};

std::vector<bool> held_out_lines(const Lines& lines, const Split& split) {
  if (split.kind == Split::Kind::share)
    return stratified_holdout(lines.labels, lines.class_count, split.share, split.seed);
  std::vector<bool> held;
  for (const uint32_t fold : stratified_folds(lines.labels, lines.class_count, split.folds, split.seed))
    held.push_back(fold == split.fold);
  return held;
}

}  // namespace

void hold_out(const Split& split, RowList& train, RowList& test) {
  const RowList all = std::exchange(train, {});
  const Lines lines(all);
  const std::vector<bool> held = held_out_lines(lines, split);
  test.clear();
  for (size_t row = 0; row < all.size(); ++row) (held[lines.line_of_row[row]] ? test : train).push_back(all[row]);
}

RowList thinned(const RowList& rows, const Thinning& thinning, uint64_t seed) {
  const Lines lines(rows);
  const std::vector<bool> drawn =
      thinning.by == Thinning::By::share
          ? draw_share(lines.labels.size(), thinning.value, seed)
          : draw_from_each_class(lines.labels, lines.class_count, static_cast<size_t>(thinning.value), seed);
  RowList kept;
  for (size_t row = 0; row < rows.size(); ++row) {
    if (drawn[lines.line_of_row[row]]) kept.push_back(rows[row]);
  }
  return kept;
}

}  // namespace dyad
