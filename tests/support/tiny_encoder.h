#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace dyad::testing {

/// A BERT with random weights and a few hundred pieces, as the files that sentence-transformers would save.
/// Each of its concepts has several words, which are spelt nothing alike and have much the same vector.
struct TinyEncoder {
  /// Neither is a multiple of what the kernels take.
  static constexpr size_t width = 24;
  static constexpr size_t inner_width = 40;
  static constexpr size_t heads = 4;
  static constexpr size_t layers = 2;
  static constexpr size_t positions = 64;
  static constexpr size_t concepts = 20;
  static constexpr size_t synonyms = 6;

  struct Matrix {
    size_t rows;
    size_t columns;
    std::vector<float> values;
  };

  std::vector<std::string> pieces;
  std::map<std::string, Matrix> tensors;
  /// By their names within the folder. Tests change them before they write.
  std::map<std::string, std::string> files;

  explicit TinyEncoder(uint64_t seed = 1);

  static std::string word(size_t meaning, size_t synonym);
  /// label<TAB>text, with a class for each concept. A row has three of its words, from the synonyms `first` to `last`.
  static std::string rows(size_t rows_a_class, size_t first, size_t last, uint64_t seed);

  /// The tensors as a file; `type` is "F32" or "BF16".
  std::string safetensors(const std::string& type = "F32") const;
  /// A tokenizer.json of the other kind. It makes a full-width A plain and small, and a no-break space a space.
  static std::string unigram_file(const std::vector<std::pair<std::string, double>>& scored);

  /// Returns the folder.
  std::string write(const std::filesystem::path& folder) const;
};

}  // namespace dyad::testing
