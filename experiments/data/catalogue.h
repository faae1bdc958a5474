#pragma once

#include <vector>

#include "experiments/data/dataset_spec.h"

namespace dyad {

/// DYAD_DATA, else dyad/ in the XDG cache.
std::filesystem::path data_folder();

/// Where to download a file: its own address, or its place in the copy of a data folder that DYAD_MIRROR serves.
std::string address_of(const DataFile& file);

/// The built-in experiments/datasets.toml, or the file that DYAD_CATALOGUE names.
std::vector<DatasetSpec> load_catalogue();

/// Throws an error that suggests the nearest name if there is no such entry.
DatasetSpec find_in_catalogue(const std::string& name);

}  // namespace dyad
