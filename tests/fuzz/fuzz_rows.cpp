// Every reader: decompression, encodings, layout detection, LIBSVM, TSV, CSV, fastText, JSON Lines, taxonomies and the
// tokeniser. The first two bytes choose the options.
#include "core/input/corpus.h"
#include "core/input/term_reader.h"
#include "core/taxonomy/taxonomy_file.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  using namespace dyad;
  if (size < 2) return 0;
  const auto choice = static_cast<uint8_t>(bytes[0]);
  const std::array formats = {"auto", "auto", "lines", "libsvm", "tsv", "csv", "fasttext", "jsonl"};
  Settings layout = {{"format", formats[choice % 8]}};
  if ((choice & 16) != 0) layout.insert({{"text_column", "title,text"}, {"id_column", "id"}});
  const std::array<Settings, 8> more = {{{{"header", "false"}},
                                         {{"header", "true"}},
                                         {{"label_column", "2"}, {"text_column", "1"}},
                                         {{"delimiter", "space"}},
                                         {{"quotes", "csv"}},
                                         {{"quotes", "none"}},
                                         {{"label_separator", ";"}},
                                         {{"encoding", "shift_jis"}}}};
  for (size_t bit = 0; bit < more.size() && (choice & 32) != 0; ++bit) {
    if (((bytes[1] >> bit) & 1) != 0) layout.insert(more[bit].begin(), more[bit].end());
  }
  const Options terms(term_option_specs(), (choice & 8) != 0
                                               ? Settings{{"stem", "english"}, {"word_pairs", "4"}, {"gram_words", "2"}}
                                               : Settings());
  ReadRequest request{fuzzing::file_of({bytes + 2, size - 2}), Options(layout_option_specs(), layout)};
  if ((choice & 64) != 0) request.known_labels = StringTable::of(std::array{"a", "tea"});
  fuzzing::allowing_errors([&] {
    const Corpus corpus = read_corpus(request, terms);
    try {
      corpus.data.validate();
    } catch (const Error&) {
      std::abort();
    }
  });
  request.purpose = Purpose::predict;
  fuzzing::allowing_errors([&] {
    RecordSource source(request);
    read_rows(source, terms, Vocabulary());
  });
  const Settings of_taxonomy = {{"parents_from_prefixes", (choice & 8) != 0 ? "true" : "false"},
                                {"taxonomy_no_header", (choice & 16) != 0 ? "true" : "false"}};
  fuzzing::allowing_errors([&] { read_taxonomy(request.path, Options(taxonomy_option_specs(), of_taxonomy)); });
  return 0;
}
