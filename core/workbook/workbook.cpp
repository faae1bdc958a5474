#include "core/workbook/workbook.h"

#include "core/base/unicode.h"
#include "core/workbook/escapes.h"
#include "core/workbook/package.h"
#include "core/workbook/xml.h"

// liborcus has a filter for whole xlsx files too, but version 0.17 drops the inline strings that pandas writes.
namespace dyad {
namespace {

struct Tab {
  std::string name;
  /// Empty for a chart.
  std::string part;
  bool is_visible;
};

std::string part_of_kind(const std::vector<Relation>& relations, const std::string& kind) {
  const auto found = std::ranges::find(relations, kind, &Relation::kind);
  return found == relations.end() ? "" : found->part;
}

std::string list_names(const std::vector<Tab>& tabs) {
  std::vector<std::string> names(tabs.size());
  std::ranges::transform(tabs, names.begin(), &Tab::name);
  return list_excerpts(names, "sheet");
}

const Tab& find_tab(const std::vector<Tab>& tabs, const std::string& wanted) {
  const auto folded = [](std::string_view name) { return in_form(trim(name), UnicodeForm::folded); };
  auto named = std::ranges::find(tabs, wanted, &Tab::name);
  if (named == tabs.end())
    named = std::ranges::find(tabs, folded(wanted), [&](const Tab& tab) { return folded(tab.name); });
  if (named != tabs.end()) return *named;
  const size_t number = parse_number<size_t>(wanted).value_or(0);
  if (number == 0 || number > tabs.size())
    fail("no sheet is named {}. The sheets are {}", excerpt(wanted), list_names(tabs));
  return tabs[number - 1];
}

class Workbook {
 public:
  Workbook(std::string_view bytes, const WorkbookLimits& limits) : allowance_(limits), package_(bytes, allowance_) {
    const std::string main = part_of_kind(package_.relations_of(""), "officeDocument");
    const std::vector<Relation> relations = package_.relations_of(main);
    if (!package_.peek(main).empty()) read_tabs(package_.take(main), relations);
    if (tabs_.empty()) fail("this is a zip archive but no xlsx workbook; unpack it, or save the sheet as xlsx or CSV");
    if (const std::string part = part_of_kind(relations, "sharedStrings"); !package_.peek(part).empty())
      tables_.read_strings(package_.take(part), allowance_);
    if (const std::string part = part_of_kind(relations, "styles"); !package_.peek(part).empty())
      tables_.read_styles(package_.take(part));
  }

  ReadSheet read_named(const std::string& wanted) {
    const Tab& tab = find_tab(tabs_, wanted);
    ReadSheet read = read_tab(tab);
    if (read.sheet.rows.empty()) fail("the sheet {} is empty", excerpt(tab.name));
    return read;
  }

  ReadSheet read_first() {
    for (const Tab& tab : tabs_) {
      ReadSheet read = tab.is_visible ? read_tab(tab) : ReadSheet();
      if (read.sheet.rows.empty()) continue;
      // The parts that were read are gone, and only a row with cells has a closing tag.
      std::vector<Tab> others;
      std::ranges::copy_if(tabs_, std::back_inserter(others), [&](const Tab& other) {
        return other.is_visible && package_.peek(other.part).rfind("row>") != std::string_view::npos;
      });
      if (!others.empty()) {
        read.warnings.push_back(
            fmt::format("the sheet {} was read, and not {}; see --sheet", excerpt(tab.name), list_names(others)));
      }
      return read;
    }
    fail("every visible sheet is empty. The sheets are {}", list_names(tabs_));
  }

 private:
  void read_tabs(std::string xml, const std::vector<Relation>& relations) {
    std::map<std::string_view, std::string> worksheets;
    for (const Relation& relation : relations) {
      if (relation.kind == "worksheet") worksheets[relation.id] = relation.part;
    }
    for_each_element(std::move(xml), [&](const XmlElement& element) {
      const std::string_view is_1904 = element.attribute("date1904");
      if (is_1904 == "1" || is_1904 == "true") tables_.counts_from_1904 = true;
      if (element.parent != "sheets") return;
      const auto part = worksheets.find(element.attribute("id"));
      const std::string_view state = element.attribute("state");
      tabs_.push_back({without_workbook_escapes(element.attribute("name")),
                       part == worksheets.end() ? "" : part->second, state.empty() || state == "visible"});
    });
  }

  ReadSheet read_tab(const Tab& tab) {
    if (tab.part.empty()) return {};
    ReadSheet read = read_cells(package_.take(tab.part), tables_, allowance_);
    read.sheet.name = tab.name;
    return read;
  }

  Allowance allowance_;
  Package package_;
  std::vector<Tab> tabs_;
  WorkbookTables tables_;
};

}  // namespace

ReadSheet read_workbook(std::string_view bytes, const std::string& wanted, const WorkbookLimits& limits) {
  Workbook workbook(bytes, limits);
  return wanted.empty() ? workbook.read_first() : workbook.read_named(wanted);
}

}  // namespace dyad
