#pragma once

#include <string>
#include <string_view>

#include "core/base/observer.h"

namespace dyad::cli {

/// Writes results to stdout at once; a failed write throws.
void print(std::string_view text);

/// Writes one line to stderr, in place of any progress bar.
void tell(std::string_view line);

/// Tells notes and warnings, and draws a progress bar with the time left if stderr is a terminal.
const Observer& console();

void clear_progress();

/// Refuses an output that would replace one of the command's inputs.
void require_distinct(const std::string& output, const std::string& input);

std::string this_program();

}  // namespace dyad::cli
