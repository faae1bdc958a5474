#include "cli/annotation.h"
#include "cli/answers.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "core/base/error.h"
#include "core/model/answerer.h"

namespace dyad::cli {
namespace {

/// A person who checks a table wants a few to choose from.
constexpr uint64_t annotated_guesses = 3;

struct Arguments {
  ModelInput input;
  // 0 for not given.
  uint64_t top_k = 0;
  std::string annotated;
  bool json = false;
  bool csv = false;
  bool back_off = false;
  bool labels = false;
  // Negative for not given.
  double min_probability = -1;
  double precision = -1;
};

std::optional<double> if_given(double fraction) { return fraction < 0 ? std::nullopt : std::optional(fraction); }

void predict(const Arguments& arguments) {
  if (arguments.json && arguments.csv) fail("give --json or --csv, not both");
  const bool annotates = !arguments.annotated.empty();
  if (annotates && (arguments.json || arguments.csv))
    fail("--annotate takes its format from the file's name; leave out --json and --csv");
  if (arguments.labels && arguments.top_k > 0 && !annotates && !arguments.json && !arguments.csv)
    fail("a line has the set of --labels, and no room for the guesses of --top-k; add --json or --csv for both");
  for (const std::string& input : {arguments.input.model, arguments.input.data}) {
    if (annotates) require_distinct(arguments.annotated, input);
  }
  if (annotates) require_distinct_from_vectors(arguments.annotated, arguments.input.layout_settings);
  const Classifier classifier = arguments.input.load();
  const Options layout = arguments.input.layout();
  const uint64_t top_k = arguments.top_k > 0 ? arguments.top_k : (annotates ? annotated_guesses : 1);
  const AnswerOptions options{top_k, if_given(arguments.min_probability), if_given(arguments.precision),
                              arguments.back_off, arguments.labels};
  if (annotates) return annotate(classifier, options, arguments.input.data, layout, arguments.annotated);
  const Answerer answerer(classifier, options, console());
  using Form = AnswerWriter::Form;
  const AnswerWriter writer{arguments.json ? Form::json : (arguments.csv ? Form::csv : Form::tsv),
                            !layout.text("id_column").empty(), answerer.width(),
                            classifier.schema.classes.size() > 0 && (arguments.csv || prints_to_terminal()),
                            set_separator(classifier, options, layout)};
  const auto answer_block = [&](const RecordBlock& block, const Batch& batch) {
    const std::vector<Answer> answers = answerer.answer(batch);
    std::string output;
    for (size_t row = 0; row < answers.size(); ++row) writer.append(block.records[row], answers[row], output);
    return output;
  };
  arguments.input.print_rows(classifier, writer.header(), answer_block, answerer.ranked());
}

}  // namespace

void declare_predict(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command =
      root.subcommand("predict", "Print label<TAB>score for each row, in order",
                      "dyad predict model.dyad new.tsv > answers.tsv\n"
                      "echo 'green leaf tea' | dyad predict model.dyad --top-k 3 --json\n"
                      "dyad predict model.dyad new.csv --id-column id --precision 0.95 --csv > coded.csv\n"
                      "dyad predict tags.dyad new.txt --labels --precision 0.8\n"
                      "dyad predict model.dyad new.xlsx --precision 0.9 --annotate coded.xlsx");
  arguments->input.declare(command, Purpose::predict);
  command.number("--top-k", arguments->top_k, 1, no_id, "answers for each row (default: 1, or 3 with --annotate)")
      .fraction("--min-probability", arguments->min_probability, "leave the label empty below this probability")
      .fraction("--precision", arguments->precision,
                "the same, at the threshold that can promise this precision on held-out or checked rows")
      .flag("--back-off", arguments->back_off, "below the threshold, answer the deepest ancestor that reaches it")
      .flag("--labels", arguments->labels, "answer each row's set of labels; the thresholds then hold for each label")
      .flag("--json", arguments->json, "one JSON object for each row")
      .flag("--csv", arguments->csv, "CSV with a header, each row's status, its guesses and its text")
      .optional("--annotate", arguments->annotated,
                "write the table again, with the answers, to this .xlsx, .csv or .tsv file")
      .action([arguments] { predict(*arguments); });
}

}  // namespace dyad::cli
