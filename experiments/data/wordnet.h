#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace dyad {

/// Where WordNet 3.0's data.noun and data.verb are: WNSEARCHDIR, or else where Debian's wordnet-base puts them.
std::filesystem::path wordnet_folder();

/// A task "a sense -> its broader concept" as label<TAB>text, by part. docs/data.md has the recipes.
std::map<std::string, std::string> make_wordnet(const std::filesystem::path& folder, const std::string& recipe);

}  // namespace dyad
