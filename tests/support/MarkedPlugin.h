#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>

#include <vizlet/pipeline/RunFilter.h>

namespace vizlet::test {

/// Writes versions of the plugin "marked" into a folder of its own.
class MarkedPlugin {
public:
  MarkedPlugin() {
    std::string name = std::filesystem::temp_directory_path() / "vizlet-marked-XXXXXX";
    folder_ = mkdtemp(name.data());
  }
  MarkedPlugin(const MarkedPlugin&) = delete;
  MarkedPlugin& operator=(const MarkedPlugin&) = delete;
  ~MarkedPlugin() { std::filesystem::remove_all(folder_); }

  std::string GetFolder() const { return folder_; }

  /// The shared object with every `from` made `to`, which is as long.
  static std::string Bytes(const std::string& from = {}, const std::string& to = {}) {
    std::ostringstream read;
    read << std::ifstream(VIZLET_MARKED, std::ios::binary).rdbuf();
    std::string bytes = read.str();
    for (std::size_t at = 0; !from.empty() && (at = bytes.find(from, at)) != std::string::npos;
         at += to.size())
      bytes.replace(at, to.size(), to);
    return bytes;
  }
  static std::string WithMark(int mark) {
    return Bytes("mark:0000", "mark:" + std::to_string(10000 + mark).substr(1));
  }

  /// Writes over the file in place, as `cp` does, and gives its path.
  std::string Write(const std::string& bytes, const std::string& name = "marked.so") {
    const std::filesystem::path path = folder_ / name;
    std::filesystem::create_directories(path.parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
    // No compiler rebuilds within one tick of the file system's clock, but a test does.
    std::filesystem::last_write_time(
        path, std::filesystem::file_time_type::clock::now() + std::chrono::seconds(++writes_));
    return path;
  }

  static Int32 MarkOf(const cont::DataTree& told) {
    return told.Leaf->GetField("mark").GetData().GetComponents<Int32>().ReadPortal().Get(0);
  }
  static Int32 MarkOf(const plugin::Registry& registry) {
    return MarkOf(pipeline::RunFilter(registry, *registry.GetFilter("mark"), {}, {}).Output);
  }

private:
  std::filesystem::path folder_;
  int writes_ = 0;
};

}  // namespace vizlet::test
