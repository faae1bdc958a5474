#include "experiments/suite/table_spec.h"

#include <algorithm>
#include <array>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "experiments/ranking_json.h"

namespace dyad {
namespace {

using Names = std::vector<std::string>;

constexpr auto columns = std::to_array<Column>({{"train_seconds", "Train s", 1, -1},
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
                                                {encode_figure, "Encoding s", 1, -1},
                                                {"precision_at_1", "P@1 %", 100, 1},
                                                {"precision_at_3", "P@3 %", 100, 1},
                                                {"precision_at_5", "P@5 %", 100, 1},
                                                {"ndcg_at_1", "nDCG@1 %", 100, 1},
                                                {"ndcg_at_3", "nDCG@3 %", 100, 1},
                                                {"ndcg_at_5", "nDCG@5 %", 100, 1},
                                                {"psp_at_1", "PSP@1 %", 100, 1},
                                                {"psp_at_3", "PSP@3 %", 100, 1},
                                                {"psp_at_5", "PSP@5 %", 100, 1},
                                                {"recall_at_1", "R@1 %", 100, 1},
                                                {"recall_at_3", "R@3 %", 100, 1},
                                                {"recall_at_5", "R@5 %", 100, 1},
                                                {"set_micro_f1", "Set micro-F1 %", 100, 1},
                                                {"set_macro_f1", "Set macro-F1 %", 100, 1}});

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
  static const Names measures = [] {
    Names names = {"accuracy", "macro_f1", "macro_f1_harmonic", "top_5_accuracy"};
    names.insert(names.end(), ranking_measure_names.begin(), ranking_measure_names.end());
    names.insert(names.end(), set_measure_names.begin(), set_measure_names.end());
    return names;
  }();
  return measures;
}

bool is_ranking_measure(std::string_view figure) {
  return std::ranges::count(ranking_measure_names, figure) + std::ranges::count(set_measure_names, figure) > 0;
}

bool takes_one_label(std::string_view figure) { return figure.ends_with("accuracy") || figure.starts_with("macro_f1"); }

TableSpec TableSpec::for_label_sets(bool beside_single_labels) {
  TableSpec spec;
  if (!beside_single_labels) std::erase_if(spec.columns, takes_one_label);
  spec.columns.insert(
      std::ranges::find(spec.columns, "model_bytes"),
      {"precision_at_1", "precision_at_3", "precision_at_5", "ndcg_at_5", "psp_at_5", "recall_at_5", "set_micro_f1"});
  spec.compare_on = usual_set_measure;
  return spec;
}

void TableSpec::change(const Json& changes) {
  Names column_names = {"chosen"};
  for (const Column& column : figure_columns()) column_names.emplace_back(column.figure);
  columns = checked(changes.value("columns", columns), "column", column_names);
  compare_on = checked({changes.value("compare_on", compare_on)}, "measure", quality_measures())[0];
  print = checked(changes.value("print", print), "table", {"table", "published", "overview"});
}

}  // namespace dyad
