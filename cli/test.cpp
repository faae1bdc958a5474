#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "cli/taxonomy_input.h"
#include "core/base/strings.h"
#include "core/evaluation/levels.h"
#include "core/model/trust.h"
#include "experiments/ranking_json.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  std::string per_class;
  bool json = false;
  bool ranking_loss = false;
};

Json summary_of(const Classifier& classifier, const TestRun& run) {
  const Measures measures = run.tally.measures();
  Json summary = {{"rows", run.outcomes.size()},
                  {"accuracy", measures.accuracy},
                  {"macro_f1", measures.macro_f1},
                  {"macro_f1_harmonic", measures.macro_f1_harmonic},
                  {"macro_precision", measures.macro_precision},
                  {"macro_recall", measures.macro_recall},
                  {"top_5_accuracy", run.top_5_accuracy},
                  {"candidates", classifier.candidate_count()},
                  {"candidate_recall", run.candidate_recall},
                  {"untrained_class_rows", run.untrained_class_rows},
                  {"rows_without_terms", run.rows_without_terms}};
  if (!run.confidence.empty()) summary["calibration_error"] = calibration_error(run.confidence);
  if (run.ranking_loss) summary["ranking_loss"] = *run.ranking_loss;
  if (classifier.seen.empty()) return summary;
  for (const bool is_seen : {true, false}) {
    const std::vector<Confidence> answers = confidence_where(run, is_seen);
    const std::string prefix = is_seen ? "seen_" : "unseen_";
    summary[prefix + "rows"] = answers.size();
    summary[prefix + "accuracy"] = answers.empty() ? Json() : Json(accuracy_of(answers));
  }
  return summary;
}

/// What each way of abstaining would give on these rows.
Json coverage_of(const Classifier& classifier, const TestRun& run) {
  Json rows = Json::array();
  if (!classifier.confidence()) return rows;
  const std::vector<Confidence> unseen = confidence_where(run, false);
  const auto add = [&](const std::string& option, double threshold) {
    Json& row = rows.emplace_back(Json{{"option", option}, {"threshold", threshold}});
    const auto describe = [&](const std::string& prefix, const Coverage& point) {
      row[prefix + "coverage"] = point.coverage;
      row[prefix + "precision"] = point.coverage > 0 ? Json(point.precision) : Json();
    };
    describe("", coverage_at(run.confidence, threshold));
    if (!classifier.seen.empty()) describe("unseen_", coverage_at(unseen, threshold));
  };
  for (const double least : {0.3, 0.5, 0.7, 0.9}) add(fmt::format("--min-probability {}", least), least);
  for (const double precision : {0.8, 0.9, 0.95, 0.99}) {
    if (const auto threshold = threshold_for(classifier, precision))
      add(fmt::format("--precision {}", precision), *threshold);
  }
  return rows;
}

/// The same for the sets of a model that gives each label a probability.
Json set_coverage_of(const JudgedSets& judged, const TestRun& run) {
  Json rows = Json::array();
  const auto add = [&](const std::string& option, double threshold) {
    const Coverage point = coverage_at(run.label_confidence, threshold);
    const double right = point.precision * point.coverage * static_cast<double>(run.label_confidence.size());
    rows.push_back({{"option", "--labels " + option},
                    {"threshold", threshold},
                    {"recall", right / static_cast<double>(run.outcomes.size())},
                    {"precision", point.coverage > 0 ? Json(point.precision) : Json()}});
  };
  for (const double least : {0.3, 0.5, 0.7, 0.9}) add(fmt::format("--min-probability {}", least), least);
  for (const double precision : {0.7, 0.8, 0.9, 0.95}) {
    if (const auto threshold = threshold_for(judged.labels.span(), precision))
      add(fmt::format("--precision {}", precision), *threshold);
  }
  return rows;
}

/// Empty unless the model or the rows have sets.
Json set_figures_of(const Classifier& classifier, const TestRun& run) {
  if (!run.ranking.has_several_labels() && !classifier.schema.takes_sets) return Json::object();
  Json figures = json_of_ranking(run.ranking);
  figures.update(json_of_sets(run.sets));
  if (!run.label_confidence.empty()) figures["set_calibration_error"] = calibration_error(run.label_confidence);
  return figures;
}

