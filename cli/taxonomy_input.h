#pragma once

#include <string>

#include "cli/command.h"
#include "cli/console.h"
#include "core/base/error.h"
#include "core/base/strings.h"
#include "core/taxonomy/taxonomy_file.h"

namespace dyad::cli {

/// The arguments of every command that takes a taxonomy.
struct TaxonomyInput {
  std::string path;
  Settings settings;

  void declare(Command& command, const std::string& help) {
    command.optional("--taxonomy", path, help).options(taxonomy_option_specs(), settings, "Taxonomy");
  }

  /// Empty if none was given. Where there are no rows to read, --sheet can only mean the taxonomy's.
  ClassTable read(const std::string& data, const Settings& layout) const {
    if (path.empty() && !settings.empty())
      fail("--{} needs --taxonomy", replace_all(settings.begin()->first, "_", "-"));
    Settings all = settings;
    if (data.empty() && layout.contains("sheet")) all.emplace("taxonomy_sheet", layout.at("sheet"));
    return path.empty() ? ClassTable() : read_taxonomy(path, Options(taxonomy_option_specs(), all), console());
  }
};

/// A class for people to read: its code, and its name if it has one.
inline std::string with_name(std::string_view label, const ClassTable& classes) {
  const std::string_view name = classes.name_of(label);
  return name.empty() ? tsv_cell(label) : fmt::format("{} ({})", tsv_cell(label), tsv_cell(name));
}

}  // namespace dyad::cli
