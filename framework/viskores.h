// All that a program or plugin which was ported from Viskores needs. Other plugins include vizlet.h, and so
// spend no time on compiling what follows it.
#pragma once

#include <vizlet/vizlet.h>

// Viskores' headers bring these in, and programs written for it rely on that.
#include <cstring>
#include <random>
#include <tuple>

#include <vizlet/viskores/ArrayHandleRandom.h>
#include <vizlet/viskores/ArrayHandleSOAStride.h>
#include <vizlet/viskores/Bitset.h>
#include <vizlet/viskores/CellAverage.h>
#include <vizlet/viskores/CellClassification.h>
#include <vizlet/viskores/CellLocatorChooser.h>
#include <vizlet/viskores/CellValues.h>
#include <vizlet/viskores/ErrorMessageBuffer.h>
#include <vizlet/viskores/LogTools.h>
#include <vizlet/viskores/MakeFromMemory.h>
#include <vizlet/viskores/MaskSelectTemplate.h>
#include <vizlet/viskores/PartitionedDataSet.h>
#include <vizlet/viskores/ThreadIndicesBasic3D.h>
#include <vizlet/viskores/Tuple.h>
#include <vizlet/viskores/TypeLists.h>
#include <vizlet/viskores/Variant.h>
#include <vizlet/viskores/filter/FieldSelection.h>
#include <vizlet/viskores/filter/Filter.h>
#include <vizlet/viskores/filter/MapField.h>
#include <vizlet/viskores/filter/PluginFilter.h>
