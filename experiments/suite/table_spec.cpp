#include "experiments/suite/table_spec.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad {
namespace {

using Names = std::vector<std::string>;

constexpr std::array<Column, 13> columns = {{{"train_seconds", "Train s", 1, -1},
                                             {"predict_seconds", "Predict s", 1, -1},
                                             {"total_seconds", "Total s", 1, -1},
                                             {"peak_bytes", "Peak MiB", 0x1p-20, 0},
                                             {"model_bytes", "Model MiB", 0x1p-20, -1},
                                             {"accuracy", "Accuracy %", 100, 1},
                                             {"macro_f1", "Macro-F1 %", 100, 1},
                                             {"macro_f1_harmonic", "Harmonic F1 %", 100, 1},
                                             {"top_5_accuracy", "Top-5 %", 100, 1},
                                             {"rare_accuracy", "Rare %", 100, 1},
                                             {"middling_accuracy", "Middling %", 100, 1},
                                             {"common_accuracy", "Common %", 100, 1},
                                             {encode_figure, "Encoding s", 1, -1}}};

Names checked(const Names& given, std::string_view kind, const Names& known) {
  for (const std::string& name : given) {
    if (std::find(known.begin(), known.end(), name) == known.end()) throw Error(unknown_name(kind, name, known));
    if (std::count(given.begin(), given.end(), name) > 1) fail("the {} '{}' is given twice", kind, name);
  }
  return given;
}

}  // namespace

std::span<const Column> figure_columns() { return columns; }

const Column& column_of(const std::string& figure) {
  const auto* found =
      std::find_if(columns.begin(), columns.end(), [&](const Column& column) { return column.figure == figure; });
  if (found == columns.end()) fail("there is no figure '{}'", figure);
  return *found;
}

const Names& quality_measures() {
  static const Names measures = {"accuracy", "macro_f1", "macro_f1_harmonic", "top_5_accuracy"};
  return measures;
}

void TableSpec::change(const Json& changes) {
  Names column_names = {"chosen"};
  for (const Column& column : figure_columns()) column_names.emplace_back(column.figure);
  columns = checked(changes.value("columns", columns), "column", column_names);
  compare_on = checked({changes.value("compare_on", compare_on)}, "measure", quality_measures())[0];
  print = checked(changes.value("print", print), "table", {"table", "published", "overview"});
}

}  // namespace dyad
