#include <charconv>

#include <fmt/core.h>

#include "converters/Files.h"
#include "converters/Series.h"
#include "program/Activity.h"
#include "program/Command.h"
#include "program/Console.h"

namespace vizlet::cli {

Invocation::Invocation(std::vector<std::string> words, Given given, std::vector<pipeline::Step> steps)
    : words_(std::move(words)), given_(std::move(given)), steps_(std::move(steps)) {}

std::string Invocation::Get(const std::string& option, const std::string& fallback) const {
  return Has(option) ? given_.at(option).front() : fallback;
}

std::vector<std::string> Invocation::GetAll(const std::string& option) const {
  return Has(option) ? given_.at(option) : std::vector<std::string>();
}

std::string Invocation::GetInput(const std::string& option) const {
  return converters::NameSeries(GetAll(option));
}

Int64 Invocation::GetInteger(const std::string& option, Int64 fallback, Int64 least, Int64 most) const {
  if (!Has(option)) return fallback;
  const std::string text = Get(option);
  Int64 number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error == std::errc() && end == text.data() + text.size() && number >= least && number <= most)
    return number;
  throw cont::ErrorUsage(
      fmt::format("{} {}: a whole number from {} to {} is needed", option, text, least, most));
}

plugin::Registry& Invocation::GetRegistry() const {
  if (registry_) return *registry_;
  auto registry = std::make_unique<plugin::Registry>();
  converters::RegisterFormats(*registry);
  Activity activity("loading the plugins on the search path");
  TellAll("warning", registry->LoadSearchPath());
  for (const std::string& path : GetAll("--plugin")) {
    activity.Change("loading the plugin " + path);
    TellAll("warning", registry->Load(path));
  }
  registry_ = std::move(registry);
  return *registry_;
}

}  // namespace vizlet::cli
