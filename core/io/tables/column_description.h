#pragma once

#include "core/data/cell.h"
#include "core/data/matrix.h"

/// What every reader says of a table's columns, for the one rule that chooses among them.
namespace alignscope {

/// So many numbers may be a place, a box or two scores. More are taken to be meant as a vector.
constexpr Index strayNumbers = 4;

struct ColumnDescription
{
    std::string name; ///< Empty if the file gives none.
    StoredType type = StoredType::Other;
    std::vector<Cell> first = {}; ///< Of the first few rows. A column of lists needs none.
    Indices lengths = {}; ///< Of the lists in those rows that are not missing.
    bool isIndex = false; ///< The file declares it to be the rows' index, as pandas does.
    std::string undecoded = {}; ///< What it holds, such as "bytes", if that may be vectors but is not read as such.
};

struct TableDescription
{
    enum class Source {
        Text, ///< CSV and its kin, in which nothing has a type, and 1 may be a real number.
        JsonLines, ///< Text and numbers are told apart, but 1 may still be a real number.
        Typed, ///< Each column has a type.
        Frame, ///< The same in memory, where the columns of a vector need not stand together.
    };

    std::string name; ///< What messages call it.
    Source source = Source::Typed;
    std::vector<ColumnDescription> columns = {};

    bool declaresTypes() const { return source == Source::Typed || source == Source::Frame; }
    /// With "column N" where there is none.
    std::vector<std::string> names() const;
};

/// A column of CSV, with the type that most of these cells have.
ColumnDescription describeTexts(std::string name, const std::vector<std::string> &cells);

/// Looks into the text of each column, for lists and for vectors in an encoding that is not read, and marks the lists
/// that are halves of a sparse vector.
void findVectorsInText(TableDescription &table);

/// Those of the first cells that are finite numbers.
std::vector<double> firstNumbers(const ColumnDescription &column);
/// Whether there are some, and none has a fraction. R and pandas store many an id as a real number.
bool holdsWholeNumbers(const ColumnDescription &column);

} // namespace alignscope
