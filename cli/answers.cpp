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

std::string AnswerWriter::header() const {
  if (form != Form::csv) return "";
  std::string line = with_id ? "id,label,status" : "label,status";
  for (size_t place = 1; place <= width; ++place) line += fmt::format(",guess_{0},score_{0}", place);
  return line + ",text\n";
}

void AnswerWriter::append(const InputRecord& record, const Answer& answer, std::string& output) const {
  const Guess none;
  const auto guess_at = [&](size_t place) -> const Guess& {
    return answer.guesses.empty() ? none : answer.guesses[place];
  };
  if (form == Form::tsv) {
    if (with_id) output += fmt::format("{}\t", tsv_cell(record.id));
    for (size_t place = 0; place < width; ++place) {
      const Guess& guess = guess_at(place);
      output += fmt::format("{}\t{:.6g}\t", answer.status == Status::ok ? tsv_cell(guess.label) : "", guess.score);
    }
    output.back() = '\n';
  } else if (form == Form::csv) {
    if (with_id) output += fmt::format("{},", quote_cell(record.id));
    output += fmt::format("{},{}", quote_cell(answer.label), name_of(answer.status));
    for (size_t place = 0; place < width; ++place)
      output += fmt::format(",{},{:.6g}", quote_cell(guess_at(place).label), guess_at(place).score);
    output += fmt::format(",{}\n", quote_cell(replace_all(record.body, "\n", " ")));
  } else {
    Json row = with_id ? Json{{"id", record.id}} : Json::object();
    row.update(json_of_guess({answer.label, answer.name, answer.score}));
    row.update({{"status", name_of(answer.status)}, {"top", Json::array()}});
    for (const Guess& guess : answer.guesses) row["top"].push_back(json_of_guess(guess));
    output += json_text(row, -1);
  }
}

}  // namespace dyad::cli
