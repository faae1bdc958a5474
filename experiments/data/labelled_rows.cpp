#include "experiments/data/labelled_rows.h"

#include <algorithm>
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
  return read;
}

}  // namespace dyad
