#pragma once

#include "core/input/corpus.h"

// How rows come by their dense vectors: from the model's encoder, or from the user.
namespace dyad {

/// Opens it by the term options, which then hold its checksum and all else that was left to its files.
void use_encoder(Schema& schema, const std::string& name, const Observer& observer);
/// The same for the one that the term options name, if they name one and the schema has none yet.
void attach_encoder(Schema& schema, const Observer& observer);

/// An empty text gets zeros, and equal texts are encoded once.
DenseRows vectors_of(const StringTable& texts, const Embedder& embedder, const Observer& observer);
/// The same from the schema's encoder, which it must have.
DenseRows vectors_of(const StringTable& texts, const Schema& schema, const Observer& observer);

/// With its texts' vectors, if the schema has an encoder and the batch lacks them.
Batch embedded(Batch batch, const Schema& schema, const Observer& observer = {});

/// Throws unless the rows bring vectors if, and only if, the model was trained on given ones, and of that size.
void require_fitting_vectors(const DenseRows& vectors, const Schema& schema);

}  // namespace dyad
