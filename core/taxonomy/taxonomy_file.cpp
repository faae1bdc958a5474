#include "core/taxonomy/taxonomy_file.h"

#include <array>
#include <map>

#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/data/label_forms.h"
#include "core/input/columns.h"
#include "core/input/json_row.h"
#include "core/input/limits.h"
#include "core/input/record_source.h"
#include "core/taxonomy/parents.h"

namespace dyad {
namespace {

const Names code_names = {"code", "id", "class", "category", "key", "notation", "label"};
const Names name_names = {"name",  "title", "preferred label", "preferredlabel", "term",
                          "label", "text",  "category",        "class",          "description"};
const Names description_names = {"description", "definition", "scope note", "notes"};
const Names synonym_names = {"synonyms", "synonym", "aliases", "alt labels", "altlabels", "alternative labels"};
const Names parent_names = {"parent",  "parent code",     "parent id",    "parentcode", "parentid",
                            "parents", "parent category", "parent class", "broader"};

/// The reader's options, and what they are called for a taxonomy.
constexpr std::array<std::pair<const char*, const char*>, 8> reader_options = {{{"label_column", "code_column"},
                                                                                {"text_column", "name_column"},
                                                                                {"no_header", "taxonomy_no_header"},
                                                                                {"format", "taxonomy_format"},
                                                                                {"delimiter", "taxonomy_delimiter"},
                                                                                {"quotes", "taxonomy_quotes"},
                                                                                {"encoding", "taxonomy_encoding"},
                                                                                {"sheet", "taxonomy_sheet"}}};

std::string flag_of(std::string_view option) { return "--" + replace_all(option, "_", "-"); }

/// A message of the reader, in the words for a taxonomy.
std::string reworded(std::string_view message) {
  std::string text = replace_all(message, "holds the label; name it with --label-column",
                                 "holds the code; name it with --label-column, or give --no-header");
  text = replace_all(text, "holds the text", "holds the name");
  for (const auto& [usual, own] : reader_options) text = replace_all(text, flag_of(usual), flag_of(own));
  return text;
}

ReadRequest request_for(const std::string& path, const Options& options) {
  Settings layout;
  for (const auto& [usual, own] : reader_options) layout[usual] = to_string(options.values().at(own));
  if (!options.flag("taxonomy_no_header")) layout["header"] = "true";
  if (options.flag("taxonomy_no_header") && layout["label_column"].empty()) layout["label_column"] = "1";
  if (options.flag("taxonomy_no_header") && layout["text_column"].empty()) layout["text_column"] = "2";
  return {.path = path,
          .layout = Options(layout_option_specs(), layout),
          .label_names = code_names,
          .text_names = name_names};
}

class TaxonomyReader {
 public:
  TaxonomyReader(const std::string& path, const Options& options, const Observer& observer)
      : options_(options),
        observer_(observer),
        source_(open_file(request_for(path, options))),
        layout_(source_->layout()) {
    if (!layout_.label_column) fail("{}: a taxonomy is a table with a code and a name for each class", source_->name());
    code_ = *layout_.label_column;
    name_ = layout_.text_columns[0];
    if (!options.flag("parents_from_prefixes")) parent_ = find("parent", parent_names);
    description_ = find("description", description_names);
    synonyms_ = find("synonyms", synonym_names);
    // In a database's export, parent_id goes with the column id.
    const Found id = find_column(layout_.columns, "", {"id"});
    if (parent_ && plain_name(layout_.columns[*parent_]).ends_with("id") && !id.columns.empty()) id_ = id.columns[0];
    Names unread;
    for (size_t column = 0; column < layout_.columns.size(); ++column) {
      const std::array<Column, 6> used = {code_, name_, parent_, description_, synonyms_, id_};
      if (std::ranges::count(used, column) == 0 && !layout_.columns[column].empty())
        unread.push_back(excerpt(layout_.columns[column]));
    }
    observer.note(fmt::format("reading {} as a taxonomy with codes in '{}', names in '{}'{}{}", source_->name(),
                              layout_.columns[code_], layout_.columns[name_], other_columns_,
                              unread.empty() ? "" : "; not read: " + join(unread, ", ")));
    for (const std::string& warning : layout_.warnings) warn(warning);
  }

  ClassTable read() && {
    ReadCounts counts;
    while (true) {
      RecordBlock block;
      source_->fill(block);
      counts += block.counts;
      if (block.rows.empty()) break;
      block.for_each_row(
          [&](uint64_t line, std::span<const std::string_view> cells) { add(line, cells_of(line, cells)); });
    }
    if (classes_.empty()) fail("{}: the taxonomy has no class", source_->name());
    if (counts.legacy_lines > 0)
      warn("lines that are not in UTF-8 were read as Windows-1252; if that is wrong, give --encoding");
    for (const auto& [notice, lines] : counts.notices) warn(fmt::format("line {}: {}", lines.first, notice));
    if (parent_) resolve_parents(classes_, std::move(code_of_id_));
    if (options_.flag("parents_from_prefixes")) {
      derive_parents(classes_);
      if (std::ranges::all_of(classes_, &std::string::empty, &ClassInfo::parent))
        warn("no code begins with another, so no class has a parent");
    }
    return ClassTable(classes_, options_.flag("any_level"), origins_);
  }

 private:
  using Column = std::optional<size_t>;

  void warn(std::string_view warning) const {
    observer_.warn(fmt::format("{}: {}", source_->name(), reworded(warning)));
  }

