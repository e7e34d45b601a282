#include <vizlet/vizlet.h>

using namespace vizlet;

/// Runs once for each value of a field, on all cores.
struct Scale : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn value, FieldOut result);

  Float64 Factor;

  VIZLET_EXEC void operator()(Float64 value, Float64& result) const { result = Factor * value; }
};

// A worklet over fields is a filter as it stands. Its form, its help and its checks come from this.
VIZLET_PLUGIN(plugin) {
  plugin.AddWorklet<Scale>({
      .Name = "@NAME@",
      .Summary = "Adds a field that is a multiple of another.",
      .Parameters = {plugin::NumberParameter("factor", 2, "What each value is multiplied by.")},
      .Make =
          [](const plugin::Arguments& arguments) {
            return Scale{{}, arguments.GetNumber("factor")};
          },
  });
}
