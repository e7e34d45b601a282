// Finds vortices by the criterion of Jeong and Hussain, with the built-in filter `gradient`.
#include <vizlet/vizlet.h>
using namespace vizlet;

struct Lambda2 : worklet::WorkletMapField {
  using ControlSignature = void(FieldIn gradient, FieldOut lambda2);
  VIZLET_EXEC void operator()(const Matrix3f_64& gradient, Float64& lambda2) const {
    const Matrix3f_64 strain = (gradient + MatrixTranspose(gradient)) / 2;
    const Matrix3f_64 spin = gradient - strain;
    lambda2 = SolveEigensystem(strain * strain + spin * spin).Values[1];
  }
};

cont::DataSet AddLambda2(cont::DataSet mesh, const plugin::Arguments& arguments) {
  cont::DataSet flow = mesh;
  flow.AddField(cont::ToWorldVector(arguments.GetField("field", mesh), mesh));  // As x, y and z, also in 2D.
  flow = arguments.RunFilter("gradient", flow, {{"field", arguments.GetText("field")}});
  cont::ArrayHandle<Float64> result;
  cont::Invoker{}(Lambda2{}, cont::ReadAs<Matrix3f_64>(flow.GetPointField("gradient")), result);
  mesh.AddPointField("lambda2", result);
  return mesh;
}

VIZLET_PLUGIN(plugin) {
  plugin.AddFilter({.Name = "lambda2",
                    .Summary = "Adds lambda-2, which is negative in a vortex.",
                    .Parameters = {plugin::FieldParameter("field", {.Components = {2, 3}}, "The velocity.")},
                    .Run = AddLambda2,
                    .GhostLayers = 0});  // Those of `gradient` are fetched for it.
}