/// Empty without a taxonomy, and for sets. It backs off at --precision 0.9, or at that probability if the model cannot
/// promise it.
Json levels_of(const Classifier& classifier, const TestRun& run) {
  constexpr double wanted = 0.9;
  if (classifier.schema.classes.size() == 0 || classifier.schema.takes_sets) return Json::object();
  Json report = {{"levels", Json::array()}};
  Thresholds thresholds;
  if (classifier.confidence()) {
    const std::optional<Thresholds> promised = back_off_thresholds_for(classifier, wanted);
    thresholds = promised.value_or(Thresholds{wanted, wanted});
    report["back_off"]["option"] =
        fmt::format("--{} {} --back-off", promised ? "precision" : "min-probability", wanted);
    for (const auto& [status, point] :
         {std::pair("ok", coverage_at(run.confidence, thresholds.exact)), {"coarse", coarse_coverage(run, thresholds)}})
      report["back_off"][status] = {{"coverage", point.coverage},
                                    {"precision", point.coverage > 0 ? Json(point.precision) : Json()}};
  }
  const auto share = [](uint64_t part, uint64_t whole) {
    return whole > 0 ? Json(static_cast<double>(part) / static_cast<double>(whole)) : Json();
  };
  for (const LevelResult& result : results_by_level(classifier, run, thresholds)) {
    report["levels"].push_back({{"level", result.level},
                                {"rows", result.rows},
                                {"accuracy", share(result.right, result.rows)},
                                {"coverage", classifier.confidence() ? share(result.answered, result.rows) : Json()},
                                {"precision", share(result.answered_rightly, result.answered)}});
  }
  return report;
}

Json confusions_of(const TestRun& run, const ClassTable& taxonomy) {
  Json rows = Json::array();
  for (const Confusion& confusion : commonest_confusions(run, 10)) {
    rows.push_back(
        {{"truth", run.labels[confusion.truth]}, {"answer", run.labels[confusion.answer]}, {"rows", confusion.rows}});
    if (taxonomy.size() == 0) continue;
    rows.back().update({{"truth_name", taxonomy.name_of(run.labels[confusion.truth])},
                        {"answer_name", taxonomy.name_of(run.labels[confusion.answer])}});
  }
  return rows;
}

void write_per_class(const TestRun& run, std::span<const ClassTally> tallies, const ClassTable& taxonomy, bool as_csv,
                     AtomicFile& file) {
  const char* separator = as_csv ? "," : "\t";
  file.write(join({"label", "support", "precision", "recall", "f1", "predicted"}, separator));
  file.write(taxonomy.size() > 0 ? fmt::format("{}name\n", separator) : "\n");
  const auto cell = [&](std::string_view text) {
    return as_csv ? quote_cell(text) : tsv_cell(with_formula_guard(text));
  };
  for (size_t label = 0; label < tallies.size(); ++label) {
    const ClassTally& tally = tallies[label];
    if (tally.support + tally.predicted == 0) continue;
    file.write(fmt::format("{1}{0}{2}{0}{3:.6g}{0}{4:.6g}{0}{5:.6g}{0}{6}", separator, cell(run.labels[label]),
                           tally.support, tally.precision(), tally.recall(), tally.f1(), tally.predicted));
    file.write(taxonomy.size() > 0 ? fmt::format("{}{}\n", separator, cell(taxonomy.name_of(run.labels[label])))
                                   : "\n");
  }
  file.commit();
}

std::string shown(const Json& value) {
  if (value.is_null()) return "-";
  return value.is_number_float() ? fmt::format("{:.2f}%", 100 * value.get<double>()) : value.dump();
}

void print_figures(const Json& figures) {
  for (const auto& item : figures.items()) {
    const bool is_share = item.key() != labels_a_row_field;
    print(fmt::format("{:<22}{:>9}\n", item.key(),
                      is_share ? shown(item.value()) : fmt::format("{:.2f}", item.value().get<double>())));
  }
}

