#include "experiments/run/encoder_finder.h"

#include "core/base/error.h"
#include "core/encoder/opening.h"
#include "core/input/read_options.h"

namespace dyad {

const Settings& EncoderFinder::find(const Options& reader, bool fetch) {
  const Settings key = encoder_settings(reader);
  if (found_.contains(key)) return found_[key];
  if (!fetch && !is_on_disk(reader.text("encoder"))) fail("the encoder {} is absent", reader.text("encoder"));
  return found_[key] = open_encoder(reader, observer_)->settings();
}

void EncoderFinder::inspect(Cell& cell, bool fetch) {
  for (const Settings& point : cell.method().grid) {
    const Options reader = resolve_reader(cell.dataset(), cell.method(), point);
    if (!names_encoder(reader) || cell.obstacle) continue;
    try {
      cell.encoders[encoder_settings(reader)] = find(with_encoder_found(reader, cell.suite), fetch);
    } catch (const Error& error) {
      if (fetch) observer_.warn(error.what());
      cell.obstacle = {status::not_installed,
                       fmt::format("the encoder {} is absent, or cannot be run", recorded_encoder(reader))};
    }
  }
}

}  // namespace dyad
