#pragma once

#include <filesystem>

#include "experiments/data/synonyms.h"

// The two taxonomies that come with EMBOSS.
namespace dyad {

/// EMBOSS_DATA, or else where Debian's emboss-data puts its files.
std::filesystem::path emboss_folder();

/// From the NCBI Taxonomy's names.dmp and nodes.dmp in this folder.
Synonyms read_ncbi_names(const std::filesystem::path& folder);

/// From the Gene Ontology's OBO file.
Synonyms read_gene_ontology(const std::filesystem::path& file);

}  // namespace dyad
