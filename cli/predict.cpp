#include <cmath>

#include "cli/answers.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "core/base/error.h"
#include "core/base/strings.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  uint64_t top_k = 1;
  bool json = false;
  bool csv = false;
  // Negative for not given.
  double min_probability = -1;
  double precision = -1;
};

double threshold_of(const Classifier& classifier, const Arguments& arguments) {
  if (arguments.min_probability < 0 && arguments.precision < 0) return -INFINITY;
  const auto held_out = classifier.model->held_out_confidence();
  if (!held_out) fail("the scores of method '{}' are no probabilities; use --method dyad", classifier.method->name);
  if (arguments.precision < 0) return arguments.min_probability;
  const std::optional<double> threshold = threshold_for(*held_out, arguments.precision);
  if (!threshold) {
    fail("no threshold reaches a precision of {} on the model's {}; ask for less, or train on more rows",
         arguments.precision, count_of(held_out->size(), "held-out row"));
  }
  const double chosen = std::max(*threshold, arguments.min_probability);
  tell(fmt::format("answering from a probability of {:.3f}, which covers {:.1f}% of the held-out rows", chosen,
                   100 * coverage_at(*held_out, chosen).coverage));
  return chosen;
}

void predict(const Arguments& arguments) {
  if (arguments.json && arguments.csv) fail("give --json or --csv, not both");
  const Classifier classifier = arguments.input.load();
  const Options layout = arguments.input.layout();
  using Form = AnswerWriter::Form;
  const AnswerWriter writer{classifier, arguments.json ? Form::json : (arguments.csv ? Form::csv : Form::tsv),
                            !layout.text("id_column").empty(), threshold_of(classifier, arguments)};
  std::string header = writer.header(std::min<size_t>(arguments.top_k, classifier.class_count()));
  classifier.read(arguments.input.data, layout, Purpose::predict, console(),
                  [&](const RecordBlock& block, const SparseRows& rows) {
                    const Predictions predictions = classifier.predict(rows, arguments.top_k);
                    std::string output;
                    for (size_t row = 0; row < predictions.size(); ++row)
                      writer.append(block.records[row], predictions[row], output);
                    return [&header, output = std::move(output)] { print(std::exchange(header, {}) + output); };
                  });
  print(header);
}

}  // namespace

void declare_predict(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      root.subcommand("predict", "Print label<TAB>score for each row, in order",
                      "dyad predict model.dyad new.tsv > answers.tsv\n"
                      "echo 'green leaf tea' | dyad predict model.dyad --top-k 3 --json\n"
                      "dyad predict model.dyad new.csv --id-column id --precision 0.95 --csv > coded.csv");
  arguments->input.declare(command, Purpose::predict);
  command.number("--top-k", arguments->top_k, 1, no_id, "answers for each row (default: 1)")
      .fraction("--min-probability", arguments->min_probability, "leave the label empty below this probability")
      .fraction("--precision", arguments->precision,
                "the same, at the threshold that gave this precision on held-out rows")
      .flag("--json", arguments->json, "one JSON object for each row")
      .flag("--csv", arguments->csv, "CSV with a header, each row's status, its guesses and its text")
      .action([arguments] { predict(*arguments); });
}

}  // namespace dyad::cli
