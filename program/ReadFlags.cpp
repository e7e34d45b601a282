#include "program/ReadFlags.h"

#include <vizlet/plugin/Selection.h>

namespace vizlet::cli {

std::vector<Option> WithReadFlags(std::vector<Option> options) {
  options.push_back({"--fields", "Read only these fields; * and ? are wildcards.", "A,B"});
  options.push_back(
      {"--blocks", "Read only these blocks: names, numbers from 0, or paths of either.", "A,B"});
  options.push_back({.Names = "--read",
                     .Help = "Set an option of the input's format; repeatable. `vizlet formats` lists them.",
                     .Value = "KEY=VALUE",
                     .Repeats = true});
  return options;
}

plugin::Settings GetReadOptions(const Invocation& invocation) {
  plugin::Settings options;
  if (invocation.Has("--fields")) options[plugin::FieldsOption] = invocation.Get("--fields");
  if (invocation.Has("--blocks")) options[plugin::BlocksOption] = invocation.Get("--blocks");
  for (const std::string& word : invocation.GetAll("--read")) {
    const std::size_t equals = word.find('=');
    if (equals == 0 || equals == std::string::npos)
      throw cont::ErrorUsage("--read " + word + ": write KEY=VALUE");
    if (!options.try_emplace(word.substr(0, equals), word.substr(equals + 1)).second)
      throw cont::ErrorUsage("--read " + word + ": that option is set twice");
  }
  return options;
}

}  // namespace vizlet::cli
