#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace dyad {

/// Where WordNet 3.0's data.noun and data.verb are: WNSEARCHDIR, or else where Debian's wordnet-base puts them.
std::filesystem::path wordnet_folder();

/// The task "a sense and its gloss -> its broader concept" as label<TAB>text, by part: train, heldout and test.
/// The small set keeps the classes whose offset is divisible by 10. docs/data.md has the recipe.
std::map<std::string, std::string> make_wordnet(const std::filesystem::path& folder, bool small);

}  // namespace dyad
