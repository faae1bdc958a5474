#include <fmt/core.h>

#include "cli/answers.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "core/base/strings.h"
#include "core/model/answerer.h"
#include "core/model/reasons.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  uint64_t top_k = 3;
  uint64_t words = 5;
  bool json = false;
};

std::string explain_row(const Classifier& classifier, const Arguments& arguments, const InputRecord& record, Row row,
                        std::span<const Scored> answers) {
  std::string text = fmt::format(
      "{}: {}\n", record.id.empty() ? fmt::format("line {}", record.line) : tsv_cell(record.id), excerpt(record.body));
  Json json = {{"line", record.line}, {"classes", Json::array()}};
  if (!record.id.empty()) json["id"] = record.id;
  if (row.empty()) text += "  no known term\n";
  for (const Scored& answer : answers.first(row.empty() ? 0 : answers.size())) {
    Json& entry = json["classes"].emplace_back(json_of_guess(guess_of(classifier, answer)));
    entry["words"] = Json::array();
    std::vector<std::string> words;
    for (const Reason& reason : reasons_for(classifier, row, answer.label, arguments.words)) {
      entry["words"].push_back({{"word", reason.term}, {"share", reason.share}});
      words.push_back(fmt::format("{} {:.0f}%", reason.term, 100 * reason.share));
    }
    text += fmt::format("  {:6.3f}  {}  <- {}\n", answer.score, tsv_cell(classifier.label_of(answer.label)),
                        words.empty() ? "no word" : join(words, ", "));
  }
  return arguments.json ? json_text(json, -1) : text;
}

void explain(const Arguments& arguments) {
  const Classifier classifier = arguments.input.load();
  const auto explain_block = [&](const RecordBlock& block, const Batch& batch) {
    const Predictions predictions = classifier.predict_batch(batch, arguments.top_k);
    std::string output;
    for (size_t row = 0; row < batch.size(); ++row)
      output += explain_row(classifier, arguments, block.records[row], batch.terms[row], predictions[row]);
    return [output = std::move(output)] { print(output); };
  };
  classifier.read_batches(arguments.input.data, arguments.input.layout(), Purpose::predict, console(), explain_block);
}

}  // namespace

void declare_explain(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand("explain", "Show each row's leading classes and the words that speak for each",
                                    "echo 'green leaf tea' | dyad explain model.dyad");
  arguments->input.declare(command, Purpose::predict);
  command.number("--top-k", arguments->top_k, 1, no_id, "classes for each row (default: 3)")
      .number("--words", arguments->words, 1, no_id, "words for each class (default: 5)")
      .flag("--json", arguments->json, "one JSON object for each row")
      .action([arguments] { explain(*arguments); });
}

}  // namespace dyad::cli
