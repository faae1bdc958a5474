#include "cli/answer_columns.h"

#include <fmt/core.h>

#include "cli/answers.h"
#include "core/base/strings.h"
#include "core/input/annotation.h"

namespace dyad::cli {

std::vector<SheetCell> AnswerColumns::header() const {
  const char* score = has_probabilities ? "probability" : "score";
  std::vector<SheetCell> cells = {
      {0, annotation::label}, {0, "dyad_name"}, {0, fmt::format("dyad_{}", score)}, {0, "dyad_status"}};
  for (size_t place = 1; place <= guesses; ++place) {
    cells.push_back({0, fmt::format("dyad_guess_{}", place)});
    if (with_names) cells.push_back({0, fmt::format("dyad_guess_{}_name", place)});
    cells.push_back({0, fmt::format("dyad_guess_{}_{}", place, score)});
  }
  if (with_coarse) cells.push_back({0, annotation::coarse});
  return cells;
}

std::vector<SheetCell> AnswerColumns::cells_of(const Answer& answer, uint32_t first_format) const {
  const auto code = [&](const std::string& label) { return SheetCell{.text = label, .format = first_format}; };
  const auto score = [&](float value) {
    const std::string text = answer.guesses.empty() ? "" : fmt::format("{:.6g}", value);
    return SheetCell{0, text, CellKind::number, parse_number<double>(text).value_or(0), first_format + 1};
  };
  const Guess whole = in_one_cell(answer, separator);
  std::vector<SheetCell> cells = {
      code(whole.label), {0, whole.name}, score(answer.score), {0, std::string(name_of(answer.status))}};
  for (size_t place = 0; place < guesses; ++place) {
    const Guess guess = answer.guesses.empty() ? Guess() : answer.guesses[place];
    cells.push_back(code(guess.label));
    if (with_names) cells.push_back({0, guess.name});
    cells.push_back(score(guess.score));
  }
  if (with_coarse) cells.push_back(code(answer.status == Status::coarse ? answer.label : ""));
  return cells;
}

bool is_answer_column(std::string_view name) {
  const std::array<std::string_view, 6> whole = {annotation::label,  annotation::coarse, "dyad_name",
                                                 "dyad_probability", "dyad_score",       "dyad_status"};
  return std::ranges::count(whole, name) > 0 || name.starts_with("dyad_guess_") ||
         name.starts_with(annotation::text_from);
}

}  // namespace dyad::cli
