#include "experiments/run/placing.h"

namespace dyad {
namespace {

void add_published(Record& record, const Cell& cell) {
  const std::string& name = cell.dataset().name;
  if (cell.method().published.contains(name)) record["published"] = cell.method().published.at(name);
  for (const PublishedRival& rival : cell.suite.published_rivals) {
    if (!rival.figures.contains(name)) continue;
    record["published_rivals"].push_back({{"name", rival.display},
                                          {"latex", rival.latex},
                                          {"source", rival.source},
                                          {"figures", rival.figures.at(name)}});
  }
}

}  // namespace

Record placed(Record record, const Cell& cell, const Json& selection) {
  const DatasetSpec& dataset = cell.dataset();
  const MethodSpec& method = cell.method();
  record["dataset"] = dataset.name;
  record["cell"] = {
      {"suite", cell.suite.name},       {"dataset", dataset.display}, {"dataset_place", cell.dataset_place},
      {"synthetic", dataset.synthetic}, {"method", method.display},   {"method_place", cell.method_place}};
  if (!dataset.latex.empty()) record["cell"]["dataset_latex"] = dataset.latex;
  if (!method.latex.empty()) record["cell"]["method_latex"] = method.latex;
  record["selection"] = selection;
  for (const char* field : {"published", "published_rivals", "sweep", "curve", "tables"}) record.erase(field);
  // A published figure is for all the training rows.
  if (!test_split(cell, 0).thinning) add_published(record, cell);
  if (const auto& sweep = method.sweep)
    record["sweep"] = {{"series", sweep->series}, {"option", sweep->option}, {"value", sweep->value}};
  if (const auto& thinning = dataset.thinning)
    record["curve"] = {{"series", dataset.curve}, {"by", thinning->key()}, {"value", thinning->value}};
  if (!cell.suite.tables.empty()) record["tables"] = cell.suite.tables;
  return record;
}

}  // namespace dyad
