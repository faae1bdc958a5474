#pragma once

#include <string>
#include <string_view>

#include "core/base/observer.h"
#include "core/base/options.h"
#include "core/storage/descriptor.h"

namespace dyad::cli {

/// Writes results to stdout at once; a failed write throws. A terminal gets control characters spelt out.
void print(std::string_view text);

bool prints_to_terminal();

/// Writes one line to stderr, in place of any progress bar.
void tell(std::string_view line);

/// Tells notes and warnings, and draws a progress bar with the time left if stderr is a terminal.
const Observer& console();

void clear_progress();

/// Refuses an output that would replace one of the command's inputs.
void require_distinct(const std::string& output, const std::string& input);

/// The same for the matrix that these reading options name, if they name one.
void require_distinct_from_vectors(const std::string& output, const Settings& layout);

/// Waits for any other command that is replacing this model, and keeps the next one waiting while the result lives.
Descriptor take_turn_to_write(const std::string& model);

std::string this_program();

}  // namespace dyad::cli
