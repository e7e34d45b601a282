// Runs one of VTK's readers for a format module. `OpenWithVtk` is the whole of a simple format; one with
// several readers, or times of its own, calls the parts.
#pragma once

#include <vtkAlgorithm.h>
#include <vtkSmartPointer.h>

#include "converters/build/Common.h"

class vtkDataArraySelection;

namespace vizlet::converters::detail {

/// Whether one of VTK's messages leaves the data whole and right. It may call `LeaveUnread`, or `Fail` with a
/// better cause.
using IsHarmless = std::function<bool(const std::string& message)>;

/// Does `work` on `reader`, whose progress is reported and which stops if the reading is cancelled. Throws
/// `ErrorFile` with the first error or warning that is not harmless.
void RunVtk(vtkAlgorithm& reader, const std::function<void()>& work, const IsHarmless& isHarmless = {});

/// Lets a reader read its file's header, and gives the times that it finds there, as it lists them.
std::vector<Float64> ReadVtkTimes(vtkAlgorithm& reader, const IsHarmless& isHarmless = {});

/// The data at one of those times, or that of a file without time. It borrows the reader's arrays, so use the
/// reader again only if it makes new ones for each step.
DataTree ReadVtkStep(vtkAlgorithm& reader, std::optional<Float64> time, const IsHarmless& isHarmless = {});

/// Switches on the arrays that `request` wants, and the others off.
void SelectVtkArrays(vtkDataArraySelection& arrays, const DataRequest& request);

/// A format that one of VTK's readers reads.
struct VtkFormat {
  /// A new reader, with its file's name and its options. Each step has its own.
  std::function<vtkSmartPointer<vtkAlgorithm>()> MakeReader;
  /// Switches arrays and blocks once the reader has read the header.
  std::function<void(vtkAlgorithm& reader, const DataRequest& request)> Select = {};
  /// Puts what was read into its final form.
  std::function<DataTree(DataTree read, vtkAlgorithm& reader, const DataRequest& request)> Finish = {};
  /// What a reader that has read the header says the file holds.
  std::function<plugin::FileContents(vtkAlgorithm& reader)> List = {};
  IsHarmless Harmless = {};
};

/// The file, with its times in rising order. Of equal times, VTK chooses the step.
plugin::FileReader OpenWithVtk(const VtkFormat& format);

}  // namespace vizlet::converters::detail
