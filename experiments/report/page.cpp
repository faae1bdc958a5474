#include "experiments/report/page.h"

#include <fmt/core.h>

#include <set>

#include "experiments/report/overview.h"
#include "experiments/report/tables.h"

namespace dyad {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.45 system-ui, sans-serif; color: #111; background: white; max-width: 1440px; margin: auto;
  padding: 0 12px 40px; overflow-wrap: anywhere; }
h2 { margin-top: 1.8em; border-bottom: 2px solid #0072b2; }
nav a { margin-right: 1em; color: #0072b2; display: inline-block; }
.wide { overflow-x: auto; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap; }
td, th { padding: 3px 9px; text-align: left; border-bottom: 1px solid #ddd; }
.figure { text-align: right; }
th button { font: inherit; color: inherit; border: 0; padding: 0; background: none; cursor: pointer; }
th[aria-sort=ascending] button::after { content: " ▲"; }
th[aria-sort=descending] button::after { content: " ▼"; }
.notes { color: #444; font-size: 13px; padding-left: 18px; }
.figures { display: flex; flex-wrap: wrap; gap: 16px; align-items: start; }
svg { max-width: 100%; height: auto; }
)";

// In a column of figures, cells without one stay last either way.
constexpr std::string_view script = R"(
for (const header of document.querySelectorAll("th")) header.onclick = () => {
  const sign = header.getAttribute("aria-sort") == "ascending" ? -1 : 1;
  for (const other of header.parentNode.children) other.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const body = header.closest("table").tBodies[0];
  const text = row => row.cells[header.cellIndex].textContent;
  const byNumber = (a, b) => isNaN(a) - isNaN(b) || sign * (a - b) || 0;
  body.append(...[...body.rows].sort((a, b) => header.className == "figure"
    ? byNumber(parseFloat(text(a)), parseFloat(text(b))) : sign * text(a).localeCompare(text(b))));
};
)";

std::string provenance_table(const std::vector<Record>& records) {
  std::map<std::string, std::set<std::string>> facts;
  const auto add = [&](const std::string& name, const Json& value) {
    facts[name].insert(html.escape(value.is_string() ? value.get<std::string>() : value.dump()));
  };
  for (const Record& record : records) {
    const Json flat = record["provenance"].flatten();
    for (const auto& item : flat.items()) add(item.key().substr(1), item.value());
    if (is_ok(record)) add("version of " + record.value("method", ""), record["method_version"]);
    for (const auto& item : record["data_sha256"].items())
      add(fmt::format("SHA-256 of {} {}", record.value("dataset", ""), item.key()), item.value());
  }
  Table table{{{"What", "Value"}}, 0, 0};
  for (const auto& [name, values] : facts) {
    for (const std::string& value : values) table.rows.push_back({html.escape(name), value});
  }
  return html.render(table);
}

}  // namespace

std::string report_page(const std::vector<Record>& records, const std::vector<Summary>& summaries,
                        const Standings& standings, const std::vector<Picture>& pictures, const TableSpec& spec) {
  std::string links;
  std::string sections;
  size_t count = 0;
  const auto add_section = [&](const std::string& title, const std::string& content) {
    links += fmt::format("<a href=\"#part{}\">{}</a> ", ++count, html.escape(title));
    sections += fmt::format("<h2 id=\"part{}\">{}</h2>\n{}", count, html.escape(title), content);
  };
  if (const Table published = published_table(summaries, html); published.rows.size() > 1)
    add_section("Measured and published", html.render(published));
  if (const Table overview = overview_table(standings, html); overview.rows.size() > 1)
    add_section("Overview", html.render(overview));
  std::string curves;
  for (const Picture& picture : pictures) curves += picture.is_learning_curve ? picture.svg : "";
  if (!curves.empty()) add_section("Learning curves", fmt::format("<div class=\"figures\">\n{}</div>\n", curves));
  for (const std::span<const Summary> rows : by_dataset(summaries)) {
    Table table = results_table(rows, html, spec);
    for (Cells& row : table.rows) row.erase(row.begin());
    --table.first_figure, --table.end_of_figures;
    std::string figures;
    for (const Picture& picture : pictures)
      figures += picture.dataset == rows[0].dataset_title() && !picture.is_learning_curve ? picture.svg : "";
    add_section(rows[0].dataset_title(),
                fmt::format("{}<div class=\"figures\">\n{}</div>\n", html.render(table), figures));
  }
  add_section("Provenance", provenance_table(records));
  return fmt::format(
      "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>Dyad: {0}</title>\n<style>{1}</style>\n<h1>Dyad: {0}</h1>\n<nav>{2}</nav>\n"
      "<p>Click a column's title to sort by it.</p>\n{3}<script>{4}</script>\n</html>\n",
      html.escape(records[0]["cell"].value("suite", "")), style, links, sections, script);
}

}  // namespace dyad
