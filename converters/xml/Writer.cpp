#include <algorithm>
#include <ostream>

#include <vtkDataArray.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkOutputStream.h>
#include <vtkPassInputTypeAlgorithm.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkXMLImageDataWriter.h>
#include <vtkXMLPolyDataWriter.h>
#include <vtkXMLRectilinearGridWriter.h>
#include <vtkXMLStructuredGridWriter.h>
#include <vtkXMLTableWriter.h>
#include <vtkXMLUnstructuredGridWriter.h>

#include <vizlet/cont/device/Memory.h>

#include "converters/build/Cells.h"
#include "converters/build/Fit.h"
#include "converters/build/Pieces.h"
#include "converters/text/OutputFile.h"
#include "converters/text/XmlText.h"
#include "converters/vtk/VtkArrays.h"
#include "converters/vtk/VtkMessages.h"
#include "converters/xml/Xml.h"

namespace vizlet::converters::detail {
namespace {

/// An `OutputFile` as a stream that never fails.
class OutputFileBuffer final : public std::streambuf {
public:
  explicit OutputFileBuffer(OutputFile& file) : file_(file) {}

private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    file_.Write({bytes, AsSize(count)});
    return count;
  }
  int_type overflow(int_type c) override {
    if (c != traits_type::eof()) file_.Write(std::string(1, traits_type::to_char_type(c)));
    return 0;
  }
  pos_type seekoff(off_type offset, std::ios::seekdir from, std::ios::openmode mode) override {
    if (from == std::ios::cur && offset == 0) return file_.Tell();
    return from == std::ios::end ? pos_type(-1)
                                 : seekpos(offset + (from == std::ios::cur ? file_.Tell() : 0), mode);
  }
  pos_type seekpos(pos_type position, std::ios::openmode) override {
    file_.Seek(position);
    return position;
  }

  OutputFile& file_;
};

/// One of VTK's writers, mended: it writes through an `OutputFile`, and its text keeps the signs of zero and
/// NaN.
template <std::derived_from<vtkXMLWriter> Base>
class MendedWriter final : public Base {
public:
  MendedWriter(OutputFile& file, bool needsCurrentVersion) : file_(file), buffer_(file), stream_(&buffer_) {
    this->InitializeObjectBase();
    this->WriteToOutputStringOn();
    if (needsCurrentVersion) this->UsePreviousVersion = false;
    stream_.precision(11);  // The room that VTK leaves for the range of an array holds no more digits.
  }

private:
  int StartFile() override {
    this->Stream = &stream_;
    this->DataStream->SetStream(&stream_);
    stream_.imbue(std::locale::classic());
    return Base::StartFile();
  }

  void WriteInlineData(vtkAbstractArray* array, vtkIndent indent) override {
    // The ranges that VTK has just cached would follow the values, spelt as the locale has it.
    const vtkNew<vtkInformation> kept;
    kept->CopyEntry(array->GetInformation(), vtkDataArray::UNITS_LABEL());
    array->GetInformation()->Copy(kept);
    if (this->DataMode != vtkXMLWriter::Ascii || array->IsNumeric() == 0)
      return Base::WriteInlineData(array, indent);
    file_.WriteText(BorrowArray(*array),
                    array->GetNumberOfComponents() > 1 ? array->GetNumberOfComponents() : 8);
  }

  OutputFile& file_;
  OutputFileBuffer buffer_;
  std::ostream stream_;
};

/// Hands a writer the piece that it asks for. Its input only sets the type.
class PieceSource final : public vtkPassInputTypeAlgorithm {
public:
  explicit PieceSource(std::vector<vtkSmartPointer<vtkDataObject>> pieces) : pieces_(std::move(pieces)) {
    InitializeObjectBase();
    SetInputDataObject(pieces_[0]);
  }

private:
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs) override {
    outputs->GetInformationObject(0)->Set(CAN_HANDLE_PIECE_REQUEST(), 1);
    return 1;
  }
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector* outputs) override {
    const int piece =
        outputs->GetInformationObject(0)->Get(vtkStreamingDemandDrivenPipeline::UPDATE_PIECE_NUMBER());
    vtkDataObject::GetData(outputs)->ShallowCopy(pieces_.at(AsSize(piece)));
    return 1;
  }

  std::vector<vtkSmartPointer<vtkDataObject>> pieces_;
};

