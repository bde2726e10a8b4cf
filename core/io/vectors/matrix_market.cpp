#include "core/io/vectors/matrix_market.h"

#include "core/data/text.h"
#include "core/io/streams/archive.h"
#include "core/io/streams/fields.h"
#include "core/io/vectors/sparse_rows.h"

namespace alignscope {
namespace {

struct MarketHeader
{
    bool hasPlaces = true; ///< Otherwise all values follow, column after column.
    bool hasValues = true; ///< Otherwise each that is listed is 1.
    float mirror = 0; ///< If only half is stored, the factor for the other.
    Index rows = 0;
    Index columns = 0;
    Index entries = 0;
};

bool nextMarketLine(LineReader &reader, LineReader::Line &line, std::vector<std::string_view> &fields)
{
    while (reader.nextFilled(line)) {
        splitAtBlanks(line.text, fields);
        if (!fields.front().starts_with('%'))
            return true;
    }
    return false;
}

MarketHeader readMarketHeader(LineReader &reader)
{
    LineReader::Line line;
    std::vector<std::string_view> fields;
    reader.nextFilled(line);
    const std::string banner = foldCase(line.text);
    const auto says = [&](std::string_view word) { return banner.find(word) != std::string::npos; };
    MarketHeader header{!says("array"), !says("pattern"), says("skew") ? -1.0F : says("symmetric") ? 1.0F : 0.0F};
    if (says("complex") || says("vector") || (!header.hasPlaces && header.mirror != 0))
        throw fileError(reader.path(),
                        "is a kind of Matrix Market file that is not read. Convert it in Python: "
                        "numpy.save(\"x.npy\", scipy.io.mmread(path).real)");
    if (!nextMarketLine(reader, line, fields) || fields.size() != (header.hasPlaces ? 3 : 2)
        || !std::all_of(fields.begin(), fields.end(),
                        [](auto field) { return parseCount(field) <= UINT32_MAX * 1000LL && parseCount(field); }))
        throw lineError(reader.path(), line.number, "the numbers of rows, of columns and of entries were expected");
    header.rows = *parseCount(fields[0]);
    header.columns = *parseCount(fields[1]);
    if (header.rows > INT32_MAX || header.columns > INT32_MAX || (header.mirror != 0 && header.rows != header.columns))
        throw lineError(reader.path(), line.number, "the matrix's shape is impossible");
    header.entries = header.hasPlaces ? *parseCount(fields[2]) : header.rows * header.columns;
    return header;
}

/// Those of the first `wanted` rows. A file may list its entries in any order, so all are read.
SparseRows readMarketEntries(LineReader &reader, const MarketHeader &header, bool isTurned, Index wanted)
{
    SparseRows matrix;
    const auto add = [&](Index row, Index column, float value) {
        if (isTurned)
            std::swap(row, column);
        if (row < wanted)
            matrix.add(row, column, value);
    };
    std::vector<std::string_view> fields;
    Index count = 0;
    for (LineReader::Line line; nextMarketLine(reader, line, fields); ++count) {
        const size_t expected = (header.hasPlaces ? 2 : 0) + (header.hasValues || !header.hasPlaces ? 1 : 0);
        if (fields.size() != expected || count == header.entries)
            throw lineError(reader.path(), line.number,
                            count == header.entries ? "there are more entries than the header says"
                                                    : concat(expected, " numbers expected, ", fields.size(), " found"));
        // R writes the place 100000 as 1e+05.
        const auto place = [&](size_t field) {
            const std::optional<std::string> digits = respelledId(fields[field]);
            return (digits ? parseCount(*digits) : parseCount(fields[field])).value_or(0) - 1;
        };
        const Index row = header.hasPlaces ? place(0) : count % header.rows;
        const Index column = header.hasPlaces ? place(1) : count / header.rows;
        const std::optional<float> value = header.hasValues ? parseNumber(fields.back()) : 1;
        if (!value || row < 0 || row >= header.rows || column < 0 || column >= header.columns)
            throw lineError(reader.path(), line.number, concat(inQuotes(line.text), " is no entry of this matrix"));
        add(row, column, *value);
        if (header.mirror != 0 && row != column)
            add(column, row, header.mirror * *value);
    }
    if (count < header.entries)
        throw fileError(reader.path(), concat("is cut off: it has ", count, " of its ", header.entries, " entries"));
    return matrix;
}

/// The genes' symbols, which stand after their ids. Empty unless a file beside the matrix has one for each dimension.
std::vector<std::string> featureNamesOf(const Path &matrix, Index width)
{
    std::vector<Path> files = besideMatrixMarket(matrix, "features.tsv");
    const std::vector<Path> older = besideMatrixMarket(matrix, "genes.tsv");
    files.insert(files.end(), older.begin(), older.end());
    const auto found = std::find_if(files.begin(), files.end(), [](const Path &path) {
        std::error_code ignored;
        return std::filesystem::is_regular_file(path, ignored);
    });
    if (found == files.end())
        return {};
    InputFile file = openUnpacked(*found);
    LineReader reader(file, {});
    std::vector<std::string> names;
    for (LineReader::Line line; std::ssize(names) <= width && reader.nextFilled(line);) {
        const std::string_view rest = line.text.substr(line.text.find('\t') + 1);
        names.emplace_back(rest.substr(0, rest.find('\t')));
    }
    return std::ssize(names) == width ? names : std::vector<std::string>();
}

} // namespace

bool looksLikeMatrixMarket(std::string_view head)
{
    // There may be a byte-order mark.
    return head.substr(0, 20).find("%MatrixMarket") != std::string_view::npos;
}

std::vector<Path> besideMatrixMarket(const Path &matrix, const std::string &name)
{
    // GEO puts the sample's name before all three.
    std::string start = withoutPacking(matrix).stem();
    start = start.ends_with("matrix") ? start.substr(0, start.size() - 6) : start + '_';
    std::vector<Path> paths;
    for (const std::string &file : {start + name, name})
        paths.insert(paths.end(), {matrix.parent_path() / file, matrix.parent_path() / (file + ".gz")});
    return paths;
}

void readMatrixMarket(LineReader &reader, std::optional<Index> labels, RowCollector &rows)
{
    const MarketHeader header = readMarketHeader(reader);
    const bool isTurned = labels == header.columns;
    const Index count = isTurned ? header.columns : header.rows;
    rows.begin("matrix-market", isTurned ? header.rows : header.columns, count, true);
    if (!labels)
        rows.warn("it has no barcodes.tsv beside it, so its rows were taken for the vectors. If its columns are, as in "
                  "10x's files, name their labels with --labels");
    checkSparseShape(reader.path(), header.entries, rows);
    SparseRows matrix = readMarketEntries(reader, header, isTurned, rows.wanted());
    rows.setDimensionNames(featureNamesOf(reader.path(), rows.width()));
    while (const Index block = std::min(rows.wantedAtOnce(), count - rows.count())) {
        const Index first = rows.count();
        matrix.fill(first, rows.add(block));
    }
}

} // namespace alignscope
