#pragma once

#include <string>
#include <vector>

// What a model of format 1 has, but does not say.
namespace dyad {

std::vector<std::string> format_1_evidence();

/// The inputs of its network, in order.
std::vector<std::string> format_1_features();

}  // namespace dyad
