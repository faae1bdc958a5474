// Every reader: decompression, encodings, layout detection, LIBSVM, TSV, CSV, fastText, JSON Lines and the tokeniser.
// The first byte chooses the options.
#include "core/input/corpus.h"
#include "core/input/term_reader.h"
#include "tests/fuzz/fuzzing.h"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, size_t size) {
  using namespace dyad;
  if (size == 0) return 0;
  const auto choice = static_cast<uint8_t>(bytes[0]);
  const std::array formats = {"auto", "auto", "auto", "libsvm", "tsv", "csv", "fasttext", "jsonl"};
  Settings layout = {{"format", formats[choice % 8]}};
  if ((choice & 16) != 0) layout.insert({{"text_column", "title,text"}, {"id_column", "id"}});
  const Options terms(term_option_specs(), (choice & 8) != 0
                                               ? Settings{{"stem", "english"}, {"word_pairs", "4"}, {"gram_words", "2"}}
                                               : Settings());
  ReadRequest request{fuzzing::file_of({bytes + 1, size - 1}), Options(layout_option_specs(), layout)};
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
  return 0;
}
