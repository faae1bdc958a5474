#include <fmt/core.h>

#include "cli/answers.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/model_input.h"
#include "cli/taxonomy_input.h"
#include "core/base/strings.h"
#include "core/model/answerer.h"
#include "core/model/reasons.h"

namespace dyad::cli {
namespace {

struct Arguments {
  ModelInput input;
  uint64_t top_k = 3;
  uint64_t words = 5;
  uint64_t rows = 3;
  bool json = false;
};

/// `json` is the list that gets them.
void add_rows(const Classifier& classifier, std::span<const NearRow> rows, const char* measure, std::string& text,
              Json& json) {
  json = Json::array();
  if (!rows.empty()) text += fmt::format("  nearest training rows, by {}:\n", measure);
  for (const NearRow& near : rows) {
    const std::string_view label = classifier.label_of(near.label);
    json.push_back({{"label", label}, {"cosine", near.cosine}, {"text", near.text}});
    if (const std::string_view name = classifier.schema.classes.name_of(label); !name.empty())
      json.back()["name"] = name;
    std::vector<std::string> shown;
    if (!near.labels.empty()) json.back()["labels"] = Json::array();
    for (const uint32_t each : near.labels) {
      if (each < classifier.schema.first_label()) continue;
      json.back()["labels"].push_back(classifier.label_of(each));
      shown.push_back(with_name(classifier.label_of(each), classifier.schema.classes));
    }
    if (shown.empty()) shown.push_back(label.empty() ? "(no label)" : with_name(label, classifier.schema.classes));
    text += fmt::format("    {:4.2f}  {}{}\n", near.cosine, join(shown, ", "),
                        near.text.empty() ? "" : "  " + excerpt(near.text));
  }
}

std::string explain_row(const Classifier& classifier, const Arguments& arguments, const InputRecord& record,
                        const Document& document, std::span<const Scored> answers, Explainer& explainer) {
  const Row row = document.terms;
  explainer.set_row(row, record.body);
  const bool is_only_a_vector = record.body.empty() && !document.given_vector().empty();
  std::string text = record.id.empty() ? fmt::format("line {}", record.line) : tsv_cell(record.id);
  text += is_only_a_vector ? ":\n" : fmt::format(": {}\n", excerpt(record.body));
  Json json = {{"line", record.line}, {"classes", Json::array()}};
  if (!record.id.empty()) json["id"] = record.id;
  const bool is_unanswered = answers[0].label == no_id;
  if (is_unanswered) text += "  no known term\n";
  for (const Scored& answer : answers.first(is_unanswered ? 0 : answers.size())) {
    Json& entry = json["classes"].emplace_back(json_of_guess(guess_of(classifier, answer)));
    entry["words"] = Json::array();
    std::vector<std::string> words;
    for (const Reason& reason : explainer.reasons_for(answer.label, arguments.words)) {
      entry["words"].push_back({{"word", reason.term}, {"share", reason.share}});
      words.push_back(fmt::format("{} {:.0f}%", reason.term, 100 * reason.share));
    }
    text += fmt::format("  {:6.3f}  {}", answer.score,
                        with_name(classifier.label_of(answer.label), classifier.schema.classes));
    text += is_only_a_vector ? "\n" : fmt::format("  <- {}\n", words.empty() ? "no word" : join(words, ", "));
  }
  const Model& model = *classifier.model;
  add_rows(classifier, model.nearest_rows(document, arguments.rows), "cosine", text, json["nearest_rows"]);
  if (classifier.schema.vector_size > 0)
    add_rows(classifier, model.nearest_in_meaning(document, arguments.rows), "meaning", text,
             json["nearest_in_meaning"]);
  return arguments.json ? json_text(json, -1) : printable(text);
}

void explain(const Arguments& arguments) {
  const Classifier classifier = arguments.input.load();
  const auto explain_block = [&](const RecordBlock& block, const Batch& batch) {
    const Predictions predictions = classifier.predict_batch(batch, arguments.top_k);
    Explainer explainer(classifier);
    std::string output;
    for (size_t row = 0; row < batch.size(); ++row)
      output += explain_row(classifier, arguments, block.records[row], batch[row], predictions[row], explainer);
    return output;
  };
  arguments.input.print_rows(classifier, "", explain_block, arguments.top_k);
}

}  // namespace

void declare_explain(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  Command command = root.subcommand(
      "explain", "Show each row's leading classes, the words that speak for each, and the nearest training rows",
      "echo 'green leaf tea' | dyad explain model.dyad");
  arguments->input.declare(command, Purpose::predict);
  command.number("--top-k", arguments->top_k, 1, no_id, "classes for each row (default: 3)")
      .number("--words", arguments->words, 1, no_id, "words for each class (default: 5)")
      .number("--rows", arguments->rows, 0, no_id, "nearest training rows for each row (default: 3)")
      .flag("--json", arguments->json, "one JSON object for each row")
      .action([arguments] { explain(*arguments); });
}

}  // namespace dyad::cli
