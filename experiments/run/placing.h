#pragma once

#include "experiments/run/cell_run.h"

namespace dyad {

/// The record with all that the suite says of its place in the tables. What an earlier suite said is dropped.
Record placed(Record record, const Cell& cell, const Json& selection);

}  // namespace dyad
