#include "experiments/data/labelled_rows.h"

#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/input/term_reader.h"

namespace dyad {
namespace {

void check_shape(const DatasetSpec& dataset, const DataFile& file, uint64_t expected, uint64_t found,
                 std::string_view what, const Observer& observer) {
  if (expected == 0 || found == expected) return;
  const std::string message =
      fmt::format("{}: it has {} {}, but the catalogue says {}", file.path.native(), found, what, expected);
  if (!dataset.archive || found == 0) throw Error(message);
  observer.warn(message + ", so it is not the published split");
}

/// If no row has several labels, sets are spread over equal texts. Those become one row, where the first of them was.
void join_spread_sets(std::vector<LabelledRow>& rows) {
  const auto is_copy = [](const LabelledRow& first, const LabelledRow& next) { return next.is_copy_of(first); };
  if (std::ranges::adjacent_find(rows, is_copy) != rows.end()) return;
  std::unordered_map<std::string_view, size_t> first_of;
  std::set<std::pair<size_t, std::string_view>> labels;
  for (size_t place = 0; place < rows.size(); ++place)
    labels.emplace(first_of.try_emplace(rows[place].body, place).first->second, rows[place].label);
  std::vector<LabelledRow> joined;
  joined.reserve(labels.size());
  for (const auto& [first, label] : labels) joined.push_back({std::string(label), rows[first].body, rows[first].line});
  rows = std::move(joined);
}

}  // namespace

LabelledRows read_part(const DatasetSpec& dataset, const std::string& part, const Observer& observer,
                       const StringTable& known_labels) {
  const DataFile& file = dataset.files.at(part);
  RecordSource source({.path = file.path,
                       .layout = Options(layout_option_specs(), settings_among(dataset.reader, layout_option_specs())),
                       .known_labels = known_labels});
  LabelledRows read{source.layout().content(), {}};
  // The terms are parsed though not kept, so that a fault is named at its line in the user's own file.
  read_blocks(source, Options(term_option_specs()), {observer.note, observer.warn}, [&](const TermBlock& block) {
    return [&] {
      for (const InputRecord& record : block.records) {
        LabelledRow row{tsv_cell(record.label), std::string(record.body), record.line};
        std::replace_if(row.body.begin(), row.body.end(), is_blank, ' ');
        read.rows.push_back(std::move(row));
      }
    };
  });
  check_shape(dataset, file, file.rows, read.rows.size(), "rows", observer);
  if (part == "train" && dataset.classes > 0) {
    std::unordered_set<std::string_view> classes;
    for (const LabelledRow& row : read.rows) classes.insert(row.label);
    check_shape(dataset, file, dataset.classes, classes.size(), "classes", observer);
  }
  if (source.request().layout.text("multi_label") == "set") join_spread_sets(read.rows);
  return read;
}

}  // namespace dyad
