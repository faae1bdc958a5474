#pragma once

#include "core/reduction/dyad/evidence.h"

namespace dyad {

/// A tag is often a word of its text. This proposes the classes whose labels a document names, and says how far it
/// does.
EvidenceKind label_word_evidence();

}  // namespace dyad
