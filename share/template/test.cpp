// Loads the plugin as `vizlet` does, and checks its filter on data whose answer is known.
#include <vizlet/pipeline/RunFilter.h>
#include <vizlet/vizlet.h>

using namespace vizlet;

int main(int argc, char** argv) try {
  plugin::Registry registry;
  registry.Load(argc > 1 ? argv[1] : "");

  cont::DataSet line = cont::DataSetBuilderUniform::Create(Id{3});
  line.AddPointField("height", std::vector{1.0, 2.0, -4.0});
  const auto result = pipeline::RunFilter(registry, *registry.GetFilter("@NAME@"), {{"factor", "10"}}, line);

  const auto values = result.Output.Leaf->GetField("@NAME@").GetData().GetComponents<Float64>();
  if (std::ranges::equal(values.ReadSpan(), std::vector{10.0, 20.0, -40.0})) return 0;
  std::cerr << "wanted 10, 20 and -40, but got ";
  cont::printSummary_ArrayHandle(values, std::cerr);
  return 1;
} catch (const cont::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
