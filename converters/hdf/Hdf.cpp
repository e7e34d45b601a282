#include "converters/hdf/Hdf.h"

#include <vtkHDFReader.h>
#include <vtkInformation.h>
#include <vtkNew.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkVersionMacros.h>

#define VIZLET_HAS_FULL_VTKHDF (VTK_MAJOR_VERSION * 100 + VTK_MINOR_VERSION >= 904)
#if VIZLET_HAS_FULL_VTKHDF
#include <vtkHDFWriter.h>
#endif

#include <vizlet/cont/Append.h>

#include "converters/Vtk.h"
#include "converters/build/Fit.h"
#include "converters/build/Values.h"
#include "converters/text/InputFile.h"
#include "converters/text/Numbers.h"
#include "converters/vtk/VtkMessages.h"

namespace vizlet::converters::detail {
namespace {

void RunHdfReader(const std::function<void()>& work) {
  const std::string message = CatchVtkMessage(work);
  if (message.empty()) return;
  Fail("VTK {}.{} says: {}; the file is damaged, or needs {}", VTK_MAJOR_VERSION, VTK_MINOR_VERSION,
       TrimBlanks(message), VIZLET_HAS_FULL_VTKHDF ? "a later VTK" : "a build with VTK 9.4 or later");
}

TimeSeries OpenHdf(const std::string& path) {
  if (!InputFile(path).GetBytes().starts_with("\x89HDF")) Fail("it is not an HDF5 file, as VTKHDF files are");
  const vtkNew<vtkHDFReader> reader;
  reader->SetFileName(path.c_str());
  RunHdfReader([&] { reader->UpdateInformation(); });
  vtkInformation* const information = reader->GetOutputInformation(0);
  const Float64* const first = information->Get(vtkStreamingDemandDrivenPipeline::TIME_STEPS());
  const std::vector<Float64> times(
      first, first + information->Length(vtkStreamingDemandDrivenPipeline::TIME_STEPS()));
  return {times, [path, times](std::size_t step) {
            // Each step has a reader of its own, since its arrays are borrowed.
            const vtkNew<vtkHDFReader> stepReader;
            stepReader->SetFileName(path.c_str());
            RunHdfReader([&] {
              times.empty() ? void(stepReader->Update()) : void(stepReader->UpdateTimeStep(times[step]));
            });
            if (stepReader->GetOutputDataObject(0) == nullptr) Fail("VTK finds no data in it");
            return FromVtk(*stepReader->GetOutputDataObject(0));
          }};
}

#if VIZLET_HAS_FULL_VTKHDF
void WriteHdf(const DataTree& tree, FileOutput& output) {
  const DataSet data = FitInOneDataSet(tree, output);
  const VtkKind own = GetVtkKind(data);
  if (own < VtkKind::PolyData) output.Lose("a grid's structure; it is written as an unstructured grid");
  if (data.GetPieces().size() > 1)
    output.Lose(fmt::format("the boundaries of {} pieces", data.GetPieces().size()));
  const vtkSmartPointer<vtkDataObject> object =
      ToVtk(data, own == VtkKind::PolyData ? own : VtkKind::UnstructuredGrid);
  const std::string message = CatchVtkMessage([&] {
    const vtkNew<vtkHDFWriter> writer;
    writer->SetInputData(object);
    writer->SetFileName(output.GetPath().c_str());
    writer->Write();
  });
  if (!message.empty()) Fail("VTK's writer failed: {}", message);
  // What the writer keeps grows with each version, and it misses a full disk, so the file is read back.
  const DataSet wanted = FromVtk(*object).GetLeaves().at(0);
  const DataSet written = FitInOneDataSet(OpenHdf(output.GetPath()).Read(0), output);
  for (const Field& field : wanted.GetFields()) {
    const Field* kept = written.FindField(field.GetName(), field.GetAssociation());
    if (kept == nullptr || !cont::HaveSameValues(kept->GetData(), field.GetData())) {
      output.Lose(Describe(field));
    } else if (kept->GetComponentNames() != field.GetComponentNames()) {
      output.Lose("the component names of " + Describe(field));
    }
    if (kept != nullptr && kept->GetUnits() != field.GetUnits())
      output.Lose("the units of " + Describe(field));
  }
}
#endif

}  // namespace

plugin::Format MakeHdfFormat() {
  plugin::Format format{
      .Name = "vtkhdf", .Summary = "VTKHDF", .Extensions = {".vtkhdf", ".hdf"}, .Open = OpenHdf};
#if VIZLET_HAS_FULL_VTKHDF
  format.Write = WriteHdf;
#else
  // As a writer of series, it is called before any step is read.
  format.WriteSeries = [](const TimeSeries&, FileOutput&) {
    Fail("VTK {}.{} writes no VTKHDF; a build with VTK 9.4 or later does, and .vtu holds the same data",
         VTK_MAJOR_VERSION, VTK_MINOR_VERSION);
  };
#endif
  return format;
}

}  // namespace vizlet::converters::detail
