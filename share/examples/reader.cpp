// Particles through time. Each step is a line "time T count N", and then N lines of "x y z temperature".
#include <vizlet/vizlet.h>
using namespace vizlet;

cont::DataSet ReadStep(plugin::TextReader text) {
  const cont::DataSet table = text.ReadTable(text.ReadCount("the count"), {"x", "y", "z", "temperature"});
  return cont::MakePointCloud(table).value();
}

/// Finds where each step starts. Its numbers are read only when it is asked for.
cont::TimeSeries Open(const std::string& path) {
  std::vector<Float64> times;
  std::vector<plugin::TextReader> steps;
  plugin::TextReader text(path);
  do {
    text.Expect("time");
    times.push_back(text.ReadNumber("the time"));
    text.Expect("count");
    steps.push_back(text);  // A copy keeps its place in the file.
    text.SkipRows(text.ReadCount("the count"));
  } while (!text.IsAtEnd());
  return {times, [steps](std::size_t step) { return ReadStep(steps[step]); }};
}

VIZLET_PLUGIN(plugin) {
  plugin.AddFormat(
      {.Name = "particles", .Summary = "Particles through time", .Extensions = {".particles"}, .Open = Open});
}
