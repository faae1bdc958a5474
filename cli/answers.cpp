#include "cli/answers.h"

#include <fmt/core.h>

#include "core/base/strings.h"
#include "core/input/cells.h"

namespace dyad::cli {

Json json_of_answer(const Classifier& classifier, const Scored& answer) {
  // Through its shortest spelling, so that 0.1f is not printed as 0.10000000149.
  return {{"label", classifier.label_of(answer.label)},
          {"score", parse_number<double>(fmt::format("{}", answer.score)).value_or(0)}};
}

std::string AnswerWriter::header(size_t width) const {
  if (form != Form::csv) return "";
  std::string line = with_id ? "id,label,status" : "label,status";
  for (size_t place = 1; place <= width; ++place) line += fmt::format(",guess_{0},score_{0}", place);
  return line + ",text\n";
}

void AnswerWriter::append(const InputRecord& record, std::span<const Scored> answers, std::string& output) const {
  const bool is_known = answers[0].label != no_id;
  const bool is_sure = is_known && !(answers[0].score < threshold);
  const char* status = is_sure ? "ok" : (is_known ? "doubtful" : "no_known_term");
  const std::string_view label = is_sure ? classifier.label_of(answers[0].label) : "";
  if (form == Form::tsv) {
    if (with_id) output += fmt::format("{}\t", tsv_cell(record.id));
    for (const Scored& answer : answers)
      output += fmt::format("{}\t{:.6g}\t", is_sure ? tsv_cell(classifier.label_of(answer.label)) : "", answer.score);
    output.back() = '\n';
  } else if (form == Form::csv) {
    if (with_id) output += fmt::format("{},", quote_cell(record.id));
    output += fmt::format("{},{}", quote_cell(label), status);
    for (const Scored& answer : answers)
      output += fmt::format(",{},{:.6g}", quote_cell(classifier.label_of(answer.label)), answer.score);
    output += fmt::format(",{}\n", quote_cell(replace_all(record.body, "\n", " ")));
  } else {
    Json row = with_id ? Json{{"id", record.id}} : Json::object();
    row.update(json_of_answer(classifier, answers[0]));
    row.update({{"label", label}, {"status", status}, {"top", Json::array()}});
    for (const Scored& answer : answers.first(is_known ? answers.size() : 0))
      row["top"].push_back(json_of_answer(classifier, answer));
    output += json_text(row, -1);
  }
}

}  // namespace dyad::cli
