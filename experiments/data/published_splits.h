#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/base/observer.h"

// Sets that others have split, from the files that they publish. Each function returns the rows by part.
namespace dyad {

/// A MELO task: ESCO's names train, in their order, and the national titles test.
std::map<std::string, std::string> make_melo(const std::filesystem::path& folder, const Observer& observer);

/// An intent set: the folders `training`, valid and test each hold a file of labels and one of texts, line by line.
std::map<std::string, std::string> make_intents(const std::filesystem::path& folder, const std::string& training);

/// The first `training_lines` lines train, and the others test.
std::map<std::string, std::string> split_lines(const std::filesystem::path& file, uint64_t training_lines);

}  // namespace dyad
