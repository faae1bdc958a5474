#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// The rows' dense vectors. They propose the classes of the nearest centroids and rows, even for a row with no known
/// term.
EvidenceKind vector_evidence();

/// At most so many, nearest first. None if the evidence has no vectors.
std::vector<NearRow> rows_near_in_meaning(std::span<const Evidence> evidence, const Document& document, size_t most);

}  // namespace dyad