vtkSmartPointer<vtkXMLWriter> MakeXmlWriter(VtkKind kind, OutputFile& file, bool needsCurrentVersion) {
  const auto make = [&]<typename Base>(Base*) {
    return vtk::TakeSmartPointer<vtkXMLWriter>(new MendedWriter<Base>(file, needsCurrentVersion));
  };
  if (kind == VtkKind::Image) return make(static_cast<vtkXMLImageDataWriter*>(nullptr));
  if (kind == VtkKind::RectilinearGrid) return make(static_cast<vtkXMLRectilinearGridWriter*>(nullptr));
  if (kind == VtkKind::StructuredGrid) return make(static_cast<vtkXMLStructuredGridWriter*>(nullptr));
  if (kind == VtkKind::PolyData) return make(static_cast<vtkXMLPolyDataWriter*>(nullptr));
  if (kind == VtkKind::Table) return make(static_cast<vtkXMLTableWriter*>(nullptr));
  return make(static_cast<vtkXMLUnstructuredGridWriter*>(nullptr));
}

/// VTK's writers put names between quotes as they are.
DataSet PrepareFields(const DataSet& data, FileOutput& output) {
  DataSet prepared = data;
  prepared.RemoveFields([](const Field&) { return true; });
  for (Field field : data.GetFields()) {
    for (int number = 0; number <= static_cast<int>(FieldRole::ProcessIds); ++number) {
      if (const auto role = static_cast<FieldRole>(number);
          field.HasRole(role) && !VtkAllowsRole(field, role))
        LoseRole(field, role, output);
    }
    if (field.GetComponentType() == ScalarType::String)
      field.SetData(UnknownArrayHandle(WithoutZeros(field, output), field.GetNumberOfComponents()));
    std::vector<std::string> names = field.GetComponentNames();
    for (std::string& name : names) name = EscapeXmlName(name, output);
    field.SetComponentNames(std::move(names));
    if (const std::string units = ReplaceUnfitForXml(field.GetUnits()); units != field.GetUnits()) {
      output.Lose(fmt::format("units that are not UTF-8 text; they are written as {}", Quoted(units)));
      field.SetUnits(units);
    }
    field.SetName(field.GetName().empty() ? "unnamed" : EscapeXmlName(field.GetName(), output));
    prepared.AddField(field);
  }
  return prepared;
}

}  // namespace

void WriteXmlDataSet(const DataSet& data, VtkKind kind, const std::string& path, FileOutput& output) {
  std::vector<vtkSmartPointer<vtkDataObject>> pieces;
  for (const DataSet& piece : SplitPieces(PrepareFields(data, output))) pieces.push_back(ToVtk(piece, kind));
  cont::ReleasePooledMemory();

  OutputFile file(path);
  const vtkSmartPointer<vtkXMLWriter> writer =
      MakeXmlWriter(kind, file, HasHigherOrderHexahedra(data.GetCellSet()));
  const plugin::WriteOptions& options = output.GetOptions();
  // In appended data, VTK lays out every piece like the first.
  writer->SetDataMode(options.Ascii       ? vtkXMLWriter::Ascii
                      : pieces.size() > 1 ? vtkXMLWriter::Binary
                                          : vtkXMLWriter::Appended);
  writer->EncodeAppendedDataOff();
  writer->SetHeaderTypeToUInt64();
  constexpr int compressors[] = {vtkXMLWriter::NONE, vtkXMLWriter::ZLIB, vtkXMLWriter::LZ4,
                                 vtkXMLWriter::LZMA};
  writer->SetCompressorType(
      options.Ascii ? vtkXMLWriter::NONE
                    : compressors[static_cast<int>(options.Compress.value_or(plugin::Compression::Zlib))]);
  // At VTK's own level, zlib takes far longer than any filter, for files that are hardly smaller.
  if (options.Compress.value_or(plugin::Compression::Zlib) == plugin::Compression::Zlib)
    writer->SetCompressionLevel(1);
  if (auto* unstructured = vtkXMLUnstructuredDataWriter::SafeDownCast(writer);
      unstructured != nullptr && pieces.size() > 1) {
    unstructured->SetNumberOfPieces(static_cast<int>(pieces.size()));
    writer->SetInputConnection(vtk::TakeSmartPointer(new PieceSource(pieces))->GetOutputPort());
  } else {
    writer->SetInputData(pieces[0]);
  }
  bool written = false;
  const std::string message = CatchVtkMessage([&] { written = writer->Write() != 0; });
  file.Close();
  if (!written || !message.empty()) Fail("VTK's writer failed: {}", message);
}

}  // namespace vizlet::converters::detail
