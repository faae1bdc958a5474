#include <fmt/format.h>

#include <set>

#include "cli/commands.h"
#include "cli/console.h"
#include "core/base/error.h"
#include "core/base/stopwatch.h"
#include "core/base/strings.h"
#include "core/data/npy.h"
#include "core/encoder/opening.h"
#include "core/input/term_reader.h"
#include "core/model/row_vectors.h"

namespace dyad::cli {
namespace {

struct Arguments {
  std::string data = "-";
  std::string output;
  bool prints_tokens = false;
  Settings layout;
  Settings terms;
};

StringTable read_texts(const Arguments& arguments) {
  ReadRequest request{arguments.data, Options(layout_option_specs(), arguments.layout), Purpose::predict};
  request.empty_row_warning = "a row with nothing to read got a vector of zeros, or none if it is a blank line";
  RecordSource source(request);
  if (source.layout().content() != Content::text)
    fail("{}: this looks like LIBSVM, and an encoder reads text; if it is text, give --format tsv or lines",
         source.name());
  std::vector<std::string> texts;
  read_blocks(source, Options(term_option_specs()), {console().note, console().warn}, [&](const TermBlock& block) {
    return [&] {
      for (const InputRecord& record : block.records) {
        if (!record.is_blank) texts.emplace_back(record.body);
      }
    };
  });
  const size_t distinct = std::set<std::string_view>(texts.begin(), texts.end()).size();
  if (source.layout().format == Format::tsv && source.layout().columns.size() > 1 && distinct > 0 &&
      2 * distinct <= texts.size()) {
    console().warn(fmt::format(
        "{}: the {} have only {} after their tabs, such as {}; if those are the labels, give --no-header --text-column "
        "1",
        source.name(), count_of(texts.size(), "row"), count_of(distinct, "distinct text"), excerpt(texts[0])));
  }
  return StringTable::of(texts);
}

void embed(const Arguments& arguments) {
  const Options terms(embedding_option_specs(), arguments.terms);
  if (!names_encoder(terms))
    fail("give --encoder, with a folder or a name such as sentence-transformers/all-MiniLM-L6-v2");
  if (arguments.prints_tokens != arguments.output.empty()) fail("give either -o FILE.npy or --tokens");
  require_distinct(arguments.prints_tokens ? "/dev/stdout" : arguments.output, arguments.data);
  std::optional<AtomicFile> file;
  if (!arguments.prints_tokens) file.emplace(arguments.output);
  const StringTable texts = read_texts(arguments);
  const std::shared_ptr<const Encoder> encoder = open_encoder(terms, console());
  if (!file) {
    for (size_t row = 0; row < texts.size(); ++row)
      print(fmt::format("{}\n", fmt::join(encoder->tokens_of(texts[row]), " ")));
    return;
  }
  const Stopwatch stopwatch;
  const DenseRows vectors = vectors_of(texts, *encoder, console());
  const double seconds = stopwatch.seconds();
  write_npy(vectors, *file);
  tell(fmt::format("wrote {}: {} of {}, encoded in {:.2f} s", arguments.output, count_of(vectors.size(), "vector"),
                   count_of(vectors.columns, "value"), seconds));
}

}  // namespace

void declare_embed(Command& root) {
  const auto arguments = std::make_shared<Arguments>();
  root.subcommand("embed", "Write each row's vector from a pretrained encoder",
                  "dyad embed rows.tsv --encoder sentence-transformers/all-MiniLM-L6-v2 -o rows.npy")
      .optional("DATA", arguments->data, "rows, with or without labels; - or nothing for standard input")
      .optional("-o,--output", arguments->output, "the .npy file to write, with one vector a row")
      .flag("--tokens", arguments->prints_tokens, "print the numbers of each row's tokens instead")
      .options(embedding_option_specs(), arguments->terms, "Encoder")
      .options(file_option_specs(), arguments->layout, "Reading")
      .threads()
      .action([arguments] { embed(*arguments); });
}

}  // namespace dyad::cli
