#include "experiments/report/markup.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/strings.h"
#include "experiments/chart/canvas.h"

namespace dyad {
namespace {

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("\\|_*`<>[]&~$").find(c) != std::string_view::npos) escaped += '\\';
    escaped += is_blank(c) ? ' ' : c;
  }
  return escaped;
}

/// pdflatex knows none of the symbols that methods are named with. A letter beside another of its kind is part of a
/// word, and stays for the engines that do know it.
std::string with_symbols_spelled(std::string text) {
  static const std::map<std::string, std::string> commands = {
      {"α", "alpha"}, {"β", "beta"},  {"γ", "gamma"},  {"δ", "delta"},  {"ε", "varepsilon"}, {"η", "eta"},
      {"θ", "theta"}, {"κ", "kappa"}, {"λ", "lambda"}, {"μ", "mu"},     {"ν", "nu"},         {"π", "pi"},
      {"ρ", "rho"},   {"σ", "sigma"}, {"τ", "tau"},    {"φ", "varphi"}, {"χ", "chi"},        {"ω", "omega"},
      {"ℓ", "ell"},   {"≤", "leq"},   {"≥", "geq"},    {"∞", "infty"}};
  const auto is_ascii_at = [&](size_t at) { return at >= text.size() || (text[at] & 0x80) == 0; };
  for (const auto& [symbol, command] : commands) {
    for (size_t at = text.find(symbol); at != std::string::npos; at = text.find(symbol, at + 1)) {
      if (is_ascii_at(at - 1) && is_ascii_at(at + symbol.size()))
        text.replace(at, symbol.size(), fmt::format("\\ensuremath{{\\{}}}", command));
    }
  }
  return text;
}

std::string escape_latex(std::string_view text) {
  static const std::map<char, std::string> spelled = {{'\\', "\\textbackslash{}"},
                                                      {'~', "\\textasciitilde{}"},
                                                      {'^', "\\textasciicircum{}"},
                                                      {'<', "\\textless{}"},
                                                      {'>', "\\textgreater{}"},
                                                      {'|', "\\textbar{}"},
                                                      {'[', "{[}"},
                                                      {'*', "{*}"}};
  std::string escaped;
  for (const char c : printable(text)) {
    if (std::string_view("&%$#_{}").find(c) != std::string_view::npos) escaped += '\\';
    escaped += spelled.contains(c) ? spelled.at(c) : std::string(1, is_blank(c) ? ' ' : c);
  }
  return with_symbols_spelled(escaped);
}

size_t letters_in(std::string_view text) {
  return std::count_if(text.begin(), text.end(), [](char c) { return (c & 0xC0) != 0x80; });
}

std::string render_markdown(Table table) {
  std::vector<Cells>& rows = table.rows;
  Cells rule;
  for (size_t column = 0; column < rows[0].size(); ++column) {
    size_t width = 2;
    for (const Cells& row : rows) width = std::max(width, letters_in(row[column]));
    for (Cells& row : rows)
      row[column].insert(table.is_figure(column) ? 0 : row[column].size(), width - letters_in(row[column]), ' ');
    rule.push_back(std::string(width - 1, '-') + (table.is_figure(column) ? ':' : '-'));
  }
  rows.insert(rows.begin() + 1, rule);
  std::string text;
  for (const Cells& row : rows) text += fmt::format("| {} |\n", join(row, " | "));
  text += '\n';
  for (const std::string& note : table.notes) text += fmt::format("- {}\n", escape_markdown(note));
  return text;
}

std::string render_latex(Table table) {
  std::string text = "% Needs \\usepackage{booktabs}.\n";
  for (const std::string& note : table.notes) text += fmt::format("% {}\n", printable(tsv_cell(note)));
  text += "\\begin{tabular}{";
  for (size_t column = 0; column < table.rows[0].size(); ++column) text += table.is_figure(column) ? 'r' : 'l';
  text += "}\n\\toprule\n";
  std::string dataset;
  for (size_t index = 0; index < table.rows.size(); ++index) {
    Cells& row = table.rows[index];
    const bool starts_group = std::exchange(dataset, row[0]) != row[0] || index == 1;
    if (table.is_grouped && !starts_group) row[0].clear();
    const bool is_ruled =
        table.is_grouped ? starts_group && index > 0 : index == 1 || index + table.summing_rows == table.rows.size();
    text += fmt::format("{}{} \\\\\n", is_ruled ? "\\midrule\n" : "", join(row, " & "));
  }
  return text + "\\bottomrule\n\\end{tabular}\n";
}

std::string render_html(Table table) {
  std::string text = "<div class=\"wide\"><table>\n";
  for (size_t index = 0; index < table.rows.size(); ++index) {
    text += index == 0 ? "<thead><tr>" : "<tr>";
    for (size_t column = 0; column < table.rows[index].size(); ++column) {
      std::string& cell = table.rows[index][column];
      if (index == 0) cell = fmt::format("<button>{}</button>", cell);
      text += fmt::format("<{0}{1}>{2}</{0}>", index == 0 ? "th" : "td",
                          table.is_figure(column) ? " class=\"figure\"" : "", cell);
    }
    text += index == 0 ? "</tr></thead><tbody>\n" : "</tr>\n";
  }
  text += "</tbody></table></div>\n<ul class=\"notes\">";
  for (const std::string& note : table.notes) text += fmt::format("<li>{}</li>", chart::escape(note));
  return text + "</ul>\n";
}

}  // namespace

std::string Markup::write(const Name& name) const {
  if (!takes_raw_latex || name.latex.empty()) return escape(name.text);
  // The braces end whatever the raw text switches on.
  return fmt::format("{{{}}}{}", name.latex, escape(name.text.substr(std::min(name.replaced, name.text.size()))));
}

const Markup markdown{escape_markdown, " ± ", "**", "**", "†", render_markdown};
const Markup latex{escape_latex, " $\\pm$ ", "\\textbf{", "}", "$^\\dagger$", render_latex, true};
const Markup html{chart::escape, " ± ", "<b>", "</b>", "†", render_html};

}  // namespace dyad