void print_coverage(const Json& coverage, const std::vector<std::string>& columns) {
  if (coverage.empty()) return;
  const size_t width = coverage[0].value("option", "").size();
  std::string table = fmt::format("\n{:<{}}", "with predict", width);
  for (const std::string& column : columns) table += "  " + column;
  for (const Json& row : coverage) {
    table += fmt::format("\n{:<{}}", row.value("option", ""), width);
    for (const std::string& column : columns) table += fmt::format("  {:>{}}", shown(row[column]), column.size());
  }
  print(table + "\n");
}

void print_levels(const Json& report) {
  if (report.empty()) return;
  if (report.contains("back_off")) {
    const Json& back_off = report["back_off"];
    print(fmt::format("\nwith predict {}\n", back_off.value("option", "")));
    for (const char* status : {"ok", "coarse"}) {
      print(fmt::format("  {:<21}{:>8}  {:>9}\n", status, shown(back_off[status]["coverage"]),
                        shown(back_off[status]["precision"])));
    }
  }
  print("\nlevel       rows  accuracy  coverage  precision\n");
  for (const Json& row : report["levels"]) {
    print(fmt::format("{:>5}  {:>9}  {:>8}  {:>8}  {:>9}\n", shown(row["level"]), shown(row["rows"]),
                      shown(row["accuracy"]), shown(row["coverage"]), shown(row["precision"])));
  }
}

void test(const Arguments& arguments) {
  const Classifier classifier = arguments.input.load();
  std::optional<AtomicFile> per_class;
  for (const std::string& input : {arguments.input.data, arguments.input.model})
    require_distinct(arguments.per_class, input);
  require_distinct_from_vectors(arguments.per_class, arguments.input.layout_settings);
  if (!arguments.per_class.empty()) per_class.emplace(arguments.per_class);
  const TestRun run =
      run_test(classifier, arguments.input.data, arguments.input.layout(), arguments.ranking_loss, console());
  const ClassTable& taxonomy = classifier.schema.classes;
  const bool takes_sets = classifier.schema.takes_sets;
  if (per_class) {
    write_per_class(run, takes_sets ? run.sets.classes() : run.tally.classes(), taxonomy,
                    named_as_csv(arguments.per_class), *per_class);
  }
  const Json summary = summary_of(classifier, run);
  const Json ranking = set_figures_of(classifier, run);
  const JudgedSets* judged = classifier.judged_sets();
  const Json coverage = judged == nullptr ? coverage_of(classifier, run) : set_coverage_of(*judged, run);
  const Json confusions = takes_sets ? Json::array() : confusions_of(run, taxonomy);
  const Json levels = levels_of(classifier, run);
  if (arguments.json) {
    Json all = ranking;
    all.update(summary);
    all.update({{"coverage", coverage}, {"confusions", confusions}});
    all.update(levels);
    return print(json_text(all));
  }
  print_figures(ranking);
  if (takes_sets) print_coverage(coverage, {"precision", "recall"});
  if (!ranking.empty()) print("\nthe rest takes a row once for each label, and its answer is right for one at most\n");
  print_figures(summary);
  std::vector<std::string> columns = {"coverage", "precision"};
  // Those for unseen texts are shown only where they differ from the others.
  if (summary.value("seen_rows", 0) > 0) columns.insert(columns.end(), {"unseen_coverage", "unseen_precision"});
  if (!takes_sets) print_coverage(coverage, columns);
  print_levels(levels);
  if (!confusions.empty()) print("\ncommonest confusions (rows, true class -> answer)\n");
  for (const Json& row : confusions)
    print(printable(fmt::format("{:>6}  {} -> {}\n", row["rows"].dump(), with_name(row.value("truth", ""), taxonomy),
                                with_name(row.value("answer", ""), taxonomy))));
}

}  // namespace

void declare_test(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("test", "Measure a model on labelled rows",
                                    "dyad test model.dyad test.tsv --per-class classes.csv\n"
                                    "dyad test model.dyad test.tsv --json");
  arguments->input.declare(command, Purpose::test);
  command.flag("--json", arguments->json, "print one JSON object, with fractions in place of per cent")
      .optional("--per-class", arguments->per_class,
                "write each class's support, precision, recall and F1 (TSV, or .csv)")
      .flag("--ranking-loss", arguments->ranking_loss, "also the ranking loss, which scores every class (slow)")
      .action([arguments] { test(*arguments); });
}

}  // namespace dyad::cli
