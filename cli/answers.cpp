#include "cli/answers.h"

#include <fmt/core.h>

#include "core/base/strings.h"

namespace dyad::cli {

Json json_of_guess(const Guess& guess) {
  // Through its shortest spelling, so that 0.1f is not printed as 0.10000000149.
  Json json = {{"label", guess.label}, {"score", parse_number<double>(fmt::format("{}", guess.score)).value_or(0)}};
  if (!guess.name.empty()) json["name"] = guess.name;
  return json;
}

std::string set_separator(const Classifier& classifier, const AnswerOptions& options, const Options& layout) {
  if (!options.labels) return "";
  const std::string& given = layout.text("label_separator");
  return character_named(given.empty() ? classifier.label_separator() : given);
}

Guess in_one_cell(const Answer& answer, const std::string& separator) {
  if (separator.empty()) return {answer.label, answer.name, answer.score};
  std::vector<std::string> labels;
  std::vector<std::string> names;
  for (const Guess& guess : answer.labels) {
    labels.push_back(guess.label);
    if (!guess.name.empty()) names.push_back(guess.name);
  }
  // Names have spaces and commas of their own.
  return {join(labels, separator), join(names, "; "), answer.score};
}

std::string AnswerWriter::header() const {
  if (form != Form::csv) return "";
  std::string line = fmt::format("{}label,{}status", with_id ? "id," : "", with_names ? "name,score," : "");
  for (size_t place = 1; place <= width; ++place)
    line += fmt::format(",guess_{0}{1},score_{0}", place, with_names ? fmt::format(",name_{}", place) : "");
  return line + ",text\n";
}

void AnswerWriter::append(const InputRecord& record, const Answer& answer, std::string& output) const {
  const Guess none;
  const auto guess_at = [&](size_t place) -> const Guess& {
    return answer.guesses.empty() ? none : answer.guesses[place];
  };
  const auto cells_of = [&](std::string_view label, std::string_view name) {
    if (form == Form::tsv) return with_names ? tsv_cell(label) + "\t" + tsv_cell(name) : tsv_cell(label);
    return with_names ? quote_cell(label) + "," + quote_cell(name) : quote_cell(label);
  };
  if (form == Form::tsv) {
    if (with_id) output += fmt::format("{}\t", tsv_cell(record.id));
    for (const Guess& guess : answer.labels)
      output += fmt::format("{}\t{:.6g}\t", cells_of(guess.label, guess.name), guess.score);
    for (size_t place = 0; place < width && answer.labels.empty(); ++place) {
      // A coarse answer goes before the guesses.
      const bool is_coarse = answer.status == Status::coarse;
      Guess shown = is_coarse && place == 0 ? Guess{answer.label, answer.name, answer.score}
                                            : guess_at(is_coarse ? place - 1 : place);
      if (answer.status == Status::doubtful) shown = {"", "", shown.score};
      output += fmt::format("{}\t{:.6g}\t", cells_of(shown.label, shown.name), shown.score);
    }
    output.back() = '\n';
  } else if (form == Form::csv) {
    if (with_id) output += fmt::format("{},", quote_cell(record.id));
    const std::string score = with_names ? fmt::format("{:.6g},", answer.score) : "";
    const Guess whole = in_one_cell(answer, separator);
    output += fmt::format("{},{}{}", cells_of(whole.label, whole.name), score, name_of(answer.status));
    for (size_t place = 0; place < width; ++place)
      output += fmt::format(",{},{:.6g}", cells_of(guess_at(place).label, guess_at(place).name), guess_at(place).score);
    output += fmt::format(",{}\n", quote_cell(replace_all(record.body, "\n", " ")));
  } else {
    Json row = with_id ? Json{{"id", record.id}} : Json::object();
    row.update(json_of_guess({answer.label, answer.name, answer.score}));
    row.update({{"status", name_of(answer.status)}, {"top", Json::array()}});
    for (const Guess& guess : answer.guesses) row["top"].push_back(json_of_guess(guess));
    if (!separator.empty()) row["labels"] = Json::array();
    for (const Guess& guess : answer.labels) row["labels"].push_back(json_of_guess(guess));
    output += json_text(row, -1);
  }
}

}  // namespace dyad::cli
