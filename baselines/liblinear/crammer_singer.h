#pragma once

#include "core/model/model.h"

namespace dyad {

Method crammer_singer_method();

/// Throws TooLargeError if LIBLINEAR's solver would not fit in memory, or would overflow an `int` index.
void require_room_for_crammer_singer(uint64_t rows, uint64_t terms, uint64_t classes, uint64_t entries);

}  // namespace dyad