  Column find(const std::string& part, const Names& names) {
    const std::string& given = options_.text(part + "_column");
    const Found found = find_column(layout_.columns, given, names);
    if (found.in_doubt || (found.columns.empty() && !given.empty())) {
      fail("{}: cannot tell which column holds the {}; see --{}-column. {}", source_->name(), part, part,
           list_columns(layout_.columns));
    }
    if (found.columns.empty() || found.columns[0] == name_) return std::nullopt;
    other_columns_ += fmt::format(", {} in '{}'", part, layout_.columns[found.columns[0]]);
    return found.columns[0];
  }

  /// One for each column. The items of a JSON list are lines.
  Names cells_of(uint64_t line, std::span<const std::string_view> cells) const {
    Names row(layout_.columns.size());
    if (layout_.format == Format::json_lines && !cells[0].empty()) {
      for (const JsonField& field : parse_json_row(cells[0], source_->name(), line)) {
        const Found found = find_column(layout_.columns, field.name, {});
        if (!found.columns.empty() && !field.is_nested) row[found.columns[0]] = trim(join(field.values, "\n"));
      }
      return row;
    }
    while (!cells.empty() && cells.back().empty()) cells = cells.first(cells.size() - 1);
    if (cells.size() > row.size())
      fail_at(source_->name(), line, "the row has {} cells but the table has {} columns", cells.size(), row.size());
    std::ranges::copy(cells, row.begin());
    return row;
  }

  Names synonyms_in(std::string cell) const {
    const std::string given = character_named(options_.text("synonym_separator"));
    for (const std::string& separator : given.empty() ? Names{"|", ";"} : Names{given})
      cell = replace_all(cell, separator, "\n");
    Names synonyms;
    for (std::string_view rest = cell; !rest.empty();) {
      if (const std::string_view synonym = trim(take_until(rest, '\n')); !synonym.empty())
        synonyms.emplace_back(synonym);
    }
    return synonyms;
  }

  void add(uint64_t line, const Names& row) {
    const bool is_header_again = layout_.header_bytes > 0 && std::ranges::equal(row, layout_.columns, is_same_name);
    if (is_header_again || std::ranges::all_of(row, &std::string::empty)) return;
    if (row[code_].empty()) fail_at(source_->name(), line, "the class has no code");
    if (row[name_].empty()) fail_at(source_->name(), line, "the class {} has no name", excerpt(row[code_]));
    if (classes_.size() == limits::classes)
      fail_at(source_->name(), line, "there are over {}", count_of(limits::classes, "class", "classes"));
    const auto cell = [&](Column column) { return column ? row[*column] : ""; };
    classes_.push_back({usual_form(row[code_], {}, false), replace_all(row[name_], "\n", " "), cell(description_),
                        usual_form(cell(parent_), {}, false), synonyms_in(cell(synonyms_))});
    if (!cell(id_).empty()) code_of_id_.try_emplace(cell(id_), classes_.back().code);
    origins_.push_back(fmt::format("{}: line {}", source_->name(), line));
  }

  const Options& options_;
  const Observer& observer_;
  std::unique_ptr<RowSource> source_;
  const Layout& layout_;
  size_t code_ = 0;
  size_t name_ = 0;
  Column parent_;
  Column description_;
  Column synonyms_;
  Column id_;
  std::map<std::string, std::string> code_of_id_;
  std::string other_columns_;
  std::vector<ClassInfo> classes_;
  Names origins_;
};

}  // namespace

std::vector<OptionSpec> taxonomy_option_specs() {
  return {
      OptionSpec::flag("any_level", false, "every code is an answer, not only the leaves and those with a coded row"),
      OptionSpec::text("code_column", "the taxonomy's column of codes, by name or by number from 1"),
      OptionSpec::text("name_column", "its column of names"),
      OptionSpec::text("description_column", "its column of descriptions"),
      OptionSpec::text("synonyms_column", "its column of other names"),
      OptionSpec::text("synonym_separator", "what stands between those, if not | or ; or a new line"),
      OptionSpec::text("parent_column", "its column of the parents' codes"),
      OptionSpec::flag("parents_from_prefixes", false, "a class's parent is the longest code that its own begins with"),
      OptionSpec::flag("taxonomy_no_header", false, "the taxonomy has no header; it begins with code and name"),
      OptionSpec::choice("taxonomy_format", {"auto", "csv", "jsonl"}, "its format; csv is a table of any delimiter"),
      OptionSpec::text("taxonomy_delimiter", "the character between its cells, or tab or space"),
      OptionSpec::choice("taxonomy_quotes", {"auto", "csv", "none"},
                         "its cells are quoted as in CSV, or quotes are text"),
      OptionSpec::text("taxonomy_encoding", "its encoding, if it is not Unicode"),
      OptionSpec::text("taxonomy_sheet", "its sheet in a workbook, by name or by number from 1"),
  };
}

ClassTable read_taxonomy(const std::string& path, const Options& options, const Observer& observer) {
  if (options.flag("parents_from_prefixes") && !options.text("parent_column").empty())
    fail("give --parent-column or --parents-from-prefixes, not both");
  try {
    return TaxonomyReader(path, options, observer).read();
  } catch (const SystemError&) {
    throw;
  } catch (const Error& error) {
    throw Error(reworded(error.what()));
  }
}

}  // namespace dyad
