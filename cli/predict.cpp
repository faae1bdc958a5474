#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "core/base/strings.h"
#include "experiments/json.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  uint64_t top_k = 1;
  bool json = false;
};

void append_tsv(const Classifier& classifier, std::span<const Scored> answers, std::string& output) {
  for (const Scored& answer : answers) {
    fmt::format_to(std::back_inserter(output), "{}\t{:.6g}\t", tsv_cell(classifier.label_of(answer.label)),
                   answer.score);
  }
  output.back() = '\n';
}

Json json_of_answer(const Classifier& classifier, const Scored& answer) {
  // Through its shortest spelling, so that 0.1f is not printed as 0.10000000149.
  return {{"label", classifier.label_of(answer.label)},
          {"score", parse_number<double>(fmt::format("{}", answer.score)).value_or(0)}};
}

void append_json(const Classifier& classifier, std::span<const Scored> answers, std::string& output) {
  Json row = json_of_answer(classifier, answers[0]);
  row["status"] = answers[0].label == no_id ? "no_known_term" : "ok";
  row["top"] = Json::array();
  for (const Scored& answer : answers) {
    if (answer.label != no_id) row["top"].push_back(json_of_answer(classifier, answer));
  }
  output += json_text(row, -1);
}

void predict(const Arguments& arguments) {
  const Classifier classifier = arguments.input.load();
  const auto answer_block = [&](const RecordBlock& /*block*/, const SparseRows& rows) {
    const Predictions predictions = classifier.predict(rows, arguments.top_k);
    std::string output;
    for (size_t row = 0; row < predictions.size(); ++row) {
      (arguments.json ? append_json : append_tsv)(classifier, predictions[row], output);
    }
    return [output = std::move(output)] { print(output); };
  };
  classifier.read(arguments.input.data, arguments.input.layout(), Purpose::predict, console(), answer_block);
}

}  // namespace

void declare_predict(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("predict", "Print label<TAB>score for each row, in order",
                                    "dyad predict model.dyad new.tsv > answers.tsv\n"
                                    "echo 'green leaf tea' | dyad predict model.dyad --top-k 3 --json");
  arguments->input.declare(command, Purpose::predict);
  command.number("--top-k", arguments->top_k, 1, no_id, "answers for each row (default: 1)")
      .flag("--json", arguments->json, "one JSON object for each row")
      .action([arguments] { predict(*arguments); });
}

}  // namespace dyad::cli
