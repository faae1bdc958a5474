#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "core/evaluation/test_run.h"
#include "experiments/json.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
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
  if (run.ranking_loss) summary["ranking_loss"] = *run.ranking_loss;
  return summary;
}

void test(const Arguments& arguments) {
  const Classifier classifier = arguments.input.load();
  const TestRun run =
      run_test(classifier, arguments.input.data, arguments.input.layout(), arguments.ranking_loss, console());
  const Json summary = summary_of(classifier, run);
  if (arguments.json) return print(json_text(summary));
  for (const auto& item : summary.items()) {
    const Json& value = item.value();
    print(fmt::format("{:<22}{:>9}\n", item.key(),
                      value.is_number_float() ? fmt::format("{:.2f}%", 100 * value.get<double>()) : value.dump()));
  }
}

}  // namespace

void declare_test(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("test", "Measure a model on labelled rows",
                                    "dyad test model.dyad test.tsv\n"
                                    "dyad test model.dyad test.tsv --set candidates=50 --json");
  arguments->input.declare(command, Purpose::test);
  command.flag("--json", arguments->json, "print one JSON object, with fractions in place of per cent")
      .flag("--ranking-loss", arguments->ranking_loss, "also the ranking loss, which scores every class (slow)")
      .action([arguments] { test(*arguments); });
}

}  // namespace dyad::cli
