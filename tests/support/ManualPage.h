#pragma once

#include <fstream>
#include <string>
#include <vector>

#include "support/Mpirun.h"

namespace vizlet::test {

/// A fenced block of a page, with the heading above it and the comment just before it.
struct PageBlock {
  std::string Heading;
  std::string Comment;
  std::string Language;
  std::string Text;

  /// The NAME of `<!-- file: NAME -->`, or nothing.
  std::string GetFileName() const {
    return Comment.starts_with("<!-- file: ") ? Comment.substr(11, Comment.size() - 15) : "";
  }
  bool IsRun() const { return Language == "sh" && !Comment.starts_with("<!-- not run: "); }
};

/// `page` is relative to the checkout.
inline std::vector<PageBlock> ReadBlocks(const std::string& page) {
  std::ifstream file(VIZLET_SOURCE_FOLDER "/" + page);
  std::vector<PageBlock> blocks;
  std::string heading;
  for (std::string line, before; std::getline(file, line); before = line) {
    if (line.starts_with('#')) heading = line.substr(line.find(' ') + 1);
    if (!line.starts_with("```")) continue;
    blocks.push_back({heading, before, line.substr(3), {}});
    while (std::getline(file, line) && line != "```") blocks.back().Text += line + '\n';
  }
  return blocks;
}

/// The text of the block that a page marks as this file.
inline std::string FileOfPage(const std::string& page, const std::string& name) {
  for (const PageBlock& block : ReadBlocks(page)) {
    if (block.GetFileName() == name) return block.Text;
  }
  throw std::runtime_error(page + " has no file " + name);
}

/// A script that does what a reader of the page would, or of one section of it. A window becomes a picture.
inline std::string ScriptOfPage(const std::string& page, const std::string& heading = "") {
  std::string script = R"(set -e
trap 'echo "failed: $BASH_COMMAND" >&2' ERR
vizlet() {
  if [[ $1 == gui && $* != *--screenshot* ]]; then set -- "$@" --screenshot window.png; fi
  env -u DISPLAY -u WAYLAND_DISPLAY vizlet "$@"
}
mpirun() { command )" + Mpirun() +
                       "\"$@\"; }\n";
  for (const PageBlock& block : ReadBlocks(page)) {
    if (!heading.empty() && block.Heading != heading) continue;
    if (!block.GetFileName().empty()) {
      script += "cat >'" + block.GetFileName() + "' <<'END'\n" + block.Text + "END\n";
    } else if (block.IsRun()) {
      script += block.Text;
    }
  }
  return script;
}

}  // namespace vizlet::test
