#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>
#include <vector>

#include "core/storage/descriptor.h"

namespace dyad::testing {

/// An HTTP server on loopback.
class Server {
 public:
  /// Takes the request and its number from 0, and gives the whole reply.
  using Handler = std::function<std::string(const std::string&, size_t)>;

  explicit Server(Handler handler);
  /// Gives its replies in turn; the last one repeats.
  explicit Server(const std::vector<std::string>& replies);
  ~Server();

  /// Serves the files below a folder.
  static Handler of_folder(const std::string& folder);

  std::string address;
  /// Of a file on it.
  std::string url;
  std::atomic<size_t> requests = 0;

 private:
  Descriptor socket_;
  std::thread thread_;
};

/// Each of the `headers` ends in "\r\n".
std::string reply(int status, const std::string& body, const std::string& headers = "");

}  // namespace dyad::testing
